#include "codec/clip/input_limits.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/app/studio/view_checks.h"
#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"
#include "viewers/opengl_support.h"
#include "widgets/notice.h"
#include "widgets/pane_caption.h"
#include "widgets/welcome_page.h"

#include <QAction>
#include <QComboBox>
#include <QProcess>
#include <QPushButton>
#include <QTest>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// A leg of 90 units that swings, in a format without a unit.
QByteArray legBvh(int frameCount = 3) {
    QByteArray text = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 0 0\n"
                      "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n"
                      "JOINT <b>Knee</b>\n{\nOFFSET 0 -90 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n"
                      "End Site\n{\nOFFSET 0 -80 0\n}\n}\n}\n"
                      "MOTION\nFrames: " +
                      QByteArray::number(frameCount) + "\nFrame Time: 0.04\n";
    for (int frame = 0; frame < frameCount; ++frame)
        text += "0 170 0 0 " + QByteArray::number(frame * frame * 7) + " 0 0 5 0\n";
    return text;
}

struct Outcome {
    int exitCode = -1;
    QString errors;
};

Outcome run(const QString& program, const QStringList& arguments,
            const QProcessEnvironment& environment = QProcessEnvironment::systemEnvironment()) {
    QProcess process;
    process.setProcessEnvironment(environment);
    process.start(program, arguments);
    const bool hasExited = process.waitForFinished(2 * patienceMs) && process.exitStatus() == QProcess::NormalExit;
    return {hasExited ? process.exitCode() : -1, process.readAllStandardError()};
}

} // namespace

/// Gets files into and out of the real window.
class StudioFilesTest : public QObject {
    Q_OBJECT

    /// Exports, and checks that the command line makes the same bytes from the settings file.
    void exportAndRebuild(const QString& action, const QString& name) {
        const QString pack = studio_->path(name + ".ppk");
        const QString rebuilt = studio_->path(name + "-rebuilt.ppk");
        studio_->chooseFile(action, pack);
        const Outcome outcome =
            run(POSEPRESS_PROGRAM, {"compress", "--settings", studio_->path(name + ".posepress.json"), "-o", rebuilt});
        QVERIFY2(outcome.exitCode == 0, qPrintable(outcome.errors));
        QVERIFY(readFile(rebuilt) == readFile(pack));
    }

    [[nodiscard]] LoadedPack exported(const QString& name) const {
        const QByteArray bytes = readFile(studio_->path(name + ".ppk"));
        return LoadedPack({bytes.begin(), bytes.end()});
    }

    void exportWithEachCodec() {
        for (const CodecInfo& info : codecs()) {
            const QString name = QString::fromUtf8(info.name.data());
            studio_->find<QAbstractButton>(name).click();
            exportAndRebuild("exportSelected", name);
            // What was shown is what was written.
            QVERIFY(std::ranges::equal(exported(name).bytes(), studio_->result(info.codec).compressed.pack.bytes()));
        }
    }

    std::unique_ptr<StudioDriver> studio_;

private slots:
    void init() { studio_ = std::make_unique<StudioDriver>(); }
    void cleanup() { studio_.reset(); }

    void theWelcomePageOpensASampleAndThenRemembersIt() {
        QVERIFY(studio_->find<WelcomePage>().isVisible());
        studio_->find<QPushButton>("listEntry").click();
        studio_->settle();
        QVERIFY(studio_->workspace().isVisible());
        QCOMPARE(studio_->window().windowTitle(), "mannequin.glb[*]");

        studio_->restart();
        QCOMPARE(studio_->window().findChildren<QPushButton*>("listEntry").size(), 2);
    }

    void eachCodecExportsWhatItShows() {
        studio_->chooseFile("open", mannequinPath());
        studio_->dragSlider("quantized-rotation", 9);
        studio_->dragSlider("smallest-three-translation", 11);
        exportWithEachCodec();
    }

    void allClipsGoIntoOnePack() {
        studio_->open({mannequinPath()});
        exportAndRebuild("exportAll", "all");
        QCOMPARE(exported("all").clips().size(), studio_->document().library()->clipCount());
    }

    void aSettingsFileRestoresItsProject() {
        studio_->open({mannequinPath()});
        studio_->dragSlider("quantized-scale", 5);
        studio_->document().changeSampleRate(24);
        studio_->document().setCurrentClip(2);
        studio_->settle();
        studio_->chooseFile("exportSelected", studio_->path("one.ppk"));
        studio_->settle();
        const CompressionSettings settings = studio_->document().settings();

        studio_->restart();
        studio_->open({studio_->path("one.posepress.json")});
        QCOMPARE(studio_->document().settings(), settings);
        QCOMPARE(studio_->document().currentClip(), 2U);
        studio_->chooseFile("exportSelected", studio_->path("again.ppk"));
        QVERIFY(readFile(studio_->path("again.ppk")) == readFile(studio_->path("one.ppk")));
    }

