#include "codec/core/error.h"
#include "codec/sprites/chunk_uses.h"
#include "codec/sprites/figures.h"
#include "codec/sprites/render.h"
#include "codec/sprites/shared_gutters.h"
#include "codec/sprites/sheet_grid.h"
#include "codec/sprites/working_frame.h"
#include "resources/samples/sprites/knight.h"
#include "tests/codec/sprites/generated_sprites.h"

#include <QTest>

#include <bit>

using namespace posepress;
using namespace posepress::sprites;
using namespace posepress::testing;

namespace {

Settings randomSettings(unsigned seed) {
    std::minstd_rand random(seed + 1);
    const auto pick = [&](std::initializer_list<int> values) {
        return values.begin()[(random() >> 8U) % values.size()];
    };
    return {.method = seed % 3 == 0 ? Method::Grid : Method::Auto,
            .chunkSize = {pick({2, 5, 8, 16}), pick({3, 8, 40})},
            .detail = pick({0, 20, 50, 50, 100}),
            .gutterPixels = pick({0, 1, 1, 2, 5}),
            .trimMarginPixels = pick({0, 0, 1, 3}),
            .maxPageSide = pick({64, 101, 4096}),
            .rounding = static_cast<PageRounding>(pick({0, 1, 2})),
            .alpha = static_cast<Alpha>(pick({0, 1, 2}))};
}

/// Reads the pages pixel by pixel, apart from the renderer. Says what is wrong with the first faulty frame.
QString faultOf(const SpriteSet& set, const Atlas& atlas, const Settings& settings) {
    const int gutter = settings.gutterPixels;
    for (std::uint32_t index = 0; index < set.frames.size(); ++index) {
        const Image wanted = withAlphaMode(set.frames[index].image, settings);
        const runtime::SpriteFrame frame = atlas.sprites.frame(index);
        Image covered(wanted.size());
        for (std::uint32_t place = 0; place < frame.quadCount; ++place) {
            const runtime::SpriteQuad quad = atlas.sprites.quad({index}, place);
            const Rect ringed = rectOf(atlas.sprites.chunk(quad.chunk)).grown(gutter);
            if (!atlas.pages[quad.page].rect().contains(ringed))
                return "a gutter lies outside its page";
            const Image stored = atlas.pages[quad.page].cropped(
                ringed, allFlips[(quad.uLeft > quad.uRight) + 2 * (quad.vTop > quad.vBottom)]);
            for (int v = 0; v < stored.height(); ++v) {
                for (int u = 0; u < stored.width(); ++u) {
                    const int x = std::clamp(qRound(quad.left + frame.pivotX) + u - gutter, 0, wanted.width() - 1);
                    const int y = std::clamp(qRound(quad.top + frame.pivotY) + v - gutter, 0, wanted.height() - 1);
                    if (differenceOf(stored.row(v)[u], wanted.row(y)[x]) > settings.tolerance)
                        return QString("frame %1 is wrong at %2, %3").arg(index).arg(x).arg(y);
                    covered.row(y)[x] += stored.rect().grown(-gutter).contains(Rect::at(u, v, {1, 1}));
                }
            }
        }
        for (std::size_t pixel = 0; pixel < wanted.pixels().size(); ++pixel) {
            if (covered.pixels()[pixel] > 1 || (covered.pixels()[pixel] == 0 && alphaOf(wanted.pixels()[pixel]) > 0))
                return QString("frame %1 has an overlap or a hole").arg(index);
        }
    }
    return {};
}

Figures figuresFor(const SpriteSet& set, const Settings& settings = {}) {
    return figuresOf(compress(set, settings).atlas.sprites);
}

/// Between the uncut frames and the runtime's quads, both filtered, at an odd place and scale.
int largestFilteredDifference(const SpriteSet& set, const Settings& settings, double scale) {
    const Atlas atlas = compress(set, settings).atlas;
    const View view{{330, 520}, 160.37, 270.81, scale, Filter::Bilinear};
    int largest = 0;
    for (std::uint32_t index = 0; index < set.frames.size(); ++index) {
        const Frame& frame = set.frames[index];
        const Flip flip = allFlips[index % 4];
        largest = std::max(largest,
                           largestDifference(renderWhole(withAlphaMode(frame.image, settings), frame.pivot, flip, view),
                                             renderPose(atlas, {index, flip}, view)));
    }
    return largest;
}

Image sheetOf(std::span<const Frame> frames, int columns, int margin, int spacing) {
    const SheetGrid grid{frames.front().image.size(), margin, spacing};
    const auto count = static_cast<int>(frames.size());
    const Rect last = grid.cell(columns - 1, (count - 1) / columns);
    Image sheet({last.right + margin, last.bottom + margin});
    int index = 0;
    for (const Frame& frame : frames) {
        const Rect cell = grid.cell(index % columns, index / columns);
        sheet.paste(frame.image, cell.left, cell.top);
        ++index;
    }
    return sheet;
}

} // namespace

