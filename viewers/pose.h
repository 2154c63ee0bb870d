#pragma once

#include "codec/clip/rig.h"

#include <array>

namespace posepress {

/// How the error of a bone or morph target shows.
struct Heat {
    /// Red, green and blue, from 0 to 1, as on the screen.
    std::array<float, 3> colour{};
    /// From 0 to 1. Where a morph target and a bone move one vertex, the hotter shows.
    float place = 0;
    bool isOverTolerance = false;
};

struct Pose {
    /// Each bone in object space.
    std::vector<Matrix> world;
    std::vector<float> morphWeights;
    /// For each bone and then each morph target. Empty to show no errors.
    std::vector<Heat> heat;
};

/// A point that moves with a character: a vertex of its mesh, or without one a place in a bone's space.
struct SkinPoint {
    std::optional<std::size_t> vertex;
    std::size_t bone = 0;
    Vec3 inBone;
};

inline constexpr std::size_t maxTrailPoints = 121;
inline constexpr std::size_t maxRootPathPoints = 400;

/// What one pane shows.
struct PanePicture {
    Pose pose;
    /// Drawn see-through over the pose.
    std::optional<Pose> ghost = std::nullopt;
    /// Paths in object space. Points beyond maxTrailPoints are left out.
    std::vector<Vec3> originalTrail = {};
    std::vector<Vec3> decodedTrail = {};
    /// Where the root travels, drawn behind the character. Points beyond maxRootPathPoints are left out.
    std::vector<Vec3> rootPath = {};
    /// Each gets a ring, in the colour of its trail.
    std::optional<Vec3> originalMark = std::nullopt;
    std::optional<Vec3> decodedMark = std::nullopt;
};

/// What all panes show of their poses.
struct PoseDisplay {
    bool showsMesh = true;
    /// The selected bone is drawn even without the others.
    bool showsBones = false;
    /// A bone, or a morph target counted after the bones.
    std::optional<std::size_t> selectedRow;
    /// Without them a pose has its heat alone, or a plain colour.
    bool showsTextures = true;
    /// For each submesh. Those past its end are shown.
    std::vector<bool> isSubmeshHidden = {};

    [[nodiscard]] bool hides(std::size_t submesh) const {
        return submesh < isSubmeshHidden.size() && isSubmeshHidden[submesh];
    }
};

} // namespace posepress
