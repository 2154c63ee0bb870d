#include "codec/sprites/figures.h"

#include "codec/sprites/render.h"
#include "codec/sprites/working_frame.h"

namespace posepress::sprites {
namespace {

MeanAndMax summaryOf(const std::vector<std::uint32_t>& counts) {
    MeanAndMax summary;
    for (const std::uint32_t count : counts)
        summary = {summary.mean + count, std::max(summary.max, count)};
    summary.mean /= static_cast<double>(std::max<std::size_t>(counts.size(), 1));
    return summary;
}

} // namespace

Figures figuresOf(const runtime::Sprites& sprites) {
    Figures figures;
    for (std::uint32_t index = 0; index < sprites.pageCount(); ++index)
        figures.textureBytes += std::int64_t{channelCount} * sprites.page(index).width * sprites.page(index).height;

    figures.useCounts.resize(sprites.chunkCount());
    std::vector<std::uint32_t> counts;
    for (std::uint32_t index = 0; index < sprites.frameCount(); ++index) {
        const runtime::SpriteFrame frame = sprites.frame(index);
        figures.frameBytes += std::int64_t{channelCount} * frame.width * frame.height;
        counts.push_back(frame.quadCount);
        for (std::uint32_t quad = 0; quad < frame.quadCount; ++quad)
            ++figures.useCounts[sprites.quad({index}, quad).chunk];
    }
    figures.quads = summaryOf(counts);

    counts.clear();
    for (std::uint32_t index = 0; index < sprites.animationCount(); ++index) {
        const std::uint32_t stepCount = sprites.animation(index).stepCount;
        for (std::uint32_t step = 0; step < stepCount; ++step) {
            const runtime::SpritePose before{sprites.frameOfStep(index, (step + stepCount - 1) % stepCount)};
            counts.push_back(
                sprites.changes(before, {sprites.frameOfStep(index, step)}, nullptr, nullptr, 0).drawCount);
        }
    }
    figures.changedQuads = summaryOf(counts);
    return figures;
}

std::vector<int> measureErrors(const SpriteSet& set, const Atlas& atlas, const Settings& settings, const Work& work) {
    std::vector<int> errors(set.frames.size());
    parallelFor(errors.size(), work, [&](std::size_t index, const Work&) {
        const auto frame = static_cast<std::uint32_t>(index);
        errors[index] = largestDifference(withAlphaMode(set.frames[index].image, settings),
                                          renderPose(atlas, {frame}, View::ofFrame(atlas.sprites.frame(frame))));
    });
    return errors;
}

} // namespace posepress::sprites
