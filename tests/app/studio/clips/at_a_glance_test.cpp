#include "app/document/clips/drafts.h"
#include "app/studio/clips/pane_deck.h"
#include "tests/app/studio/clips/project_driver.h"
#include "tests/support/generated_clips.h"
#include "widgets/heat_legend.h"
#include "widgets/heatmap.h"
#include "widgets/pane_caption.h"
#include "widgets/project/problem_list.h"
#include "widgets/skeleton_tree.h"
#include "widgets/text.h"

#include <QAction>
#include <QComboBox>
#include <QLineEdit>
#include <QTest>

using namespace posepress;
using namespace posepress::testing;

/// What the window tells before anything is asked of it, with the mannequin open.
class AtAGlanceTest : public QObject {
    Q_OBJECT

    std::optional<ProjectDriver> studio_;

    [[nodiscard]] QList<QRgb> heatmapPixels() const {
        auto& heatmap = studio_->find<Heatmap>();
        const QImage image = heatmap.grab(heatmap.cellArea()).toImage();
        QList<QRgb> pixels;
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x)
                pixels.append(image.pixel(x, y));
        }
        return pixels;
    }
    [[nodiscard]] QStringList listedBones() const {
        QStringList names;
        for (QTreeWidgetItemIterator item(&studio_->find<SkeletonTree>(), QTreeWidgetItemIterator::NotHidden); *item;
             ++item)
            names.append((*item)->text(0));
        return names;
    }
    [[nodiscard]] const std::vector<CaptionBar>& barsOf(int pane) const {
        return studio_->workspace().findChildren<PaneCaption*>().at(pane)->bars();
    }

