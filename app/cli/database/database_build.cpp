#include "app/cli/common/build.h"
#include "app/cli/common/kind_commands.h"
#include "app/cli/database/database_output.h"
#include "codec/pipeline/database/database_pipeline.h"

namespace posepress::cli {
namespace {

using namespace database;

class DatabaseBuild : public BuildOf<DatabasePipeline> {
    void declare(OptionList& list) override {
        declareFiles(list, "Clips that share a skeleton, or folders of them");
        list.addValue("--rms-mm", rmsMm_, numberFrom(minRmsMm, maxRmsMm),
                      "The RMS error over all bones and frames (default: " + shortNumber(Settings().rmsMm) + ")");
        list.addValue("--max-mm", given_.maxMm, numberFrom(minBoundMm, maxBoundMm),
                      "The worst error of any bone in any frame (default: " + shortNumber(usualBoundPerRms) +
                          " times the RMS)");
        list.addFlag("--no-max", hasNoBound_, "Leave the worst error unbounded");
        list.addValue("--window-frames", given_.windowFrames, wholeNumberFrom(minWindowFrames, maxWindowFrames),
                      "The longest window");
        list.addValue("--threshold-mm", given_.thresholdMm, numberFrom(minThresholdMm, maxThresholdMm),
                      "The RMS error that leaving out basis vectors may cost");
        list.addValue("--clusters", given_.clusterCount, wholeNumberFrom(1, maxClusterCount),
                      "How many clusters get a basis of their own");
        list.addRepeated("--contact", "BONE", contactBones_,
                         "Keep this bone planted, in place of those that are found");
        list.addFlag("--no-contacts", hasNoContacts_, "Keep no bone planted");
        list.addValue("--plant-speed", given_.plantSpeedMetresPerSecond, numberFrom(0, maxPlantSpeedMetresPerSecond),
                      "A contact bone is planted below this many metres a second");
        list.addValue("--wobble-seconds", wobbleSeconds_, numberFrom(0, maxWobbleSeconds),
                      "It is also planted where it wobbles in place for this long (default: " +
                          shortNumber(usualWobbleSeconds) + ")");
        list.addUnit(metresPerUnit_);
        list.addUpAxis(up_);
        list.addPath("--mesh", mesh_, "Borrow this file's mesh for sources that have none");
        list.addFlag("--compare", compares_, "Also measure the adaptive codec and frame subsampling, which is slow");
        declareRest(list);
        list.footer = "The encoder chooses the window, the threshold and the clusters unless they are given.";
    }

    void applyOptions() override {
        if (hasNoContacts_ && !contactBones_.empty())
            throw UsageError("--contact and --no-contacts exclude each other");
        if (hasNoBound_ && given_.maxMm)
            throw UsageError("--max-mm and --no-max exclude each other");
        if (!options.inputs.empty())
            project_.sources = DatabasePipeline::projectOf(options.inputs).sources;
        if (mesh_)
            project_.meshSource = Source{*mesh_};
        for (Source& source : project_.sources) {
            takeIfGiven(source.metresPerUnit, metresPerUnit_);
            takeIfGiven(source.up, up_);
        }
        Settings& settings = project_.settings;
        takeIfGiven(settings.rmsMm, rmsMm_);
        if (hasNoBound_ || given_.maxMm)
            settings.setBoundMm(given_.maxMm);
        takeIfGiven(settings.wobbleSeconds, wobbleSeconds_);
        takeIfGiven(settings.windowFrames, given_.windowFrames);
        takeIfGiven(settings.thresholdMm, given_.thresholdMm);
        takeIfGiven(settings.clusterCount, given_.clusterCount);
        takeIfGiven(settings.plantSpeedMetresPerSecond, given_.plantSpeedMetresPerSecond);
        if (hasNoContacts_ || !contactBones_.empty())
            settings.contactBones = contactBones_;
    }

    void afterLoading() override { addWarnings(warningsOf(*source_)); }
    void afterEncoding() override { addWarnings(result_->warnings); }

    void beforeWriting(OutputSet& /*set*/) override {
        if (!compares_)
            return;
        points_ = {pointOf(*result_)};
        for (const Method rival : {Method::Adaptive, Method::Subsampling}) {
            while (const std::optional<double> setting = nextSetting(rival, points_, result_->errors.rmsMm.value()))
                points_.push_back(withProgress(std::string(titleOf(rival)), [&](const Work& work) {
                    return measureRival(*source_, result_->loaded, rival, *setting, work);
                }));
        }
    }

    void printResult() const override {
        printDatabase({*source_, *result_, points_, warnings_, options.destination.output}, format_);
    }

    Settings given_;
    std::optional<double> rmsMm_;
    std::optional<double> wobbleSeconds_;
    std::optional<double> metresPerUnit_;
    std::optional<UpAxis> up_;
    std::optional<Path> mesh_;
    std::vector<std::string> contactBones_;
    bool hasNoBound_ = false;
    bool hasNoContacts_ = false;
    bool compares_ = false;
    std::vector<MethodPoint> points_;
};

} // namespace

std::shared_ptr<Build> makeDatabaseBuild() {
    return std::make_shared<DatabaseBuild>();
}

} // namespace posepress::cli
