#include <posepress/format/bytes.h>
#include <posepress/format/pack.h>

namespace posepress::runtime::format {
namespace {

/// table[k][b] is the remainder of byte b followed by k zero bytes, so that four bytes are taken at a time.
struct Remainders {
    std::uint32_t table[4][256] = {};

    constexpr Remainders& fill() noexcept {
        for (std::uint32_t byte = 0; byte < 256; ++byte) {
            std::uint32_t remainder = byte;
            for (auto& row : table) {
                for (int bit = 0; bit < 8; ++bit)
                    remainder = (remainder >> 1U) ^ ((remainder & 1U) != 0 ? 0xEDB88320U : 0U);
                row[byte] = remainder;
            }
        }
        return *this;
    }
};

} // namespace

std::uint32_t checksum(const std::uint8_t* bytes, std::size_t size) noexcept {
#if defined(__wasm__)
    // The table takes microseconds to fill, and would be 4 KB of a download that does not compress.
    Remainders remainders;
    remainders.fill();
#else
    static constexpr Remainders remainders = Remainders().fill();
#endif
    const auto& table = remainders.table;
    std::uint32_t crc = 0xFFFFFFFFU;
    for (; size >= 4; size -= 4, bytes += 4) {
        crc ^= load<std::uint32_t>(bytes);
        crc = table[3][crc & 0xFFU] ^ table[2][(crc >> 8U) & 0xFFU] ^ table[1][(crc >> 16U) & 0xFFU] ^
              table[0][crc >> 24U];
    }
    for (; size > 0; --size, ++bytes)
        crc = (crc >> 8U) ^ table[0][(crc ^ *bytes) & 0xFFU];
    return ~crc;
}

} // namespace posepress::runtime::format
