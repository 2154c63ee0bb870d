#include "app/document/clips/comparison.h"
#include "codec/io/gltf/glb_writer.h"
#include "codec/io/import.h"
#include "tests/app/studio/clips/project_driver.h"
#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"
#include "widgets/comparison_table.h"

#include <QAction>
#include <QDir>
#include <QInputDialog>
#include <QListWidget>
#include <QMessageBox>
#include <QProcess>
#include <QTest>
#include <QTreeWidget>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

namespace {

Asset take(const char* clipName, std::size_t frameCount) {
    Asset asset = swayingFigure(6, frameCount);
    asset.clips.front().name = clipName;
    return asset;
}

} // namespace

/// Keeps a project of many files in the real window, and ships it.
class StudioShipTest : public QObject {
    Q_OBJECT

    [[nodiscard]] ClipDocument& document() const { return studio_->document(); }
    [[nodiscard]] std::size_t shownFrameCount() const {
        const auto& sampled = studio_->workspace().comparison().sampled();
        return sampled ? sampled->clip.frameCount : 0;
    }
    [[nodiscard]] bool hasMesh() const { return !document().library()->meshOf(0).vertices.empty(); }
    void undo() const { studio_->press(Qt::Key_Z, Qt::ControlModifier); }

    /// As exporters do: beside the file, and then over it.
    void replace(const QString& fileName, const Asset& asset) const {
        std::filesystem::rename(studio_->write("new.tmp", asset).toStdString(), studio_->path(fileName).toStdString());
    }

    std::unique_ptr<ProjectDriver> studio_;

private slots:
    void init() { studio_ = std::make_unique<ProjectDriver>(); }
    void cleanup() { studio_.reset(); }

    void aStandardGlbIsPreviewedWithItsRealBytes() {
        const QString source = studio_->write("run.glb", take("run", 40));
        studio_->open({source});
        const Comparison& comparison = studio_->workspace().comparison();
        QVERIFY(!comparison.result(StandardGlb()));
        const qsizetype paneCount = studio_->panes().size();
        studio_->click("glb-preview");
        QCOMPARE(studio_->panes().size(), paneCount + 1);
        const std::size_t plainBytes = comparison.result(StandardGlb())->compressed.figures.bytes;
        studio_->click("glb-meshopt");
        const ClipFigures figures = comparison.result(StandardGlb())->compressed.figures;
        QVERIFY(figures.bytes < plainBytes && figures.error.maxMm <= document().settings().toleranceMm);

        studio_->chooseFile("exportGlb", studio_->path("all.glb"));
        studio_->chooseFile("exportCharacter", studio_->path("alone.glb"));
        const QByteArray exported = testing::readFile(studio_->path("all.glb"));
        QCOMPARE(exported.size() - testing::readFile(studio_->path("alone.glb")).size(), qsizetype(figures.bytes));
        QCOMPARE(QProcess::execute(POSEPRESS_PROGRAM, {"optimize", source, "-o", studio_->path("b.glb"), "--meshopt"}),
                 0);
        QVERIFY(exported == testing::readFile(studio_->path("b.glb")));

        auto& table = studio_->find<ComparisonTable>();
        QTest::mouseClick(table.viewport(), Qt::LeftButton, {},
                          table.visualItemRect(table.findItems("Standard GLB", Qt::MatchExactly).at(0)).center());
        QVERIFY(isGlb(document().shownMethod()) && document().settings().codec == Codec::Adaptive);
        studio_->press(Qt::Key_5);
        studio_->settle();
        QVERIFY(!isGlb(document().shownMethod()) && !comparison.result(StandardGlb()));
        QCOMPARE(studio_->panes().size(), paneCount);
    }

