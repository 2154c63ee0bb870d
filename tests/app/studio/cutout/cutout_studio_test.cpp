#include "app/studio/cutout/cutout_workspace.h"
#include "tests/app/studio/studio_driver.h"
#include "viewers/cutout/cutout_view.h"
#include "widgets/clip_list.h"
#include "widgets/heatmap.h"
#include "widgets/notice.h"
#include "widgets/pane_caption.h"
#include "widgets/prepare/event_lane.h"
#include "widgets/skeleton_tree.h"

#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QDoubleSpinBox>
#include <QLineEdit>
#include <QListWidget>
#include <QMessageBox>
#include <QProcess>
#include <QPushButton>
#include <QSlider>
#include <QTest>
#include <QToolTip>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

/// Drives the real window, with a copy of the sample rig open.
class CutoutStudioTest : public QObject {
    Q_OBJECT

    std::optional<StudioDriver> studio_;

    [[nodiscard]] CutoutWorkspace& workspace() const {
        return static_cast<CutoutWorkspace&>(*studio_->window().currentWorkspace());
    }
    [[nodiscard]] CutoutDocument& document() const { return workspace().document(); }
    [[nodiscard]] const cutout::CompressedCutout& result() const { return *document().built().result; }
    [[nodiscard]] CutoutView& original() const { return studio_->find<CutoutView>("originalRig"); }
    [[nodiscard]] CutoutView& compressed() const { return studio_->find<CutoutView>("compressedRig"); }
    [[nodiscard]] QTreeWidget& animations() const { return *studio_->find<ClipList>().findChild<QTreeWidget*>(); }

    [[nodiscard]] double paneDifference() const {
        const QRect both = original().rect() & compressed().rect();
        return changedShare(original().grab(both).toImage(), compressed().grab(both).toImage());
    }

    void choose(const QString& boxName, const QString& text) const {
        auto& box = studio_->find<QComboBox>(boxName);
        require(box.findText(text) >= 0 && box.isVisible(), "the box offers that");
        box.setCurrentIndex(box.findText(text));
        emit box.activated(box.currentIndex());
        emit box.textActivated(text);
        studio_->settle();
    }

    void clickAt(const QTransform& toWorld, QPointF point = {}) const {
        QTest::mouseClick(&original(), Qt::LeftButton, {}, (toWorld * original().worldToView()).map(point).toPoint());
        studio_->settle();
    }

    [[nodiscard]] static CutoutPicture::Marker markerOf(const CutoutView& view, const QString& name) {
        const auto found = std::ranges::find(view.picture().markers, name, &CutoutPicture::Marker::name);
        require(found != view.picture().markers.end(), "the marker is shown");
        return *found;
    }

private slots:
    void init() {
        studio_.emplace();
        for (const QString file : {"windup_ske.json", "windup_tex.json", "windup_tex.png"})
            QVERIFY(QFile::copy(SAMPLES_DIR "/" + file, studio_->path(file)));
        studio_->open({studio_->path("windup_ske.json")});
    }

    void cleanup() { studio_.reset(); }

    void drawsTheRigAndFitsASmallScreen() {
        QCOMPARE(studio_->window().size(), QSize(1366, 768));
        for (const QWidget* overflow : workspace().findChildren<QWidget*>("qt_toolbar_ext_button"))
            QVERIFY(!overflow->isVisible());
        QCOMPARE(original().picture().parts.size(), 16U);
        QCOMPARE(animations().topLevelItemCount(), 4);
        QCOMPARE(animations().headerItem()->text(2), "px");
        QVERIFY(studio_->find<PaneCaption>("compressedCaption").figures().endsWith(" px"));

        const QImage drawn = original().grab().toImage();
        studio_->press(Qt::Key_I);
        QVERIFY(changedShare(drawn, original().grab().toImage()) > 0.08);
        studio_->press(Qt::Key_I);
        studio_->press(Qt::Key_Right);
        QVERIFY(changedShare(drawn, original().grab().toImage()) > 0.005);
    }

