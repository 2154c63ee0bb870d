#pragma once

#include "app/document/clips/clip_document.h"
#include "app/studio/common/settings_form.h"

/// The sliders that the settings for all bones and those for single bones have in common.
namespace posepress {

[[nodiscard]] inline BitsSlider* makeBitsSlider() {
    return new BitsSlider({minBits, maxPackedBits, floatBits});
}

[[nodiscard]] inline LogSlider* makeToleranceSlider() {
    constexpr ValueRange usualMm{0.001, 100};
    return new LogSlider(usualMm, {minToleranceMm, maxToleranceMm}, LogSlider::tr("mm"));
}

[[nodiscard]] inline LogSlider* makeShellSlider() {
    constexpr ValueRange usualCm{0.1, 1000};
    return new LogSlider(usualCm, {minShellCm, maxShellCm}, LogSlider::tr("cm"));
}

} // namespace posepress
