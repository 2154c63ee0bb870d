#include "codec/io/sprites/aseprite/placement.h"

#include <tuple>

namespace posepress::sprites::aseprite {
namespace {

/// What the number in a name counts from: {tagframe}, {frame}, or nothing that can be used.
enum class Origin : std::uint8_t { Tag, Sprite, Unknown };

struct Numbering {
    Origin origin = Origin::Unknown;
    int first = 0;
};

/// Follows the frames in order and gives each a tag of its name, under one idea of what the numbers mean.
class NameFollower {
public:
    NameFollower(const Labels& labels, std::span<const Tag> tags, Numbering numbering)
        : labels_(labels), tags_(tags), numbering_(numbering), listOfTags_(tags.size()), spriteOfTags_(tags.size()),
          timelineOfFrames_(labels.frames.size()) {
        result_.placement.timelinesOfTags.resize(tags.size());
        for (std::size_t tag = 0; tag < tags.size(); ++tag) {
            unclaimed_[tags[tag].name].insert(tag);
            if (tag > 0)
                listOfTags_[tag] = listOfTags_[tag - 1] + !tags[tag].mayFollow(tags[tag - 1]);
        }
    }

    /// How many frames the tags lack, or nothing if the names do not fit.
    std::optional<std::size_t> follow() {
        for (std::size_t frame = 0; frame < labels_.frames.size(); ++frame) {
            if (!labels_.frames[frame].tag.empty() && !addTagged(frame))
                return std::nullopt;
        }
        std::size_t missing = 0;
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            for (const std::size_t index : timelinesOf(tag)) {
                const auto& frames = timelines()[index].frames;
                missing +=
                    static_cast<std::size_t>(tags_[tag].length() - std::distance(frames.lower_bound(tags_[tag].from),
                                                                                 frames.upper_bound(tags_[tag].to)));
            }
        }
        // Where only counting tells tags apart, one frame too few shifts all that follow.
        if (numbering_.origin == Origin::Unknown && missing > 0 && restsOnCounting_)
            return std::nullopt;
        for (Timeline& timeline : timelines())
            timeline.hasTruePositions = numbering_.origin != Origin::Unknown || missing == 0;
        return missing;
    }

    PlacementByName finish() && {
        addUntagged();
        addHiddenTags();
        return std::move(result_);
    }

private:
    using SpriteKey = std::tuple<std::string, int, int>;

    /// One layer of one sprite, as far as the names tell them apart.
    struct Lane {
        std::optional<std::size_t> timeline;
        std::size_t lastTag = 0;
        int lastPosition = -1;
        /// By name, the tags that the timeline has come to.
        std::map<std::string, std::size_t> open;
        /// By name, how many of its sprite's claims it has passed.
        std::map<std::string, std::size_t> passed;
    };

    struct Step {
        std::size_t tag = 0;
        int position = 0;
    };

    std::vector<Timeline>& timelines() { return result_.placement.timelines; }
    std::vector<std::size_t>& timelinesOf(std::size_t tag) { return result_.placement.timelinesOfTags[tag]; }

    [[nodiscard]] bool goesOn(std::size_t frame) const {
        return labels_.continues(frame) && labels_.frames[frame].tag == labels_.frames[frame - 1].tag;
    }

    [[nodiscard]] std::optional<int> positionIn(const Tag& tag, std::size_t frame, const Lane& lane) const {
        if (numbering_.origin == Origin::Unknown) {
            // With fewer frames than it needs, a tag goes on where one that overlaps it has ended.
            int count = 1;
            for (std::size_t next = frame + 1; count < tag.length() && next < labels_.frames.size() && goesOn(next);
                 ++next)
                ++count;
            return count < tag.length() && tag.covers(lane.lastPosition + 1) ? lane.lastPosition + 1 : tag.from;
        }
        const std::optional<int> number = labels_.frames[frame].number;
        if (!number)
            return tag.length() == 1 ? std::optional(tag.from) : std::nullopt;
        const int position = *number - numbering_.first + (numbering_.origin == Origin::Tag ? tag.from : 0);
        return tag.covers(position) ? std::optional(position) : std::nullopt;
    }

    [[nodiscard]] std::optional<Step> stepInOpenTag(std::size_t frame, const Lane& lane) const {
        const Label& label = labels_.frames[frame];
        const auto open = lane.open.find(label.tag);
        if (open == lane.open.end())
            return std::nullopt;
        const Tag& tag = tags_[open->second];
        const bool startsAgain = label.number && open->second == lane.lastTag && !goesOn(frame);
        if (numbering_.origin == Origin::Unknown && startsAgain)
            return std::nullopt;
        const std::optional<int> position =
            numbering_.origin == Origin::Unknown ? lane.lastPosition + 1 : positionIn(tag, frame, lane);
        if (!position || *position <= lane.lastPosition || !tag.covers(*position))
            return std::nullopt;
        return Step{open->second, *position};
    }

