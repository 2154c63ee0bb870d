#pragma once

#include <cstddef>

/// Well above real use. They keep a small file that claims to be huge from exhausting memory.
namespace posepress::limits {

inline constexpr std::size_t bones = 4096;
inline constexpr std::size_t morphTargets = 4096;
inline constexpr std::size_t frames = 4'000'000;
/// Frames times bones and morph targets, in one clip.
inline constexpr std::size_t keys = 50'000'000;
/// The same over all takes of an FBX file, which are evaluated as it is read.
inline constexpr std::size_t keysInFile = 4 * keys;
/// The same over all clips of a pack.
inline constexpr std::size_t keysInPack = 8 * keys;
/// A clip has frames beyond its source once it has this many for each key of its densest curve. Two keys can ask for
/// any number of those, so their keys have a far lower limit, over all clips of a pack.
inline constexpr std::size_t framesPerSourceKey = 16;
inline constexpr std::size_t keysBeyondSources = 16'000'000;
inline constexpr double minFps = 0.001;
inline constexpr double maxFps = 10'000;
/// No position, scale or weight may be larger, so that ranges and products stay finite as floats.
inline constexpr float magnitude = 1e9F;

} // namespace posepress::limits
