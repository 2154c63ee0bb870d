#include "codec/cutout/compress.h"
#include "tests/codec/cutout/generated_armatures.h"
#include "tests/codec/cutout/pose_checks.h"
#include "tests/codec/runtime/cutout/counted_memory.h"
#include "tests/support/decoded_clips.h"

#include <posepress/format/pack_entries.h>
#include <posepress/scene.h>

#include <QTest>

#include <fstream>
#include <random>

using namespace posepress::runtime;
using namespace posepress::testing;
using posepress::PackEntry;
using posepress::cutout::openCutout;
using posepress::cutout::restPoseOf;

namespace {

constexpr const char* rigFixture = FIXTURES_DIR "/v1-rig.ppk";
constexpr const char* clipFixture = FIXTURES_DIR "/../../fixtures/v1-adaptive.ppk";

std::vector<PackEntry> entriesOf(const Pack& pack) {
    std::vector<PackEntry> entries;
    for (const auto kind : {format::EntryKind::CutoutRig, format::EntryKind::CutoutAnimation}) {
        const format::EntryList list(pack, kind);
        for (std::uint32_t i = 0; i < list.count(); ++i)
            entries.push_back(
                {kind, std::string(list.name(i)), {list.data(i).data, list.data(i).data + list.data(i).size}});
    }
    return entries;
}

/// Opens bytes at an odd address, and uses all of whatever opens as a game would. Throws for an index out of range.
LoadStatus play(std::span<const std::uint8_t> bytes) {
    CutoutRig rig;
    {
        std::vector<std::uint8_t> shifted(bytes.size() + 1);
        std::ranges::copy(bytes, shifted.begin() + 1);
        Pack pack;
        LoadStatus status = pack.open(shifted.data() + 1, bytes.size());
        if (status)
            status = rig.open(pack);
        if (!status)
            return status;
    }
    const auto check = [](bool holds) { return holds ? 0 : throw std::out_of_range("an index is out of range"); };
    check(rig.memoryBytes() < 4096 + 1000 * bytes.size());
    Scene scene;
    const ObjectId object = scene.add(rig);
    for (std::uint32_t marker = 0; marker < rig.markerCount(); ++marker)
        check(scene.attach(scene.addNull(), object, rig.marker(marker)) == AttachStatus::Ok);
    for (std::uint32_t index = 0; index < rig.animationCount(); ++index) {
        scene.play(object, rig.animation(index), Playback::Loop);
        for (int tick = 0; tick < 12; ++tick) {
            scene.update(rig.animation(index).durationSeconds() / 11);
            const CutoutFrame frame = scene.frame(object);
            for (std::uint32_t place = 0; place < rig.slotCount(); ++place) {
                check(frame.drawOrder[place] < rig.slotCount() && rig.slot(place).bone < rig.boneCount());
                const std::uint16_t image = frame.images[place];
                check(image == noImage || (image < rig.imageCount() && rig.image(image).page < rig.pageCount()));
            }
        }
    }
    return {};
}

double difference(const Matrix& a, const Matrix& b) {
    double largest = 0;
    for (int i = 0; i < 16; ++i)
        largest = std::max<double>(largest, std::isnan(a.m[i] - b.m[i]) ? HUGE_VALF : std::abs(a.m[i] - b.m[i]));
    return largest;
}

Matrix moved(float x, float y, float z = 0) {
    return toMatrix({{}, {x, y, z}});
}

const Matrix askew = toMatrix({{0.5F, 0.5F, -0.5F, 0.5F}, {3, -2, 7}, {2, 1, -0.5F}});

} // namespace

class CutoutRuntimeTest : public QObject {
    Q_OBJECT

    PackFile rigFile_, clipFile_;
    CutoutRig rig_;
    Clip clip_;
    /// Turns a quarter of the way round in a second.
    const CutoutRig arm_ = openCutout(packExactly(turningArm({{0, {0}}, {10, {1.57079633F}}})));

