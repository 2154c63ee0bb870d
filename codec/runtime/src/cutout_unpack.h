#pragma once

#include "cutout_data.h"

#include <posepress/format/bytes.h>
#include <posepress/format/cutout_baked.h>

#include <algorithm>

/// What unpacking both forms of an animation takes. Entries are packed into bits, and not trusted.
namespace posepress::runtime::format::cutout {

/// Gives zeros past the end, and remembers that it did.
class BitReader {
public:
    BitReader() = default;
    BitReader(const std::uint8_t* bytes, std::uint64_t size) noexcept : bytes_(bytes), end_(size * 8) {}

    std::uint32_t read(std::uint32_t count) noexcept {
        next_ += count;
        return isOverrun() ? 0 : loadBits(bytes_, next_ - count, count);
    }

    float readFloat() noexcept { return floatFromBits(read(32)); }
    /// A number behind its own width.
    std::uint32_t readNumber() noexcept { return read(read(widthBits)); }
    /// An exponential Golomb code: zeros, a one, and then as many more bits as the zeros and the order make.
    std::uint64_t readCode(std::uint32_t order) noexcept {
        std::uint32_t width = order;
        while (width <= maxCodeBits && read(1) == 0)
            ++width;
        if (width > maxCodeBits) {
            next_ = end_ + 1;
            return 0;
        }
        const std::uint64_t low = read(std::min(width, 32U));
        const std::uint64_t high = width > 32 ? read(width - 32) : 0;
        return (high << 32U | low) + (std::uint64_t{1} << width) - (std::uint64_t{1} << order);
    }
    /// Codes stand for 0, -1, 1, -2 and so on.
    double readSigned(std::uint32_t order) noexcept {
        const std::uint64_t code = readCode(order);
        const auto half = static_cast<double>((code + 1) >> 1U);
        return (code & 1U) != 0 ? -half : half;
    }
    void skip(std::uint64_t count) noexcept { next_ += count; }

    bool isOverrun() const noexcept { return next_ > end_; }
    std::uint64_t left() const noexcept { return isOverrun() ? 0 : end_ - next_; }

private:
    const std::uint8_t* bytes_ = nullptr;
    std::uint64_t next_ = 0;
    std::uint64_t end_ = 0;
};

class AnimationUnpacker {
public:
    AnimationUnpacker(const RigData& rig, AnimationData& animation, detail::Blocks& memory,
                      const Allocator& allocator) noexcept
        : rig_(rig), animation_(animation), memory_(memory), passing_(allocator) {}

protected:
    template <typename T>
    T* add(detail::Blocks& memory, std::uint64_t count) noexcept {
        T* array = addArray<T>(memory, count);
        isOutOfMemory_ |= array == nullptr;
        return array;
    }

    /// The count of key poses must be known to be in proportion to the entry.
    template <typename Header>
    bool start(const Header& header, std::uint32_t packedBytes) noexcept {
        animation_.rig = &rig_;
        animation_.framesPerSecond = header.framesPerSecond;
        animation_.poseCount = header.poseCount;
        animation_.packedBytes = packedBytes;
        animation_.playback = header.playCount == 0 ? Playback::Loop : Playback::Clamp;
        if (header.poseCount == 0 || !(std::isnormal(header.framesPerSecond) && header.framesPerSecond > 0))
            return false;
        animation_.poses = poses_ = add<KeyPose>(memory_, std::uint64_t{header.poseCount} + 1);
        return poses_ != nullptr;
    }

    float* addFrames() noexcept {
        auto* frames = add<float>(memory_, std::uint64_t{animation_.poseCount} + searchWindow);
        if (frames != nullptr)
            std::fill_n(frames + animation_.poseCount, searchWindow, HUGE_VALF);
        return frames;
    }

    /// `isSound` tells how all before the images and the order went.
    LoadStatus finish(bool isSound) noexcept {
        isSound = isSound && readSlotRows() && roundStillColours() && endsInZeros();
        if (isOutOfMemory_)
            return LoadFailure::OutOfMemory;
        if (!isSound)
            return Status::Malformed;
        animation_.durationSeconds = double{animation_.frames[animation_.poseCount - 1]} / animation_.framesPerSecond;
        return {};
    }

    const RigData& rig_;
    AnimationData& animation_;
    detail::Blocks& memory_;
    detail::Blocks passing_;
    bool isOutOfMemory_ = false;
    BitReader bits_;
    KeyPose* poses_ = nullptr;

private:
    /// Changes `row` into that of the next key pose that differs.
    bool readSlotRow(std::uint16_t* row, std::uint8_t* isListed) noexcept {
        const std::uint32_t slotCount = rig_.slotCount;
        for (std::uint32_t slot = 0; slot < slotCount; ++slot) {
            if (bits_.read(1) == 0)
                continue;
            const std::uint32_t image = bits_.read(indexBits(rig_.choiceCount() + 1));
            if (image > rig_.choiceCount())
                return false;
            row[slot] = image == rig_.choiceCount() ? noImage : static_cast<std::uint16_t>(image);
        }
        if (bits_.read(1) == 0)
            return true;
        std::fill_n(isListed, slotCount, std::uint8_t{0});
        for (std::uint32_t place = 0; place < slotCount; ++place) {
            const std::uint32_t slot = bits_.read(indexBits(slotCount));
            if (slot >= slotCount || isListed[slot]++ != 0)
                return false;
            row[slotCount + place] = static_cast<std::uint16_t>(slot);
        }
        return true;
    }

    bool readSlotRows() noexcept {
        std::uint32_t lastRow = 0;
        for (std::uint32_t pose = 0; pose < animation_.poseCount; ++pose)
            poses_[pose].slotRow = lastRow += bits_.read(1);
        if (std::uint64_t{lastRow} * rig_.slotCount > bits_.left())
            return false;
        const std::size_t rowSize = 2 * std::size_t{rig_.slotCount};
        auto* rows = add<std::uint16_t>(memory_, (std::uint64_t{lastRow} + 1) * rowSize);
        auto* isListed = add<std::uint8_t>(passing_, rig_.slotCount);
        if (rows == nullptr || isListed == nullptr)
            return false;
        animation_.slotRows = rows;
        std::copy_n(rig_.restSlotRow, rowSize, rows);
        for (std::uint32_t row = 0; row < lastRow; ++row, rows += rowSize) {
            std::copy_n(rows, rowSize, rows + rowSize);
            if (!readSlotRow(rows + rowSize, isListed))
                return false;
        }
        return true;
    }

    bool roundStillColours() noexcept {
        const GroupKeys& keys = animation_.groups[Colours];
        animation_.stillColours = rig_.restColours;
        if (keys.bases == rig_.restValues + rig_.groups[Colours].first)
            return true;
        auto* colours = add<SlotColour>(memory_, rig_.slotCount);
        if (colours != nullptr)
            roundColours(rig_, keys.bases, rig_.groups[Colours].size, colours);
        animation_.stillColours = colours;
        return colours != nullptr;
    }

    bool endsInZeros() noexcept {
        while (bits_.left() > 0) {
            if (bits_.read(static_cast<std::uint32_t>(std::min<std::uint64_t>(bits_.left(), 32))) != 0)
                return false;
        }
        return !bits_.isOverrun();
    }
};

[[nodiscard]] LoadStatus unpackBaked(Bytes entry, const RigData& rig, AnimationData& animation, detail::Blocks& memory,
                                     const Allocator& allocator) noexcept;

} // namespace posepress::runtime::format::cutout
