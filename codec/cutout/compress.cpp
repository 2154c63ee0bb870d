#include "codec/cutout/compress.h"

#include "codec/cutout/loaded_cutout.h"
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

std::vector<PackEntry> exactEntries(const KeyedArmature& rig) {
    std::vector<PackEntry> entries{writeArmature(rig)};
    for (const KeyedAnimation& animation : rig.animations)
        entries.push_back(writeAnimation(rig, animation));
    return entries;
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

/// `entry` comes exact, and leaves as the settings have it.
AnimationFigures compressAnimation(const KeyedArmature& rig, const PackEntry& rigEntry, const KeyedAnimation& animation,
                                   const Settings& settings, PackEntry& entry, const Work& work) {
    AnimationFigures figures{.exactBytes = entry.data.size()};
    const ErrorGauge gauge(openCutout(rigEntry, entry), work);
    if (settings.precision != Precision::Exact) {
        Steps steps = settings.precision == Precision::Bits
                          ? stepsForBits(rig, animation, settings)
                          : fitTolerance(rig, rigEntry, animation, gauge, settings.tolerancePx);
        // Colours are drawn in whole levels.
        steps[Colours].assign(rig.restValues[Colours].size(), 1);
        entry = writeAnimation(rig, animation, steps);
    }
    figures.bytes = entry.data.size();
    figures.errorsPx = gauge.errorsPx(openCutout(rigEntry, entry));
    summarizeErrors(rig.armature.bones.size(), figures);
    return figures;
}

} // namespace

double CompressedCutout::maxErrorPx() const {
    return animations.empty() ? 0 : std::ranges::max_element(animations, {}, &AnimationFigures::maxErrorPx)->maxErrorPx;
}

CompressedCutout compressArmature(Armature armature, const Settings& settings, const Work& work) {
    const KeyedArmature rig = toKeyPoses(std::move(armature), work.quiet());
    std::vector<PackEntry> entries = exactEntries(rig);
    CompressedCutout result{assemblePack(entries)};
    result.exactBytes = result.bytes.size();
    result.exact = std::make_shared<const runtime::CutoutRig>(openCutout(result.bytes));

    result.animations.resize(rig.animations.size());
    parallelFor(rig.animations.size(), work, [&](std::size_t index, const Work& inner) {
        result.animations[index] =
            compressAnimation(rig, entries.front(), rig.animations[index], settings, entries[index + 1], inner);
    });
    result.bytes = assemblePack(entries);
    result.decoded = std::make_shared<const runtime::CutoutRig>(openCutout(result.bytes));
    return result;
}

std::vector<std::uint8_t> packExactly(Armature armature, const Work& work) {
    return assemblePack(exactEntries(toKeyPoses(std::move(armature), work)));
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
