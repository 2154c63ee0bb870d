#pragma once

#include "codec/io/clips/clip_project.h"
#include "codec/pipeline/clips/pack_plan.h"
#include "codec/pipeline/common/pipeline.h"

namespace posepress {

/// A project's clips before and after its recipe.
struct PreparedClips {
    PreparedClips(const Library& asImported, const Recipe& recipe)
        : imported(asImported), library(asImported), faults(applyRecipe(recipe, library)) {}

    Library imported;
    Library library;
    std::vector<StepFault> faults;
};

/// The sources are a mesh without clips, which is of use only beside animations.
struct LoneMesh : Error {
    explicit LoneMesh(const std::string& meshFile)
        : Error(meshFile + ": the file has no animation; it can lend its mesh to files that do"), file(meshFile) {}

    Path file;
};

struct ClipPipeline {
    using Project = ClipProject;
    using Source = PreparedClips;
    using Result = CompressedPack;

    static constexpr auto readSettings = readClipSettings;
    static constexpr auto settingsText = clipSettingsText;
    static Project projectOf(std::span<const Path> inputs);
    static Paths sourcePaths(const Project& project) { return project.sources; }
    static bool importsSame(const Project& a, const Project& b) {
        return sourcesOf(a) == sourcesOf(b) && a.meshSource == b.meshSource;
    }
    static bool loadsSame(const Project& a, const Project& b) {
        return a.sources == b.sources && a.recipe == b.recipe && a.meshSource == b.meshSource;
    }

    /// A source with a mesh and no clips lends its mesh, unless the project names another lender.
    static Source load(const Project& project, InputLog& log, const Work& work);
    static Result encode(const Project& project, const Source& source, const Encoding& encoding);
    static std::size_t memoryBytes(const Result& result) { return result.bytes.size(); }
    static OutputSet files(const Project& project, const Source& source, const Result& result, const Path& packFile);
};

/// The library must outlive the plan. Steps and overrides that name no clip play no part in it.
[[nodiscard]] PackPlan planOf(const ClipProject& project, const Library& library);
/// The same, but it throws Error if a step could not apply.
[[nodiscard]] PackPlan requirePlan(const ClipProject& project, const PreparedClips& clips);
/// For overrides that are kept but have no effect, and those whose name has come to fit several clips.
[[nodiscard]] std::vector<std::string> overrideWarnings(const ClipProject& project, const Library& library);
/// Ties each clip that the project names to its file, so that its settings stay with it when namesakes join. Of several
/// files that have the name, one among `sources` is meant.
void pinClips(ClipProject& project, const Library& library, std::span<const Path> sources);

} // namespace posepress