    /// Tags are listed in the order of their frames, except that a tag comes before those inside it.
    std::optional<Step> stepInUnclaimedTag(std::size_t frame, const Lane& lane, const SpriteKey& sprite) {
        const auto stepIn = [&](std::size_t tag) {
            const std::optional<int> position = positionIn(tags_[tag], frame, lane);
            return position ? std::optional(Step{tag, *position}) : std::nullopt;
        };
        const auto first = firstClaims_.find(sprite);
        const bool isNewLayer = !lane.timeline && first != firstClaims_.end();
        const std::size_t here = lane.timeline ? lane.lastTag : isNewLayer ? first->second : lastClaim_;
        const std::set<std::size_t>& unclaimed = unclaimed_[labels_.frames[frame].tag];
        auto next = unclaimed.lower_bound(here);
        const std::optional<Step> back = next == unclaimed.begin() ? std::nullopt : stepIn(*std::prev(next));
        if (back && listOfTags_[back->tag] == listOfTags_[here] &&
            (isNewLayer || (lane.timeline && back->position > lane.lastPosition)))
            return back;
        for (; next != unclaimed.end(); ++next) {
            if (const std::optional<Step> step = stepIn(*next))
                return step;
        }
        return back;
    }

    /// First a tag that another layer of the sprite has, then one that none has, and at last the latest once more.
    std::optional<Step> stepInNewTag(std::size_t frame, Lane& lane, const SpriteKey& sprite) {
        const std::string& name = labels_.frames[frame].tag;
        std::vector<std::size_t>& claims = claims_[{sprite, name}];
        for (std::size_t& passed = lane.passed[name]; passed < claims.size();) {
            const std::size_t tag = claims[passed++];
            if (const std::optional<int> position = positionIn(tags_[tag], frame, lane))
                return Step{tag, *position};
        }
        if (const std::optional<Step> step = stepInUnclaimedTag(frame, lane, sprite)) {
            unclaimed_[name].erase(step->tag);
            claims.push_back(step->tag);
            ++lane.passed[name];
            firstClaims_.try_emplace(sprite, step->tag);
            lastClaim_ = latestClaims_[name] = step->tag;
            return step;
        }
        const auto latest = latestClaims_.find(name);
        const std::optional<int> position = latest == latestClaims_.end() || goesOn(frame)
                                                ? std::nullopt
                                                : positionIn(tags_[latest->second], frame, lane);
        return position ? std::optional(Step{latest->second, *position}) : std::nullopt;
    }

    bool addTagged(std::size_t frame) {
        const Label& label = labels_.frames[frame];
        const SpriteKey sprite{label.title, label.size.width, label.size.height};
        Lane& lane = lanes_[{sprite, label.layer}];
        std::optional<Step> step = stepInOpenTag(frame, lane);
        if (!step) {
            // More frames than the tag has: then the name is a sprite's that only sounds like a tag.
            if (goesOn(frame) && numbering_.origin != (label.number ? Origin::Sprite : Origin::Unknown))
                return false;
            step = stepInNewTag(frame, lane, sprite);
            if (!step)
                return false;
            restsOnCounting_ = restsOnCounting_ || goesOn(frame);
            enter(lane, *step, sprite);
        }
        timelines()[*lane.timeline].frames[step->position] = static_cast<std::uint32_t>(frame);
        timelineOfFrames_[frame] = lane.timeline;
        lane.lastTag = step->tag;
        lane.lastPosition = step->position;
        return true;
    }

    void enter(Lane& lane, const Step& step, const SpriteKey& sprite) {
        const std::size_t list = listOfTags_[step.tag];
        if (!lane.timeline || step.position <= lane.lastPosition || list != listOfTags_[lane.lastTag]) {
            std::optional<std::size_t> known = spriteOfTags_[step.tag];
            if (!known && !std::get<0>(sprite).empty())
                known = titledSprites_.try_emplace({sprite, list}, timelines().size()).first->second;
            lane.timeline = timelines().size();
            lane.open.clear();
            timelines().push_back({known.value_or(*lane.timeline)});
        } else if (tags_[lane.lastTag].to >= tags_[step.tag].from) {
            restsOnCounting_ = true;
        }
        lane.open[tags_[step.tag].name] = step.tag;
        timelinesOf(step.tag).push_back(*lane.timeline);
        if (!spriteOfTags_[step.tag])
            spriteOfTags_[step.tag] = timelines()[*lane.timeline].sprite;
    }

    /// The sprite of a tagged frame whose name differs from `label` only by its tag.
    std::optional<std::size_t> spriteIfRelated(std::size_t frame, const Label& label) {
        if (frame >= labels_.frames.size() || !timelineOfFrames_[frame] || labels_.markTags)
            return std::nullopt;
        const Label& tagged = labels_.frames[frame];
        if (tagged.size != label.size || wordsOf(tagged.stem).find(wordsOf(label.stem)) == std::string::npos)
            return std::nullopt;
        return timelines()[*timelineOfFrames_[frame]].sprite;
    }

