#include "app/document/clips/budget_fitter.h"
#include "tests/app/studio/clips/project_driver.h"
#include "widgets/project/marks.h"
#include "widgets/project/problem_list.h"
#include "widgets/skeleton_tree.h"
#include "widgets/text.h"

#include <QAbstractSpinBox>
#include <QCheckBox>
#include <QComboBox>
#include <QTest>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

namespace {

enum Column { Name, Size, MaxError };
enum MannequinClip : std::size_t { Walk, Wave, Idle };

Mark markOf(const QTreeWidget& tree, const QString& name, int column = 0) {
    const QTreeWidgetItem* item = tree.findItems(name, Qt::MatchExactly | Qt::MatchRecursive).at(0);
    return static_cast<Mark>(item->data(column, MarkDelegate::markRole).toInt());
}

} // namespace

/// Mends clips in the real window, with the mannequin's walk open.
class StudioFixTest : public QObject {
    Q_OBJECT

    [[nodiscard]] ClipDocument& document() const { return studio_->document(); }
    [[nodiscard]] BoneOverride bone(const char* name) const { return boneOverride(document().settings(), name); }
    [[nodiscard]] std::size_t packBytes() const { return studio_->survey().packBytes().value(); }
    void undo() const { studio_->press(Qt::Key_Z, Qt::ControlModifier); }

    std::unique_ptr<ProjectDriver> studio_;

private slots:
    void init() {
        studio_ = std::make_unique<ProjectDriver>();
        studio_->open({mannequinPath()});
    }
    void cleanup() { studio_.reset(); }

    void theMeasureIsChosenForThePackAndUndone() {
        const auto figures = [this] { return studio_->result(Codec::Adaptive).compressed.figures; };
        QVERIFY(figures().measure == Measure::Seen && figures().seenErrorMm <= 0.1);
        QTest::keyClick(&studio_->find<QComboBox>("measure"), Qt::Key_Down);
        studio_->settle();
        QVERIFY(figures().measure == Measure::Shell && figures().shellErrorMm <= 0.1 && figures().seenErrorMm > 0.2);
        undo();
        QCOMPARE(studio_->find<QComboBox>("measure").currentIndex(), 0);
        QVERIFY(figures().seenErrorMm <= 0.1);
    }

    void aForcedRateShowsItsLossUntilItIsTakenBack() {
        document().changeSampleRate(5);
        studio_->settle();
        QVERIFY(studio_->notice("resampling").contains("resampling at 5 fps loses"));
        QVERIFY(studio_->result(Codec::Adaptive).compressed.figures.error.maxMm > 1);
        undo();
        QCOMPARE(studio_->notice("resampling"), "");
    }

    void selectedBonesGetTheirOwnSettings() {
        studio_->showPanel("bones");
        studio_->clickBone("LeftFoot");
        studio_->clickBone("RightFoot", Qt::ControlModifier);
        QCOMPARE(studio_->workspace().selectedRow(), 51U);
        studio_->click("withChildren");
        QCOMPARE(studio_->label("editedBones"), "LeftFoot and 3 more");

        studio_->dragSlider("bone-rotation", 20);
        QCOMPARE(document().undoStack().count(), 1);
        QCOMPARE(document().settings().bones.size(), 4U);
        QCOMPARE(bone("RightToes").rotationBits, 20);
        QCOMPARE(markOf(studio_->find<SkeletonTree>(), "LeftToes"), Mark::OwnSettings);
        QCOMPARE(markOf(studio_->find<SkeletonTree>(), "LeftShin"), Mark::None);

        studio_->clickBone("LeftShin");
        const auto& number = *studio_->find<QWidget>("bone-rotation").findChild<QAbstractSpinBox*>();
        QCOMPARE(number.text(), "Mixed");
        QCOMPARE(studio_->find<QCheckBox>("bone-rotation-own").checkState(), Qt::PartiallyChecked);
        studio_->type("bone-rotation", "2");
        QCOMPARE(number.text(), "2 bits");
        QCOMPARE(bone("LeftToes").rotationBits, 2);

        studio_->click("clearBones");
        QCOMPARE(document().settings().bones.size(), 2U);
        QCOMPARE(markOf(studio_->find<SkeletonTree>(), "LeftToes"), Mark::None);
    }

    void shellDistancesComeFromTheMesh() {
        studio_->showPanel("bones");
        studio_->click("meshShells");
        QVERIFY(bone("LeftThigh").shellCm > 20.0);
        QVERIFY(bone("LeftIndex3").shellCm.value() < 10);
        undo();
        QVERIFY(document().settings().bones.empty());
    }

