#include "tests/widgets/wheel.h"
#include "widgets/clip_list.h"
#include "widgets/curve_plot.h"
#include "widgets/heatmap.h"
#include "widgets/labels.h"
#include "widgets/notice.h"
#include "widgets/text.h"
#include "widgets/value_sliders.h"

#include <QLineEdit>
#include <QSignalSpy>
#include <QSlider>
#include <QSpinBox>
#include <QTest>
#include <QTextDocumentFragment>
#include <QToolButton>
#include <QTreeWidget>

#include <cmath>

using namespace posepress;
using testing::turnWheel;

namespace {

/// The rows are chains of ten bones.
void showSpike(Heatmap& heatmap, std::size_t frameCount, std::size_t rowCount, GridCell spike) {
    auto errorsMm = std::make_shared<std::vector<float>>(frameCount * rowCount);
    (*errorsMm)[spike.frame * rowCount + spike.row] = 1000;
    std::vector<std::optional<std::size_t>> parents(rowCount);
    for (std::size_t row = 0; row < rowCount; ++row)
        parents[row] = row % 10 == 0 ? std::nullopt : std::optional(row - 1);
    heatmap.resize(500, 120);
    heatmap.setClip(QStringList(std::ssize(parents), "bone"), RowOutline(parents), frameCount);
    heatmap.setErrors(std::make_shared<ErrorGrid>(rowCount, errorsMm));
}

QList<QPoint> hottestPixels(const QImage& image) {
    QList<QPoint> found;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image.pixel(x, y) == HeatScale::color(1))
                found.append({x, y});
        }
    }
    return found;
}

} // namespace

