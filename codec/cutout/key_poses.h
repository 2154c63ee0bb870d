#pragma once

#include "codec/core/work.h"
#include "codec/cutout/armature.h"

#include <posepress/format/cutout.h>

/// A 2D rig as the runtime wants it: animation, key poses, bones.
namespace posepress::cutout {

namespace format = runtime::format::cutout;

template <typename Each>
using PerGroup = std::array<Each, format::groupCount>;

/// The curve of a lane that stays still from one key pose to the next, which any will do for.
inline constexpr std::uint32_t anyCurve = ~0U;

/// A Bézier curve that only rises or only falls. Key poses within its span split it.
struct Tween {
    std::uint32_t shape = 0, firstPose = 0, lastPose = 0;
};

struct KeyGroup {
    /// Channel after channel, each with a column for every lane: its value at each key pose, or one if it never moves,
    /// or none if it is at rest.
    std::vector<std::vector<float>> columns;
    /// For each lane, the curve from each key pose to the next, or none if it never moves.
    std::vector<std::vector<std::uint32_t>> curves;
};

/// By key pose, where either changes: each slot's image, and then the draw order.
using SlotRows = std::map<std::size_t, std::vector<std::uint16_t>>;

struct KeyedAnimation {
    std::string name;
    float framesPerSecond = 1;
    std::uint16_t playCount = 1;
    /// Of each key pose.
    std::vector<float> frames = {};
    PerGroup<KeyGroup> groups = {};
    std::vector<format::Shape> shapes = {};
    std::vector<Tween> tweens = {};
    SlotRows slotRows = {};
};

struct KeyedArmature {
    /// Without its animations.
    Armature armature;
    /// The bones whose positions are keyed: those without a parent, and those that translate.
    std::vector<std::size_t> roots = {};
    /// In the order of KeyGroup::columns.
    PerGroup<std::vector<float>> restValues = {};
    std::vector<std::uint16_t> restSlotRow = {};
    std::vector<KeyedAnimation> animations = {};

    [[nodiscard]] std::size_t laneCount(std::size_t group) const {
        return restValues[group].size() / format::channelCounts[group];
    }
};

/// Throws Error past limits::cells.
void checkCells(std::size_t cells, const std::string& what);

/// The armature must have no animations.
[[nodiscard]] KeyedArmature atRest(Armature armature, std::vector<std::size_t> roots);

/// Puts a key pose wherever any timeline needs one, and splits the others there so that the motion is unchanged.
/// Throws Error past the limits.
[[nodiscard]] KeyedArmature toKeyPoses(Armature armature, const Work& work = {});

} // namespace posepress::cutout
