#pragma once

#include <posepress/format/pack.h>
#include <posepress/pack.h>

namespace posepress::runtime::format {

struct Bytes {
    const std::uint8_t* data = nullptr;
    std::uint32_t size = 0;
};

/// The entries of one kind in an open pack. Finding them takes a binary search.
class EntryList {
public:
    EntryList(const Pack& pack, EntryKind kind) noexcept;

    [[nodiscard]] std::uint32_t count() const noexcept { return count_; }
    /// Every index must be below count().
    [[nodiscard]] std::string_view name(std::uint32_t index) const noexcept;
    [[nodiscard]] Bytes data(std::uint32_t index) const noexcept;
    /// Compares the checksum, in time proportional to the entry's size.
    [[nodiscard]] bool isIntact(std::uint32_t index) const noexcept;
    /// The entry's index, or notFound.
    [[nodiscard]] std::int32_t find(std::string_view name) const noexcept;

    /// For a kind of which a pack holds exactly one.
    [[nodiscard]] Status readOnlyEntry(Bytes& bytes) const noexcept;

private:
    [[nodiscard]] Entry entry(std::uint32_t place) const noexcept;
    /// Where the entry at this place in the directory starts.
    [[nodiscard]] Entry before(std::uint32_t place) const noexcept;
    [[nodiscard]] const std::uint8_t* names() const noexcept;
    [[nodiscard]] std::uint32_t countBelow(std::uint32_t kind) const noexcept;

    const std::uint8_t* pack_;
    std::uint32_t total_;
    std::uint32_t first_;
    std::uint32_t count_;
};

} // namespace posepress::runtime::format
