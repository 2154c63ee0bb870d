#include "codec/io/sprites/aseprite/placement.h"

#include "codec/core/text.h"
#include "codec/io/sprites/aseprite/tag_owners.h"

#include <set>

namespace posepress::sprites::aseprite {
namespace {

constexpr const char* unknownOwner = "the sheet holds several sprites, layers or tags, and the frames' names do not "
                                     "tell which of them a tag counts in";
constexpr const char* unknownPart = "the sheet holds only a part of the timeline (a range, one tag, or no empty "
                                    "frames), and the frames' names do not tell which";
constexpr const char* unknownOrder = "the frames' names have no numbers, so they do not tell whether layers, tags or "
                                     "sprites were saved apart";

/// Frames that follow each other in the sheet and in one layer of one sprite.
struct Strip {
    /// The frames by the numbers in their names, or else in order from zero.
    std::map<int, std::uint32_t> frames;
    const Label* label = nullptr;

    [[nodiscard]] int lowest() const { return frames.begin()->first; }
    [[nodiscard]] int highest() const { return frames.rbegin()->first; }
    [[nodiscard]] bool hasGaps() const { return highest() - lowest() >= std::ssize(frames); }
};

struct Sprite {
    /// One for each layer.
    std::vector<std::size_t> strips;
    int lowest = 0;
    int highest = 0;
    std::vector<std::size_t> tags = {};
};

/// How a sprite's numbers become positions on its timeline.
struct Anchor {
    int shift = 0;
    /// Then a tag that reaches past the frames was not exported. Otherwise it ends in empty frames.
    bool isExcerpt = false;
};

class NumberFollower {
public:
    NumberFollower(const Labels& labels, const Metadata& metadata)
        : labels_(labels), metadata_(metadata), tags_(metadata.tags) {
        for (std::size_t frame = 0; frame < labels.frames.size(); ++frame) {
            const Label& label = labels.frames[frame];
            if (!labels.continues(frame))
                strips_.push_back({{}, &label});
            auto& frames = strips_.back().frames;
            // Those versions that moved their tags up over empty frames did not do so for single layers.
            const bool goesByOrder =
                !label.number || (metadata.counting == TagCounting::SavedFrames && label.layer.empty());
            frames[goesByOrder ? static_cast<int>(frames.size()) : *label.number] = static_cast<std::uint32_t>(frame);
        }
        countsFromZero_ = labels.haveDefaultFormat ||
                          std::ranges::any_of(strips_, [](const Strip& strip) { return strip.lowest() == 0; });
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            lastTagged_ = std::max(lastTagged_, tags_[tag].to);
            areTagsApart_ = areTagsApart_ && (tag == 0 || tags_[tag].from > tags_[tag - 1].to);
        }
        result_.timelinesOfTags.resize(tags_.size());
    }

    Placement place() && {
        if (hasStripPerTag())
            return std::move(*this).placeStripPerTag();
        if (!tags_.empty() && isPlainSheet())
            return placeInSheetOrder(labels_.frames.size(), tags_.size());
        findSprites();
        const bool areDealt = !(labels_.markTags && !tags_.empty()) && dealTags();
        if (!areDealt && isRetagged())
            return placeInSheetOrder(labels_.frames.size(), tags_.size());
        for (std::size_t tag = 0; tag < tags_.size() && !areDealt; ++tag)
            result_.doubtfulTags[unknownOwner].push_back(tag);
        for (std::size_t sprite = 0; sprite < sprites_.size(); ++sprite)
            addTimelines(sprite);
        return std::move(result_);
    }

private:
    [[nodiscard]] bool endsWithLastTag() const { return lastTagged_ + 1 == std::ssize(labels_.frames); }
    [[nodiscard]] int firstNumber() const { return countsFromZero_ ? 0 : 1; }

    /// Whether a script has made the tags count through the sheet, given that they do not fit its sprites.
    [[nodiscard]] bool isRetagged() const {
        return endsWithLastTag() && areTagsApart_ && hasOneLayer() && !labels_.markTags &&
               (labels_.haveDefaultFormat || metadata_.counting != TagCounting::AllFrames);
    }

    [[nodiscard]] bool hasOneLayer() const {
        return std::ranges::all_of(strips_,
                                   [&](const Strip& strip) { return strip.label->layer == strips_[0].label->layer; });
    }