    [[nodiscard]] const Skeleton& skeleton() const { return clipFile_.pack().skeleton(); }

private slots:
    void initTestCase() {
        QVERIFY(rigFile_.read(rigFixture) && rig_.open(rigFile_.pack()));
        QVERIFY(clipFile_.read(clipFixture) && clipFile_.pack().openClip(0U, clip_) == Status::Ok);
    }

    /// The fixture is never written again. Its values are those of the timelines that it was made from.
    void playsTheReleasedPack() {
        QCOMPARE(rigFile_.pack().content(), Content::CutoutRig);
        QCOMPARE(rig_.name(), "random");
        QCOMPARE(rig_.pageName(0), "page.png");
        QCOMPARE(rig_.image(1).name, "back");
        QCOMPARE(rig_.image(1).toBone.y, -9.0F);
        QCOMPARE(rig_.findSlot("slot3"), 2);
        QCOMPARE(rig_.findMarker("label")->kind, MarkerKind::Tracking);
        QCOMPARE(rig_.findMarker("grip")->offset.m[12], 12.0F);
        QCOMPARE(rig_.findAnimation("move1"), &rig_.animation(1));

        std::ifstream lines(FIXTURES_DIR "/v1-rig.poses.txt");
        Player player(rig_);
        int poseCount = 0;
        std::uint32_t animation = 0;
        for (double frame = 0, marginPx = 0; lines >> animation >> frame >> marginPx; ++poseCount) {
            const CutoutFrame found = player.at(frame, animation);
            for (std::uint32_t bone = 0; bone < rig_.boneCount(); ++bone) {
                Matrix2 m;
                lines >> m.a >> m.b >> m.c >> m.d >> m.x >> m.y;
                VERIFY_NEAR(distancePx(found.bones[bone], m, 10, 10), 0, marginPx);
            }
            for (std::uint32_t slot = 0; slot < rig_.slotCount(); ++slot) {
                double order = 0, image = 0, alpha = 0, redOffset = 0;
                lines >> order >> image >> alpha >> redOffset;
                QVERIFY(found.drawOrder[slot] == order && found.images[slot] == image);
                VERIFY_NEAR(found.colours[slot].multiply[3], alpha, 1);
                VERIFY_NEAR(found.colours[slot].add[0], redOffset, 1);
            }
        }
        QCOMPARE(poseCount, 18);
    }

    void refusesEveryTruncation() {
        const std::vector<PackEntry> intact = entriesOf(rigFile_.pack());
        const std::vector<std::uint8_t> bytes = assemblePack(intact);
        QVERIFY(play(bytes));
        for (std::size_t size = 0; size < bytes.size(); ++size)
            QVERIFY(!play({bytes.data(), size}));
        for (std::size_t entry = 0; entry < intact.size(); ++entry) {
            for (std::vector<PackEntry> cut = intact; !cut[entry].data.empty();) {
                cut[entry].data.pop_back();
                QCOMPARE(play(assemblePack(cut)).pack, Status::Malformed);
            }
        }
    }

    void survivesCorruptionWithRightChecksums() {
        const std::vector<PackEntry> intact = entriesOf(rigFile_.pack());
        std::mt19937 random;
        int openedCount = 0;
        constexpr int roundCount = 6000;
        for (int round = 0; round < roundCount; ++round) {
            std::vector<PackEntry> damaged = intact;
            std::vector<std::uint8_t>& data = damaged[random() % damaged.size()].data;
            for (int hit = 0; hit <= round % 3; ++hit) {
                std::uint8_t& byte = data[random() % (round % 4 == 0 ? 24 : data.size())];
                byte = static_cast<std::uint8_t>(round % 2 == 0 ? random() : byte ^ (1U << random() % 8));
            }
            openedCount += play(assemblePack(damaged)) ? 1 : 0;
        }
        QVERIFY(openedCount > roundCount / 10 && openedCount < roundCount * 9 / 10);
    }

