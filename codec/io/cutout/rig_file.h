#pragma once

#include "codec/cutout/armature.h"

#include <filesystem>
#include <span>

namespace posepress {

struct ImportedArmature {
    cutout::Armature armature;
    /// Why it cannot be used, with the file's name. The armature then has only its name.
    std::string failure = {};
    /// What was left out of it.
    std::vector<std::string> warnings = {};
    std::size_t animationCount = 0;
    /// The image file of each of its pages.
    std::vector<std::filesystem::path> pageFiles = {};
};

/// A DragonBones or Spine skeleton file, with its atlas.
struct RigFile {
    std::filesystem::path file;
    /// "DragonBones" or "Spine".
    std::string editor = {};
    std::string version = {};
    /// At least one. A fault in one does not keep the others from being used.
    std::vector<ImportedArmature> armatures = {};

    /// Without a name, the first of those with most animations. Throws Error for a name that is not there, and for an
    /// armature that cannot be used.
    [[nodiscard]] const ImportedArmature& choose(const std::optional<std::string>& name) const;
};

/// Throws Error, naming the file and the cause.
[[nodiscard]] RigFile readRigFile(const std::filesystem::path& skeletonFile);

/// The skeleton, its atlases and their images, as far as they can be found. It never throws Error.
[[nodiscard]] std::vector<std::filesystem::path> filesOfRig(const std::filesystem::path& skeletonFile);

/// Whether its name alone shows that it belongs to a rig. Skeletons in JSON are told by what is in them.
[[nodiscard]] bool isNamedLikeRig(const std::filesystem::path& file);
/// The skeletons among the files of a folder. Of two that differ only in being binary, it gives the other.
[[nodiscard]] std::set<std::filesystem::path> skeletonsAmong(std::span<const std::filesystem::path> files);

/// The one skeleton that these files, atlases, images or folders stand for. Throws Error for none, or several.
[[nodiscard]] std::filesystem::path findSkeletonFile(std::span<const std::filesystem::path> paths);

} // namespace posepress
