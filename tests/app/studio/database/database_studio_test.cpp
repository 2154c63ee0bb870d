#include "app/studio/database/database_workspace.h"
#include "tests/app/studio/clips/project_driver.h"
#include "tests/app/studio/view_checks.h"
#include "tests/support/generated_clips.h"
#include "widgets/bar_table.h"
#include "widgets/database/cluster_map.h"
#include "widgets/database/span_lanes.h"
#include "widgets/heatmap.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"
#include "widgets/tradeoff_chart.h"

#include <QCheckBox>
#include <QComboBox>
#include <QDir>
#include <QMenu>
#include <QProcess>
#include <QSignalSpy>
#include <QSpinBox>
#include <QTest>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::database;
using namespace posepress::testing;

using Spans = std::vector<FrameSpan>;

/// Works the real window, with the mannequin's three motions open as a database.
class DatabaseStudioTest : public QObject {
    Q_OBJECT

    [[nodiscard]] DatabaseWorkspace& workspace() const {
        return static_cast<DatabaseWorkspace&>(studio_->window().workspace(AssetKind::MotionDatabase));
    }
    [[nodiscard]] DatabaseDocument& document() const { return workspace().document(); }
    [[nodiscard]] const Settings& settings() const { return document().project().settings; }
    [[nodiscard]] const CompressedDatabase& result() const { return *document().built().result; }
    [[nodiscard]] const DecodedMotion& decoded() const { return *workspace().preview().shown().decoded; }

    [[nodiscard]] QByteArray packBytes() const {
        const std::span<const std::uint8_t> bytes = result().loaded.pack().bytes();
        return {reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)};
    }

    void trigger(const QString& action) const {
        studio_->find<QAction>(action).trigger();
        studio_->settle();
    }

    void complete() const {
        require(QTest::qWaitFor([this] { return studio_->window().isComplete(); }, patienceMs), "the chart fills");
        QCoreApplication::processEvents();
    }

    [[nodiscard]] QPoint inLane(std::size_t lane, std::size_t frame) const {
        const auto& lanes = studio_->find<SpanLanes>();
        const QRect area = lanes.laneArea(lane);
        return {area.left() + static_cast<int>(lanes.frameAxis().centreOf(static_cast<double>(frame))),
                area.center().y()};
    }

    void dragInLane(std::size_t lane, std::size_t from, std::size_t to) const {
        auto& lanes = studio_->find<SpanLanes>();
        QTest::mousePress(&lanes, Qt::LeftButton, {}, inLane(lane, from));
        QTest::mouseMove(&lanes, inLane(lane, to));
        QTest::mouseRelease(&lanes, Qt::LeftButton, {}, inLane(lane, to));
        studio_->settle();
    }

    void chooseContact(const QString& text) const {
        auto& menu = studio_->find<QMenu>("contactMenu");
        emit menu.aboutToShow();
        const QList<QAction*> actions = menu.actions();
        const auto action = std::ranges::find(actions, text, &QAction::text);
        require(action != actions.end(), "the menu offers it");
        (*action)->trigger();
        studio_->settle();
    }

    std::unique_ptr<ProjectDriver> studio_;

