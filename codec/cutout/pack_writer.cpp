#include "codec/cutout/pack_writer.h"

#include "codec/cutout/bit_fields.h"
#include "codec/cutout/slot_rows.h"

namespace posepress::cutout {
namespace {

using namespace format;
using runtime::format::EntryKind;

void writeNumber(ByteWriter& out, std::uint32_t value) {
    const auto width = static_cast<std::uint32_t>(std::bit_width(value));
    out.writeBits(width, widthBits);
    out.writeBits(value, width);
}

/// Steps count from the rest value, which therefore stays exact.
double stepsFromRest(double value, float restValue, std::uint32_t code) {
    return std::round((value - restValue) / stepSize(code));
}

struct PackedColumn {
    ColumnMode mode = ColumnMode::Rest;
    std::uint32_t stepCode = 0;
    double firstStep = 0;
    std::uint32_t width = 0;

    [[nodiscard]] bool moves() const { return mode == ColumnMode::Floats || width > 0; }
};

PackedColumn packColumn(std::span<const float> values, float restValue, double step) {
    if (values.empty())
        return {};
    const PackedColumn exact{values.size() == 1 ? ColumnMode::OneFloat : ColumnMode::Floats};
    const std::optional<std::uint32_t> code = codeWithin(step);
    if (!code)
        return exact;
    const auto [lowest, highest] = std::ranges::minmax(values);
    const double first = stepsFromRest(lowest, restValue, *code);
    const double range = stepsFromRest(highest, restValue, *code) - first;
    if (first == 0 && range == 0)
        return {};
    if (std::abs(first) >= 0x1p24 || range >= 1U << maxWidth)
        return exact;
    // A small movement that straddles two steps is as well served by its middle, on a finer step.
    constexpr std::uint32_t quarter = 16;
    if (range > 0 && highest - lowest <= 0.75 * stepSize(*code) && *code >= quarter)
        return {ColumnMode::Steps, *code - quarter,
                stepsFromRest((double{lowest} + highest) / 2, restValue, *code - quarter)};
    return {ColumnMode::Steps, *code, first,
            static_cast<std::uint32_t>(std::bit_width(static_cast<std::uint32_t>(range)))};
}

void writeColumn(ByteWriter& out, const PackedColumn& column, std::span<const float> values, float restValue) {
    out.writeBits(static_cast<std::uint32_t>(column.mode), 2);
    if (column.mode == ColumnMode::Steps) {
        out.writeBits(column.stepCode, stepCodeBits);
        writeFlag(out, column.firstStep < 0);
        writeNumber(out, static_cast<std::uint32_t>(std::abs(column.firstStep)));
        out.writeBits(column.width, widthBits);
        for (const float value : column.width > 0 ? values : values.first(0))
            out.writeBits(
                static_cast<std::uint32_t>(stepsFromRest(value, restValue, column.stepCode) - column.firstStep),
                column.width);
    } else if (column.mode != ColumnMode::Rest) {
        for (const float value : values)
            writeFloat(out, value);
    }
}

/// Gives the lanes that still move once rounded.
std::vector<std::size_t> writeGroup(ByteWriter& out, const KeyGroup& group, std::span<const float> restValues,
                                    std::span<const double> steps) {
    std::vector<PackedColumn> packed;
    std::vector<std::size_t> movingLanes;
    for (std::size_t i = 0; i < group.columns.size(); ++i)
        if (packed.emplace_back(packColumn(group.columns[i], restValues[i], steps.empty() ? 0 : steps[i])).moves())
            movingLanes.push_back(i % group.curves.size());
    if (writeFlag(out, std::ranges::count(packed, ColumnMode::Rest, &PackedColumn::mode) < std::ssize(packed)))
        for (std::size_t i = 0; i < packed.size(); ++i)
            writeColumn(out, packed[i], group.columns[i], restValues[i]);
    return movingLanes;
}

/// `latest` has the curve that was last written for each lane.
void writeCurves(ByteWriter& out, const KeyGroup& group, std::span<const std::size_t> movingLanes, std::size_t pose,
                 std::uint32_t curveBits, std::vector<std::uint32_t>& latest) {
    const auto suitsAll = [&](std::uint32_t curve) {
        return std::ranges::all_of(movingLanes, [&](std::size_t lane) {
            return group.curves[lane][pose] == curve || group.curves[lane][pose] == anyCurve;
        });
    };
    const std::uint32_t shared = suitsAll(linearCurve) ? linearCurve : suitsAll(stepCurve) ? stepCurve : curvePerLane;
    out.writeBits(shared, 2);
    if (shared != curvePerLane)
        return;
    const std::vector<std::uint32_t> before = latest;
    for (const std::size_t lane : movingLanes)
        if (group.curves[lane][pose] != anyCurve)
            latest[lane] = group.curves[lane][pose];
    for (std::size_t lane = 0; lane < latest.size(); ++lane)
        if (writeFlag(out, latest[lane] != before[lane]))
            out.writeBits(latest[lane], curveBits);
}

void writeTimes(ByteWriter& out, const KeyedAnimation& animation) {
    const std::vector<float>& frames = animation.frames;
    for (std::size_t pose = 1; pose < frames.size(); ++pose) {
        if (writeFlag(out, frames[pose] != std::floor(frames[pose])))
            writeFloat(out, frames[pose]);
        else
            writeNumber(out, static_cast<std::uint32_t>(frames[pose] - std::floor(frames[pose - 1])));
    }
    for (const Tween& tween : animation.tweens) {
        out.writeBits(tween.shape, indexBits(animation.shapes.size()));
        out.writeBits(tween.firstPose, indexBits(frames.size()));
        out.writeBits(tween.lastPose, indexBits(frames.size()));
    }
}

} // namespace

double stepForBits(std::span<const float> column, float restValue, int bits) {
    if (column.size() < 2 || bits > static_cast<int>(maxWidth))
        return 0;
    const auto [lowest, highest] = std::ranges::minmax(column);
    const double lastStep = std::ldexp(1, bits) - 1;
    std::uint32_t code = codeWithin((double{highest} - lowest) / lastStep).value_or(0);
    const auto fits = [&, lowest = lowest, highest = highest] {
        const double first = stepsFromRest(lowest, restValue, code);
        return stepsFromRest(highest, restValue, code) - first <= lastStep && std::abs(first) < 0x1p24;
    };
    while (code < lastStepCode && !fits())
        ++code;
    return stepSize(code);
}

PackEntry writeAnimation(const KeyedArmature& rig, const KeyedAnimation& animation, const Steps& steps) {
    const auto count = [](const auto& list) { return static_cast<std::uint32_t>(list.size()); };
    ByteWriter out;
    out.write(AnimationHeader{0, animation.playCount, animation.framesPerSecond, count(animation.frames),
                              count(animation.shapes), count(animation.tweens)});
    for (const Shape& shape : animation.shapes)
        out.write(shape);
    writeTimes(out, animation);

    PerGroup<std::vector<std::size_t>> movingLanes;
    PerGroup<std::vector<std::uint32_t>> latestCurves;
    std::size_t laneCount = 0;
    for (std::size_t group = 0; group < groupCount; ++group) {
        movingLanes[group] = writeGroup(out, animation.groups[group], rig.restValues[group], steps[group]);
        latestCurves[group].assign(rig.laneCount(group), linearCurve);
        laneCount += rig.laneCount(group);
    }
    for (std::size_t pose = 0; pose + 1 < animation.frames.size(); ++pose)
        for (std::size_t group = 0; group < groupCount; ++group)
            if (!movingLanes[group].empty())
                writeCurves(out, animation.groups[group], movingLanes[group], pose,
                            indexBits(firstTween + animation.tweens.size()), latestCurves[group]);
    writeSlotRows(out, rig, animation.frames.size(), animation.slotRows);

    std::vector<std::uint8_t> bytes = std::move(out).take();
    bytes.resize(std::max(bytes.size(), (animation.frames.size() * laneCount + lanesPerByte - 1) / lanesPerByte));
    return {EntryKind::CutoutAnimation, animation.name, std::move(bytes)};
}

} // namespace posepress::cutout
