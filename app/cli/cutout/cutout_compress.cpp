#include "app/cli/cutout/cutout_compress.h"

#include "app/cli/common/console.h"
#include "app/cli/cutout/cutout_heading.h"
#include "codec/io/asset_kind.h"
#include "codec/io/cutout/cutout_project.h"
#include "codec/io/files.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <iostream>

namespace posepress::cli {
namespace {

namespace fs = std::filesystem;
using cutout::Precision;

/// In the order of bitsFlags. Rigs have no weights.
constexpr std::array bitsSettings{&cutout::Settings::rotationBits, &cutout::Settings::translationBits,
                                  &cutout::Settings::scaleBits};

void refuseFlagsOfClips(const CompressOptions& options) {
    const ProjectOptions& project = options.project;
    const std::pair<const char*, bool> flags[]{{"--preset", project.preset != nullptr},
                                               {"--tolerance-mm", project.toleranceMm.has_value()},
                                               {"--shell-cm", project.shellCm.has_value()},
                                               {"--weight-bits", project.bits.back().has_value()},
                                               {"--keep-still-tracks", project.stillTracks.has_value()},
                                               {"--shell-from-mesh", options.takesShellsFromMesh},
                                               {"--budget-bytes", project.budgetBytes.has_value()},
                                               {"--fail-above-mm", options.failAboveMm.has_value()},
                                               {"--fps", project.fps.has_value()},
                                               {"--unit", project.metresPerUnit.has_value()},
                                               {"--mesh", project.mesh.has_value()},
                                               {"--preview", options.previewGlb.has_value()},
                                               {"--report", !options.reports.empty()},
                                               {"--curves", options.measuresCurves}};
    for (const auto& [flag, isGiven] : flags)
        if (isGiven)
            throw UsageError(std::string(flag) +
                             " is for 3D clips; a 2D rig takes --tolerance-px, bits or --codec raw");
}

void choosePrecision(const ProjectOptions& options, cutout::Settings& settings) {
    bool hasBits = false;
    for (std::size_t i = 0; i < bitsSettings.size(); ++i) {
        hasBits |= options.bits[i].has_value();
        settings.*bitsSettings[i] = options.bits[i].value_or(settings.*bitsSettings[i]);
    }
    settings.tolerancePx = options.tolerancePx.value_or(settings.tolerancePx);
    if (hasBits && options.tolerancePx)
        throw UsageError("--tolerance-px chooses the bits itself, so give either it or them");

    const auto asksFor = [&](Codec codec) { return options.codec && options.codec->codec == codec; };
    if (asksFor(Codec::SmallestThree))
        throw UsageError("the smallest-three codec is for 3D clips; a 2D rig takes raw, quantized or adaptive");
    if (asksFor(Codec::Raw) && (hasBits || options.tolerancePx))
        throw UsageError("bits and --tolerance-px have no effect on the raw codec, which is exact");
    if (asksFor(Codec::Adaptive) && hasBits)
        throw UsageError("bits have no effect on the adaptive codec; they need --codec quantized");
    if (asksFor(Codec::Raw))
        settings.precision = Precision::Exact;
    else if (options.tolerancePx || asksFor(Codec::Adaptive))
        settings.precision = Precision::Tolerance;
    else if (hasBits || asksFor(Codec::Quantized))
        settings.precision = Precision::Bits;
}

std::optional<fs::path> settingsFileOf(const ProjectOptions& options) {
    if (!kindOfInputs(options.inputs).isSettingsFile)
        return options.settingsFile;
    if (options.settingsFile)
        throw UsageError(options.inputs.front().string() + " is a settings file, and --settings names a second");
    return options.inputs.front();
}

CutoutProject makeCutoutProject(const ProjectOptions& options, const std::optional<fs::path>& settingsFile) {
    CutoutProject project = settingsFile ? readCutoutSettings(*settingsFile) : CutoutProject();
    if (!options.inputs.empty() && options.inputs.front() != settingsFile)
        project.skeletonFile = findSkeletonFile(options.inputs);
    if (options.armature)
        project.armature = options.armature;
    if (!options.clips.empty())
        project.animations = options.clips;
    choosePrecision(options, project.settings);
    return project;
}

void checkOutputs(const CompressOptions& options, const CutoutProject& project,
                  const std::optional<fs::path>& settingsFile) {
    checkCutoutExportPaths(project, options.output, options.saveSettings);
    for (const fs::path& output : {options.output, options.saveSettings.value_or(options.output)})
        if (settingsFile)
            refuseToOverwrite(*settingsFile, output);
    // "compress -o *_ske.json" would otherwise destroy the first file.
    if (const std::string extension = lowerCaseExtension(options.output);
        extension == ".json" || std::ranges::count(imageExtensions(), extension) > 0)
        throw UsageError(options.output.string() + " is named like a source file; a pack ends in .ppk");
}

double ratioOf(std::size_t exactBytes, std::size_t bytes) {
    return static_cast<double>(exactBytes) / static_cast<double>(bytes);
}

const char* codecOf(Precision precision) {
    return precision == Precision::Exact ? "raw" : precision == Precision::Bits ? "quantized" : "adaptive";
}

void printResult(const cutout::CompressedCutout& result, const cutout::Settings& settings,
                 const std::vector<std::string>& warnings, const fs::path& output, OutputFormat format) {
    const runtime::CutoutRig& rig = *result.decoded;
    Json clips = Json::array();
    Table table =
        ClipHeading::table({{"Key poses"}, {"Bytes"}, {"Ratio"}, {"Max px"}, {"Mean px"}, {"Worst at", Align::Left}});
    for (std::uint32_t i = 0; i < rig.animationCount(); ++i) {
        const cutout::AnimationFigures& figures = result.animations[i];
        const ClipHeading heading = headingOf(rig.animation(i));
        const std::string worstBone(rig.bone(static_cast<std::uint32_t>(figures.worstBone)).name);
        const double ratio = ratioOf(figures.exactBytes, figures.bytes);
        clips.push_back(heading.json({{"key_pose_count", rig.animation(i).keyPoseCount()},
                                      {"bytes", figures.bytes},
                                      {"raw_bytes", figures.exactBytes},
                                      {"ratio", ratio},
                                      {"max_error_px", figures.maxErrorPx},
                                      {"mean_error_px", figures.meanErrorPx},
                                      {"worst_bone", worstBone},
                                      {"worst_frame", figures.worstFrame}}));
        table.addRow(heading.row(
            {std::to_string(rig.animation(i).keyPoseCount()), std::to_string(figures.bytes), withDecimals(ratio, 1),
             withDecimals(figures.maxErrorPx, 4), withDecimals(figures.meanErrorPx, 4),
             figures.maxErrorPx > 0 ? worstBone + ", frame " + std::to_string(figures.worstFrame) : ""}));
    }

    const double ratio = ratioOf(result.exactBytes, result.bytes.size());
    if (format == OutputFormat::Json) {
        print({{"output", output.string()},
               {"armature", rig.name()},
               {"codec", codecOf(settings.precision)},
               {"tolerance_px", settings.precision == Precision::Tolerance ? Json(settings.tolerancePx) : Json()},
               {"bytes", result.bytes.size()},
               {"raw_bytes", result.exactBytes},
               {"ratio", ratio},
               {"memory_bytes", rig.memoryBytes()},
               {"max_error_px", result.maxErrorPx()},
               {"warnings", warnings},
               {"clips", clips}});
        return;
    }
    table.print();
    std::cout << "\nWrote " << output.string() << ": armature " << inQuotes(rig.name()) << ", "
              << counted(rig.animationCount(), "animation") << ", " << describe(settings) << ", "
              << counted(result.bytes.size(), "byte") << ", ratio " << withDecimals(ratio, 1) << ", worst error "
              << withDecimals(result.maxErrorPx(), 4) << " px\n";
}

} // namespace

bool namesCutoutRig(const ProjectOptions& options) {
    if (!options.inputs.empty()) {
        const auto isAtlasImage = [](const fs::path& input) { return input.stem().string().ends_with("_tex"); };
        return kindOfInputs(options.inputs).kind == AssetKind::Cutout ||
               (std::ranges::all_of(options.inputs, isAtlasImage) && lowerCaseExtension(options.inputs[0]) == ".png");
    }
    try {
        return options.settingsFile && kindOfInputs({&*options.settingsFile, 1}).kind == AssetKind::Cutout;
    } catch (const Error&) {
        // Reading it as settings gives the better message.
        return false;
    }
}

void compressCutoutRig(const CompressOptions& options, OutputFormat format) {
    refuseFlagsOfClips(options);
    const std::optional<fs::path> settingsFile = settingsFileOf(options.project);
    const CutoutProject project = makeCutoutProject(options.project, settingsFile);
    checkOutputs(options, project, settingsFile);

    const DragonBonesFile source = readDragonBones(project.skeletonFile);
    const std::vector<std::string>& warnings = source.choose(project.armature).warnings;
    for (const std::string& warning : warnings)
        warn(warning);
    const cutout::CompressedCutout result =
        compressCutout(project, source, {options.threads, nullptr, ProgressLine("Compressing").reporter()});
    exportCutout(project, result.bytes, options.output, options.saveSettings);
    printResult(result, project.settings, warnings, options.output, format);
}

} // namespace posepress::cli
