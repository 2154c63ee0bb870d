#include "resources/samples/loft.h"

#include "resources/samples/puppet.h"

#include <algorithm>

namespace posepress::samples {
namespace {

using Section = Loft::Section;

/// A Catmull-Rom spline through the sections.
Section sectionAt(std::span<const Section> sections, std::size_t index, double t) {
    const auto spline = [&](double Section::*member) {
        const double from = sections[index].*member;
        const double to = sections[index + 1].*member;
        const double leave = index > 0 ? (to - sections[index - 1].*member) / 2 : to - from;
        const double arrive = index + 2 < sections.size() ? (sections[index + 2].*member - from) / 2 : to - from;
        return std::lerp(from, to, ease(0, 1, t)) + t * (1 - t) * ((1 - t) * leave - t * arrive);
    };
    return {spline(&Section::along), spline(&Section::halfWidth), spline(&Section::halfDepth),
            spline(&Section::depthOffset), spline(&Section::widthOffset)};
}

/// From the first pole to the last. The poles have no size.
std::vector<Section> ringsOf(const Loft& loft) {
    const unsigned domeRings = std::max(2U, loft.sides / 5);
    const auto domeRing = [&](Section base, double reach, unsigned ring) {
        const double height = std::sin(tau / 4 * ring / domeRings);
        base.along += reach * height;
        base.halfWidth *= std::sqrt(1 - height * height);
        base.halfDepth *= std::sqrt(1 - height * height);
        return base;
    };
    std::vector<Section> rings;
    for (unsigned ring = domeRings; ring > 0; --ring)
        rings.push_back(domeRing(loft.sections.front(), -loft.domes[0], ring));
    for (std::size_t section = 0; section + 1 < loft.sections.size(); ++section)
        for (unsigned ring = 0; ring < loft.ringsPerSection; ++ring)
            rings.push_back(sectionAt(loft.sections, section, static_cast<double>(ring) / loft.ringsPerSection));
    for (unsigned ring = 0; ring <= domeRings; ++ring)
        rings.push_back(domeRing(loft.sections.back(), loft.domes[1], ring));
    return rings;
}

Vector3d pointOn(const Loft& loft, const Section& ring, unsigned side) {
    // Rings wind the same way about their axis whichever way that points, so that triangles face outwards.
    const double angle = tau * side / loft.sides * (loft.axis == Loft::Axis::Up ? -1 : 1);
    const auto rounded = [&](double x) { return std::copysign(std::pow(std::abs(x), 2 / loft.squareness), x); };
    const double width = ring.widthOffset + ring.halfWidth * rounded(std::cos(angle));
    const double depth = ring.depthOffset + ring.halfDepth * rounded(std::sin(angle));
    if (loft.axis == Loft::Axis::Forward)
        return {width, depth, ring.along};
    return {width, loft.axis == Loft::Axis::Up ? ring.along : -ring.along, depth};
}

Vertex skinnedVertex(const Rig& rig, const Loft& loft, double along) {
    std::vector<std::pair<double, std::size_t>> shares{{1, boneIndex(rig, loft.firstBone)}};
    for (const Loft::Handover& handover : loft.handovers) {
        const double taken = ease(handover.along - handover.blend, handover.along + handover.blend, along);
        for (auto& [share, bone] : shares)
            share *= 1 - taken;
        shares.emplace_back(taken, boneIndex(rig, handover.bone));
    }
    std::ranges::sort(shares, std::greater());

    Vertex vertex;
    shares.resize(vertex.joints.size());
    const double total = shares[0].first + shares[1].first + shares[2].first + shares[3].first;
    for (std::size_t i = 0; i < shares.size(); ++i) {
        vertex.weights[i] = static_cast<float>(shares[i].first / total);
        vertex.joints[i] = static_cast<std::uint16_t>(shares[i].second);
    }
    return vertex;
}

void smoothNormals(std::span<Vertex> vertices, std::span<const std::uint32_t> indices) {
    std::vector<Vector3d> sums(vertices.size(), Vector3d::Zero());
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        const auto corner = [&](std::size_t k) { return toEigen(vertices[indices[i + k]].position); };
        const Vector3d face = (corner(1) - corner(0)).cross(corner(2) - corner(0));
        for (const std::uint32_t vertex : indices.subspan(i, 3))
            sums[vertex] += face;
    }
    for (std::size_t i = 0; i < vertices.size(); ++i)
        vertices[i].normal = toVec3(sums[i].normalized());
}

/// For a vertex at each pole, and `sides` on each ring between them.
std::vector<std::uint32_t> tubeIndices(unsigned ringCount, unsigned sides) {
    const auto vertex = [&](unsigned ring, unsigned side) {
        return ring == 0 ? 0 : 1 + (ring - 1) * sides + (ring + 1 == ringCount ? 0 : side % sides);
    };
    std::vector<std::uint32_t> indices;
    for (unsigned ring = 0; ring + 1 < ringCount; ++ring) {
        for (unsigned side = 0; side < sides; ++side) {
            if (ring > 0)
                indices.insert(indices.end(), {vertex(ring, side), vertex(ring, side + 1), vertex(ring + 1, side)});
            if (ring + 2 < ringCount)
                indices.insert(indices.end(),
                               {vertex(ring, side + 1), vertex(ring + 1, side + 1), vertex(ring + 1, side)});
        }
    }
    return indices;
}

} // namespace

Mesh bindToRest(const Rig& rig) {
    Mesh mesh;
    for (const Affine& world : restWorld(rig))
        mesh.joints.push_back({mesh.joints.size(), toMatrix(world.inverse())});
    return mesh;
}

void addLoft(Mesh& mesh, const Rig& rig, const Loft& loft) {
    const Affine space = Puppet(rig).world(loft.space);
    const std::vector<Section> rings = ringsOf(loft);
    std::vector<Vertex> vertices;
    for (const Section& ring : rings) {
        const bool isPole = &ring == &rings.front() || &ring == &rings.back();
        Vertex vertex = skinnedVertex(rig, loft, ring.along);
        for (unsigned side = 0; side < (isPole ? 1 : loft.sides); ++side) {
            vertex.position = toVec3(space * pointOn(loft, ring, side));
            vertices.push_back(vertex);
        }
    }
    const std::vector<std::uint32_t> indices = tubeIndices(static_cast<unsigned>(rings.size()), loft.sides);
    smoothNormals(vertices, indices);

    for (const std::uint32_t index : indices)
        mesh.indices.push_back(static_cast<std::uint32_t>(mesh.vertices.size()) + index);
    mesh.vertices.insert(mesh.vertices.end(), vertices.begin(), vertices.end());
}

} // namespace posepress::samples
