#include "codec/io/sprites/aseprite/animations.h"

#include "codec/io/sprites/aseprite/slice_pivots.h"
#include "codec/io/text.h"

#include <set>

namespace posepress::sprites::aseprite {
namespace {

constexpr std::string_view howToExport = "; export it with Split Tags and Aseprite's default item filename";

Placement placementOf(const Metadata& metadata, const Labels& labels, std::span<const AtlasFrame> frames) {
    if (metadata.counting == TagCounting::SheetEntries)
        return placeInSheetOrder(frames.size(), metadata.tags.size());
    if (frames.front().isGridCell) {
        Placement placement = placeInSheetOrder(frames.size(), 0);
        placement.timelines[0].hasTruePositions = false;
        placement.timelinesOfTags.resize(metadata.tags.size());
        for (std::size_t tag = 0; tag < metadata.tags.size(); ++tag)
            placement.doubtfulTags["its frames are cut into the cells of a grid, while tags count whole frames"]
                .push_back(tag);
        return placement;
    }
    std::optional<PlacementByName> byName = placeByName(labels, metadata.tags);
    if (byName && (byName->placement.hasEveryTag() || !byName->hasOtherSprites || labels.markTags))
        return std::move(byName->placement);
    // Some sprites may be named like tags, and others not.
    Placement byNumber = placeByNumber(labels, metadata);
    return byName && !byNumber.hasEveryTag() ? std::move(byName->placement) : std::move(byNumber);
}

class AnimationBuilder {
public:
    AnimationBuilder(const Metadata& metadata, std::span<AtlasFrame> frames)
        : metadata_(metadata), frames_(frames),
          labels_(metadata.counting == TagCounting::SheetEntries ? Labels{std::vector<Label>(frames.size())}
                                                                 : labelsOf(frames, metadata)),
          placement_(placementOf(metadata, labels_, frames)) {
        result_.warnings = applyPivots(metadata.slices, placement_.timelines, labels_, frames);
        for (const Timeline& timeline : placement_.timelines) {
            layersOfSprites_[timeline.sprite].insert(labelOf(timeline).layer);
            layersOfTitles_[labelOf(timeline).title].insert(labelOf(timeline).layer);
            if (timeline.hasTruePositions)
                framesOfSprites_[timeline.sprite].insert(timeline.frames.begin(), timeline.frames.end());
        }
    }

    SheetAnimations build() && {
        std::set<std::size_t> taggedSprites;
        for (std::size_t tag = 0; tag < metadata_.tags.size(); ++tag) {
            for (const std::size_t timeline : placement_.timelinesOfTags[tag]) {
                add(metadata_.tags[tag], placement_.timelines[timeline], true);
                taggedSprites.insert(placement_.timelines[timeline].sprite);
            }
        }
        if (!taggedSprites.empty() || areSpritesNamed()) {
            for (const Timeline& timeline : placement_.timelines) {
                if (!taggedSprites.contains(timeline.sprite))
                    addWhole(timeline);
            }
        }
        tellNamesApart();
        warnOfTags();
        return std::move(result_);
    }

private:
    [[nodiscard]] const Label& labelOf(const Timeline& timeline) const {
        return labels_.frames[timeline.frames.begin()->second];
    }

    /// Otherwise, as for single pictures, there is nothing to tell apart.
    [[nodiscard]] bool areSpritesNamed() const {
        const Label& first = labelOf(placement_.timelines.front());
        return placement_.timelines.size() < frames_.size() &&
               std::ranges::any_of(placement_.timelines, [&](const Timeline& timeline) {
                   return labelOf(timeline).stem != first.stem || labelOf(timeline).layer != first.layer;
               });
    }

    void addWhole(const Timeline& timeline) {
        const Label& label = labelOf(timeline);
        std::string name = labels_.markTags && metadata_.tags.empty() && !label.tag.empty() ? label.tag : label.stem;
        if (std::ranges::any_of(timeline.frames,
                                [&](const auto& entry) { return labels_.frames[entry.second].stem != label.stem; }))
            name = labels_.frames[timeline.frames.rbegin()->second].title == label.title ? label.title : "";
        // Layers have to stay in step with each other.
        const bool isFilled = timeline.hasTruePositions && layersOfSprites_[timeline.sprite].size() > 1;
        const auto& frames = isFilled ? framesOfSprites_[timeline.sprite] : timeline.frames;
        add({name.empty() ? metadata_.fileName : name, frames.begin()->first, frames.rbegin()->first}, timeline,
            isFilled);
    }

