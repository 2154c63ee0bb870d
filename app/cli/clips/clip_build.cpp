#include "app/cli/clips/compress_output.h"
#include "app/cli/clips/source_options.h"
#include "app/cli/common/build.h"
#include "app/cli/common/kind_commands.h"
#include "codec/analysis/mesh_shells.h"
#include "codec/io/import.h"
#include "codec/pipeline/clips/budget.h"
#include "codec/pipeline/clips/clip_pipeline.h"
#include "codec/pipeline/clips/outputs/outputs.h"
#include "codec/pipeline/clips/result_warnings.h"

namespace posepress::cli {
namespace {

/// Empty unless a forced rate is what takes the clip past the limit.
std::string blameResampling(const ClipFigures& clip, double limitMm) {
    if (clip.measure != Measure::Seen || !clip.resamplingErrorMm ||
        (*clip.resamplingErrorMm <= limitMm && clip.codecErrorMm() > limitMm))
        return {};
    return "; resampling at " + shortNumber(clip.fps) + " fps loses " + shortNumber(*clip.resamplingErrorMm, 4) +
           " mm before any codec, so raise the rate or leave it to the source";
}

void refuseErrorsAbove(double limitMm, const CompressResult& result) {
    const std::vector<ClipFigures>& clips = result.clips();
    const auto errorMm = [](const ClipFigures& clip) { return clip.error.maxMm; };
    const auto count = static_cast<std::size_t>(std::ranges::count_if(
        clips, [&](double mm) { return mm > limitMm; }, errorMm));

    const auto worst = std::ranges::max_element(clips, {}, errorMm);
    const auto place = static_cast<std::size_t>(worst - clips.begin());
    throw Error(result.assetOf(place).file + ": clip " + inQuotes(worst->name) + ": " +
                inQuotes(result.worstBone(place)) + " is off by " + shortNumber(worst->error.maxMm, 4) +
                " mm at frame " + std::to_string(worst->error.worstFrame) + ", above the limit of " +
                shortNumber(limitMm) + " mm" + (count > 1 ? " (" + counted(count, "clip") + " are)" : "") +
                blameResampling(*worst, limitMm));
}

struct WantedOutput {
    const ClipOutput* format;
    Path file;
};

/// A flag for each group of formats.
void declareOutputs(OptionList& list, std::vector<WantedOutput>& wanted) {
    std::map<std::string, std::vector<std::string>> choicesOfFlag;
    for (const ClipOutput& format : clipOutputs())
        choicesOfFlag[std::string(format.flag)].push_back(std::string(format.extensions.front()) + " (" +
                                                          std::string(format.title) + ")");
    for (const auto& [name, choices] : choicesOfFlag) {
        const std::string rule = "the file for " + name + " must end in " + listed(choices, "or") + ", unlike ";
        const auto take = [&wanted, flag = name, rule](const std::string& file) {
            const auto format = std::ranges::find_if(clipOutputs(), [&](const ClipOutput& each) {
                return each.flag == flag && hasExtension(file, each.extensions);
            });
            if (format == clipOutputs().end())
                throw UsageError(rule + file);
            wanted.push_back({&*format, file});
        };
        list.options.push_back({Option::Form::RepeatedValue, name, "FILE",
                                "Also write a " + listed(choices, "or") + "; may be repeated", take});
    }
}

class ClipBuild : public BuildOf<ClipPipeline> {
    void declare(OptionList& list) override {
        const std::vector<std::string> extensions(importExtensions().begin(), importExtensions().end());
        declareFiles(list, "Files that share a skeleton, or folders of them: " + listed(extensions, "or") +
                               "; or a 2D rig from DragonBones or Spine");
        codec_.declare(list);
        list.addValue("--fail-above-mm", failAboveMm_, numberFrom(0, limits::magnitude),
                      "Write no pack, and exit with 1, if a clip has a larger error");
        sources_.declare(list);
        declareOutputs(list, outputs_);
        list.addFlag("--curves", measuresCurves_, "Also measure size against error for every codec, which is slow");
        declareRest(list);
    }

    void applyOptions() override {
        sources_.applyTo(project_, options.inputs);
        takeIfGiven(project_.budgetBytes, codec_.budgetBytes);
        codec_.applyTo(project_.settings);
    }

