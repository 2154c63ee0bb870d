#include "codec/cutout/compress.h"
#include "codec/cutout/drawing.h"
#include "tests/codec/cutout/generated_armatures.h"
#include "tests/codec/cutout/generated_meshes.h"
#include "tests/codec/cutout/pose_checks.h"
#include "tests/codec/runtime/cutout/counted_memory.h"
#include "tests/support/damaged_packs.h"

#include <posepress/format/pack_entries.h>
#include <posepress/scene.h>

#include <QTest>

#include <fstream>
#include <random>

using namespace posepress::runtime;
using namespace posepress::testing;
using posepress::PackEntry;
using posepress::cutout::Drawing;
using posepress::cutout::openCutout;
using posepress::cutout::restPoseOf;

namespace {

using Points = std::vector<float>;

Points pointsOf(const Drawing& drawing, CutoutCounts drawn) {
    Points points;
    for (const CutoutPart& part : drawing.parts(drawn))
        for (const auto& [x, y, u, v, colour] : drawing.verticesOf(part))
            points.insert(points.end(), {x, y, u, v, static_cast<float>(colour.multiply[3])});
    return points;
}

Points pointsOf(const CutoutRig& rig, CutoutPose& pose) {
    Drawing drawing(rig);
    pose.solve();
    return pointsOf(drawing, pose.draw(drawing.buffers()));
}

Points pointsOf(const CutoutRig& rig, const Scene& scene, ObjectId object) {
    Drawing drawing(rig);
    return pointsOf(drawing, scene.draw(object, drawing.buffers()));
}

CutoutPose poseAt(const CutoutRig& rig, std::uint32_t animation, double seconds) {
    CutoutPose pose = restPoseOf(rig);
    rig.animation(animation).samplePose(rig.animation(animation).locate(seconds, Playback::Loop), pose);
    return pose;
}

} // namespace

class CutoutDrawingTest : public QObject {
    Q_OBJECT

    PackFile file_;
    /// "swim" takes 2 s and "dart" 0.8 s. Each has the events "bubble" at its start and "stroke" in its middle.
    CutoutRig koi_;

private slots:
    void initTestCase() { QVERIFY(file_.read(FIXTURES_DIR "/baked-rig.ppk") && koi_.open(file_.pack())); }

    /// The fixture is never written again. Its vertices are those of the raw pack of the same source.
    void playsTheReleasedPack() {
        std::ifstream lines(FIXTURES_DIR "/baked-rig.vertices.txt");
        int poseCount = 0;
        for (double seconds = 0; lines >> seconds; ++poseCount) {
            CutoutPose pose = poseAt(koi_, static_cast<std::uint32_t>(poseCount % 2), seconds);
            const Points points = pointsOf(koi_, pose);
            QCOMPARE(points.size(), 5U * 61);
            for (std::size_t i = 0; i < points.size(); i += 5) {
                double x = 0, y = 0;
                lines >> x >> y;
                VERIFY_NEAR(std::hypot(points[i] - x, points[i + 1] - y), 0, 0.25);
            }
        }
        QCOMPARE(poseCount, 4);
    }

    void fillsBuffersAndKeepsWithinThem() {
        CutoutPose pose = poseAt(koi_, 0, 0.5);
        pose.solve();
        Drawing drawing(koi_);
        CutoutBuffers buffers = drawing.buffers();
        const Points plain = pointsOf(drawing, pose.draw(buffers));
        const PageSize page{1024, 512};
        buffers.pageSizes = &page;
        const CutoutCounts drawn = pose.draw(buffers, {2, 0, 0, -1, 7, 0});
        QVERIFY(drawn.vertices == 61 && drawn.indices == 192 && drawn.parts == 5);
        const Points placed = pointsOf(drawing, drawn);
        for (std::size_t i = 0; i < plain.size(); i += 5) {
            VERIFY_NEAR(std::hypot(placed[i] - 2 * plain[i] - 7, placed[i + 1] + plain[i + 1]), 0, 1e-3);
            VERIFY_NEAR(std::hypot(placed[i + 2] * 1024 - plain[i + 2], placed[i + 3] * 512 - plain[i + 3]), 0, 1e-3);
        }
        const CutoutPart body = drawing.parts(drawn)[1];
        QVERIFY(koi_.isMesh(body.image) && koi_.image(body.image).toBone.a == 0 &&
                koi_.imageCounts(body.image).vertices == 45);
        const auto [lowest, highest] = std::ranges::minmax(drawing.indicesOf(body));
        QVERIFY(lowest == 4 && highest == 48);

        pose.colours()[0].multiply[3] = 0;
        buffers.capacity.vertices = 44;
        QCOMPARE(pose.draw(buffers).parts, 3U);
    }

    void keepsItsOwnSkinThroughSamplingAndBlending() {
        CutoutPose night = restPoseOf(koi_);
        QVERIFY(night.setSkin(static_cast<std::uint32_t>(koi_.findSkin("night"))) && !night.setSkin(2));
        koi_.animation(0).samplePose({}, night);
        CutoutPose day = poseAt(koi_, 1, 0.3);
        day.images()[0] = noImage;
        QVERIFY(night.blendTowards(day, 1));
        QVERIFY(koi_.image(night.images()[1]).name == "night-body" && night.images()[0] == noImage);
        QVERIFY(night.setSkin(0) && koi_.image(night.images()[1]).name == "body");
    }

