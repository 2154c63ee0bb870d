#pragma once

#include "codec/io/sprites/aseprite/labels.h"

namespace posepress::sprites::aseprite {

/// Frames of one layer of one sprite, or of all its layers drawn together.
struct Timeline {
    std::size_t sprite = 0;
    /// At least one: the sheet's frames by their positions.
    std::map<int, std::uint32_t> frames = {};
    /// Otherwise the positions only give an order.
    bool hasTruePositions = true;
};

struct Placement {
    std::vector<Timeline> timelines = {};
    /// For each tag, the timelines with frames of it.
    std::vector<std::vector<std::size_t>> timelinesOfTags = {};
    /// By the reason why their frames cannot be told.
    std::map<std::string, std::vector<std::size_t>> doubtfulTags = {};
    /// What was taken for granted.
    std::vector<std::string> assumptions = {};

    [[nodiscard]] bool hasEveryTag() const {
        return std::ranges::none_of(timelinesOfTags, &std::vector<std::size_t>::empty);
    }
};

struct PlacementByName {
    Placement placement;
    /// Some sprite's frames name no tag, so it may be the owner of tags that were not found.
    bool hasOtherSprites = false;
};

/// For frames that are named after their tags. Nothing if they are not, or do not fit those tags.
[[nodiscard]] std::optional<PlacementByName> placeByName(const Labels& labels, std::span<const Tag> tags);

/// By the frames' numbers, or else their order.
[[nodiscard]] Placement placeByNumber(const Labels& labels, const Metadata& metadata);

/// The sheet as one timeline that has all tags.
[[nodiscard]] Placement placeInSheetOrder(std::size_t frameCount, std::size_t tagCount);

} // namespace posepress::sprites::aseprite
