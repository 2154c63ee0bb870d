#include "app/document/clips/clip_steps.h"

#include "app/document/clips/step_edits.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

/// The list of a step that can be for several clips.
template <typename AnyStep>
auto* clipListOf(AnyStep& step) {
    using List = std::conditional_t<std::is_const_v<AnyStep>, const std::vector<ClipRef>, std::vector<ClipRef>>;
    return std::visit(
        [](auto& each) -> List* {
            if constexpr (requires { each.clips; })
                return &each.clips;
            else
                return nullptr;
        },
        step);
}

bool isForAllClips(const Step& step) {
    const std::vector<ClipRef>* clips = clipListOf(step);
    return clips && clips->empty();
}

std::size_t countBefore(const Recipe& recipe, Stage stage) {
    return static_cast<std::size_t>(
        std::ranges::count_if(recipe, [stage](const Step& step) { return infoOf(step).stage < stage; }));
}

} // namespace

ClipSteps::ClipSteps(Recipe recipe, const PreparedClips& clips, std::size_t clip)
    : recipe_(std::move(recipe)), library_(clips.library), clip_(clip) {
    for (const StepFault& fault : clips.faults) {
        if (fault.step < recipe_.size())
            failedSteps_.push_back(recipe_[fault.step]);
    }
    traceNames();
}

void ClipSteps::traceNames() {
    names_.assign(recipe_.size() + 1, library_.source(clip_).name);
    for (std::size_t step = recipe_.size(); step-- > 0;) {
        names_[step] = names_[step + 1];
        if (nameGivenBy(recipe_[step]) != names_[step] || std::ranges::count(failedSteps_, recipe_[step]) > 0)
            continue;
        const auto* rename = std::get_if<RenameClip>(&recipe_[step]);
        names_[step] = rename ? rename->clip.name : std::string();
    }
}

bool ClipSteps::means(std::size_t step, const ClipRef& ref) const {
    // A name also changes when a namesake joins the project.
    return !names_[step].empty() &&
           (ref.name == names_[step] || (library_.find(ref) == std::vector{clip_} && !library_.isFormerName(ref.name)));
}

bool ClipSteps::isOwn(std::size_t step) const {
    if (const std::vector<ClipRef>* clips = clipListOf(recipe_[step]))
        return std::ranges::any_of(*clips, [&](const ClipRef& ref) { return means(step, ref); });
    const std::optional<ClipRef> clip = clipTakenBy(recipe_[step]);
    return clip && means(step, *clip);
}

template <typename... Kinds>
std::size_t ClipSteps::behind() const {
    std::size_t place = endOfEdits(recipe_);
    for (const std::size_t first = countBefore(recipe_, Stage::Editing); place > first; --place) {
        const Step& step = recipe_[place - 1];
        if (names_[place - 1].empty() ||
            ((std::holds_alternative<Kinds>(step) || ...) && (isForAllClips(step) || isOwn(place - 1))))
            break;
    }
    return place;
}

template <typename... Kinds>
std::size_t ClipSteps::aheadOf(std::size_t place) const {
    const std::size_t end = endOfEdits(recipe_);
    while (place < end && !((std::holds_alternative<Kinds>(recipe_[place]) || ...) && isOwn(place)))
        ++place;
    return place;
}

bool ClipSteps::isClosed() const {
    return aheadOf<CloseLoop>(behind<TrimClip>()) < endOfEdits(recipe_);
}

std::optional<std::size_t> ClipSteps::rootMotionStep() const {
    if (const std::vector<std::size_t> steps = own<ExtractRootMotion>(); !steps.empty())
        return steps.front();
    const auto shared = std::ranges::find_if(recipe_, [](const Step& step) {
        return std::holds_alternative<ExtractRootMotion>(step) && isForAllClips(step);
    });
    return shared == recipe_.end() ? std::nullopt : std::optional(static_cast<std::size_t>(shared - recipe_.begin()));
}

const ExtractRootMotion* ClipSteps::rootMotion() const {
    const std::optional<std::size_t> step = rootMotionStep();
    return step ? &std::get<ExtractRootMotion>(recipe_[*step]) : nullptr;
}

std::vector<SplitClip> ClipSteps::parts() const {
    const std::size_t first = behind<TrimClip, TrimLeadIn>();
    std::vector<SplitClip> found;
    for (const std::size_t step : own<SplitClip>()) {
        if (step >= first && std::ranges::count(failedSteps_, recipe_[step]) == 0)
            found.push_back(std::get<SplitClip>(recipe_[step]));
    }
    return found;
}

std::optional<std::size_t> ClipSteps::namingStep() const {
    for (std::size_t step = recipe_.size(); step-- > 0;) {
        if (names_[step] != names_.back())
            return step;
    }
    return std::nullopt;
}

