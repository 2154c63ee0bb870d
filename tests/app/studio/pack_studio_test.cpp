#include "app/studio/packs/pack_workspace.h"
#include "tests/app/studio/clips/project_driver.h"
#include "tests/codec/io/arm_bvh.h"
#include "widgets/heatmap.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QMenu>
#include <QMenuBar>
#include <QMessageBox>
#include <QProcess>
#include <QTest>
#include <QTreeWidget>

using namespace posepress;
using namespace posepress::testing;

/// A pack by itself in the window, and beside another or its source.
class PackStudioTest : public QObject {
    Q_OBJECT

    std::optional<ProjectDriver> studio_;

    [[nodiscard]] QJsonDocument run(const QString& arguments) const {
        QProcess process;
        process.setWorkingDirectory(studio_->path({}));
        process.start(POSEPRESS_PROGRAM, QProcess::splitCommand(arguments + " --json"));
        require(process.waitForFinished(patienceMs) && process.exitCode() == 0, "the command succeeds");
        return QJsonDocument::fromJson(process.readAllStandardOutput());
    }
    [[nodiscard]] QString pack(const QString& name, const QString& flags) const {
        std::ignore = run("compress mannequin.glb -o " + name + ' ' + flags);
        return studio_->path(name);
    }
    [[nodiscard]] PackWorkspace& workspace() const {
        auto* shown = qobject_cast<PackWorkspace*>(studio_->window().currentWorkspace());
        require(shown != nullptr, "a pack is in view");
        return *shown;
    }
    [[nodiscard]] QTreeView& table() const { return studio_->find<QTreeView>("packClips"); }
    [[nodiscard]] QStringList column(int index) const {
        QStringList cells;
        for (int row = 0; row < table().model()->rowCount(); ++row)
            cells << table().model()->index(row, index).data().toString();
        return cells;
    }
    [[nodiscard]] QStringList errorsOf(const QString& diffArguments) const {
        QStringList errors;
        for (const auto& clip : run("diff " + diffArguments)["clips"].toArray())
            errors << formatNumber(clip.toObject()["max_error_mm"].toDouble());
        return errors;
    }
    void clickRow(int row) const {
        QTest::mouseClick(table().viewport(), Qt::LeftButton, {},
                          table().visualRect(table().model()->index(row, 0)).center());
        studio_->settle();
    }

private slots:
    void init() {
        studio_.emplace();
        QVERIFY(QFile::copy(mannequinPath(), studio_->path("mannequin.glb")));
    }
    void cleanup() { studio_.reset(); }

    void aDroppedPackIsListedAndPlays() {
        studio_->dropOn(studio_->window(), {pack("a.ppk", "--codec quantized --event Wave:1=hello")});
        QCOMPARE(column(0), QStringList({"Walk", "Wave", "Idle"}));
        QCOMPARE(column(1).at(1), formatBytes(std::size_t(run("inspect a.ppk")["clips"][1]["bytes"].toInt())));
        QCOMPARE(column(2), QStringList(3, "Quantized"));
        QCOMPARE(column(3), QStringList({"133", "109", "181"}));
        QCOMPARE(column(4), QStringList({"", "1", ""}));
        QVERIFY(!studio_->find<Heatmap>().isVisible() && studio_->find<QWidget>("frameRuler").isVisible());

        clickRow(1);
        QCOMPARE(workspace().clock().lastFrame(), 108U);
        const QList<QImage> start = studio_->panes();
        QCOMPARE(start.size(), 1);
        auto& details = studio_->find<QTreeWidget>("packDetails");
        QTest::mouseClick(details.viewport(), Qt::LeftButton, {},
                          details.visualItemRect(details.findItems("hello", Qt::MatchExactly).value(0)).center());
        QCOMPARE(workspace().clock().playhead().frame, 30U);
        QVERIFY(changedShare(start[0], studio_->panes()[0]) > 0.001);
        studio_->press(Qt::Key_Space);
        QTRY_VERIFY(workspace().clock().playhead().frame != 30);
    }

    void itHasNothingToSave() {
        studio_->open({pack("a.ppk", "--codec raw")});
        studio_->chooseFile("chooseCharacter", mannequinPath());
        for (const QAction* menu : studio_->window().menuBar()->actions()) {
            for (const QAction* action : menu->menu()->actions())
                QVERIFY2(!action->text().contains("Save") && !action->text().contains("Undo"),
                         qPrintable(action->text()));
        }
        QVERIFY(!studio_->window().isWindowModified());
        studio_->press(Qt::Key_W, Qt::ControlModifier);
        QVERIFY(!studio_->window().findChild<QMessageBox*>() && !studio_->window().currentWorkspace());
    }

    void aDroppedCharacterIsWorn() {
        studio_->open({pack("a.ppk", "--codec raw")});
        QVERIFY(studio_->notice("standIn").contains("no mesh"));
        const QImage bones = studio_->panes()[0];
        studio_->dropOn(workspace(), {SAMPLES_DIR "/tentacle.glb"});
        QVERIFY2(studio_->notice("failure").contains("tentacle.glb: none of the bones"),
                 qPrintable(studio_->notice("failure")));
        studio_->dropOn(workspace(), {mannequinPath()});
        QCOMPARE(studio_->notice("failure") + studio_->notice("standIn"), "");
        QCOMPARE(workspace().facts().back(), "on the mesh of mannequin.glb");
        QVERIFY(studio_->find<QAction>("showMesh").isChecked());

        studio_->find<QAction>("removeCharacter").trigger();
        studio_->settle();
        QVERIFY(changedShare(bones, studio_->panes()[0]) < 0.001);
    }