    /// Tags that were saved apart under names without them: in each layer, the strips are as long as the tags.
    [[nodiscard]] bool hasStripPerTag() const {
        if (tags_.size() < 2 || std::ranges::all_of(tags_, [](const Tag& tag) { return tag.from == 0; }))
            return false;
        std::map<std::string, std::vector<const Strip*>> layers;
        for (const Strip& strip : strips_)
            layers[strip.label->layer].push_back(&strip);
        return std::ranges::all_of(layers, [&](const auto& layer) {
            const std::vector<const Strip*>& strips = layer.second;
            bool fits = strips.size() == tags_.size();
            for (std::size_t tag = 0; tag < tags_.size() && fits; ++tag) {
                const bool isOtherSprite = tag > 0 && strips[tag]->label->stem != strips[tag - 1]->label->stem;
                const bool isNested = tag > 0 && tags_[tag].from > 0 && tags_[tag].mayFollow(tags_[tag - 1]) &&
                                      tags_[tag].from <= tags_[tag - 1].to;
                fits = std::ssize(strips[tag]->frames) == tags_[tag].length() && !(isOtherSprite && isNested) &&
                       (!strips[tag]->hasGaps() || metadata_.counting == TagCounting::SavedFrames);
            }
            return fits;
        });
    }

    Placement placeStripPerTag() && {
        std::map<std::string, std::size_t> nextTags;
        std::map<std::string, std::size_t> sprites;
        for (const Strip& strip : strips_) {
            const std::size_t tag = nextTags[strip.label->layer]++;
            Timeline timeline{sprites.try_emplace(strip.label->title, sprites.size()).first->second};
            for (const auto& [number, frame] : strip.frames)
                timeline.frames.emplace(tags_[tag].from + static_cast<int>(timeline.frames.size()), frame);
            result_.timelinesOfTags[tag].push_back(result_.timelines.size());
            result_.timelines.push_back(std::move(timeline));
        }
        return std::move(result_);
    }

    /// Whether it is one whole timeline, although the numbers in the names do not simply run through it.
    [[nodiscard]] bool isPlainSheet() const {
        if (lastTagged_ >= std::ssize(labels_.frames) || !hasOneLayer())
            return false;
        const bool isCurrent = metadata_.counting == TagCounting::AllFrames;
        if (strips_.size() == 1)
            return endsWithLastTag() && !(isCurrent && (labels_.haveDefaultFormat || strips_[0].lowest() <= 1));
        if (!labels_.haveDefaultFormat) {
            const auto holdsTags = [&](const Strip& strip) { return std::ssize(strip.frames) > lastTagged_; };
            if (!isCurrent && std::ranges::none_of(strips_, holdsTags) &&
                (endsWithLastTag() || strips_.size() == labels_.frames.size()))
                return true;
        }
        return countsWithinTags();
    }

    /// As {tagframe} does, which gives frames outside tags their position.
    [[nodiscard]] bool countsWithinTags() const {
        std::vector<bool> isExplained(labels_.frames.size());
        for (const Tag& tag : tags_) {
            for (int position = tag.from; position <= tag.to; ++position) {
                const auto frame = static_cast<std::size_t>(position);
                if (labels_.frames[frame].number == position - tag.from + firstNumber())
                    isExplained[frame] = true;
            }
        }
        for (std::size_t frame = 0; frame < labels_.frames.size(); ++frame) {
            const Label& label = labels_.frames[frame];
            if (label.title != labels_.frames.front().title || label.size != labels_.frames.front().size ||
                !(isExplained[frame] || label.number == static_cast<int>(frame) + firstNumber()))
                return false;
        }
        return true;
    }

    void findSprites() {
        for (std::size_t index = 0; index < strips_.size(); ++index) {
            const Label& label = *strips_[index].label;
            const Label& before = *strips_[index - (index > 0)].label;
            // Without a title, only tags that run through one timeline show that the layers are of one sprite.
            const bool isNextLayer = index > 0 && label.layer != before.layer && label.stem == before.stem &&
                                     label.size == before.size && (!label.stem.empty() || areTagsApart_);
            const bool isNamesake = index > 0 && labels_.haveDefaultFormat && !label.layer.empty() &&
                                    label.stem == before.stem && std::ranges::count(metadata_.layers, label.layer) > 1;
            if (!isNextLayer && !isNamesake)
                sprites_.push_back({{}, strips_[index].lowest(), strips_[index].highest()});
            Sprite& sprite = sprites_.back();
            sprite.strips.push_back(index);
            sprite.lowest = std::min(sprite.lowest, strips_[index].lowest());
            sprite.highest = std::max(sprite.highest, strips_[index].highest());
        }
    }