    void saysWhyItCannotOpen() {
        CutoutRig rig;
        QCOMPARE(rig.open(clipFile_.pack()).pack, Status::OtherContent);
        QCOMPARE(rig.open(Pack()).pack, Status::OtherContent);
        QVERIFY(rig.boneCount() == 0 && !rig.findAnimation("move0") && !Scene().add(rig) && !CutoutPose().create(rig));
        std::vector<PackEntry> entries = entriesOf(rigFile_.pack());
        std::vector<std::uint8_t> bytes = assemblePack(entries);
        bytes[bytes.size() - 40] ^= 1U;
        QCOMPARE(play(bytes).pack, Status::ChecksumMismatch);
        entries[1].data[0] = 2;
        QCOMPARE(play(assemblePack(entries)).pack, Status::NewerVersion);

        PackFile file;
        QCOMPARE(describe(file.read(FIXTURES_DIR "/none.ppk")), "the file is missing or unreadable");
        QCOMPARE(file.read(FIXTURES_DIR).failure, LoadFailure::Unreadable);
        QCOMPARE(describe(file.read(FIXTURES_DIR "/v1-rig.poses.txt")), "it is not a Posepress pack");
    }

    void usesOnlyTheCallersFilesAndMemory() {
        std::vector<std::uint8_t> archived = assemblePack(entriesOf(rigFile_.pack()));
        const FileReader archive{[](void* context, const char* path, std::size_t& size) {
                                     size = static_cast<decltype(archived)*>(context)->size();
                                     return std::string_view(path) == "hero";
                                 },
                                 [](void* context, const char*, void* bytes, std::size_t size) {
                                     return std::memcpy(bytes, static_cast<decltype(archived)*>(context)->data(),
                                                        size) == bytes;
                                 },
                                 &archived};
        alignas(64) static std::uint8_t arena[1 << 18];
        std::size_t used = 0;
        const Allocator bump{[](void* context, std::size_t size, std::size_t) -> void* {
                                 std::size_t& end = *static_cast<std::size_t*>(context);
                                 return arena + std::exchange(end, end + (size + 63) / 64 * 64);
                             },
                             [](void*, void*, std::size_t, std::size_t) {}, &used};
        const std::size_t before = callsToNew();
        PackFile file;
        CutoutRig rig;
        CutoutPose pose;
        Scene scene(bump);
        const bool isLoaded = !file.read("villain", archive, bump) && file.read("hero", archive, bump) &&
                              rig.open(file.pack(), bump) && pose.create(rig, bump) && scene.add(rig) &&
                              scene.add(skeleton());
        QCOMPARE(callsToNew() - before, 0U);
        QVERIFY(isLoaded && used > archived.size());
    }

    void survivesRunningOutOfMemoryAnywhere() {
        for (std::size_t failingCall = 0;; ++failingCall) {
            CountedMemory memory{.failingCall = failingCall};
            bool isLoaded = false;
            {
                PackFile file;
                CutoutRig rig;
                CutoutPose pose;
                Scene scene(memory.allocator());
                LoadStatus status = file.read(rigFixture, {}, memory.allocator());
                const std::size_t fileBytes = memory.heldBytes();
                if (status)
                    status = rig.open(file.pack(), memory.allocator());
                QVERIFY(status || status.failure == LoadFailure::OutOfMemory);
                QCOMPARE(rig.memoryBytes(), memory.heldBytes() - fileBytes);
                isLoaded = status && pose.create(rig, memory.allocator());
                for (int i = 0; isLoaded && i < 20; ++i)
                    isLoaded = static_cast<bool>(scene.add(rig));
            }
            QVERIFY(memory.blocks.empty() && !memory.hasMismatch);
            QCOMPARE(isLoaded, memory.callCount <= failingCall);
            if (isLoaded)
                break;
        }
    }

