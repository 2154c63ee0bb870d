#pragma once

#include "codec/pipeline/clips/profiles/profile_project.h"

namespace posepress {

/// What a profile's pack or GLB takes, and what it loses against the clips as the project has them.
struct ProfileFigures {
    /// Of the whole file.
    std::size_t bytes = 0;
    /// The raw size of the project's own clips, over `bytes`; for a GLB, over those of its animation.
    double ratio = 0;
    /// All that the player sees, whatever the measure: the codec, a forced rate and dropped bones together.
    double seenErrorMm = 0;
    std::string worstClip = {};
    /// Each by itself, in its worst clip.
    double codecErrorMm = 0;
    std::optional<double> resamplingErrorMm = std::nullopt;
    std::optional<double> droppingErrorMm = std::nullopt;
};

struct BuiltProfile {
    struct Encoded {
        Bytes bytes;
        ProfileFigures figures;
    };

    ResolvedProfile resolved;
    /// Each is there if the profile's outputs need it.
    std::optional<Encoded> pack = std::nullopt;
    std::optional<Encoded> glb = std::nullopt;
    std::optional<Bytes> character = std::nullopt;
    /// Without those that the project's sources have anyway.
    std::vector<std::string> warnings = {};

    /// Those of the pack, or else the GLB. Nothing for the character alone.
    [[nodiscard]] std::optional<ProfileFigures> figures() const {
        return pack ? std::optional(pack->figures) : glb ? std::optional(glb->figures) : std::nullopt;
    }
};

/// Resolves, encodes and measures. `log` gets what a GLB reads besides the sources. Throws Error with the cause, for
/// the caller to name the profile.
[[nodiscard]] BuiltProfile buildProfile(const ClipProject& project, const Profile& profile,
                                        const std::shared_ptr<const PreparedClips>& clips, InputLog& log,
                                        ResultCache& cache, const Work& work);

} // namespace posepress
