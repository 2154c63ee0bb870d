// Turns an animation's entry into aligned key poses.
#include "cutout_unpack.h"

#include <posepress/format/cutout_curves.h>

#include <algorithm>

namespace posepress::runtime::format::cutout {
namespace {

struct Column {
    /// 0 for one that never moves, and 32 for floats.
    std::uint32_t width = 0;
    float step = 0;
    BitReader keys;
};

struct Tween {
    Shape shape{};
    std::uint32_t firstPose = 0, lastPose = 0;
    /// The key pose after the one at which it was last used, and its curve index there.
    std::uint32_t usedUntil = 0;
    std::uint16_t index = 0;
};

class Unpacker : AnimationUnpacker {
public:
    using AnimationUnpacker::AnimationUnpacker;

    LoadStatus unpack(Bytes entry) noexcept {
        Cursor cursor(entry.data, entry.size);
        if (!cursor.read(header_))
            return Status::Malformed;
        if (header_.features != 0)
            return Status::NewerVersion;
        const std::uint8_t* shapes = cursor.take(std::uint64_t{header_.shapeCount} * sizeof(Shape));
        bits_ = {cursor.next(), cursor.left()};
        const std::uint64_t keyedLanes = std::uint64_t{header_.poseCount} * rig_.laneCount;
        if (shapes == nullptr || header_.tweenCount > bits_.left() || keyedLanes > entry.size * lanesPerByte ||
            keyedLanes >= 1U << 30U)
            return Status::Malformed;

        bool isSound = start(header_, entry.size) && readFrames() && readTweens(shapes);
        for (std::uint32_t group = 0; group < groupCount; ++group)
            isSound = isSound && readGroup(group);
        return finish(isSound && readCurves());
    }

private:
    bool readFrames() noexcept {
        float* frames = addFrames();
        if (frames == nullptr)
            return false;
        for (std::uint32_t pose = 1; pose < header_.poseCount; ++pose) {
            const float before = frames[pose - 1];
            const bool isWhole = bits_.read(1) == 0;
            frames[pose] = isWhole ? std::floor(before) + static_cast<float>(bits_.readNumber()) : bits_.readFloat();
            if (!(frames[pose] > before && std::isfinite(frames[pose])))
                return false;
        }
        animation_.frames = frames;
        return true;
    }

    bool readTweens(const std::uint8_t* shapes) noexcept {
        tweens_ = add<Tween>(passing_, header_.tweenCount);
        for (std::uint32_t index = 0; tweens_ != nullptr && index < header_.tweenCount; ++index) {
            const std::uint32_t shape = bits_.read(indexBits(header_.shapeCount));
            const std::uint32_t first = bits_.read(indexBits(header_.poseCount));
            const std::uint32_t last = bits_.read(indexBits(header_.poseCount));
            if (shape >= header_.shapeCount || first >= last || last >= header_.poseCount)
                return false;
            tweens_[index] = {load<Shape>(shapes, shape), first, last};
        }
        return tweens_ != nullptr;
    }

    /// `base` comes as the rest value.
    bool readColumn(Column& column, float& base) noexcept {
        const auto mode = static_cast<ColumnMode>(bits_.read(2));
        if (mode == ColumnMode::OneFloat) {
            base = bits_.readFloat();
        } else if (mode == ColumnMode::Floats) {
            column.width = 32;
        } else if (mode == ColumnMode::Steps) {
            const double step = stepSize(bits_.read(stepCodeBits));
            const double sign = bits_.read(1) == 0 ? 1 : -1;
            base = static_cast<float>(base + sign * bits_.readNumber() * step);
            column.step = static_cast<float>(step);
            column.width = bits_.read(widthBits);
            if (column.width > maxWidth)
                return false;
        }
        column.keys = bits_;
        bits_.skip(std::uint64_t{column.width} * header_.poseCount);
        return !bits_.isOverrun();
    }

    bool readGroup(std::uint32_t group) noexcept {
        const GroupLayout& layout = rig_.groups[group];
        GroupKeys& keys = animation_.groups[group];
        keys.bases = rig_.restValues + layout.first;
        if (bits_.read(1) == 0)
            return true;
        auto* columns = add<Column>(passing_, layout.size);
        auto* bases = add<float>(memory_, layout.size);
        if (columns == nullptr || bases == nullptr)
            return false;
        std::copy_n(keys.bases, layout.size, bases);
        keys.bases = bases;

        std::uint32_t widest = 0;
        for (std::uint32_t channel = 0; channel < channelCounts[group]; ++channel) {
            for (std::uint32_t lane = 0; lane < layout.laneCount; ++lane) {
                const std::uint32_t value = channel * layout.stride + lane;
                if (!readColumn(columns[value], bases[value]))
                    return false;
                widest = std::max(widest, columns[value].width);
                if (columns[value].width > 0)
                    keys.movingCount = roundUp(value + 1, blockValues);
            }
        }
        return widest == 0 || (widest <= 16 ? fillCodes(columns, keys) : fillFloats(columns, keys));
    }