    bool dealTags() {
        std::vector<SpriteOutline> outlines;
        for (const Sprite& sprite : sprites_) {
            const Label& label = *strips_[sprite.strips.front()].label;
            outlines.push_back({label.stem.empty() ? label.layer : label.stem, sprite.highest + 1 - firstNumber()});
        }
        const std::optional<std::vector<TagOwner>> owners = ownersOf(tags_, outlines);
        if (!owners)
            return false;
        // Sprites of one name may as well be the tags or layers of one sprite, which only a perfect fit rules out.
        std::set<std::string> titles;
        const bool areNamed = std::ranges::all_of(
            outlines, [&](const SpriteOutline& outline) { return titles.insert(outline.title).second; });
        bool isGuessed = false;
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            const TagOwner& owner = (*owners)[tag];
            if (owner.sprite && (areNamed || tags_[tag].to < outlines[*owner.sprite].length)) {
                sprites_[*owner.sprite].tags.push_back(tag);
                isGuessed = isGuessed || !owner.isCertain;
            } else {
                result_.doubtfulTags[unknownOwner].push_back(tag);
            }
        }
        if (!areNamed && (!result_.doubtfulTags.empty() ||
                          std::ranges::any_of(sprites_, &std::vector<std::size_t>::empty, &Sprite::tags))) {
            result_.doubtfulTags.clear();
            for (Sprite& sprite : sprites_)
                sprite.tags.clear();
            return false;
        }
        if (isGuessed)
            result_.assumptions.push_back("it does not say which of its " + counted(sprites_.size(), "sprite") +
                                          " a tag is of, so they were matched by order and length");
        return true;
    }

    [[nodiscard]] int lastTaggedOf(const Sprite& sprite) const {
        int last = 0;
        for (const std::size_t tag : sprite.tags)
            last = std::max(last, tags_[tag].to);
        return last;
    }

    /// Frames without numbers must be all there, and nothing else.
    [[nodiscard]] bool fitsByOrder(const Sprite& sprite) const {
        const auto tagged = static_cast<std::size_t>(lastTaggedOf(sprite)) + 1;
        return std::ranges::all_of(sprite.strips, [&](std::size_t strip) {
            const std::size_t count = strips_[strip].frames.size();
            const bool mayBeLayers = count > tagged && count <= tagged * metadata_.layers.size() && count >= 2 * tagged;
            const bool mayBeSprites = sprites_.size() == 1 && count > tagged && !areTagsApart_;
            return count >= tagged && !mayBeLayers && !mayBeSprites && static_cast<int>(count) == sprite.highest + 1;
        });
    }

    std::optional<Anchor> anchorOf(const Sprite& sprite) {
        const int last = lastTaggedOf(sprite);
        const bool isWhole =
            std::ranges::none_of(sprite.strips, [&](std::size_t strip) { return strips_[strip].hasGaps(); });
        // {frame1} counts from one, and so does a timeline whose first frame is empty.
        const bool fitsFromOne = isWhole && sprite.lowest == 1 && sprite.highest == last + 1;
        if (fitsFromOne && strips_.size() == 1 && metadata_.counting != TagCounting::AllFrames)
            return Anchor{-1};
        if (!countsFromZero_ && sprite.lowest == 1 && sprite.highest > last) {
            if (!isWhole)
                result_.assumptions.emplace_back("no frame has the number 0, so they are taken to count from 1");
            return Anchor{-1};
        }
        if (countsFromZero_ && sprite.highest >= last)
            return Anchor{};
        const bool spansTag = std::ranges::any_of(sprite.tags, [&](std::size_t tag) {
            return tags_[tag].from == sprite.lowest && tags_[tag].to == sprite.highest;
        });
        if (!countsFromZero_ && sprite.lowest > 1 && spansTag)
            result_.assumptions.emplace_back("no frame has the number 0 or 1, so they are taken to count from 0");
        if (sprite.lowest > firstNumber())
            return countsFromZero_ || spansTag ? std::optional(Anchor{0, spansTag && isWhole}) : std::nullopt;
        return countsFromZero_ || sprite.highest < last ? anchorOfShort(sprite) : std::nullopt;
    }

