#include "app/cli/clips/source_options.h"
#include "app/cli/common/build.h"
#include "app/cli/common/clip_heading.h"
#include "app/cli/common/kind_commands.h"
#include "codec/io/import.h"
#include "codec/pipeline/glb/glb_pipeline.h"

#include <iostream>

namespace posepress::cli {
namespace {

class GlbBuild : public BuildOf<GlbPipeline> {
    void declare(OptionList& list) override {
        const std::vector<std::string> extensions(importExtensions().begin(), importExtensions().end());
        declareFiles(list, "A character and files of its clips, or folders of them: " + listed(extensions, "or"),
                     "The .glb to write");
        list.addValue("--tolerance-mm", toleranceMm_, numberFrom(minToleranceMm, maxToleranceMm),
                      "The error that no point of the skin may pass at any time (default: " +
                          shortNumber(CompressionSettings().toleranceMm) + ")");
        list.addFlag("--meshopt", usesMeshopt_, "Store the keys with EXT_meshopt_compression, which is far smaller");
        list.addFlag("--no-animation", hasNoAnimation_, "Write the character alone, to go with a pack");
        sources_.declare(list);
        declareRest(list);
    }

    void applyOptions() override {
        if (lowerCaseExtension(options.destination.output) != ".glb")
            throw UsageError("the output is binary glTF, so its name must end in .glb");
        if (hasNoAnimation_ && (usesMeshopt_ || toleranceMm_))
            throw UsageError(std::string(usesMeshopt_ ? "--meshopt" : "--tolerance-mm") +
                             " has no effect with --no-animation");
        sources_.applyTo(project_, options.inputs);
        takeIfGiven(project_.settings.toleranceMm, toleranceMm_);
        project_.glb.usesMeshopt = project_.glb.usesMeshopt || usesMeshopt_;
        project_.glb.hasAnimation = !hasNoAnimation_ && (project_.glb.hasAnimation || usesMeshopt_ || toleranceMm_);
    }

    /// Among its inputs, the output is refused anyway.
    [[nodiscard]] bool isNamedLikeSource(const Path& /*output*/) const override { return false; }

    void afterLoading() override {
        if (InputLog readAgain; sources_.pinClips(project_, source_->library))
            source_ = std::make_shared<const ClipsAndCharacter>(PreparedClips(source_->imported, project_.recipe),
                                                                project_.glb, readAgain);
        addWarnings(sourceWarnings(project_, source_->library));
    }

    void afterEncoding() override { addWarnings(result_->warnings); }

    void printResult() const override {
        Json clips = Json::array();
        Table table = ClipHeading::table({{"Seen mm"}, {"Mean mm"}, {"Worst at", Align::Left}});
        for (const GlbClip& clip : result_->clips) {
            const ClipFigures& figures = clip.figures;
            const ClipHeading heading{figures.name, figures.frameCount, figures.fps, figures.durationSeconds};
            const ErrorSummary& error = figures.error;
            const std::string& bone = rowName(source_->character.rig, error.worstRow);
            table.addRow(heading.row({withDecimals(error.maxMm, 4), withDecimals(error.meanMm, 4),
                                      error.maxMm > 0 ? bone + ", frame " + std::to_string(error.worstFrame) : ""}));
            clips.push_back(heading.json({{"max_error_mm", error.maxMm},
                                          {"mean_error_mm", error.meanMm},
                                          {"worst_bone", bone},
                                          {"worst_frame", error.worstFrame},
                                          {"over_tolerance", clip.missesTolerance}}));
        }
        const std::string output = options.destination.output.string();
        if (format_ == OutputFormat::Json)
            return print({{"output", output},
                          {"character", source_->character.path},
                          {"bytes", result_->bytes.size()},
                          {"animation_bytes", result_->animationBytes},
                          {"meshopt", project_.glb.usesMeshopt},
                          {"tolerance_mm", project_.settings.toleranceMm},
                          {"max_error_mm", result_->maxErrorMm()},
                          {"warnings", warnings_},
                          {"clips", clips}});
        if (clips.empty()) {
            std::cout << "Wrote " << output << ": the character alone, " << counted(result_->bytes.size(), "byte")
                      << '\n';
            return;
        }
        table.print();
        std::cout << "\nWrote " << output << ": " << counted(clips.size(), "clip") << ", "
                  << counted(result_->bytes.size(), "byte") << ", of which " << result_->animationBytes
                  << " are animation, worst error " << withDecimals(result_->maxErrorMm(), 4) << " mm on the skin\n";
    }

    SourceOptions sources_;
    std::optional<double> toleranceMm_;
    bool usesMeshopt_ = false;
    bool hasNoAnimation_ = false;
};

} // namespace

std::shared_ptr<Build> makeGlbBuild() {
    return std::make_shared<GlbBuild>();
}

} // namespace posepress::cli
