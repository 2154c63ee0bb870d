#include "codec/sprites/texture/block_fit.h"

#include "codec/sprites/texture/seen_error.h"

#include <cmath>
#include <functional>
#include <limits>
#include <mutex>

namespace posepress::sprites {
namespace {

/// A tenth of a second or so, which is how soon cancelling takes effect.
constexpr std::size_t texelsPerTask = 4096;
/// More gain under a hundredth of a decibel each.
constexpr int refinements = 2;
/// Filtering shows the colour that is bled under a transparent texel: at most half of it, at half the alpha.
constexpr float bledColourWeight = 1.0F / 16;

/// Searches for one block. The encoder counts all texels and channels alike, though padding is never sampled and colour
/// fades with alpha. So it is asked several times, with what matters little moved to where it costs little, and the
/// answer that looks best is kept.
class BlockSearch {
public:
    BlockSearch(const Image& image, const Rect& area, Alpha alpha) : alpha_(alpha), size_(area.size()) {
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                const bool isSampled = x < image.width() && y < image.height();
                texels_.push_back({isSampled ? image.row(y)[x] : 0, isSampled});
            }
        }
    }

    AstcBlock run(AstcCodec& codec) {
        offer(codec, withFreeTexelsFilled(true));
        if (std::ranges::all_of(texels_, [this](const Texel& texel) { return colourWeightOf(texel) == 1; }))
            return best_;
        // A shadow or a dark outline fades more simply to transparent black.

        offer(codec, withFreeTexelsFilled(false));
        for (int pass = 0; pass < refinements; ++pass)
            offer(codec, movedTowardsBest());
        return best_;
    }

private:
    struct Texel {
        Pixel wanted;
        bool isSampled;
    };

    [[nodiscard]] bool isBled(const Texel& texel) const {
        return alpha_ == Alpha::Bled && alphaOf(texel.wanted) == 0 && texel.wanted != 0;
    }

    [[nodiscard]] float colourWeightOf(const Texel& texel) const {
        if (!texel.isSampled || alpha_ == Alpha::Premultiplied)
            return texel.isSampled ? 1 : 0;
        const float opacity = static_cast<float>(alphaOf(texel.wanted)) / 255;
        return isBled(texel) ? bledColourWeight : opacity * opacity;
    }

    /// Padding repeats the nearest texel that is sampled, and so adds no new colour.
    [[nodiscard]] std::vector<Pixel> withFreeTexelsFilled(bool coloursBlanks) const {
        const auto nearest = [this](int from, const auto& isFit) {
            const Texel* found = &texels_[static_cast<std::size_t>(from)];
            int least = std::numeric_limits<int>::max();
            int place = 0;
            for (const Texel& texel : texels_) {
                const int x = place % size_.width - from % size_.width;
                const int y = place++ / size_.width - from / size_.width;
                if (x * x + y * y < least && isFit(texel)) {
                    least = x * x + y * y;
                    found = &texel;
                }
            }
            return found->wanted;
        };
        std::vector<Pixel> pixels;
        for (const Texel& texel : texels_) {
            const auto place = static_cast<int>(pixels.size());
            Pixel pixel = texel.isSampled ? texel.wanted : nearest(place, std::mem_fn(&Texel::isSampled));
            if (pixel == 0 && coloursBlanks && alpha_ != Alpha::Premultiplied)
                pixel = nearest(place, [](const Texel& each) { return alphaOf(each.wanted) != 0; }) & colourBits;
            pixels.push_back(pixel);
        }
        return pixels;
    }

