#pragma once

#include <posepress/format/bytes.h>
#include <posepress/format/frame_timing.h>
#include <posepress/motion_database.h>

/// The layout of a motion database, shared by the runtime and the encoder. docs/database-format.md describes it.
namespace posepress::runtime::format::motion {

inline constexpr std::uint32_t databaseVersion = 1;

/// A cubic is stored by its Legendre terms, which unlike its Bézier points do not overlap in what they say.
inline constexpr std::uint32_t orders = 4;
/// A body's three markers, as their centre and the two axes of their triangle.
inline constexpr std::uint32_t valuesPerBody = 9;
inline constexpr std::uint32_t headingSteps = 128;

inline constexpr std::uint32_t maxWindowFrames = 256;
inline constexpr std::uint32_t maxPlantFrames = 128;
inline constexpr std::uint32_t maxLegs = 16;
inline constexpr std::uint32_t maxAxes = 1024;
inline constexpr std::uint32_t maxResidualWidthLevel = 4;

struct DatabaseHeader {
    std::uint16_t version;
    std::uint16_t bodyCount;
    std::uint16_t legCount;
    std::uint16_t clusterCount;
    /// How many of the pose axes each term of the cubic uses. The first uses all.
    std::uint16_t axisCounts[orders];
    float coefficientStep;
    float placeStepMetres;
    float residualStepMetres;
    float plantStepMetres;

    std::uint32_t markerValueCount() const noexcept { return bodyCount * valuesPerBody; }
    std::uint32_t windowValueCount() const noexcept {
        return std::uint32_t{axisCounts[0]} + axisCounts[1] + axisCounts[2] + axisCounts[3];
    }
    /// The mean pose and the pose axes come before the clusters' vectors.
    std::uint32_t firstClusterVector() const noexcept { return 1U + axisCounts[0]; }
};

/// A bone that moves, together with the bones below it that do not. Its markers sit where they weigh as it does.
struct Body {
    std::uint16_t bone;
    /// 1 if it moves against its parent's joint, as a root does, and 0 if it only turns.
    std::uint16_t translates;
    /// Takes X and Y along the triangle's axes, in the bone's space.
    Quat triangle;
    Vec3 centre;
    /// What the centre and the two axes are multiplied by, so that equal errors in them matter equally.
    float weights[3];
    /// How far a turn of one radian moves what hangs on the bone.
    float leverMetres;
};

struct Leg {
    /// Bodies, each an ancestor of the next.
    std::uint16_t hip;
    std::uint16_t knee;
    std::uint16_t foot;
    std::uint16_t unused;
    /// What the knee bends about, in its own space.
    Vec3 hinge;
    float lengthMetres;
    /// Turns the foot's angles into distances.
    float footLeverMetres;
};

struct MotionHeader {
    FrameTiming timing;
    std::uint16_t restPoseIndex;
    /// Over how many frames a foot is drawn to a plant, and let go after it.
    std::uint16_t fadeFrames;
    /// Windows and plants are placed relative to this.
    Vec3 origin;
};

static_assert(sizeof(DatabaseHeader) == 32 && sizeof(Body) == 48 && sizeof(Leg) == 28 && sizeof(MotionHeader) == 28);

enum WindowColumn : std::uint32_t { WindowLastFrame, WindowEndByte, WindowColumnCount };
enum PlantColumn : std::uint32_t { PlantLeg, PlantFirstFrame, PlantSpan, PlantEndByte, PlantColumnCount };
/// A channel is twice a body for its rotation, and one more for its position. Then come three signed values.
enum ResidualColumn : std::uint32_t {
    ResidualFrame,
    ResidualWidthLevel,
    ResidualChannel,
    ResidualX,
    ResidualColumnCount = 6
};

inline std::uint32_t cell(const detail::PackedTable& table, std::uint32_t row, std::uint32_t column) noexcept {
    const std::uint8_t* starts = table.columnStartBits;
    return loadBits(table.bits, std::uint64_t{row} * starts[detail::PackedTable::maxColumns] + starts[column],
                    static_cast<std::uint32_t>(starts[column + 1] - starts[column]));
}

/// The cell of the row before, for columns that hold where something ends.
inline std::uint32_t cellBefore(const detail::PackedTable& table, std::uint32_t row, std::uint32_t column) noexcept {
    return row == 0 ? 0 : cell(table, row - 1, column);
}

/// The first row for which `isBefore` is false. It must be true for all rows before that.
template <typename IsBefore>
std::uint32_t firstRowNot(const detail::PackedTable& table, IsBefore isBefore) noexcept {
    std::uint32_t low = 0;
    for (std::uint32_t high = table.rowCount; low < high;) {
        const std::uint32_t middle = low + (high - low) / 2;
        if (isBefore(middle))
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

inline FrameRange windowFrames(const detail::PackedTable& windows, std::uint32_t row) noexcept {
    return {cellBefore(windows, row, WindowLastFrame), cell(windows, row, WindowLastFrame)};
}

inline Plant plantAt(const detail::PackedTable& plants, std::uint32_t row) noexcept {
    const std::uint32_t first = cell(plants, row, PlantFirstFrame);
    return {{first, first + cell(plants, row, PlantSpan)}, cell(plants, row, PlantLeg)};
}

/// 0, 1, 2, 3 give 0, -1, 1, -2.
inline std::int32_t signedOf(std::uint32_t zigzag) noexcept {
    return static_cast<std::int32_t>(zigzag >> 1U) ^ -static_cast<std::int32_t>(zigzag & 1U);
}

/// Values of a basis vector are stored in groups, each with the fewest bits that hold it, from 0 to 15.
inline constexpr std::uint32_t groupValues = 16;

constexpr std::uint32_t groupCount(std::uint32_t values) noexcept {
    return (values + groupValues - 1) / groupValues;
}

constexpr std::uint32_t padded(std::uint32_t values) noexcept {
    return groupCount(values) * groupValues;
}

inline std::uint32_t groupBits(const std::uint8_t* vector, std::uint32_t group) noexcept {
    return (vector[group / 2] >> (group % 2 * 4)) & 15U;
}

/// The step of a window's coefficients. A longer window answers for more frames, and so gets a finer one.
inline float windowStep(float coefficientStep, std::uint32_t spanFrames) noexcept {
    return coefficientStep / std::sqrt(static_cast<float>(spanFrames > 0 ? spanFrames : 1));
}

/// The step of a plant's cosine terms, in half octaves.
inline float plantStep(float plantStepMetres, std::int32_t level) noexcept {
    return plantStepMetres * std::exp2(static_cast<float>(level) / 2);
}

/// A plant's reference is stored this much more coarsely than its edges, since the first cosine term corrects it.
inline constexpr float referenceSteps = 8;
/// A foot's position, and then its turn times its lever.
inline constexpr std::uint32_t plantChannels = 6;

} // namespace posepress::runtime::format::motion

namespace posepress::runtime::format {

/// Lets the encoder try a motion before it is in a pack. The bytes are followed by a pack's padding.
struct MotionAccess {
    [[nodiscard]] static bool open(const MotionDatabase& database, const std::uint8_t* bytes, std::uint32_t size,
                                   Motion& motion) noexcept;
};

} // namespace posepress::runtime::format
