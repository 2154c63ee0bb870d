#include "app/document/database/database_document.h"
#include "app/studio/common/document_files.h"
#include "tests/app/studio/clips/project_driver.h"
#include "tests/support/generated_clips.h"

#include <QAbstractButton>
#include <QDir>
#include <QMessageBox>
#include <QProcess>
#include <QSemaphore>
#include <QTest>

using namespace posepress;
using namespace posepress::testing;

Q_DECLARE_METATYPE(AssetKind)

/// What must hold for every kind of asset: the two front ends agree, and no work is lost without a question.
class LostWorkTest : public QObject {
    Q_OBJECT

    std::optional<ProjectDriver> studio_;
    AssetKind kind_ = AssetKind::Clips;

    [[nodiscard]] Document& document() const { return studio_->window().workspace(kind_).files().document(); }
    [[nodiscard]] QString output(const QString& folder) const {
        return studio_->path(kind_ == AssetKind::Sprites ? folder : folder + "/sprites.ppk");
    }
    [[nodiscard]] QString settingsFile() const { return studio_->path("out/sprites.posepress.json"); }
    [[nodiscard]] bool isAsking() const { return studio_->window().findChild<QMessageBox*>() != nullptr; }

    /// In the order of AssetKind. The pack has one name for all, so that one line of `posepress build` serves.
    void exportFromStudio() const {
        constexpr std::array actions{"exportAll", "exportSprites", "exportDatabase", "exportRig"};
        studio_->chooseFile(actions.at(static_cast<std::size_t>(kind_)), output("out"));
    }

    /// What it says if it fails.
    [[nodiscard]] QString build(const QString& settings) const {
        QProcess process;
        process.start(POSEPRESS_PROGRAM, {"build", settings, "-o", studio_->path("again/sprites.ppk")});
        require(process.waitForFinished(patienceMs), "the build ends");
        return process.exitCode() == 0 ? "" : QString(process.readAllStandardError()).section("error: ", 1).trimmed();
    }

    /// An export that lasts until the semaphore is released, or it is cancelled.
    void holdAnExport(QSemaphore& release) const {
        const auto task = [&release](const Work& work) {
            while (!release.tryAcquire(1, 10))
                work.throwIfCancelled();
            return true;
        };
        document().exportJob().start({}, task, [this](bool) { emit document().exported({}); });
    }

private slots:
    void initTestCase_data() {
        QTest::addColumn<AssetKind>("kind");
        QTest::addColumn<QString>("source");
        // Released settings for that source, from which no export can be made.
        QTest::addColumn<QByteArray>("refused");
        QTest::newRow("clips")
            << AssetKind::Clips << "tentacle.glb"
            << QByteArray(
                   R"({"posepress_settings": 1, "sources": [{"path": "tentacle.glb", "unit": 1000}], "compression": {"tolerance_mm": 0.001}})");
        QTest::newRow("sprites")
            << AssetKind::Sprites << "windup_tex.png"
            << QByteArray(
                   R"({"posepress_sprites": 1, "sources": [{"path": "windup_tex.png"}], "method": "grid", "chunk": {"width": 64, "height": 64}, "max_page": 64})");
        QTest::newRow("database")
            << AssetKind::MotionDatabase << "mannequin.glb"
            << QByteArray(R"({"posepress_database": 1, "sources": [{"path": "mannequin.glb"}], "threshold_mm": 300})");
        QTest::newRow("cutout")
            << AssetKind::Cutout << "windup_ske.json"
            << QByteArray(R"({"posepress_cutout": 1, "source": "windup_ske.json", "animations": ["fly"]})");
    }

    void init() {
        QFETCH_GLOBAL(AssetKind, kind);
        QFETCH_GLOBAL(QString, source);
        kind_ = kind;
        studio_.emplace();
        std::filesystem::copy(QFileInfo(mannequinPath()).path().toStdString(), studio_->path({}).toStdString());
        QVERIFY(QDir().mkdir(studio_->path("out")) && QDir().mkdir(studio_->path("again")));
        studio_->open({studio_->path(source)}, kind);
    }
    void cleanup() { studio_.reset(); }

    void buildRebuildsAnExportOrBothRefuseAlike() {
        exportFromStudio();
        QCOMPARE(build(settingsFile()), "");
        QStringList names = QDir(studio_->path("out")).entryList(QDir::Files | QDir::Hidden);
        QVERIFY(names.removeOne("sprites.posepress.json") && names.contains("sprites.ppk"));
        QCOMPARE(QDir(studio_->path("again")).entryList(QDir::Files | QDir::Hidden), names);
        for (const QString& name : names)
            QVERIFY2(readFile(studio_->path("again/" + name)) == readFile(studio_->path("out/" + name)),
                     qPrintable(name));

        QFETCH_GLOBAL(QByteArray, refused);
        const QString settings = studio_->write("refused.json", refused);
        QVERIFY(QDir(studio_->path("out")).removeRecursively() && QDir().mkdir(studio_->path("out")));
        studio_->open({settings});
        exportFromStudio();
        QVERIFY(!build(settings).isEmpty());
        QCOMPARE(studio_->notice("failure"), build(settings));
        QVERIFY(QDir(studio_->path("out")).isEmpty());
    }

