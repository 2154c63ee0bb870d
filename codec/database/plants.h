#pragma once

#include "codec/database/anatomy.h"
#include "codec/database/symbol_writer.h"

namespace posepress::database {

/// A planted foot's path over at most maxPlantFrames.
struct CodedPlant {
    std::size_t leg = 0;
    FrameSpan frames;
    Symbols path;
    /// The decoded path in its first two frames, and in its last two.
    std::array<Placement, 2> start;
    std::array<Placement, 2> end;
    /// These depend on the rest of the decoded motion, so they are zero until codeEdges.
    Symbols edges;
};

struct PlantRules {
    /// The RMS error of each plant's path.
    float toleranceMetres = 0;
    float stepMetres = 0;
    /// How far the path may take any point of the foot.
    std::optional<float> worstMetres;
};

/// The spans may be in any order and overlap. Each is within the motion.
[[nodiscard]] std::vector<CodedPlant> codePlants(const Anatomy& anatomy, const BodyPaths& paths, const Vec3& origin,
                                                 std::size_t leg, std::vector<FrameSpan> spans,
                                                 const PlantRules& rules);

/// `footAt(leg, frame)` is where the decoder has the foot before it plants it.
void codeEdges(const Anatomy& anatomy, float stepMetres,
               const std::function<Placement(std::size_t, std::size_t)>& footAt, std::span<CodedPlant> plants);

} // namespace posepress::database
