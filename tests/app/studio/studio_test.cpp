#include "codec/skeletal/presets.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/app/studio/view_checks.h"
#include "tests/support/generated_clips.h"
#include "viewers/pose_view.h"
#include "widgets/clip_list.h"
#include "widgets/comparison_table.h"
#include "widgets/heatmap.h"
#include "widgets/pane_caption.h"
#include "widgets/skeleton_tree.h"
#include "widgets/text.h"

#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QScrollArea>
#include <QScrollBar>
#include <QSlider>
#include <QTest>
#include <QTimer>
#include <QToolTip>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// The share of pixels in the upper half of the heat ramp, where red passes blue by far.
double hotShare(const QImage& image) {
    int hot = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            hot += qRed(image.pixel(x, y)) > qBlue(image.pixel(x, y)) + 10;
    }
    return static_cast<double>(hot) / (image.width() * image.height());
}

void clickRow(QTreeWidget& tree, QTreeWidgetItem* item) {
    QTest::mouseClick(tree.viewport(), Qt::LeftButton, {}, tree.visualItemRect(item).center());
}

} // namespace

/// Works the real window, with the mannequin's walk open.
class StudioTest : public QObject {
    Q_OBJECT

    [[nodiscard]] QString tableCell(Codec codec, ComparisonTable::Column column) const {
        const QString title = QString::fromUtf8(codecInfo(codec).title.data());
        return studio_->find<ComparisonTable>().findItems(title, Qt::MatchExactly).at(0)->text(column);
    }

    [[nodiscard]] QImage heatmapCells() const {
        auto& heatmap = studio_->find<Heatmap>();
        return heatmap.grab(heatmap.cellArea()).toImage();
    }

    [[nodiscard]] QString selectedBoneName() const {
        const QList<QTreeWidgetItem*> items = studio_->find<SkeletonTree>().selectedItems();
        return items.isEmpty() ? QString() : items.front()->text(0);
    }

    [[nodiscard]] QString boneName(std::size_t bone) const {
        return QString::fromStdString(studio_->document().library()->assetOf(0).rig.bones[bone].name);
    }

    void showClip(const QString& name) const {
        auto* list = studio_->find<ClipList>().findChild<QTreeWidget*>();
        clickRow(*list, list->findItems(name, Qt::MatchExactly).at(0));
        studio_->settle();
    }

    std::unique_ptr<StudioDriver> studio_;

private slots:
    void init() {
        studio_ = std::make_unique<StudioDriver>();
        studio_->open({mannequinPath()});
        showClip("Walk");
    }

    void cleanup() { studio_.reset(); }

    void everyCodecHasItsFigures() {
        for (const CodecInfo& info : codecs()) {
            const ClipFigures& figures = studio_->result(info.codec).compressed.figures;
            QCOMPARE(figures.name, "Walk");
            QCOMPARE(tableCell(info.codec, ComparisonTable::Size), formatBytes(figures.bytes));
            QCOMPARE(tableCell(info.codec, ComparisonTable::MaxError), formatNumber(figures.error.maxMm));
            QVERIFY(studio_->result(info.codec).decodePoseNs > 0);
        }
    }

    void draggingBitsChangesTheFiguresAndTheHeatmap() {
        PaneCaption* caption = studio_->window().findChildren<PaneCaption*>().at(QuantizedPane);
        QTest::mouseClick(caption, Qt::LeftButton);
        QCOMPARE(studio_->document().settings().codec, Codec::Quantized);
        const ClipFigures before = studio_->result(Codec::Quantized).compressed.figures;
        const QString captionBefore = caption->figures();
        QCOMPARE(hotShare(heatmapCells()), 0.0);

        studio_->dragSlider("quantized-rotation", 6);
        const ClipFigures& after = studio_->result(Codec::Quantized).compressed.figures;
        QVERIFY(after.bytes < before.bytes);
        QVERIFY(after.error.maxMm > 100 * before.error.maxMm);
        QCOMPARE(tableCell(Codec::Quantized, ComparisonTable::Size), formatBytes(after.bytes));
        QVERIFY(caption->figures() != captionBefore && caption->figures().contains(formatMm(after.error.maxMm)));
        QVERIFY(hotShare(heatmapCells()) > 0.2);
    }