    bool fillCodes(Column* columns, GroupKeys& keys) noexcept {
        auto* codes = add<std::uint16_t>(memory_, std::uint64_t{keys.movingCount} * header_.poseCount);
        auto* steps = add<float>(memory_, keys.movingCount);
        if (codes == nullptr || steps == nullptr)
            return false;
        keys.codes = codes;
        keys.steps = steps;
        for (std::uint32_t value = 0; value < keys.movingCount; ++value)
            steps[value] = columns[value].step;
        for (std::uint32_t pose = 0; pose < header_.poseCount; ++pose) {
            for (Column* column = columns; column != columns + keys.movingCount; ++column)
                *codes++ = column->width == 0 ? 0 : static_cast<std::uint16_t>(column->keys.read(column->width));
        }
        return true;
    }

    bool fillFloats(Column* columns, GroupKeys& keys) noexcept {
        auto* floats = add<float>(memory_, std::uint64_t{keys.movingCount} * header_.poseCount);
        keys.floats = floats;
        for (std::uint32_t pose = 0; floats != nullptr && pose < header_.poseCount; ++pose) {
            for (std::uint32_t value = 0; value < keys.movingCount; ++value) {
                Column& column = columns[value];
                const std::uint32_t bits = column.width == 0 ? 0 : column.keys.read(column.width);
                *floats++ = column.width == 32 ? floatFromBits(bits)
                                               : keys.bases[value] + column.step * static_cast<float>(bits);
            }
        }
        return floats != nullptr;
    }

    /// The curve index that a lane has at a key pose. A tween's first use there gives it a shape of its own.
    std::uint16_t placeCurve(std::uint32_t curve, std::uint32_t pose) noexcept {
        if (curve < firstTween)
            return static_cast<std::uint16_t>(curve);
        Tween& tween = tweens_[curve - firstTween];
        if (pose < tween.firstPose || pose >= tween.lastPose)
            return linearCurve;
        if (tween.usedUntil != pose + 1) {
            tween.usedUntil = pose + 1;
            tween.index = static_cast<std::uint16_t>(firstTween + shapeCount_ - poses_[pose].firstShape);
            const float* frames = animation_.frames;
            const double start = frames[tween.firstPose];
            const double span = frames[tween.lastPose] - start;
            if (shapes_ != nullptr)
                shapes_[shapeCount_] =
                    partOf(tween.shape, (frames[pose] - start) / span, (frames[pose + 1] - start) / span);
            ++shapeCount_;
        }
        return tween.index;
    }

    bool readLaneCurves(std::uint32_t pose, std::uint32_t laneCount, std::uint32_t* curves) noexcept {
        const std::uint64_t curveCount = std::uint64_t{firstTween} + header_.tweenCount;
        for (std::uint32_t lane = 0; lane < laneCount; ++lane, ++indexCount_) {
            if (bits_.read(1) != 0)
                curves[lane] = bits_.read(std::min(indexBits(curveCount), 32U));
            if (curves[lane] >= curveCount)
                return false;
            const std::uint16_t index = placeCurve(curves[lane], pose);
            if (indices_ != nullptr)
                indices_[indexCount_] = index;
        }
        return true;
    }

    /// Only counts until there are arrays to fill. `curves` has room for each lane's latest.
    bool walkCurves(std::uint32_t* curves) noexcept {
        shapeCount_ = indexCount_ = 0;
        std::fill_n(curves, rig_.laneCount, linearCurve);
        std::for_each(tweens_, tweens_ + header_.tweenCount, [](Tween& tween) { tween.usedUntil = 0; });
        for (std::uint32_t pose = 0; pose + 1 < header_.poseCount; ++pose) {
            std::uint32_t firstLane = 0;
            for (std::uint32_t group = 0; group < groupCount; firstLane += rig_.groups[group++].laneCount) {
                if (animation_.groups[group].movingCount == 0)
                    continue;
                const std::uint32_t shared = bits_.read(2);
                poses_[pose].curves[group] = shared == curvePerLane ? curvePerLane + indexCount_ : shared;
                if (shared > curvePerLane ||
                    (shared == curvePerLane && !readLaneCurves(pose, rig_.groups[group].laneCount, curves + firstLane)))
                    return false;
            }
            poses_[pose + 1].firstShape = shapeCount_;
        }
        poses_[header_.poseCount].firstShape = shapeCount_;
        return !bits_.isOverrun();
    }

    bool readCurves() noexcept {
        const BitReader start = bits_;
        auto* curves = add<std::uint32_t>(passing_, rig_.laneCount);
        if (curves == nullptr || !walkCurves(curves))
            return false;
        animation_.shapes = shapes_ = add<Shape>(memory_, shapeCount_);
        animation_.curveIndices = indices_ = add<std::uint16_t>(memory_, indexCount_);
        bits_ = start;
        return !isOutOfMemory_ && walkCurves(curves);
    }

    AnimationHeader header_{};
    Tween* tweens_ = nullptr;
    Shape* shapes_ = nullptr;
    std::uint16_t* indices_ = nullptr;
    std::uint32_t shapeCount_ = 0;
    std::uint32_t indexCount_ = 0;
};

} // namespace

LoadStatus unpackAnimation(Bytes entry, const RigData& rig, AnimationData& animation, detail::Blocks& memory,
                           const Allocator& allocator) noexcept {
    if (entry.size >= sizeof(BakedHeader) && load<BakedHeader>(entry.data).features == bakedForm)
        return unpackBaked(entry, rig, animation, memory, allocator);
    return Unpacker(rig, animation, memory, allocator).unpack(entry);
}

} // namespace posepress::runtime::format::cutout