class SpriteCompressTest : public QObject {
    Q_OBJECT

    const SpriteSet knight_ = samples::makeKnight();

    [[nodiscard]] SpriteSet someKnights() const {
        std::vector<Image> images;
        for (const std::size_t index : {0U, 9U, 20U, 95U, 135U, 140U, 170U, 230U})
            images.push_back(knight_.frames[index].image);
        return setOf(std::move(images));
    }

private slots:
    void everyFrameIsExactAndEveryGutterTrue() {
        for (unsigned seed = 0; seed < 150; ++seed) {
            const SpriteSet set = shuffledParts(seed);
            const Settings settings = randomSettings(seed);
            const Atlas atlas = compress(set, settings).atlas;
            QCOMPARE(QString::number(seed) + faultOf(set, atlas, settings), QString::number(seed));
            QCOMPARE(std::ranges::max(measureErrors(set, atlas, settings)), 0);
            for (const Image& page : atlas.pages) {
                for (const int side : {page.width(), page.height()}) {
                    QVERIFY(side <= settings.maxPageSide);
                    QVERIFY(settings.rounding != PageRounding::MultipleOfFour || side % 4 == 0);
                    QVERIFY(settings.rounding != PageRounding::PowerOfTwo || std::has_single_bit(unsigned(side)));
                }
            }
        }
    }

    void filteringShowsNoSeams() {
        for (const Method method : {Method::Auto, Method::Grid}) {
            for (const Alpha alpha : {Alpha::Straight, Alpha::Bled, Alpha::Premultiplied}) {
                // One step is the rounding of the filter's weights.
                const Settings settings{.method = method, .trimMarginPixels = 1, .alpha = alpha};
                QVERIFY(largestFilteredDifference(someKnights(), settings, alpha == Alpha::Bled ? 0.71 : 1.83) <= 1);
            }
            // Without a margin, wherever the frame is opaque, and right up to its border.
            SpriteSet opaque = stillLegs(4);
            for (Frame& frame : opaque.frames) {
                for (Pixel& pixel : frame.image.pixels())
                    pixel |= ~colourBits;
            }
            QVERIFY(largestFilteredDifference(opaque, {.method = method}, 3.37) <= 1);
            QVERIFY(largestFilteredDifference(opaque, {.method = method, .gutterPixels = 0}, 3.37) > 40);
        }
    }

    void alphaModesChangeColourAsPromised() {
        Image image({3, 1});
        image.row(0)[0] = makePixel(200, 100, 50, 128);
        QCOMPARE(withAlphaMode(image, {.alpha = Alpha::Premultiplied}).row(0)[0], makePixel(100, 50, 25, 128));
        const Image bled = withAlphaMode(image, {.alpha = Alpha::Bled});
        QCOMPARE(bled.row(0)[1], makePixel(200, 100, 50, 0));
        QCOMPARE(bled.row(0)[2], 0U);
    }

    void aToleranceHoldsAndDoesNotDrift() {
        // Each frame is within the tolerance of the one before, but far from the first.
        std::vector<Image> frames(40, noiseImage({40, 40}, 1));
        for (std::size_t index = 0; index < frames.size(); ++index) {
            for (Pixel& pixel : frames[index].pixels())
                pixel = (pixel & 0xFF7F7F7FU) + static_cast<Pixel>(index) * 0x010001U;
        }
        const SpriteSet set = setOf(frames);
        for (const Method method : {Method::Auto, Method::Grid}) {
            const Settings settings{.method = method, .tolerance = 4};
            const Atlas atlas = compress(set, settings).atlas;
            QCOMPARE(faultOf(set, atlas, settings), QString());
            QCOMPARE(std::ranges::max(measureErrors(set, atlas, settings)), 4);
            QVERIFY(4 * figuresOf(atlas.sprites).textureBytes < figuresFor(set, {.method = method}).textureBytes);
        }
    }

