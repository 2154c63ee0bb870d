#include "app/document/clips/results.h"
#include "app/studio/clips/inspection/tradeoff_panel.h"
#include "app/studio/clips/pane_content.h"
#include "codec/analysis/error_modes.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/app/studio/view_checks.h"
#include "tests/support/generated_clips.h"
#include "tests/widgets/wheel.h"
#include "viewers/pose_view.h"
#include "widgets/bar_table.h"
#include "widgets/curve_plot.h"
#include "widgets/heat_legend.h"
#include "widgets/heatmap.h"
#include "widgets/pane_caption.h"
#include "widgets/tradeoff_chart.h"

#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QHeaderView>
#include <QSlider>
#include <QTest>
#include <QToolTip>
#include <QUndoStack>

#include <numeric>

using namespace posepress;
using namespace posepress::testing;

namespace {

double sumOf(const std::vector<BarRow>& rows) {
    double sum = 0;
    for (const BarRow& row : rows)
        sum = std::accumulate(row.values.begin(), row.values.end(), sum);
    return sum;
}

void clickLine(BarTable& table, int line) {
    QTest::mouseClick(table.viewport(), Qt::LeftButton, {}, table.visualRect(table.model()->index(line, 0)).center());
}

} // namespace

/// Looks for the loss in the real window, with the mannequin's walk under the quantized codec at 8 bits.
class InspectionTest : public QObject {
    Q_OBJECT

    [[nodiscard]] std::size_t boneNamed(const char* name) const {
        const std::vector<Bone>& bones = sampled().asset().rig.bones;
        return static_cast<std::size_t>(std::ranges::find(bones, name, &Bone::name) - bones.begin());
    }
    [[nodiscard]] const SampledClip& sampled() const { return *studio_->workspace().comparison().sampled(); }
    [[nodiscard]] DecodedClip quantized() const {
        const Comparison& comparison = studio_->workspace().comparison();
        return {comparison.sampled(), comparison.result(Codec::Quantized)};
    }
    [[nodiscard]] std::size_t frame() const { return studio_->workspace().clock().playhead().frame; }

    void trigger(const QString& action) const {
        studio_->find<QAction>(action).trigger();
        studio_->settle();
    }

    void showTab(const QString& dock) const {
        studio_->find<QDockWidget>(dock).raise();
        QCoreApplication::processEvents();
        studio_->settle();
    }

    /// In place of the file that is open.
    void openLibrary(const Library& library) const {
        studio_->document().open(
            {studio_->document().project(), {std::make_shared<const PreparedClips>(library, Recipe())}});
        studio_->settle();
    }

    void select(const char* bone) const {
        studio_->workspace().selectRow(boneNamed(bone));
        studio_->settle();
    }

    /// Where a joint of the first frame appears in a pane.
    [[nodiscard]] QPoint placeInPane(const char* bone, int pane) const {
        const auto& view = studio_->find<PoseView>();
        const Matrix joint = decodePose(sampled().original->compressed, sampled(), {}).world[boneNamed(bone)];
        QMatrix4x4 eye;
        eye.lookAt(view.camera().eye(), view.camera().target(), {0, 1, 0});
        const QVector3D seen = (view.camera().projection() * eye).map(QVector3D(joint.m[12], joint.m[13], joint.m[14]));
        return QPointF((pane + 0.5 + seen.x() / 2) * view.width() / int{PaneCount},
                       (0.5 - seen.y() / 2) * view.height())
            .toPoint();
    }

    std::unique_ptr<StudioDriver> studio_;

private slots:
    void init() {
        studio_ = std::make_unique<StudioDriver>();
        studio_->open({mannequinPath()});
        CompressionSettings settings{.codec = Codec::Quantized};
        settings.quantizedBits.rotation = 8;
        studio_->document().changeSettings("Bits", settings);
        studio_->settle();
    }

    void cleanup() { studio_.reset(); }

