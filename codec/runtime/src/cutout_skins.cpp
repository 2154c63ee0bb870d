// Which image each slot shows, in the skins that are worn.
#include "cutout_entry.h"

#include <algorithm>

namespace posepress::runtime::format::cutout {
namespace {

void addToWardrobe(const SkinData& skin, std::uint16_t* wardrobe) noexcept {
    for (std::uint32_t index = 0; index < skin.entryCount; ++index)
        wardrobe[skin.entries[index].display] = skin.entries[index].image;
}

void wearDefault(const RigData& rig, std::uint16_t* wardrobe) noexcept {
    std::fill_n(wardrobe, rig.displayCount, noImage);
    addToWardrobe(rig.skins[0], wardrobe);
}

} // namespace

bool readSkins(Cursor& cursor, RigEntry& entry) noexcept {
    SkinsSection& section = entry.skins;
    if (!cursor.read(section.header) || section.header.skinCount == 0 || section.header.displayCount == noImage)
        return false;
    section.skins = cursor.take(section.header.skinCount * sizeof(SkinRecord));
    for (std::uint32_t skin = 0; section.skins != nullptr && skin < section.header.skinCount; ++skin)
        section.entryCount += load<SkinRecord>(section.skins, skin).entryCount;
    section.entries = cursor.take(std::uint64_t{section.entryCount} * sizeof(SkinEntry));
    if (!section.skins || !section.entries)
        return false;
    for (std::uint32_t index = 0; index < section.entryCount; ++index) {
        const auto [display, image] = load<SkinEntry>(section.entries, index);
        if (display >= section.header.displayCount || (image >= entry.header.imageCount && image != noImage))
            return false;
    }
    return true;
}

bool unpackSkins(const RigEntry& entry, RigData& rig, detail::Blocks& memory) noexcept {
    const SkinsSection& section = entry.skins;
    if (section.header.skinCount == 0)
        return true;
    auto* skins = addArray<SkinData>(memory, section.header.skinCount);
    auto* entries = addArray<SkinEntry>(memory, section.entryCount);
    if (!skins || !entries)
        return false;
    std::memcpy(entries, section.entries, section.entryCount * sizeof(SkinEntry));
    for (std::uint32_t skin = 0; skin < section.header.skinCount; ++skin) {
        const auto [entryCount, isWorn] = load<SkinRecord>(section.skins, skin);
        skins[skin] = {entry.name(entry.firstSkinName() + skin), entries, entryCount, skin == 0 || isWorn != 0};
        entries += entryCount;
    }
    rig.skinCount = section.header.skinCount;
    rig.displayCount = section.header.displayCount;
    rig.skins = skins;
    return true;
}

void showDisplays(const RigData& rig, const FrameMemory& frame) noexcept {
    for (std::uint32_t slot = 0; slot < rig.slotCount; ++slot)
        frame.slotRow[slot] = frame.displays[slot] == noImage ? noImage : frame.wardrobe[frame.displays[slot]];
}

void startFrame(const RigData& rig, const FrameMemory& frame) noexcept {
    std::fill_n(frame.offsets, rig.offsetCount, 0.0F);
    std::copy_n(rig.restColours, rig.slotCount, frame.colours);
    std::copy_n(rig.restSlotRow, 2 * rig.slotCount, frame.slotRow);
    if (rig.skinCount == 0)
        return;
    wearDefault(rig, frame.wardrobe);
    for (std::uint32_t skin = 1; skin < rig.skinCount; ++skin) {
        if (rig.skins[skin].isWorn)
            addToWardrobe(rig.skins[skin], frame.wardrobe);
    }
    std::copy_n(rig.restSlotRow, rig.slotCount, frame.displays);
    showDisplays(rig, frame);
}

bool wearSkin(const RigData& rig, std::uint32_t skin, Dressing dressing, const FrameMemory& frame) noexcept {
    if (skin >= rig.skinCount)
        return false;
    if (dressing == Dressing::Instead)
        wearDefault(rig, frame.wardrobe);
    addToWardrobe(rig.skins[skin], frame.wardrobe);
    showDisplays(rig, frame);
    return true;
}

} // namespace posepress::runtime::format::cutout
