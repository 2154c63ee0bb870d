#include "motion_state.h"

namespace posepress::runtime {

using namespace format;
using namespace format::motion;

namespace {

bool openTable(Cursor& cursor, std::uint32_t columnCount, detail::PackedTable& table) noexcept {
    const std::uint8_t* widths = cursor.read(table.rowCount) ? cursor.take(columnCount) : nullptr;
    if (widths == nullptr)
        return false;
    std::uint32_t rowBits = 0;
    for (std::uint32_t column = 0; column < detail::PackedTable::maxColumns; ++column) {
        const std::uint32_t bits = column < columnCount ? widths[column] : 0;
        if (bits > 31)
            return false;
        rowBits += bits;
        table.columnStartBits[column + 1] = static_cast<std::uint8_t>(rowBits);
    }
    table.bits = cursor.take(bytesForBits(std::uint64_t{rowBits} * table.rowCount));
    // Rows that take no room could be claimed by the billion.
    return table.bits != nullptr && (rowBits > 0 || table.rowCount <= 1);
}

/// The bytes that a table's rows share out among themselves.
const std::uint8_t* takeRowData(Cursor& cursor, const detail::PackedTable& table, std::uint32_t endColumn) noexcept {
    for (std::uint32_t row = 0; row < table.rowCount; ++row) {
        if (cell(table, row, endColumn) < cellBefore(table, row, endColumn))
            return nullptr;
    }
    return cursor.take(cellBefore(table, table.rowCount, endColumn));
}

bool areWindowsValid(const detail::PackedTable& windows, std::uint32_t frameCount) noexcept {
    for (std::uint32_t row = 0; row < windows.rowCount; ++row) {
        const auto [first, last] = windowFrames(windows, row);
        if (last < first || last - first > maxWindowFrames || (last == first && windows.rowCount > 1))
            return false;
    }
    return windows.rowCount > 0 && cellBefore(windows, windows.rowCount, WindowLastFrame) == frameCount - 1;
}

bool arePlantsValid(const detail::PackedTable& plants, std::uint32_t frameCount, std::uint32_t legCount) noexcept {
    Plant before;
    for (std::uint32_t row = 0; row < plants.rowCount; ++row) {
        const Plant plant = plantAt(plants, row);
        const auto [first, last] = plant.frames;
        const bool isInOrder =
            plant.contact > before.contact || (plant.contact == before.contact && first >= before.frames.last);
        if (!isInOrder || plant.contact >= legCount || last == first || last - first > maxPlantFrames ||
            last >= frameCount)
            return false;
        before = plant;
    }
    return true;
}

bool areResidualsValid(const detail::PackedTable& residuals, std::uint32_t bodyCount) noexcept {
    for (std::uint32_t row = 0; row < residuals.rowCount; ++row) {
        if (cell(residuals, row, ResidualFrame) < cellBefore(residuals, row, ResidualFrame) ||
            cell(residuals, row, ResidualWidthLevel) > maxResidualWidthLevel ||
            cell(residuals, row, ResidualChannel) / 2 >= bodyCount)
            return false;
    }
    return true;
}

MotionHeader headerOf(const detail::MotionLayout& layout) noexcept {
    return layout.header == nullptr ? MotionHeader{} : load<MotionHeader>(layout.header);
}

} // namespace

bool MotionAccess::open(const MotionDatabase& database, const std::uint8_t* bytes, std::uint32_t size,
                        Motion& motion) noexcept {
    Cursor cursor(bytes, size);
    const auto shared = load<DatabaseHeader>(database.layout_.header);
    const Skeleton& skeleton = database.pack_.skeleton();
    MotionHeader header{};
    detail::MotionLayout layout;
    if (!cursor.read(header) || !header.timing.isValid() || header.restPoseIndex >= skeleton.restPoseCount() ||
        header.fadeFrames == 0 || !openTable(cursor, WindowColumnCount, layout.windows) ||
        !openTable(cursor, PlantColumnCount, layout.plants) ||
        !openTable(cursor, ResidualColumnCount, layout.residuals))
        return false;
    layout.header = bytes;
    layout.windowData = takeRowData(cursor, layout.windows, WindowEndByte);
    layout.plantData = takeRowData(cursor, layout.plants, PlantEndByte);
    if (layout.windowData == nullptr || layout.plantData == nullptr || cursor.left() != 0 ||
        !areWindowsValid(layout.windows, header.timing.frameCount) ||
        !arePlantsValid(layout.plants, header.timing.frameCount, shared.legCount) ||
        !areResidualsValid(layout.residuals, shared.bodyCount))
        return false;
    motion.skeleton_ = skeleton;
    motion.database_ = database.layout_;
    motion.layout_ = layout;
    return true;
}

std::uint32_t Motion::restPoseIndex() const noexcept {
    return headerOf(layout_).restPoseIndex;
}

std::uint32_t Motion::frameCount() const noexcept {
    return headerOf(layout_).timing.frameCount;
}

float Motion::framesPerSecond() const noexcept {
    return headerOf(layout_).timing.framesPerSecond;
}

double Motion::durationSeconds() const noexcept {
    return headerOf(layout_).timing.durationSeconds();
}

double Motion::frameSeconds(std::uint32_t frame) const noexcept {
    return headerOf(layout_).timing.frameSeconds(frame);
}

Playhead Motion::locate(double seconds, Playback playback) const noexcept {
    return headerOf(layout_).timing.locate(seconds, playback);
}

bool Motion::samplePose(Playhead playhead, MotionCache& cache, Transform* local, Finishing finishing) const noexcept {
    if (layout_.header == nullptr)
        return false;
    if (cache.state_ == nullptr || cache.state_->layout.header != layout_.header) {
        if (cache.memory_ == nullptr ||
            cache.sizeBytes_ < stateSizeBytes(load<DatabaseHeader>(database_.header), boneCount()))
            return false;
        cache.state_ = makeState(cache.memory_, skeleton_, database_, layout_);
    }
    MotionState& state = *cache.state_;
    playhead = clamped(playhead, state.header.timing.frameCount);
    sampleMarkers(state, playhead, finishing.mergesWindows);
    fitBodies(state);
    addResiduals(state, playhead);
    if (finishing.plantsFeet && layout_.plants.rowCount > 0) {
        placeJoints(state);
        findFootTargets(state, playhead);
        solveLegs(state);
    }
    placeJoints(state);
    writeLocalPose(state, boneCount(), local);
    return true;
}

bool Motion::isPlanted(Playhead playhead, std::uint32_t contact) const noexcept {
    playhead = clamped(playhead, frameCount());
    const std::uint32_t row = nextPlant(layout_.plants, contact, playhead);
    return row < plantCount() && plant(row).contact == contact && plant(row).frames.first <= playhead.frame;
}

Plant Motion::plant(std::uint32_t index) const noexcept {
    return plantAt(layout_.plants, index);
}

MotionWindow Motion::window(std::uint32_t index) const noexcept {
    const std::uint32_t lastCluster = load<DatabaseHeader>(database_.header).clusterCount - 1U;
    return {windowFrames(layout_.windows, index),
            windowSymbols(database_, layout_, index).readUpTo(ClusterContext, lastCluster)};
}

} // namespace posepress::runtime