    void drawsMeshesWithTheirErrorSkinsAndEvents() {
        QVERIFY(!studio_->find<QListWidget>("skins").isVisible() && !workspace().findChild<EventLane*>()->isVisible());
        studio_->open({SAMPLES_DIR "/koi.json"});
        QCOMPARE(workspace().findChild<EventLane*>()->events(),
                 (std::vector<LaneEvent>{{"bubble", 0}, {"stroke", 30}}));
        studio_->press(Qt::Key_B);
        const CutoutPicture::Vertex middle = original().picture().parts.at(1).vertices.at(22);
        const auto colourThere = [&](CutoutView& view) {
            return view.grab().toImage().pixelColor(view.worldToView().map(middle.world).toPoint());
        };
        QVERIFY(colourThere(original()).red() > 200);

        auto& skins = studio_->find<QListWidget>("skins");
        QTest::mouseClick(skins.viewport(), Qt::LeftButton, {}, {10, skins.visualItemRect(skins.item(0)).center().y()});
        studio_->settle();
        QCOMPARE(document().project().skins, std::vector<std::string>{"night"});
        QCOMPARE(original().picture().parts.at(1).region.y(), 288);

        studio_->press(Qt::Key_H);
        const QColor fine = colourThere(compressed());
        studio_->dragSlider("rotationBits", studio_->slider("rotationBits").minimum());
        QVERIFY(compressed().picture().parts.at(1).vertices.at(22).heat > 0.4F);
        QVERIFY(colourThere(compressed()).green() > fine.green() + 20);

        clickAt({}, middle.world);
        QCOMPARE(studio_->find<SkeletonTree>().selectedRows(), std::vector{middle.bone});
    }

    void showsWhatTheSlidersDoAndUndoesADrag() {
        studio_->press(Qt::Key_B);
        const std::vector<std::uint8_t> before = result().bytes;
        const double fine = paneDifference();
        studio_->dragSlider("rotationBits", studio_->slider("rotationBits").minimum());
        QCOMPARE(document().project().settings, (cutout::Settings{cutout::Precision::Bits, 0.25, 2}));
        studio_->press(Qt::Key_W);
        QVERIFY(result().maxErrorPx() > 10 && paneDifference() > fine + 0.02);
        QCOMPARE(workspace().clock().playhead().frame, result().animations[0].worstFrame);
        QCOMPARE(studio_->find<SkeletonTree>().selectedRows(), std::vector{result().animations[0].worstBone});

        auto& heatmap = studio_->find<Heatmap>();
        QTest::mouseMove(&heatmap, heatmap.cellArea().center());
        QTest::mouseMove(&heatmap, heatmap.cellArea().center() + QPoint(2, 0));
        QTRY_VERIFY(QToolTip::text().contains(" px"));

        QCOMPARE(document().undoStack().count(), 1);
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(result().bytes, before);
    }

    void hangsAPropFromAMarker() {
        clickAt(markerOf(original(), "hand_near").toWorld);
        choose("prop", "lantern");
        QCOMPARE(compressed().picture().parts.size(), 18U);
        QVERIFY(!document().isModified());
        choose("prop", "Pennant (built in)");
        const QPointF grip = markerOf(compressed(), "hand_near").toWorld.map(QPointF());
        const QPointF onPennant = compressed().picture().parts.back().toWorld.inverted().map(grip);
        workspace().clock().goToFrame(14);
        const QPointF moved = markerOf(compressed(), "hand_near").toWorld.map(QPointF());
        QVERIFY(QLineF(grip, moved).length() > 10);
        QVERIFY(QLineF(compressed().picture().parts.back().toWorld.map(onPennant), moved).length() < 0.001);

        animations().setCurrentItem(animations().topLevelItem(3));
        workspace().clock().goToFrame(25);
        QVERIFY(compressed().picture().bones[1].toWorld.m11() < -0.99);
        QCOMPARE(markerOf(compressed(), "name_tag").toWorld.m11(), 1.0);
    }

