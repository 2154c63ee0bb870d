#include "codec/io/scene/polygon.h"

#include "codec/clip/geometry.h"

#include <algorithm>

namespace posepress {
namespace {

/// A corner that bulges outwards, and whose triangle has no other corner in it.
std::optional<std::size_t> findEar(std::span<const Vec3> positions, std::span<const std::uint32_t> corners,
                                   const Eigen::Vector3d& normal) {
    const auto turnsLeft = [&](std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        const Eigen::Vector3d start = toEigen(positions[a]);
        return (toEigen(positions[b]) - start).cross(toEigen(positions[c]) - start).dot(normal);
    };
    for (std::size_t i = 1; i <= corners.size(); ++i) {
        const std::uint32_t a = corners[i - 1];
        const std::uint32_t b = corners[i % corners.size()];
        const std::uint32_t c = corners[(i + 1) % corners.size()];
        const auto isInside = [&](std::uint32_t p) {
            return p != a && p != b && p != c && turnsLeft(a, b, p) > 0 && turnsLeft(b, c, p) > 0 &&
                   turnsLeft(c, a, p) >= 0;
        };
        if (turnsLeft(a, b, c) > 0 && std::ranges::none_of(corners, isInside))
            return i % corners.size();
    }
    return std::nullopt;
}

} // namespace

void addPolygon(MeshPart& part, std::vector<std::uint32_t> corners) {
    // Cutting ears off takes cubic time at worst. A fan has the same vertices, and only they are measured.
    constexpr std::size_t mostCornersToCut = 128;
    if (corners.size() > 3 && corners.size() <= mostCornersToCut) {
        Eigen::Vector3d normal = Eigen::Vector3d::Zero();
        for (std::size_t i = 0; i < corners.size(); ++i)
            normal +=
                toEigen(part.positions[corners[i]]).cross(toEigen(part.positions[corners[(i + 1) % corners.size()]]));
        while (corners.size() > 3) {
            const std::optional<std::size_t> ear = findEar(part.positions, corners, normal);
            if (!ear)
                break;
            for (const std::size_t corner : {*ear + corners.size() - 1, *ear, *ear + 1})
                part.indices.push_back(corners[corner % corners.size()]);
            corners.erase(corners.begin() + static_cast<std::ptrdiff_t>(*ear));
        }
    }
    for (std::size_t i = 2; i < corners.size(); ++i)
        part.indices.insert(part.indices.end(), {corners[0], corners[i - 1], corners[i]});
}

} // namespace posepress