    void neverAllocatesWhileSampling() {
        CountedMemory memory;
        CutoutRig rig;
        CutoutPose pose, other;
        QVERIFY(rig.open(rigFile_.pack(), memory.allocator()) && pose.create(rig, memory.allocator()));
        const std::size_t atStart = callsToNew();
        QVERIFY(other.create(rig) && callsToNew() > atStart);
        const CutoutRig large = openCutout(packExactly(randomRig(3, 150, 1)));
        Scene scene(memory.allocator());
        const ObjectId hero = scene.add(rig), giant = scene.add(large), knight = scene.add(skeleton());
        const ObjectId prop = scene.addNull();

        const std::size_t before = callsToNew() + memory.callCount;
        bool isAllWell =
            scene.play(giant, large.animation(0), Playback::Loop) && scene.play(knight, clip_, Playback::Loop);
        for (std::uint32_t tick = 0; tick < 200; ++tick) {
            const CutoutAnimation& animation = rig.animation(tick % rig.animationCount());
            isAllWell &= animation.samplePose(animation.locate(tick * 0.013, Playback::Loop), pose);
            isAllWell &= other.blendTowards(pose, 0.5F) && other.solve().bones != nullptr;
            isAllWell &=
                tick % 2 == 0 ? scene.play(hero, animation, Playback::Loop, tick * 0.1) : scene.setPose(hero, other);
            isAllWell &= scene.attach(prop, tick % 2 == 0 ? hero : knight, Marker{1}) == AttachStatus::Ok;
            scene.update(0.016);
            scene.detach(prop);
        }
        QCOMPARE(callsToNew() + memory.callCount, before);
        QVERIFY(isAllWell);
    }

    void clampsLoopsAndSnapsTime() {
        const CutoutAnimation& turn = arm_.animation(0);
        const auto blendAt = [&](double seconds, Playback playback) {
            const Playhead playhead = turn.locate(seconds, playback);
            return static_cast<float>(playhead.frame) + playhead.blend;
        };
        QCOMPARE(blendAt(7.25, Playback::Loop), 0.25F);
        QCOMPARE(blendAt(-0.25, Playback::Loop), 0.75F);
        QCOMPARE(blendAt(1, Playback::Loop), 0.0F);
        QCOMPARE(blendAt(7.25, Playback::Clamp), 1.0F);
        QCOMPARE(blendAt(-1, Playback::Clamp), 0.0F);
        for (const double strange : {double{NAN}, HUGE_VAL, -HUGE_VAL, 1e300})
            QVERIFY(blendAt(strange, Playback::Loop) >= 0 && blendAt(strange, Playback::Loop) <= 1);
        const CutoutAnimation& keyed = rig_.animation(0);
        for (std::uint32_t pose = 0; pose < keyed.keyPoseCount(); ++pose)
            QCOMPARE(keyed.locate(keyed.keyPoseFrame(pose) / keyed.framesPerSecond()).frame, pose);

        Scene scene;
        const ObjectId arm = scene.add(arm_);
        scene.play(arm, turn, Playback::Clamp, 0.5);
        scene.update(9);
        QCOMPARE(scene.seconds(arm), 1.0);
        scene.setSpeed(arm, -2);
        scene.update(0.125);
        QCOMPARE(scene.seconds(arm), 0.75);
    }

    void posesObjectsAsTheSamplersDo() {
        const CutoutRig large = openCutout(packExactly(randomRig(3, 150, 1)));
        Scene scene;
        for (const CutoutRig* rig : {&std::as_const(rig_), &large}) {
            const ObjectId object = scene.add(*rig);
            QVERIFY(scene.play(object, rig->animation(0), Playback::Clamp));
            scene.update(0.3125);
            Player player(*rig);
            const CutoutFrame expected = player.at(7.5), found = scene.frame(object);
            for (std::uint32_t bone = 0; bone < rig->boneCount(); ++bone)
                QCOMPARE(distancePx(found.bones[bone], expected.bones[bone], 50, 50), 0.0);
            QVERIFY(std::equal(found.images, found.images + rig->slotCount(), expected.images));
            QVERIFY(!scene.play(object, arm_.animation(0), Playback::Loop) &&
                    !scene.play(object, clip_, Playback::Loop));
        }
        const ObjectId knight = scene.add(skeleton());
        QVERIFY(scene.play(knight, clip_, Playback::Clamp, 0.5));
        std::vector<Matrix> world(clip_.boneCount());
        skeleton().localToWorld(poseAt(clip_, clip_.locate(0.5)).data(), world.data());
        QCOMPARE(difference(scene.bones(knight)[4], world[4]), 0.0);
        QCOMPARE(scene.weights(knight)[0], weightsAt(clip_, clip_.locate(0.5)).at(0));
    }

