#include "app/document/clips/comparison.h"
#include "app/studio/clips/pane_content.h"
#include "codec/skeletal/clip_extras.h"
#include "tests/app/studio/clips/project_driver.h"
#include "tests/app/studio/view_checks.h"
#include "tests/support/walker.h"
#include "viewers/pose_view.h"
#include "widgets/prepare/check_list.h"
#include "widgets/prepare/event_lane.h"
#include "widgets/prepare/pair_table.h"
#include "widgets/prepare/range_lane.h"

#include <QAbstractSpinBox>
#include <QAction>
#include <QComboBox>
#include <QDialog>
#include <QLineEdit>
#include <QPushButton>
#include <QTest>
#include <QTreeWidget>
#include <QUndoStack>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// A walk at 30 fps. Each of its bones carries a triangle, but for a rig's handle and a socket.
Asset walkingTake(const char* name, std::size_t frameCount, unsigned seed = 1) {
    Asset asset = walker({name, frameCount, 30, seed});
    for (std::size_t bone = 0; bone < asset.rig.bones.size(); ++bone) {
        asset.mesh.joints.push_back({bone, {}});
        for (const Vec3 corner : {Vec3{-0.05F, 0, 0}, Vec3{0.05F, 0, 0}, Vec3{0, -0.1F, 0}}) {
            asset.mesh.indices.push_back(static_cast<std::uint32_t>(asset.mesh.vertices.size()));
            asset.mesh.vertices.push_back({corner, {0, 0, 1}, {static_cast<std::uint16_t>(bone)}, {1}});
        }
    }
    const auto hand = std::ranges::find(asset.rig.bones, "rHand", &Bone::name) - asset.rig.bones.begin();
    asset.rig.bones.push_back({"kneeIK", 0});
    asset.rig.bones.push_back({"weaponSocket", static_cast<int>(hand)});
    return asset;
}

/// One bone that rises from frame 3 to frame 13 at 10 fps.
QByteArray lateStarter() {
    const std::array<float, 12> numbers{0.3F, 0.4F, 1.3F, 0, 0, 0, 0, 0.5F, 0, 0, 1, 0};
    return QByteArray(R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "lift"}],
        "buffers": [{"byteLength": 48, "uri": "data:application/octet-stream;base64,DATA"}],
        "bufferViews": [{"buffer": 0, "byteLength": 48}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "SCALAR"},
                      {"bufferView": 0, "byteOffset": 12, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "animations": [{"name": "rise", "samplers": [{"input": 0, "output": 1}],
                        "channels": [{"sampler": 0, "target": {"node": 0, "path": "translation"}}]}]})")
        .replace("DATA", QByteArray(reinterpret_cast<const char*>(numbers.data()), sizeof numbers).toBase64());
}

int pathPixels(const QImage& image) {
    int count = 0;
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x)
            count += qGreen(image.pixel(x, y)) > 190 && qRed(image.pixel(x, y)) < 80;
    }
    return count;
}

float distanceMetres(const Vec3& a, const Vec3& b) {
    return std::hypot(a.x - b.x, a.y - b.y, a.z - b.z);
}

} // namespace

/// Prepares clips in the real window.
class StudioPrepareTest : public QObject {
    Q_OBJECT

    [[nodiscard]] ClipDocument& document() const { return studio_->document(); }
    [[nodiscard]] PlaybackClock& clock() const { return studio_->workspace().clock(); }
    [[nodiscard]] const SampledClip& sampled() const { return *studio_->workspace().comparison().sampled(); }
    [[nodiscard]] const SourceClip& clip() const { return document().library()->source(document().currentClip()); }
    [[nodiscard]] QListWidget& recipeList() const { return studio_->find<QListWidget>("recipeList"); }
    [[nodiscard]] EventLane& eventLane() const { return studio_->find<EventLane>(); }
    [[nodiscard]] QStringList steps() const {
        QStringList rows;
        for (int row = 0; row < recipeList().count(); ++row)
            rows.append(recipeList().item(row)->text());
        return rows;
    }
    [[nodiscard]] QStringList events() const {
        QStringList shown;
        for (const LaneEvent& event : eventLane().events())
            shown.append(QString("%1@%2").arg(event.name).arg(qRound(event.frame)));
        return shown;
    }
    /// As the chosen codec's pane has it, in place.
    [[nodiscard]] Vec3 joint(const char* bone, std::uint32_t frame) const {
        const std::vector<Bone>& bones = sampled().asset().rig.bones;
        const auto index = static_cast<std::size_t>(std::ranges::find(bones, bone, &Bone::name) - bones.begin());
        const Matrix world =
            decodePose(studio_->result(Codec::Adaptive).compressed, sampled(), {frame}).world.at(index);
        return {world.m[12], world.m[13], world.m[14]};
    }

