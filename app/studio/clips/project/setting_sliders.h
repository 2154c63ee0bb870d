#pragma once

#include "app/document/clips/clip_document.h"
#include "widgets/value_sliders.h"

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

/// Makes each drag of the slider one undo step.
inline void mergeDrags(const ValueSlider& slider, ClipDocument& document) {
    QObject::connect(&slider, &ValueSlider::dragStarted, &document, &ClipDocument::beginDrag);
    QObject::connect(&slider, &ValueSlider::dragFinished, &document, &ClipDocument::endDrag);
}

} // namespace posepress
