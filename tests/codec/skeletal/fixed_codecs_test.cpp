#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "codec/skeletal/presets.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <posepress/format/fixed.h>

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// One bone, with one track that takes these values at one frame a second.
CompressedClip compressTrack(Channel channel, const std::vector<TrackValue>& values,
                             const CompressionSettings& settings) {
    const Curve curve = baked({channel, 0}, values.size(), 1,
                              [&](double seconds) { return values[static_cast<std::size_t>(seconds)]; });
    const Rig rig = chain({0});
    return compressClip(rig, resample(rig, clipOf({curve}, 1)), settings);
}

CompressionSettings withBits(Codec codec, int bits) {
    CompressionSettings settings = settingsFor(codec);
    settings.quantizedBits = settings.smallestThreeBits = {bits, bits, bits, bits};
    return settings;
}

/// What 80 more frames add, which leaves out headers and ranges.
std::size_t bitsPerFrame(const CompressionSettings& settings, std::size_t boneCount) {
    const auto bytesOf = [&](std::size_t frameCount) {
        const Asset asset = swayingFigure(boneCount, frameCount);
        return compressClip(asset.rig, resample(asset.rig, asset.clips[0]), settings).figures.bytes;
    };
    return (bytesOf(160) - bytesOf(80)) / 10;
}

} // namespace

class FixedCodecsTest : public QObject {
    Q_OBJECT

private slots:
    void quantizesTheWorkedValue() {
        QCOMPARE(runtime::format::quantize(23.75F, 15, -50.5F, 112.5F), 14926U);
        const CompressedClip clip =
            compressTrack(Channel::Translation, {{-50.5F}, {23.75F}, {112.5F}}, withBits(Codec::Quantized, 15));
        QCOMPARE(poseAt(clip.player(), {0})[0].translation.x, -50.5F);
        QVERIFY(std::abs(poseAt(clip.player(), {1})[0].translation.x - (-50.5 + 163 * 14926.0 / 32767)) < 1e-5);
        QCOMPARE(poseAt(clip.player(), {2})[0].translation.x, 112.5F);
    }

    void floatsLoseNothing() {
        const Asset asset = everyKindOfTrack(40);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        for (const CompressionSettings& settings : {settingsFor(Codec::Raw), withBits(Codec::Quantized, floatBits)}) {
            const CompressedClip result = compressClip(asset.rig, clip, settings);
            for (std::uint32_t frame = 0; frame < clip.frameCount; ++frame)
                QVERIFY(areEqual(poseAt(result.player(), {frame}), clip.pose(frame)));
            QCOMPARE(result.figures.shellErrorMm, 0.0);
            // Blending rounds.
            QVERIFY(result.figures.seenErrorMm < 0.001);
        }
    }

    void everyWidthStaysWithinHalfAStep() {
        std::vector<TrackValue> values;
        for (int index = 0; index <= 100; ++index)
            values.push_back({static_cast<float>(std::pow(index / 100.0, 1.7))});
        for (int bits = minBits; bits <= maxPackedBits; ++bits) {
            const CompressedClip clip = compressTrack(Channel::Translation, values, withBits(Codec::Quantized, bits));
            const double halfStepMm = 500 / (std::exp2(bits) - 1);
            QVERIFY2(clip.figures.error.maxMm <= halfStepMm + 6e-5, qPrintable(QString::number(bits)));
            QVERIFY2(bits > 20 || clip.figures.error.maxMm > 0.8 * halfStepMm, qPrintable(QString::number(bits)));
        }
    }

    void smallestThreeDropsTheLargestComponent() {
        // Two bits give -1/sqrt(2), -1/sqrt(18), 1/sqrt(18) and 1/sqrt(2). The largest is negative, so all change sign.
        for (std::size_t largest = 0; largest < 3; ++largest) {
            TrackValue rotation{0.2F, 0.2F, 0.2F, 0.2F};
            rotation[largest] = -std::sqrt(0.88F);
            const CompressedClip clip =
                compressTrack(Channel::Rotation, {rotation, turn(10)}, withBits(Codec::SmallestThree, 2));
            const auto decoded = std::bit_cast<TrackValue>(poseAt(clip.player(), {0})[0].rotation);
            for (std::size_t component = 0; component < 4; ++component)
                QCOMPARE(decoded[component], component == largest ? std::sqrt(15.0F / 18) : -std::sqrt(1.0F / 18));
        }
    }

    void blendsTheShorterWayWhenTheDroppedComponentChanges() {
        // The first is stored with z positive and the second with w positive, so their signs are opposed.
        const CompressedClip clip =
            compressTrack(Channel::Rotation, {turn(260), turn(280)}, withBits(Codec::SmallestThree, 20));
        const Transform wanted{std::bit_cast<Quat>(turn(270)), {}};
        QVERIFY(referenceErrorMm(chain({0}), poseAt(clip.player(), {0, 0.5F}), {&wanted, 1}) < 1e-3);
    }

    void presetsTakeTheirClassicSizes() {
        constexpr std::size_t bones = 7;
        const auto bitsOf = [](const char* name) { return bitsPerFrame(withPreset({}, *findPreset(name)), bones); };
        QCOMPARE(bitsOf("key40"), bones * 40 * 8);
        QCOMPARE(bitsOf("key24"), bones * 24 * 8);
        QCOMPARE(bitsOf("key16"), bones * (48 + 16 + 50));
        // Only the root travels, and nothing scales.
        QCOMPARE(bitsOf("rotation48"), bones * 47 + 48);
        QCOMPARE(bitsOf("rotation32"), bones * 32 + 48);
        QCOMPARE(bitsPerFrame(settingsFor(Codec::Raw), bones), bones * 128 + 96);
    }

    void onlyUniformScaleIsStoredOnce() {
        const CompressionSettings settings = settingsFor(Codec::Quantized);
        const CompressedClip uniform = compressTrack(Channel::Scale, {{1, 1, 1}, {2, 2, 2}}, settings);
        const CompressedClip uneven = compressTrack(Channel::Scale, {{1, 1, 1}, {2, 2, 2.001F}}, settings);
        QCOMPARE(uneven.figures.bytes - uniform.figures.bytes, 2 * (8 + 2 * 2U));
        QCOMPARE(poseAt(uniform.player(), {1})[0].scale.z, 2.0F);
        QCOMPARE(poseAt(uneven.player(), {1})[0].scale.z, 2.001F);
    }

    void aSmallMoveFarAwayIsNotStill() {
        const CompressedClip clip =
            compressTrack(Channel::Translation, {{1000}, {1000.0005F}}, settingsFor(Codec::Quantized));
        QCOMPARE(clip.figures.error.maxMm, 0.0);
    }

    void refusesBitsOutOfRange() {
        for (const int bits : {0, 1, 25, 31, 33})
            QVERIFY_THROWS_EXCEPTION(Error,
                                     compressTrack(Channel::Scale, {{1, 1, 1}}, withBits(Codec::Quantized, bits)));
    }
};

QTEST_APPLESS_MAIN(FixedCodecsTest)
#include "fixed_codecs_test.moc"
