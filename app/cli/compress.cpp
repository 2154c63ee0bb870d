#include "codec/skeletal/compress.h"
#include "app/cli/clip_heading.h"
#include "app/cli/commands.h"
#include "app/cli/console.h"
#include "app/cli/usage_error.h"
#include "codec/clip/error.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/pack_export.h"
#include "codec/io/text.h"
#include "codec/io/units.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace posepress::cli {
namespace {

/// A pack and what it was made from.
struct Result {
    const Library& library;
    std::vector<std::size_t> clips;
    CompressedPack pack;

    [[nodiscard]] const Asset& assetOf(std::size_t packClip) const { return library.assetOf(clips[packClip]); }
    [[nodiscard]] const std::string& worstBone(std::size_t packClip) const {
        return rowName(assetOf(packClip).rig, pack.clips[packClip].error.worstRow);
    }
};

struct Totals {
    std::size_t rawBytes = 0;
    double ratio = 0;
    double maxErrorMm = 0;
};

Totals totalsOf(const CompressedPack& pack) {
    Totals totals;
    for (const ClipFigures& clip : pack.clips) {
        totals.rawBytes += clip.rawBytes;
        totals.maxErrorMm = std::max(totals.maxErrorMm, clip.error.maxMm);
    }
    totals.ratio = static_cast<double>(totals.rawBytes) / static_cast<double>(pack.bytes.size());
    return totals;
}

void checkOutputs(const CompressOptions& options, const Project& project) {
    checkExportPaths(project, options.output, options.saveSettings);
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

std::vector<std::string> warningsOf(const Library& library) {
    std::vector<std::string> warnings;
    for (const Asset& asset : library.assets()) {
        warnings.insert(warnings.end(), asset.warnings.begin(), asset.warnings.end());
        if (asset.unitOrigin == UnitOrigin::Guessed)
            warnings.push_back(asset.file + ": its unit is guessed to be " + describeUnit(asset.metresPerUnit) +
                               " from the skeleton's size; set it with --unit");
    }
    return warnings;
}

/// Reports the clip that falls furthest short, so that the tolerance it names serves for the whole pack.
void refuseShortfall(const Result& result) {
    const std::vector<ClipFigures>& clips = result.pack.clips;
    const auto worst = std::ranges::max_element(
        clips, {}, [](const ClipFigures& clip) { return clip.shortfall ? clip.shortfall->attainableMm : -1; });
    if (worst == clips.end() || !worst->shortfall)
        return;
    const Asset& asset = result.assetOf(static_cast<std::size_t>(worst - clips.begin()));
    throw Error(asset.file + ": clip " + inQuotes(worst->name) + ": " + describe(asset.rig, *worst->shortfall));
}

ClipHeading headingOf(const ClipFigures& clip) {
    return {clip.name, clip.frameCount, clip.fps, clip.durationSeconds};
}

void printJson(const Result& result, const CompressionSettings& settings, const std::filesystem::path& output) {
    Json clips = Json::array();
    for (std::size_t i = 0; i < result.clips.size(); ++i) {
        const ClipFigures& clip = result.pack.clips[i];
        clips.push_back(headingOf(clip).json({{"source", result.assetOf(i).file},
                                              {"bytes", clip.bytes},
                                              {"raw_bytes", clip.rawBytes},
                                              {"moving_raw_bytes", clip.movingRawBytes},
                                              {"ratio", clip.ratio()},
                                              {"moving_ratio", clip.movingRatio()},
                                              {"max_error_mm", clip.error.maxMm},
                                              {"mean_error_mm", clip.error.meanMm},
                                              {"p99_error_mm", clip.error.percentile99Mm},
                                              {"worst_bone", result.worstBone(i)},
                                              {"worst_frame", clip.error.worstFrame},
                                              {"encode_seconds", clip.encodeSeconds}}));
    }
    const Totals totals = totalsOf(result.pack);
    print({{"output", output.string()},
           {"codec", codecInfo(settings.codec).name},
           {"bytes", result.pack.bytes.size()},
           {"raw_bytes", totals.rawBytes},
           {"ratio", totals.ratio},
           {"max_error_mm", totals.maxErrorMm},
           {"shell_cm", settings.shellCm},
           {"warnings", warningsOf(result.library)},
           {"clips", clips}});
}

void printTable(const Result& result, const CompressionSettings& settings, const std::filesystem::path& output) {
    Table table =
        ClipHeading::table({{"Bytes"}, {"Ratio"}, {"Max mm"}, {"Mean mm"}, {"99% mm"}, {"Worst at", Align::Left}});
    for (std::size_t i = 0; i < result.clips.size(); ++i) {
        const ClipFigures& clip = result.pack.clips[i];
        const std::string worst = result.worstBone(i) + ", frame " + std::to_string(clip.error.worstFrame);
        table.addRow(
            headingOf(clip).row({std::to_string(clip.bytes), withDecimals(clip.ratio(), 1),
                                 withDecimals(clip.error.maxMm, 4), withDecimals(clip.error.meanMm, 4),
                                 withDecimals(clip.error.percentile99Mm, 4), clip.error.maxMm > 0 ? worst : ""}));
    }
    table.print();
    const Totals totals = totalsOf(result.pack);
    std::cout << "\nWrote " << output.string() << ": " << counted(result.clips.size(), "clip") << ", "
              << codecInfo(settings.codec).name << ", " << counted(result.pack.bytes.size(), "byte") << ", ratio "
              << withDecimals(totals.ratio, 1) << ", worst error " << withDecimals(totals.maxErrorMm, 4) << " mm\n";
}

} // namespace

void compress(const CompressOptions& options, OutputFormat format) {
    const Project project = makeProject(options.project);
    checkOutputs(options, project);

    const Library library = loadLibrary(project, {options.threads, nullptr, ProgressLine("Reading").reporter()});
    for (const std::string& warning : warningsOf(library))
        warn(warning);

    Result result{library, library.select(project.clips), {}};
    result.pack =
        compressPack(recipeOf(project, library), {options.threads, nullptr, ProgressLine("Compressing").reporter()});
    refuseShortfall(result);
    exportPack(project, result.pack.bytes, options.output, options.saveSettings);

    if (format == OutputFormat::Json)
        printJson(result, project.settings, options.output);
    else
        printTable(result, project.settings, options.output);
}

} // namespace posepress::cli