    void aClipKeepsItsOwnSettingsUntilGivenBack() {
        studio_->click("thisClipScope");
        studio_->type("adaptive-tolerance", "2");
        QCOMPARE(document().settings().toleranceMm, 2.0);
        QCOMPARE(document().settingsOf(Wave).toleranceMm, 0.1);
        QCOMPARE(markOf(studio_->clipTable(), "Walk"), Mark::OwnSettings);
        QCOMPARE(markOf(studio_->clipTable(), "Wave"), Mark::None);

        studio_->click("allClipsScope");
        studio_->type("shell", "5");
        QCOMPARE(document().settings().shellCm, 5.0);
        QCOMPARE(document().project().settings.toleranceMm, 0.1);
        QCOMPARE(studio_->notice("overruled"), "");
        studio_->type("adaptive-tolerance", "1");
        QCOMPARE(document().settings().toleranceMm, 2.0);
        QCOMPARE(document().settingsOf(Wave).toleranceMm, 1.0);
        QVERIFY(studio_->notice("overruled").contains("Walk"));

        studio_->click("useShared");
        QCOMPARE(document().settings().toleranceMm, 1.0);
        QCOMPARE(markOf(studio_->clipTable(), "Walk"), Mark::None);
        QCOMPARE(studio_->notice("overruled"), "");
    }

    void onlyWhatChangedGoesIntoTheSharedSettings() {
        document().setScope(Scope::ThisClip);
        CompressionSettings settings = document().settings();
        settings.quantizedBits.scale = 5;
        setBoneOverride(settings, {.bone = "Head", .shellCm = 20});
        document().changeSettings("Own", settings);

        document().setScope(Scope::AllClips);
        settings.quantizedBits.rotation = 9;
        setBoneOverride(settings, {.bone = "Head", .toleranceMm = 1, .shellCm = 20});
        document().changeSettings("Shared", settings);
        const CompressionSettings expected{.quantizedBits = {.rotation = 9},
                                           .bones = {{.bone = "Head", .toleranceMm = 1}}};
        QCOMPARE(document().project().settings, expected);
    }

