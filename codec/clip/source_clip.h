#pragma once

#include "codec/clip/rig.h"

#include <array>
#include <memory>

namespace posepress {

enum class Interpolation : std::uint8_t { Linear, Step, Cubic };

/// The keys of one track, as its file has them. Before the first key and after the last, the track holds.
struct Curve {
    Track track;
    /// Linear rotations follow the shorter arc at constant speed.
    Interpolation interpolation = Interpolation::Linear;
    /// From the clip's start, never decreasing, at least one.
    std::vector<double> timesSeconds;
    /// componentCount() floats a key. A cubic key has three times as many: in-tangent, value and out-tangent, with
    /// tangents per second as in glTF.
    std::vector<float> values;
};

struct ClipEvent {
    std::string name;
    double seconds = 0;

    bool operator==(const ClipEvent&) const = default;
};

/// Where a clip's own space is: turned about Y, then moved. Each number runs straight from one key to the next.
struct RootKey {
    double seconds = 0;
    std::array<double, 3> positionMetres{};
    /// It counts whole turns.
    double headingRadians = 0;
};

struct SourceClip;

/// What an additive clip is stored as a difference from.
struct AdditiveReference {
    /// Empty for the rest pose.
    std::string clipName;
    /// Of the one pose that is taken from that clip. Without it, the two clips play side by side.
    std::optional<double> poseSeconds;
    /// On the additive clip's own time.
    std::shared_ptr<const SourceClip> motion;
};

/// Which of a glTF file's animations a clip comes from, so that what else that moves can stay with it.
struct FileAnimation {
    std::size_t index = 0;
    /// Set if the clip is only a part of it.
    std::optional<double> cutFromSeconds = std::nullopt;
};

/// An animation before sampling. A track has at most one curve; one without stays at rest.
struct SourceClip {
    std::string name;
    double durationSeconds = 0;
    /// The rate at which the clip was made, stated by its file or found by inferFrameRate.
    double fps = 30;
    std::vector<Curve> curves;

    /// The rest comes from the recipe. Events are in order of time.
    std::vector<ClipEvent> events = {};
    bool isLooping = false;
    /// Empty for a clip without root motion. Otherwise the curves play in place. Two keys at one time are a cut.
    std::vector<RootKey> rootMotion = {};
    /// The curves stay whole poses, so that further steps can work on them. Library::sample takes the differences.
    std::optional<AdditiveReference> additive = std::nullopt;
    std::optional<FileAnimation> fileAnimation = std::nullopt;
};

} // namespace posepress