    void settingsEditedElsewhereAreNotReplacedUnasked() {
        studio_->chooseFile("saveAs", settingsFile());
        const QByteArray saved = readFile(settingsFile());
        const QByteArray edited = saved + "// by hand\n";
        const auto editAndSave = [&](const QByteArray& text) {
            std::ignore = studio_->write("out/sprites.posepress.json", text);
            studio_->find<QAction>("save").trigger();
        };
        editAndSave(saved);
        QVERIFY(!isAsking());

        editAndSave(edited);
        studio_->answer(QMessageBox::Cancel);
        exportFromStudio();
        studio_->answer(QMessageBox::Cancel);
        QCOMPARE(readFile(settingsFile()), edited);

        editAndSave(edited);
        bool hasReloaded = false;
        connect(
            &document(), &Document::opened, this, [&hasReloaded] { hasReloaded = true; }, Qt::SingleShotConnection);
        studio_->answer(QMessageBox::Discard);
        QVERIFY(hasReloaded && readFile(settingsFile()) == edited && document().isAsLeft(settingsFile().toStdString()));

        editAndSave(edited + "// again\n");
        studio_->answer(QMessageBox::Save);
        QCOMPARE(readFile(settingsFile()), saved);
    }

    void agreeingToReplaceAPackIsNotAgreeingToReplaceItsSettings() {
        exportFromStudio();
        const QByteArray theirs = readFile(settingsFile()) + "// theirs\n";
        std::ignore = studio_->write("out/sprites.posepress.json", theirs);
        exportFromStudio();
        QVERIFY(studio_->find<QMessageBox>().text().contains("sprites.posepress.json"));
        studio_->answer(QMessageBox::Cancel);
        QCOMPARE(readFile(settingsFile()), theirs);
    }

    void closingDuringAnExportAsksOrWaits() {
        QSemaphore release;
        holdAnExport(release);
        QVERIFY(!studio_->window().close());
        studio_->find<QMessageBox>().button(QMessageBox::Cancel)->click();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
        QVERIFY(studio_->window().isVisible() && document().exportJob().isRunning());

        QVERIFY(!studio_->window().close());
        release.release();
        QTRY_VERIFY_WITH_TIMEOUT(!studio_->window().isVisible(), patienceMs);
        QCOMPARE(release.available(), 0);
    }

    void aFileThatALoadFailedOnIsNamedAndWatched() {
        if (kind_ == AssetKind::MotionDatabase) {
            static_cast<DatabaseDocument&>(document()).edit({}, [&](DatabaseProject& project) {
                project.meshSource = {studio_->path("late.glb").toStdString()};
            });
        } else if (kind_ == AssetKind::Clips) {
            const QByteArray rig = R"({"asset": {"version": "2.0"}, "nodes": [{}], "buffers": [{"uri": "NAME"}],
                "accessors": [{"type": "SCALAR", "count": 1}, {"type": "VEC3", "count": 1}],
                "animations": [{"samplers": [{"input": 0, "output": 1}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}]}]})";
            studio_->open({studio_->write("rig.gltf", QByteArray(rig).replace("NAME", "tentacle.glb"))});
            std::ignore = studio_->write("rig.gltf", QByteArray(rig).replace("NAME", "late.glb"));
        } else {
            const QByteArray atlas =
                R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 4, "h": 4}}], "meta": {"image": "NAME"}})";
            if (kind_ == AssetKind::Sprites)
                studio_->open({studio_->write("atlas.json", QByteArray(atlas).replace("NAME", "windup_tex.png"))});
            std::ignore = kind_ == AssetKind::Sprites
                              ? studio_->write("atlas.json", QByteArray(atlas).replace("NAME", "late.png"))
                              : studio_->write("windup_tex_0.json", QByteArray("late"));
            std::ignore = studio_->write("windup_tex.json", readFile(studio_->path("windup_tex.json")));
        }
        const auto [late, good] = kind_ == AssetKind::Sprites  ? std::pair("late.png", "windup_tex.png")
                                  : kind_ == AssetKind::Cutout ? std::pair("windup_tex_0.json", "windup_tex.json")
                                                               : std::pair("late.glb", "mannequin.glb");
        QTRY_VERIFY_WITH_TIMEOUT(studio_->notice("buildFailure").contains(late), patienceMs);
        std::ignore = studio_->write(late, readFile(studio_->path(good)));
        QTRY_VERIFY_WITH_TIMEOUT(document().isResultCurrent(), patienceMs);
        QCOMPARE(studio_->notice("buildFailure"), "");
    }
};

QTEST_MAIN(LostWorkTest)
#include "lost_work_test.moc"