    void fadesWithoutAJumpOrAnAllocation() {
        Scene scene;
        const ObjectId fish = scene.add(koi_);
        Drawing drawing(koi_);
        QVERIFY(scene.setSkin(fish, 1) && scene.play(fish, koi_.animation(0), Playback::Loop, 0.25));
        const Points before = pointsOf(koi_, scene, fish);
        QVERIFY(scene.fadeTo(fish, koi_.animation(1), Playback::Loop, 0.5));
        QCOMPARE(pointsOf(koi_, scene, fish), before);
        const std::size_t callsBefore = callsToNew();
        scene.update(0.125);
        QCOMPARE(scene.draw(fish, drawing.buffers()).parts, 5U);
        QCOMPARE(callsToNew(), callsBefore);
        CutoutPose wanted = poseAt(koi_, 0, 0.375);
        wanted.setSkin(1);
        wanted.blendTowards(poseAt(koi_, 1, 0.125), 0.25F);
        QCOMPARE(pointsOf(koi_, scene, fish), pointsOf(koi_, wanted));

        QVERIFY(scene.fadeTo(fish, koi_.animation(0), Playback::Loop, 0.25, 1));
        QCOMPARE(pointsOf(koi_, scene, fish), pointsOf(koi_, wanted));
        scene.update(0.25);
        koi_.animation(0).samplePose(koi_.animation(0).locate(1.25), wanted);
        QCOMPARE(pointsOf(koi_, scene, fish), pointsOf(koi_, wanted));
    }

    void givesEachEventOnceInACrowd() {
        Scene scene;
        std::vector<ObjectId> school(9);
        for (ObjectId& fish : school)
            scene.play(fish = scene.add(koi_), koi_.animation(1), Playback::Loop);
        std::vector<std::string> passed(school.size());
        for (int tick = 0; tick < 25; ++tick) {
            scene.update(0.07);
            for (std::size_t fish = 0; fish < school.size(); ++fish)
                for (const Event event : scene.events(school[fish]))
                    passed[fish] += std::string(event.name) + ' ';
        }
        QCOMPARE(passed, std::vector<std::string>(9, "bubble stroke bubble stroke bubble "));
        QCOMPARE(koi_.animation(1).event(koi_.animation(1).events().between(0.1, 1, Playback::Loop).indexAt(1)).audio,
                 "bubble.ogg");
    }

    /// A crowd is solved eight poses at a time, and by other code than one pose is.
    void posesACrowdExactlyAsEachAlone() {
        std::vector<CutoutRig> rigs;
        for (unsigned seed = 1; seed <= 20; ++seed) {
            posepress::cutout::Armature armature = seed % 5 == 0 ? randomMeshRig(seed, 5) : randomRig(seed, seed);
            for (posepress::cutout::Bone& bone : armature.bones) {
                bone.inheritsScale = seed % 4 == 0 ? bone.inheritsScale : seed % 2 == 0;
                bone.inheritsRotation |= seed % 4 != 0 && bone.inheritsScale;
            }
            rigs.push_back(openCutout(packExactly(armature)));
        }
        Scene scene;
        std::minstd_rand random;
        std::vector<std::tuple<ObjectId, const CutoutRig*, std::uint32_t>> crowd(700);
        for (std::size_t place = 0; place < crowd.size(); ++place) {
            auto& [object, rig, animation] = crowd[place];
            rig = &rigs[place < 500 ? place / 25 : random() % rigs.size()];
            animation = random() % 2;
            scene.play(object = scene.add(*rig), rig->animation(animation), Playback::Loop,
                       static_cast<double>(random() % 100) / 50);
        }
        for (int tick = 0; tick < 6; ++tick) {
            scene.update(0.07);
            for (const auto& [object, rig, animation] : crowd) {
                CutoutPose alone = poseAt(*rig, animation, scene.seconds(object));
                QCOMPARE(pointsOf(*rig, scene, object), pointsOf(*rig, alone));
                for (std::uint32_t bone = 0; bone < rig->boneCount(); ++bone)
                    QCOMPARE(distancePx(scene.frame(object).bones[bone], alone.solve().bones[bone], 7, 9), 0);
            }
        }
    }

    void survivesCorruptionWithRightChecksums() {
        std::vector<PackEntry> intact;
        for (const auto kind :
             {format::EntryKind::CutoutRig, format::EntryKind::CutoutAnimation, format::EntryKind::CutoutEvents}) {
            const format::EntryList list(file_.pack(), kind);
            for (std::uint32_t i = 0; i < list.count(); ++i)
                intact.push_back(
                    {kind, std::string(list.name(i)), {list.data(i).data, list.data(i).data + list.data(i).size}});
        }
        std::mt19937 random;
        int openedCount = 0;
        constexpr int roundCount = 4000;
        for (int round = 0; round < roundCount; ++round) {
            std::vector<PackEntry> damaged = intact;
            std::vector<std::uint8_t>& data = damaged[random() % damaged.size()].data;
            if (round % 10 == 0)
                data.resize(random() % data.size());
            else
                data[random() % data.size()] ^= static_cast<std::uint8_t>(1U << random() % 8);
            openedCount += playPack(assemblePack(damaged)) == Status::Ok ? 1 : 0;
        }
        QVERIFY(openedCount > roundCount / 10 && openedCount < roundCount * 9 / 10);
    }

    void survivesRunningOutOfMemoryAnywhere() {
        for (std::size_t failingCall = 0;; ++failingCall) {
            CountedMemory memory{.failingCall = failingCall};
            const LoadStatus status = CutoutRig().open(file_.pack(), memory.allocator());
            QVERIFY(memory.blocks.empty() && !memory.hasMismatch);
            QCOMPARE(status.failure, memory.callCount > failingCall ? LoadFailure::OutOfMemory : LoadFailure::None);
            if (status)
                return;
        }
    }
};

QTEST_GUILESS_MAIN(CutoutDrawingTest)
#include "cutout_drawing_test.moc"
