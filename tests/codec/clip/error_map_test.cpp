#include "codec/clip/resample.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// The error of a rig at rest, when what is decoded has one track changed.
ErrorMap errorOfChange(const Rig& rig, Track track, const TrackValue& value) {
    const Clip resting = resample(rig, clipOf({}));
    Clip changed = resting;
    setValue(changed, track, 0, value);
    return measureError(rig, resting, compressClip(rig, changed, settingsFor(Codec::Raw)).player(),
                        std::vector(rig.bones.size(), 0.03));
}

} // namespace

class ErrorMapTest : public QObject {
    Q_OBJECT

private slots:
    void aTurnCountsByItsLever() {
        // A turn of 60 degrees moves a point by its distance from the axis.
        const ErrorMap map = errorOfChange(chain({0, 1}), {Channel::Rotation, 0}, turn(60));
        QCOMPARE(map.atMm(0, 0), 30.0F);
        QCOMPARE(map.atMm(0, 1), 1030.0F);
    }

    void theShellIsInMetresWhateverTheScale() {
        Rig rig = chain({0});
        rig.bones[0].rest.scale = {0.01F, 0.01F, 0.01F};
        QCOMPARE(errorOfChange(rig, {Channel::Rotation, 0}, turn(60)).atMm(0, 0), 30.0F);
    }

    void aWeightCountsByItsReach() {
        Rig rig = chain({0});
        rig.morphs = {{"jaw", 0, 0, 0.04F}};
        const ErrorMap map = errorOfChange(rig, {Channel::Weight, 0}, {-0.5F});
        QCOMPARE(map.atMm(0, 0), 0.0F);
        QCOMPARE(map.atMm(0, 1), 20.0F);
        QCOMPARE(rowName(rig, 1), "jaw");
    }

    void agreesWithAnIndependentMeasure() {
        const Asset asset = everyKindOfTrack(20);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        CompressionSettings settings = settingsFor(Codec::Quantized);
        settings.quantizedBits = {6, 6, 6, 24};
        const CompressedClip result = compressClip(asset.rig, clip, settings);
        double worstMm = 0;
        for (std::uint32_t frame = 0; frame < clip.frameCount; ++frame)
            worstMm =
                std::max(worstMm, referenceErrorMm(asset.rig, clip.pose(frame), poseAt(result.player(), {frame})));
        QVERIFY(worstMm > 1);
        QCOMPARE(static_cast<float>(result.figures.error.maxMm), static_cast<float>(worstMm));
    }

    void summarizesByNearestRank() {
        ErrorMap map{50, 4, {}};
        for (int index = 0; index < 200; ++index)
            map.errorsMm.push_back(static_cast<float>((index + 190) % 200 + 1));
        const ErrorSummary summary = summarize(map);
        QCOMPARE(summary.maxMm, 200.0);
        QCOMPARE(summary.meanMm, 100.5);
        QCOMPARE(summary.percentile99Mm, 198.0);
        QCOMPARE(summary.worstFrame, 2U);
        QCOMPARE(summary.worstRow, 1U);
    }
};

QTEST_APPLESS_MAIN(ErrorMapTest)
#include "error_map_test.moc"
