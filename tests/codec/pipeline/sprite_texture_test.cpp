#include "codec/io/sprites/ktx2.h"
#include "codec/pipeline/sprites/sprite_pipeline.h"
#include "codec/sprites/render.h"
#include "codec/sprites/texture/mip_levels.h"
#include "tests/codec/sprites/generated_sprites.h"
#include "tests/support/needs.h"

#include <QTest>
#include <QtEndian>

#include <cmath>

using namespace posepress;
using namespace posepress::sprites;
using namespace posepress::testing;

namespace {

SpriteExport exportOf(const SpriteSet& set, const Settings& settings, const Work& work = {}) {
    return buildExport({{{{"frames.png"}}}, settings}, set, work);
}

Image filled(Size size, Pixel colour) {
    Image image(size);
    std::ranges::fill(image.pixels(), colour);
    return image;
}

/// Smooth, but for a corner of noise that no block can hold.
Image mostlySmooth(int side) {
    Image image({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x)
            image.row(y)[x] = makePixel(static_cast<unsigned>(x), static_cast<unsigned>(y), 90, 255);
    }
    image.paste(noiseImage({24, 24}, 0), 0, 0);
    return image;
}

/// Worked out apart from the product's own measure.
double psnrOnScreen(const SpriteSet& set, const Atlas& atlas) {
    double squares = 0;
    double count = 0;
    for (std::uint32_t index = 0; index < set.frames.size(); ++index) {
        const Image drawn = renderPose(atlas, {index}, View::ofFrame(atlas.sprites.frame(index)));
        const Pixel* next = drawn.pixels().data();
        for (const Pixel wanted : set.frames[index].image.pixels()) {
            for (int sample = 0; sample < 6; ++sample) {
                const auto shown = [&](Pixel pixel) {
                    return std::lerp(sample < 3 ? 0.0 : 255.0, channelOf(pixel, sample % 3), alphaOf(pixel) / 255.0);
                };
                squares += std::pow(shown(wanted) - shown(*next), 2);
                count += alphaOf(wanted) > 0;
            }
            ++next;
        }
    }
    return squares == 0 ? std::numeric_limits<double>::infinity() : 10 * std::log10(255 * 255 * count / squares);
}

std::vector<std::uint32_t> wordsAt(const Bytes& file, std::size_t offset, std::size_t count) {
    std::vector<std::uint32_t> words;
    while (words.size() < count)
        words.push_back(qFromLittleEndian<std::uint32_t>(&file.at(offset + 4 * words.size() + 3) - 3));
    return words;
}

} // namespace

class SpriteTextureTest : public QObject {
    Q_OBJECT

    using Words = std::vector<std::uint32_t>;

private slots:
    /// Flat colours come through blocks exactly, so any other colour is a neighbour's, or the padding's.
    void nothingBleedsAtAnyLevel() {
        std::vector<Image> images;
        images.reserve(14);
        for (int index = 0; index < 14; ++index)
            images.push_back(filled({3 + index * 7 % 23, 2 + index * 5 % 19},
                                    noiseImage({1, 1}, static_cast<unsigned>(index)).row(0)[0]));
        const SpriteSet set = setOf(images);
        int turn = 0;
        for (const sprites::Texture texture : {sprites::Texture{TextureFormat::Astc},
                                               {TextureFormat::Astc, {5, 4}, 1},
                                               {TextureFormat::Astc, {6, 6}, 2, true},
                                               {TextureFormat::Astc, {12, 10}, 3},
                                               {TextureFormat::Astc, {4, 4}, 4},
                                               {TextureFormat::Rgba, {4, 4}, 2}}) {
            const SpriteExport built = exportOf(
                set, {.maxPageSide = 270, .rounding = static_cast<PageRounding>(turn++ % 3), .texture = texture});
            const runtime::Sprites& pack = built.atlas.sprites;
            QCOMPARE(std::ssize(built.mips), texture.mipLevels);
            for (std::uint32_t frame = 0; frame < set.frames.size(); ++frame) {
                const Rect ringed =
                    rectOf(pack.chunk(pack.quad({frame}, 0).chunk)).grown(static_cast<int>(pack.gutterPixels()));
                QVERIFY(ringed.left % texture.cell().width == 0 && ringed.top % texture.cell().height == 0);
                for (int level = 0; level < texture.levelCount(); ++level) {
                    const auto& pages =
                        level == 0 ? built.atlas.pages : built.mips[static_cast<std::size_t>(level - 1)].pages.decoded;
                    const Point pivot = set.frames[frame].pivot;
                    const View view{{104, 88}, 4.0 * pivot.x, 4.0 * pivot.y, 4, Filter::Bilinear, level};
                    Image wanted(view.target);
                    wanted.paste(
                        filled({4 * images[frame].width(), 4 * images[frame].height()}, images[frame].row(0)[0]), 0, 0);
                    QVERIFY2(renderPose(pack, pages, {frame}, view) == wanted,
                             qPrintable(QString("turn %1, level %2").arg(turn).arg(level)));
                }
            }
        }
    }