    void followsBothKindsOfMarker() {
        Scene scene;
        const ObjectId sword = scene.addNull(), label = scene.addNull(), arm = scene.add(arm_);
        scene.setPlacement(arm, fromPlane({2, 0, 0, 2, 500, 0}));
        scene.play(arm, arm_.animation(0), Playback::Clamp);
        QCOMPARE(scene.attach(sword, arm, {0, MarkerKind::Attachment, moved(100, 0)}), AttachStatus::Ok);
        QCOMPARE(scene.attach(label, arm, {0, MarkerKind::Tracking, moved(100, 0)}), AttachStatus::Ok);
        scene.update(1);
        VERIFY_NEAR(difference(scene.world(sword), fromPlane({0, 2, -2, 0, 500, 200})), 0, 1e-4);
        VERIFY_NEAR(difference(scene.world(label), moved(500, 200)), 0, 1e-4);
    }

    void passesASwordFromHandToHandWithoutAJump() {
        Scene scene;
        const ObjectId sword = scene.add(arm_), knight = scene.add(skeleton()), toy = scene.add(rig_);
        scene.setPlacement(knight, askew);
        scene.setPlacement(sword, moved(1, 2, 3));
        scene.play(knight, clip_, Playback::Loop);
        scene.play(toy, rig_.animation(0), Playback::Loop);
        const std::pair<ObjectId, Marker> hands[]{{knight, {1}},
                                                  {knight, {2, MarkerKind::Attachment, askew}},
                                                  {toy, *rig_.findMarker("grip")},
                                                  {toy, *rig_.findMarker("label")},
                                                  {knight, {}}};
        for (const auto& [holder, hand] : hands) {
            const Matrix before = scene.world(sword);
            QCOMPARE(scene.attach(sword, holder, hand, Placing::Stay), AttachStatus::Ok);
            QCOMPARE(scene.parent(sword), holder);
            scene.update(0);
            VERIFY_NEAR(difference(scene.world(sword), before), 0, 1e-4);
            scene.update(0.05);
            QCOMPARE(difference(scene.world(sword), multiply(scene.world(holder, hand), scene.placement(sword))), 0.0);
            QCOMPARE(difference(scene.world(sword), before) > 1e-3, hand.bone != notFound);
        }
        const Matrix dropped = scene.world(sword);
        scene.detach(sword);
        scene.setPlacement(knight, {});
        scene.update(0.3);
        QVERIFY(!scene.parent(sword));
        QCOMPARE(difference(scene.world(sword), dropped), 0.0);
    }

    void refusesCyclesAndChangesNothing() {
        Scene scene;
        const ObjectId a = scene.addNull(), b = scene.add(arm_), c = scene.addNull(), flat = scene.addNull();
        QCOMPARE(scene.attach(b, a, {}), AttachStatus::Ok);
        QCOMPARE(scene.attach(c, b, Marker{0}), AttachStatus::Ok);
        scene.setPlacement(flat, fromPlane({1, 2, 2, 4}));
        QCOMPARE(scene.attach(a, a, {}), AttachStatus::Cycle);
        QCOMPARE(scene.attach(a, c, {}), AttachStatus::Cycle);
        QCOMPARE(scene.attach(c, b, Marker{1}), AttachStatus::NoSuchBone);
        QCOMPARE(scene.attach(c, a, Marker{-2}), AttachStatus::NoSuchBone);
        QCOMPARE(scene.attach(c, {}, {}), AttachStatus::NoSuchObject);
        QCOMPARE(scene.attach(c, flat, {}, Placing::Stay), AttachStatus::Collapsed);
        QVERIFY(!scene.parent(a) && scene.parent(b) == a && scene.parent(c) == b);
    }