    /// Frames between the tags of a sprite, and sprites without tags.
    void addUntagged() {
        std::map<std::string, std::size_t> otherSprites;
        for (std::size_t first = 0, end = 0; first < labels_.frames.size(); first = end) {
            const Label& label = labels_.frames[first];
            for (end = first + 1; end < labels_.frames.size() && goesOn(end);)
                ++end;
            if (!label.tag.empty())
                continue;
            std::optional<std::size_t> sprite =
                spriteIfRelated(label.number > numbering_.first ? first - 1 : end, label);
            if (!sprite)
                sprite = spriteIfRelated(label.number > numbering_.first ? end : first - 1, label);
            result_.hasOtherSprites = result_.hasOtherSprites || !sprite;
            Timeline timeline{sprite ? *sprite
                                     : otherSprites.try_emplace(label.stem, timelines().size()).first->second};
            timeline.hasTruePositions = label.number && numbering_.origin != Origin::Unknown;
            for (std::size_t frame = first; frame < end; ++frame) {
                const int position = timeline.hasTruePositions ? *labels_.frames[frame].number - numbering_.first
                                                               : static_cast<int>(frame - first);
                timeline.frames[position] = static_cast<std::uint32_t>(frame);
            }
            timelines().push_back(std::move(timeline));
        }
    }

    /// A frame is named after one tag only, so a tag that overlaps others may have no frame of its name.
    void addHiddenTags() {
        std::map<std::size_t, std::optional<std::size_t>> onlySpriteOfLists;
        std::vector<std::size_t> found;
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            if (!spriteOfTags_[tag])
                continue;
            found.push_back(tag);
            auto& only = onlySpriteOfLists.try_emplace(listOfTags_[tag], spriteOfTags_[tag]).first->second;
            if (only != spriteOfTags_[tag])
                only.reset();
        }
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            if (spriteOfTags_[tag])
                continue;
            const bool isOwnerPlain = onlySpriteOfLists[listOfTags_[tag]] && !result_.hasOtherSprites;
            const auto next = std::ranges::upper_bound(found, tag);
            if (next != found.end() && (isOwnerPlain || tags_[tag].length() > tags_[*next].length()))
                share(*next, tag);
            if (next != found.begin() && isOwnerPlain && timelinesOf(tag).empty())
                share(*std::prev(next), tag);
        }
    }

    void share(std::size_t found, std::size_t hidden) {
        const Tag& tag = tags_[hidden];
        if (listOfTags_[found] != listOfTags_[hidden] || tags_[found].to < tag.from || tags_[found].from > tag.to)
            return;
        for (const std::size_t index : timelinesOf(found)) {
            const auto& frames = timelines()[index].frames;
            if (timelines()[index].hasTruePositions && frames.begin()->first <= tag.from &&
                frames.rbegin()->first >= tag.to && frames.lower_bound(tag.from)->first <= tag.to)
                timelinesOf(hidden).push_back(index);
        }
    }

    const Labels& labels_;
    std::span<const Tag> tags_;
    Numbering numbering_;
    /// Tags of one sprite are in one sorted list, though a list may run on through several sprites.
    std::vector<std::size_t> listOfTags_;
    std::vector<std::optional<std::size_t>> spriteOfTags_;
    std::vector<std::optional<std::size_t>> timelineOfFrames_;
    std::map<std::string, std::set<std::size_t>> unclaimed_;
    std::map<std::pair<SpriteKey, std::string>, std::vector<std::size_t>> claims_;
    std::map<std::string, std::size_t> latestClaims_;
    std::map<SpriteKey, std::size_t> firstClaims_;
    std::size_t lastClaim_ = 0;
    std::map<std::pair<SpriteKey, std::string>, Lane> lanes_;
    std::map<std::pair<SpriteKey, std::size_t>, std::size_t> titledSprites_;
    bool restsOnCounting_ = false;
    PlacementByName result_;
};

} // namespace

std::optional<PlacementByName> placeByName(const Labels& labels, std::span<const Tag> tags) {
    if (tags.empty() || std::ranges::all_of(labels.frames, &std::string::empty, &Label::tag))
        return std::nullopt;
    std::optional<PlacementByName> best;
    std::size_t leastMissing = 0;
    for (const Numbering numbering : {Numbering{Origin::Tag, 0}, Numbering{Origin::Sprite, 0},
                                      Numbering{Origin::Tag, 1}, Numbering{Origin::Sprite, 1}, Numbering{}}) {
        NameFollower follower(labels, tags, numbering);
        const std::optional<std::size_t> missing = follower.follow();
        if (missing && (!best || *missing < leastMissing)) {
            leastMissing = *missing;
            best = std::move(follower).finish();
        }
    }
    return best;
}

} // namespace posepress::sprites::aseprite
