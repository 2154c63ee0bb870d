#include "codec/clip/process/step_support.h"

#include "codec/clip/process/step.h"

#include <set>

namespace posepress::steps {
namespace {

std::optional<TextPair> splitAt(std::string_view text, std::size_t place) {
    if (place == std::string_view::npos)
        return std::nullopt;
    return TextPair{text.substr(0, place), text.substr(place + 1)};
}

std::string filesPrefix(const Library& library) {
    return library.assets().size() == 1 ? library.assets().front().file + ": there is" : "the inputs have";
}

} // namespace

std::optional<TextPair> splitAtFirst(std::string_view text, char mark) {
    return splitAt(text, text.find(mark));
}

std::optional<TextPair> splitAtLast(std::string_view text, char mark) {
    return splitAt(text, text.rfind(mark));
}

std::optional<double> parseSeconds(std::string_view text) {
    const std::optional<double> seconds = parseNumber(text);
    return seconds && *seconds >= 0 && *seconds <= latestStepSeconds ? seconds : std::nullopt;
}

std::vector<ClipRef> parseClips(std::string_view text) {
    return text == "*" ? std::vector<ClipRef>() : std::vector<ClipRef>{{std::string(text)}};
}

std::string quote(const std::string& name) {
    return "'" + name + "'";
}

std::string listedBriefly(std::vector<std::string> names) {
    constexpr std::size_t mostListed = 6;
    if (const std::size_t count = names.size(); count > mostListed) {
        names.resize(mostListed);
        names.back() = std::to_string(count - mostListed + 1) + " more";
    }
    return listed(names);
}

std::string clipsText(std::span<const ClipRef> clips) {
    std::vector<std::string> names(clips.size());
    std::ranges::transform(clips, names.begin(), &ClipRef::name);
    return clips.empty() ? "all clips" : listedBriefly(std::move(names));
}

std::size_t requireClip(const Library& library, const ClipRef& ref) {
    const std::size_t clip = library.require(ref);
    if (library.source(clip).name != ref.name && library.isFormerName(ref.name))
        throw Error("an earlier step has renamed " + quote(ref.name) + " to " + quote(library.source(clip).name));
    return clip;
}

std::vector<std::size_t> requireClips(const Library& library, std::span<const ClipRef> refs) {
    std::set<std::size_t> clips;
    for (const ClipRef& ref : refs)
        clips.insert(requireClip(library, ref));
    for (std::size_t clip = 0; refs.empty() && clip < library.clipCount(); ++clip)
        clips.insert(clip);
    return {clips.begin(), clips.end()};
}

std::size_t requireBone(const Library& library, const std::string& name) {
    const std::vector<Bone>& bones = library.assets().front().rig.bones;
    if (const auto found = std::ranges::find(bones, name, &Bone::name); found != bones.end())
        return static_cast<std::size_t>(found - bones.begin());
    const auto similar = std::ranges::find_if(
        bones, [wanted = lowerCase(name)](const Bone& bone) { return lowerCase(bone.name).ends_with(wanted); });
    throw Error(filesPrefix(library) + " no bone named " + quote(name) +
                (similar == bones.end() ? "" : ", but there is " + quote(similar->name)));
}

void requireFreeName(const Library& library, const std::string& name) {
    if (name.empty())
        throw Error("a clip needs a name");
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        if (library.source(clip).name == name)
            throw Error(library.assetOf(clip).file + ": there is a clip named " + quote(name) + " already");
    }
}

double requireTime(const Library& library, std::size_t clip, double seconds) {
    // Lengths are shown to the millisecond.
    constexpr double shownRoundingSeconds = 0.00051;
    const double endSeconds = library.source(clip).durationSeconds;
    if (seconds < 0)
        throw Error(placeOf(library, clip) + " starts at 0 s, after " + shortNumber(seconds) + " s");
    if (!(seconds <= endSeconds + shownRoundingSeconds))
        throw Error(placeOf(library, clip) + " ends at " + shortNumber(endSeconds) + " s, before " +
                    shortNumber(seconds) + " s");
    return std::min(seconds, endSeconds);
}

std::string placeOf(const Library& library, std::size_t clip) {
    return library.assetOf(clip).file + ": clip " + quote(library.source(clip).name);
}

void replaceClip(Library& library, std::size_t clip, SourceClip changed) {
    library.setSource(clip, std::make_shared<const SourceClip>(std::move(changed)));
}

SourceClip withoutCurves(const SourceClip& clip) {
    return {clip.name,       clip.durationSeconds, clip.fps,          {}, clip.events, clip.isLooping,
            clip.rootMotion, clip.additive,        clip.fileAnimation};
}

std::vector<bool> skinnedBones(const Library& library) {
    std::vector<bool> isSkinned;
    std::set<const Mesh*> seen;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        const Mesh& mesh = library.meshOf(clip);
        if (mesh.vertices.empty() || !seen.insert(&mesh).second)
            continue;
        const std::vector<bool> isWeighted = weightedBones(mesh, library.assetOf(clip).rig.bones.size());
        isSkinned.resize(isWeighted.size());
        std::transform(isWeighted.begin(), isWeighted.end(), isSkinned.begin(), isSkinned.begin(), std::logical_or());
    }
    return isSkinned;
}

std::vector<Word> wordsOf(const std::string& name) {
    const auto isUpper = [&](std::size_t at) { return at < name.size() && name[at] >= 'A' && name[at] <= 'Z'; };
    const auto isLower = [&](std::size_t at) { return at < name.size() && name[at] >= 'a' && name[at] <= 'z'; };
    std::vector<Word> words;
    for (std::size_t start = 0, end = 1; start < name.size(); start = end++) {
        if (!isUpper(start) && !isLower(start))
            continue;
        // The last of several capitals starts the next word, as in "IKFoot".
        const bool isCapitals = isUpper(start) && isUpper(end);
        while (isCapitals ? isUpper(end) && !isLower(end + 1) : isLower(end))
            ++end;
        words.push_back({lowerCase(std::string_view(name).substr(start, end - start)), start});
    }
    return words;
}

bool hasWord(const std::string& name, std::initializer_list<std::string_view> wanted) {
    return std::ranges::any_of(wordsOf(name),
                               [&](const Word& word) { return std::ranges::count(wanted, word.text) > 0; });
}

bool isControlName(const std::string& name) {
    return hasWord(name, {"ik", "fk", "ctrl", "ctl", "control", "pole", "target", "effector", "mch", "roll"});
}

} // namespace posepress::steps
