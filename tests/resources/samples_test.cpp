#include "tests/codec/io/file_testing.h"

using namespace posepress;
using namespace posepress::testing;

class SamplesTest : public QObject {
    Q_OBJECT

    const Asset mannequin_ = importAsset(SAMPLES_DIR "/mannequin.glb");
    const Asset tentacle_ = importAsset(SAMPLES_DIR "/tentacle.glb");

    static Clip clipOf(const Asset& asset, std::size_t index) { return resample(asset.rig, asset.clips.at(index)); }

private slots:
    void mannequinStandsAsTallAsAPerson() {
        QVERIFY(mannequin_.warnings.empty());
        const Submesh& body = mannequin_.mesh.submeshes.front();
        const auto [lowest, highest] =
            std::ranges::minmax(std::span(mannequin_.mesh.vertices).subspan(body.firstVertex, body.vertexCount), {},
                                [](const Vertex& vertex) { return vertex.position.y; });
        QVERIFY(std::abs(lowest.position.y) < 0.002F);
        QVERIFY(std::abs(highest.position.y - 1.75F) < 0.002F);
        QCOMPARE(mannequin_.clips.at(0).name, "Walk");
        QCOMPARE(mannequin_.clips.at(1).name, "Wave");
        QCOMPARE(mannequin_.clips.at(2).name, "Idle");
    }

    void walkTravelsOnPlantedFeet() {
        const Clip walk = clipOf(mannequin_, 0);
        VERIFY_AT(positionOf(mannequin_.rig, walk, "Root", walk.frameCount - 1), 0, 0, 5);
        for (std::size_t frame = 1; frame < walk.frameCount; ++frame) {
            const auto isPlanted = [&](const char* bone, const Vec3& point) {
                return distance(positionOf(mannequin_.rig, walk, bone, frame, point),
                                positionOf(mannequin_.rig, walk, bone, frame - 1, point)) < 1e-5;
            };
            constexpr Vec3 heel{0, -0.08F, -0.05F};
            QVERIFY2(isPlanted("LeftFoot", heel) || isPlanted("LeftToes", {}) || isPlanted("RightFoot", heel) ||
                         isPlanted("RightToes", {}),
                     qPrintable(QString::number(frame)));
        }
    }

    void feetStayAboveTheGround() {
        const Clip walk = clipOf(mannequin_, 0);
        for (std::size_t frame = 0; frame < walk.frameCount / 4; ++frame)
            for (const Vertex& vertex : mannequin_.mesh.vertices)
                if (vertex.position.y < 0.01F)
                    QVERIFY(skinnedPosition(mannequin_, walk.pose(frame), vertex).y > -0.003F);
    }

    void waveRaisesAHandAboveTheShoulder() {
        const Clip wave = clipOf(mannequin_, 1);
        QVERIFY(positionOf(mannequin_.rig, wave, "RightHand", 0).y < 1);
        QVERIFY(positionOf(mannequin_.rig, wave, "RightHand", wave.frameCount / 2).y > 1.45F);
    }

    void loopsCloseExactly() {
        for (const Clip& clip : {clipOf(mannequin_, 2), clipOf(tentacle_, 0), clipOf(tentacle_, 1)}) {
            const auto first = std::as_bytes(clip.pose(0));
            QVERIFY(std::ranges::equal(first, std::as_bytes(clip.pose(clip.frameCount - 1))));
            QVERIFY(!std::ranges::equal(first, std::as_bytes(clip.pose(clip.frameCount / 4))));
        }
    }

    void tentacleHasMorphsAndASteppedTrack() {
        QVERIFY(tentacle_.warnings.empty());
        QCOMPARE(tentacle_.rig.morphs.size(), 2U);
        QVERIFY(!tentacle_.mesh.morphOffsets.at(1).empty());
        const Clip gulp = clipOf(tentacle_, 1);
        QVERIFY(std::ranges::max(gulp.weights) > 0.9F);
        QCOMPARE(describe(tentacle_.rig, gulp.steppedTracks.at(0)), "scale of bone 'Lure'");
    }
};

QTEST_APPLESS_MAIN(SamplesTest)
#include "samples_test.moc"
