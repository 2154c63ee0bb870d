#include "app/cli/clips/codec_options.h"
#include "app/cli/common/build.h"
#include "app/cli/common/kind_commands.h"
#include "app/cli/cutout/cutout_heading.h"
#include "codec/pipeline/cutout/cutout_pipeline.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {
namespace {

namespace fs = std::filesystem;
using cutout::Precision;

/// In the order of bitsFlags. Rigs have no weights.
constexpr std::array bitsSettings{&cutout::Settings::rotationBits, &cutout::Settings::translationBits,
                                  &cutout::Settings::scaleBits};

struct PrecisionOptions {
    const CodecInfo* codec = nullptr;
    std::array<std::optional<int>, bitsSettings.size()> bits;
    std::optional<double> tolerancePx;
};

void choosePrecision(const PrecisionOptions& options, cutout::Settings& settings) {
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

double ratioOf(std::size_t exactBytes, std::size_t bytes) {
    return static_cast<double>(exactBytes) / static_cast<double>(bytes);
}

const char* codecOf(Precision precision) {
    return precision == Precision::Exact ? "raw" : precision == Precision::Bits ? "quantized" : "adaptive";
}

void printCutout(const cutout::CompressedCutout& result, const cutout::Settings& settings,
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
    if (format == OutputFormat::Json)
        return print(
            {{"output", output.string()},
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
    table.print();
    std::cout << "\nWrote " << output.string() << ": armature " << inQuotes(rig.name()) << ", "
              << counted(rig.animationCount(), "animation") << ", " << describe(settings) << ", "
              << counted(result.bytes.size(), "byte") << ", ratio " << withDecimals(ratio, 1) << ", worst error "
              << withDecimals(result.maxErrorPx(), 4) << " px\n";
}

class CutoutBuild : public BuildOf<CutoutPipeline> {
    void declare(OptionList& list) override {
        declareFiles(list, "A 2D rig's skeleton, from DragonBones or Spine");
        list.addValue("--codec", precision_.codec, anyCodec(), "raw, quantized or adaptive");
        for (std::size_t i = 0; i < bitsSettings.size(); ++i)
            list.addValue(std::string(bitsFlags[i].name), precision_.bits[i], anyBitCount(), "Bits a value");
        list.addClips(animations_);
        list.addValue("--armature", armature_, anyName(),
                      "For a 2D rig: which to take (default: the one with most animations)");
        list.addRepeated("--skin", "NAME", skins_, "For a 2D rig: wear this skin at first, and bake its constraints");
        list.addValue("--tolerance-px", precision_.tolerancePx,
                      numberFrom(cutout::minTolerancePx, cutout::maxTolerancePx),
                      "For a 2D rig: the error that no bone or vertex may pass (default: " +
                          shortNumber(cutout::Settings().tolerancePx) + ")");
        declareRest(list);
    }

    void applyOptions() override {
        if (!options.inputs.empty())
            project_.skeletonFile = findSkeletonFile(options.inputs);
        takeIfGiven(project_.armature, armature_);
        if (!animations_.empty())
            project_.animations = animations_;
        if (!skins_.empty())
            project_.skins = skins_;
        choosePrecision(precision_, project_.settings);
    }

    [[nodiscard]] bool isNamedLikeSource(const Path& output) const override {
        return lowerCaseExtension(output) == ".json" || isNamedLikeRig(output) ||
               hasExtension(output, imageExtensions());
    }
    void afterLoading() override { addWarnings(source_->choose(project_.armature).warnings); }
    void printResult() const override {
        printCutout(*result_, project_.settings, warnings_, options.destination.output, format_);
    }

    PrecisionOptions precision_;
    std::optional<std::string> armature_;
    std::vector<std::string> animations_, skins_;
};

} // namespace

std::shared_ptr<Build> makeCutoutBuild() {
    return std::make_shared<CutoutBuild>();
}

} // namespace posepress::cli
