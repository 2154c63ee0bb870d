#pragma once

#include "app/document/common/asset_document.h"
#include "codec/io/cutout/cutout_project.h"

#include <QImage>

namespace posepress {

/// A DragonBones file, with what the studio needs to draw it.
struct CutoutSource {
    DragonBonesFile file;
    /// A page that cannot be read is null, and has a warning.
    std::map<std::filesystem::path, QImage> pages = {};
    std::vector<std::string> warnings = {};
    /// For each armature, a pack of its first animation as the runtime has opened it. Null if it cannot be a prop.
    std::vector<std::shared_ptr<const runtime::CutoutRig>> props = {};

    /// Null if the project names an armature that is not there, or cannot be used.
    [[nodiscard]] const ImportedArmature* armatureOf(const CutoutProject& project) const;
    [[nodiscard]] std::vector<QImage> pagesOf(const ImportedArmature& armature) const;
};

struct CutoutKind {
    using Project = CutoutProject;
    using Source = CutoutSource;
    using Result = cutout::CompressedCutout;
    using Path = std::filesystem::path;

    static Project projectOf(std::span<const Path> files, const Work&) { return {findSkeletonFile(files)}; }
    static Project readSettings(const Path& file) { return readCutoutSettings(file); }
    static std::string settingsText(const Project& project, const Path& file) {
        return cutoutSettingsText(project, file);
    }
    static std::vector<Path> sourcePaths(const Project& project) { return {project.skeletonFile}; }
    static std::vector<Path> filesRead(const Project& project) { return dragonBonesFiles(project.skeletonFile); }
    static bool loadsSame(const Project& a, const Project& b) { return a.skeletonFile == b.skeletonFile; }
    static Source load(const Project& project, const Work& work);
    static Result compress(const Project& project, const Source& source, const Work& work) {
        return compressCutout(project, source.file, work);
    }
    static Path write(const Project& project, const Source& source, const Result& result, const Path& packFile,
                      const Work& work);
};

using CutoutDocument = AssetDocument<CutoutKind>;

} // namespace posepress