    void theTableSortsByNumberAndMarksClipsOverTolerance() {
        studio_->clickClip("Wave");
        studio_->click("thisClipScope");
        studio_->type("quantized-rotation", "3");
        studio_->clickClip("Idle");
        studio_->click("raw");
        const ProjectSurvey& survey = studio_->survey();
        QCOMPARE(markOf(studio_->clipTable(), "Wave", MaxError), Mark::OverLimit);
        QCOMPARE(markOf(studio_->clipTable(), "Walk", MaxError), Mark::None);
        QCOMPARE(studio_->clipColumn(Size)[Idle], formatBytes(studio_->result(Codec::Raw).compressed.figures.bytes));

        studio_->clickClipHeading(MaxError);
        QCOMPARE(studio_->clipColumn(Name), QStringList({"Wave", "Walk", "Idle"}));
        studio_->clickClipHeading(Size);
        // As text, the hundreds of kilobytes would not come first.
        QVERIFY(survey.result(Idle)->figures.bytes > 100'000);
        QCOMPARE(studio_->clipColumn(Name).front(), "Idle");
        studio_->clickClip("Walk");
        QCOMPARE(document().currentClip(), Walk);

        undo();
        QCOMPARE(markOf(studio_->clipTable(), "Idle"), Mark::None);
    }

    void undoingMeasuresNothingAgain() {
        const std::size_t before = packBytes();
        studio_->type("adaptive-tolerance", "2");
        const ProjectSurvey& survey = studio_->survey();
        QVERIFY(survey.packBytes().value() < before);
        document().undoStack().undo();
        QCOMPARE(survey.packBytes(), before);
    }

    void oneClipFitsItsOwnBudget() {
        studio_->fit(Scope::ThisClip, 8000);
        const std::size_t bytes = studio_->result(Codec::Adaptive).compressed.figures.bytes;
        QVERIFY(bytes <= 8000 && bytes >= 7600);
        QCOMPARE(document().project().settings, CompressionSettings());
        QVERIFY(!document().project().budgetBytes);
        QCOMPARE(document().undoStack().count(), 1);
    }

    void spareBytesBuyABitOnSomeBonesUntilTheSliderMoves() {
        studio_->click("smallest-three");
        studio_->fit(Scope::AllClips, 70'000);
        const int finerBones = document().settings().smallestThreeBits.finerBones;
        QVERIFY(finerBones > 1 && packBytes() <= 70'000);
        QCOMPARE(studio_->label("smallest-three-finerBones"), QString("+1 bit on %1 bones").arg(finerBones));
        studio_->dragSlider("smallest-three-rotation", 5);
        QCOMPARE(document().settings().smallestThreeBits.finerBones, 0);
        QCOMPARE(studio_->label("smallest-three-finerBones"), "");
    }

    void aFitThatCannotFinishChangesNothing() {
        studio_->click("quantized");
        const ClipProject project = document().project();
        studio_->fit(Scope::AllClips, 100);
        QCOMPARE(document().project(), project);
        for (const char* channel : {"rotation", "translation", "scale"})
            studio_->type(QString("quantized-") + channel, "2");
        QVERIFY(studio_->notice("budgetNotice").contains(formatBytes(packBytes())));

        const ClipProject edited = document().project();
        BudgetFitter& fitter = studio_->workspace().fitter();
        fitter.fit({Scope::AllClips, 70'000});
        fitter.job().cancel();
        studio_->settle();
        QCOMPARE(document().project(), edited);

        fitter.fit({Scope::AllClips, 70'000});
        document().chooseCodec(Codec::Raw);
        studio_->settle();
        QCOMPARE(document().settings().codec, Codec::Raw);
        QVERIFY(studio_->notice("budgetNotice").contains("stopped"));
    }

    void aProblemLeadsToItsClipBoneAndFrame() {
        studio_->clickClip("Wave");
        studio_->click("thisClipScope");
        studio_->type("quantized-rotation", "4");
        studio_->clickClip("Walk");
        studio_->showPanel("problems");
        const Problem worst = studio_->survey().result(Wave)->problems.at(0);
        const std::vector<ProblemEntry>& listed = studio_->find<ProblemList>().problems();
        QVERIFY(std::ranges::is_sorted(listed, std::greater(), &ProblemEntry::sizeMm));

        studio_->clickProblem(0);
        QCOMPARE(document().currentClip(), Wave);
        QCOMPARE(studio_->workspace().selectedRow(), worst.row);
        QCOMPARE(studio_->workspace().clock().playhead().frame, worst.playhead.frame);
        QCOMPARE(studio_->label("advice").toStdString(), problemInfo(worst.kind).advice);
        QCOMPARE(studio_->clipTable().currentItem()->text(Name), "Wave");

        // The other clips keep their tolerance, and none of their errors could be seen.
        QVERIFY(!studio_->survey().result(Walk)->problems.empty());
        QCOMPARE(std::ranges::count(listed, "Wave", &ProblemEntry::clip), std::ssize(listed));
        QCOMPARE(std::ssize(listed),
                 std::ranges::count_if(studio_->survey().result(Wave)->problems, &Problem::matters));
        studio_->click("problemsOfThisClip");
        studio_->clickClip("Walk");
        QVERIFY(listed.empty());
        studio_->clickClip("Wave");
        studio_->find<QComboBox>("problemKind").setCurrentText(problemInfo(ProblemKind::LargestError).title.data());
        QCOMPARE(listed.size(), 1U);
    }

    /// The walk of docs/guide.md.
    void aCharacterShipsToABudget() {
        constexpr std::size_t budgetBytes = 9'000;
        QVERIFY(packBytes() > budgetBytes);
        studio_->fit(Scope::AllClips, budgetBytes);
        QVERIFY(packBytes() <= budgetBytes && packBytes() >= budgetBytes * 95 / 100);
        QVERIFY(studio_->label("packTotal").endsWith("of 9.00 KB"));
        const ClipProject fitted = document().project();

        studio_->clickClipHeading(MaxError);
        studio_->clickClip(studio_->clipColumn(Name).front());
        studio_->press(Qt::Key_W);
        const ClipFigures& worst = studio_->result(Codec::Adaptive).compressed.figures;
        for (const std::size_t clip : {Walk, Wave, Idle}) {
            QVERIFY(static_cast<float>(studio_->survey().result(clip)->figures.error.maxMm) <=
                    worst.worstErrorsMm[studio_->workspace().selectedRow().value()]);
        }

        studio_->showPanel("bones");
        studio_->clickBone("RightHand");
        studio_->click("withChildren");
        studio_->type("bone-tolerance", "0.2");
        QVERIFY(studio_->result(Codec::Adaptive).compressed.figures.worstErrorsMm[29] <= 0.2F);
        QVERIFY(packBytes() > budgetBytes);
        QVERIFY(studio_->label("budgetExcess").contains(formatBytes(packBytes() - budgetBytes)));
        undo();
        QCOMPARE(document().project(), fitted);
        studio_->press(Qt::Key_Z, Qt::ControlModifier | Qt::ShiftModifier);
        QVERIFY(packBytes() > budgetBytes);
        studio_->click("fitAgain");
        QVERIFY(packBytes() <= budgetBytes);
        QCOMPARE(bone("RightIndex3").toleranceMm, 0.2);
        QVERIFY(document().settings().toleranceMm < 2);

        const QString saved = studio_->path("hero.posepress.json");
        const ClipProject shipped = document().project();
        studio_->chooseFile("save", saved);
        studio_->restart();
        studio_->open({saved});
        QCOMPARE(document().project().settings, shipped.settings);
        QCOMPARE(document().project().budgetBytes, budgetBytes);
        const QByteArray rebuilt = studio_->compressWith(saved);
        studio_->chooseFile("exportAll", studio_->path("hero.ppk"));
        QVERIFY(readFile(studio_->path("hero.ppk")) == rebuilt);
        QCOMPARE(packBytes(), static_cast<std::size_t>(rebuilt.size()));
        QVERIFY(!studio_->window().isWindowModified());
    }
};

QTEST_MAIN(StudioFixTest)
#include "studio_fix_test.moc"
