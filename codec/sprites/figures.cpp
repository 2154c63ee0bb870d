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

template <typename Measure, typename Result = std::invoke_result_t<Measure, std::uint32_t, View>>
std::vector<Result> measureFrames(const runtime::Sprites& sprites, const Work& work, const Measure& measure) {
    std::vector<Result> results(sprites.frameCount());
    parallelFor(results.size(), work, [&](std::size_t index, const Work&) {
        const auto frame = static_cast<std::uint32_t>(index);
        results[index] = measure(frame, View::ofFrame(sprites.frame(frame)));
    });
    return results;
}

} // namespace

Size sizeOf(const runtime::SpritePage& page) {
    return {static_cast<int>(page.width), static_cast<int>(page.height)};
}

Figures figuresOf(const runtime::Sprites& sprites, std::span<const Texture> textures) {
    Figures figures;
    for (std::uint32_t index = 0; index < sprites.pageCount(); ++index)
        figures.textureBytes +=
            (textures.empty() ? Texture() : textures[index]).videoBytes(sizeOf(sprites.page(index)));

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
    return measureFrames(atlas.sprites, work, [&](std::uint32_t frame, const View& view) {
        return largestDifference(withAlphaMode(set.frames[frame].image, settings), renderPose(atlas, {frame}, view));
    });
}

std::vector<SeenError> measureSeenErrors(const SpriteSet& set, const Atlas& atlas, const Settings& settings,
                                         const Work& work) {
    return measureFrames(atlas.sprites, work, [&](std::uint32_t frame, const View& view) {
        return SeenError::between(withAlphaMode(set.frames[frame].image, settings), renderPose(atlas, {frame}, view),
                                  settings.alpha);
    });
}

std::vector<SeenError> measureMipErrors(const runtime::Sprites& sprites, const MipPages& pages, int level,
                                        const Work& work) {
    return measureFrames(sprites, work, [&](std::uint32_t frame, View view) {
        view.mipLevel = level;
        return SeenError::between(renderPose(sprites, pages.exact, {frame}, view),
                                  renderPose(sprites, pages.decoded, {frame}, view), sprites.alpha());
    });
}

} // namespace posepress::sprites
