#pragma once

#include "codec/clip/mesh.h"

namespace posepress::samples {

/// A closed, smooth tube through a row of oval sections, skinned along its length. All lengths are in metres.
struct Loft {
    /// The direction in which the sections follow each other. Their width is always along X.
    enum class Axis : std::uint8_t { Up, Down, Forward };

    struct Section {
        double along;
        double halfWidth;
        /// Along Z, or along Y for a forward loft.
        double halfDepth;
        double depthOffset = 0;
        double widthOffset = 0;
    };

    /// A bone that takes over from the one before it, gradually, within `blend` of the place `along`.
    struct Handover {
        std::string bone;
        double along;
        double blend;
    };

    /// The bone in whose rest space the sections lie.
    std::string space;
    Axis axis;
    std::vector<Section> sections;
    /// How far the domes that close the tube reach past its first and last section.
    std::array<double, 2> domes;
    std::string firstBone;
    std::vector<Handover> handovers;
    unsigned sides = 16;
    unsigned ringsPerSection = 2;
    /// 2 gives ellipses, and more gives rounded boxes.
    double squareness = 2;
};

/// A mesh with one joint for each bone, bound at rest, and no triangles yet.
[[nodiscard]] Mesh bindToRest(const Rig& rig);

void addLoft(Mesh& mesh, const Rig& rig, const Loft& loft);

} // namespace posepress::samples