    void exaggerationMovesDecodedPanesAndSaysSo() {
        SKIP_WITHOUT_OPENGL();
        const QList<QImage> before = studio_->panes();
        const QList<PaneCaption*> captions = studio_->window().findChildren<PaneCaption*>();
        const QString figures = captions[QuantizedPane]->figures();
        QCOMPARE(captions[QuantizedPane]->badge(), QString());

        QSlider& slider = studio_->slider("exaggeration");
        slider.setValue(slider.maximum());
        const QList<QImage> after = studio_->panes();
        QCOMPARE(changedShare(before[OriginalPane], after[OriginalPane]), 0.0);
        QVERIFY(changedShare(before[QuantizedPane], after[QuantizedPane]) > 0.02);
        QCOMPARE(captions[QuantizedPane]->badge(), "Error ×1000");
        QCOMPARE(captions[OriginalPane]->badge(), QString());
        QCOMPARE(captions[QuantizedPane]->figures(), figures);

        slider.setValue(slider.minimum());
        QCOMPARE(changedShare(before[QuantizedPane], studio_->panes()[QuantizedPane]), 0.0);
        QCOMPARE(captions[QuantizedPane]->badge(), QString());
    }

    void theGhostLiesOverDecodedPanesOnly() {
        SKIP_WITHOUT_OPENGL();
        const QList<QImage> before = studio_->panes();
        studio_->press(Qt::Key_G);
        const QList<QImage> after = studio_->panes();
        QCOMPARE(changedShare(before[OriginalPane], after[OriginalPane]), 0.0);
        for (const int pane : {QuantizedPane, SmallestThreePane, AdaptivePane})
            QVERIFY(changedShare(before[pane], after[pane]) > 0.02);
    }

    void trailsFollowTheSelectedBone() {
        SKIP_WITHOUT_OPENGL();
        const QImage plain = studio_->panes()[QuantizedPane];
        // The foot that swings as the walk starts.
        select("RightFoot");
        const QImage selected = studio_->panes()[QuantizedPane];
        studio_->press(Qt::Key_T);
        QVERIFY(changedShare(selected, studio_->panes()[QuantizedPane]) > 0.001);
        studio_->press(Qt::Key_Escape);
        QCOMPARE(changedShare(plain, studio_->panes()[QuantizedPane]), 0.0);
    }

    void aClickPicksABoneAndADragDoesNot() {
        SKIP_WITHOUT_OPENGL();
        QWindow* surface = studio_->find<PoseView>().surface();
        QTest::mouseClick(surface, Qt::LeftButton, {}, placeInPane("Head", AdaptivePane) - QPoint(0, 12));
        QCOMPARE(studio_->workspace().selectedRow(), boneNamed("Head"));

        studio_->press(Qt::Key_M);
        QTest::mouseClick(surface, Qt::LeftButton, {}, placeInPane("LeftShin", QuantizedPane));
        QCOMPARE(studio_->workspace().selectedRow(), boneNamed("LeftShin"));

        QTest::mousePress(surface, Qt::LeftButton, {}, {5, 5});
        QTest::mouseMove(surface, {25, 5});
        QTest::mouseRelease(surface, Qt::LeftButton, {}, {25, 5});
        QCOMPARE(studio_->workspace().selectedRow(), boneNamed("LeftShin"));
        QTest::mouseClick(surface, Qt::LeftButton, {}, {5, 5});
        QVERIFY(!studio_->workspace().selectedRow());
    }

    void theInspectorPlotsTheSelectedBone() {
        auto& plot = studio_->find<CurvePlot>();
        select("Hips");
        QVERIFY(plot.curves().empty());

        showTab("boneDock");
        studio_->find<QComboBox>("curveChannel").setCurrentText("Translation");
        studio_->find<QComboBox>("curveComponent").setCurrentText("Y");
        studio_->settle();
        QCOMPARE(plot.curves().size(), 1U);
        QCOMPARE(plot.curves()[0].original.at(20), 100 * sampled().clip.pose(20)[boneNamed("Hips")].translation.y);
        QCOMPARE(plot.errors().at(20), studio_->result(Codec::Quantized).compressed.errors.atMm(20, boneNamed("Hips")));

        turnWheel(plot, plot.cellArea().center(), 3);
        QVERIFY(plot.frames().isZoomed());
        QCOMPARE(studio_->find<Heatmap>().frames(), plot.frames());
        const std::size_t wanted = plot.frameAxis().firstCell + 5;
        QTest::mouseClick(&plot, Qt::LeftButton, {},
                          plot.cellArea().topLeft() + QPoint(int(plot.frameAxis().centreOf(double(wanted))), 5));
        QCOMPARE(frame(), wanted);
    }

