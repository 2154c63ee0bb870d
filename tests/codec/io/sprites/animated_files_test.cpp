#include "codec/io/asset_kind.h"
#include "codec/sprites/blend.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/sprites/sprite_testing.h"
#include "tests/support/animated_images.h"

#include <QImage>
#include <QPainter>

#include <random>

using namespace posepress;
using namespace posepress::sprites;
using namespace posepress::testing;

/// Aseprite's own files, animated PNG and WebP.
class AnimatedFilesTest : public QObject {
    Q_OBJECT

    static constexpr Pixel red = makePixel(255, 0, 0, 255);
    static constexpr Pixel green = makePixel(0, 255, 0, 255);
    static constexpr Pixel blue = makePixel(0, 0, 255, 255);

    static ImportedSprites read(const std::string& name, std::string_view bytes) {
        return importOf({ScratchFolder().write(name, bytes)});
    }
    static Image firstFrameOf(const AsepriteFile& file) { return read("a.ase", file.bytes()).set.frames.at(0).image; }
    static std::string refusalOf(const AsepriteFile& file) {
        return errorOf([&] { std::ignore = firstFrameOf(file); });
    }

private slots:
    void onlyShownLayersAreDrawn() {
        AsepriteFile file({4, 1});
        file.layer("body", {}).layer("hidden", {0}).layer("reference", {65});
        file.layer("hidden group", {0, 1}).layer("in it", {1, 0, 1}).layer("group", {1, 1}).layer("hat", {1, 0, 1});
        file.cel({0, -1}, rowOfPixels({blue, red, red})).cel({6, 1}, rowOfPixels({green, 0, green, green}));
        for (const int layer : {1, 2, 4})
            file.cel({layer}, rowOfPixels({blue, blue, blue, blue}));
        QVERIFY(firstFrameOf(file) == rowOfPixels({red, green, 0, green}));
    }

    void opacitiesMultiplyWhereTheFileHasThem() {
        for (const auto& [flags, alpha] : {std::pair{0, 128U}, {1, 64U}, {3, 32U}}) {
            AsepriteFile file({1, 1}, 32, flags);
            file.layer("group", {1, 1, 0, 0, 128}).layer("a", {1, 0, 1, 0, 128}).cel({1, 0, 128}, rowOfPixels({red}));
            QCOMPARE(firstFrameOf(file).row(0)[0], makePixel(255, 0, 0, alpha));
        }
    }

    void aCelsZIndexMovesItPastOtherLayers() {
        AsepriteFile file({2, 1});
        file.layer("a", {}).layer("b", {}).layer("c", {});
        file.cel({0, 0, 255, 1}, rowOfPixels({red, red}))
            .cel({1}, rowOfPixels({green, green}))
            .cel({2, 1}, rowOfPixels({blue}));
        QVERIFY(firstFrameOf(file) == rowOfPixels({red, blue}));
    }

    void greyAndIndexedColoursAreRead() {
        QVERIFY(firstFrameOf(AsepriteFile({1, 1}, 16).layer("a", {}).cel({}, {1, 1}, "\x10\x20")) ==
                rowOfPixels({makePixel(16, 16, 16, 32)}));
        for (const auto& [flags, second] : {std::pair{1, Pixel{0}}, {9, green}}) {
            AsepriteFile file({2, 1}, 8);
            file.palette({red, green, blue}).layer("a", {flags}).cel({}, {2, 1}, "\2\1");
            const SpriteSet set =
                read("a.ase", file.frame(50).palette({blue, green, red}).linkedCel({}, 0).bytes()).set;
            QVERIFY(set.frames.at(0).image == rowOfPixels({blue, second}));
            QVERIFY(set.frames.at(1).image == rowOfPixels({red, second}));
        }
    }

    void tilesAreLaidAndFlipped() {
        AsepriteFile file({6, 1});
        file.tileset({2, 1}, rowOfPixels({0, 0, red, blue})).layer("map", {1, 2}).tileRow({}, {1, 0, 0x80000001});
        QVERIFY(firstFrameOf(file) == rowOfPixels({red, blue, 0, 0, blue, red}));
    }

