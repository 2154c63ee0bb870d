#pragma once

#include <cstdint>

/// Where the parts of a clip lie in its bytes, found once on opening. Not part of the runtime's interface.
namespace posepress::runtime::detail {

struct ClipShape {
    std::uint32_t boneCount = 0;
    std::uint32_t morphCount = 0;
    std::uint32_t frameCount = 0;
};

struct RestPose {
    const std::uint8_t* bytes = nullptr;
    /// SkeletonHeader::omitted.
    std::uint8_t omitted = 0;
};

/// When the frames of a clip fall, if they are not evenly spaced.
struct FrameTable {
    const std::uint8_t* bytes = nullptr;
    /// Zero if there is a time for every frame.
    std::uint32_t markCount = 0;
};

struct KeyedTracks {
    const std::uint8_t* bytes = nullptr;
    std::uint32_t count = 0;
};

struct FixedTracks {
    const std::uint8_t* descriptions = nullptr;
    const std::uint8_t* frames = nullptr;
    std::uint32_t count = 0;
    std::uint32_t frameBits = 0;
    /// Version 1 blends rotations along a straight line.
    bool blendsStraight = false;
    /// Every track is a bone's and is still, which is all that most adaptive clips have here.
    bool areStillBones = false;
};

/// Where the lists of an adaptive part begin, in bytes from its header.
struct PartLayout {
    std::uint32_t fineStills = 0, rotationBones = 0, axisMasks = 0, valueTargets = 0, links = 0, storedMasks = 0,
                  knotUnits = 0, knotWidths = 0, segmentEnds = 0;
    std::uint64_t knots = 0, segments = 0;
};

struct AdaptiveTracks {
    const std::uint8_t* parts = nullptr;
    /// Most clips have one part.
    PartLayout firstLayout;
    std::uint32_t partCount = 0;
    std::uint32_t segmentCount = 0;
    /// The width of a frame's number.
    std::uint32_t frameBits = 0;
};

struct AdaptiveTracksV1 {
    const std::uint8_t* groups = nullptr;
    const std::uint8_t* knotUnitCodes = nullptr;
    const std::uint8_t* knotWidths = nullptr;
    const std::uint8_t* segmentEnds = nullptr;
    const std::uint8_t* knots = nullptr;
    const std::uint8_t* segments = nullptr;
    std::uint32_t groupCount = 0;
    std::uint32_t laneCount = 0;
    std::uint32_t segmentCount = 0;
    std::uint32_t knotRowBytes = 0;
};

} // namespace posepress::runtime::detail
