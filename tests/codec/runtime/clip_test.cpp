#include "codec/clip/resample.h"
#include "tests/codec/runtime/cutout/counted_memory.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"
#include "tests/support/seen_reference.h"

#include <QTest>

#include <numbers>
#include <random>

using namespace posepress;
using namespace posepress::testing;
using runtime::Decoder;
using runtime::Playback;
using runtime::Playhead;

namespace {

CompressedClip compressed(const Asset& asset, const CompressionSettings& settings) {
    return compressClip(asset.rig, resample(asset.rig, asset.clips[0]), settings);
}

/// One bone whose x is the time, at 10 frames a second, with an end between frames.
CompressedClip ruler() {
    const Rig rig = chain({0});
    const Curve curve{{Channel::Translation, 0}, Interpolation::Linear, {0, 1.25}, {0, 0, 0, 1.25F, 0, 0}};
    return compressClip(rig, resample(rig, clipOf({curve}, 10)), settingsFor(Codec::Raw));
}

} // namespace

class ClipTest : public QObject {
    Q_OBJECT

private slots:
    void clampsOrLoops() {
        const CompressedClip result = ruler();
        const runtime::Clip& clip = result.player();
        const auto xAt = [&](double seconds, Playback playback) {
            return clip.sampleBone(clip.locate(seconds, playback), 0).translation.x;
        };
        QCOMPARE(clip.durationSeconds(), 1.25);
        QCOMPARE(clip.frameSeconds(12), 1.2);
        QCOMPARE(clip.frameSeconds(13), 1.25);
        QCOMPARE(xAt(0.437, Playback::Clamp), 0.437F);
        QCOMPARE(xAt(1.23, Playback::Clamp), 1.23F);
        QCOMPARE(xAt(-1, Playback::Clamp), 0.0F);
        QCOMPARE(xAt(HUGE_VAL, Playback::Clamp), 1.25F);
        QCOMPARE(xAt(1.25, Playback::Loop), 0.0F);
        QCOMPARE(xAt(125.3, Playback::Loop), 0.3F);
        QCOMPARE(xAt(-0.25, Playback::Loop), 1.0F);
        QCOMPARE(xAt(NAN, Playback::Loop), 0.0F);
        QCOMPARE(clip.sampleBone({999, 0.5F}, 0).translation.x, 1.25F);
    }

    void unevenFramesKeepTheirTimes() {
        const Curve cut{
            {Channel::Translation, 0}, Interpolation::Linear, {0, 0.25, 0.25, 1}, {0, 0, 0, 1, 0, 0, 5, 0, 0, 8, 0, 0}};
        const Asset asset = animated(chain({0}), {cut});
        for (const Codec codec : {Codec::Raw, Codec::Adaptive}) {
            const CompressedClip result = compressAsset(asset, settingsFor(codec));
            const runtime::Clip& clip = result.player();
            const auto isAt = [&](double seconds, Playback playback, float x) {
                return std::abs(clip.sampleBone(clip.locate(seconds, playback), 0).translation.x - x) < 1e-4F;
            };
            QCOMPARE(clip.durationSeconds(), 1.0);
            QVERIFY(isAt(0.249, Playback::Clamp, 0.996F) && isAt(0.25, Playback::Clamp, 5) &&
                    isAt(9, Playback::Clamp, 8));
            QVERIFY(isAt(7.5, Playback::Loop, 6) && isAt(-0.875, Playback::Loop, 0.5F) && isAt(NAN, Playback::Loop, 0));
        }
    }

    void rotationsBlendAtConstantSpeed() {
        const Rig rig = chain({0});
        for (const double degrees : {1.0, 20.0, 90.0, 179.0}) {
            const Curve swing = baked({Channel::Rotation, 0}, 2, 1, [&](double t) { return turn(degrees * t); });
            const CompressedClip result =
                compressClip(rig, resample(rig, clipOf({swing}, 1)), byShell(settingsFor(Codec::Raw)));
            for (int step = 0; step < 64; ++step) {
                const Quat rotation = result.player().sampleBone({0, static_cast<float>(step) / 64}, 0).rotation;
                QVERIFY(std::abs(2 * std::atan2(double{rotation.z}, rotation.w) -
                                 degrees * std::numbers::pi / 180 * step / 64) < 3e-6);
            }
        }
    }

    void floatTimesFindTheirFrame() {
        const CompressedClip result = compressed(swayingFigure(1, 20000), settingsFor(Codec::Raw));
        for (std::uint32_t frame = 0; frame < 20000; ++frame) {
            const Playhead playhead = result.player().locate(static_cast<float>(frame) / 30);
            QVERIFY(playhead.frame == frame && playhead.blend == 0);
        }
    }

