#include "codec/cutout/slot_rows.h"

#include "codec/cutout/bit_fields.h"

namespace posepress::cutout {

void addSwitchFrames(const Animation& animation, std::vector<float>& frames) {
    const auto add = [&](const auto& switches) {
        for (std::size_t i = 0; i < switches.size(); ++i)
            if (switches[i].frame <= animation.durationFrames && (i == 0 || switches[i].value != switches[i - 1].value))
                frames.push_back(static_cast<float>(switches[i].frame));
    };
    for (const auto& [slot, timelines] : animation.imageSlots)
        add(timelines.image);
    add(animation.drawOrder);
}

std::uint16_t shownBy(std::size_t slot, const Armature& armature, const Animation& animation, Instant instant) {
    const auto timelines = animation.imageSlots.find(slot);
    const std::uint16_t* keyed =
        timelines == animation.imageSlots.end() ? nullptr : valueAt(timelines->second.image, instant);
    return keyed ? *keyed : armature.imageSlots[slot].image;
}

SlotRows slotRowsOf(const KeyedArmature& rig, const Animation& animation, std::span<const float> frames) {
    SlotRows rows;
    const std::vector<std::uint16_t>* before = &rig.restSlotRow;
    for (std::size_t pose = 0; pose < frames.size(); ++pose) {
        std::vector<std::uint16_t> row = rig.restSlotRow;
        for (const auto& [slot, timelines] : animation.imageSlots)
            if (const std::uint16_t* image = valueAt(timelines.image, {frames[pose]}))
                row[slot] = *image;
        if (const auto* order = valueAt(animation.drawOrder, {frames[pose]}))
            std::ranges::copy(*order, row.end() - std::ssize(*order));
        if (row != *before)
            before = &(rows[pose] = std::move(row));
    }
    return rows;
}

void writeSlotRows(ByteWriter& out, const KeyedArmature& rig, std::size_t poseCount, const SlotRows& rows) {
    for (std::size_t pose = 0; pose < poseCount; ++pose)
        writeFlag(out, rows.contains(pose));
    const Armature& armature = rig.armature;
    const std::size_t slotCount = armature.imageSlots.size();
    const auto choiceCount =
        static_cast<std::uint16_t>(armature.skins.empty() ? armature.images.size() : armature.displayCount);
    std::span<const std::uint16_t> before = rig.restSlotRow;
    for (const auto& [pose, row] : rows) {
        for (std::size_t slot = 0; slot < slotCount; ++slot)
            if (writeFlag(out, row[slot] != before[slot]))
                out.writeBits(std::min(row[slot], choiceCount), format::indexBits(choiceCount + 1U));
        const auto order = std::span(row).subspan(slotCount);
        if (writeFlag(out, !std::ranges::equal(order, before.subspan(slotCount))))
            for (const std::uint16_t slot : order)
                out.writeBits(slot, format::indexBits(slotCount));
        before = row;
    }
}

} // namespace posepress::cutout