    void theGridDropsBlanksAndCountsRepeats() {
        Image frame({32, 16});
        frame.paste(noiseImage({4, 4}, 1), 2, 2);
        frame.paste(noiseImage({4, 4}, 1), 18, 10);
        frame.paste(noiseImage({4, 4}, 2), 26, 2);
        const Atlas atlas = compress(setOf({frame, frame}), {.method = Method::Grid}).atlas;
        QCOMPARE(figuresOf(atlas.sprites).useCounts, (std::vector<std::uint32_t>{4, 2}));
        QCOMPARE(rectOf(atlas.sprites.chunk(0)).size(), (Size{8, 8}));
        QCOMPARE(figuresOf(atlas.sprites).textureBytes, 2 * 10 * 10 * 4);
    }

    void movedAndMirroredPartsAreStoredOnce() {
        const Image part = noiseImage({37, 29}, 3);
        std::vector<Image> frames;
        for (int index = 0; index < 12; ++index) {
            Image& frame = frames.emplace_back(Size{128, 96});
            frame.paste(part.cropped(part.rect(), allFlips[index % 4]), 2 + index, 3 + 5 * index);
            frame.paste(noiseImage({45, 50}, 4), 70, 20);
        }
        const Figures figures = figuresFor(setOf(frames));
        QVERIFY(figures.textureBytes < 4 * (39 * 31 + 47 * 52) * 115 / 100);
        QCOMPARE(figures.quads.max, 2U);
    }

    void aSymmetricFrameStoresOneHalf() {
        const Image half = noiseImage({40, 60}, 5);
        Image frame({80, 60});
        frame.paste(half, 0, 0);
        frame.paste(half.cropped(half.rect(), Flip::X), 40, 0);
        QCOMPARE(figuresFor(setOf({frame})).textureBytes, 4 * 42 * 62);
    }

    void stillLegsAreStoredOnceAndNotRedrawn() {
        const Atlas atlas = compress(stillLegs(20), {}).atlas;
        const Figures figures = figuresOf(atlas.sprites);
        QVERIFY(figures.textureBytes < 4 * (34 * 61 + 20 * 34 * 27) * 105 / 100);
        std::array<runtime::SpriteQuad, 2> erase;
        std::array<runtime::SpriteQuad, 2> draw;
        QCOMPARE(atlas.sprites.changes({7}, {8}, erase.data(), draw.data(), 2).drawCount, 1U);
        QCOMPARE(draw[0].bottom - draw[0].top, 25.0F);

        const runtime::SpriteQuad legs = atlas.sprites.quad({8}, 1);
        const ChunkUses uses(atlas.sprites, figures.useCounts);
        QCOMPARE(uses.ofChunks[legs.chunk], 20.0F);
        QVERIFY(!uses.isReused(draw[0].chunk));
        QCOMPARE(pixelsDrawnFrom(atlas.sprites, legs.chunk), std::vector<std::int64_t>(20, 32 * 59));
        const runtime::SpriteChunk chunk = atlas.sprites.chunk(legs.chunk);
        QCOMPARE(chunkAt(atlas.sprites, 0, rectOf(chunk).left, rectOf(chunk).top, 8), std::optional(legs.chunk));
        // The first frame is one quad, and the legs are its lower part.
        const auto part = partDrawnFrom(atlas.sprites, atlas.sprites.quad({0}, 0), legs.chunk);
        QVERIFY(part && part->top == legs.top && part->bottom == legs.bottom && qFuzzyCompare(part->vTop, legs.vTop));
    }

    void detailTradesQuadsForMemory() {
        const SpriteSet set = someKnights();
        Figures before = figuresFor(set, {.detail = 0});
        QCOMPARE(before.quads.max, 1U);
        for (const int detail : {20, 50, 100}) {
            const Figures figures = figuresFor(set, {.detail = detail});
            QVERIFY(figures.textureBytes < before.textureBytes && figures.quads.mean > before.quads.mean);
            before = figures;
        }
    }

