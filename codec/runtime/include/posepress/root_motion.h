#pragma once

#include "pack.h"

namespace posepress::runtime {

/// The travel and heading that were taken out of a clip, which then plays in place. A view: the pack's bytes must
/// outlive it. It keeps no state and never allocates.
class RootMotion {
public:
    /// Checks the track, in time proportional to the clip's size. Do it once. A clip without root motion opens too, and
    /// then never moves. On failure this is unchanged.
    [[nodiscard]] Status open(const Pack& pack, std::uint32_t clipIndex) noexcept;

    [[nodiscard]] bool isEmpty() const noexcept { return keyCount_ == 0; }

    /// This times a bone's world matrix is where the bone was in the source. It turns only about Y. Each loop carries
    /// on from where the one before ends, and negative times run the same way back.
    [[nodiscard]] Transform at(double seconds, Playback playback = Playback::Clamp) const noexcept;
    /// The move from one time to another, earlier or later and across any number of loop ends, in the character's own
    /// space at the first: multiply its matrix by this, on the right. It is as precise far from the origin as near it.
    [[nodiscard]] Transform between(double fromSeconds, double toSeconds,
                                    Playback playback = Playback::Clamp) const noexcept;

    /// For tools. Each number runs straight from one key to the next, and two keys at one time are a cut.
    struct Key {
        double seconds = 0;
        double x = 0, y = 0, z = 0;
        /// It counts whole turns.
        double headingRadians = 0;
    };
    [[nodiscard]] std::uint32_t keyCount() const noexcept { return keyCount_; }
    /// `index` must be below keyCount().
    [[nodiscard]] Key key(std::uint32_t index) const noexcept;

private:
    [[nodiscard]] double field(std::uint32_t index, std::uint32_t number) const noexcept;
    [[nodiscard]] Key within(double seconds) const noexcept;

    const std::uint8_t* bytes_ = nullptr;
    std::uint32_t keyCount_ = 0;
    /// Of each field within a key, and last the size of a key.
    std::uint16_t firstBits_[6] = {};
    double durationSeconds_ = 0;
};

} // namespace posepress::runtime
