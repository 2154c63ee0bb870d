#include "app/document/cutout/cutout_document.h"
#include "app/document/database/database_document.h"
#include "app/document/sprites/sprite_document.h"
#include "app/studio/common/document_files.h"
#include "tests/app/studio/clips/project_driver.h"

#include <QAction>
#include <QApplication>
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QTest>

#include <cstdio>

using namespace posepress;
using namespace posepress::testing;

Q_DECLARE_METATYPE(AssetKind)

namespace {

constexpr const char* editFlag = "--edit-until-killed";

Document& documentOf(const StudioDriver& studio, AssetKind kind) {
    return studio.window().workspace(kind).files().document();
}

void editProject(const StudioDriver& studio, AssetKind kind) {
    Document& document = documentOf(studio, kind);
    if (kind == AssetKind::Clips)
        static_cast<ClipDocument&>(document).changeSampleRate(12);
    else if (kind == AssetKind::Sprites)
        static_cast<SpriteDocument&>(document).edit({}, [](auto& project) { project.settings.maxPageSide = 1024; });
    else if (kind == AssetKind::MotionDatabase)
        static_cast<DatabaseDocument&>(document).edit({}, [](auto& project) { project.settings.thresholdMm = 3; });
    else
        static_cast<CutoutDocument&>(document).edit({}, [](auto& project) { project.settings.tolerancePx = 3; });
    require(document.isModified(), "the edit changes the project");
}

/// The studio of another process. It prints the settings that it has not saved.
int editUntilKilled(const QString& recoveryFolder, const QString& file, AssetKind kind) {
    const StudioDriver studio;
    studio.window().keepRecoveries(recoveryFolder);
    studio.open({file}, kind);
    editProject(studio, kind);
    std::puts(QByteArray::fromStdString(documentOf(studio, kind).settingsWriter()(file.toStdString())).toHex());
    std::fflush(stdout);
    return QApplication::exec();
}

} // namespace

/// Unsaved work, of every kind, in a studio that is really killed.
class RecoveryTest : public QObject {
    Q_OBJECT

    std::optional<ProjectDriver> studio_;
    std::optional<QProcess> other_;
    AssetKind kind_ = AssetKind::Clips;
    QString source_;
    std::string unsavedSettings_;

    [[nodiscard]] Document& document() const { return documentOf(*studio_, kind_); }
    /// Where the real program looks, given this test's folder for its data.
    [[nodiscard]] QString folder() const { return studio_->path("data/posepress/posepress-studio/recovery"); }
    [[nodiscard]] QStringList kept() const { return QDir(folder()).entryList(QDir::Files); }
    [[nodiscard]] qsizetype copyCount() const { return kept().filter(".note").size(); }
    [[nodiscard]] QString offer() const {
        return studio_->window().findChild<QWidget*>("recoveryOffer") ? studio_->notice("recoveryOffer") : QString();
    }