private slots:
    void initTestCase() { studio_ = std::make_unique<ProjectDriver>(); }
    void cleanupTestCase() { studio_.reset(); }
    void init() { studio_->open({mannequinPath()}, AssetKind::MotionDatabase); }
    // Behind another tab, the chart asks for no more than the verdict.
    void cleanup() { studio_->showPanel("bytes"); }

    void plantingAndLiftingKeepStretchesValid() {
        QVERIFY(withPlanted({{2, 4}, {10, 12}, {20, 22}}, {5, 10}) == Spans({{2, 12}, {20, 22}}));
        QVERIFY(withPlanted({{10, 12}}, {0, 1}) == Spans({{0, 1}, {10, 12}}));
        QVERIFY(withPlanted({}, {3, 3}).empty());
        QVERIFY(withLifted({{0, 10}}, {4, 6}) == Spans({{0, 3}, {7, 10}}));
        QVERIFY(withLifted({{0, 10}, {20, 30}}, {0, 24}) == Spans({{25, 30}}));
        // A single frame cannot be planted.
        QVERIFY(withLifted({{0, 10}}, {1, 9}).empty());
    }

    void theFiguresAreThoseOfThePack() {
        QCOMPARE(studio_->clipColumn(0), QStringList({"Walk", "Wave", "Idle"}));
        QCOMPARE(studio_->clipColumn(1)[1], formatBytes(result().loaded.database().motionSizeBytes(1)));
        QVERIFY(studio_->label("sizeFigure").startsWith(formatBytes(static_cast<std::size_t>(packBytes().size()))));
        QCOMPARE(studio_->label("rmsFigure"), formatMm(result().errors.rmsMm.value()));
        double bytes = 0;
        for (const BarRow& row : studio_->find<BarTable>("byteTable").rows())
            bytes += row.values.front();
        QCOMPARE(bytes, static_cast<double>(packBytes().size()));

        studio_->clickClipHeading(3);
        const QStringList rms = studio_->clipColumn(3);
        QVERIFY(rms[0].toDouble() >= rms[1].toDouble() && rms[1].toDouble() >= rms[2].toDouble());
        studio_->clickClip("Wave");
        QCOMPARE(decoded().index, 1U);
        QCOMPARE(decoded().measured.errors.rmsMm.value(), result().motionErrors[1].rmsMm.value());
        QCOMPARE(studio_->find<SpanLanes>().frames().total(), decoded().motion().frameCount());

        trigger("goToWorstOfAll");
        QCOMPARE(decoded().index, result().errors.worstMotion);
        QCOMPARE(workspace().clock().playhead().frame, result().errors.worstFrame);
        QCOMPARE(workspace().selectedBone(), std::optional(result().errors.worstBone));
    }

    void theDecodedPaneShowsTheLoss() {
        SKIP_WITHOUT_OPENGL();
        const QList<QImage> coloured = studio_->panes();
        QCOMPARE(coloured.size(), 2);
        trigger("showHeat");
        const QList<QImage> plain = studio_->panes();
        trigger("showHeat");
        QCOMPARE(changedShare(coloured[0], plain[0]), 0.0);
        QVERIFY(changedShare(coloured[1], plain[1]) > 0.01);
    }

    void theSwitchesChangeTheDecodingAndNotTheBytes() {
        const auto built = document().built().result;
        const Errors finished = decoded().measured.errors;
        auto& heatmap = studio_->find<Heatmap>();
        const QImage before = heatmap.grab(heatmap.cellArea()).toImage();
        const auto& caption = studio_->find<PaneCaption>("decodedCaption");

        trigger("plantFeet");
        QVERIFY(decoded().measured.errors.plantedMm.value() > 1.5 * finished.plantedMm.value());
        QVERIFY(caption.figures().contains(formatMm(decoded().measured.errors.plantedMm.value())));
        QCOMPARE(caption.badge(), "No IK");
        QVERIFY(changedShare(before, heatmap.grab(heatmap.cellArea()).toImage()) > 0);
        trigger("plantFeet");
        trigger("mergeWindows");
        QVERIFY(decoded().measured.errors.rmsMm.value() != finished.rmsMm.value());
        trigger("mergeWindows");
        QCOMPARE(decoded().measured.errors.rmsMm.value(), finished.rmsMm.value());
        QVERIFY(document().built().result == built && !document().isModified());
    }

    void aSliderShowsTheEncodersChoiceUntilItIsMoved() {
        const auto& number = *studio_->find<QWidget>("window").findChild<QSpinBox*>();
        const int chosen = *result().used.windowFrames;
        QCOMPARE(number.value(), chosen);
        QVERIFY(studio_->find<QCheckBox>("windowAuto").isChecked());

        studio_->dragSlider("window", 1);
        QCOMPARE(result().used.windowFrames, 6);
        QVERIFY(!studio_->find<QCheckBox>("windowAuto").isChecked());
        QCOMPARE(document().undoStack().count(), 1);
        studio_->click("windowAuto");
        QVERIFY(!settings().windowFrames);
        QCOMPARE(number.value(), chosen);
        studio_->click("windowAuto");
        QCOMPARE(settings().windowFrames, chosen);
    }

    void aMissedTargetIsShownAndNotExported() {
        studio_->type("threshold", "300");
        QVERIFY(studio_->notice("shortfall").contains("threshold of 300 mm"));
        studio_->chooseFile("exportDatabase", studio_->path("short.ppk"));
        QVERIFY(studio_->notice("failure").contains("cannot be met"));
        QVERIFY(!QFile::exists(studio_->path("short.ppk")));
        studio_->click("thresholdAuto");
        QCOMPARE(studio_->notice("shortfall"), "");
    }

    void draggingInALaneLiftsAndPlants() {
        const QByteArray automatic = packBytes();
        const CellRange stretch = studio_->find<SpanLanes>().lanes()[0].spans.at(1).frames;
        const auto isPlanted = [this](std::size_t frame) {
            return decoded().motion().isPlanted({static_cast<std::uint32_t>(frame)}, 0);
        };
        QTest::mouseClick(&studio_->find<SpanLanes>(), Qt::LeftButton, {}, inLane(0, stretch.first + 1));
        QCOMPARE(workspace().clock().playhead().frame, stretch.first + 1);
        QVERIFY(!document().isModified() && isPlanted(stretch.first + 1));

        dragInLane(0, stretch.end - 1, stretch.first);
        QVERIFY(!isPlanted(stretch.first + 1));
        QVERIFY(studio_->find<SpanLanes>().lanes()[0].isEdited && !studio_->find<SpanLanes>().lanes()[1].isEdited);
        dragInLane(0, stretch.first + 1, stretch.first + 4);
        QVERIFY(isPlanted(stretch.first + 1) && isPlanted(stretch.first + 4) && !isPlanted(stretch.first + 5));

        trigger("findPlants");
        QVERIFY(settings().plants.empty());
        QCOMPARE(packBytes(), automatic);
        document().undoStack().undo();
        studio_->settle();
        QVERIFY(!isPlanted(stretch.first + 5));
    }

    void contactsCanBeChosen() {
        const std::vector<std::string> feet = *result().used.contactBones;
        QCOMPARE(feet.size(), 2U);
        const QString toes = QString::fromStdString(feet[0]).replace("Foot", "Toes");
        chooseContact(toes);
        QVERIFY(result().used.contactBones == std::vector({feet[1], toes.toStdString()}));
        chooseContact("No Contacts");
        QCOMPARE(studio_->find<SpanLanes>().lanes().size(), 1U);
        chooseContact("Find Automatically");
        QVERIFY(!settings().contactBones && result().used.contactBones == feet);
    }

    void everyContactOnOfferIsAccepted() {
        auto& menu = studio_->find<QMenu>("contactMenu");
        emit menu.aboutToShow();
        QStringList offered;
        for (const QAction* action : menu.actions().mid(3))
            offered << action->text();
        QVERIFY(offered.size() > 4 && offered.size() < std::ssize(document().source()->rigOf(0).bones));
        // Fingers give many alike, and each try is a whole encode.
        for (qsizetype bone = 0; bone < offered.size(); bone += 1 + offered.size() / 8) {
            chooseContact(offered[bone]);
            QCOMPARE(studio_->notice("buildFailure"), "");
        }
    }

    void fixingAChoiceWhereItStandsChangesNothing() {
        const QByteArray automatic = packBytes();
        for (const char* box : {"thresholdAuto", "windowAuto", "clustersAuto", "plantSpeedAuto"}) {
            studio_->click(box);
            QVERIFY2(document().isResultCurrent() && packBytes() == automatic, box);
        }
        QVERIFY(settings().thresholdMm && settings().windowFrames && settings().clusterCount);
    }

    void aClickInTheClustersVisitsTheWindow() {
        studio_->showPanel("clusters");
        studio_->type("clusters", "8");
        auto& map = studio_->find<ClusterMap>();
        QCOMPARE(map.headings().size(), 8);
        // More than the panel has room for, so it must scroll.
        QTRY_VERIFY(map.height() >= map.heightForWidth(map.width()));
        QVERIFY(map.height() > map.parentWidget()->height());
        const std::vector<WindowFigures>& windows = document().built().result->windows;
        QCOMPARE(std::ranges::max(windows, {}, &WindowFigures::worstMm).worstMm,
                 static_cast<float>(result().errors.worstMm));
        for (const std::size_t window : {windows.size() - 1, std::size_t{1}, std::size_t{2}}) {
            QTest::mouseClick(&map, Qt::LeftButton, {}, map.tileArea(window).center());
            studio_->settle();
            QCOMPARE(decoded().index, windows[window].motion);
            QCOMPARE(workspace().clock().playhead().frame, windows[window].window.frames.first);
            QCOMPARE(map.currentWindow(), std::optional(window));
        }
    }

    void theChartComparesTheMethodsAndKeepsItsPoints() {
        studio_->showPanel("tradeoff");
        complete();
        auto& chart = studio_->find<TradeoffChart>();
        const std::vector<ChartCurve> curves = chart.curves();
        QCOMPARE(curves.size(), 3U);
        for (const ChartCurve& curve : curves)
            QVERIFY(curve.points.size() >= 2);
        QVERIFY(studio_->label("verdict").contains(studio_->label("winnerFigure").remove("▲ ").toLower() + " wins"));
        QCOMPARE(curves[2].current->errorMm, result().errors.rmsMm.value());
        studio_->find<QComboBox>("chartMeasure").setCurrentIndex(1);
        QCOMPARE(chart.curves()[2].current->errorMm, result().errors.skinMm.value());
        studio_->find<QComboBox>("chartMeasure").setCurrentIndex(0);

        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(curves[0].points.front()).toPoint());
        QVERIFY(!document().isModified());
        QTest::mouseClick(&chart, Qt::LeftButton, {}, chart.positionOf(curves[2].points.front()).toPoint());
        studio_->settle();
        QCOMPARE(result().bytes.total(), curves[2].points.front().bytes);

        const QSignalSpy starts(&workspace().survey().job(), &Job::started);
        document().undoStack().undo();
        complete();
        QCOMPARE(starts.size(), 0);
    }

    void comparingCanBeCancelledAndResumed() {
        complete();
        MethodSurvey& survey = workspace().survey();
        const std::vector<MethodPoint> before = survey.points();
        connect(&survey.job(), &Job::started, &survey.job(), &Job::cancel, Qt::SingleShotConnection);
        studio_->showPanel("tradeoff");
        complete();
        QVERIFY(survey.isPaused());

        // The rivals' points outlive a change of settings, and the database's do not.
        studio_->type("clusters", "2");
        QVERIFY(!survey.isRunning());
        QCOMPARE(survey.points().size(), before.size());
        studio_->click("resumeComparing");
        complete();
        QVERIFY(survey.points().size() > before.size());
        QVERIFY(studio_->label("verdict").contains("wins"));
    }

    void theCommandLineRebuildsTheExport() {
        studio_->type("quality", "6.5");
        studio_->click("windowAuto");
        dragInLane(1, 20, 40);
        QVERIFY(!settings().plants.empty());
        studio_->chooseFile("exportDatabase", studio_->path("library.ppk"));
        QCOMPARE(readFile(studio_->path("library.ppk")), packBytes());

        const QString saved = studio_->path("library.posepress.json");
        QProcess command;
        command.start(POSEPRESS_PROGRAM, {"database", "--settings", saved, "-o", studio_->path("again.ppk")});
        QVERIFY(command.waitForFinished(patienceMs));
        QCOMPARE(readFile(studio_->path("again.ppk")), packBytes());

        const Settings exported = settings();
        studio_->open({saved});
        QVERIFY(document().file() && settings() == exported);
    }

    void aFolderIsWatchedAndAnOddFileIsNamed() {
        QVERIFY(QDir(studio_->path({})).mkdir("takes"));
        static_cast<void>(studio_->write("takes/b.glb", swayingFigure(8, 40)));
        studio_->open({studio_->path("takes")}, AssetKind::MotionDatabase);
        QCOMPARE(studio_->clipColumn(0).size(), 1);
        static_cast<void>(studio_->write("takes/a.glb", swayingFigure(8, 1)));
        QTRY_COMPARE_WITH_TIMEOUT(studio_->clipColumn(0).size(), 2, patienceMs);
        studio_->settle();
        QCOMPARE(decoded().motion().frameCount(), 1U);

        Asset odd = swayingFigure(5, 10);
        for (Bone& bone : odd.rig.bones)
            bone.name = "tail " + std::to_string(&bone - odd.rig.bones.data());
        static_cast<void>(studio_->write("takes/odd.glb", odd));
        QTRY_VERIFY_WITH_TIMEOUT(studio_->notice("buildFailure").contains("odd.glb"), patienceMs);
        QCOMPARE(studio_->clipColumn(0).size(), 2);
    }
};

QTEST_MAIN(DatabaseStudioTest)
#include "database_studio_test.moc"
