#include "app/document/clips/comparison.h"
#include "app/studio/clips/profiles/profile_dialog.h"
#include "app/studio/clips/profiles/profile_table.h"
#include "app/studio/screenshot.h"
#include "tests/app/studio/clips/project_driver.h"
#include "widgets/text.h"

#include <QAction>
#include <QDir>
#include <QDoubleSpinBox>
#include <QJsonDocument>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QStatusBar>
#include <QTest>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

/// Profiles, and settings for several clips at once, in the real window.
class StudioProfilesTest : public QObject {
    Q_OBJECT

    [[nodiscard]] ClipDocument& document() const { return studio_->document(); }
    [[nodiscard]] const std::vector<Profile>& profiles() const { return document().project().profiles; }
    [[nodiscard]] ProfileTable& table() const { return studio_->find<ProfileTable>(); }
    /// Once all is measured.
    [[nodiscard]] QString cell(int row, int column) const {
        waitUntilComplete(studio_->window());
        return table().topLevelItem(row)->text(column);
    }
    [[nodiscard]] QString number(const QString& slider) const {
        return studio_->find<QWidget>(slider).findChild<QAbstractSpinBox*>()->text();
    }
    void undo() const { studio_->press(Qt::Key_Z, Qt::ControlModifier); }

    void clickRow(QTreeWidget& tree, int row, Qt::KeyboardModifiers modifiers = {}) const {
        tree.scrollToItem(tree.topLevelItem(row));
        QTest::mouseClick(tree.viewport(), Qt::LeftButton, modifiers,
                          tree.visualItemRect(tree.topLevelItem(row)).topLeft() + QPoint(20, 8));
        studio_->settle();
    }
    void typeText(const QString& field, const QString& text) const {
        auto& line = studio_->find<QLineEdit>(field);
        line.selectAll();
        QTest::keyClicks(&line, text);
    }
    void typeOverride(const QString& field, const QString& text) const {
        studio_->click(field + "-own");
        auto& box = studio_->find<QDoubleSpinBox>(field);
        box.selectAll();
        QTest::keyClicks(&box, text);
    }
    [[nodiscard]] QPushButton& okButton() const {
        return *studio_->find<ProfileDialog>().findChild<QPushButton*>("primary");
    }
    void acceptDialog() const {
        okButton().click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(QTest::qWaitFor([this] {
            studio_->window().activateWindow();
            return studio_->window().isActiveWindow();
        }));
    }
    void openWith(const QString& profiles) const {
        const QString text = R"({"posepress_settings": 2, "sources": [{"path": "%1"}], "profiles": [%2]})";
        studio_->open({studio_->write("hero.posepress.json", text.arg(mannequinPath(), profiles).toUtf8())});
        studio_->showPanel("profiles");
    }

    std::unique_ptr<ProjectDriver> studio_;

private slots:
    void init() { studio_ = std::make_unique<ProjectDriver>(); }
    void cleanup() { studio_.reset(); }

