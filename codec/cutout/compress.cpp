#include "codec/cutout/compress.h"

#include "codec/cutout/bake/bake.h"
#include "codec/cutout/loaded_cutout.h"
#include "codec/cutout/rig_writer.h"
#include "codec/cutout/tolerance.h"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace posepress::cutout {
namespace {

using namespace format;

Steps stepsForBits(const KeyedArmature& rig, const KeyedAnimation& animation, const Settings& settings) {
    Steps steps;
    for (const Group group : {Angles, Scales, Positions}) {
        for (std::size_t column = 0; column < rig.restValues[group].size(); ++column) {
            const bool isTurn = group == Angles && column < 2 * rig.laneCount(group);
            const int bits = isTurn            ? settings.rotationBits
                             : group == Scales ? settings.scaleBits
                                               : settings.translationBits;
            steps[group].push_back(
                stepForBits(animation.groups[group].columns[column], rig.restValues[group][column], bits));
        }
    }
    return steps;
}

void summarizeErrors(std::size_t boneCount, AnimationFigures& figures) {
    const std::vector<float>& errors = figures.errorsPx;
    const auto worst = static_cast<std::size_t>(std::ranges::max_element(errors) - errors.begin());
    figures.frameCount = errors.size() / boneCount;
    figures.maxErrorPx = errors[worst];
    figures.meanErrorPx = std::accumulate(errors.begin(), errors.end(), 0.0) / static_cast<double>(errors.size());
    figures.worstBone = worst % boneCount;
    figures.worstFrame = worst / boneCount;
}

EncodedAnimation encodeKeyPoses(const KeyedArmature& rig, const PackEntry& rigEntry, const KeyedAnimation& animation,
                                const Settings& settings, const Work& work) {
    const PackEntry exact = writeAnimation(rig, animation);
    PackEntry chosen = exact;
    const ErrorGauge gauge(openCutout(rigEntry, exact), work);
    if (settings.precision != Precision::Exact) {
        Steps steps = settings.precision == Precision::Bits
                          ? stepsForBits(rig, animation, settings)
                          : fitTolerance(rig, rigEntry, animation, gauge, settings.tolerancePx);
        // Colours are drawn in whole levels.
        steps[Colours].assign(rig.restValues[Colours].size(), 1);
        chosen = writeAnimation(rig, animation, steps);
    }
    return {exact, chosen, gauge.errorsPx(openCutout(rigEntry, chosen))};
}

/// A rig in whichever form its animations take.
class Encoder {
public:
    Encoder(Armature armature, const Work& work)
        : animationCount_(armature.animations.size()), events_(writeEvents(armature.animations)) {
        if (armature.needsBaking()) {
            rigEntry_ = baked_.emplace(planBaking(std::move(armature), work)).entry;
        } else {
            keyed_ = toKeyPoses(std::move(armature), work);
            rigEntry_ = writeArmature(keyed_);
        }
    }

    [[nodiscard]] std::size_t animationCount() const { return animationCount_; }

    [[nodiscard]] EncodedAnimation encode(std::size_t index, const Settings& settings, const Work& work) const {
        return baked_ ? bakeAnimation(*baked_, baked_->source.animations[index], settings, work)
                      : encodeKeyPoses(keyed_, rigEntry_, keyed_.animations[index], settings, work);
    }

    [[nodiscard]] PackEntry encodeExactly(std::size_t index, const Work& work) const {
        return baked_ ? bakeExactly(*baked_, baked_->source.animations[index], work)
                      : writeAnimation(keyed_, keyed_.animations[index]);
    }

    [[nodiscard]] std::vector<std::uint8_t> packOf(std::vector<PackEntry> animations) const {
        animations.insert(animations.begin(), rigEntry_);
        if (events_)
            animations.push_back(*events_);
        return assemblePack(animations);
    }

private:
    std::size_t animationCount_;
    std::optional<PackEntry> events_;
    std::optional<BakedRig> baked_;
    KeyedArmature keyed_;
    PackEntry rigEntry_{};
};

} // namespace

double CompressedCutout::maxErrorPx() const {
    return animations.empty() ? 0 : std::ranges::max_element(animations, {}, &AnimationFigures::maxErrorPx)->maxErrorPx;
}

CompressedCutout compressArmature(Armature armature, const Settings& settings, const Work& work) {
    const std::size_t boneCount = armature.bones.size();
    const Encoder encoder(std::move(armature), work.quiet());
    CompressedCutout result;
    result.animations.resize(encoder.animationCount());
    std::vector<PackEntry> exact(encoder.animationCount()), chosen(encoder.animationCount());
    parallelFor(encoder.animationCount(), work, [&](std::size_t index, const Work& inner) {
        EncodedAnimation encoded = encoder.encode(index, settings, inner);
        result.animations[index] = {encoded.chosen.data.size(), encoded.exact.data.size(), 0,
                                    std::move(encoded.errorsPx)};
        summarizeErrors(boneCount, result.animations[index]);
        exact[index] = std::move(encoded.exact);
        chosen[index] = std::move(encoded.chosen);
    });
    const std::vector<std::uint8_t> exactPack = encoder.packOf(std::move(exact));
    result.exactBytes = exactPack.size();
    result.exact = std::make_shared<const runtime::CutoutRig>(openCutout(exactPack));
    result.bytes = encoder.packOf(std::move(chosen));
    result.decoded = std::make_shared<const runtime::CutoutRig>(openCutout(result.bytes));
    return result;
}

std::vector<std::uint8_t> packExactly(Armature armature, const Work& work) {
    const Encoder encoder(std::move(armature), work.quiet());
    std::vector<PackEntry> entries(encoder.animationCount());
    parallelFor(entries.size(), work,
                [&](std::size_t index, const Work& inner) { entries[index] = encoder.encodeExactly(index, inner); });
    return encoder.packOf(std::move(entries));
}

std::string describe(const Settings& settings) {
    if (settings.precision == Precision::Exact)
        return "exact";
    if (settings.precision == Precision::Bits)
        return std::to_string(settings.rotationBits) + "/" + std::to_string(settings.translationBits) + "/" +
               std::to_string(settings.scaleBits) + " bits";
    std::array<char, 32> text{};
    std::to_chars(text.data(), &text.back(), settings.tolerancePx, std::chars_format::general, 6);
    return std::string("tolerance ") + text.data() + " px";
}

} // namespace posepress::cutout
