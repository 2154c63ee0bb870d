#pragma once

#include "codec/analysis/decoding.h"
#include "codec/clip/resample.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

namespace posepress::testing {

/// A decoding whose errors are exactly those that a test puts in: the damaged clip is stored without loss.
struct StagedDamage {
    StagedDamage(Rig clipRig, SourceClip sourceClip, const std::function<void(Clip&)>& damage)
        : rig(std::move(clipRig)), source(std::move(sourceClip)), original(resample(rig, source)), stored([&] {
              Clip damaged = original;
              damage(damaged);
              return compressClip(rig, damaged, byShell(settingsFor(Codec::Raw)));
          }()) {
        original.origin.source = std::make_shared<const SourceClip>(source);
    }

    [[nodiscard]] Decoding decoding() const { return {rig, original, stored.player(), settings}; }

    Rig rig;
    SourceClip source;
    Clip original;
    CompressionSettings settings = byShell();
    CompressedClip stored;
};

inline bool isNear(double value, double wanted, double slack = 1e-3) {
    return std::abs(value - wanted) <= slack;
}

} // namespace posepress::testing
