#pragma once

#include "codec/sprites/sprite_set.h"

#include <map>

/// Aseprite's tags and slices count the frames of their own sprite's timeline, whatever went into the sheet, and do not
/// say which sprite that is. This works out from the frames' names where each timeline lies in the sheet.
namespace posepress::sprites::aseprite {

struct Tag {
    std::string name;
    /// Both ends belong to it.
    int from = 0;
    int to = 0;
    Direction direction = Direction::Forward;
    std::uint16_t repeatCount = 0;

    [[nodiscard]] int length() const { return to - from + 1; }
    [[nodiscard]] bool covers(int position) const { return position >= from && position <= to; }
    /// A sprite lists its tags by their first frames, the longer first.
    [[nodiscard]] bool mayFollow(const Tag& before) const {
        return from > before.from || (from == before.from && to <= before.to);
    }
};

struct PivotSlice {
    std::string name;
    /// At least one, by position on the timeline. Each holds until the next.
    std::map<int, Point> keys;
};

enum class TagCounting : std::uint8_t {
    /// One of the next two, by an Aseprite that gives no version.
    Unknown,
    /// The frames of a tag's sprite.
    AllFrames,
    /// The same without the empty ones that were left out.
    SavedFrames,
    /// The frames of the whole sheet, as other programs have it.
    SheetEntries,
};

struct Metadata {
    /// Of the JSON, without its extension.
    std::string fileName;
    TagCounting counting = TagCounting::Unknown;
    std::vector<Tag> tags = {};
    std::vector<std::string> layers = {};
    std::vector<PivotSlice> slices = {};
};

} // namespace posepress::sprites::aseprite
