#include "app/studio/sprites/sprite_lists.h"
#include "app/studio/sprites/sprite_panes.h"
#include "app/studio/sprites/sprite_workspace.h"
#include "codec/io/sprites/image_file.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/codec/sprites/generated_sprites.h"
#include "widgets/notice.h"
#include "widgets/pane_caption.h"
#include "widgets/sprites/choice_slider.h"
#include "widgets/sprites/quad_chart.h"
#include "widgets/text.h"

#include <QCheckBox>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QMessageBox>
#include <QProcess>
#include <QScrollArea>
#include <QScrollBar>
#include <QSpinBox>
#include <QTest>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// A row of frames of 48×96, whose legs grow a little brighter from each to the next if `fades`.
QByteArray sheetOf(int frameCount, bool fades = false) {
    sprites::Image sheet({frameCount * 48, 96});
    int index = 0;
    for (sprites::Frame& frame : stillLegs(frameCount).frames) {
        for (sprites::Pixel& pixel : frame.image.pixels())
            pixel = pixel != 0 && fades ? (pixel & 0xFFFFFF7FU) + static_cast<unsigned>(index) : pixel;
        sheet.paste(frame.image, 48 * index++, 0);
    }
    const Bytes png = sprites::encodePng(sheet);
    return {asText(png).data(), std::ssize(png)};
}

int pixelsOfColour(const QImage& image) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            const QRgb pixel = image.pixel(x, y);
            count += std::max({qRed(pixel), qGreen(pixel), qBlue(pixel)}) -
                         std::min({qRed(pixel), qGreen(pixel), qBlue(pixel)}) >
                     40;
        }
    }
    return count;
}

} // namespace

class SpriteStudioTest : public QObject {
    Q_OBJECT

    std::optional<StudioDriver> studio_;

    [[nodiscard]] SpriteWorkspace& workspace() const { return studio_->find<SpriteWorkspace>(); }
    [[nodiscard]] SpriteDocument& document() const { return workspace().document(); }
    [[nodiscard]] const SpriteKind::Result& result() const { return *document().built().result; }
    [[nodiscard]] SpriteView& view(const char* name) const { return studio_->find<SpriteView>(name); }
    [[nodiscard]] QImage picture(const char* name) const { return view(name).grab().toImage(); }

    void trigger(const char* action) const {
        studio_->find<QAction>(action).trigger();
        studio_->settle();
    }
    void click(const char* name, QPointF place) const {
        QTest::mouseClick(&view(name), Qt::LeftButton, {}, view(name).toWidget(place).toPoint());
    }
    void type(QWidget& field, const QString& text) const {
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field, text);
        QTest::keyClick(&field, Qt::Key_Return);
        studio_->settle();
    }

