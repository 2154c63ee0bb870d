#include "codec/io/sprites/tag_json.h"

#include "codec/io/sprites/atlas_members.h"
#include "codec/io/text.h"

#include <QVersionNumber>

namespace posepress::sprites {
namespace {

using aseprite::TagCounting;

/// From 1.1.8 until 1.2.34 and 1.3-beta14, Aseprite moved its tags up over the empty frames that it left out.
TagCounting countingOfVersion(const QString& text) {
    const QVersionNumber version = QVersionNumber::fromString(text);
    if (version.segmentCount() < 2)
        return TagCounting::Unknown;
    const int beta = QVersionNumber::fromString(text.section("-beta", 1)).majorVersion();
    const bool movesTags = (version >= QVersionNumber(1, 1, 8) && version < QVersionNumber(1, 2, 35)) ||
                           (version == QVersionNumber(1, 3) && beta > 0 && beta < 15);
    return movesTags ? TagCounting::SavedFrames : TagCounting::AllFrames;
}

TagCounting countingOf(const JsonObject& meta, std::span<const AtlasFrame> frames) {
    const auto textOf = [&](const std::string& key) {
        const Json* member = meta.find(key);
        return QString::fromStdString(member && member->is_string() ? member->get<std::string>() : "").toLower();
    };
    const QString app = textOf("app");
    if (app.contains("libresprite"))
        return TagCounting::AllFrames;
    const auto isOfAseprite = [](const AtlasFrame& frame) {
        return frame.name.ends_with(".ase") || frame.name.ends_with(".aseprite");
    };
    if (app.contains("aseprite") || (app.isEmpty() && std::ranges::any_of(frames, isOfAseprite)))
        return countingOfVersion(textOf("version"));
    return TagCounting::SheetEntries;
}

aseprite::Tag readTag(const JsonObject& entry, int lastPosition) {
    aseprite::Tag tag{entry.string("name").value_or("")};
    tag.from = integerIn(entry, "from", 0, lastPosition);
    tag.to = integerIn(entry, "to", tag.from, lastPosition);
    entry.readChoice("direction", directionNames(), tag.direction);
    if (const Json* repeat = entry.find("repeat")) {
        // Aseprite writes the number as a string.
        const double count =
            parseNumber(repeat->is_string() ? repeat->get<std::string>() : repeat->dump()).value_or(-1);
        if (count < 0 || count > 0xFFFF)
            entry.refuse("repeat", "a count up to 65535");
        tag.repeatCount = static_cast<std::uint16_t>(count);
    }
    return tag;
}

aseprite::PivotSlice readSlice(const JsonObject& entry) {
    aseprite::PivotSlice slice{entry.string("name").value_or(""), {}};
    for (const JsonObject& key : entry.objects("keys")) {
        if (const std::optional<JsonObject> pivot = key.object("pivot")) {
            const Point corner = pointOf(objectIn(key, "bounds"), {1, 1});
            const Point offset = pointOf(*pivot, {1, 1});
            slice.keys[integerIn(key, "frame", 0, maxFrameCount)] = {corner.x + offset.x, corner.y + offset.y};
        }
    }
    return slice;
}

} // namespace

aseprite::Metadata readTagMetadata(const JsonObject& meta, std::span<const AtlasFrame> frames, std::string fileName,
                                   std::vector<std::string>& warnings) {
    aseprite::Metadata metadata{std::move(fileName), countingOf(meta, frames)};
    const bool isOfAseprite = metadata.counting != TagCounting::SheetEntries;
    FrameAllowance allowance;
    for (const JsonObject& entry : meta.objects("frameTags")) {
        // That is what moving a tag up leaves of one with only empty frames.
        const std::optional<int> from = entry.integer("from");
        if (metadata.counting == TagCounting::SavedFrames && from >= 0 && entry.integer("to") == *from - 1) {
            warnings.push_back("no animation is made of the tag " + inQuotes(entry.string("name").value_or("")) +
                               ", whose frames are not in the sheet");
            continue;
        }
        metadata.tags.push_back(readTag(entry, static_cast<int>(isOfAseprite ? maxFrameCount : frames.size()) - 1));
        allowance.list(static_cast<std::size_t>(metadata.tags.back().length()));
    }
    if (isOfAseprite) {
        for (const JsonObject& layer : meta.objects("layers"))
            metadata.layers.push_back(layer.string("name").value_or(""));
    }
    for (const JsonObject& entry : meta.objects("slices")) {
        if (aseprite::PivotSlice slice = readSlice(entry); !slice.keys.empty())
            metadata.slices.push_back(std::move(slice));
    }
    return metadata;
}

} // namespace posepress::sprites
