#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace posepress {

enum class ProfileOutput : std::uint8_t { Pack, Glb, Character, Preview, Html, Csv };
/// In settings files and JSON, in the order of ProfileOutput.
inline constexpr std::array<std::string_view, 6> profileOutputNames{"pack",    "glb",  "character",
                                                                    "preview", "html", "csv"};

[[nodiscard]] constexpr std::string_view nameOf(ProfileOutput output) {
    return profileOutputNames.at(static_cast<std::size_t>(output));
}

/// Another way to ship a project's clips. Whatever it leaves out follows the project.
struct Profile {
    std::string name;
    /// In place of the shared one. It chooses the adaptive codec, since no other holds a tolerance.
    std::optional<double> toleranceMm = std::nullopt;
    /// Unlike the project's own, it decides the bytes: the pack is fitted to it whenever it is built.
    std::optional<std::size_t> budgetBytes = std::nullopt;
    std::optional<double> fps = std::nullopt;
    /// Besides those that the recipe drops.
    std::vector<std::string> droppedBones = {};
    /// One without a path is named after the settings file and the profile.
    std::map<ProfileOutput, std::optional<std::filesystem::path>> outputs = {{ProfileOutput::Pack, std::nullopt}};

    /// Whether it writes a pack, or something that is made from one.
    [[nodiscard]] bool needsPack() const;
    bool operator==(const Profile&) const = default;
};

/// Null if there is none. As in many file systems, neither case counts nor how an accent is encoded.
[[nodiscard]] const Profile* findProfile(std::span<const Profile> profiles, std::string_view name);

/// Throws Error with the cause, unless it can join the others. Its name must be fit to be a part of a file's.
void validate(const Profile& profile, std::span<const Profile> others);

} // namespace posepress