    void theFiguresAreThoseOfTheFiles() {
        const SpriteSet set = shuffledParts(3);
        double lastDecibels = 100;
        for (const Size block : {Size{4, 4}, {6, 6}, {12, 12}}) {
            SpriteExport built = exportOf(set, {.texture = {TextureFormat::Astc, block}});
            const Ktx2Page page = decodeKtx2(built.pageFiles.at(0));
            QCOMPARE(built.figures.textureBytes, std::ssize(page.levels.at(0)));
            built.atlas.pages = page.decodeLevels();
            const double decibels = psnrOnScreen(set, built.atlas);
            QVERIFY(std::abs(built.psnrDecibels().value_or(0) - decibels) < 1e-4);
            QVERIFY(built.worstFramePsnrDecibels() < decibels && decibels < std::exchange(lastDecibels, decibels));
            QVERIFY(built.largestError() > 0 && built.largestMergeError == 0);
        }
    }

    void onlyWhatShowsIsAnError() {
        QCOMPARE(seenDifference(makePixel(255, 0, 0, 0), 0, Alpha::Straight), 0);
        QCOMPARE(seenDifference(makePixel(255, 0, 0, 51), makePixel(155, 0, 0, 51), Alpha::Straight), 20);
        QCOMPARE(seenDifference(0, makePixel(0, 0, 0, 9), Alpha::Straight), 9);
        // Premultiplied colour is added to the screen, whatever its alpha.
        QCOMPARE(seenDifference(0, makePixel(7, 0, 0, 0), Alpha::Premultiplied), 7);
    }

    void mipLevelsMixLightAndKeepOutlinesBright() {
        Image image({4, 2});
        image.paste(filled({1, 2}, makePixel(0, 0, 0, 255)), 0, 0);
        image.paste(filled({2, 2}, makePixel(255, 255, 255, 255)), 1, 0);
        const Image straight = withMipLevels(image, 2, Alpha::Straight).back();
        QCOMPARE(straight.row(0)[0], makePixel(188, 188, 188, 255));
        QCOMPARE(straight.row(0)[1], makePixel(255, 255, 255, 128));
        QCOMPARE(withMipLevels(image, 2, Alpha::Premultiplied).back().row(0)[1], makePixel(128, 128, 128, 128));
    }

    void aLeastPsnrKeepsOnlyTheHardPartExact() {
        const SpriteSet set = setOf({mostlySmooth(200)});
        Settings settings{.texture = {TextureFormat::Astc}};
        const SpriteExport plain = exportOf(set, settings);
        QVERIFY(plain.psnrDecibels() < 45);
        settings.minPsnrDecibels = 45;
        const SpriteExport mixed = exportOf(set, settings);
        QVERIFY(psnrOnScreen(set, mixed.atlas) >= 45);
        QCOMPARE(mixed.textures, (std::vector{settings.texture, settings.texture.exact()}));
        QVERIFY(mixed.figures.textureBytes < plain.figures.textureBytes * 3 / 2);
        settings.minPsnrDecibels = minPsnrRange.min;
        QCOMPARE(exportOf(set, settings).pageFiles, plain.pageFiles);
    }

    void aLeastPsnrHoldsForMovedAndMirroredParts() {
        for (unsigned seed = 0; seed < 12; ++seed) {
            const SpriteSet set = shuffledParts(seed, 5);
            const int decibels = 25 + 3 * static_cast<int>(seed);
            const SpriteExport built = exportOf(set, {.gutterPixels = static_cast<int>(seed % 3),
                                                      .alpha = static_cast<Alpha>(seed % 2),
                                                      .texture = {TextureFormat::Astc, {4, 4}, seed % 4 == 3 ? 1 : 0},
                                                      .minPsnrDecibels = decibels});
            QCOMPARE(built.largestMergeError, 0);
            const double reached = psnrOnScreen(set, built.atlas);
            QVERIFY2(reached >= decibels, qPrintable(QString("seed %1: %2 dB").arg(seed).arg(reached)));
        }
    }