    void sourcesAreAddedAndRemoved() {
        QVERIFY(QDir().mkdir(studio_->path("more")));
        const QString jump = studio_->write("more/jump.glb", take("jump", 20));
        QVERIFY(QFile::exists(studio_->write("more/roll.glb", take("roll", 30))));
        studio_->open({studio_->write("run.glb", take("run", 10))});
        studio_->chooseFile("addFiles", jump);
        studio_->chooseFile("addFolder", studio_->path("more"));
        QCOMPARE(studio_->clipColumn(0), QStringList({"run", "jump", "roll"}));

        studio_->clickClip("roll");
        studio_->find<QTreeWidget>("sourceList").topLevelItem(0)->setSelected(true);
        studio_->find<QAction>("removeSources").trigger();
        studio_->settle();
        QCOMPARE(studio_->clipColumn(0), QStringList({"jump", "roll"}));
        QCOMPARE(document().currentClipName(), "roll");
        undo();
        QCOMPARE(studio_->clipColumn(0).size(), 3);

        studio_->chooseFile("addFiles", mannequinPath());
        QVERIFY(studio_->notice("failure").contains("mannequin.glb"));
        QCOMPARE(document().project().sources.size(), 3U);
    }

    void aClipKeepsItsSettingsWhenANamesakeIsAdded() {
        studio_->open({studio_->write("run.glb", take("Take 1", 10))});
        studio_->click("thisClipScope");
        studio_->type("adaptive-tolerance", "2");
        studio_->chooseFile("addFiles", studio_->write("jump.glb", take("Take 1", 20)));
        QVERIFY(document().currentClipName() != "Take 1");
        QCOMPARE(document().settings().toleranceMm, 2.0);
        QCOMPARE(document().settingsOf(1).toleranceMm, 0.1);

        // So it does when the namesake is put in front of it by hand, in settings that were saved before.
        undo();
        const QString saved = studio_->path("run.posepress.json");
        studio_->chooseFile("saveAs", saved);
        studio_->open({studio_->write(
            "run.posepress.json", readFile(saved).replace(R"("sources": [)", R"("sources": [{"path": "jump.glb"},)"))});
        QCOMPARE(document().settingsOf(0).toleranceMm, 0.1);
        QCOMPARE(document().settingsOf(1).toleranceMm, 2.0);
        QCOMPARE(studio_->notice("strayOverrides"), "");
    }

    void changesOfSourcesWaitForEachOther() {
        studio_->open({studio_->write("run.glb", take("run", 10))});
        document().addSources({studio_->write("jump.glb", take("jump", 20)).toStdString()});
        document().addSources({studio_->path("gone.glb").toStdString()});
        document().changeUnit(0.01);
        document().changeSampleRate(10);
        studio_->settle();
        QCOMPARE(studio_->clipColumn(0), QStringList({"run", "jump"}));
        QVERIFY(document().project().recipe == (Recipe{SetUnit{0.01}, SetRate{10}}));
        QCOMPARE(document().library()->assetOf(1).metresPerUnit, 0.01);
        QVERIFY(studio_->notice("failure").contains("gone.glb"));
    }

    void theRecipeIsListedEditedAndUndone() {
        studio_->open({studio_->write("run.glb", take("run", 31)), studio_->write("jump.glb", take("jump", 20))});
        studio_->showPanel("recipe");
        for (const auto& [step, text] : {std::pair{"clip", "walk"}, {"fps", "10"}}) {
            studio_->find<QAction>(QString("addStep-") + step).trigger();
            studio_->find<QInputDialog>().setTextValue(text);
            studio_->find<QInputDialog>().accept();
            QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
            studio_->settle();
        }
        auto& list = studio_->find<QListWidget>("recipeList");
        QCOMPARE(list.item(0)->text(), "Sample Rate: 10 fps");
        QCOMPARE(shownFrameCount(), 11U);
        QVERIFY(list.item(1)->toolTip().contains("no clip named") && studio_->notice("stepFaults").contains("'walk'"));

        list.setCurrentRow(1);
        studio_->click("removeStep");
        QCOMPARE(studio_->notice("stepFaults"), "");
        document().undoStack().setIndex(0);
        studio_->settle();
        QCOMPARE(list.count(), 0);
        QCOMPARE(shownFrameCount(), 31U);
    }