    void tagsDurationsAndPivotsAreKept() {
        AsepriteFile file({3, 1});
        file.layer("a", {}).tag("swing", 0, 2, 2, 5).tag("back", 1, 7, 1, 0).slice({{0, 0}, {2, 1}});
        file.cel({}, rowOfPixels({red})).frame(30).frame(0).linkedCel({0, 2}, 0);
        const ImportedSprites imported = read("hero.aseprite", file.bytes());
        const SpriteSet& set = imported.set;
        QCOMPARE(animationsOf(set), "swing:0,1,2,1 back:2,1");
        QCOMPARE(set.animations[0].repeatCount, 5);
        QCOMPARE(set.frames[1].durationMicroseconds, 30'000U);
        QCOMPARE(set.frames[2].durationMicroseconds, 100'000U);
        QVERIFY(set.frames[1].pivot == (Point{1, 1}) && set.frames[2].pivot == (Point{2, 1}));
        QVERIFY(set.frames[1].image == Image({3, 1}) && set.frames[2].image == rowOfPixels({0, 0, red}));
        VERIFY_CONTAINS(imported.warnings.at(0), "hero.aseprite: the tag 'back' names frames that are not there");
    }

    void whatWouldBeDrawnWrongIsNamed() {
        VERIFY_CONTAINS(refusalOf(AsepriteFile({1, 1}).layer("new", {1, 0, 0, 19})),
                        "a.ase: the layer 'new' is of a kind");
        QVERIFY(firstFrameOf(AsepriteFile({1, 1}).layer("new but hidden", {0, 7, 0, 19})) == Image({1, 1}));
        VERIFY_CONTAINS(refusalOf(AsepriteFile({1, 1}).layer("map", {1, 2}).tileRow({}, {1})),
                        "tiles from another file");
        VERIFY_CONTAINS(refusalOf(AsepriteFile({1, 1}).layer("a", {}).linkedCel({}, 0)), "a cel is linked to none");
    }

    void aSmallFileCannotClaimGigabytes() {
        VERIFY_CONTAINS(refusalOf(AsepriteFile({16384, 16384}).frame(1).frame(1)), "past the limit");
        AsepriteFile file({1, 1});
        file.layer("a", {}).cel({}, {16384, 16384}, "x");
        VERIFY_CONTAINS(refusalOf(file), "claims more pixels than it holds");
        for (int frame = 0; frame < 8; ++frame)
            file.frame(1).linkedCel({}, 0);
        VERIFY_CONTAINS(refusalOf(file), "its cels together are past the limit");
    }

    void aFolderGivesItsAsepriteFilesOnlyIfItHasNoExports() {
        const ScratchFolder folder;
        folder.write("s/hero.aseprite", AsepriteFile({1, 1}).frame(50).bytes());
        QCOMPARE(kindOfInputs(std::array{folder / "s"}).kind, AssetKind::Sprites);
        QCOMPARE(animationsOf(importOf({folder / "s"}).set), "hero:0,1");
        folder.write("s/hero.png", png(rowOfPixels({red, 0})));
        QCOMPARE(importOf({folder / "s"}).set.frames.size(), 1U);
        VERIFY_CONTAINS(importOf({folder / "s"}).warnings.at(0), "its Aseprite files are left out");
    }

    void blendModesAgreeWithQtsOnOpaqueColours() {
        std::minstd_rand random;
        // Aseprite's modes 1 to 11.
        const std::array modes{QPainter::CompositionMode_Multiply,  QPainter::CompositionMode_Screen,
                               QPainter::CompositionMode_Overlay,   QPainter::CompositionMode_Darken,
                               QPainter::CompositionMode_Lighten,   QPainter::CompositionMode_ColorDodge,
                               QPainter::CompositionMode_ColorBurn, QPainter::CompositionMode_HardLight,
                               QPainter::CompositionMode_SoftLight, QPainter::CompositionMode_Difference,
                               QPainter::CompositionMode_Exclusion};
        for (std::size_t round = 0; round < 100 * modes.size(); ++round) {
            const auto channel = [&] { return static_cast<unsigned>(1 + random() % 254); };
            const Pixel under = makePixel(channel(), channel(), channel(), 255);
            const Pixel over = makePixel(channel(), channel(), channel(), 255);
            QImage canvas(1, 1, QImage::Format_RGB32);
            canvas.fill(under);
            QPainter painter(&canvas);
            painter.setCompositionMode(modes.at(round % modes.size()));
            painter.fillRect(canvas.rect(), QColor(over));
            QVERIFY(differenceOf(blended(under, over, {static_cast<BlendMode>(1 + round % modes.size())}),
                                 canvas.pixel(0, 0)) <= 2);
        }
    }

    void theOtherBlendModesFollowTheirFormulas() {
        constexpr Pixel under = makePixel(200, 100, 50, 255);
        constexpr Pixel grey = makePixel(100, 100, 100, 255);
        // The luminosity of `under` is 124.5.
        for (const auto& [mode, expected] : {std::pair{BlendMode::Addition, makePixel(255, 200, 150, 255)},
                                             {BlendMode::Subtract, makePixel(100, 0, 0, 255)},
                                             {BlendMode::Divide, makePixel(255, 255, 128, 255)},
                                             {BlendMode::Luminosity, makePixel(175, 75, 25, 255)},
                                             {BlendMode::Colour, makePixel(124, 124, 124, 255)},
                                             {BlendMode::Saturation, makePixel(124, 124, 124, 255)}})
            QCOMPARE(blended(under, grey, {mode}), expected);
        QCOMPARE(blended(under, red, {BlendMode::Hue}), makePixel(229, 79, 79, 255));
        QCOMPARE(blended(0, grey, {BlendMode::Multiply}), grey);
    }

    void anApngIsComposed() {
        const std::array parts{ApngPart{rowOfPixels({red, red, 0})}, ApngPart{rowOfPixels({0, green}), 1, 80, 2, 1},
                               ApngPart{rowOfPixels({blue}), 0, 0, 1}, ApngPart{rowOfPixels({0, green}), 1}};
        const ImportedSprites imported = read("spin.png", apngOf(parts));
        const SpriteSet& set = imported.set;
        QCOMPARE(animationsOf(set), "spin:0,1,2,3");
        QVERIFY(set.frames[1].image == rowOfPixels({red, red, green}));
        QVERIFY(set.frames[2].image == rowOfPixels({blue, red, 0}));
        QVERIFY(set.frames[3].image == rowOfPixels({0, 0, green}));
        QCOMPARE(set.animations[0].repeatCount, 2);
        QCOMPARE(set.frames[1].durationMicroseconds, 80'000U);
        QCOMPARE(set.frames[2].durationMicroseconds, 100'000U);
        VERIFY_CONTAINS(imported.warnings.at(0), "are taken as 100 ms");
        const std::array jutting{parts[0], ApngPart{rowOfPixels({red, red}), 2}};
        VERIFY_CONTAINS(errorOf([&] { read("a.apng", apngOf(jutting)); }), "a frame lies outside the picture");
    }

    void aWebpKeepsFaintColoursAndItsTiming() {
        const std::array frames{rowOfPixels({red, 0}), rowOfPixels({0, makePixel(10, 77, 200, 3)})};
        const SpriteSet set = read("glow.webp", webpOf(frames)).set;
        QCOMPARE(animationsOf(set), "glow:0,1");
        QVERIFY(set.frames[0].image == frames[0] && set.frames[1].image == frames[1]);
        QCOMPARE(set.frames[1].durationMicroseconds, 80'000U);
        QCOMPARE(set.animations[0].repeatCount, 3);
    }

    void aFileThatIsCutShortIsRefused() {
        const Image row = rowOfPixels({red, 0});
        for (const std::string& whole : {apngOf(std::array{ApngPart{row}, ApngPart{row}}), webpOf(std::array{row, row}),
                                         AsepriteFile({2, 1}).layer("a", {}).frame(1).cel({}, row).bytes()}) {
            for (std::size_t size = 1; size < whole.size(); ++size)
                QVERIFY_THROWS_EXCEPTION(Error, std::ignore = ImageFile({whole.data(), whole.data() + size}).decode());
        }
    }
};

QTEST_GUILESS_MAIN(AnimatedFilesTest)
#include "animated_files_test.moc"
