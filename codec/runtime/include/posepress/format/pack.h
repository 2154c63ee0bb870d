#pragma once

#include <cstddef>
#include <cstdint>

/// The layout of a .ppk, shared by the runtime and the encoders. docs/pack-format.md describes it in full.
namespace posepress::runtime::format {

inline constexpr std::uint32_t magic = 0x1A4B5050; // "PPK", then Ctrl-Z

/// Zeros that end every pack, so that decoders can load whole words and vectors from its last field.
inline constexpr std::size_t paddingBytes = 32;

struct PackHeader {
    std::uint32_t magic;
    std::uint32_t version;
    /// Of everything from the next field to the end of the entries' names.
    std::uint32_t checksum;
    std::uint32_t sizeBytes;
    std::uint32_t entryCount;
};
inline constexpr std::size_t checksumStart = offsetof(PackHeader, sizeBytes);

/// The directory lists entries in this order. A reader passes over kinds that it does not know.
enum class EntryKind : std::uint32_t {
    Skeleton = 0,
    Clip = 1,
    Sprites = 2,
    MotionDatabase = 3,
    Motion = 4,
    CutoutRig = 5,
    CutoutAnimation = 6,
    ClipMarks = 7,
    Events = 8,
    RootMotion = 9,
    CutoutEvents = 10,
};

/// Names follow the directory, and the entries' data follows the names. Each begins where the one before ends.
struct Entry {
    EntryKind kind;
    /// From the first name.
    std::uint32_t nameEnd;
    /// From the first entry's data.
    std::uint32_t dataEnd;
    std::uint32_t dataChecksum;
};

struct SkeletonHeader {
    /// What the rest poses leave out, since no bone in any of them turns, or is scaled.
    enum Omitted : std::uint8_t { Rotations = 1, Scales = 2 };

    std::uint16_t boneCount;
    std::uint16_t morphCount;
    /// The count in three bytes, and what is omitted in the fourth.
    std::uint32_t restPoses;

    std::uint32_t restPoseCount() const noexcept { return restPoses & 0xFFFFFFU; }
    std::uint8_t omitted() const noexcept { return static_cast<std::uint8_t>(restPoses >> 24U); }
};
inline constexpr std::uint16_t rootParent = 0xFFFF;

struct ClipHeader {
    /// The sections that not every clip has.
    enum Section : std::uint8_t { FrameTable = 1, KeyedTracks = 2 };

    std::uint8_t codec;
    std::uint8_t sections;
    std::uint16_t restPoseIndex;
    std::uint32_t frameCount;
    float framesPerSecond;
    float lastIntervalFrames;
};

static_assert(sizeof(PackHeader) == 20 && sizeof(Entry) == 16 && sizeof(SkeletonHeader) == 8 &&
              sizeof(ClipHeader) == 16);

/// A pose is a list of float values: ten for each bone, then one for each morph target.
inline constexpr std::uint32_t valuesPerBone = 10;
inline constexpr std::uint32_t translationValue = 4;
inline constexpr std::uint32_t scaleValue = 7;
inline constexpr std::uint32_t tracksPerBone = 3;

/// CRC-32 as in zlib and PNG.
std::uint32_t checksum(const std::uint8_t* bytes, std::size_t size) noexcept;

} // namespace posepress::runtime::format