    void profilesAreAddedChangedAndRemoved() {
        openWith("");
        studio_->click("addProfile");
        typeText("profileName", "../far");
        QVERIFY(!okButton().isEnabled() && studio_->label("profileFault").contains("cannot hold"));
        typeText("profileName", "<b>");
        QVERIFY(!okButton().isEnabled());
        typeText("profileName", "far");
        typeOverride("profileTolerance", "5");
        typeOverride("profileRate", "15");
        studio_->find<QListWidget>("profileBones")
            .findItems("RightHand", Qt::MatchExactly)
            .at(0)
            ->setCheckState(Qt::Checked);
        studio_->click("profileOutput-csv-own");
        typeText("profileOutput-csv", "far.csv");
        acceptDialog();
        QCOMPARE(cell(1, ProfileTable::Overrides), "5 mm, 15 fps, −16 bones");
        QCOMPARE(cell(1, ProfileTable::Outputs), "pack, CSV");

        studio_->click("duplicateProfile");
        typeText("profileOutput-csv", "far.csv");
        QVERIFY(!okButton().isEnabled() && studio_->label("profileFault").endsWith("both be written to far.csv"));
        typeText("profileOutput-csv", "farther.csv");
        acceptDialog();
        QCOMPARE(cell(2, ProfileTable::Name), "far-2");
        QCOMPARE(cell(2, ProfileTable::Size), cell(1, ProfileTable::Size));

        table().setFocus();
        studio_->press(Qt::Key_Return);
        typeText("profileName", "FAR");
        QVERIFY(!okButton().isEnabled());
        typeText("profileName", "farther");
        acceptDialog();
        const std::vector<Profile> both = profiles();
        QCOMPARE(both.at(1).name, "farther");
        clickRow(table(), 1);
        studio_->press(Qt::Key_Delete);
        QCOMPARE(cell(1, ProfileTable::Name), "farther");
        undo();
        QVERIFY(profiles() == both);
        for (int step = 0; step < 3; ++step)
            undo();
        QVERIFY(profiles().empty() && !document().isModified());
        QCOMPARE(table().topLevelItemCount(), 1);
    }

    void theTableAndExportAllAgreeWithTheCommandLine() {
        openWith(R"({"name": "small", "budget_bytes": 9000, "outputs": {"pack": true, "glb": true}},
                    {"name": "far", "tolerance_mm": 3, "drop_bones": ["RightHand"]})");
        QProcess build;
        build.start(POSEPRESS_PROGRAM, {"build", studio_->path("hero.posepress.json"), "--all-profiles", "--json"});
        QVERIFY(build.waitForFinished(patienceMs) && build.exitCode() == 0);
        const QJsonValue far = QJsonDocument::fromJson(build.readAllStandardOutput())["profiles"][1]["outputs"][0];
        QCOMPARE(cell(2, ProfileTable::Size), formatBytes(static_cast<std::size_t>(far["bytes"].toInteger())));
        QCOMPARE(cell(2, ProfileTable::SeenError), formatNumber(far["seen_error_mm"].toDouble()));
        QCOMPARE(cell(2, ProfileTable::Cause), "bones");
        QCOMPARE(cell(0, ProfileTable::Size), formatBytes(studio_->survey().packBytes().value_or(0)));

        studio_->chooseFile("exportAll", studio_->path("game.ppk"));
        QVERIFY(studio_->window().statusBar()->currentMessage().startsWith("Exported game.ppk and 2 profiles"));
        QVERIFY(studio_->notice("exportWarnings").contains("profile 'far': dropping 1 bone loses"));
        for (const QString ending : {"-small.ppk", "-small.glb", "-far.ppk"})
            QVERIFY(testing::readFile(studio_->path("game" + ending)) ==
                    testing::readFile(studio_->path("hero" + ending)));
        QVERIFY(testing::readFile(studio_->path("game.ppk")) ==
                studio_->compressWith(studio_->path("game.posepress.json")));

        const QString other = studio_->write("game-far.ppk", QByteArray("someone's"));
        studio_->chooseFile("exportAll", studio_->path("game.ppk"));
        studio_->answer(QMessageBox::Cancel);
        QCOMPARE(testing::readFile(other), "someone's");
    }

    void aProfileThatCannotBeBuiltSaysWhyAndStopsTheExport() {
        openWith(R"({"name": "fine"}, {"name": "tiny", "budget_bytes": 10})");
        QCOMPARE(cell(2, ProfileTable::Size), "–");
        QVERIFY(table().topLevelItem(2)->child(0)->text(0).contains("the smallest that the adaptive codec can make"));
        studio_->chooseFile("exportAll", studio_->path("game.ppk"));
        QVERIFY(studio_->notice("failure").contains("profile 'tiny': the pack does not fit"));
        QCOMPARE(QDir(studio_->path("")).entryList({"game*"}), QStringList());
    }