    void comparingWithTheSourceShowsTheCommandLinesFigures() {
        studio_->open({pack("a.ppk", "--codec quantized --rotation-bits 6 --save-settings a.json")});
        studio_->chooseFile("compareWith", studio_->path("a.json"));
        QCOMPARE(column(4), errorsOf("a.ppk a.json"));
        QCOMPARE(studio_->find<PaneCaption>("firstCaption").text(), "Source");
        QVERIFY(studio_->find<Heatmap>().isVisible());
        QTRY_VERIFY(studio_->find<Heatmap>().height() > 100);

        studio_->press(Qt::Key_W, Qt::ShiftModifier);
        const QJsonDocument diff = run("diff a.ppk a.json");
        const int row = table().currentIndex().row();
        QCOMPARE(column(0).at(row), diff["worst_clip"].toString());
        QCOMPARE(int(workspace().clock().playhead().frame), diff["clips"][row]["worst_frame"].toInt());
        QVERIFY(
            studio_->find<PaneCaption>("secondCaption").figures().endsWith(formatMm(diff["max_error_mm"].toDouble())));

        const QList<QImage> heated = studio_->panes();
        QCOMPARE(heated.size(), 2);
        studio_->press(Qt::Key_C);
        const QList<QImage> plain = studio_->panes();
        QVERIFY(changedShare(heated[0], plain[0]) == 0 && changedShare(heated[1], plain[1]) > 0.01);
        studio_->press(Qt::Key_G);
        studio_->press(Qt::Key_T);
        QVERIFY(changedShare(plain[1], studio_->panes()[1]) > 0.001);

        studio_->find<QAction>("stopComparing").trigger();
        studio_->settle();
        QCOMPARE(studio_->panes().size(), 1);
        QCOMPARE(table().currentIndex().row(), row);
    }

    void twoPacksAreComparedAndFollowed() {
        studio_->open({pack("a.ppk", "--codec raw"), pack("b.ppk", "--tolerance-mm 2 --rename Stand=Idle")});
        QCOMPARE(column(0), QStringList({"Walk", "Wave", "Idle", "Stand"}));
        QCOMPARE(column(4), errorsOf("a.ppk b.ppk").first(2) + QStringList({"only A", "only B"}));
        QVERIFY(studio_->notice("warnings").contains("'Idle'") && studio_->notice("standIn").contains("stand-in"));
        QVERIFY(column(3).at(0).startsWith('-'));
        clickRow(3);
        QCOMPARE(studio_->panes().size(), 1);
        QCOMPARE(studio_->find<PaneCaption>("firstCaption").text(), "B");

        studio_->find<QAction>("swapSides").trigger();
        studio_->settle();
        QVERIFY(column(3).at(0).startsWith('+'));
        QCOMPARE(table().currentIndex().siblingAtColumn(0).data().toString(), "Stand");

        std::ignore = pack("b.ppk", "--codec raw");
        QTRY_COMPARE_WITH_TIMEOUT(column(4), QStringList(3, "0"), patienceMs);
        studio_->settle();
        table().header()->setSortIndicator(1, Qt::DescendingOrder);
        QCOMPARE(column(0), QStringList({"Idle", "Walk", "Wave"}));
        clickRow(2);
        QCOMPARE(workspace().preview().shown()->match().name, "Wave");
    }

    void itFitsASmallScreen() {
        studio_->open({pack("a.ppk", "--codec raw --event Walk:1=step"), pack("b.ppk", "--codec raw --clip Walk")});
        const QSize least = workspace().minimumSizeHint();
        QVERIFY2(least.width() <= 960 && least.height() <= 450,
                 qPrintable(QString("%1 by %2").arg(least.width()).arg(least.height())));
        QVERIFY(!table().isColumnHidden(1));
        studio_->window().resize(960, 500);
        workspace().resizeDocks({&studio_->find<QDockWidget>("clipsDock")}, {300}, Qt::Horizontal);
        QTRY_VERIFY(table().isColumnHidden(1) && !table().isColumnHidden(4) && table().columnWidth(0) > 120);
        QVERIFY(studio_->find<QWidget>("primary").isVisible());
    }

    void aDatabasePlaysAndOtherPacksSayWhatToOpen() {
        std::ignore = run("database mannequin.glb -o moves.ppk");
        studio_->open({studio_->path("moves.ppk")});
        QCOMPARE(column(2), QStringList(3, "Database"));
        const QImage start = studio_->panes()[0];
        workspace().clock().goToFrame(20);
        QVERIFY(changedShare(start, studio_->panes()[0]) > 0.001);

        std::ignore = run("compress \"" SAMPLES_DIR "/windup_ske.json\" -o rig.ppk --save-settings rig.posepress.json");
        studio_->open({studio_->path("rig.ppk")});
        QVERIFY(studio_->notice("failure").contains("rig.ppk: it holds a 2D rig"));
        QVERIFY(studio_->notice("failure").contains("open rig.posepress.json"));
        studio_->open({studio_->write("cut.ppk", readFile(studio_->path("moves.ppk")).left(100))});
        QVERIFY(studio_->notice("failure").contains("cut.ppk: cannot read the pack"));
        studio_->chooseFile("compareWith", studio_->write("arm.bvh", QByteArray(armBvh.data())));
        QVERIFY(studio_->notice("failure").contains("none of its bones"));
        QCOMPARE(studio_->window().windowTitle(), "moves.ppk[*]");
    }
};

QTEST_MAIN(PackStudioTest)
#include "pack_studio_test.moc"