    void blameAddsUpAndLeadsToAnAncestor() {
        showTab("boneDock");
        select("LeftFoot");
        studio_->press(Qt::Key_End);
        auto& table = studio_->find<BarTable>("blameTable");
        const double errorMm = studio_->result(Codec::Quantized).compressed.errors.atMm(frame(), boneNamed("LeftFoot"));
        QVERIFY(errorMm > 0.05 && std::abs(sumOf(table.rows()) - errorMm) < 1e-3);

        const auto thigh = std::ranges::find(table.rows(), "LeftThigh", &BarRow::name);
        QVERIFY(thigh != table.rows().end());
        clickLine(table, static_cast<int>(thigh - table.rows().begin()));
        QCOMPARE(studio_->workspace().selectedRow(), boneNamed("LeftThigh"));
        studio_->settle();
        QVERIFY(std::ranges::find(table.rows(), "LeftFoot", &BarRow::name) == table.rows().end());
    }

    void theRotationModeShowsDegreesEverywhere() {
        trigger("rotationErrors");
        QCOMPARE(studio_->find<HeatLegend>().scale().unit, ErrorUnit::Degrees);
        studio_->press(Qt::Key_W);
        const AngleMap angles = measureRotationError(quantized().decoding());
        const std::size_t row = studio_->workspace().selectedRow().value();
        QCOMPARE(angles.errorsDegrees[frame() * angles.rowCount + row], std::ranges::max(angles.errorsDegrees));

        auto& heatmap = studio_->find<Heatmap>();
        QTest::mouseMove(studio_->window().windowHandle(),
                         heatmap.mapTo(&studio_->window(), heatmap.cellArea().center()));
        QVERIFY(QToolTip::text().contains("°"));
    }

    void theSkinModeFollowsTheSettingsAndNeedsAMesh() {
        // A mode that is left at once must not land later.
        studio_->find<QAction>("rotationErrors").trigger();
        trigger("skinErrors");
        studio_->dragSlider("quantized-rotation", 6);
        const ShownErrors& errors = studio_->workspace().shownErrors();
        const ErrorGrid& grid = *errors.grid(Codec::Quantized);
        QCOMPARE(grid.at(grid.worst()), std::ranges::max(measureSkinError(quantized().decoding()).errorsMm));

        studio_->open({studio_->write("figure.glb", swayingFigure(10, 20))});
        QCOMPARE(errors.mode(), ErrorMode::Measured);
        QVERIFY(!studio_->find<QAction>("skinErrors").isEnabled());
        QVERIFY(studio_->find<QAction>("skinErrors").text().contains("no mesh"));
    }

    void aBorrowedMeshIsDrawnAndMeasured() {
        SKIP_WITHOUT_OPENGL();
        const QImage withOwnMesh = studio_->panes()[OriginalPane];
        const Asset donor = sampled().asset();
        Asset bare = donor;
        bare.mesh = {};
        Library library({bare});
        library.borrowMesh(donor);
        openLibrary(library);
        QVERIFY(changedShare(withOwnMesh, studio_->panes()[OriginalPane]) < 0.001);
        QVERIFY(studio_->find<QAction>("skinErrors").isEnabled());
    }