private slots:
    void init() {
        studio_.emplace();
        studio_->dropOn(studio_->window(), {studio_->write("hero.png", sheetOf(6))});
    }

    void cleanup() { studio_.reset(); }

    void aDroppedSheetPlaysSideBySide() {
        QCOMPARE(document().source()->set.frames.size(), 6U);
        QVERIFY(studio_->find<Notice>("guessNotice").isVisible());
        QVERIFY(workspace().clock().isPlaying());
        QTRY_VERIFY_WITH_TIMEOUT(studio_->find<SpritePanes>().scenes().pose.frame > 0, patienceMs);

        workspace().clock().goToFrame(2);
        trigger("overlayKinds");
        const auto drawn = [&](const char* name) { return view(name).scene().draw({{200, 320}, {100.4, 160.3}, 3}); };
        const QImage plain = drawn("rebuilt");
        QVERIFY(pixelsOfColour(plain) > 5000);
        QCOMPARE(plain, drawn("original"));
        QCOMPARE(pixelsOfColour(picture("difference")), 0);
        for (const char* toggle :
             {"flip", "filtering", "checkerboard", "overlayKinds", "overlayUses", "overlayChanges", "zoomIn"}) {
            const QImage before = picture("rebuilt");
            trigger(toggle);
            QVERIFY2(changedShare(before, picture("rebuilt")) > 0.01, toggle);
        }
        QCOMPARE(view("original").camera().zoom, view("rebuilt").camera().zoom);
        QCOMPARE(studio_->find<QLabel>("memoryAfter").text().section(" · ", 0, 0),
                 formatBytes(static_cast<std::size_t>(result().figures.textureBytes)));
        QCOMPARE(studio_->find<PaneCaption>("rebuilt").figures(), "2 quads · 1 redrawn");
    }

    void theGridIsDrawnAndAdjustable() {
        trigger("showSheet");
        QCOMPARE(view("sheet").scene().unhatched.value_or(std::vector<QRectF>()).size(), 6U);
        click("sheet", {4 * 48 + 20, 40});
        QCOMPARE(workspace().clock().playhead().frame, 4U);

        type(studio_->find<QSpinBox>("frameWidth"), "100");
        QCOMPARE(document().source()->set.frames.size(), 2U);
        QVERIFY(studio_->find<Notice>("warnings").messages().join("").contains("a strip of 88x96 is left over"));
        type(studio_->find<QSpinBox>("frameWidth"), "900");
        QVERIFY(studio_->find<Notice>("buildFailure").isVisible());
        document().undoStack().setIndex(0);
        studio_->settle();
        QCOMPARE(result().atlas.sprites.frameCount(), 6U);

        for (const unsigned frameCount : {1U, 6U}) {
            studio_->find<QCheckBox>("isSheet").click();
            studio_->settle();
            QCOMPARE(result().atlas.sprites.frameCount(), frameCount);
        }
        type(studio_->find<QLineEdit>("ranges"), "idle=0-1; run=2-5,reverse");
        auto& list = studio_->find<SpriteList>("animations");
        QTest::mouseClick(list.viewport(), Qt::LeftButton, {}, list.visualItemRect(list.topLevelItem(2)).center());
        QCOMPARE(studio_->find<SpritePanes>().scenes().pose.frame, 5U);
    }

    void aChunkInTheAtlasShowsWhereItIsUsed() {
        workspace().clock().goToFrame(1);
        trigger("showAtlas");
        const SpriteScenes& scenes = studio_->find<SpritePanes>().scenes();
        const auto& frames = studio_->find<SpriteList>("chunkFrames");
        click("atlas", scenes.rectInAtlas(result().atlas.sprites.quad({1}, 1).chunk).center());
        QCOMPARE(frames.topLevelItemCount(), 6);
        QVERIFY(frames.isVisible());
        QCOMPARE(view("rebuilt").scene().marks.back().outline, selectionColor);

        click("atlas", scenes.rectInAtlas(result().atlas.sprites.quad({4}, 0).chunk).center());
        QCOMPARE(frames.topLevelItemCount(), 1);
        QCOMPARE(scenes.pose.frame, 4U);
        QVERIFY(studio_->find<QuadChart>().steps()[4].isMarked && !studio_->find<QuadChart>().steps()[3].isMarked);

        // The selection would name another chunk in the next atlas.
        studio_->dragSlider("gutter", 3);
        QVERIFY(!scenes.selectedChunk);
    }

    void aDragIsOneUndoStepAndLossShows() {
        studio_->open({studio_->write("fading.png", sheetOf(6, true))});
        const std::int64_t losslessBytes = result().figures.textureBytes;
        studio_->dragSlider("tolerance", 10);
        QCOMPARE(document().undoStack().count(), 1);
        QVERIFY(result().figures.textureBytes < losslessBytes / 2 + losslessBytes / 10);
        workspace().goToWorst();
        QCOMPARE(studio_->find<PaneCaption>("difference").figures(), "Up to 5 of 255");
        QVERIFY(pixelsOfColour(picture("difference")) > 1000);
        document().undoStack().undo();
        studio_->settle();
        QCOMPARE(result().figures.textureBytes, losslessBytes);
    }

    void blocksShowTheirLossAndExportAsShown() {
        const std::int64_t losslessBytes = result().figures.textureBytes;
        auto& quality = studio_->find<ChoiceSlider>("quality");
        QVERIFY(!quality.isEnabled() && !studio_->find<QLabel>("psnr").isVisible());
        QTest::keyClick(&studio_->find<QComboBox>("textureFormat"), Qt::Key_Down);
        studio_->settle();
        QVERIFY(quality.isEnabled() && 3 * result().figures.textureBytes < losslessBytes);
        QCOMPARE(studio_->find<SpritePanes>().scenes().overlay, ChunkOverlay::None);
        QCOMPARE(studio_->find<QLabel>("psnr").text(), formatDecibels(result().psnrDecibels()));
        QVERIFY(studio_->find<QLabel>("psnr").isVisible() && studio_->find<ChunkLegend>("errorLegend").isVisible());
        workspace().goToWorst();
        QCOMPARE(studio_->find<PaneCaption>("difference").figures(),
                 QString("Up to %1 of 255").arg(result().largestError()));
        QVERIFY(pixelsOfColour(picture("difference")) > 10'000);

        const std::optional<double> finest = result().psnrDecibels();
        type(*quality.findChild<QSpinBox*>(), "8x6");
        QCOMPARE(result().textures.at(0).block, (sprites::Size{8, 6}));
        QVERIFY(result().psnrDecibels() < finest);

        studio_->dragSlider("mipLevels", 2);
        const QImage fullSize = picture("rebuilt");
        auto& levels = studio_->find<SpriteList>("mipLevelList");
        levels.setCurrentItem(levels.topLevelItem(2));
        QCOMPARE(studio_->find<PaneCaption>("rebuilt").badge(), "Mip 2");
        QVERIFY(changedShare(fullSize, picture("rebuilt")) > 0.01);

        QDir().mkdir(studio_->path("out"));
        studio_->chooseFile("exportSprites", studio_->path("out"));
        QCOMPARE(readFile(studio_->path("out/atlas-0.ktx2")).toStdString(), asText(result().pageFiles.at(0)));
        const sprites::SpriteProject project = document().project();
        studio_->open({studio_->path("out/sprites.posepress.json")});
        QVERIFY(document().project() == project);

        levels.setCurrentItem(levels.topLevelItem(2));
        studio_->dragSlider("mipLevels", 0);
        QCOMPARE(studio_->find<PaneCaption>("rebuilt").badge(), "");
        type(*studio_->find<CountSlider>("minPsnr").findChild<QSpinBox*>(), "30");
        QVERIFY(result().psnrDecibels().value_or(99) >= 30);
    }

    void theCommandLineRebuildsAnExport() {
        studio_->dragSlider("trimMargin", 2);
        QDir().mkdir(studio_->path("out"));
        studio_->chooseFile("exportSprites", studio_->path("out"));
        const QString settings = studio_->path("out/sprites.posepress.json");
        QCOMPARE(
            QProcess::execute(POSEPRESS_PROGRAM, {"sprites", "--settings", settings, "-o", studio_->path("again")}), 0);
        for (const QString name : {"atlas-0.png", "sprites.ppk", "sprites.json"})
            QCOMPARE(readFile(studio_->path("again/" + name)), readFile(studio_->path("out/" + name)));

        studio_->chooseFile("exportSprites", studio_->path("again"));
        studio_->answer(QMessageBox::Cancel);
        QVERIFY(!QFile::exists(studio_->path("again/sprites.posepress.json")));

        const sprites::SpriteProject project = document().project();
        studio_->open({settings});
        QVERIFY(document().file().has_value() && document().project() == project);
    }

    void followsTheFileAndSurvivesABadOne() {
        workspace().clock().goToFrame(5);
        std::ignore = studio_->write("hero.png", sheetOf(3));
        QTRY_COMPARE_WITH_TIMEOUT(result().atlas.sprites.frameCount(), 3U, patienceMs);
        studio_->open({studio_->write("bad.png", sheetOf(2).left(200))});
        QCOMPARE(result().atlas.sprites.frameCount(), 3U);
        QVERIFY(pixelsOfColour(picture("rebuilt")) > 1000);
    }

    void nothingIsClippedOnASmallScreen() {
        for (const char* mode : {"showCompare", "showAtlas", "showSheet"}) {
            trigger(mode);
            QCOMPARE(studio_->window().size(), QSize(1366, 768));
            for (const QScrollArea* area : workspace().findChildren<QScrollArea*>())
                QVERIFY(!area->verticalScrollBar()->isVisible() && !area->horizontalScrollBar()->isVisible());
            for (const QWidget* overflow : workspace().findChildren<QWidget*>("qt_toolbar_ext_button"))
                QVERIFY(!overflow->isVisible());
        }
    }

    void thePanesAgreeOnTheirZoomAtAnyWidth() {
        studio_->open({studio_->write("legs.png", sheetOf(4))});
        const auto& original = studio_->find<SpriteView>("original");
        auto& rebuilt = studio_->find<SpriteView>("rebuilt");
        for (int width = 100; width < 108; ++width) {
            rebuilt.resize(width, rebuilt.height());
            QCOMPARE(original.camera().zoom, rebuilt.camera().zoom);
        }
    }
};

QTEST_MAIN(SpriteStudioTest)
#include "sprite_studio_test.moc"
