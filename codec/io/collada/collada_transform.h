#pragma once

#include "codec/clip/rig.h"
#include "codec/io/collada/collada_document.h"

#include <array>

namespace posepress {

/// One of the elements whose product is a node's matrix.
struct ColladaStep {
    enum class Kind : std::uint8_t { Translate, Rotate, Scale, Matrix, LookAt, Skew };

    pugi::xml_node element;
    Kind kind = Kind::Translate;
    std::size_t valueCount = 0;
    /// In the file's order: a matrix row by row, and a rotation's axis before its degrees.
    std::array<double, 16> values{};
};

/// Throws Error for an element with the wrong number of values.
[[nodiscard]] std::vector<ColladaStep> readColladaSteps(pugi::xml_node node);

struct ColladaPose {
    Transform local;
    /// Then `local` lacks the shear.
    bool isSheared = false;
};

[[nodiscard]] ColladaPose colladaPoseOf(std::span<const ColladaStep> steps);

} // namespace posepress
