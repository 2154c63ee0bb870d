#include "codec/io/sprites/aseprite/tag_owners.h"

#include "codec/io/sprites/aseprite/words.h"

#include <utility>

namespace posepress::sprites::aseprite {
namespace {

/// How unusual a sprite would have to be to have its tags so. The least odd way to deal them out is taken.
using Oddity = std::int64_t;

constexpr Oddity impossible = Oddity{1} << 40;
constexpr Oddity spriteWithoutTags = 1;
constexpr Oddity overlappingTags = 1;
constexpr Oddity tagsOfOneName = 1;
constexpr Oddity untaggedEnd = 2;
constexpr Oddity tagsOfOneRange = 3;
constexpr Oddity emptyLastFrames = 3;
constexpr Oddity namedAfterAnother = 4;
/// By how much every other owner of a tag must be odder.
constexpr Oddity plausibleLead = 2;
constexpr Oddity certainLead = 4;
constexpr std::size_t maxPairs = std::size_t{1} << 22;

class Dealer {
public:
    Dealer(std::span<const Tag> tags, std::span<const SpriteOutline> sprites) : tags_(tags), sprites_(sprites) {
        for (const SpriteOutline& sprite : sprites) {
            titles_.push_back(wordsOf(sprite.title));
            skipped_.push_back(skipped_.back() + (sprite.length > 1 ? spriteWithoutTags : 0));
        }
        for (std::size_t tag = 0; tag < tags.size(); ++tag) {
            const bool mayFollow = tag > 0 && tags[tag].mayFollow(tags[tag - 1]);
            reach_.push_back(std::max(tags[tag].to, mayFollow ? reach_.back() : 0));
            const std::string words = wordsOf(tags[tag].name);
            std::string_view& longest = mentioned_.emplace_back();
            for (const std::string& title : titles_) {
                if (title.size() > std::max<std::size_t>(longest.size(), 1) && words.find(title) != std::string::npos)
                    longest = title;
            }
        }
    }

    [[nodiscard]] bool namesAnother(std::size_t tag, std::size_t sprite) const {
        return !mentioned_[tag].empty() && mentioned_[tag] != titles_[sprite];
    }

    /// For each tag and sprite, the least oddity of the ways that give the one to the other.
    [[nodiscard]] std::vector<std::vector<Oddity>> totals() const {
        std::vector<std::vector<Oddity>> totals = upToEachTag();
        const std::size_t count = sprites_.size();
        std::vector<Oddity> after(count);
        for (std::size_t sprite = 0; sprite < count; ++sprite)
            after[sprite] = ending(tags_.size() - 1, sprite) + skipped_[count] - skipped_[sprite + 1];
        for (std::size_t tag = tags_.size(); tag-- > 0;) {
            Oddity inLaterSprite = impossible;
            for (std::size_t sprite = count; sprite-- > 0;) {
                totals[tag][sprite] += after[sprite];
                if (tag == 0)
                    continue;
                const Oddity fromHere = after[sprite] + owning(tag, sprite);
                after[sprite] = std::min({impossible, fromHere + following(tag),
                                          inLaterSprite + ending(tag - 1, sprite) - skipped_[sprite + 1]});
                inLaterSprite = std::min(inLaterSprite, fromHere + starting(tag) + skipped_[sprite]);
            }
        }
        return totals;
    }

private:
    [[nodiscard]] std::vector<std::vector<Oddity>> upToEachTag() const {
        std::vector<std::vector<Oddity>> upTo(tags_.size(), std::vector<Oddity>(sprites_.size()));
        for (std::size_t tag = 0; tag < tags_.size(); ++tag) {
            Oddity inEarlierSprite = tag == 0 ? 0 : impossible;
            for (std::size_t sprite = 0; sprite < sprites_.size(); ++sprite) {
                Oddity least = inEarlierSprite + skipped_[sprite] + starting(tag);
                if (tag > 0) {
                    const Oddity before = upTo[tag - 1][sprite];
                    least = std::min(least, before + following(tag));
                    inEarlierSprite =
                        std::min(inEarlierSprite, before + ending(tag - 1, sprite) - skipped_[sprite + 1]);
                }
                upTo[tag][sprite] = std::min(impossible, least + owning(tag, sprite));
            }
        }
        return upTo;
    }

    [[nodiscard]] Oddity owning(std::size_t tag, std::size_t sprite) const {
        if (tags_[tag].from >= sprites_[sprite].length)
            return impossible;
        return (tags_[tag].to >= sprites_[sprite].length ? emptyLastFrames : 0) +
               (namesAnother(tag, sprite) ? namedAfterAnother : 0);
    }

    [[nodiscard]] Oddity starting(std::size_t tag) const { return tags_[tag].from > 0 ? untaggedEnd : 0; }

    [[nodiscard]] Oddity ending(std::size_t tag, std::size_t sprite) const {
        return reach_[tag] + 1 < sprites_[sprite].length ? untaggedEnd : 0;
    }

    /// Of being in one sprite with the tag before.
    [[nodiscard]] Oddity following(std::size_t index) const {
        const Tag& before = tags_[index - 1];
        const Tag& tag = tags_[index];
        if (!tag.mayFollow(before))
            return impossible;
        const Oddity overlap = tag.from == before.from && tag.to == before.to ? tagsOfOneRange : overlappingTags;
        return (tag.from <= before.to ? overlap : 0) + (tag.name == before.name ? tagsOfOneName : 0);
    }

    std::span<const Tag> tags_;
    std::span<const SpriteOutline> sprites_;
    std::vector<std::string> titles_;
    /// Of passing over all sprites before each.
    std::vector<Oddity> skipped_{0};
    /// For each tag, the last position of those before it that may be of its sprite.
    std::vector<int> reach_;
    /// For each tag, the longest title in its name.
    std::vector<std::string_view> mentioned_;
};

} // namespace

std::optional<std::vector<TagOwner>> ownersOf(std::span<const Tag> tags, std::span<const SpriteOutline> sprites) {
    if (tags.empty() || sprites.size() == 1)
        return std::vector(tags.size(), TagOwner{0, true});
    if (tags.size() * sprites.size() > maxPairs)
        return std::nullopt;
    std::vector<TagOwner> owners;
    const Dealer dealer(tags, sprites);
    for (std::vector<Oddity>& totals : dealer.totals()) {
        const auto best = std::ranges::min_element(totals);
        const Oddity least = std::exchange(*best, impossible);
        if (least > impossible / 2)
            return std::nullopt;
        const Oddity lead = std::ranges::min(totals) - least;
        const auto sprite = static_cast<std::size_t>(best - totals.begin());
        owners.push_back({lead >= plausibleLead ? std::optional(sprite) : std::nullopt,
                          lead >= certainLead && !dealer.namesAnother(owners.size(), sprite)});
    }
    return owners;
}

} // namespace posepress::sprites::aseprite
