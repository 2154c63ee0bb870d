#include "app/cli/common/build.h"

#include "codec/io/depfile.h"
#include "codec/io/import.h"

#include <utility>

namespace posepress::cli {

void Build::declareFiles(OptionList& list, const std::string& inputsHelp, const std::string& outputHelp) {
    list.addInputs(options.inputs, inputsHelp);
    list.addPath("-o,--output", options.destination.output, outputHelp).isRequired = true;
}

void Build::declareRest(OptionList& list) {
    constexpr unsigned maxThreads = 1024;
    list.addPath("--settings", options.settingsFile, "Start from a settings file; flags override it");
    list.addPath("--save-settings", options.destination.settingsFile,
                 "Also write the settings that rebuild this output");
    list.addValue("--threads", options.threads, wholeNumberFrom(0U, maxThreads),
                  "Threads to use (default: 0, for one a core)");
}

void Build::findSettingsAmongInputs() {
    const auto isSettingsFile = [](const Path& input) {
        return lowerCaseExtension(input) == ".json" && kindOfInputs({&input, 1}).isSettingsFile;
    };
    if (options.inputs.size() != 1 || !isSettingsFile(options.inputs.front()))
        return;
    if (options.settingsFile)
        throw UsageError(options.inputs.front().string() + " is a settings file, and --settings names a second");
    options.settingsFile = std::exchange(options.inputs, {}).front();
}

void Build::addWarnings(std::span<const std::string> added) {
    for (const std::string& warning : added)
        warn(warnings_.emplace_back(warning));
}

void Build::checkPaths(const FileStamps& sources) {
    inputs_ = pathsOf(sources);
    if (options.settingsFile)
        inputs_.push_back(*options.settingsFile);
    std::sort(inputs_.begin(), inputs_.end());
    Paths outputs = furtherOutputs();
    for (const auto& output :
         {std::optional(options.destination.output), options.destination.settingsFile, options.depfile}) {
        if (output)
            outputs.push_back(*output);
    }
    checkOutputs(outputs, inputs_);

    // "compress -o *.bvh" would otherwise destroy the first file.
    const auto& [output, settingsFile] = options.destination;
    const bool isSettingsSource = settingsFile && hasExtension(*settingsFile, importExtensions());
    if (isSettingsSource || isNamedLikeSource(output))
        throw UsageError((isSettingsSource ? *settingsFile : output).string() +
                         " is named like a source file; a pack ends in .ppk, settings in .json");
}

bool Build::isNamedLikeSource(const Path& output) const {
    return hasExtension(output, importExtensions());
}

void Build::write(OutputSet set, std::size_t targetCount) {
    if (options.depfile) {
        Paths targets;
        std::ranges::transform(std::span(set.files).first(targetCount), std::back_inserter(targets), &OutputFile::path);
        const Depfile depfile(targets, inputs_);
        addWarnings(depfile.warnings);
        set.add(*options.depfile, asBytes(depfile.text));
    }
    writeFiles(set, inputs_);
}

} // namespace posepress::cli
