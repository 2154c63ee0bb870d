#include "codec/sprites/pack_writer.h"

#include "codec/core/byte_writer.h"
#include "codec/core/container.h"
#include "codec/sprites/key_table.h"

#include <posepress/format/sprite.h>

namespace posepress::sprites {
namespace {

namespace stored = runtime::format::sprite;

template <typename Integer>
std::uint16_t u16(Integer value) {
    return static_cast<std::uint16_t>(value);
}

template <typename List>
std::uint32_t countOf(const List& list) {
    return static_cast<std::uint32_t>(list.size());
}

struct Tables {
    std::vector<stored::Page> pages;
    std::vector<stored::Chunk> chunks;
    std::vector<stored::Quad> quads;
    std::vector<stored::Layout> layouts;
    std::vector<stored::Frame> frames;
    std::vector<stored::Animation> animations;
    std::vector<std::uint32_t> stepFrames;
    std::vector<std::uint64_t> stepEnds;
    std::vector<std::uint32_t> nameEnds;
    std::string names;
    KeyTable chunkAt;

    void addName(std::string_view name) { nameEnds.push_back(countOf(names += name)); }

    std::uint32_t chunkOf(const Piece& piece, Size patch, const Spot& spot) {
        const Rect rect = piece.rectInPatch(patch).moved(spot.x, spot.y);
        const stored::Chunk chunk{u16(spot.page), u16(rect.left), u16(rect.top), u16(rect.width()), u16(rect.height())};
        // The limits on pages keep each of these within 14 bits, and the page within 8.
        std::uint64_t key = chunk.page;
        for (const int field : {int{chunk.x}, int{chunk.y}, chunk.width - 1, chunk.height - 1})
            key = key << 14U | static_cast<std::uint64_t>(field);
        if (const std::uint32_t known = chunkAt.find(key); known != KeyTable::none)
            return known;
        chunkAt.add(key, countOf(chunks));
        chunks.push_back(chunk);
        return countOf(chunks) - 1;
    }

    void addLayout(Size size, std::vector<Piece> pieces, const Cut& cut, const PageLayout& layout, int gutter) {
        std::ranges::sort(pieces, {}, [](const Piece& piece) { return std::pair(piece.area.top, piece.area.left); });
        for (const Piece& piece : pieces) {
            const std::uint32_t patch = piece.source.patch;
            const std::uint32_t chunk = chunkOf(piece, cut.patches[patch].size(), layout.spots[patch]);
            quads.push_back({chunk << stored::flipBits | static_cast<std::uint32_t>(piece.source.flip),
                             u16(piece.area.left - gutter), u16(piece.area.top - gutter)});
        }
        layouts.push_back({countOf(quads), u16(size.width), u16(size.height)});
    }

    void addAnimation(const Animation& animation) {
        std::uint64_t endMicroseconds = 0;
        for (const std::uint32_t frame : animation.steps()) {
            stepFrames.push_back(frame);
            stepEnds.push_back(endMicroseconds += frames.at(frame).durationMicroseconds);
        }
        animations.push_back({countOf(stepFrames), animation.repeatCount, u16(animation.direction)});
        addName(animation.name);
    }

    [[nodiscard]] std::vector<std::uint8_t> bytes(const Settings& settings) const {
        ByteWriter writer;
        writer.write(stored::Header{stored::version, static_cast<std::uint8_t>(settings.alpha),
                                    static_cast<std::uint8_t>(settings.gutterPixels), countOf(pages), countOf(chunks),
                                    countOf(quads), countOf(layouts), countOf(frames), countOf(animations),
                                    countOf(stepFrames), countOf(names)});
        const auto write = [&writer](const auto&... tables) {
            (writer.writeBytes({reinterpret_cast<const std::uint8_t*>(tables.data()), std::span(tables).size_bytes()}),
             ...);
        };
        write(pages, chunks, quads, layouts, frames, animations, stepFrames, stepEnds, nameEnds, names);
        return std::move(writer).take();
    }
};

} // namespace

std::string pageFileName(std::size_t page, TextureFormat format) {
    return "atlas-" + std::to_string(page) + (format == TextureFormat::Png ? ".png" : ".ktx2");
}

std::vector<std::uint8_t> writeSpritePack(const SpriteSet& set, std::span<const std::uint32_t> pictureOfFrame,
                                          const Cut& cut, const PageLayout& layout, const Settings& settings) {
    Tables tables;
    for (const Size& page : layout.pages) {
        tables.addName(pageFileName(tables.pages.size(), settings.texture.format));
        tables.pages.push_back({u16(page.width), u16(page.height)});
    }
    for (const Frame& frame : set.frames) {
        const std::uint32_t picture = pictureOfFrame[tables.frames.size()];
        if (picture == tables.layouts.size())
            tables.addLayout(frame.image.size(), cut.pieces[picture], cut, layout, settings.gutterPixels);
        tables.frames.push_back({picture, frame.durationMicroseconds, frame.pivot.x, frame.pivot.y});
        tables.addName(frame.name);
    }
    for (const Animation& animation : set.animations)
        tables.addAnimation(animation);
    const PackEntry entry{runtime::format::EntryKind::Sprites, "sprites", tables.bytes(settings)};
    return assemblePack({&entry, 1});
}

} // namespace posepress::sprites
