// Which columns an animation may move, and how much each matters.
#include "codec/cutout/bake/samples.h"
#include "codec/cutout/levers.h"
#include "codec/cutout/solve/posed_rig.h"

namespace posepress::cutout {
namespace {

using Role = SampledColumn::Role;

/// Makes sampling follow a colour to a twentieth of a level.
constexpr double colourLever = 0.04;

struct Influence {
    Levers levers;
    /// Each bone's largest in the world.
    std::vector<double> scales;
};

Influence influenceOf(const BakedRig& rig, const Animation& animation, const Work& work) {
    std::vector<Outline> carried = rig.outlines;
    for (const Mesh& mesh : rig.source.meshes)
        for (const auto& [bone, x, y, share] : mesh.weights)
            carried[bone].include(x * share, y * share);
    Influence influence{leastLevers(rig.keyed), std::vector<double>(carried.size(), 1e-3)};
    PosedRig posed(rig.source);
    std::vector<float> scalesX(carried.size()), scalesY(carried.size());
    const auto glance = [&](const Animation& played, Instant instant) {
        work.throwIfCancelled();
        posed.pose(played, instant);
        const std::vector<Matrix2> worlds = posed.matrices();
        for (std::size_t bone = 0; bone < carried.size(); ++bone) {
            const LocalPose pose = packedPose(posed, bone, rig.bases[bone]);
            scalesX[bone] = static_cast<float>(pose.scaleX);
            scalesY[bone] = static_cast<float>(pose.scaleY);
            influence.scales[bone] = std::max(influence.scales[bone], largestScale(worlds[bone]));
        }
        raiseLevers(influence.levers, rig.keyed, carried, worlds.data(), scalesX.data(), scalesY.data());
    };
    // What one animation shrinks to nothing still shows while it fades into another.
    glance({}, {});
    for (const Instant instant : glancesAt(animation))
        glance(animation, instant);
    return influence;
}

SampledColumn cursorColumn(std::size_t mesh, const Mesh& geometry, const Deform& deform, const Influence& influence) {
    SampledColumn column{Role::Cursor, mesh};
    double farthest = 1e-3;
    for (std::size_t shape = 1; shape < deform.shapes.size(); ++shape) {
        const std::vector<float>&from = deform.shapes[shape - 1], &to = deform.shapes[shape];
        for (std::size_t i = 0; i < from.size(); i += 2)
            farthest = std::max(farthest, Point(to[i] - from[i], to[i + 1] - from[i + 1]).norm());
    }
    for (const Mesh::Weight& weight : geometry.weights)
        column.offsetLever = std::max(column.offsetLever, influence.scales[weight.bone]);
    column.lever = farthest * column.offsetLever;
    return column;
}

} // namespace

std::vector<SampledColumn> columnsOf(const BakedRig& rig, const Animation& animation, const Work& work) {
    const Influence influence = influenceOf(rig, animation, work);
    const KeyedArmature& keyed = rig.keyed;
    std::vector<SampledColumn> columns;
    std::size_t first = 0;
    for (const format::Group group : boneGroups) {
        // Lengths never move, since a bone that does is a root.
        for (std::size_t index = 0; index < 2 * keyed.laneCount(group); ++index) {
            const std::size_t lane = index % keyed.laneCount(group);
            const std::size_t bone = group == format::Positions ? keyed.roots[lane] : lane;
            if (rig.areSolved[bone] || animation.curves.bones.contains(bone))
                columns.push_back({static_cast<Role>(2 * std::size_t{group} + index / keyed.laneCount(group)), bone,
                                   first + index, keyed.restValues[group][index], influence.levers[group][index]});
        }
        first += keyed.restValues[group].size();
    }
    const std::vector<float>& restColours = keyed.restValues[format::Colours];
    for (std::uint32_t channel = 0; channel < format::channelCounts[format::Colours]; ++channel) {
        for (const auto& [slot, channels] : animation.curves.colours) {
            const std::size_t index = channel * keyed.laneCount(format::Colours) + slot;
            if (!channels[channel].empty())
                columns.push_back({Role::Colour, slot, first + index, restColours[index], colourLever, channel});
        }
    }
    first += restColours.size();
    for (const auto& [mesh, deform] : animation.curves.meshes)
        columns.emplace_back(cursorColumn(mesh, rig.source.meshes[mesh], deform, influence)).place = first++;
    return columns;
}

} // namespace posepress::cutout
