#pragma once

#include <posepress/pack.h>

#include <optional>
#include <span>
#include <vector>

namespace posepress::testing {

/// Opens the bytes as a game would, whatever they hold, and uses all that opens. Gives the first failure.
runtime::Status playPack(std::span<const std::uint8_t> bytes);

/// The same, in memory that ends at a page which cannot be read, so that reading past a pack's end crashes.
runtime::Status playFenced(std::span<const std::uint8_t> bytes);

/// Gives a damaged pack the checksums of its new bytes, as far as its directory can be followed.
void mendChecksums(std::span<std::uint8_t> pack);

struct DamageOutcomes {
    int played = 0;
    int refused = 0;
};

/// Plays the pack with each byte in turn set to 0, to 255 and to two seeded values, behind valid checksums.
[[nodiscard]] DamageOutcomes playWithEachByteDamaged(std::span<const std::uint8_t> intact);

/// The first length that is not refused as cut short, or the first byte whose change goes unnoticed. Nothing if all is
/// well.
[[nodiscard]] std::optional<std::size_t> findUnnoticedDamage(std::span<const std::uint8_t> intact);

} // namespace posepress::testing
