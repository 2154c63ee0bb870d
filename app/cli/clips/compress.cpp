#include "app/cli/clips/compress_output.h"
#include "app/cli/common/console.h"
#include "app/cli/cutout/cutout_compress.h"
#include "app/cli/common/usage_error.h"
#include "codec/analysis/mesh_shells.h"
#include "codec/core/error.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/pack_export.h"
#include "codec/io/preview_export.h"
#include "codec/io/report/report.h"
#include "codec/io/text.h"
#include "codec/io/units.h"
#include "codec/skeletal/budget.h"

#include <algorithm>

namespace posepress::cli {
namespace {

void checkFurtherOutputs(const CompressOptions& options, const Project& project) {
    std::vector<std::filesystem::path> outputs = options.reports;
    for (const std::filesystem::path& report : options.reports)
        if (!reportFormatOf(report))
            throw UsageError("the name of a report must end in .csv or .html, unlike " + report.string());
    if (options.previewGlb && lowerCaseExtension(outputs.emplace_back(*options.previewGlb)) != ".glb")
        throw UsageError("the preview is binary glTF, so its name must end in .glb");
    for (const std::filesystem::path& output : outputs) {
        refuseToOverwriteSources(project, output);
        for (const auto& other : {std::optional(options.output), options.saveSettings, options.project.settingsFile})
            if (other && isSameFile(*other, output))
                throw UsageError(output.string() + " is named for two different things");
    }
}

void checkOutputs(const CompressOptions& options, const Project& project) {
    checkExportPaths(project, options.output, options.saveSettings);
    checkFurtherOutputs(options, project);
    if (const auto& settingsFile = options.project.settingsFile) {
        refuseToOverwrite(*settingsFile, options.output);
        if (options.saveSettings)
            refuseToOverwrite(*settingsFile, *options.saveSettings);
    }
    // "compress -o *.bvh" would otherwise destroy the first file.
    for (const std::filesystem::path& output : {options.output, options.saveSettings.value_or("")})
        if (std::ranges::count(importExtensions(), lowerCaseExtension(output)) > 0)
            throw UsageError(output.string() + " is named like a source file; a pack ends in .ppk, settings in .json");
}

std::vector<std::string> warningsOf(const Project& project, const Library& library) {
    std::vector<std::string> warnings = library.warnings();
    for (const Asset& asset : library.assets())
        if (asset.unitOrigin == UnitOrigin::Guessed)
            warnings.push_back(asset.file + ": its unit is guessed to be " + describeUnit(asset.metresPerUnit) +
                               " from the skeleton's size; set it with --unit");
    std::ranges::copy(strayOverrideWarnings(project, library), std::back_inserter(warnings));
    return warnings;
}

/// For messages about the pack as a whole.
std::string nameOf(const Project& project) {
    const std::string first = project.sources.front().path.string();
    return project.sources.size() == 1 ? first : first + " and " + counted(project.sources.size() - 1, "other file");
}

void takeShellsFromMesh(Project& project, const Library& library) {
    const std::size_t clip = library.select(project.clips).front();
    if (library.meshOf(clip).vertices.empty())
        throw Error(nameOf(project) + ": there is no mesh to take shell distances from; --mesh lends one");
    project.settings = withMeshShells(project.settings, library.assetOf(clip).rig, library.meshOf(clip));
}

void fitToBudget(Project& project, const Library& library, unsigned threads) {
    const BudgetFit fit = fitBudget(recipeOf(project, library), project.budgetBytes.value(),
                                    {threads, nullptr, ProgressLine("Fitting").reporter()});
    if (!fit.fits)
        throw Error(nameOf(project) + ": the pack does not fit into " + counted(*project.budgetBytes, "byte") +
                    "; the smallest that the " + std::string(codecInfo(fit.shared.codec).name) + " codec can make is " +
                    counted(fit.bytes, "byte"));
    project.settings = fit.shared;
}

std::vector<std::vector<TradeoffPoint>> measureCurves(const PackPlan& recipe, const Work& work) {
    std::vector<std::vector<TradeoffPoint>> curves(recipe.clips.size());
    parallelFor(curves.size(), work, [&](std::size_t place, const Work& inner) {
        const Clip clip = recipe.library->sample(recipe.clips[place], recipe.fps);
        const Rig& rig = recipe.library->assetOf(recipe.clips[place]).rig;
        CompressionSettings settings = recipe.settingsOf(recipe.clips[place]);
        for (const CodecInfo& codec : codecs()) {
            settings.codec = codec.codec;
            for (const CompressionSettings& step : tradeoffSettings(settings))
                if (std::optional<TradeoffPoint> point = measureTradeoff(rig, clip, step, inner.quiet()))
                    curves[place].push_back(std::move(*point));
        }
    });
    return curves;
}

/// Reports the clip that falls furthest short, so that the tolerance it names serves for the whole pack.
void refuseShortfall(const CompressResult& result) {
    const std::vector<ClipFigures>& clips = result.clips();
    const auto worst = std::ranges::max_element(
        clips, {}, [](const ClipFigures& clip) { return clip.shortfall ? clip.shortfall->attainableMm : -1; });
    if (worst == clips.end() || !worst->shortfall)
        return;
    const Asset& asset = result.assetOf(static_cast<std::size_t>(worst - clips.begin()));
    throw Error(asset.file + ": clip " + inQuotes(worst->name) + ": " + describe(asset.rig, *worst->shortfall));
}

void refuseErrorsAbove(double limitMm, const CompressResult& result) {
    const std::vector<ClipFigures>& clips = result.clips();
    const auto errorMm = [](const ClipFigures& clip) { return clip.error.maxMm; };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        clips, [&](double mm) { return mm > limitMm; }, errorMm));
    if (count == 0)
        return;
    const auto worst = std::ranges::max_element(clips, {}, errorMm);
    const auto place = static_cast<std::size_t>(worst - clips.begin());
    throw Error(result.assetOf(place).file + ": clip " + inQuotes(worst->name) + ": " +
                inQuotes(result.worstBone(place)) + " is off by " + shortNumber(worst->error.maxMm, 4) +
                " mm at frame " + std::to_string(worst->error.worstFrame) + ", above the limit of " +
                shortNumber(limitMm) + " mm" + (count > 1 ? " (" + counted(count, "clip") + " are)" : ""));
}

} // namespace