    void autoIsNeverLargerThanTrimmingAndUsesAGridThatWins() {
        for (unsigned seed = 0; seed < 20; ++seed) {
            const SpriteSet set = shuffledParts(seed);
            QVERIFY(figuresFor(set).textureBytes <= figuresFor(set, {.detail = 0}).textureBytes);
        }
        Image tiled({128, 128});
        for (int tile = 0; tile < 64; ++tile)
            tiled.paste(noiseImage({14, 14}, static_cast<unsigned>(tile % 3)), tile % 8 * 16 + 1, tile / 8 * 16 + 1);
        QCOMPARE(compress(setOf({tiled}), {}).strategy.name(), "16x16 grid");
    }

    void blankFramesNeedNoPage() {
        const Atlas atlas = compress(setOf({Image({9, 9}), Image({1, 1})}), {}).atlas;
        QCOMPARE(atlas.sprites.frameCount(), 2U);
        QCOMPARE(atlas.sprites.pageCount(), 0U);
    }

    void pagesArePackedTightly() {
        std::minstd_rand random;
        std::vector<Size> sizes(600);
        std::int64_t area = 0;
        for (Size& size : sizes) {
            size = {3 + static_cast<int>(random() % 40), 3 + static_cast<int>(random() % 40)};
            area += size.area();
        }
        QVERIFY(layOutPages(sizes, {}, {}).area() < area * 103 / 100);
        QVERIFY(layOutPages(sizes, {.maxPageSide = 256}, {}).area() < area * 106 / 100);
        QVERIFY_THROWS_EXCEPTION(Error,
                                 std::ignore = layOutPages(std::vector(257, Size{60, 60}), {.maxPageSide = 64}, {}));
    }

    void equalGuttersAreShared() {
        std::vector<Image> patches(400, Image({12, 22}));
        for (unsigned index = 0; index < patches.size(); ++index)
            patches[index].paste(noiseImage({10, 20}, index), 1, 1);
        QVERIFY(layOutSharingGutters(patches, {}, {}).area() < 400 * 12 * 22 * 96 / 100);
    }

    void theBytesDoNotDependOnThreadsAndWorkCanBeCancelled() {
        const SpriteSet set = someKnights();
        const Atlas one = compress(set, {}, {1}).atlas;
        const Atlas three = compress(set, {}, {3}).atlas;
        QVERIFY(std::ranges::equal(one.pack.bytes(), three.pack.bytes()) && one.pages == three.pages);
        std::atomic cancelled = false;
        QVERIFY_THROWS_EXCEPTION(
            Cancelled, std::ignore = compress(set, {}, {1, &cancelled, [&](double done) { cancelled = done > 0.3; }}));
    }

    void theSampleIsFullSizeAndStaysInsideItsFrames() {
        QCOMPARE(knight_.frames.size(), 300U);
        for (const Frame& frame : knight_.frames) {
            QCOMPARE(frame.image.size(), (Size{128, 256}));
            const BitMask visible = WorkingFrame(frame.image, {.gutterPixels = 0}).needed;
            QVERIFY2(visible.rect().grown(-1).contains(visible.bounds(visible.rect())), frame.name.c_str());
        }
    }

    void guessesGrids() {
        const std::span walk = std::span(knight_.frames).subspan(90, 22);
        QCOMPARE(guessGrid(sheetOf(walk, 8, 0, 0)), (SheetGrid{{128, 256}}));
        QCOMPARE(guessGrid(sheetOf(walk, 22, 0, 0)), (SheetGrid{{128, 256}}));
        QCOMPARE(guessGrid(knight_.frames.front().image), (SheetGrid{{128, 256}}));

        std::vector<Image> tiles(12, Image({16, 24}));
        for (Image& tile : tiles)
            std::ranges::fill(tile.pixels(), makePixel(9, 99, 9, 255));
        QCOMPARE(guessGrid(sheetOf(setOf(tiles).frames, 4, 3, 1)), (SheetGrid{{16, 24}, 3, 1}));
    }
};

QTEST_APPLESS_MAIN(SpriteCompressTest)
#include "sprite_compress_test.moc"
