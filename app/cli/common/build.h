#pragma once

#include "app/cli/common/console.h"
#include "app/cli/common/options.h"
#include "codec/io/asset_kind.h"
#include "codec/pipeline/common/pipeline.h"

namespace posepress::cli {

struct BuildOptions {
    Paths inputs;
    Destination destination;
    /// The settings to start from.
    std::optional<Path> settingsFile;
    std::optional<Path> depfile;
    unsigned threads = 0;
};

/// One run of a pipeline from the command line. This is the part that does not depend on the kind of asset.
class Build {
public:
    virtual ~Build() = default;

    /// Without it, a run does just what `options` and the settings file say.
    virtual void declare(OptionList& list) = 0;
    virtual void run(OutputFormat format) = 0;

    BuildOptions options;

protected:
    /// The inputs and the output come first in the help, and the rest last.
    void declareFiles(OptionList& list, const std::string& inputsHelp,
                      const std::string& outputHelp = "The .ppk to write");
    void declareRest(OptionList& list);
    /// A settings file may stand in place of the inputs.
    void findSettingsAmongInputs();
    void addWarnings(std::span<const std::string> added);
    /// Throws Error or UsageError for outputs that would replace an input, or look as if they were meant to be one.
    void checkPaths(const FileStamps& sources);
    /// With the depfile, if one is asked for. Its rule is for the first files of the set.
    void write(OutputSet set, std::size_t targetCount = 1);

    /// Gives `step` the threads, and a line for its progress.
    template <typename Step>
    auto withProgress(std::string label, const Step& step) const {
        ProgressLine line(std::move(label));
        return step(Work{options.threads, nullptr, line.reporter()});
    }

    [[nodiscard]] virtual bool isNamedLikeSource(const Path& output) const;
    [[nodiscard]] virtual std::string inputsName() const { return "input files"; }
    [[nodiscard]] virtual Paths furtherOutputs() const { return {}; }

    /// All that was read.
    Paths inputs_;
    std::vector<std::string> warnings_;
    ResultCache cache_;
};

template <Pipeline P>
class BuildOf : public Build {
public:
    void run(OutputFormat format) final {
        findSettingsAmongInputs();
        format_ = format;
        if (options.settingsFile)
            project_ = P::readSettings(*options.settingsFile);
        if (options.inputs.empty() && (!options.settingsFile || P::sourcePaths(project_).empty()))
            throw UsageError("there is nothing to compress: name some " + inputsName() + ", or a --settings file");
        applyOptions();

        InputLog log;
        const auto loaded =
            withProgress("Reading", [&](const Work& work) { return loadSources<P>(project_, log, work); });
        source_ = loaded.source;
        checkPaths(loaded.inputs);
        afterLoading();
        result_ = withProgress("Compressing", [&](const Work& work) {
            return encodeOnce<P>(project_, *source_, {cache_, loaded.content, work});
        });
        afterEncoding();
        OutputSet set = exportedFiles<P>(project_, *source_, *result_, options.destination);
        beforeWriting(set);
        write(std::move(set));
        printResult();
    }

protected:
    /// Puts the inputs and the flags into the project.
    virtual void applyOptions() = 0;
    virtual void afterLoading() = 0;
    virtual void afterEncoding() {}
    virtual void beforeWriting(OutputSet& /*set*/) {}
    virtual void printResult() const = 0;

    OutputFormat format_ = OutputFormat::Table;
    typename P::Project project_;
    std::shared_ptr<const typename P::Source> source_;
    std::shared_ptr<const typename P::Result> result_;
};

} // namespace posepress::cli