void compress(const CompressOptions& options, OutputFormat format) {
    if (namesCutoutRig(options.project))
        return compressCutoutRig(options, format);
    Project project = makeProject(options.project);
    checkOutputs(options, project);

    const Library library = loadLibrary(project, {options.threads, nullptr, ProgressLine("Reading").reporter()});
    CompressResult result;
    result.warnings = warningsOf(project, library);
    for (const std::string& warning : result.warnings)
        warn(warning);
    if (options.takesShellsFromMesh)
        takeShellsFromMesh(project, library);
    if (options.project.budgetBytes)
        fitToBudget(project, library, options.threads);

    result.recipe = recipeOf(project, library);
    {
        ProgressLine progress("Compressing");
        const Work work{options.threads, nullptr, progress.reporter()};
        const bool needsAnalysis = format == OutputFormat::Json || !options.reports.empty();
        result.analysis =
            needsAnalysis ? analyzePack(result.recipe, work) : PackAnalysis{compressPack(result.recipe, work), {}};
    }
    const CompressedPack& pack = result.analysis.pack;
    if (project.budgetBytes && pack.bytes.size() > *project.budgetBytes)
        warn(result.warnings.emplace_back(options.output.string() + ": its " + counted(pack.bytes.size(), "byte") +
                                          " pass the saved budget of " + std::to_string(*project.budgetBytes) +
                                          "; --budget-bytes fits it again"));
    if (options.measuresCurves)
        result.curves = measureCurves(result.recipe, {options.threads, nullptr, ProgressLine("Measuring").reporter()});

    refuseShortfall(result);
    // Before the limit is checked, since a report is what shows why a build has stopped.
    for (const std::filesystem::path& report : options.reports)
        writeReport(result.recipe, result.analysis, report);
    if (options.failAboveMm)
        refuseErrorsAbove(*options.failAboveMm, result);
    if (options.previewGlb)
        writeDecodedGlb(result.recipe, pack, *options.previewGlb);
    exportPack(project, pack.bytes, options.output, options.saveSettings);
    printResult(result, options.output, format);
}

} // namespace posepress::cli