    void aBadFileLeavesTheDocumentAsItWas() {
        studio_->open({mannequinPath()});
        studio_->dragSlider("quantized-rotation", 9);
        const ClipProject project = studio_->document().project();
        const QStringList badFiles{studio_->path("missing.glb"),
                                   studio_->write("empty.bvh", QByteArray()),
                                   studio_->write("cut.glb", readFile(mannequinPath()).left(2000)),
                                   studio_->write("still.gltf", R"({"asset": {"version": "2.0"}, "nodes": [{}]})"),
                                   studio_->write("nan.bvh", legBvh().replace("170", "nan")),
                                   studio_->write("settings.json", "{")};
        const auto& notice = studio_->find<Notice>("failure");
        for (const QString& file : badFiles) {
            studio_->open({file});
            QVERIFY(notice.isVisible());
            QVERIFY2(notice.messages().join("").contains(QFileInfo(file).fileName()), qPrintable(notice.messages()[0]));
            QCOMPARE(studio_->document().project(), project);
            QVERIFY(studio_->document().undoStack().canUndo());
        }
        studio_->open({mannequinPath()});
        QVERIFY(!notice.isVisible());
    }

    void aFailedExportSaysWhy() {
        studio_->open({mannequinPath()});
        studio_->document().exportTo({studio_->path("no/such/folder.ppk").toStdString()});
        studio_->settle();
        QVERIFY(studio_->find<Notice>("failure").messages().join("").contains("folder.ppk"));
    }

    void filesDroppedOnTheViewportOpenAsOneLibrary() {
        studio_->dropOn(studio_->find<WelcomePage>(), {mannequinPath()});
        QVERIFY(studio_->document().isOpen());
        studio_->dropOn(*studio_->find<PaneCaption>().parentWidget(),
                        {studio_->write("kick.bvh", legBvh(3)), studio_->write("pose.bvh", legBvh(1))});
        QCOMPARE(studio_->document().library()->clipCount(), 2U);
        QCOMPARE(studio_->window().windowTitle(), "kick.bvh and 1 more[*]");

        // A clip of one frame has nothing to play.
        studio_->document().setCurrentClip(1);
        studio_->settle();
        studio_->press(Qt::Key_Space);
        QCOMPARE(studio_->result(Codec::Adaptive).compressed.figures.frameCount, 1U);
        QVERIFY(!studio_->workspace().clock().isPlaying());
    }

    void anotherCharacterCanBeOpenedWhilePlaying() {
        SKIP_WITHOUT_OPENGL();
        const QString leg = studio_->write("kick.bvh", legBvh());
        studio_->open({mannequinPath()});
        const QImage mannequin = studio_->panes().front();
        for (int round = 0; round < 3; ++round) {
            studio_->press(Qt::Key_Space);
            studio_->open({leg});
            QVERIFY(changedShare(mannequin, studio_->panes().front().scaled(mannequin.size())) > 0.05);
            studio_->press(Qt::Key_Space);
            studio_->open({mannequinPath()});
            QCOMPARE(changedShare(mannequin, studio_->panes().front()), 0.0);
        }
    }

    void aGuessedUnitIsShownAndCanBeCorrected() {
        studio_->open({studio_->write("kick.bvh", legBvh())});
        const auto& notice = studio_->find<Notice>("guessedUnit");
        const auto thighMetres = [this] {
            return -studio_->workspace().comparison().sampled()->clip.pose(0)[1].translation.y;
        };
        QVERIFY(notice.isVisible() && notice.messages()[0].contains("kick.bvh"));
        QCOMPARE(thighMetres(), 0.9F);

        auto& units = studio_->find<QComboBox>("unit");
        emit units.activated(units.findText("Millimetres"));
        studio_->settle();
        QVERIFY(!notice.isVisible());
        QCOMPARE(thighMetres(), 0.09F);
        auto& upAxis = studio_->find<QComboBox>("upAxis");
        QCOMPARE(upAxis.currentText(), "Y (guessed)");
        emit upAxis.activated(upAxis.findText("Z"));
        studio_->settle();
        QCOMPARE(upAxis.currentText(), "Z");
        QCOMPARE(studio_->workspace().comparison().sampled()->asset().up, UpAxis::Z);
        exportAndRebuild("exportAll", "small");

        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(upAxis.currentText(), "Y (guessed)");
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(thighMetres(), 0.9F);
    }

