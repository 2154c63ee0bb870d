#include "app/cli/common/console.h"
#include "app/cli/database/database_output.h"
#include "app/cli/subcommands.h"
#include "codec/io/database/database_file.h"
#include "codec/io/files.h"
#include "codec/io/import.h"

namespace posepress::cli {
namespace {

using namespace database;

struct DatabaseOptions {
    std::vector<std::filesystem::path> inputs;
    std::filesystem::path output;
    std::optional<std::filesystem::path> settingsFile;
    std::optional<std::filesystem::path> saveSettings;
    std::optional<std::filesystem::path> mesh;
    std::optional<double> metresPerUnit;
    std::optional<double> rmsMm;
    std::optional<int> windowFrames;
    std::optional<double> thresholdMm;
    std::optional<int> clusterCount;
    std::optional<double> plantSpeedMetresPerSecond;
    std::vector<std::string> contactBones;
    bool hasNoContacts = false;
    bool compares = false;
    unsigned threads = 0;
};

void declare(OptionList& list, DatabaseOptions& options) {
    list.addInputs(options.inputs, "Clips that share a skeleton, or folders of them");
    list.addPath("-o,--output", options.output, "The .ppk to write").isRequired = true;
    list.addValue("--rms-mm", options.rmsMm, numberFrom(minRmsMm, maxRmsMm),
                  "The RMS error over all bones and frames (default: " + shortNumber(Settings().rmsMm) + ")");
    list.addValue("--window-frames", options.windowFrames, wholeNumberFrom(minWindowFrames, maxWindowFrames),
                  "The longest window");
    list.addValue("--threshold-mm", options.thresholdMm, numberFrom(minThresholdMm, maxThresholdMm),
                  "The RMS error that leaving out basis vectors may cost");
    list.addValue("--clusters", options.clusterCount, wholeNumberFrom(1, maxClusterCount),
                  "How many clusters get a basis of their own");
    list.addRepeated("--contact", "BONE", options.contactBones,
                     "Keep this bone planted, in place of those that are found");
    list.addFlag(
        "--no-contacts", [&] { options.hasNoContacts = true; }, "Keep no bone planted");
    list.addValue("--plant-speed", options.plantSpeedMetresPerSecond, numberFrom(0, maxPlantSpeedMetresPerSecond),
                  "A contact bone is planted below this many metres a second");
    list.addUnit(options.metresPerUnit);
    list.addPath("--mesh", options.mesh, "Borrow this file's mesh for sources that have none");
    list.addPath("--settings", options.settingsFile, "Start from a settings file; flags override it");
    list.addPath("--save-settings", options.saveSettings, "Also write the settings that rebuild this pack");
    list.addFlag(
        "--compare", [&] { options.compares = true; },
        "Also measure the adaptive codec and frame subsampling, which is slow");
    list.addThreads(options.threads);
    list.footer = "The encoder chooses the window, the threshold and the clusters unless they are given.";
}

DatabaseProject makeProject(const DatabaseOptions& options) {
    if (options.hasNoContacts && !options.contactBones.empty())
        throw UsageError("--contact and --no-contacts exclude each other");
    DatabaseProject project = options.settingsFile ? readDatabaseFile(*options.settingsFile) : DatabaseProject();
    if (!options.inputs.empty())
        project.sources.clear();
    for (const std::filesystem::path& input : options.inputs)
        project.sources.push_back({input});
    if (project.sources.empty())
        throw UsageError("name the input files, or a settings file that lists some");
    if (options.mesh)
        project.meshSource = Source{*options.mesh};

    const auto take = [](auto& setting, const auto& flag) {
        if (flag)
            setting = *flag;
    };
    for (Source& source : project.sources)
        take(source.metresPerUnit, options.metresPerUnit);
    Settings& settings = project.settings;
    take(settings.rmsMm, options.rmsMm);
    take(settings.windowFrames, options.windowFrames);
    take(settings.thresholdMm, options.thresholdMm);
    take(settings.clusterCount, options.clusterCount);
    take(settings.plantSpeedMetresPerSecond, options.plantSpeedMetresPerSecond);
    if (options.hasNoContacts || !options.contactBones.empty())
        settings.contactBones = options.contactBones;
    return project;
}

void checkOutputs(const DatabaseOptions& options, const DatabaseProject& project) {
    checkExportPaths(project, options.output, options.saveSettings);
    for (const std::filesystem::path& output : {options.output, options.saveSettings.value_or("")}) {
        if (options.settingsFile && !output.empty())
            refuseToOverwrite(*options.settingsFile, output);
        // "database -o *.bvh" would otherwise destroy the first file.
        if (std::ranges::count(importExtensions(), lowerCaseExtension(output)) > 0)
            throw UsageError(output.string() + " is named like a source file; a pack ends in .ppk, settings in .json");
    }
}

std::vector<MethodPoint> compare(const MotionSource& source, const CompressedDatabase& result, unsigned threads) {
    std::vector<MethodPoint> points{pointOf(result)};
    for (const Method rival : {Method::Adaptive, Method::Subsampling}) {
        while (const std::optional<double> setting = nextSetting(rival, points, result.errors.rmsMm.value()))
            points.push_back(measureRival(source, result.loaded, rival, *setting,
                                          {threads, nullptr, ProgressLine(std::string(titleOf(rival))).reporter()}));
    }
    return points;
}

void run(const DatabaseOptions& options, OutputFormat format) {
    const DatabaseProject project = makeProject(options);
    checkOutputs(options, project);
    const MotionSource source = loadMotions(project, {options.threads, nullptr, ProgressLine("Reading").reporter()});
    std::vector<std::string> warnings = warningsOf(source);
    std::ranges::for_each(warnings, warn);

    const CompressedDatabase result =
        compressDatabase(source, project.settings, {options.threads, nullptr, ProgressLine("Compressing").reporter()});
    for (const std::string& warning : result.warnings)
        warn(warnings.emplace_back(warning));
    if (!result.meetsTarget())
        throw Error(project.sources.front().path.string() + (project.sources.size() > 1 ? " and the rest: " : ": ") +
                    describeShortfall(project, result));

    const std::vector<MethodPoint> points =
        options.compares ? compare(source, result, options.threads) : std::vector<MethodPoint>();
    exportDatabase(project, result, options.output, options.saveSettings);
    printDatabase({source, result, points, warnings, options.output}, format);
}

} // namespace

Subcommand databaseCommand() {
    return makeSubcommand("database", "Compress a library of motions together, and keep their feet planted", declare,
                          run);
}

} // namespace posepress::cli
