#include "app/cli/packs/diff.h"

#include "app/cli/common/console.h"
#include "app/cli/packs/diff_output.h"

namespace posepress::cli {
namespace {

struct DiffOptions {
    Paths inputs;
    std::optional<Path> character;
    std::optional<double> metresPerUnit;
    std::optional<UpAxis> up;
    std::vector<std::string> clips;
    unsigned threads = 0;

    std::optional<double> mostErrorMm;
    std::optional<std::int64_t> mostGrowthBytes;
    std::optional<double> mostGrowthPercent;
    bool failsOnMissing = false;
};

void declareDiff(OptionList& list, DiffOptions& options) {
    constexpr std::int64_t mostBytes = maxFileBytes;
    constexpr unsigned mostThreads = 1024;
    list.addInputs(options.inputs, "A and B: each a .ppk, or sources as files, a folder or a settings file");
    list.addPath("--mesh", options.character, "Measure on this character's skin");
    list.addUnit(options.metresPerUnit);
    list.addUpAxis(options.up);
    list.addClips(options.clips);
    list.addValue("--fail-above-mm", options.mostErrorMm, numberFrom(0, 1e9),
                  "Exit with 1 if a clip's error is larger");
    list.addValue("--fail-above-growth-bytes", options.mostGrowthBytes, wholeNumberFrom(std::int64_t{0}, mostBytes),
                  "Exit with 1 if B is larger than A by more");
    list.addValue("--fail-above-growth-percent", options.mostGrowthPercent, numberFrom(0, 1e9),
                  "The same, as a share of A");
    list.addFlag("--fail-on-missing", options.failsOnMissing,
                 "Exit with 1 if B lacks a clip or a bone of A, or a pack one of its sources");
    list.addValue("--threads", options.threads, wholeNumberFrom(0U, mostThreads), "One a core by default");
}

DiffProject projectOf(const DiffOptions& options) {
    if (options.inputs.size() < 2)
        throw UsageError("name two things to compare: two packs, or a pack and its sources");
    DiffProject project;
    try {
        project = diffProjectOf(options.inputs);
    } catch (const Error& error) {
        throw UsageError(error.what());
    }
    if (project.character && options.character)
        throw UsageError("--mesh names a character, and so does " + project.character->string());
    takeIfGiven(project.character, options.character);
    project.metresPerUnit = options.metresPerUnit;
    project.up = options.up;
    project.clips = options.clips;

    const bool arePacks = isPackFile(project.a.front()) && isPackFile(project.b.front());
    if (arePacks && (options.metresPerUnit || options.up))
        throw UsageError(std::string(options.up ? "--up" : "--unit") + " has no effect on packs");
    if (!arePacks && (options.mostGrowthBytes || options.mostGrowthPercent))
        throw UsageError("a limit on growth needs two packs");
    return project;
}

void checkErrors(const PackDiff& diff, const DiffErrors& errors, double mostMm, std::vector<std::string>& failures) {
    const std::optional<std::size_t> worst = worstClipOf(errors);
    if (!worst) {
        failures.push_back("it has no clip in common with " + diff.reference.name() + ", so no error can be measured");
        return;
    }
    const auto count = std::ranges::count_if(errors, [&](const auto& error) { return error && error->maxMm > mostMm; });
    if (count > 0)
        failures.push_back(counted(static_cast<std::size_t>(count), "clip") + (count == 1 ? " is" : " are") +
                           " above the limit of " + shortNumber(mostMm) + " mm; the worst is " +
                           describeError(diff, errors, *worst));
}

/// A sentence for each limit that is passed, to follow the candidate's name.
std::vector<std::string> failuresOf(const PackDiff& diff, const DiffErrors& errors, const DiffOptions& options) {
    std::vector<std::string> failures;
    if (options.mostErrorMm)
        checkErrors(diff, errors, *options.mostErrorMm, failures);
    if (const std::optional<Growth> growth = growthOf(diff.reference.bytes(), diff.candidate->bytes())) {
        const std::string grown = "it is " + std::to_string(growth->bytes) + " bytes (" +
                                  shortNumber(growth->percent, 3) + "%) larger than " + diff.reference.name() +
                                  ", above the limit of ";
        if (options.mostGrowthBytes && growth->bytes > *options.mostGrowthBytes)
            failures.push_back(grown + std::to_string(*options.mostGrowthBytes) + " bytes");
        if (options.mostGrowthPercent && growth->percent > *options.mostGrowthPercent)
            failures.push_back(grown + shortNumber(*options.mostGrowthPercent) + "%");
    }
    const auto checkMissing = [&](std::span<const std::string> names, std::string_view noun) {
        if (options.failsOnMissing && !names.empty())
            failures.push_back("it lacks " + countedNames(names, noun) + " of " + diff.reference.name());
    };
    checkMissing(diff.clipsOnlyInReference(), "clip");
    checkMissing(diff.rowsOnlyInReference, "bone");
    return failures;
}

void runDiff(const DiffOptions& options, OutputFormat format) {
    const DiffProject project = projectOf(options);
    std::optional<ProgressLine> progress("Comparing");
    const Work work{options.threads, nullptr, progress->reporter()};
    constexpr double readingShare = 0.3;
    InputLog log;
    const PackDiff diff = readDiff(project, log, stageOf(work, 0, readingShare));
    const DiffErrors errors = measureDiff(diff, stageOf(work, readingShare, 1));
    progress.reset();

    for (const std::string& warning : diff.warnings)
        warn(warning);
    const std::vector<std::string> failures = failuresOf(diff, errors, options);
    if (format == OutputFormat::Json)
        printDiffJson(diff, errors, failures);
    else
        printDiffTable(diff, errors);
    std::string message;
    for (const std::string& failure : failures)
        message += (message.empty() ? "" : "\nerror: ") + diff.candidate->name() + ": " + failure;
    if (!message.empty())
        throw Error(message);
}

} // namespace

Subcommand diffCommand() {
    return makeSubcommand("diff", "Compare two packs, or a pack with its sources, in bytes and error", declareDiff,
                          runDiff);
}

} // namespace posepress::cli