    void theToleranceBoundsMergingUnderBlocks() {
        std::vector<Image> images(6, mostlySmooth(64));
        for (unsigned index = 0; index < images.size(); ++index) {
            std::ranges::transform(images[index].pixels(), noiseImage({64, 64}, index).pixels(),
                                   images[index].pixels().begin(),
                                   [](Pixel pixel, Pixel noise) { return pixel ^ (noise & 0x070707U); });
        }
        const SpriteSet set = setOf(images);
        SpriteProject project{{{{"video.png"}}}, {.tolerance = 7, .texture = {TextureFormat::Astc}}};
        const SpriteExport merged = buildExport(project, set);
        QCOMPARE(merged.largestMergeError, 7);
        QVERIFY(merged.largestError() > 7);
        QVERIFY(5 * merged.figures.textureBytes <
                exportOf(set, {.texture = {TextureFormat::Astc}}).figures.textureBytes);

        project.settings.minPsnrDecibels = 50;
        QVERIFY_THROWS_EXCEPTION(Error,
                                 std::ignore = SpritePipeline::files(project, {}, buildExport(project, set), "out"));
    }

    void theFilesAreAsKhronosSpecifies() {
        const SpriteSet set = setOf({noiseImage({8, 6}, 0)});
        const Bytes astc =
            exportOf(set, {.alpha = Alpha::Premultiplied, .texture = {TextureFormat::Astc, {6, 5}, 1}}).pageFiles.at(0);
        QCOMPARE(wordsAt(astc, 0, 20), (Words{0x58544BAB, 0xBB303220, 0x0A1A0A0D, 164, 1,   12, 10, 0, 0, 1,
                                              2,          0,          128,        44,  172, 48, 0,  0, 0, 0}));
        QCOMPARE(wordsAt(astc, 80, 12), (Words{240, 0, 64, 0, 64, 0, 224, 0, 16, 0, 16, 0}));
        QCOMPARE(wordsAt(astc, 128, 11),
                 (Words{44, 0, 0x00280002, 0x010201A2, 0x0405, 16, 0, 0x007F0000, 0, 0, 0xFFFFFFFF}));
        QCOMPARE(astc.size(), 304U);

        const Bytes rgba = exportOf(set, {.texture = {TextureFormat::Rgba}}).pageFiles.at(0);
        QCOMPARE(wordsAt(rgba, 12, 4), (Words{43, 1, 10, 8}));
        QCOMPARE(wordsAt(rgba, 104, 7), (Words{92, 0, 0x00580002, 0x00020101, 0, 4, 0}));
        QCOMPARE(wordsAt(rgba, 180, 4), (Words{0x1F070018, 0, 0, 255}));
    }

    void aPageThatIsCutShortIsRefused() {
        for (const bool usesZstd : {false, true}) {
            const Bytes file =
                exportOf(setOf({mostlySmooth(26)}), {.texture = {TextureFormat::Astc, {8, 8}, 1, usesZstd}})
                    .pageFiles.at(0);
            QCOMPARE(decodeKtx2(file).texture.usesZstd, usesZstd);
            for (std::size_t size = 0; size < file.size(); ++size)
                QVERIFY_THROWS_EXCEPTION(Error, std::ignore = decodeKtx2(std::span(file).first(size)));
        }
    }

    void threadsChangeNothingAndCancellingStopsTheBlocks() {
        const SpriteSet set = setOf({mostlySmooth(160)});
        const Settings settings{.texture = {TextureFormat::Astc, {5, 5}, 1, true}, .minPsnrDecibels = 42};
        QCOMPARE(exportOf(set, settings, {1}).pageFiles, exportOf(set, settings, {5}).pageFiles);

        std::atomic<bool> isCancelled = false;
        double lastShare = 0;
        const auto cancelMidway = [&](double share) { isCancelled = (lastShare = share) > 0.3; };
        QVERIFY_THROWS_EXCEPTION(Cancelled, exportOf(set, settings, {1, &isCancelled, cancelMidway}));
        QVERIFY(lastShare < 0.5);
    }

    void blankFramesNeedNoPages() {
        const SpriteExport built =
            exportOf(setOf({Image({9, 9})}), {.texture = {TextureFormat::Astc, {4, 4}, 2}, .minPsnrDecibels = 40});
        QVERIFY(built.pageFiles.empty() && !built.psnrDecibels() && built.largestError() == 0);
    }

    void paintedArtNeedsAThirdOfTheMemoryAt40Decibels() {
        SKIP_WITHOUT_CORPUS();
        for (const char* name : {"vn-godette", "uh-pasture"}) {
            const SpriteSet set = importSprites({{{corpusFolder() / "sprites" / name}}}).set;
            const SpriteExport built = exportOf(set, {.texture = {TextureFormat::Astc}, .minPsnrDecibels = 40});
            QVERIFY2(psnrOnScreen(set, built.atlas) >= 40, name);
            QVERIFY2(3 * built.figures.textureBytes <= exportOf(set, {}).figures.textureBytes, name);
        }
    }
};

QTEST_GUILESS_MAIN(SpriteTextureTest)
#include "sprite_texture_test.moc"
