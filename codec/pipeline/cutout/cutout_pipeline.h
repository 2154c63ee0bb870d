#pragma once

#include "codec/io/cutout/cutout_project.h"
#include "codec/pipeline/common/pipeline.h"

namespace posepress {

struct CutoutPipeline {
    using Project = CutoutProject;
    using Source = RigFile;
    using Result = cutout::CompressedCutout;

    static constexpr auto readSettings = readCutoutSettings;
    static constexpr auto settingsText = cutoutSettingsText;
    static Project projectOf(std::span<const Path> inputs) { return {findSkeletonFile(inputs)}; }
    static Paths sourcePaths(const Project& project) { return {project.skeletonFile}; }
    static bool loadsSame(const Project& a, const Project& b) { return a.skeletonFile == b.skeletonFile; }

    static Source load(const Project& project, InputLog& log, const Work& work);
    static Result encode(const Project& project, const Source& source, const Encoding& encoding);
    static std::size_t memoryBytes(const Result& result);
    static OutputSet files(const Project& project, const Source& source, const Result& result, const Path& packFile);
};

/// For any skin but the default, which is always worn.
[[nodiscard]] bool wearsSkin(const CutoutProject& project, const cutout::Skin& skin);

/// The armature's markers, with the project's own among them.
[[nodiscard]] std::vector<cutout::Marker> markersOf(const CutoutProject& project, const cutout::Armature& armature);

} // namespace posepress
