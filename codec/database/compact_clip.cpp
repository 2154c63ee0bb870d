#include "codec/database/compact_clip.h"

#include <cstring>

namespace posepress::database {
namespace {

/// Bits, since as floats 0 and -0 would pass for the same.
std::uint32_t bitsAt(std::span<const Transform> pose, std::size_t place) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &std::as_bytes(pose)[place * sizeof bits], sizeof bits);
    return bits;
}

} // namespace

CompactClip::CompactClip(Clip clip) : outline_(std::move(clip)) {
    const std::span<const Transform> first = outline_.pose(0);
    std::vector<std::uint32_t> changes(first.size_bytes() / sizeof(float));
    for (std::size_t frame = 1; frame < outline_.frameCount; ++frame) {
        const std::span<const Transform> pose = outline_.pose(frame);
        for (std::size_t place = 0; place < changes.size(); ++place)
            changes[place] |= bitsAt(pose, place) ^ bitsAt(first, place);
    }
    for (std::uint32_t place = 0; place < changes.size(); ++place) {
        if (changes[place] != 0)
            changingPlaces_.push_back(place);
    }
    changingBits_.reserve(changingPlaces_.size() * outline_.frameCount);
    for (std::size_t frame = 0; frame < outline_.frameCount; ++frame) {
        for (const std::uint32_t place : changingPlaces_)
            changingBits_.push_back(bitsAt(outline_.pose(frame), place));
    }
    outline_.poses = std::vector(first.begin(), first.end());
}

Clip CompactClip::expanded() const {
    Clip clip = outline_;
    clip.poses.clear();
    clip.poses.reserve(clip.frameCount * clip.boneCount);
    auto bits = changingBits_.begin();
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        clip.poses.insert(clip.poses.end(), outline_.poses.begin(), outline_.poses.end());
        const std::span<std::byte> pose = std::as_writable_bytes(clip.pose(frame));
        for (const std::uint32_t place : changingPlaces_)
            std::memcpy(&pose[place * sizeof(float)], &*bits++, sizeof(float));
    }
    return clip;
}

std::size_t CompactClip::sizeBytes() const {
    return std::span(outline_.poses).size_bytes() + std::span(outline_.weights).size_bytes() +
           std::span(changingPlaces_).size_bytes() + std::span(changingBits_).size_bytes();
}

} // namespace posepress::database