    void editInAnotherStudio(const QString& file) {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        // It cannot clear up after itself.
        environment.insert("TMPDIR", studio_->path({}));
        other_.emplace().setProcessEnvironment(environment);
        other_->start(QCoreApplication::applicationFilePath(), {editFlag, folder(), file, QString::number(int(kind_))});
        require(QTest::qWaitFor([this] { return other_->canReadLine() && copyCount() == 1; }, patienceMs),
                "the other studio keeps a copy");
        unsavedSettings_ = QByteArray::fromHex(other_->readLine()).toStdString();
    }
    void killTheOther() {
        other_->kill();
        require(other_->waitForFinished(patienceMs) && other_->exitStatus() == QProcess::CrashExit, "it is killed");
    }
    void startAgain() {
        studio_->restart();
        studio_->window().keepRecoveries(folder());
        studio_->settle();
    }
    void restore() const {
        studio_->click("restoreRecovery");
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    void edit() const {
        editProject(*studio_, kind_);
        require(QTest::qWaitFor([this] { return copyCount() == 1; }, patienceMs), "a copy is kept");
        studio_->settle();
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<AssetKind>("kind");
        QTest::addColumn<QString>("source");
        QTest::newRow("clips") << AssetKind::Clips << "tentacle.glb";
        QTest::newRow("sprites") << AssetKind::Sprites << "windup_tex.png";
        QTest::newRow("database") << AssetKind::MotionDatabase << "mannequin.glb";
        QTest::newRow("cutout") << AssetKind::Cutout << "windup_ske.json";
    }

    void init() {
        QFETCH_GLOBAL(AssetKind, kind);
        QFETCH_GLOBAL(QString, source);
        kind_ = kind;
        source_ = studio_.emplace().path(source);
        std::filesystem::copy(SAMPLES_DIR, studio_->path({}).toStdString());
    }
    void cleanup() {
        if (other_ && other_->state() != QProcess::NotRunning)
            killTheOther();
        studio_.reset();
    }

    void changesComeBackToTheirSettingsFileOnceTheirStudioIsDead() {
        const QString settings = studio_->path("hero.posepress.json");
        studio_->open({source_}, kind_);
        studio_->chooseFile("saveAs", settings);
        const QByteArray saved = readFile(settings);
        editInAnotherStudio(settings);
        startAgain();
        QCOMPARE(offer(), "");

        killTheOther();
        startAgain();
        QVERIFY2(offer().contains("hero.posepress.json"), qPrintable(offer()));
        restore();
        QCOMPARE(offer(), "");
        QCOMPARE(studio_->window().windowTitle(), "hero.posepress.json[*]");
        QVERIFY(studio_->window().isWindowModified());
        QCOMPARE(readFile(settings), saved);
        QCOMPARE(copyCount(), 1);

        studio_->find<QAction>("save").trigger();
        QCOMPARE(readFile(settings).toStdString(), unsavedSettings_);
        QTRY_COMPARE(kept(), QStringList());
    }

    void aCopyWhoseSourceIsGoneWaitsForIt() {
        editInAnotherStudio(source_);
        killTheOther();
        QVERIFY(QFile::rename(source_, studio_->path("away")));
        startAgain();
        QVERIFY2(offer().contains("missing source is back: " + source_), qPrintable(offer()));
        restore();
        QVERIFY(studio_->notice("failure").contains(source_) && offer().contains("are kept in"));

        QVERIFY(QFile::rename(studio_->path("away"), source_));
        startAgain();
        restore();
        QVERIFY(document().isModified() && !document().file());
        QCOMPARE(document().settingsWriter()(source_.toStdString()), unsavedSettings_);
        studio_->press(Qt::Key_W, Qt::ControlModifier);
        studio_->answer(QMessageBox::Discard);
        QCOMPARE(kept(), QStringList());
    }

    void onlyDiscardingEndsAnOffer() {
        editInAnotherStudio(source_);
        killTheOther();
        const QStringList left = kept();
        QProcess screenshot;
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_DATA_HOME", studio_->path("data"));
        screenshot.setProcessEnvironment(environment);
        screenshot.start(POSEPRESS_STUDIO, {"--screenshot", studio_->path("shot.png")});
        QVERIFY(screenshot.waitForFinished(patienceMs) && screenshot.exitCode() == 0);
        // Looking at the copy would have taken the dead studio's lock away.
        QCOMPARE(kept(), left);

        startAgain();
        studio_->click("discardRecovery");
        studio_->answer(QMessageBox::Cancel);
        startAgain();
        studio_->click("discardRecovery");
        studio_->answer(QMessageBox::Yes);
        QCOMPARE(kept(), QStringList());
        QTRY_COMPARE(offer(), "");
    }

    void aCopyLastsOnlyAsLongAsTheChanges() {
        startAgain();
        studio_->open({source_}, kind_);
        edit();
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QTRY_COMPARE(kept(), QStringList());
        edit();
        studio_->window().close();
        studio_->answer(QMessageBox::Discard);
        studio_->restart();
        QCOMPARE(kept(), QStringList());

        studio_->window().keepRecoveries(studio_->write("blocked", "a file") + "/recovery");
        studio_->open({source_}, kind_);
        editProject(*studio_, kind_);
        QTRY_VERIFY(studio_->notice("failure").contains("would not survive a crash"));
    }
};

int main(int argc, char** argv) {
    const QApplication application(argc, argv);
    if (const QStringList words = QApplication::arguments(); words.value(1) == editFlag)
        return editUntilKilled(words.at(2), words.at(3), static_cast<AssetKind>(words.at(4).toInt()));
    RecoveryTest test;
    return QTest::qExec(&test, argc, argv);
}

#include "recovery_test.moc"