    void aMorphTargetHasOneCurveAndNoAncestors() {
        Asset figure = swayingFigure(4, 31);
        figure.rig.morphs.push_back({"smile"});
        figure.clips.front().curves.push_back(baked(
            {Channel::Weight, 0}, 31, 30, [](double seconds) { return TrackValue{static_cast<float>(seconds)}; }));
        openLibrary(Library({figure}));
        showTab("boneDock");
        studio_->workspace().selectRow(4);
        studio_->settle();
        const std::vector<PlotCurve>& curves = studio_->find<CurvePlot>().curves();
        QCOMPARE(curves.size(), 1U);
        QCOMPARE(curves[0].original.at(15), 0.5F);
        QVERIFY(std::abs(curves[0].decoded.at(15) - 0.5F) < 1e-4F);
        QVERIFY(!studio_->find<BarTable>("blameTable").isVisible());
    }

    void keysFoldAndFitTheHeatmap() {
        auto& heatmap = studio_->find<Heatmap>();
        const std::size_t boneCount = sampled().clip.boneCount;
        select("LeftThigh");
        studio_->press(Qt::Key_X);
        QCOMPARE(heatmap.lineAxis().cellCount, boneCount - 3);
        turnWheel(heatmap, heatmap.cellArea().center(), 2, Qt::ControlModifier);
        QVERIFY(heatmap.lineAxis().cellCount < boneCount - 3 && !heatmap.frames().isZoomed());
        studio_->press(Qt::Key_A);
        studio_->press(Qt::Key_X, Qt::ShiftModifier);
        QCOMPARE(heatmap.lineAxis().cellCount, boneCount);
    }

    void theBytesAddUpSortAndFollowTheSelection() {
        showTab("bytesDock");
        auto& table = studio_->find<BarTable>("byteTable");
        QCOMPARE(sumOf(table.rows()), double(studio_->result(Codec::Quantized).compressed.figures.bytes));
        QVERIFY(sumOf({table.rows().front()}) > sumOf({table.rows().back()}));

        QTest::mouseClick(table.header()->viewport(), Qt::LeftButton, {}, {20, 5});
        QVERIFY(std::ranges::is_sorted(table.rows(), {}, [](const BarRow& row) { return row.name.toLower(); }));
        clickLine(table, 2);
        QCOMPARE(studio_->workspace().selectedRow(), table.rows()[2].row);
        select("RightFoot");
        QCOMPARE(table.currentIndex().data().toString(), "RightFoot");
    }

    void theChartFillsInViewAndAppliesAPoint() {
        const TradeoffSurvey& survey = studio_->find<TradeoffPanel>().survey();
        QVERIFY(survey.isIdle());
        QVERIFY(survey.points(Codec::Raw).empty());
        showTab("tradeoffDock");
        QTRY_COMPARE_WITH_TIMEOUT(survey.pendingCount(), 0U, patienceMs);

        auto& chart = studio_->find<TradeoffChart>();
        const ChartPoint point = chart.curves().back().points.at(2);
        const CompressionSettings before = studio_->document().settings();
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(point).toPoint());
        studio_->settle();
        QCOMPARE(studio_->document().settings().codec, Codec::Adaptive);
        QCOMPARE(studio_->document().settings().quantizedBits, before.quantizedBits);
        QCOMPARE(studio_->result(Codec::Adaptive).compressed.figures.bytes, point.bytes);
        QCOMPARE(chart.curves().back().current.value().errorMm, point.errorMm);
        QCOMPARE(survey.pendingCount(), 0U);

        studio_->document().undoStack().undo();
        QCOMPARE(studio_->document().settings(), before);
        CompressionSettings widerShell = before;
        widerShell.shellCm = 10;
        studio_->document().changeSettings("Shell", widerShell);
        QVERIFY(chart.curves().back().points.empty());
    }

    void everyTabSurvivesASmallerClip() {
        const QString figure = studio_->write("figure.glb", swayingFigure(3, 2));
        for (const char* dock : {"boneDock", "bytesDock", "tradeoffDock"}) {
            studio_->open({mannequinPath()});
            showTab(dock);
            select("RightFoot");
            studio_->press(Qt::Key_End);
            studio_->open({figure});
            studio_->press(Qt::Key_W);
            QCOMPARE(studio_->window().grab().size(), QSize(1366, 768));
            QCOMPARE(studio_->find<CurvePlot>().frames().total(), 2U);
        }
    }
};

QTEST_MAIN(InspectionTest)
#include "inspection_test.moc"