    void draggingBitsChangesOnlyThatPane() {
        SKIP_WITHOUT_OPENGL();
        studio_->find<QAction>("showTextures").trigger();
        const QList<QImage> before = studio_->panes();
        QCOMPARE(before.size(), PaneCount);
        QCOMPARE(hotShare(before[SmallestThreePane]), 0.0);

        studio_->dragSlider("smallest-three-rotation", 6);
        const QList<QImage> after = studio_->panes();
        QVERIFY(hotShare(after[SmallestThreePane]) > 0.01);
        for (const int pane : {OriginalPane, QuantizedPane, AdaptivePane})
            QCOMPARE(changedShare(before[pane], after[pane]), 0.0);
    }

    void thePoseItselfComesFromTheCodec() {
        SKIP_WITHOUT_OPENGL();
        studio_->press(Qt::Key_C);
        const QImage before = studio_->panes()[QuantizedPane];
        studio_->dragSlider("quantized-rotation", 2);
        QVERIFY(changedShare(before, studio_->panes()[QuantizedPane]) > 0.005);
    }

    void theToleranceSliderBoundsTheError() {
        const std::size_t bytesBefore = studio_->result(Codec::Adaptive).compressed.figures.bytes;
        studio_->dragSlider("adaptive-tolerance", studio_->slider("adaptive-tolerance").value() + 30);
        const double toleranceMm = studio_->document().settings().toleranceMm;
        const ClipFigures& figures = studio_->result(Codec::Adaptive).compressed.figures;
        QCOMPARE(toleranceMm, 3.2);
        QVERIFY(figures.error.maxMm > 0.1 && figures.error.maxMm <= toleranceMm);
        QVERIFY(figures.bytes < bytesBefore);
    }

    void oneUndoTakesBackAWholeDrag() {
        const QString sizeBefore = tableCell(Codec::Quantized, ComparisonTable::Size);
        studio_->dragSlider("quantized-rotation", 6);
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(studio_->document().settings(), CompressionSettings{});
        QCOMPARE(studio_->slider("quantized-rotation").value(), 16);
        QCOMPARE(tableCell(Codec::Quantized, ComparisonTable::Size), sizeBefore);

        studio_->press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QCOMPARE(studio_->result(Codec::Quantized).settings.quantizedBits.rotation, 6);
    }

    void aPresetIsShownWhileItIsInForce() {
        auto& box = studio_->find<QComboBox>("preset");
        emit box.activated(box.findText("rotation32"));
        QCOMPARE(studio_->document().settings(), withPreset({}, *findPreset("rotation32")));
        QCOMPARE(box.currentText(), "rotation32");
        studio_->dragSlider("smallest-three-rotation", 7);
        QCOMPARE(box.currentIndex(), -1);
    }

    void theSampleRateChangesTheFrames() {
        auto& box = studio_->find<QComboBox>("sampleRate");
        emit box.activated(box.findText("120 fps"));
        studio_->settle();
        QCOMPARE(box.currentText(), "120 fps");
        QCOMPARE(studio_->result(Codec::Quantized).compressed.figures.fps, 120.0);
        QCOMPARE(studio_->workspace().clock().lastFrame() + 1,
                 studio_->result(Codec::Raw).compressed.figures.frameCount);
    }

    void theHeatmapNamesAndSelectsACell() {
        auto& heatmap = studio_->find<Heatmap>();
        const ErrorMap& errors = studio_->result(Codec::Adaptive).compressed.errors;
        const QRect area = heatmap.cellArea();
        const GridCell cell{11, 5};
        const QPoint place = area.topLeft() + QPoint(int(CellAxis{errors.frameCount, area.width()}.centreOf(11)),
                                                     int(CellAxis{errors.rowCount, area.height()}.centreOf(5)));

        QTest::mouseMove(studio_->window().windowHandle(), heatmap.mapTo(&studio_->window(), place));
        QVERIFY(QToolTip::text().contains(boneName(cell.row)));
        QVERIFY(QToolTip::text().contains("Frame 11: " + formatMm(errors.atMm(cell.frame, cell.row))));

        QTest::mouseClick(&heatmap, Qt::LeftButton, {}, place);
        QCOMPARE(studio_->workspace().clock().playhead().frame, cell.frame);
        QCOMPARE(studio_->workspace().selectedRow(), cell.row);
        QCOMPARE(selectedBoneName(), boneName(cell.row));
    }

    void goToWorstSelectsTheLargestError() {
        studio_->dragSlider("quantized-rotation", 6);
        studio_->press(Qt::Key_W);
        const ErrorMap& errors = studio_->result(Codec::Quantized).compressed.errors;
        const std::size_t row = studio_->workspace().selectedRow().value();
        QCOMPARE(errors.atMm(studio_->workspace().clock().playhead().frame, row),
                 *std::max_element(errors.errorsMm.begin(), errors.errorsMm.end()));
        QCOMPARE(selectedBoneName(), boneName(row));
        studio_->press(Qt::Key_Escape);
        QCOMPARE(selectedBoneName(), QString());
    }

