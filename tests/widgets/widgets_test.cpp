#include "widgets/clip_list.h"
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

namespace {

ErrorGrid gridWithSpike(std::size_t frameCount, std::size_t rowCount, GridCell spike) {
    auto errorsMm = std::make_shared<std::vector<float>>(frameCount * rowCount);
    (*errorsMm)[spike.frame * rowCount + spike.row] = 1000;
    return {frameCount, rowCount, errorsMm};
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
        for (const GridCell spike : {GridCell{0, 0}, GridCell{3331, 417}, GridCell{9999, 839}})
            QCOMPARE(hottestPixels(gridWithSpike(10'000, 840, spike).toImage({300, 70}, {})).size(), 1);
    }

    void clickingASpikePicksItsOwnCell() {
        Heatmap heatmap;
        heatmap.resize(500, 120);
        heatmap.setClip(QStringList(840, "bone"), 5000);
        heatmap.setErrors(gridWithSpike(5000, 840, {3331, 417}));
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