    void undo() const { studio_->press(Qt::Key_Z, Qt::ControlModifier); }
    static QPoint pointAt(const TimeLane& lane, double frame) { return {qRound(lane.xOf(frame)), lane.height() / 2}; }
    void drag(TimeLane& lane, double fromFrame, double toFrame) const {
        QTest::mousePress(&lane, Qt::LeftButton, {}, pointAt(lane, fromFrame));
        QTest::mouseMove(&lane, pointAt(lane, (fromFrame + toFrame) / 2));
        QTest::mouseMove(&lane, pointAt(lane, toFrame));
        QTest::mouseRelease(&lane, Qt::LeftButton, {}, pointAt(lane, toFrame));
        studio_->settle();
    }
    void enter(QWidget& field, const QString& text) const {
        require(field.isVisible() && field.isEnabled(), "the field can be typed in");
        QTest::keyClick(&field, Qt::Key_A, Qt::ControlModifier);
        QTest::keyClicks(&field, text);
        QTest::keyClick(&field, Qt::Key_Return);
        finish();
    }
    void choose(const QString& boxName, const QString& text) const {
        auto& box = studio_->find<QComboBox>(boxName);
        require(box.isVisible() && box.isEnabled() && box.findText(text) >= 0, "the choice is on offer");
        box.setCurrentText(text);
        emit box.activated(box.currentIndex());
        studio_->settle();
    }
    void finish() const {
        studio_->settle();
        QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    }
    void closeDialog(QDialog::DialogCode answer) const {
        studio_->find<QDialog>().done(answer);
        finish();
    }
    void addEvent(std::size_t frame, const QString& name) const {
        clock().goToFrame(frame);
        studio_->press(Qt::Key_E);
        enter(*eventLane().findChild<QLineEdit*>(), name);
    }
    void split(int first, int last, const QString& name) const {
        enter(studio_->find<QWidget>("rangeFirst"), QString::number(first));
        enter(studio_->find<QWidget>("rangeLast"), QString::number(last));
        studio_->click("split");
        enter(studio_->find<QWidget>("field-name"), name);
    }
    void clickStep(int row, const QString& button) const {
        studio_->showPanel("recipe");
        recipeList().setCurrentRow(row);
        studio_->click(button);
    }

    std::unique_ptr<ProjectDriver> studio_;

private slots:
    void init() {
        studio_ = std::make_unique<ProjectDriver>();
        studio_->open({studio_->write("take.glb", walkingTake("take", 61)),
                       studio_->write("other.glb", walkingTake("other", 31, 2))});
        studio_->press(Qt::Key_P);
    }
    void cleanup() { studio_.reset(); }

    void theHandlesPreviewAndTrim() {
        QCOMPARE(studio_->window().size(), QSize(1366, 768));
        const Vec3 hand = joint("lHand", 10);
        drag(studio_->find<RangeLane>(), 0, 10);
        drag(studio_->find<RangeLane>(), 60, 40);
        QCOMPARE(clock().playhead().frame, 40U);
        clock().advance(0.21);
        QCOMPARE(clock().playhead().frame, 16U);
        QVERIFY(steps().isEmpty());

        studio_->click("trim");
        QCOMPARE(sampled().clip.frameCount, 31U);
        QVERIFY(distanceMetres(joint("lHand", 0), hand) < 0.001F);
        QVERIFY(!studio_->find<QPushButton>("trim").isEnabled());

        clock().goToFrame(20);
        studio_->press(Qt::Key_O);
        studio_->press(Qt::Key_T, Qt::ControlModifier);
        QCOMPARE(sampled().clip.frameCount, 21U);
        undo();
        undo();
        QCOMPARE(sampled().clip.frameCount, 61U);
    }

