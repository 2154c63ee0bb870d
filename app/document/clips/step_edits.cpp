#include "app/document/clips/step_edits.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace posepress {
namespace {

/// The stretch that a step keeps, and the name of the clip that has it.
struct Cut {
    std::string clip;
    double fromSeconds = 0;
    std::optional<double> toSeconds = std::nullopt;
};

std::optional<Cut> cutOf(const Step& step) {
    if (const auto* trim = std::get_if<TrimClip>(&step))
        return Cut{trim->clip.name, trim->fromSeconds, trim->toSeconds};
    if (const auto* split = std::get_if<SplitClip>(&step))
        return Cut{split->name, split->fromSeconds, split->toSeconds};
    return std::nullopt;
}

void followName(ClipProject& project, std::size_t index, const std::string& before, const std::string& after) {
    const auto rename = [&](ClipRef& ref) { ref.name = ref.name == before ? after : ref.name; };
    const auto later = project.recipe.begin() + static_cast<std::ptrdiff_t>(index) + 1;
    // From there on the name stands for another clip.
    const auto reuse =
        std::find_if(later, project.recipe.end(), [&](const Step& step) { return nameGivenBy(step) == before; });
    Recipe affected(later, reuse);
    visitClipRefs(affected, rename);
    std::ranges::move(affected, later);
    if (reuse != project.recipe.end())
        return;
    for (auto& [clip, own] : std::exchange(project.clipOverrides, {})) {
        ClipRef ref = clip;
        rename(ref);
        project.clipOverrides[ref] = std::move(own);
    }
}

double* eventSecondsOf(Step& step) {
    if (auto* added = std::get_if<AddEvent>(&step))
        return &added->seconds;
    auto* removed = std::get_if<RemoveEvent>(&step);
    return removed ? &removed->seconds : nullptr;
}

void followCut(Recipe& recipe, std::size_t index, const Cut& before, const Cut& after) {
    const double shiftSeconds = before.fromSeconds - after.fromSeconds;
    const double lengthSeconds = after.toSeconds.value_or(latestStepSeconds) - after.fromSeconds;
    std::string name = after.clip;
    for (auto step = recipe.begin() + static_cast<std::ptrdiff_t>(index) + 1; step != recipe.end(); ++step) {
        if (clipTakenBy(*step).value_or(ClipRef()).name != name)
            continue;
        if (std::holds_alternative<TrimClip>(*step))
            return;
        if (const auto* rename = std::get_if<RenameClip>(&*step))
            name = rename->name;
        double* seconds = eventSecondsOf(*step);
        if (!seconds)
            continue;
        const double wanted = *seconds + shiftSeconds;
        *seconds = std::clamp(wanted, 0.0, std::max(lengthSeconds, 0.0));
        if (std::abs(*seconds - wanted) > RemoveEvent::slackSeconds)
            step = recipe.erase(step) - 1;
    }
}

} // namespace

std::size_t endOfEdits(const Recipe& recipe) {
    return static_cast<std::size_t>(
        std::ranges::count_if(recipe, [](const Step& step) { return infoOf(step).stage <= Stage::Editing; }));
}

std::optional<std::string> nameGivenBy(const Step& step) {
    if (const auto* split = std::get_if<SplitClip>(&step))
        return split->name;
    if (const auto* mirror = std::get_if<MirrorClip>(&step))
        return mirror->name;
    const auto* rename = std::get_if<RenameClip>(&step);
    return rename ? std::optional(rename->name) : std::nullopt;
}

std::optional<ClipRef> clipTakenBy(const Step& step) {
    return std::visit(
        [](const auto& each) -> std::optional<ClipRef> {
            if constexpr (requires { each.clip; })
                return each.clip;
            else
                return std::nullopt;
        },
        step);
}

void replaceStep(ClipProject& project, std::size_t index, const Step& step) {
    const Step before = std::exchange(project.recipe[index], step);
    const std::optional<std::string> oldName = nameGivenBy(before);
    const std::optional<std::string> newName = nameGivenBy(step);
    if (oldName && newName && oldName != newName)
        followName(project, index, *oldName, *newName);
    const std::optional<Cut> oldCut = cutOf(before);
    const std::optional<Cut> newCut = cutOf(step);
    if (oldCut && newCut && clipTakenBy(before) == clipTakenBy(step))
        followCut(project.recipe, index, *oldCut, *newCut);
}

void eraseStep(ClipProject& project, std::size_t index) {
    if (const auto* rename = std::get_if<RenameClip>(&project.recipe[index]))
        replaceStep(project, index, RenameClip{rename->clip.name, rename->clip});
    else if (const auto* trim = std::get_if<TrimClip>(&project.recipe[index]))
        replaceStep(project, index, TrimClip{trim->clip});
    project.recipe.erase(project.recipe.begin() + static_cast<std::ptrdiff_t>(index));
}

void retypeStep(Step& step, Step typed) {
    std::visit(
        [&]<typename Kind>(Kind& each) {
            if constexpr (requires { each.sources; }) {
                if (const auto* before = std::get_if<Kind>(&step))
                    each.sources = before->sources;
            }
        },
        typed);
    step = std::move(typed);
}

bool canSwapSteps(const Recipe& recipe, std::size_t first, std::size_t second) {
    const auto isEdit = [&](std::size_t step) {
        return step < recipe.size() && infoOf(recipe[step]).stage == Stage::Editing;
    };
    return isEdit(first) && isEdit(second);
}

std::string freeClipName(const Library& library, const std::string& wanted) {
    std::string name = wanted;
    for (int number = 2; !library.find({name}).empty(); ++number)
        name = wanted + "_" + std::to_string(number);
    return name;
}

} // namespace posepress
