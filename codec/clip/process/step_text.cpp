#include "codec/clip/process/recipe.h"
#include "codec/clip/process/step_support.h"

// How the edits are typed as flags, and how they read in a list.
namespace posepress {
namespace {

using namespace steps;

/// "A=B", where neither is empty.
std::optional<std::pair<std::string, std::string>> parseNaming(std::string_view text) {
    const std::optional<TextPair> parts = splitAtFirst(text, '=');
    if (!parts || parts->first.empty() || parts->second.empty())
        return std::nullopt;
    return std::pair(std::string(parts->first), std::string(parts->second));
}

/// Takes any "CLIP=" off the front.
std::vector<ClipRef> takeScope(std::string_view& text) {
    const std::optional<TextPair> parts = splitAtLast(text, '=');
    if (!parts)
        return {};
    text = parts->second;
    return parseClips(parts->first);
}

std::optional<RootAxes> parseAxes(std::string_view text) {
    RootAxes axes{false, false, false, false};
    for (std::optional<TextPair> parts = TextPair{{}, text}; parts;) {
        text = parts->second;
        parts = splitAtFirst(text, ',');
        const std::string_view axis = parts ? parts->first : text;
        if (axis != "x" && axis != "y" && axis != "z" && axis != "yaw")
            return std::nullopt;
        (axis == "x" ? axes.x : axis == "y" ? axes.y : axis == "z" ? axes.z : axes.yaw) = true;
    }
    return axes;
}

std::string rangeText(const ClipRef& clip, double fromSeconds, std::optional<double> toSeconds) {
    return clip.name + ", " + shortNumber(fromSeconds) +
           (toSeconds ? " to " + shortNumber(*toSeconds) + " s" : " s on");
}

} // namespace

std::optional<TrimClip> TrimClip::parse(std::string_view text) {
    const std::optional<TextPair> parts = splitAtLast(text, ':');
    const std::optional<TextPair> range = parts ? splitAtLast(parts->second, '-') : std::nullopt;
    if (!parts || !range || parts->first.empty())
        return std::nullopt;
    const std::optional<double> from = parseSeconds(range->first);
    const std::optional<double> to = parseSeconds(range->second);
    if (!from || (!to && !range->second.empty()))
        return std::nullopt;
    return TrimClip{{std::string(parts->first)}, *from, to};
}

std::string TrimClip::text() const {
    return rangeText(clip, fromSeconds, toSeconds);
}

std::optional<TrimLeadIn> TrimLeadIn::parse(std::string_view text) {
    return TrimLeadIn{parseClips(text)};
}

std::string TrimLeadIn::text() const {
    return clipsText(clips);
}

std::optional<SplitClip> SplitClip::parse(std::string_view text) {
    const auto naming = parseNaming(text);
    const std::optional<TrimClip> range = naming ? TrimClip::parse(naming->second) : std::nullopt;
    if (!naming || !range)
        return std::nullopt;
    return SplitClip{naming->first, range->clip, range->fromSeconds, range->toSeconds};
}

std::string SplitClip::text() const {
    return name + " from " + rangeText(clip, fromSeconds, toSeconds);
}

std::optional<RenameClip> RenameClip::parse(std::string_view text) {
    const auto naming = parseNaming(text);
    return naming ? std::optional(RenameClip{naming->first, {naming->second}}) : std::nullopt;
}

std::string RenameClip::text() const {
    return clip.name + " to " + name;
}

std::optional<LeaveOutClip> LeaveOutClip::parse(std::string_view text) {
    return LeaveOutClip{{std::string(text)}};
}

std::string LeaveOutClip::text() const {
    return clip.name;
}

std::optional<CloseLoop> CloseLoop::parse(std::string_view text) {
    return CloseLoop{{std::string(text)}};
}

std::string CloseLoop::text() const {
    return clip.name;
}

std::optional<MarkLooping> MarkLooping::parse(std::string_view text) {
    return MarkLooping{{std::string(text)}};
}

std::string MarkLooping::text() const {
    return clip.name;
}

std::optional<ExtractRootMotion> ExtractRootMotion::parse(std::string_view text) {
    ExtractRootMotion step;
    step.clips = takeScope(text);
    // Names have colons too, as in "mixamorig:Hips".
    const std::optional<TextPair> parts = splitAtLast(text, ':');
    if (const std::optional<RootAxes> axes = parts ? parseAxes(parts->second) : std::nullopt; parts && axes) {
        step.axes = *axes;
        text = parts->first;
    }
    step.bone = text;
    return text.empty() ? std::nullopt : std::optional(step);
}

std::string ExtractRootMotion::text() const {
    std::string taken;
    for (const auto& [isTaken, axis] : {std::pair(axes.x, "x"), {axes.y, "y"}, {axes.z, "z"}, {axes.yaw, "yaw"}}) {
        if (isTaken)
            taken.append(taken.empty() ? "" : ", ").append(axis);
    }
    return bone + " (" + taken + ") in " + clipsText(clips);
}

std::optional<AddEvent> AddEvent::parse(std::string_view text) {
    // Either name may have any of the marks, so the time is looked for.
    for (std::size_t mark = text.find('='); mark != std::string_view::npos; mark = text.find('=', mark + 1)) {
        const std::optional<TextPair> place = splitAtLast(text.substr(0, mark), ':');
        const std::optional<double> seconds = place ? parseSeconds(place->second) : std::nullopt;
        if (place && seconds && !place->first.empty() && mark + 1 < text.size())
            return AddEvent{{std::string(place->first)}, *seconds, std::string(text.substr(mark + 1))};
    }
    return std::nullopt;
}

std::string AddEvent::text() const {
    return name + " in " + clip.name + " at " + shortNumber(seconds) + " s";
}

std::optional<AddFootEvents> AddFootEvents::parse(std::string_view text) {
    return AddFootEvents{parseClips(text)};
}

std::string AddFootEvents::text() const {
    return clipsText(clips);
}

std::optional<MakeAdditive> MakeAdditive::parse(std::string_view text) {
    MakeAdditive step;
    step.clips = takeScope(text);
    if (text == ":rest")
        return step;
    if (const std::optional<TextPair> parts = splitAtLast(text, ':'); parts && parseSeconds(parts->second)) {
        step.poseSeconds = parseSeconds(parts->second);
        text = parts->first;
    }
    step.reference = ClipRef{std::string(text)};
    return text.empty() ? std::nullopt : std::optional(step);
}

std::string MakeAdditive::text() const {
    return (clips.empty() && reference ? "all other clips" : clipsText(clips)) + " against " +
           (reference ? reference->name : "the rest pose") +
           (reference && poseSeconds ? " at " + shortNumber(*poseSeconds) + " s" : "");
}

std::optional<MirrorClip> MirrorClip::parse(std::string_view text) {
    std::vector<SidePair> pairs;
    for (auto parts = splitAtLast(text, ';'); parts; parts = splitAtLast(text, ';')) {
        const auto pair = parseNaming(parts->second);
        if (!pair)
            break;
        pairs.insert(pairs.begin(), {pair->first, pair->second});
        text = parts->first;
    }
    const auto naming = parseNaming(text);
    return naming ? std::optional(MirrorClip{naming->first, {naming->second}, pairs}) : std::nullopt;
}

std::string MirrorClip::text() const {
    return name + " from " + clip.name + (pairs.empty() ? "" : ", with " + counted(pairs.size(), "chosen pair"));
}

std::optional<DropBones> DropBones::parse(std::string_view text) {
    return DropBones{{std::string(text)}};
}

std::string DropBones::text() const {
    return listedBriefly(bones);
}

std::optional<DropUnusedBones> DropUnusedBones::parse(std::string_view text) {
    return text == "all" || text == "keep-sockets" ? std::optional(DropUnusedBones{text != "all"}) : std::nullopt;
}

std::string DropUnusedBones::text() const {
    return keepsSockets ? "all but sockets" : "sockets too";
}

} // namespace posepress