    void add(const Tag& tag, const Timeline& timeline, bool isFilled) {
        allowance_.list(static_cast<std::size_t>(tag.length()));
        auto next = timeline.frames.lower_bound(tag.from);
        const Label& label = labels_.frames[next->second];
        const bool isLayer = layersOfSprites_[timeline.sprite].size() > 1 || layersOfTitles_[label.title].size() > 1;
        Animation animation{isLayer && !label.layer.empty() ? label.layer + "/" + tag.name : tag.name,
                            {},
                            tag.direction,
                            tag.repeatCount};
        if (animation.name != tag.name && layerExample_.empty())
            layerExample_ = animation.name;
        std::uint32_t neighbour = next->second;
        for (int position = tag.from; position <= tag.to; ++position) {
            if (next != timeline.frames.end() && next->first == position) {
                neighbour = (next++)->second;
                animation.frames.push_back(neighbour);
            } else if (isFilled && !timeline.hasTruePositions) {
                shortened_.insert(tag.name);
            } else if (isFilled) {
                const auto& ofAllLayers = framesOfSprites_[timeline.sprite];
                const auto twin = ofAllLayers.find(position);
                if (twin == ofAllLayers.end())
                    filled_.insert(tag.name);
                animation.frames.push_back(blankLike(twin == ofAllLayers.end() ? neighbour : twin->second));
            }
        }
        titles_.push_back(label.title);
        result_.animations.push_back(std::move(animation));
    }

    std::uint32_t blankLike(std::uint32_t frame) {
        const auto [entry, isNew] =
            blanks_.try_emplace(frame, static_cast<std::uint32_t>(frames_.size() + result_.blankFrames.size()));
        if (isNew) {
            AtlasFrame& blank = result_.blankFrames.emplace_back(frames_[frame]);
            blank.name = "(empty)";
            blank.stored = {};
        }
        return entry->second;
    }

    void tellNamesApart() {
        std::map<std::string, std::set<std::string>> titlesOfNames;
        for (std::size_t index = 0; index < titles_.size(); ++index)
            titlesOfNames[result_.animations[index].name].insert(titles_[index]);
        std::string example;
        for (std::size_t index = 0; index < titles_.size(); ++index) {
            std::string& name = result_.animations[index].name;
            if (titlesOfNames[name].size() == 1 || titles_[index].empty())
                continue;
            name.insert(0, titles_[index] + "/");
            if (example.empty())
                example = name;
        }
        if (!layerExample_.empty())
            result_.warnings.push_back("its layers were saved apart, so each has animations of its own, such as " +
                                       inQuotes(layerExample_));
        if (!example.empty())
            result_.warnings.push_back("tags that share a name get their sprite's in front, as in " +
                                       inQuotes(example));
    }

    static std::string describeTags(const std::set<std::string>& names) {
        constexpr std::size_t maxShown = 4;
        std::vector<std::string> shown;
        for (auto name = names.begin(); name != names.end() && shown.size() < maxShown; ++name)
            shown.push_back(inQuotes(*name));
        if (names.size() > maxShown)
            shown.push_back(counted(names.size() - maxShown, "other"));
        return (names.size() == 1 ? "the tag " : "the tags ") + listed(shown);
    }

    void warnOfTags() {
        std::vector<std::string>& warnings = result_.warnings;
        std::set<std::size_t> doubtful;
        for (const auto& [cause, tags] : placement_.doubtfulTags) {
            std::set<std::string> names;
            for (const std::size_t tag : tags)
                names.insert(metadata_.tags[tag].name);
            doubtful.insert(tags.begin(), tags.end());
            warnings.push_back("no animation is made of " + describeTags(names) + ": " + cause +
                               std::string(frames_.front().isGridCell ? "; export whole frames" : howToExport));
        }
        for (const std::string& assumption : std::set(placement_.assumptions.begin(), placement_.assumptions.end()))
            warnings.push_back(assumption + std::string(howToExport) + " to be sure");
        std::set<std::string> absent;
        for (std::size_t tag = 0; tag < metadata_.tags.size(); ++tag) {
            if (placement_.timelinesOfTags[tag].empty() && !doubtful.contains(tag))
                absent.insert(metadata_.tags[tag].name);
        }
        if (!absent.empty())
            warnings.push_back("no animation is made of " + describeTags(absent) +
                               ", whose frames are not in the sheet");
        if (!filled_.empty())
            warnings.push_back("the sheet lacks frames of " + describeTags(filled_) +
                               ", which play blank for as long as the frame beside them; to keep their own durations, "
                               "export all frames and without Ignore Empty");
        if (!shortened_.empty())
            warnings.push_back("the sheet lacks frames of " + describeTags(shortened_) +
                               " and does not say which, so the rest play without them; export all frames and without "
                               "Ignore Empty");
    }

    const Metadata& metadata_;
    std::span<AtlasFrame> frames_;
    Labels labels_;
    Placement placement_;
    std::map<std::size_t, std::set<std::string>> layersOfSprites_;
    std::map<std::string, std::set<std::string>> layersOfTitles_;
    /// A frame of some layer for each position.
    std::map<std::size_t, std::map<int, std::uint32_t>> framesOfSprites_;
    /// By the frame whose size, duration and pivot they have.
    std::map<std::uint32_t, std::uint32_t> blanks_;
    /// Of each animation's sprite.
    std::vector<std::string> titles_;
    std::string layerExample_;
    std::set<std::string> filled_;
    std::set<std::string> shortened_;
    FrameAllowance allowance_;
    SheetAnimations result_;
};

} // namespace

SheetAnimations animationsOf(const Metadata& metadata, std::span<AtlasFrame> frames) {
    return AnimationBuilder(metadata, frames).build();
}

} // namespace posepress::sprites::aseprite