    void aTakeIsSplitRenamedAndLeftOut() {
        split(0, 20, "start");
        QCOMPARE(document().currentClipName(), "take");
        QCOMPARE(studio_->find<QAbstractSpinBox>("rangeFirst").text(), "20");
        split(20, 50, "stride");
        QCOMPARE(document().undoStack().count(), 2);
        QCOMPARE(studio_->clipColumn(0), QStringList({"take", "other", "start", "stride"}));
        QVERIFY(studio_->clipTable().topLevelItem(0)->font(0).strikeOut());

        studio_->clickClip("stride");
        QCOMPARE(sampled().clip.frameCount, 31U);
        studio_->click("looping");
        enter(studio_->find<QWidget>("clipName"), "start");
        QVERIFY(studio_->label("nameRefusal").contains("start"));
        enter(studio_->find<QWidget>("clipName"), "walk");
        QCOMPARE(document().currentClipName(), "walk");
        QCOMPARE(steps().size(), 3);
        QVERIFY(clip().isLooping && document().source()->faults.empty());

        studio_->clickClip("other");
        enter(studio_->find<QWidget>("clipName"), "spare");
        studio_->click("inPack");
        QCOMPARE(document().plan().clips, (std::vector<std::size_t>{2, 3}));
        studio_->click("inPack");
        QCOMPARE(document().plan().clips.size(), 3U);
        document().undoStack().setIndex(4);
        studio_->settle();
        QCOMPARE(document().currentClipName(), "other");
    }

    void aLeadInIsTrimmedWithOneClick() {
        QCOMPARE(studio_->notice("leadIns"), "");
        studio_->open({studio_->write("late.gltf", lateStarter())});
        QVERIFY(studio_->notice("leadIns").contains("rise"));
        studio_->click("trimLeadIn");
        QVERIFY(std::abs(clip().durationSeconds - 1) < 1e-5);
        QCOMPARE(studio_->notice("leadIns"), "");
        undo();
        QVERIFY(studio_->notice("leadIns").contains("rise"));
    }

    void aLoopKeepsItsTravelInEitherOrder() {
        studio_->click("closeLoop");
        choose("rootBone", "hips");
        QVERIFY(clip().isLooping && studio_->find<QAbstractButton>("looping").isChecked());
        QVERIFY(distanceMetres(joint("lHand", 0), joint("lHand", 60)) < 0.001F);
        QVERIFY(distanceMetres(sampled().rootPlayer(0).translation, sampled().rootPlayer(2).translation) > 0.5F);

        drag(studio_->find<RangeLane>(), 60, 40);
        studio_->click("trim");
        QVERIFY(distanceMetres(joint("lHand", 0), joint("lHand", 40)) < 0.001F);
        studio_->click("looping");
        QVERIFY(!clip().isLooping && distanceMetres(joint("lHand", 0), joint("lHand", 40)) > 0.01F);
    }

    void rootMotionTakesTheChosenAxes() {
        const Vec3 hips = joint("hips", 60);
        choose("rootBone", "hips");
        QVERIFY(std::hypot(joint("hips", 60).x, joint("hips", 60).z) < 0.001F);
        studio_->click("rootYaw");
        studio_->click("rootX");
        QVERIFY(distanceMetres(joint("hips", 60), {hips.x, hips.y, 0}) < 0.001F);
        QVERIFY(document().library()->source(1).rootMotion.empty());
        studio_->click("rootForAll");
        QVERIFY(!document().library()->source(1).rootMotion.empty());
        QCOMPARE(steps().size(), 1);
        choose("rootBone", "No root motion");
        QVERIFY(steps().isEmpty() && !sampled().rootPlayer);
    }

    void theViewerPlaysInPlaceOrTravelling() {
        SKIP_WITHOUT_OPENGL();
        const auto anchor = [this] { return studio_->find<PoseView>().camera().anchor(); };
        clock().goToFrame(50);
        const QVector3D inSource = anchor();
        QCOMPARE(pathPixels(studio_->panes()[OriginalPane]), 0);
        choose("rootBone", "hips");
        QVERIFY(inSource.length() > 0.5F && anchor().length() < 0.001F);
        QVERIFY(pathPixels(studio_->panes()[AdaptivePane]) > 20);
        studio_->press(Qt::Key_V);
        QVERIFY((anchor() - inSource).length() < 0.001F);
        QVERIFY(pathPixels(studio_->panes()[AdaptivePane]) > 20);
    }