    void playingMovesEveryPaneAndPausingStopsEveryTimer() {
        SKIP_WITHOUT_OPENGL();
        const QList<QImage> before = studio_->panes();
        studio_->press(Qt::Key_Space);
        QTRY_VERIFY_WITH_TIMEOUT(studio_->workspace().clock().seconds() > 0, patienceMs);
        studio_->press(Qt::Key_Home);
        QVERIFY(!studio_->workspace().clock().findChild<QTimer*>()->isActive());

        for (int step = 0; step < 8; ++step)
            studio_->press(Qt::Key_Right);
        QCOMPARE(studio_->workspace().clock().playhead().frame, 8U);
        const QList<QImage> after = studio_->panes();
        for (int pane = 0; pane < PaneCount; ++pane)
            QVERIFY(changedShare(before[pane], after[pane]) > 0.005);
    }

    void theMouseOrbitsOneCameraForAllPanes() {
        SKIP_WITHOUT_OPENGL();
        const QList<QImage> before = studio_->panes();
        QWindow* surface = studio_->find<PoseView>().surface();
        QTest::mousePress(surface, Qt::LeftButton, {}, {50, 50});
        QTest::mouseMove(surface, {200, 60});
        QTest::mouseRelease(surface, Qt::LeftButton, {}, {200, 60});
        const QList<QImage> after = studio_->panes();
        for (int pane = 0; pane < PaneCount; ++pane)
            QVERIFY(changedShare(before[pane], after[pane]) > 0.005);
    }

    void anyPaneButTheLastCanBeHidden() {
        SKIP_WITHOUT_OPENGL();
        studio_->find<QAction>("showTextures").trigger();
        studio_->dragSlider("smallest-three-rotation", 6);
        for (const Qt::Key key : {Qt::Key_1, Qt::Key_2})
            studio_->press(key);
        const QList<QImage> panes = studio_->panes();
        QCOMPARE(panes.size(), 2);
        QVERIFY(hotShare(panes[0]) > 0.005);
        QCOMPARE(hotShare(panes[1]), 0.0);

        for (const Qt::Key key : {Qt::Key_3, Qt::Key_4})
            studio_->press(key);
        QCOMPARE(studio_->panes().size(), 1);
    }

    void theLayoutIsRememberedUntilReset() {
        studio_->find<QDockWidget>("skeletonDock").close();
        studio_->press(Qt::Key_2);
        studio_->restart();
        studio_->open({mannequinPath()});
        QVERIFY(!studio_->find<SkeletonTree>().isVisible());
        QVERIFY(!studio_->find<QAction>("pane-quantized").isChecked());

        studio_->find<QAction>("resetLayout").trigger();
        QVERIFY(studio_->find<SkeletonTree>().isVisible());
        QVERIFY(studio_->find<QAction>("pane-quantized").isChecked());
    }

    void theCameraKeepsUpWithATravellingCharacter() {
        SKIP_WITHOUT_OPENGL();
        studio_->open({studio_->write("figure.glb", swayingFigure(20, 300))});
        const OrbitCamera& camera = studio_->find<PoseView>().camera();
        const Vec3 end = studio_->workspace().comparison().sampled()->clip.pose(299)[0].translation;
        const QVector3D start = camera.anchor();
        studio_->press(Qt::Key_End);
        QCOMPARE(camera.anchor(), QVector3D(end.x, 0, end.z));
        QVERIFY(camera.anchor().distanceToPoint(start) > 1);

        studio_->press(Qt::Key_R);
        studio_->press(Qt::Key_Home);
        QCOMPARE(camera.anchor(), QVector3D(end.x, 0, end.z));
    }

    void nothingIsClippedOnASmallScreen() {
        QCOMPARE(studio_->window().size(), QSize(1366, 768));
        const auto& table = studio_->find<ComparisonTable>();
        QCOMPARE(table.horizontalScrollBar()->maximum(), 0);
        QCOMPARE(table.verticalScrollBar()->maximum(), 0);
        QCOMPARE(studio_->find<QScrollArea>().verticalScrollBar()->maximum(), 0);
        for (const QWidget* overflow : studio_->window().findChildren<QWidget*>("qt_toolbar_ext_button"))
            QVERIFY(!overflow->isVisible());
    }
};

QTEST_MAIN(StudioTest)
#include "studio_test.moc"
