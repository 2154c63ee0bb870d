#pragma once

#include "codec/core/work.h"

#include <posepress/cutout.h>

#include <array>
#include <vector>

namespace posepress::cutout {

/// A rectangle in a bone's space around its joint, tip, images and markers, and at least 10 px out from its joint. The
/// bone's error is the furthest that any point of it is from where it should be.
struct Outline {
    float left = -10, top = -10, right = 10, bottom = 10;

    [[nodiscard]] std::array<std::array<float, 2>, 4> corners() const {
        return {{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
    }
    void include(float x, float y);
    [[nodiscard]] float errorPx(const runtime::Matrix2& exact, const runtime::Matrix2& decoded) const;
};

[[nodiscard]] std::vector<Outline> outlinesOf(const runtime::CutoutRig& rig);

/// Compares other encodings of one animation with its exact one, as the runtime plays both. It looks at every frame,
/// at both sides of every key pose, and between them so closely that nothing turns by more than about 6°, or goes more
/// than an eighth of its way, from one look to the next.
class ErrorGauge {
public:
    /// Every rig here has the one animation. Throws Error for one that turns too much to be followed.
    ErrorGauge(runtime::CutoutRig exact, const Work& work);

    [[nodiscard]] const runtime::CutoutRig& exact() const { return exact_; }
    [[nodiscard]] const std::vector<Outline>& outlines() const { return outlines_; }
    /// The bones that one measurement compares, in all.
    [[nodiscard]] std::size_t cost() const { return looks_.size() * outlines_.size(); }

    /// Frame after frame, each bone's worst from that frame until the next.
    [[nodiscard]] std::vector<float> errorsPx(const runtime::CutoutRig& decoded) const;
    [[nodiscard]] std::vector<float> worstOfEachBonePx(const runtime::CutoutRig& decoded) const;
    [[nodiscard]] bool isWithin(const runtime::CutoutRig& decoded, double limitPx) const;

private:
    struct Look {
        runtime::Playhead playhead;
        std::uint32_t frame = 0;
    };
    class Planner;

    /// Stops, and gives false, when `take(look, bone, errorPx)` does.
    template <typename Take>
    bool compare(const runtime::CutoutRig& decoded, const Take& take) const;

    runtime::CutoutRig exact_;
    std::vector<Outline> outlines_;
    std::vector<Look> looks_;
    Work work_;
};

} // namespace posepress::cutout