private slots:
    void init() { studio_.emplace().open({mannequinPath()}); }
    void cleanup() { studio_.reset(); }

    void theHeatmapShowsStructureAtAnyTolerance() {
        for (const char* tolerance : {"0.01", "0.1", "10"}) {
            studio_->type("adaptive-tolerance", tolerance);
            QCOMPARE(studio_->find<HeatLegend>().scale().tolerance, QString(tolerance).toDouble());
            QList<QRgb> pixels = heatmapPixels();
            std::ranges::sort(pixels, {}, [](QRgb pixel) { return qGray(pixel); });
            QVERIFY(qGray(pixels[pixels.size() * 9 / 10]) - qGray(pixels[pixels.size() / 10]) > 50);
            QVERIFY(std::ranges::none_of(pixels, [](QRgb pixel) { return qRed(pixel) > qBlue(pixel) + 40; }));
        }
        studio_->workspace().findChildren<QAction*>("colourRange").at(0)->trigger();
        QCOMPARE(studio_->find<HeatLegend>().scale(), HeatScale{0.0001});
        studio_->find<QAction>("fittedRange").trigger();
        QCOMPARE(studio_->find<HeatLegend>().scale().tolerance, 10);
    }

    void bonesThatMoveNoVertexAreFoldedAway() {
        Asset figure = swayingFigure(12, 20);
        figure.mesh = {{{{0, 0, 0}, {}, {}, {1}}, {{0.1F, 0, 0}, {}, {}, {1}}, {{0, 0.1F, 0}, {}, {}, {1}}},
                       {0, 1, 2},
                       {{1, {}}},
                       {}};
        studio_->open({studio_->write("figure.glb", figure)});
        const RowOutline& outline = studio_->find<Heatmap>().outline();
        QCOMPARE(outline.lineCount(), 3U);
        studio_->press(Qt::Key_W);
        QVERIFY(!outline.isFoldedAway(studio_->workspace().selectedRow().value()));
        studio_->press(Qt::Key_X, Qt::ShiftModifier);
        QCOMPARE(outline.lineCount(), 12U);
        studio_->find<QAction>("foldIdle").trigger();
        QCOMPARE(outline.lineCount(), 3U);
    }

    void theProblemListSaysWhenThereIsNothingAndGroupsWhatThereIs() {
        studio_->showPanel("problems");
        QVERIFY(!studio_->survey().result(0)->problems.empty());
        QVERIFY(studio_->label("noProblems").startsWith("No problems."));
        QVERIFY(!studio_->find<ProblemList>().isVisible());

        studio_->showPanel("settings");
        studio_->type("quantized-rotation", "5");
        studio_->showPanel("problems");
        std::ignore = studio_->survey();
        const QTreeWidget& list = *studio_->find<ProblemList>().findChild<QTreeWidget*>();
        QVERIFY(list.isVisible() && list.topLevelItemCount() > 1);
        QCOMPARE(list.findItems("Passes its tolerance", Qt::MatchExactly).at(0)->childCount(), 3);
        QCOMPARE(list.topLevelItem(0)->text(0), studio_->find<ProblemList>().problems().at(0).title);
    }

    void theCaptionsCompareSizeAndError() {
        studio_->type("smallest-three-rotation", "10");
        const auto figuresOf = [this](Codec codec) { return studio_->result(codec).compressed.figures; };
        const ClipFigures quantized = figuresOf(Codec::Quantized);
        const ClipFigures adaptive = figuresOf(Codec::Adaptive);
        QCOMPARE(barsOf(1)[0].text, formatBytes(quantized.bytes));
        QCOMPARE(barsOf(3)[0].share / barsOf(1)[0].share,
                 static_cast<double>(adaptive.bytes) / static_cast<double>(quantized.bytes));
        QCOMPARE(barsOf(3)[1].text, formatMm(adaptive.seenErrorMm));
        QVERIFY(barsOf(3)[1].share <= barsOf(3)[1].limitShare && !barsOf(3)[1].isOverLimit);
        QVERIFY(barsOf(2)[1].share > barsOf(2)[1].limitShare && barsOf(2)[1].isOverLimit);
    }

    void aSliderShowsADraftAndThenTheWholeClip() {
        studio_->open({studio_->write("long.glb", swayingFigure(60, 3000))});
        studio_->workspace().clock().goToFrame(1000);
        const Drafts& drafts = studio_->find<PaneDeck>().drafts();
        std::optional<Draft> draft;
        QString note;
        const QObject context;
        connect(&drafts, &Drafts::changed, &context, [&] {
            if (const Draft* made = drafts.of(Codec::Adaptive)) {
                draft = *made;
                note = barsOf(3)[1].note;
            }
        });
        studio_->type("adaptive-tolerance", "5");
        QVERIFY(draft && draft->covers({1000}));
        QVERIFY(draft->compressed.figures.error.maxMm > 0.5 && draft->compressed.figures.error.maxMm <= 5);
        QCOMPARE(note, QString("in %1 frames").arg(draft->compressed.figures.frameCount));
        QVERIFY(!drafts.of(Codec::Adaptive));
        QCOMPARE(barsOf(3)[1].text, formatMm(studio_->result(Codec::Adaptive).compressed.figures.seenErrorMm));

        // The draft's frames stand in for the clip's own.
        const SampledClip& sampled = *studio_->workspace().comparison().sampled();
        const Matrix drafted = decodePose(draft->compressed, sampled, {1000}, draft->firstFrame).world.back();
        const Matrix original = originalPose(sampled, Measure::Seen, {1000}).world.back();
        QVERIFY(std::hypot(drafted.m[12] - original.m[12], drafted.m[13] - original.m[13],
                           drafted.m[14] - original.m[14]) < 0.0051F);
    }

    void aLongClipNameTakesASecondLine() {
        studio_->document().edit("Rename", [](ClipProject& project) {
            addStep(project.recipe, RenameClip{"Two_Handed_Melee_Attack_Slice_Diagonal", {"Wave"}});
        });
        studio_->settle();
        const QTreeWidget& list = studio_->clipTable();
        const int lineHeight = list.fontMetrics().height();
        QVERIFY(list.visualItemRect(list.topLevelItem(0)).height() < 2 * lineHeight);
        QVERIFY(list.visualItemRect(list.topLevelItem(1)).height() > 2 * lineHeight);
        QVERIFY(list.columnWidth(0) > list.fontMetrics().horizontalAdvance("1H_Melee_Attack_Chop"));
    }

    void bonesFilterAndSortAndStaySelected() {
        const QStringList tree = listedBones();
        studio_->clickBone("LeftThumb2");
        QTest::keyClicks(&studio_->find<QLineEdit>("boneFilter"), "leftth");
        QCOMPARE(listedBones(), (QStringList{"LeftThumb1", "LeftThumb2", "LeftThumb3", "LeftThigh"}));
        studio_->find<QComboBox>("boneOrder").setCurrentText("By name");
        QCOMPARE(listedBones().front(), "LeftThigh");
        studio_->find<QLineEdit>("boneFilter").clear();
        studio_->find<QComboBox>("boneOrder").setCurrentText("Worst first");
        const Rig& rig = studio_->workspace().comparison().sampled()->asset().rig;
        QCOMPARE(listedBones().front().toStdString(),
                 rowName(rig, studio_->result(Codec::Adaptive).compressed.figures.error.worstRow));
        studio_->find<QComboBox>("boneOrder").setCurrentText("Hierarchy");
        QCOMPARE(listedBones(), tree);
        QCOMPARE(studio_->find<SkeletonTree>().selectedItems().at(0)->text(0), "LeftThumb2");
    }
};

QTEST_MAIN(AtAGlanceTest)
#include "at_a_glance_test.moc"