    void whatHasBeenShownIsNotEncodedAgain() {
        studio_->open({mannequinPath()});
        for (const char* clip : {"Wave", "Idle", "Walk"})
            studio_->clickClip(clip);
        std::ignore = studio_->survey();
        const std::size_t results = document().cache()->madeCount();
        studio_->clickClip("Wave");
        studio_->chooseFile("export.csv", studio_->path("a.csv"));
        studio_->chooseFile("exportAll", studio_->path("a.ppk"));
        // The one more is the pack, put together from its clips.
        QCOMPARE(document().cache()->madeCount(), results + 1);
    }

    void aSourceThatIsExportedAgainIsReloaded() {
        studio_->open({studio_->write("run.glb", take("run", 10)), studio_->write("jump.glb", take("jump", 20))});
        studio_->clickClip("jump");
        studio_->type("adaptive-tolerance", "2");
        studio_->chooseFile("addFiles", studio_->write("roll.glb", take("roll", 30)));
        for (const std::size_t frameCount : {21U, 22U}) {
            replace("jump.glb", take("jump", frameCount));
            QTRY_COMPARE_WITH_TIMEOUT(shownFrameCount(), frameCount, patienceMs);
        }
        QCOMPARE(document().settings().toleranceMm, 2.0);

        const QString cut = studio_->write("jump.glb", readFile(studio_->path("jump.glb")).left(500));
        QTRY_VERIFY_WITH_TIMEOUT(studio_->notice("buildFailure").contains(QFileInfo(cut).fileName()), patienceMs);
        QCOMPARE(shownFrameCount(), 22U);
        QVERIFY(QFile::remove(cut));
        replace("jump.glb", take("jump", 23));
        QTRY_COMPARE_WITH_TIMEOUT(shownFrameCount(), 23U, patienceMs);
        QCOMPARE(studio_->notice("buildFailure"), "");

        studio_->settle();
        document().undoStack().setIndex(0);
        studio_->settle();
        QCOMPARE(document().library()->clipCount(), 2U);
        QCOMPARE(document().settings().toleranceMm, 0.1);
        QCOMPARE(document().library()->sample(document().currentClip()).frameCount, 23U);
    }

    void settingsForAClipThatIsGoneAreKeptAndNamed() {
        studio_->open({studio_->write("run.glb", take("run", 10))});
        studio_->click("thisClipScope");
        studio_->type("adaptive-tolerance", "2");
        replace("run.glb", take("sprint", 10));
        QTRY_VERIFY_WITH_TIMEOUT(studio_->notice("strayOverrides").contains("run"), patienceMs);
        QVERIFY(document().project().clipOverrides.contains({"run", canonicalPath(document().currentFile())}));
    }

    void aProjectThatListsALostClipStillOpens() {
        static_cast<void>(studio_->write("run.glb", take("sprint", 10)));
        QFile settings(studio_->path("run.json"));
        QVERIFY(settings.open(QIODevice::WriteOnly));
        settings.write(R"({"posepress_settings": 1, "sources": [{"path": "run.glb"}], "clips": ["run"]})");
        settings.close();

        studio_->open({settings.fileName()});
        QCOMPARE(document().currentClipName(), "sprint");
        QVERIFY(studio_->notice("stepFaults").contains("no clip named 'run'"));
    }