    /// An excerpt is numbered from its own start. So numbers that end early are of whole tags from anywhere on the
    /// timeline, or of a timeline that ends in empty frames. It has to be only one of these.
    std::optional<Anchor> anchorOfShort(const Sprite& sprite) {
        const int length = sprite.highest + 1 - firstNumber();
        std::set<int> ends;
        for (const std::size_t tag : sprite.tags)
            ends.insert(tags_[tag].to);
        std::set<int> starts;
        std::set<int> startsNamedByFile;
        const std::string fileWords = wordsOf(metadata_.fileName);
        for (const std::size_t index : sprite.tags) {
            const Tag& tag = tags_[index];
            if (ends.contains(tag.from + length - 1))
                starts.insert(tag.from);
            if (tag.length() == length && fileWords.find(wordsOf(tag.name)) != std::string::npos)
                startsNamedByFile.insert(tag.from);
        }
        const bool reachesEveryTag =
            std::ranges::all_of(sprite.tags, [&](std::size_t tag) { return tags_[tag].from < length; });
        if (reachesEveryTag || ends.contains(length - 1))
            starts.insert(0);
        if (!startsNamedByFile.empty())
            starts = startsNamedByFile;
        if (starts.size() != 1)
            return std::nullopt;
        const int start = *starts.begin();
        result_.assumptions.push_back("it does not say where on the timeline its frames begin, so they are taken for "
                                      "frames " +
                                      std::to_string(start) + " to " + std::to_string(start + length - 1) +
                                      ", which alone fits the tags");
        return Anchor{start - firstNumber(), start > 0 || !reachesEveryTag};
    }

    void addTimelines(std::size_t index) {
        const Sprite& sprite = sprites_[index];
        const bool isNumbered = strips_[sprite.strips.front()].label->number.has_value();
        std::optional<Anchor> anchor = Anchor{isNumbered ? -firstNumber() : 0};
        if (!sprite.tags.empty() && isNumbered)
            anchor = anchorOf(sprite);
        else if (!sprite.tags.empty() && !fitsByOrder(sprite))
            anchor.reset();
        if (!anchor) {
            const bool isShort = sprite.highest < lastTaggedOf(sprite);
            std::vector<std::size_t>& doubtful =
                result_.doubtfulTags[isNumbered || isShort ? unknownPart : unknownOrder];
            doubtful.insert(doubtful.end(), sprite.tags.begin(), sprite.tags.end());
        }
        for (const std::size_t strip : sprite.strips) {
            Timeline timeline{index, {}, anchor.has_value()};
            for (const auto& [number, frame] : strips_[strip].frames)
                timeline.frames.emplace(number + (anchor ? anchor->shift : 0), frame);
            for (const std::size_t tag : sprite.tags) {
                if (anchor && holds(timeline, tags_[tag], sprite, *anchor))
                    result_.timelinesOfTags[tag].push_back(result_.timelines.size());
            }
            result_.timelines.push_back(std::move(timeline));
        }
    }

    static bool holds(const Timeline& timeline, const Tag& tag, const Sprite& sprite, Anchor anchor) {
        if (anchor.isExcerpt && (tag.from < sprite.lowest + anchor.shift || tag.to > sprite.highest + anchor.shift))
            return false;
        const auto first = timeline.frames.lower_bound(tag.from);
        return first != timeline.frames.end() && first->first <= tag.to;
    }

    const Labels& labels_;
    const Metadata& metadata_;
    std::span<const Tag> tags_;
    std::vector<Strip> strips_;
    std::vector<Sprite> sprites_;
    bool countsFromZero_ = false;
    bool areTagsApart_ = true;
    int lastTagged_ = -1;
    Placement result_;
};

} // namespace

Placement placeByNumber(const Labels& labels, const Metadata& metadata) {
    return NumberFollower(labels, metadata).place();
}

Placement placeInSheetOrder(std::size_t frameCount, std::size_t tagCount) {
    Placement placement{{Timeline{}}, std::vector(tagCount, std::vector<std::size_t>{0})};
    for (std::uint32_t frame = 0; frame < frameCount; ++frame)
        placement.timelines[0].frames.emplace(static_cast<int>(frame), frame);
    return placement;
}

} // namespace posepress::sprites::aseprite