    /// A plain fit to these is a step of the weighted fit to the wanted texels.
    [[nodiscard]] std::vector<Pixel> movedTowardsBest() const {
        float heaviest = std::numeric_limits<float>::min();
        for (const Texel& texel : texels_)
            heaviest = std::max(heaviest, colourWeightOf(texel));
        std::vector<Pixel> pixels;
        for (const Texel& texel : texels_) {
            const Pixel decoded = decoded_.pixels()[pixels.size()];
            const auto moved = [&, share = colourWeightOf(texel) / heaviest](int channel) {
                return static_cast<unsigned>(
                    std::lround(std::lerp(static_cast<float>(channelOf(decoded, channel)),
                                          static_cast<float>(channelOf(texel.wanted, channel)), share)));
            };
            pixels.push_back(
                makePixel(moved(0), moved(1), moved(2), alphaOf(texel.isSampled ? texel.wanted : decoded)));
        }
        return pixels;
    }

    [[nodiscard]] double errorOf(const Image& decoded) const {
        double error = 0;
        const Pixel* next = decoded.pixels().data();
        for (const Texel& texel : texels_) {
            const Pixel pixel = *next++;
            error += texel.isSampled ? seenSquaredError(texel.wanted, pixel, alpha_) : 0;
            if (isBled(texel))
                error += bledColourWeight * seenSquaredError(texel.wanted | ~colourBits, pixel | ~colourBits, alpha_);
        }
        return error;
    }

    void offer(AstcCodec& codec, std::vector<Pixel> pixels) {
        if (leastError_ == 0 || std::ranges::count(offered_, pixels) > 0)
            return;
        const AstcBlock block = codec.encode(offered_.emplace_back(std::move(pixels)));
        Image decoded = codec.decode({&block, 1}, size_);
        if (const double error = errorOf(decoded); error < leastError_) {
            leastError_ = error;
            best_ = block;
            decoded_ = std::move(decoded);
        }
    }

    Alpha alpha_;
    Size size_;
    std::vector<Texel> texels_;
    std::vector<std::vector<Pixel>> offered_;
    AstcBlock best_{};
    Image decoded_;
    double leastError_ = std::numeric_limits<double>::infinity();
};

/// Makes no more codecs than there are threads at work.
class CodecPool {
public:
    explicit CodecPool(Size block) : block_(block) {}

    AstcCodec take() {
        std::unique_lock lock(mutex_);
        if (idle_.empty()) {
            lock.unlock();
            return AstcCodec(block_);
        }
        AstcCodec codec = std::move(idle_.back());
        idle_.pop_back();
        return codec;
    }

    void giveBack(AstcCodec codec) {
        const std::scoped_lock lock(mutex_);
        idle_.push_back(std::move(codec));
    }

private:
    Size block_;
    std::mutex mutex_;
    std::vector<AstcCodec> idle_;
};

} // namespace

std::vector<AstcBlocks> fitBlocks(std::span<const Image> images, Size block, Alpha alpha, const Work& work) {
    std::vector<AstcBlocks> blocks;
    // Of each image's blocks, counted through all images.
    std::vector<std::size_t> ends;
    std::size_t count = 0;
    for (const Image& image : images)
        ends.push_back(count += blocks.emplace_back(blocksOver(image.size(), block).area()).size());

    const std::size_t perTask = texelsPerTask / static_cast<std::size_t>(block.area());
    CodecPool pool(block);
    parallelFor((count + perTask - 1) / perTask, work, [&](std::size_t task, const Work&) {
        AstcCodec codec = pool.take();
        for (std::size_t next = task * perTask; next < std::min(count, (task + 1) * perTask); ++next) {
            const auto image = static_cast<std::size_t>(std::ranges::upper_bound(ends, next) - ends.begin());
            const std::size_t index = next + blocks[image].size() - ends[image];
            const int columns = blocksOver(images[image].size(), block).width;
            const Rect area = Rect::at(static_cast<int>(index) % columns * block.width,
                                       static_cast<int>(index) / columns * block.height, block);
            blocks[image][index] = BlockSearch(images[image], area, alpha).run(codec);
        }
        pool.giveBack(std::move(codec));
    });
    return blocks;
}

} // namespace posepress::sprites
