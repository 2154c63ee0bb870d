#include "app/cli/clips/source_options.h"

#include "codec/io/sources.h"
#include "codec/pipeline/clips/result_warnings.h"

namespace posepress::cli {
namespace {

/// A flag for each kind of step. Edits are applied in the order given.
void declareSteps(OptionList& list, Recipe& recipe) {
    for (const StepKind& kind : stepKinds()) {
        const std::string flag = "--" + std::string(kind.info.name);
        const auto take = [&recipe, &kind, flag](const std::string& text) {
            const std::optional<Step> step = kind.parse(storedName(text));
            if (!step)
                throw UsageError(flag + " must be " + std::string(kind.info.choices) + ", not " + inQuotes(text));
            addStep(recipe, *step);
        };
        list.options.push_back({kind.info.isRepeatable ? Option::Form::RepeatedValue : Option::Form::Value, flag,
                                std::string(kind.info.placeholder),
                                std::string(kind.info.summary) + (kind.info.isRepeatable ? "; may be repeated" : ""),
                                take});
    }
}

/// An input that the settings file also lists keeps its unit and up axis from there.
void replaceSources(ClipProject& project, std::span<const Path> inputs) {
    const std::vector<Source> saved = sourcesOf(project);
    std::vector<Source> sources;
    for (const Path& input : expandFolders(inputs)) {
        const auto known = std::ranges::find_if(saved, [&](const Source& old) { return isSameFile(old.path, input); });
        sources.push_back(known == saved.end() ? Source{input} : Source{input, known->metresPerUnit, known->up});
    }
    setSources(project, sources);
}

} // namespace

void SourceOptions::declare(OptionList& list) {
    declareSteps(list, steps_);
    list.addPath("--mesh", mesh_, "Borrow this file's mesh for sources that have none");
}

void SourceOptions::applyTo(ClipProject& project, std::span<const Path> inputs) {
    if (!inputs.empty()) {
        replacedSources_ = project.sources;
        replaceSources(project, inputs);
    }
    for (const Step& step : steps_)
        setStep(project.recipe, step);
    if (mesh_)
        project.meshSource = {*mesh_};
}

bool SourceOptions::pinClips(ClipProject& project, const Library& library) const {
    if (replacedSources_.empty())
        return false;
    posepress::pinClips(project, library, replacedSources_);
    return true;
}

std::vector<std::string> sourceWarnings(const ClipProject& project, const Library& library) {
    std::vector<std::string> warnings = library.warnings();
    for (const Asset& asset : library.assets()) {
        if (asset.unitOrigin == UnitOrigin::Guessed)
            warnings.push_back(asset.file + ": its unit is guessed to be " + describeUnit(asset.metresPerUnit) +
                               " from the skeleton's size; set it with --unit" +
                               (asset.upOrigin == UnitOrigin::Guessed && asset.up == UpAxis::Y
                                    ? ". Its up axis is guessed to be Y; set it with --up"
                                    : ""));
    }
    if (const std::optional<std::string> turned = upGuessWarning(library.assets()))
        warnings.push_back(*turned + "; set it with --up");
    std::ranges::move(overrideWarnings(project, library), std::back_inserter(warnings));
    if (const std::optional<std::string> warning = leadInWarning(library))
        warnings.push_back(*warning);
    return warnings;
}

} // namespace posepress::cli
