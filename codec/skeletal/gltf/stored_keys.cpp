#include "codec/skeletal/gltf/stored_keys.h"

#include <meshoptimizer.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace posepress {
namespace {

constexpr float fullShort = 32767;
constexpr std::size_t quaternionBytes = 8;

template <typename Number>
void putNumber(std::vector<std::uint8_t>& bytes, std::size_t index, Number number) {
    std::memcpy(&bytes[index * sizeof number], &number, sizeof number);
}

template <typename Number>
Number numberAt(const std::vector<std::uint8_t>& bytes, std::size_t index) {
    Number number{};
    std::memcpy(&number, &bytes[index * sizeof number], sizeof number);
    return number;
}

/// The library's own encoder gives each key another exponent, which spoils the differences between keys.
std::uint32_t withExponent(double value, int exponent) {
    constexpr double largestMantissa = 0x7FFFFF;
    while (std::abs(std::ldexp(value, -exponent)) > largestMantissa)
        ++exponent;
    const auto mantissa = static_cast<std::uint32_t>(std::lround(std::ldexp(value, -exponent)));
    return (mantissa & 0xFFFFFFU) | static_cast<std::uint32_t>(exponent) << 24U;
}

} // namespace

std::vector<std::uint8_t> storeNumbers(std::span<const float> values, KeyPrecision precision) {
    std::vector<std::uint8_t> bytes(values.size() * bytesPerNumber(precision.numbers));
    if (precision.numbers == KeyNumbers::QuaternionFilter) {
        meshopt_encodeFilterQuat(bytes.data(), values.size() / 4, quaternionBytes, precision.level, values.data());
        return bytes;
    }
    for (std::size_t index = 0; index < values.size(); ++index) {
        if (precision.numbers == KeyNumbers::Floats)
            putNumber(bytes, index, values[index]);
        else if (precision.numbers == KeyNumbers::Shorts)
            putNumber(bytes, index, static_cast<std::int16_t>(std::lround(values[index] * fullShort)));
        else
            putNumber(bytes, index, withExponent(values[index], precision.level));
    }
    return bytes;
}

std::vector<float> loadNumbers(std::vector<std::uint8_t> bytes, KeyNumbers numbers) {
    std::vector<float> values(bytes.size() / bytesPerNumber(numbers));
    if (numbers == KeyNumbers::QuaternionFilter)
        meshopt_decodeFilterQuat(bytes.data(), values.size() / 4, quaternionBytes);
    if (numbers == KeyNumbers::ExponentFilter)
        meshopt_decodeFilterExp(bytes.data(), values.size(), sizeof(float));
    for (std::size_t index = 0; index < values.size(); ++index)
        values[index] = bytesPerNumber(numbers) == sizeof(float)
                            ? numberAt<float>(bytes, index)
                            : std::max(-1.0F, static_cast<float>(numberAt<std::int16_t>(bytes, index)) / fullShort);
    return values;
}

} // namespace posepress
