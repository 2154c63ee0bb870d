#include "app/document/clips/project_export.h"

#include "codec/io/pack_export.h"
#include "codec/skeletal/compress.h"

namespace posepress {

ExportReport exportProject(const LoadedProject& loaded, const std::filesystem::path& packFile, const Work& work) {
    const Library& library = *loaded.library;
    const Project& project = loaded.project;
    const PackPlan recipe = recipeOf(project, *loaded.library);
    const std::vector<std::size_t>& clips = recipe.clips;
    const CompressedPack pack = compressPack(recipe, work);

    ExportReport report{packFile, settingsPathFor(packFile), clips.size(), pack.bytes.size(), 0, {}};
    for (std::size_t index = 0; index < clips.size(); ++index) {
        const ClipFigures& figures = pack.clips[index];
        report.maxErrorMm = std::max(report.maxErrorMm, figures.error.maxMm);
        if (figures.shortfall)
            report.shortfalls.push_back(figures.name + ": " +
                                        describe(library.assetOf(clips[index]).rig, *figures.shortfall));
    }

    work.throwIfCancelled();
    exportPack(project, pack.bytes, packFile, report.settingsFile);
    return report;
}

} // namespace posepress