    void eventsAreEditedOnTheTimeline() {
        addEvent(12, "hit");
        QTest::mouseDClick(&eventLane(), Qt::LeftButton, {}, pointAt(eventLane(), 40));
        enter(*eventLane().findChild<QLineEdit*>(), "puff");
        drag(eventLane(), 12, 50);
        QCOMPARE(events(), QStringList({"puff@40", "hit@50"}));

        // Faster than the recipe is applied.
        for (int presses = 0; presses < 3; ++presses)
            QTest::keyClick(&eventLane(), Qt::Key_Left, Qt::ControlModifier);
        studio_->settle();
        QTest::keyClick(&eventLane(), Qt::Key_Return);
        enter(*eventLane().findChild<QLineEdit*>(), "thud");
        QVERIFY(clip().events.back().name == "thud" && std::abs(clip().events.back().seconds - 47 / 30.0) < 1e-6);
        QCOMPARE(steps().size(), 2);

        QTest::keyClick(&eventLane(), Qt::Key_Up);
        QTest::keyClick(&eventLane(), Qt::Key_Delete);
        studio_->settle();
        QCOMPARE(events(), QStringList({"thud@47"}));
        undo();
        QCOMPARE(events(), QStringList({"puff@40", "thud@47"}));
        studio_->press(Qt::Key_E);
        studio_->press(Qt::Key_Escape);
        QCOMPARE(events().size(), 2);
    }

    void eventsStayWithTheirPoses() {
        split(20, 50, "stride");
        addEvent(30, "late");
        studio_->clickClip("stride");
        QCOMPARE(events(), QStringList({"late@10"}));
        drag(eventLane(), 10, 15);
        QCOMPARE(events(), QStringList({"late@15"}));
        QCOMPARE(document().library()->source(0).events.front().seconds, 1.0);

        clickStep(1, "editStep");
        enter(studio_->find<QWidget>("frame-from"), "16");
        QCOMPARE(sampled().clip.frameCount, 35U);
        QCOMPARE(events(), QStringList({"late@19"}));
        QCOMPARE(studio_->notice("stepFaults"), "");
    }

    void footContactsAreOnOffer() {
        const QString offer = studio_->find<QAbstractButton>("footEvents").text();
        studio_->click("footEvents");
        const qsizetype found = events().size();
        QVERIFY(found >= 4 && offer.contains(QString::number(found)));
        eventLane().setFocus();
        QTest::keyClick(&eventLane(), Qt::Key_Down);
        QTest::keyClick(&eventLane(), Qt::Key_Delete);
        studio_->settle();
        QCOMPARE(std::ssize(clip().events), found - 1);
        studio_->click("footEvents");
        QVERIFY(events().isEmpty() && steps().isEmpty());
    }

    void anAdditiveClipIsShownOnItsReference() {
        const Vec3 hand = joint("lHand", 25);
        for (const char* reference : {"To the rest pose", "other"}) {
            choose("additiveTo", reference);
            QVERIFY(sampled().clip.origin.base && distanceMetres(joint("lHand", 25), hand) < 0.001F);
        }
        studio_->click("additiveIsPose");
        enter(studio_->find<QWidget>("additiveFrame"), "15");
        QVERIFY(clip().additive->clipName == "other" && clip().additive->poseSeconds == 0.5);
        QVERIFY(distanceMetres(joint("lHand", 25), hand) < 0.001F);
        QCOMPARE(steps().size(), 1);
        choose("additiveTo", "No");
        QVERIFY(steps().isEmpty());
    }

    void aMirrorIsPreviewedAndItsPairsAreEdited() {
        const Vec3 left = joint("lHand", 25);
        studio_->click("mirror");
        QCOMPARE(document().currentClipName(), "take_mirrored");
        QVERIFY(distanceMetres(joint("rHand", 25), {-left.x, left.y, left.z}) < 0.001F);
        closeDialog(QDialog::Rejected);
        QVERIFY(steps().isEmpty() && !document().undoStack().canUndo() && !document().isModified());
        QCOMPARE(document().currentClipName(), "take");

        studio_->click("mirror");
        auto& pairs = studio_->find<PairTable>();
        auto& table = *pairs.findChild<QTreeWidget*>();
        QCOMPARE(pairs.pairs().size(), 7);
        table.setCurrentItem(table.findItems("lFinger", Qt::MatchExactly).front());
        studio_->click("removePair");
        QCOMPARE(findStep<MirrorClip>(document().project().recipe)->pairs.size(), 6U);
        studio_->click("addPair");
        for (const int side : {0, 1}) {
            if (side == 1)
                table.editItem(table.currentItem(), side);
            const auto* box =
                qobject_cast<QComboBox*>(table.indexWidget(table.indexFromItem(table.currentItem(), side)));
            QTRY_VERIFY(box->view()->isVisible());
            QTest::keyClicks(box->view(), side == 0 ? "lFi" : "rFi");
            QTest::keyClick(box->view(), Qt::Key_Return);
        }
        QCOMPARE(pairs.pairs().back(), PairTable::Pair("lFinger", "rFinger"));
        enter(studio_->find<QWidget>("field-name"), "flipped");
        QCOMPARE(document().currentClipName(), "flipped");
        QCOMPARE(findStep<MirrorClip>(document().project().recipe)->pairs.size(), 7U);
        QCOMPARE(document().undoStack().count(), 1);
    }