    void measuringFollowsTheProjectAndCanBeCancelled() {
        openWith(R"({"name": "same"})");
        const QString before = cell(1, ProfileTable::Size);
        Job& job = studio_->find<ProfileSurvey>().job();
        connect(&job, &Job::started, &job, &Job::cancel, Qt::SingleShotConnection);
        studio_->type("adaptive-tolerance", "2");
        QTRY_VERIFY_WITH_TIMEOUT(studio_->find<QPushButton>("resumeProfiles").isVisible(), patienceMs);
        QCOMPARE(cell(1, ProfileTable::Size), before);
        studio_->click("resumeProfiles");
        QVERIFY(cell(1, ProfileTable::Size) != before);
        QCOMPARE(cell(1, ProfileTable::Size), cell(0, ProfileTable::Size));
    }

    void aProfileIsShownWithoutChangingTheProject() {
        openWith(R"({"name": "far", "tolerance_mm": 3, "drop_bones": ["RightHand"]})");
        const auto boneCount = [this] { return studio_->workspace().comparison().sampled()->clip.boneCount; };
        const std::size_t allBones = boneCount();
        const QString size = cell(1, ProfileTable::Size);
        studio_->click("glb-preview");
        clickRow(table(), 1);
        studio_->click("showProfile");
        QVERIFY(studio_->notice("shownProfile").contains("far"));
        QCOMPARE(boneCount(), allBones - 1);
        QVERIFY(studio_->workspace().comparison().result(StandardGlb()));
        QCOMPARE(formatBytes(studio_->survey().packBytes().value_or(0)), size);
        QVERIFY(!document().isModified() && !studio_->find<QWidget>("adaptive-tolerance").isEnabled());
        studio_->click("leaveProfile");
        QCOMPARE(boneCount(), allBones);

        studio_->click("showProfile");
        studio_->click("thisClipScope");
        document().chooseCodec(Codec::Raw);
        QVERIFY(!document().shownProfile() && *document().ownSettings(0) == ClipOverride{.codec = Codec::Raw});
    }

    void selectedClipsAreSetAtOnce() {
        studio_->open({mannequinPath()});
        studio_->click("thisClipScope");
        studio_->type("quantized-rotation", "9");
        studio_->type("shell", "7");
        clickRow(studio_->clipTable(), 2, Qt::ControlModifier);
        QCOMPARE(studio_->find<QPushButton>("thisClipScope").text(), "2 Clips");
        QCOMPARE(number("shell"), "Mixed");
        const ClipProject before = document().project();

        studio_->type("adaptive-tolerance", "2");
        const CompressionSettings first{
            .codec = Codec::Quantized, .quantizedBits = {9}, .toleranceMm = 2, .shellCm = 7};
        QVERIFY(document().settingsOf(0) == first && document().ownSettings(1) == nullptr);
        QVERIFY(*document().ownSettings(2) == ClipOverride{.toleranceMm = 2});
        undo();
        QVERIFY(document().project() == before);

        // The value that the current clip has already must reach the other too.
        QCOMPARE(document().settings().shellCm, 3.0);
        studio_->type("shell", "3");
        QCOMPARE(document().settingsOf(0).shellCm, 3.0);

        studio_->showPanel("bones");
        studio_->clickBone("RightHand");
        studio_->type("bone-tolerance", "0.05");
        for (const std::size_t clip : {0U, 1U, 2U})
            QCOMPARE(boneOverride(document().settingsOf(clip), "RightHand").toleranceMm.has_value(), clip != 1);
        clickRow(studio_->clipTable(), 1, Qt::ControlModifier);
        QCOMPARE(number("bone-tolerance"), "Mixed");
        studio_->click("clearAllBones");
        QVERIFY(document().settingsOf(0).bones.empty() && document().settingsOf(0).codec == Codec::Quantized);
        studio_->clickClip("Wave");
        QCOMPARE(studio_->find<QPushButton>("thisClipScope").text(), "This Clip");
    }
};

QTEST_MAIN(StudioProfilesTest)
#include "studio_profiles_test.moc"
