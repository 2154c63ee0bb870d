#include "tests/support/damaged_packs.h"

#include <algorithm>
#include <posepress/format/bytes.h>
#include <posepress/format/pack.h>
#include <random>
#include <stdexcept>
#include <sys/mman.h>

namespace posepress::testing {

using namespace runtime::format;
using runtime::Status;

Status playFenced(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t size = 1 << 20;
    static std::uint8_t* const fence = [] {
        auto* start = static_cast<std::uint8_t*>(
            mmap(nullptr, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0));
        mprotect(start + size, size, PROT_NONE);
        return start + size;
    }();
    if (bytes.size() > size)
        throw std::length_error("the pack is too large for the fenced memory");
    return playPack({std::copy_backward(bytes.begin(), bytes.end(), fence), bytes.size()});
}

DamageOutcomes playWithEachByteDamaged(std::span<const std::uint8_t> intact) {
    std::mt19937 random(5);
    DamageOutcomes outcomes;
    for (std::size_t trial = 0; trial < 4 * intact.size(); ++trial) {
        std::vector damaged(intact.begin(), intact.end());
        damaged[trial / 4] = static_cast<std::uint8_t>(trial % 4 == 0 ? 0 : trial % 4 == 1 ? 255 : random());
        mendChecksums(damaged);
        const Status status = playFenced(damaged);
        outcomes.played += status == Status::Ok ? 1 : 0;
        outcomes.refused += status == Status::Malformed ? 1 : 0;
    }
    return outcomes;
}

std::optional<std::size_t> findUnnoticedDamage(std::span<const std::uint8_t> intact) {
    std::vector bytes(intact.begin(), intact.end());
    for (std::size_t index = 0; index < bytes.size(); ++index) {
        bytes[index] ^= 0x10U;
        if (playFenced(intact.first(index)) != (index < sizeof magic ? Status::NotAPack : Status::CutShort) ||
            playFenced(bytes) == Status::Ok)
            return index;
        bytes[index] ^= 0x10U;
    }
    return std::nullopt;
}

} // namespace posepress::testing
