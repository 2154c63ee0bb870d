#pragma once

#include "codec/io/files.h"

#include <QtEndian>

#include <utility>

namespace posepress::sprites {

/// Reads an image file from front to back. Throws Error at its end.
class ByteWalker {
public:
    explicit ByteWalker(std::span<const std::uint8_t> bytes) : left_(bytes) {}

    [[nodiscard]] bool isAtEnd() const { return left_.empty(); }

    std::span<const std::uint8_t> take(std::size_t size) {
        if (size > left_.size())
            throw Error("the image is cut short");
        return std::exchange(left_, left_.subspan(size)).first(size);
    }
    std::span<const std::uint8_t> takeRest() { return take(left_.size()); }

    std::uint8_t byte() { return take(1)[0]; }
    std::uint16_t word() { return little<std::uint16_t>(); }
    template <typename Number>
    Number little() {
        return qFromLittleEndian<Number>(take(sizeof(Number)).data());
    }
    template <typename Number>
    Number big() {
        return qFromBigEndian<Number>(take(sizeof(Number)).data());
    }

private:
    std::span<const std::uint8_t> left_;
};

[[noreturn]] inline void refuseAsDamaged(const std::string& cause) {
    throw Error("the image is damaged (" + cause + ")");
}

} // namespace posepress::sprites
