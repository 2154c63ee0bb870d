#pragma once

#include "codec/pipeline/clips/outputs/outputs.h"
#include "codec/pipeline/clips/profiles/built_profile.h"

namespace posepress {

/// A kind of file that a profile can write.
struct ProfileFormat {
    ProfileOutput output;
    std::string_view title;
    /// For where many are listed.
    std::string_view shortTitle;
    std::string_view nameEnding;
    /// The first is the usual one.
    std::vector<std::string_view> extensions;
    /// Null unless it is among clipOutputs().
    const ClipOutput* aboutPack = nullptr;
};

/// In the order of ProfileOutput.
[[nodiscard]] std::span<const ProfileFormat> profileFormats();
[[nodiscard]] inline const ProfileFormat& formatOf(ProfileOutput output) {
    return profileFormats()[static_cast<std::size_t>(output)];
}

/// "hero-mobile.ppk" beside "hero.posepress.json".
[[nodiscard]] Path usualPathOf(ProfileOutput output, const std::string& profileName, const Path& settingsFile);
/// Its own, or else the usual one. The profile must have that output.
[[nodiscard]] Path pathOfOutput(const Profile& profile, ProfileOutput output, const Path& settingsFile);
/// Of all their outputs, in order. Throws Error, naming the profiles, for a wrong extension or a file that two outputs
/// share.
[[nodiscard]] Paths requireProfilePaths(std::span<const Profile> profiles, const Path& settingsFile);

struct ProfileExport {
    struct File {
        ProfileOutput output;
        Path path;
        std::size_t bytes = 0;
        /// Only a pack and a standard GLB have them.
        std::optional<ProfileFigures> figures = std::nullopt;
    };

    std::string name;
    /// The shared ones, once fitted.
    CompressionSettings settings;
    std::vector<File> files = {};
    /// Each names the profile.
    std::vector<std::string> warnings = {};
};

/// Builds the profiles, and adds their files to `set`. Throws Error, naming the profile and the cause.
[[nodiscard]] std::vector<ProfileExport> exportProfiles(const ClipProject& project, std::span<const Profile> profiles,
                                                        const std::shared_ptr<const PreparedClips>& clips,
                                                        const Path& settingsFile, InputLog& log,
                                                        const Encoding& encoding, OutputSet& set);

} // namespace posepress