    void updatesChildrenAfterParentsInAnySplit() {
        constexpr std::uint32_t count = 60;
        std::mt19937 random;
        Scene scene;
        std::vector<ObjectId> objects(count);
        for (int round = 0; round < 300; ++round) {
            ObjectId& replaced = objects[random() % count];
            const ObjectId old = replaced;
            scene.remove(old);
            replaced = scene.add(arm_);
            QVERIFY(!scene.contains(old) && scene.size() <= count);
            scene.play(replaced, arm_.animation(0), Playback::Loop);
            for (int i = 0; i < 3; ++i)
                std::ignore = scene.attach(objects[random() % count], objects[random() % count],
                                           {0, MarkerKind::Attachment, moved(10, 0)});
            const auto split = static_cast<std::uint32_t>(random() % count);
            scene.update(split, ~0U, 0.125);
            scene.update(0, split, 0.125);
            QCOMPARE(scene.seconds(replaced), 0.125);
            for (const ObjectId object : objects)
                if (const ObjectId parent = scene.parent(object))
                    QCOMPARE(
                        difference(scene.world(object), scene.world(parent, {0, MarkerKind::Attachment, moved(10, 0)})),
                        0.0);
        }
    }

    void leavesChildrenInPlaceAndTakesLongChains() {
        Scene scene;
        std::vector<ObjectId> chain{scene.addNull()};
        for (int link = 0; link < 50'000; ++link) {
            chain.push_back(scene.addNull());
            QCOMPARE(scene.attach(chain.end()[-2], chain.back(), {notFound, MarkerKind::Attachment, moved(1, 0)}),
                     AttachStatus::Ok);
        }
        scene.update(0);
        QCOMPARE(scene.world(chain[0]).m[12], 50'000.0F);
        scene.remove(chain[7]);
        scene.update(0);
        QCOMPARE(scene.world(chain[0]).m[12], 50'000.0F);
        scene.detach(chain[2], Placing::Snap);
        scene.update(0);
        QCOMPARE(scene.world(chain[0]).m[12], 2.0F);
    }

    void takesPosesFromTheCaller() {
        Scene scene;
        const ObjectId arm = scene.add(arm_), knight = scene.add(skeleton()), prop = scene.addNull();
        CutoutPose pose = restPoseOf(arm_), target = restPoseOf(arm_);
        target.values(BoneValue::Angle)[0] = 3 * 1.57079633F;
        target.values(BoneValue::PositionX)[0] = 8;
        QVERIFY(pose.blendTowards(target, 0.5F) && !pose.blendTowards(restPoseOf(rig_), 0.5F));
        scene.play(arm, arm_.animation(0), Playback::Loop);
        QVERIFY(scene.setPose(arm, pose) && !scene.setPose(knight, pose) && !rig_.animation(0).samplePose({}, pose));
        QCOMPARE(scene.attach(prop, arm, Marker{0}), AttachStatus::Ok);
        scene.update(0.3);
        constexpr float diagonal = 0.70710678F;
        VERIFY_NEAR(difference(scene.world(prop), fromPlane({diagonal, -diagonal, diagonal, diagonal, 4})), 0, 1e-6);

        std::vector<Transform> local(skeleton().boneCount());
        local[0].translation = {0, 0, 9};
        scene.play(knight, clip_, Playback::Loop);
        QVERIFY(scene.setPose(knight, local.data()) && !scene.setPose(arm, local.data()));
        QCOMPARE(scene.attach(prop, knight, Marker{1}), AttachStatus::Ok);
        scene.update(0.3);
        QCOMPARE(difference(scene.world(prop), moved(0, 0, 9)), 0.0);
    }
};

QTEST_APPLESS_MAIN(CutoutRuntimeTest)
#include "cutout_runtime_test.moc"
