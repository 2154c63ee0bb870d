#include <posepress/format/bytes.h>
#include <posepress/format/pack_entries.h>
#include <posepress/format/sprite.h>
#include <posepress/sprites.h>

#include <algorithm>
#include <cmath>

namespace posepress::runtime {

using format::load;
namespace stored = format::sprite;

Status Sprites::open(const Pack& pack) noexcept {
    *this = Sprites();
    const format::EntryList entries(pack, format::EntryKind::Sprites);
    if (entries.count() == 0)
        return Status::OtherContent;
    format::Bytes entry;
    if (const Status status = entries.readOnlyEntry(entry); status != Status::Ok)
        return status;

    Sprites opened;
    if (const Status status = opened.readTables(entry.data, entry.size); status != Status::Ok)
        return status;
    if (!opened.checkAtlas() || !opened.checkLayouts() || !opened.checkFrames() || !opened.checkAnimations())
        return Status::Malformed;
    *this = opened;
    return Status::Ok;
}

Status Sprites::readTables(const std::uint8_t* bytes, std::uint32_t size) noexcept {
    if (size >= sizeof stored::version && load<std::uint16_t>(bytes) > stored::version)
        return Status::NewerVersion;
    format::Cursor cursor(bytes, size);
    stored::Header header{};
    if (!cursor.read(header) || header.version == 0 ||
        header.alpha > static_cast<std::uint8_t>(SpriteAlpha::Premultiplied))
        return Status::Malformed;
    alpha_ = static_cast<SpriteAlpha>(header.alpha);
    gutterPixels_ = header.gutterPixels;

    const auto take = [&cursor](Table& table, std::uint64_t count, std::size_t recordBytes) {
        table = {cursor.take(count * recordBytes), static_cast<std::uint32_t>(count)};
        return table.bytes != nullptr;
    };
    const std::uint64_t nameCount = std::uint64_t{header.pageCount} + header.frameCount + header.animationCount;
    if (!take(pages_, header.pageCount, sizeof(stored::Page)) ||
        !take(chunks_, header.chunkCount, sizeof(stored::Chunk)) ||
        !take(quads_, header.quadCount, sizeof(stored::Quad)) ||
        !take(layouts_, header.layoutCount, sizeof(stored::Layout)) ||
        !take(frames_, header.frameCount, sizeof(stored::Frame)) ||
        !take(animations_, header.animationCount, sizeof(stored::Animation)) ||
        !take(stepFrames_, header.stepCount, sizeof(std::uint32_t)) ||
        !take(stepEnds_, header.stepCount, sizeof(std::uint64_t)) ||
        !take(nameEnds_, nameCount, sizeof(std::uint32_t)) || !take(names_, header.nameBytes, 1))
        return Status::Malformed;

    std::uint32_t start = 0;
    for (std::uint32_t index = 0; index < nameEnds_.count; ++index) {
        const auto end = load<std::uint32_t>(nameEnds_.bytes, index);
        if (end < start)
            return Status::Malformed;
        start = end;
    }
    return start == names_.count ? Status::Ok : Status::Malformed;
}

bool Sprites::checkAtlas() const noexcept {
    for (std::uint32_t index = 0; index < pages_.count; ++index) {
        // A game opens this file, so a pack must not be able to lead it out of the pack's folder.
        const SpritePage each = page(index);
        if (each.width == 0 || each.height == 0 || each.fileName.empty() || each.fileName.front() == '.' ||
            each.fileName.find_first_of(std::string_view("/\\:\0", 4)) != std::string_view::npos)
            return false;
    }
    for (std::uint32_t index = 0; index < chunks_.count; ++index) {
        const SpriteChunk each = chunk(index);
        const SpritePage holder = page(each.page);
        if (each.width == 0 || each.height == 0 || each.x + each.width > holder.width ||
            each.y + each.height > holder.height)
            return false;
    }
    return true;
}

bool Sprites::checkLayouts() noexcept {
    std::uint32_t first = 0;
    for (std::uint32_t index = 0; index < layouts_.count; ++index) {
        const auto layout = load<stored::Layout>(layouts_.bytes, index);
        if (layout.quadEnd < first || layout.quadEnd > quads_.count)
            return false;
        for (std::uint32_t place = first; place < layout.quadEnd; ++place) {
            const auto each = load<stored::Quad>(quads_.bytes, place);
            const SpriteChunk source = chunk(each.chunkAndFlip >> stored::flipBits);
            if (source.width == 0 || each.x + source.width > layout.width || each.y + source.height > layout.height)
                return false;
            if (place > first && orderOf(each) <= orderOf(load<stored::Quad>(quads_.bytes, place - 1)))
                return false;
        }
        maxQuadCount_ = std::max(maxQuadCount_, layout.quadEnd - first);
        first = layout.quadEnd;
    }
    return first == quads_.count;
}

bool Sprites::checkFrames() const noexcept {
    for (std::uint32_t index = 0; index < frames_.count; ++index) {
        const auto each = load<stored::Frame>(frames_.bytes, index);
        if (each.layout >= layouts_.count || each.durationMicroseconds == 0 || !std::isfinite(each.pivotX) ||
            !std::isfinite(each.pivotY))
            return false;
    }
    return true;
}

bool Sprites::checkAnimations() const noexcept {
    std::uint32_t first = 0;
    for (std::uint32_t index = 0; index < animations_.count; ++index) {
        const auto each = load<stored::Animation>(animations_.bytes, index);
        if (each.stepEnd <= first || each.stepEnd > stepFrames_.count ||
            each.direction > static_cast<std::uint16_t>(SpriteDirection::PingPongReverse))
            return false;
        std::uint64_t endMicroseconds = 0;
        for (; first < each.stepEnd; ++first) {
            const auto shown = load<std::uint32_t>(stepFrames_.bytes, first);
            if (shown >= frames_.count)
                return false;
            endMicroseconds += load<stored::Frame>(frames_.bytes, shown).durationMicroseconds;
            if (load<std::uint64_t>(stepEnds_.bytes, first) != endMicroseconds)
                return false;
        }
    }
    return first == stepFrames_.count;
}

} // namespace posepress::runtime
