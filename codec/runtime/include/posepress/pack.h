#pragma once

#include "clip.h"
#include "skeleton.h"

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace posepress::runtime {

/// The newest version of the .ppk format that this runtime reads.
inline constexpr std::uint16_t formatVersion = 2;

enum class Status : std::uint8_t {
    Ok,
    NotAPack,
    NewerVersion,
    CutShort,
    ChecksumMismatch,
    Malformed,
    NoSuchClip,
    OtherContent
};

/// A phrase in English that completes "cannot read the pack: ".
[[nodiscard]] const char* describe(Status status) noexcept;

/// What a pack is for. Clips open through the pack, and the others through their own classes.
enum class Content : std::uint8_t { Clips, Sprites, MotionDatabase, CutoutRig };

namespace format {
class EntryList;
}

/// A .ppk file, used in place: from a memory map or any buffer, at any alignment. The caller owns the bytes and
/// keeps them unchanged for as long as the pack, its skeleton or its clips are used.
///
/// The bytes need not be trusted. Whatever opens with Status::Ok can be sampled without reading outside them.
class Pack {
public:
    /// Checks the directory and the skeleton. It does not touch the clips, so a map pages in only what is played.
    [[nodiscard]] Status open(const void* bytes, std::size_t size) noexcept;

    [[nodiscard]] Content content() const noexcept;
    [[nodiscard]] const Skeleton& skeleton() const noexcept { return skeleton_; }

    [[nodiscard]] std::uint32_t clipCount() const noexcept { return clipCount_; }
    [[nodiscard]] std::string_view clipName(std::uint32_t index) const noexcept;
    /// The clip's own share of the pack, without the skeleton and the directory.
    [[nodiscard]] std::uint32_t clipSizeBytes(std::uint32_t index) const noexcept;
    /// The clip's index, or notFound.
    [[nodiscard]] std::int32_t findClip(std::string_view name) const noexcept;

    /// Checks one clip, in time proportional to its size. Do it once and keep the clip. On failure `clip` is unchanged.
    [[nodiscard]] Status openClip(std::uint32_t index, Clip& clip) const noexcept;
    [[nodiscard]] Status openClip(std::string_view name, Clip& clip) const noexcept;

private:
    friend class format::EntryList;

    const std::uint8_t* bytes_ = nullptr;
    std::uint32_t entryCount_ = 0;
    std::uint32_t clipCount_ = 0;
    Skeleton skeleton_;
};

} // namespace posepress::runtime