    void findsObjectSpace() {
        Rig rig = chain({1, 2});
        rig.bones[0].rest.rotation = std::bit_cast<Quat>(turn(90));
        rig.bones[0].rest.scale = {3, 5, 1};
        const CompressedClip result = compressClip(rig, resample(rig, clipOf({})), {});
        std::array<Matrix, 2> world;
        result.pack.skeleton().localToWorld(poseAt(result.player(), {}).data(), world.data());
        const std::array<float, 16> wanted{0, 3, 0, 0, -5, 0, 0, 0, 0, 0, 1, 0, 1, 6, 0, 1};
        for (std::size_t index = 0; index < wanted.size(); ++index)
            QVERIFY(std::abs(world[1].m[index] - wanted[index]) < 1e-5F);
    }

    void everyDecoderGivesTheSameBits() {
        // The large rig has several parts, and the tolerances bring in the widest and narrowest fields.
        for (const Asset& asset : {everyKindOfTrack(150), swayingFigure(260, 40), swayingFigure(3, 2)}) {
            for (const double toleranceMm : {0.001, 0.1, 30.0}) {
                CompressionSettings settings;
                settings.toleranceMm = toleranceMm;
                const CompressedClip result = compressed(asset, settings);
                const runtime::Clip& clip = result.player();
                for (std::uint32_t half = 0; half < 2 * clip.frameCount(); ++half) {
                    const Playhead playhead{half / 2, half % 2 == 0 ? 0 : 0.3F};
                    for (const Decoder decoder : {Decoder::Narrow, Decoder::Portable}) {
                        QVERIFY(areEqual(poseAt(clip, playhead), poseAt(clip, playhead, decoder)));
                        QCOMPARE(weightsAt(clip, playhead), weightsAt(clip, playhead, decoder));
                    }
                }
            }
        }
    }

    void oneBoneEqualsThatOfTheWholePose() {
        for (const Asset& asset : {everyKindOfTrack(50), swayingFigure(260, 20)}) {
            for (const CodecInfo& info : codecs()) {
                const CompressedClip result = compressed(asset, settingsFor(info.codec));
                for (const Decoder decoder : {Decoder::Fastest, Decoder::Narrow, Decoder::Portable}) {
                    std::vector<Transform> bones;
                    for (std::uint32_t bone = 0; bone < result.player().boneCount(); ++bone)
                        bones.push_back(result.player().sampleBone({13, 0.6F}, bone, decoder));
                    QVERIFY(areEqual(bones, poseAt(result.player(), {13, 0.6F})));
                }
            }
        }
    }

    void samplesWithoutAllocating() {
        for (const CodecInfo& info : codecs()) {
            const CompressedClip result = compressed(everyKindOfTrack(50), settingsFor(info.codec));
            std::array<Transform, 13> local;
            std::array<Matrix, 13> world;
            std::array<float, 3> weights{};
            const std::size_t before = callsToNew();
            runtime::Pack pack;
            runtime::Clip clip;
            QCOMPARE(pack.open(result.pack.bytes().data(), result.pack.bytes().size()), runtime::Status::Ok);
            QCOMPARE(pack.openClip(0U, clip), runtime::Status::Ok);
            clip.samplePose(clip.locate(0.71), local.data());
            clip.sampleWeights(clip.locate(0.71), weights.data());
            pack.skeleton().localToWorld(local.data(), world.data());
            QVERIFY(before > 0 && callsToNew() == before);
        }
    }

    void manyThreadsSampleInAnyOrder() {
        const CompressedClip result = compressed(everyKindOfTrack(200), {});
        std::vector<std::vector<Transform>> inOrder;
        for (std::uint32_t frame = 0; frame < 200; ++frame)
            inOrder.push_back(poseAt(result.player(), {frame, 0.25F}));
        std::atomic<int> matches = 0;
        parallelFor(8, {8}, [&](std::size_t thread, const Work&) {
            std::mt19937 random(thread);
            for (int sample = 0; sample < 2000; ++sample) {
                const auto frame = static_cast<std::uint32_t>(random() % 200);
                matches += areEqual(poseAt(result.player(), {frame, 0.25F}), inOrder[frame]) ? 1 : 0;
            }
        });
        QCOMPARE(matches.load(), 8 * 2000);
    }
};

QTEST_APPLESS_MAIN(ClipTest)
#include "clip_test.moc"