    void aToleranceThatCannotBeMetIsShown() {
        const auto spin = [](double seconds) { return turn(50 * seconds); };
        Asset far;
        far.rig = chain({0, 5000, 1});
        far.clips = {clipOf({baked({Channel::Rotation, 0}, 30, 30, spin)})};
        studio_->open({studio_->write("far.glb", far)});
        CompressionSettings settings;
        settings.toleranceMm = minToleranceMm;
        studio_->document().changeSettings("Tolerance", settings);
        studio_->settle();
        const auto& notice = studio_->find<Notice>("shortfall");
        const Shortfall shortfall = studio_->result(Codec::Adaptive).compressed.figures.shortfall.value();
        QVERIFY(notice.isVisible());
        QVERIFY(notice.messages()[0].contains(QString::fromStdString(describe(far.rig, shortfall))));

        settings.toleranceMm = 100;
        studio_->document().changeSettings("Tolerance", settings);
        studio_->settle();
        QVERIFY(!notice.isVisible());
    }

    void aClipTooLongToSampleSaysSoUntilUndone() {
        Asset slow;
        slow.rig = chain({0, 1});
        slow.clips = {clipOf({baked({Channel::Rotation, 0}, 501, 1, [](double seconds) { return turn(seconds); })}, 1)};
        studio_->open({studio_->write("slow.glb", slow)});
        studio_->press(Qt::Key_W);
        studio_->document().changeSampleRate(limits::maxFps);
        studio_->settle();
        const auto& notice = studio_->find<Notice>("encodeFailure");
        QVERIFY(notice.isVisible() && notice.messages()[0].contains("slow.glb"));
        QVERIFY(!studio_->workspace().comparison().result(Codec::Adaptive));

        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QVERIFY(!notice.isVisible());
        QCOMPARE(studio_->result(Codec::Adaptive).compressed.figures.durationSeconds, 500.0);
    }

    void screenshotSavesTheWindowOrFails() {
        QProcessEnvironment environment = QProcessEnvironment::systemEnvironment();
        environment.insert("XDG_CONFIG_HOME", studio_->path("config"));
        const QString picture = studio_->path("window.png");
        const Outcome bad = run(POSEPRESS_STUDIO, {studio_->path("missing.bvh"), "--screenshot", picture}, environment);
        QCOMPARE(bad.exitCode, 1);
        QVERIFY(bad.errors.contains("missing.bvh") && !QFile::exists(picture));
        QCOMPARE(run(POSEPRESS_STUDIO, {"--no-such-option"}, environment).exitCode, 2);

        QCOMPARE(run(POSEPRESS_STUDIO, {mannequinPath(), "--screenshot", picture}, environment).exitCode, 0);
        const QImage withView(picture);
        environment.insert("QT_XCB_GL_INTEGRATION", "none");
        QCOMPARE(run(POSEPRESS_STUDIO, {mannequinPath(), "--screenshot", picture}, environment).exitCode, 0);
        // Without OpenGL the viewport is another, and the rest is the same.
        const double changed = changedShare(withView, QImage(picture));
        QVERIFY(findOpenGlProblem() || (changed > 0.02 && changed < 0.6));
        QVERIFY(!QFile::exists(studio_->path("config/posepress")));
    }

    void realFilesPlayAndExport_data() {
        QTest::addColumn<QString>("file");
        for (const char* file : {"rigs/kaykit_Knight.glb", "fbx/pab_walk.fbx", "mocap/02_01.bvh",
                                 "rigs/AnimatedMorphCube.gltf", "rigs/InfiniteSkinnedTentacle.glb", "rigs/Fox.glb"})
            QTest::newRow(file) << file;
    }

    void realFilesPlayAndExport() {
        SKIP_WITHOUT_CORPUS();
        QFETCH(QString, file);
        studio_->open({QString::fromStdString(corpusFolder() / file.toStdString())});
        QVERIFY(studio_->document().isOpen());
        exportWithEachCodec();
        SKIP_WITHOUT_OPENGL();
        const QImage first = studio_->panes().back();
        const std::size_t stepCount = studio_->workspace().clock().lastFrame() / 3;
        for (std::size_t step = 0; step < stepCount; ++step)
            studio_->find<QAction>("nextFrame").trigger();
        QVERIFY(changedShare(first, studio_->panes().back()) > 0.002);
    }
};

QTEST_MAIN(StudioFilesTest)
#include "studio_files_test.moc"