class WidgetsTest : public QObject {
    Q_OBJECT

private slots:
    void numbersHaveThreeDigitsAndAUnit() {
        QCOMPARE(formatMm(0.012345), "0.0123 mm");
        QCOMPARE(formatMm(9.996), "10.0 mm");
        QCOMPARE(formatMm(12345.6), "12346 mm");
        QCOMPARE(formatMm(0), "0 mm");
        QCOMPARE(formatMm(1e-9), "<0.000001 mm");
        QCOMPARE(formatBytes(999), "999 B");
        QCOMPARE(formatBytes(12'340), "12.3 KB");
        QCOMPARE(formatBytes(999'900), "1.00 MB");
        QCOMPARE(formatDuration(250e-9), "250 ns");
        QCOMPARE(formatDuration(0.0125), "12.5 ms");
    }

    void markupInNamesStaysText() {
        const QString name = "<b>Hips</b> & <img src=x>";
        QCOMPARE(QTextDocumentFragment::fromHtml(plainToolTip(name)).toPlainText(), name);
        QCOMPARE(std::unique_ptr<QLabel>(plainLabel(name))->textFormat(), Qt::PlainText);
        QCOMPARE(plainButtonText("R&D"), "R&&D");
    }

    void heatIsLogarithmicAndClamped() {
        const HeatScale scale;
        QCOMPARE(scale.heat(0), 0.0F);
        QCOMPARE(scale.heat(1), 0.5F);
        QCOMPARE(scale.heat(1e9), 1.0F);
        QCOMPARE(scale.heat(std::nan("")), 1.0F);
    }

    void heatGetsLighterAllTheWay() {
        for (int step = 0; step < 20; ++step) {
            const auto lightness = [](int at) { return qGray(HeatScale::color(static_cast<float>(at) / 20)); };
            QVERIFY(lightness(step + 1) > lightness(step));
        }
    }

    void aFittedScaleIsCoolUpToTheToleranceAndWarmAbove() {
        const HeatScale scale = HeatScale::fitted(0.031, 3.4, ErrorUnit::Millimetres, 0.1);
        QCOMPARE(scale, (HeatScale{0.02, ErrorUnit::Millimetres, 5, 0.1}));
        const auto isWarm = [&](double mm) { return qRed(scale.colorOf(mm)) > qBlue(scale.colorOf(mm)); };
        QVERIFY(!isWarm(0) && !isWarm(0.1) && isWarm(0.1000001) && isWarm(1e9) && isWarm(std::nan("")));
        for (const double odd : {0.0, 1e-30, HUGE_VAL, std::nan("")}) {
            for (const auto tolerance : {std::optional(0.001), std::optional<double>()}) {
                const HeatScale fitted = HeatScale::fitted(odd, odd, ErrorUnit::Degrees, tolerance);
                QVERIFY(fitted.lowest > 0 && fitted.lowest < tolerance.value_or(fitted.highest));
                QVERIFY(std::isfinite(fitted.highest) && fitted.highest > tolerance.value_or(0));
            }
        }
    }

    void idleRowsShareTheLastLineUntilOpened() {
        RowOutline outline({std::nullopt, 0, 1, 0, 3}, {false, true, true, false, false});
        QCOMPARE(outline.lineCount(), 4U);
        QVERIFY(std::ranges::equal(outline.rowsIn({3, 4}), std::array{1U, 2U}));
        QVERIFY(outline.isFoldedAway(2) && !outline.isFoldedAway(4));
        outline.toggle(2);
        QCOMPARE(outline.lineOf(2), 4U);
        outline.toggle(0);
        QCOMPARE(outline.lineCount(), 3U);
    }

    void everyCellGetsAPixel() {
        for (const std::size_t cellCount : {1U, 7U, 99U, 100U, 101U, 12345U}) {
            const CellAxis axis{cellCount, 100};
            std::size_t covered = 0;
            for (int pixel = 0; pixel < axis.pixelCount; ++pixel) {
                const CellRange cells = axis.cellsAt(pixel);
                QVERIFY(cells.first <= covered && cells.first < cells.end);
                covered = cells.end;
            }
            QCOMPARE(covered, cellCount);
        }
    }

    void aSpikeSurvivesShrinking() {
        for (const GridCell spike : {GridCell{0, 0}, GridCell{3331, 417}, GridCell{9999, 839}}) {
            Heatmap heatmap;
            showSpike(heatmap, 10'000, 840, spike);
            heatmap.setPlayhead(5000);
            QCOMPARE(hottestPixels(heatmap.grab().toImage()).size(), 1);
        }
    }

    void thePyramidAgreesWithAPlainSearch() {
        constexpr std::size_t frameCount = 70;
        auto errors = std::make_shared<std::vector<float>>();
        for (std::size_t cell = 0; cell < 2 * frameCount; ++cell)
            errors->push_back(static_cast<float>(cell * 37 % 101));
        const ErrorGrid grid(2, errors);
        for (std::size_t first = 0; first < frameCount; ++first) {
            std::vector<float> expected(2);
            for (std::size_t last = first; last < frameCount; ++last) {
                expected = {std::max(expected[0], grid.at({last, 0})), std::max(expected[1], grid.at({last, 1}))};
                QCOMPARE(grid.worstOfEachRow({first, last + 1}), expected);
            }
        }
    }

    void anOutlineGathersSubtreesThatAreListedApart() {
        RowOutline outline({std::nullopt, 0, 0, 1, 2, 3});
        QVERIFY(std::ranges::equal(outline.rowsIn({0, 6}), std::vector<std::size_t>{0, 1, 3, 5, 2, 4}));
        outline.toggle(1);
        QCOMPARE(outline.lineCount(), 4U);
        QCOMPARE(outline.lineOf(5), 1U);
        QCOMPARE(outline.rowAt(2), 2U);
        QVERIFY(std::ranges::equal(outline.rowsIn({1, 2}), std::vector<std::size_t>{1, 3, 5}));
    }

    void aCollapsedRowShowsAndPicksItsSubtreesWorst() {
        Heatmap heatmap;
        showSpike(heatmap, 50, 10, {30, 7});
        heatmap.toggleRow(0);
        const QList<QPoint> spike = hottestPixels(heatmap.grab().toImage());
        QCOMPARE(spike.front().y(), heatmap.cellArea().top());
        QCOMPARE(spike.back().y(), heatmap.cellArea().bottom());

        const QSignalSpy rows(&heatmap, &Heatmap::rowPicked);
        QTest::mouseClick(&heatmap, Qt::LeftButton, {}, spike.front());
        QCOMPARE(rows.value(0).value(0).toInt(), 7);
        QTest::mouseClick(&heatmap, Qt::LeftButton, {},
                          {heatmap.cellArea().left() - 6, heatmap.cellArea().center().y()});
        QCOMPARE(heatmap.lineAxis().cellCount, 10U);
    }

    void zoomingKeepsWhatIsUnderThePointerAndPanningStopsAtTheEnds() {
        Heatmap heatmap;
        showSpike(heatmap, 1000, 20, {700, 12});
        const QPoint spike = hottestPixels(heatmap.grab().toImage()).front();
        turnWheel(heatmap, spike, 5);
        turnWheel(heatmap, spike, 2, Qt::ControlModifier);
        QCOMPARE(heatmap.frameAxis().cellCount, 186U);
        QCOMPARE(heatmap.lineAxis().cellCount, 10U);
        QVERIFY((hottestPixels(heatmap.grab().toImage()).value(0) - spike).manhattanLength() < 15);

        QTest::mousePress(&heatmap, Qt::MiddleButton, {}, spike);
        QTest::mouseMove(&heatmap, spike - QPoint(5000, 5000));
        QTest::mouseRelease(&heatmap, Qt::MiddleButton, {}, spike);
        QCOMPARE(heatmap.frameAxis().cells().end, 1000U);
        QCOMPARE(heatmap.lineAxis().cells().end, 20U);
        heatmap.setPlayhead(3);
        QCOMPARE(heatmap.frameAxis().firstCell, 0U);
    }

    void aSpikeInThePlotShowsAndSeeksToItsOwnFrame() {
        CurvePlot plot;
        plot.resize(400, 150);
        plot.setFrames(CellWindow(10'000));
        std::vector<float> errorsMm(10'000);
        errorsMm[7777] = 1000;
        plot.setErrors(errorsMm, {});
        const QList<QPoint> spike = hottestPixels(plot.grab().toImage());
        QVERIFY(!spike.isEmpty());
        const QSignalSpy frames(&plot, &CurvePlot::framePicked);
        QTest::mouseClick(&plot, Qt::LeftButton, {}, spike.back());
        QCOMPARE(frames.value(0).value(0).toInt(), 7777);
    }

    void clickingASpikePicksItsOwnCell() {
        Heatmap heatmap;
        showSpike(heatmap, 5000, 840, {3331, 417});
        const QList<QPoint> spike = hottestPixels(heatmap.grab().toImage());
        QCOMPARE(spike.size(), 1);

        const QSignalSpy frames(&heatmap, &Heatmap::framePicked);
        const QSignalSpy rows(&heatmap, &Heatmap::rowPicked);
        QTest::mouseClick(&heatmap, Qt::LeftButton, {}, spike.front());
        QCOMPARE(frames.value(0).value(0).toInt(), 3331);
        QCOMPARE(rows.value(0).value(0).toInt(), 417);

        QTest::mouseClick(&heatmap, Qt::LeftButton, {}, heatmap.rulerArea().topRight());
        QCOMPARE(frames.value(1).value(0).toInt(), 4999);
        QCOMPARE(rows.size(), 1);
    }

    void bitsJumpBetweenPackedAndFloat() {
        BitsSlider bits({2, 24, 32});
        const QSignalSpy edits(&bits, &BitsSlider::bitsEdited);
        bits.setBits(24);
        QVERIFY(edits.isEmpty());

        bits.findChild<QSlider*>()->triggerAction(QSlider::SliderSingleStepAdd);
        bits.findChild<QSpinBox*>()->stepDown();
        bits.findChild<QSpinBox*>()->stepUp();
        bits.findChild<QSlider*>()->triggerAction(QSlider::SliderToMinimum);
        QCOMPARE(QList<QVariantList>(edits), QList<QVariantList>({{32}, {24}, {32}, {2}}));
    }

    void logSliderStopsAtRoundValuesAndTakesAnyTyped() {
        LogSlider tolerance({0.001, 100}, {1e-6, 1e4}, "mm");
        const QSignalSpy edits(&tolerance, &LogSlider::valueEdited);
        tolerance.setValue(0.1);
        tolerance.findChild<QSlider*>()->triggerAction(QSlider::SliderPageStepAdd);
        tolerance.findChild<QSlider*>()->triggerAction(QSlider::SliderPageStepAdd);
        tolerance.findChild<QDoubleSpinBox*>()->setValue(1234.5);
        QCOMPARE(QList<QVariantList>(edits), QList<QVariantList>({{0.32}, {1.0}, {1234.5}}));
    }

    void aClosedNoticeStaysClosedUntilThereIsNews() {
        QWidget parent;
        Notice notice(Notice::Severity::Warning, &parent);
        notice.setMessages({"first"});
        QVERIFY(!notice.isHidden());
        notice.findChild<QToolButton*>()->click();
        notice.setMessages({"first"});
        QVERIFY(notice.isHidden());
        notice.setMessages({"second"});
        QVERIFY(!notice.isHidden());
    }

    void filteringClipsKeepsTheSelection() {
        ClipList list;
        const std::vector<ClipEntry> clips{{"Walk", "a.glb", 1}, {"Run", "a.glb", 1}, {"Walk back", "a.glb", 1}};
        const std::vector<std::size_t> selected{0, 2};
        list.setClips(clips);
        list.select(selected, 0);
        list.findChild<QLineEdit*>()->setText("walk");
        QVERIFY(list.findChild<QTreeWidget*>()->topLevelItem(1)->isHidden());
        QVERIFY(!list.findChild<QTreeWidget*>()->topLevelItem(2)->isHidden());
        QCOMPARE(list.selectedClips(), selected);
    }
};

QTEST_MAIN(WidgetsTest)
#include "widgets_test.moc"
