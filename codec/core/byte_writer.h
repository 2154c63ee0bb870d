#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <type_traits>
#include <vector>

namespace posepress {

/// Builds little-endian data from whole values and bit fields. A whole value starts on the next byte.
class ByteWriter {
public:
    template <typename T>
    void write(const T& value) {
        static_assert(std::is_trivially_copyable_v<T>);
        writeBytes({reinterpret_cast<const std::uint8_t*>(&value), sizeof value});
    }

    void writeBytes(std::span<const std::uint8_t> bytes) {
        alignToByte();
        const std::size_t start = bytes_.size();
        bytes_.resize(start + bytes.size());
        if (!bytes.empty())
            std::memcpy(&bytes_[start], bytes.data(), bytes.size());
    }

    void writeText(std::string_view text) {
        writeBytes({reinterpret_cast<const std::uint8_t*>(text.data()), text.size()});
    }

    /// The low `count` bits of `value`, up to 32, lowest first.
    void writeBits(std::uint32_t value, std::uint32_t count) {
        std::uint64_t pending = value & ((std::uint64_t{1} << count) - 1);
        if (freeBits_ > 0)
            bytes_.back() |= static_cast<std::uint8_t>(pending << (8 - freeBits_));
        pending >>= freeBits_;
        for (; freeBits_ < count; freeBits_ += 8, pending >>= 8U)
            bytes_.push_back(static_cast<std::uint8_t>(pending));
        freeBits_ -= count;
    }

    void alignToByte() { freeBits_ = 0; }

    [[nodiscard]] std::size_t size() const { return bytes_.size(); }
    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return bytes_; }
    [[nodiscard]] std::vector<std::uint8_t> take() && { return std::move(bytes_); }

private:
    std::vector<std::uint8_t> bytes_;
    std::uint32_t freeBits_ = 0;
};

} // namespace posepress