void ClipSteps::trim(double fromSeconds, std::optional<double> toSeconds) {
    const std::size_t closing = aheadOf<CloseLoop>(behind<TrimClip>());
    const bool wasClosed = isClosed();
    if (wasClosed && aheadOf<SplitClip, MirrorClip>(closing) == endOfEdits(recipe_))
        removeFrom({closing});
    insert(endOfEdits(recipe_), TrimClip{library_.refOf(clip_), fromSeconds, toSeconds});
    if (wasClosed)
        closeLoop();
}

void ClipSteps::leaveOut() {
    insert(endOfEdits(recipe_), LeaveOutClip{library_.refOf(clip_)});
}

void ClipSteps::markLooping() {
    const std::size_t place = aheadOf<MirrorClip>(behind<TrimClip, SplitClip>());
    insert(place, MarkLooping{refAt(place)});
}

void ClipSteps::closeLoop() {
    const std::size_t place = aheadOf<MirrorClip>(behind<TrimClip, TrimLeadIn, SplitClip, ExtractRootMotion>());
    insert(place, CloseLoop{refAt(place)});
}

void ClipSteps::setRootMotion(const std::string& bone, RootAxes axes, bool isForAll) {
    if (const std::optional<std::size_t> present = rootMotionStep()) {
        auto& step = std::get<ExtractRootMotion>(recipe_[*present]);
        if (step.clips.size() == (isForAll ? 0U : 1U)) {
            step.bone = bone;
            step.axes = axes;
            return;
        }
    }
    if (isForAll) {
        removeSteps<ExtractRootMotion>(recipe_);
        insert(countBefore(recipe_, Stage::Editing), ExtractRootMotion{bone, axes});
        return;
    }
    removeRootMotion();
    const std::size_t place = aheadOf<CloseLoop, MakeAdditive, SplitClip, MirrorClip>(behind<ExtractRootMotion>());
    insert(place, ExtractRootMotion{bone, axes, {refAt(place)}});
}

void ClipSteps::removeRootMotion() {
    if (const std::optional<std::size_t> step = rootMotionStep())
        removeFrom({*step});
}

void ClipSteps::makeAdditive(std::optional<ClipRef> reference, std::optional<double> poseSeconds) {
    remove<MakeAdditive>();
    insert(endOfEdits(recipe_), MakeAdditive{std::move(reference), poseSeconds, {library_.refOf(clip_)}});
}

std::size_t ClipSteps::placeForEvents() const {
    return aheadOf<SplitClip, MirrorClip>(behind<TrimClip, TrimLeadIn, AddFootEvents, RemoveEvent>());
}

void ClipSteps::changeEvent(const std::optional<ClipEvent>& before, const std::optional<ClipEvent>& after) {
    std::size_t place = placeForEvents();
    if (before) {
        const std::vector<std::size_t> steps = own<AddEvent>();
        const auto adding = std::ranges::find_if(steps, [&, first = behind<TrimClip, TrimLeadIn>()](std::size_t step) {
            const auto& event = std::get<AddEvent>(recipe_[step]);
            return step >= first && event.name == before->name &&
                   std::abs(event.seconds - before->seconds) <= RemoveEvent::slackSeconds;
        });
        if (adding != steps.end()) {
            place = *adding;
            removeFrom({place});
        } else {
            insert(place, RemoveEvent{refAt(place), before->seconds, before->name});
            ++place;
        }
    }
    if (after)
        insert(place, AddEvent{refAt(place), after->seconds, after->name});
}

void ClipSteps::addFootEvents() {
    const std::size_t place =
        aheadOf<SplitClip, MirrorClip>(behind<TrimClip, TrimLeadIn, ExtractRootMotion, CloseLoop>());
    insert(place, AddFootEvents{{refAt(place)}});
}

void ClipSteps::removeFootEvents(std::span<const ClipEvent> contacts) {
    std::vector<std::size_t> removals = own<RemoveEvent>();
    std::erase_if(removals, [&](std::size_t step) {
        return std::ranges::count(contacts, std::get<RemoveEvent>(recipe_[step]).name, &ClipEvent::name) == 0;
    });
    removeFrom(std::move(removals));
    remove<AddFootEvents>();
}

ClipRef ClipSteps::refAt(std::size_t place) const {
    return {names_[place], library_.refOf(clip_).file};
}

void ClipSteps::insert(std::size_t place, Step step) {
    recipe_.insert(recipe_.begin() + static_cast<std::ptrdiff_t>(place), std::move(step));
    traceNames();
}

void ClipSteps::removeFrom(std::vector<std::size_t> steps) {
    std::ranges::reverse(steps);
    for (const std::size_t step : steps) {
        std::vector<ClipRef>* clips = clipListOf(recipe_[step]);
        if (clips)
            std::erase_if(*clips, [&](const ClipRef& ref) { return means(step, ref); });
        if (!clips || clips->empty())
            recipe_.erase(recipe_.begin() + static_cast<std::ptrdiff_t>(step));
    }
    traceNames();
}

} // namespace posepress
