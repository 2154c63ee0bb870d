#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "codec/io/import.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

Q_DECLARE_METATYPE(Codec)

/// What holds for every codec.
class CompressTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase_data() {
        QTest::addColumn<Codec>("codec");
        for (const CodecInfo& info : codecs())
            QTest::newRow(std::string(info.name).c_str()) << info.codec;
    }

    void init() {
        QFETCH_GLOBAL(Codec, codec);
        settings_ = settingsFor(codec);
    }

    void zerosStayZeroAndWeightsKeepTheirRange() {
        const Asset asset = everyKindOfTrack(70);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        const CompressedClip result = compressClip(asset.rig, clip, settings_);
        int hiddenFrames = 0;
        for (std::uint32_t frame = 0; frame < clip.frameCount; ++frame) {
            const std::vector<float> weights = weightsAt(result.player(), {frame});
            for (std::size_t morph = 0; morph < weights.size(); ++morph) {
                const float original = valueAt(clip, {Channel::Weight, morph}, frame)[0];
                QVERIFY(original == 0 ? weights[morph] == 0 : std::abs(weights[morph] - original) <= 0.001F);
            }
            const Vec3 scale = poseAt(result.player(), {frame})[12].scale;
            const bool isHidden = clip.pose(frame)[12].scale.x == 0;
            QVERIFY(!isHidden || (scale.x == 0 && scale.y == 0 && scale.z == 0));
            hiddenFrames += isHidden ? 1 : 0;
        }
        QVERIFY(hiddenFrames > 20);
        QVERIFY(weightsAt(result.player(), {7})[0] > 1.49F && weightsAt(result.player(), {20})[0] < -1.49F);
    }

    void steppedTracksHoldExactly() {
        const Asset asset = everyKindOfTrack(70);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        const CompressedClip result = compressClip(asset.rig, clip, settings_);
        const auto xAt = [&](runtime::Playhead playhead) {
            return result.player().sampleBone(playhead, 12).translation.x;
        };
        for (std::uint32_t frame = 0; frame + 1 < clip.frameCount; ++frame) {
            QVERIFY(xAt({frame, 0.99F}) == xAt({frame}));
            QCOMPARE(xAt({frame + 1}) == xAt({frame}),
                     clip.pose(frame + 1)[12].translation.x == clip.pose(frame)[12].translation.x);
        }
        QVERIFY(result.player().isStepped(12 * 3 + 1));
        QVERIFY(!result.player().isStepped(12 * 3 + 2));
    }

    void countsRatiosAgainstFloats() {
        const Asset asset = swayingFigure(5, 10);
        const ClipFigures figures = compressClip(asset.rig, resample(asset.rig, asset.clips[0]), settings_).figures;
        QCOMPARE(figures.rawBytes, 10 * 5 * 40U);
        QCOMPARE(figures.movingRawBytes, 10 * (5 * 16 + 12U));
    }

    void storesEachRestPoseOnce() {
        Asset taller = swayingFigure(8, 30);
        taller.rig.bones[3].rest.translation.y = 2;
        const Library library({swayingFigure(8, 30), taller, swayingFigure(8, 50)});
        const CompressedPack compressed = compressAfresh({&library, {0, 1, 2}, settings_});
        const LoadedPack pack(compressed.bytes);
        QCOMPARE(pack.skeleton().restPoseCount(), 2U);
        for (std::uint32_t clip = 0; clip < 3; ++clip) {
            const CompressedClip alone = compressClip(library.assetOf(clip).rig, library.sample(clip), settings_);
            QVERIFY(areEqual(poseAt(pack.clips()[clip], {9, 0.3F}), poseAt(alone.player(), {9, 0.3F})));
            QCOMPARE(pack.pack().clipSizeBytes(clip), compressed.clips[clip].bytes);
        }
    }

    void givesTheSameBytesOnAnyNumberOfThreads() {
        const Library library({swayingFigure(8, 1500), swayingFigure(8, 40)});
        const auto bytesOn = [&](unsigned threads) {
            return compressAfresh({&library, {0, 1}, settings_}, {threads}).bytes;
        };
        QVERIFY(bytesOn(1) == bytesOn(2));
        QVERIFY(bytesOn(1) == bytesOn(7));
    }

    void canBeCancelled() {
        const Asset asset = swayingFigure(8, 100);
        const std::atomic<bool> cancelled = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = compressClip(asset.rig, resample(asset.rig, asset.clips[0]),
                                                                       settings_, {0, &cancelled}));
    }

    void compressesRealFiles() {
        SKIP_WITHOUT_CORPUS();
        for (const char* file : {"rigs/kaykit_Knight.glb", "rigs/Fox.glb", "fbx/pab_walk.fbx", "mocap/02_01.bvh"}) {
            const Library library({importAsset(corpusFolder() / file)});
            const Rig& rig = library.assetOf(0).rig;
            const Clip clip = library.sample(0);
            const CompressedClip result = compressClip(rig, clip, byShell(settings_));
            const auto frame = static_cast<std::uint32_t>(result.figures.error.worstFrame);
            const double worstMm = referenceErrorMm(rig, clip.pose(frame), poseAt(result.player(), {frame}));
            QVERIFY2(std::abs(worstMm - result.figures.error.maxMm) < 1e-5, file);
            QVERIFY2(settings_.codec != Codec::Adaptive || (worstMm <= 0.1 && result.figures.movingRatio() > 2), file);
        }
    }

private:
    CompressionSettings settings_;
};

QTEST_APPLESS_MAIN(CompressTest)
#include "compress_test.moc"