    void unusedBonesGoAndSocketsStayUnlessChosen() {
        const auto has = [this](const char* bone) {
            return std::ranges::count(sampled().asset().rig.bones, bone, &Bone::name) > 0;
        };
        const Vec3 hand = joint("lHand", 25);
        QCOMPARE(studio_->find<QPushButton>("dropUnusedBones").text(), "Drop 1 Unused");
        studio_->click("dropUnusedBones");
        QVERIFY(!has("kneeIK") && has("weaponSocket"));

        clickStep(0, "editStep");
        studio_->find<CheckList>()
            .findItems("weaponSocket  (socket)", Qt::MatchExactly)
            .front()
            ->setCheckState(Qt::Checked);
        closeDialog(QDialog::Accepted);
        QVERIFY(!has("kneeIK") && !has("weaponSocket"));

        studio_->clickBone("lElbow");
        studio_->find<QAction>("dropSelectedBones").trigger();
        studio_->settle();
        QVERIFY(!has("lElbow") && !studio_->workspace().selectedRow());
        QVERIFY(distanceMetres(joint("lHand", 25), hand) < 0.001F);
        undo();
        QVERIFY(has("lElbow"));
    }

    void aStepThatCannotApplyIsFlaggedAndKept() {
        split(20, 50, "stride");
        studio_->clickClip("stride");
        studio_->click("looping");
        clickStep(1, "moveStepUp");
        QVERIFY(steps().front().contains("Cannot apply") && steps().front().contains("'stride'"));
        studio_->click("moveStepDown");
        QCOMPARE(studio_->notice("stepFaults"), "");

        std::filesystem::rename(studio_->write("new.tmp", walkingTake("take", 31)).toStdString(),
                                studio_->path("take.glb").toStdString());
        QTRY_VERIFY_WITH_TIMEOUT(studio_->notice("stepFaults").contains("stride"), patienceMs);
        QVERIFY(steps().size() == 2 && steps().front().contains("Cannot apply"));
        clickStep(0, "editStep");
        closeDialog(QDialog::Accepted);
        QVERIFY(studio_->label("stepFault").contains("take"));
        enter(studio_->find<QWidget>("frame-to"), "30");
        QVERIFY(!studio_->window().findChild<QDialog*>() && !steps().join(' ').contains("Cannot apply"));
        clickStep(1, "removeStep");
        QVERIFY(steps().size() == 1 && !clip().isLooping);
    }

    void theSavedSettingsRebuildThePack() {
        addEvent(25, "hit");
        choose("rootBone", "hips");
        split(10, 45, "walk");
        studio_->clickClip("walk");
        for (const char* button : {"closeLoop", "footEvents", "dropUnusedBones", "mirror"})
            studio_->click(button);
        closeDialog(QDialog::Accepted);
        drag(eventLane(), 15, 18);
        studio_->clickClip("other");
        drag(studio_->find<RangeLane>(), 0, 7);
        studio_->click("trim");
        choose("additiveTo", "walk");
        enter(studio_->find<QWidget>("clipName"), "layer");
        QCOMPARE(studio_->notice("stepFaults"), "");

        studio_->chooseFile("exportAll", studio_->path("hero.ppk"));
        const QByteArray bytes = testing::readFile(studio_->path("hero.ppk"));
        QVERIFY(bytes == studio_->compressWith(studio_->path("hero.posepress.json")));
        const LoadedPack pack({bytes.begin(), bytes.end()});
        QCOMPARE(pack.clips().size(), 3U);
        QVERIFY(ClipExtras(pack, 0).marks.isAdditive());
        QVERIFY(ClipExtras(pack, 2).marks.isLooping && !ClipExtras(pack, 2).rootMotion.isEmpty());
        QCOMPARE(studio_->survey().packBytes(), static_cast<std::size_t>(bytes.size()));

        const QStringList before = steps();
        document().undoStack().setIndex(0);
        studio_->settle();
        QCOMPARE(studio_->clipColumn(0), QStringList({"take", "other"}));
        studio_->open({studio_->path("hero.posepress.json")});
        QCOMPARE(steps(), before);
    }
};

QTEST_MAIN(StudioPrepareTest)
#include "studio_prepare_test.moc"
