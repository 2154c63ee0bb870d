#include "codec/io/asset_kind.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/sprites/sprite_testing.h"
#include "tests/support/animated_images.h"

using namespace posepress;
using namespace posepress::sprites;
using namespace posepress::testing;

class SparrowXmlTest : public QObject {
    Q_OBJECT

    static constexpr Pixel red = makePixel(255, 0, 0, 255);
    static constexpr Pixel blue = makePixel(0, 0, 255, 255);
    ScratchFolder folder_;

    /// Each frame is given by its attributes, with single quotes.
    [[nodiscard]] ImportedSprites read(std::initializer_list<std::string> frames,
                                       const std::string& sheet = "hero.png") const {
        std::string text = "<TextureAtlas imagePath='" + sheet + "'>\n";
        for (const std::string& frame : frames)
            text.append("<SubTexture y='0' height='1' ").append(frame).append("/>\n");
        folder_.write("hero.png", png(rowOfPixels({red, blue, 0})));
        return importOf({folder_.write("hero.xml", text + "</TextureAtlas>")});
    }

private slots:
    void trimmedAndRotatedFramesAreRestored() {
        const ImportedSprites imported = read(
            {"name='a' x='0.0' width='2' frameX='-1' frameY='0' frameWidth='4' frameHeight='1'",
             "name='b' x='0' width='2' rotated='true'", "name='c' x='0' width='0' frameWidth='2' frameHeight='3'"});
        const std::vector<Frame>& frames = imported.set.frames;
        QVERIFY(frames.at(0).image == rowOfPixels({0, red, blue, 0}));
        QVERIFY(frames.at(1).image.size() == (Size{1, 2}) && frames[1].image.row(0)[0] == blue);
        QVERIFY(frames.at(2).image == Image({2, 3}));
        QVERIFY(imported.warnings.empty());
        QCOMPARE(kindOfInputs(std::array{folder_ / "hero.xml"}).kind, AssetKind::Sprites);
        QCOMPARE(importOf({folder_ / "."}).set.frames.size(), 3U);
    }

    void aSymbolsNameMayEndInADigit() {
        const SpriteSet set =
            read({"name='hit 10001' x='0' width='1' pivotX='0.25' pivotY='1'", "name='hit 10000' x='1' width='1'",
                  "name='hit 20000' x='0' width='1' pivotX='3' pivotY='0'"})
                .set;
        QCOMPARE(animationsOf(set), "hit 1:1,0 hit 2:2");
        QVERIFY(set.frames[1].pivot == (Point{0.25F, 1}) && set.frames[2].pivot == (Point{3, 0}));
        QCOMPARE(animationsOf(read({"name='run_10.png' x='0' width='1'", "name='run_9.png' x='0' width='1'"}).set),
                 "run:1,0");
    }

    void aFrameGrowsToHoldWhatJutsOut() {
        const ImportedSprites imported = read({"name='a' x='0' width='2' frameX='1' frameWidth='2' frameHeight='1'"});
        QVERIFY(imported.set.frames[0].image == rowOfPixels({red, blue, 0}));
        QVERIFY(imported.set.frames[0].pivot == (Point{2, 0.5F}));
        VERIFY_CONTAINS(imported.warnings.at(0), "pixels jut out of 1 frame");
    }

    void aRenamedSheetIsFound() {
        VERIFY_CONTAINS(read({"name='a' x='0' width='1'"}, "sheet.png").warnings.at(0), "so 'hero.png' is used");
    }

    void faultsNameTheFileAndTheFrame() {
        for (const auto& [frame, cause] : {std::pair{"name='a' width='1'", "hero.xml: frame 'a': 'x' is missing"},
                                           {"name='a' x='left' width='1'", "'x' must be a number"},
                                           {"name='a' x='0' width='-1'", "a size is negative"},
                                           {"name='a' x='3' width='1'", "lies outside the sheet"},
                                           {"name='a' x='0' width='1' flipX='true'", "stored flipped"},
                                           {"name='a", "hero.xml: it is not valid XML"}})
            VERIFY_CONTAINS(errorOf([this, text = frame] { std::ignore = read({text}); }), cause);
        VERIFY_CONTAINS(errorOf([this] { std::ignore = read({}); }), "not a Sparrow or Starling atlas");
    }
};

QTEST_GUILESS_MAIN(SparrowXmlTest)
#include "sparrow_xml_test.moc"
