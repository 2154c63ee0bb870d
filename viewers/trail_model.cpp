#include "viewers/trail_model.h"

namespace posepress {

ShaderMesh trailRibbon() {
    ShaderMesh ribbon;
    for (std::uint32_t texel = 0; texel + 1 < trailTableSize; ++texel) {
        for (const float along : {0.0F, 1.0F}) {
            for (const float across : {-1.0F, 1.0F})
                ribbon.vertices.push_back({{static_cast<float>(texel), along, across}, {}});
        }
        for (const std::uint32_t corner : {0, 1, 2, 2, 1, 3})
            ribbon.indices.push_back(4 * texel + corner);
    }
    return ribbon;
}

std::vector<Texel> trailTable(const PanePicture& picture) {
    std::vector<Texel> table;
    const auto add = [&table](std::span<const Vec3> trail, std::size_t maxPoints, float kind) {
        for (const Vec3& point : trail.first(std::min(trail.size(), maxPoints)))
            table.push_back({point.x, point.y, point.z, kind});
        table.emplace_back();
    };
    add(picture.originalTrail, maxTrailPoints, 1);
    add(picture.decodedTrail, maxTrailPoints, 2);
    add(picture.rootPath, maxRootPathPoints, 3);
    for (const auto& [mark, kind] : {std::pair(picture.originalMark, 4.0F), std::pair(picture.decodedMark, 5.0F)}) {
        for (std::size_t corner = 0; mark && corner <= markSideCount; ++corner)
            table.push_back({mark->x, mark->y, mark->z, kind + 0.5F * static_cast<float>(corner) / markSideCount});
        table.emplace_back();
    }
    table.resize(trailTableSize);
    return table;
}

} // namespace posepress
