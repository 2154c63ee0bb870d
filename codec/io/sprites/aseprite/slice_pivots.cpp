#include "codec/io/sprites/aseprite/slice_pivots.h"

#include "codec/io/text.h"

#include <set>

namespace posepress::sprites::aseprite {
namespace {

using SlicesOfSprites = std::map<std::size_t, const PivotSlice*>;

/// Slices are listed sprite by sprite, but without their sprites.
SlicesOfSprites dealSlices(std::span<const PivotSlice> slices, std::span<const Timeline> timelines,
                           const Labels& labels, std::vector<std::string>& warnings) {
    std::map<std::uint32_t, std::size_t> spritesByFrame;
    for (const Timeline& timeline : timelines)
        spritesByFrame[timeline.frames.begin()->second] = timeline.sprite;
    std::vector<std::size_t> sprites;
    std::set<std::size_t> seen;
    std::map<std::string, std::size_t> spritesByTitle;
    for (const auto& [frame, sprite] : spritesByFrame) {
        if (seen.insert(sprite).second)
            sprites.push_back(sprite);
        spritesByTitle.try_emplace(wordsOf(labels.frames[frame].title), sprite);
    }
    if (sprites.size() == 1) {
        if (slices.size() > 1)
            warnings.push_back("several slices have a pivot; that of " + inQuotes(slices[0].name) + " is used");
        return {{sprites[0], slices.data()}};
    }

    SlicesOfSprites dealt;
    std::vector<const PivotSlice*> unused;
    for (const PivotSlice& slice : slices) {
        // The longest title that the slice's name begins with.
        std::string words = wordsOf(slice.name);
        while (words.size() > 1 && !spritesByTitle.contains(words))
            words.resize(words.rfind(' ', words.size() - 2) + 1);
        if (words.size() == 1 || !dealt.try_emplace(spritesByTitle[words], &slice).second)
            unused.push_back(&slice);
    }
    if (dealt.empty() && slices.size() == sprites.size()) {
        for (std::size_t index = 0; index < sprites.size(); ++index)
            dealt[sprites[index]] = &slices[index];
    } else if (!unused.empty()) {
        warnings.push_back("the pivot of slice " + inQuotes(unused[0]->name) +
                           (unused.size() > 1 ? " and " + counted(unused.size() - 1, "other") : "") +
                           " is not used, since the sheet holds several sprites; give each sprite one slice with a "
                           "pivot, or begin a slice's name with its sprite's");
    }
    return dealt;
}

} // namespace

std::vector<std::string> applyPivots(std::span<const PivotSlice> slices, std::span<const Timeline> timelines,
                                     const Labels& labels, std::span<AtlasFrame> frames) {
    std::vector<std::string> warnings;
    if (slices.empty())
        return warnings;
    const SlicesOfSprites dealt = dealSlices(slices, timelines, labels, warnings);
    std::set<std::string> heldStill;
    for (const Timeline& timeline : timelines) {
        const auto found = dealt.find(timeline.sprite);
        if (found == dealt.end())
            continue;
        const auto& [name, keys] = *found->second;
        if (!timeline.hasTruePositions && keys.size() > 1 && heldStill.insert(name).second)
            warnings.push_back("the pivot of slice " + inQuotes(name) +
                               " stays at its first key, since the frames' places on the timeline are not known");
        for (const auto& [position, frame] : timeline.frames) {
            const auto next = timeline.hasTruePositions ? keys.upper_bound(position) : keys.begin();
            frames[frame].pivot = (next == keys.begin() ? next : std::prev(next))->second;
        }
    }
    return warnings;
}

} // namespace posepress::sprites::aseprite