    void exportsMarkersAndSettingsThatRebuildThePack() {
        const auto head = static_cast<std::size_t>(result().decoded->findBone("head"));
        clickAt(original().picture().bones[head].toWorld, {40, -30});
        QCOMPARE(studio_->find<SkeletonTree>().selectedRows(), std::vector{head});
        studio_->find<QDockWidget>("rigMarkersDock").raise();
        studio_->find<QPushButton>("addMarker").click();
        studio_->find<QLineEdit>("markerName").setText("<b>hat");
        QTest::keyClick(&studio_->find<QLineEdit>("markerName"), Qt::Key_Return);
        studio_->find<QDoubleSpinBox>("markerY").setValue(-7);
        choose("markerKind", "Tracking");
        QCOMPARE(document().project().markers,
                 (std::vector<cutout::Marker>{{"<b>hat", "head", runtime::MarkerKind::Tracking, 64, -7}}));
        QCOMPARE(result().decoded->findMarker("<b>hat")->offset.m[13], -7.0F);
        studio_->find<QAction>("keepSelected").trigger();
        studio_->settle();
        QCOMPARE(animations().topLevelItemCount(), 1);

        studio_->chooseFile("exportRig", studio_->path("toy.ppk"));
        QCOMPARE(QProcess::execute(POSEPRESS_PROGRAM,
                                   {"compress", studio_->path("toy.posepress.json"), "-o", studio_->path("again.ppk")}),
                 0);
        QCOMPARE(readFile(studio_->path("again.ppk")), readFile(studio_->path("toy.ppk")));
        QCOMPARE(readFile(studio_->path("toy.ppk")).size(), std::ssize(result().bytes));

        const CutoutProject exported = document().project();
        studio_->open({studio_->path("toy.posepress.json")});
        QCOMPARE(document().project().markers, exported.markers);
        studio_->find<QPushButton>("takeAllAnimations").click();
        studio_->settle();
        QCOMPARE(animations().topLevelItemCount(), 4);
    }

    void asksBeforeReplacingSomeoneElsesSettings() {
        const QString settings = studio_->write("toy.posepress.json", "precious");
        studio_->chooseFile("exportRig", studio_->path("toy.ppk"));
        studio_->answer(QMessageBox::Cancel);
        QVERIFY(readFile(settings) == "precious" && !QFile::exists(studio_->path("toy.ppk")));
        studio_->chooseFile("exportRig", studio_->path("toy.ppk"));
        studio_->answer(QMessageBox::Yes);
        QVERIFY(readFile(settings).contains("posepress_cutout"));
    }

    void switchesArmatures() {
        animations().setCurrentItem(animations().topLevelItem(3));
        studio_->press(Qt::Key_W);
        choose("armature", "lantern");
        QCOMPARE(original().picture().bones.size(), 2U);
        QCOMPARE(workspace().clock().lastFrame(), 32U);
        studio_->press(Qt::Key_Z, Qt::ControlModifier);
        QCOMPARE(result().decoded->name(), "windup");
    }

    void copesWithWhatIsMissingOrBroken() {
        QVERIFY(QFile::remove(studio_->path("windup_tex.png")));
        QTRY_VERIFY_WITH_TIMEOUT(studio_->find<Notice>("warnings").messages().join("").contains("drawn as outlines"),
                                 patienceMs);
        QVERIFY(original().picture().parts.front().page.isNull());

        studio_->open({studio_->write("bare_ske.json", R"({"version": "5.5", "armature": [
            {"name": "broken"}, {"name": "bare", "bone": [{"name": "b"}], "ik": [{"name": "leg"}]}]})")});
        QVERIFY(studio_->find<Notice>("buildFailure").messages().join("").contains("it has no bones"));
        QVERIFY(original().picture().bones.empty() && animations().topLevelItemCount() == 0);
        studio_->press(Qt::Key_W);
        choose("armature", "bare");
        QVERIFY(studio_->find<Notice>("warnings").messages().join("").contains("'leg'"));
        QCOMPARE(original().picture().bones.size(), 1U);
        clickAt({});
        studio_->press(Qt::Key_End);
        QCOMPARE(studio_->find<SkeletonTree>().selectedRows().size(), 0U);
    }
};

QTEST_MAIN(CutoutStudioTest)
#include "cutout_studio_test.moc"