    void changesAreNotLostWithoutAsking() {
        const QString source = studio_->write("run.glb", take("run", 10));
        const QString saved = studio_->path("run.posepress.json");
        studio_->open({source});
        QVERIFY(!studio_->window().isWindowModified());
        studio_->type("adaptive-tolerance", "2");
        QVERIFY(studio_->window().isWindowModified());

        studio_->window().close();
        studio_->answer(QMessageBox::Cancel);
        QVERIFY(studio_->window().isVisible());
        studio_->dropOn(studio_->workspace(), {mannequinPath()});
        studio_->answer(QMessageBox::Cancel);
        QCOMPARE(document().currentClipName(), "run");

        const QByteArray sourceBytes = readFile(source);
        QVERIFY_THROWS_EXCEPTION(std::runtime_error, document().saveAs(source.toStdString()));
        QVERIFY(readFile(source) == sourceBytes);
        studio_->chooseFile("saveAs", saved);
        QVERIFY(!studio_->window().isWindowModified());
        QVERIFY(studio_->window().windowTitle().startsWith("run.posepress.json"));

        studio_->type("adaptive-tolerance", "3");
        studio_->window().close();
        studio_->answer(QMessageBox::Save);
        QTRY_VERIFY_WITH_TIMEOUT(!studio_->window().isVisible(), patienceMs);
        studio_->restart();
        studio_->open({saved});
        QCOMPARE(document().settings().toleranceMm, 3.0);
    }

    void anExportAsksBeforeItReplacesAnotherProject() {
        const QString other = studio_->write("other.posepress.json", QByteArray("{}"));
        studio_->open({studio_->write("run.glb", take("run", 10))});
        studio_->chooseFile("exportAll", studio_->path("other.ppk"));
        studio_->answer(QMessageBox::Cancel);
        QCOMPARE(readFile(other), "{}");
        studio_->chooseFile("exportAll", studio_->path("other.ppk"));
        studio_->answer(QMessageBox::Yes);
        QVERIFY(readFile(studio_->path("other.ppk")) == studio_->compressWith(other));
    }

    void animationsBorrowTheMeshOfAnotherFile() {
        Asset mannequin = importAsset(mannequinPath().toStdString());
        const Bytes meshOnly = toGlb(mannequin.rig, {}, mannequin.mesh);
        const QString body = studio_->write("body.glb", QByteArray::fromStdString(std::string(asText(meshOnly))));
        mannequin.mesh = {};
        const QString walk = studio_->write("walk.glb", mannequin);

        studio_->open({body});
        QVERIFY(studio_->notice("failure").contains("body.glb"));
        studio_->open({body, walk});
        QVERIFY(hasMesh());
        QCOMPARE(document().library()->assets().size(), 1U);

        studio_->open({walk});
        QVERIFY(!hasMesh());
        studio_->dropOn(studio_->workspace(), {body});
        QVERIFY(hasMesh());
        undo();
        QVERIFY(!hasMesh());
        studio_->chooseFile("borrowMesh", body);
        studio_->chooseFile("export.glb", studio_->path("decoded.glb"));
        const Asset decoded = importAsset(studio_->path("decoded.glb").toStdString());
        QCOMPARE(decoded.mesh.indices.size(), document().library()->meshOf(0).indices.size());
        QCOMPARE(decoded.clips.size(), 1U);
    }

    void aRealAnimationBorrowsARealMesh() {
        SKIP_WITHOUT_CORPUS();
        const QDir folder(corpusFolder() / "fbx");
        studio_->open({folder.filePath("pab_walk.fbx"), folder.filePath("pab_arnaud.fbx")});
        QVERIFY(hasMesh());
    }

    void reportsListEveryClip() {
        studio_->open({mannequinPath()});
        studio_->chooseFile("export.csv", studio_->path("report"));
        studio_->chooseFile("export.html", studio_->path("report"));
        QCOMPARE(readFile(studio_->path("report.csv")).trimmed().count('\n'), 3);
        const QByteArray page = readFile(studio_->path("report.html"));
        QVERIFY(page.contains("<html") && page.contains("Walk") && page.contains("Idle"));
    }
};

QTEST_MAIN(StudioShipTest)
#include "studio_ship_test.moc"