    [[nodiscard]] Paths furtherOutputs() const override {
        Paths files(outputs_.size());
        std::ranges::transform(outputs_, files.begin(), &WantedOutput::file);
        return files;
    }

    void afterLoading() override {
        if (sources_.pinClips(project_, source_->library))
            source_ = std::make_shared<const PreparedClips>(source_->imported, project_.recipe);
        const Library& library = source_->library;
        addWarnings(sourceWarnings(project_, library));

        if (codec_.takesShellsFromMesh) {
            const std::size_t clip = plan().clips.front();
            if (library.meshOf(clip).vertices.empty())
                throw Error(nameOfSources(project_.sources) +
                            ": there is no mesh to take shell distances from; --mesh lends one");
            project_.settings = withMeshShells(project_.settings, library.assetOf(clip).rig, library.meshOf(clip));
        }
        if (codec_.budgetBytes)
            fitToBudget(*codec_.budgetBytes);
    }

    void fitToBudget(std::size_t budgetBytes) {
        const auto fitBy = [&](Measure measure) {
            PackPlan wanted = plan();
            wanted.shared.measure = measure;
            return withProgress("Fitting",
                                [&](const Work& work) { return fitBudget(wanted, budgetBytes, cache_, work); });
        };
        BudgetFit fit = fitBy(project_.settings.measure);
        // Following the source between frames takes bytes, and that must not fail a call which never asked for it.
        if (!fit.fits && fit.shared.measure == Measure::Seen && !codec_.measure && !options.settingsFile) {
            const BudgetFit byShell = fitBy(Measure::Shell);
            if (byShell.fits)
                addWarnings({{nameOfSources(project_.sources) + ": by the seen measure the pack takes at least " +
                              counted(fit.bytes, "byte") + ", so it is fitted by the shell measure"}});
            if (byShell.bytes < fit.bytes)
                fit = byShell;
        }
        if (!fit.fits)
            throw Error(nameOfSources(project_.sources) + ": " + describeMiss(fit, budgetBytes));
        project_.settings = fit.shared;
    }

    void afterEncoding() override {
        addWarnings(packWarnings(plan(), *result_));
        if (project_.budgetBytes && result_->bytes.size() > *project_.budgetBytes)
            addWarnings({{options.destination.output.string() + ": its " + counted(result_->bytes.size(), "byte") +
                          " pass the saved budget of " + std::to_string(*project_.budgetBytes) +
                          "; --budget-bytes fits it again"}});
    }

    void beforeWriting(OutputSet& set) override {
        const auto isReport = [](const WantedOutput& output) {
            return output.format->kind == ClipOutput::Kind::Report;
        };
        shown_ = {plan(), {*result_, {}}, {}};
        if (format_ == OutputFormat::Json || std::ranges::any_of(outputs_, isReport))
            shown_.analysis =
                withProgress("Measuring", [&](const Work& work) { return analyzePack(shown_.plan, cache_, work); });
        if (measuresCurves_)
            shown_.curves =
                withProgress("Measuring", [&](const Work& work) { return measureCurves(shown_.plan, cache_, work); });

        const auto add = [this](OutputSet& files, const WantedOutput& output) {
            files.files.push_back(makeOutput(*output.format, {shown_.plan, shown_.analysis}, output.file));
        };
        if (failAboveMm_ && result_->maxErrorMm() > *failAboveMm_) {
            OutputSet reports;
            for (const WantedOutput& output : outputs_)
                if (isReport(output))
                    add(reports, output);
            writeFiles(reports, inputs_);
            refuseErrorsAbove(*failAboveMm_, shown_);
        }
        for (const WantedOutput& output : outputs_)
            add(set, output);
    }

    void printResult() const override { printClips(shown_, warnings_, options.destination.output, format_); }

    [[nodiscard]] PackPlan plan() const { return requirePlan(project_, *source_); }

    CodecOptions codec_;
    SourceOptions sources_;
    std::vector<WantedOutput> outputs_;
    std::optional<double> failAboveMm_;
    bool measuresCurves_ = false;
    CompressResult shown_;
};

} // namespace

std::shared_ptr<Build> makeClipBuild() {
    return std::make_shared<ClipBuild>();
}

} // namespace posepress::cli
