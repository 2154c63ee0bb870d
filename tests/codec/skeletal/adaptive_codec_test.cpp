#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"

#include <QTest>

#include <numbers>

using namespace posepress;
using namespace posepress::testing;

namespace {

struct Case {
    Rig rig;
    std::vector<Curve> curves;
};

Curve oneSecond(Channel channel, std::size_t bone, const std::function<TrackValue(double)>& valueAt) {
    return baked({channel, bone}, 31, 30, valueAt);
}

double wave(double seconds) {
    return std::sin(2 * std::numbers::pi * seconds);
}

TrackValue alongX(double metres) {
    return {static_cast<float>(metres)};
}

Rig withRootScale(Rig rig, Vec3 scale) {
    rig.bones[0].rest.scale = scale;
    return rig;
}

Case rope(std::size_t boneCount, double degrees) {
    Case result{chain(std::vector<float>(boneCount, 0.02F)), {}};
    for (std::size_t bone = 0; bone < boneCount; ++bone) {
        result.curves.push_back(oneSecond(Channel::Rotation, bone, [=](double t) {
            return turn(degrees * std::sin(6 * t + static_cast<double>(bone) / 9),
                        {0, static_cast<float>(bone % 3), 1});
        }));
    }
    return result;
}

CompressionSettings withTolerance(double toleranceMm) {
    CompressionSettings settings = byShell();
    settings.toleranceMm = toleranceMm;
    return settings;
}

/// Against the raw codec, `blend` of the way from each of some frames to the next.
double worstErrorMm(const Rig& rig, const Clip& clip, const runtime::Clip& decoded, float blend) {
    const CompressedClip raw = compressClip(rig, clip, settingsFor(Codec::Raw));
    double worstMm = 0;
    for (std::uint32_t frame = 0; frame < clip.frameCount; ++frame)
        worstMm = std::max(
            worstMm, referenceErrorMm(rig, poseAt(raw.player(), {frame, blend}), poseAt(decoded, {frame, blend})));
    return worstMm;
}

} // namespace

Q_DECLARE_METATYPE(Case)

/// By the shell measure. seen_codec_test.cpp has the other.
class AdaptiveCodecTest : public QObject {
    Q_OBJECT

private slots:
    void hardCasesHold_data() {
        constexpr Channel rotation = Channel::Rotation;
        constexpr Channel translation = Channel::Translation;
        QTest::addColumn<Case>("hard");
        QTest::newRow("faint turn, long spear")
            << Case{chain({0, 0.3F, 2}), {oneSecond(rotation, 0, [](double t) { return turn(0.05 * wave(t)); })}};
        QTest::newRow("far from the origin")
            << Case{chain({0, 0.5F}), {oneSecond(translation, 0, [](double t) { return alongX(200 + 0.03 * t); })}};
        QTest::newRow("under a scaled parent")
            << Case{withRootScale(chain({0, 0}), {200, 200, 200}),
                    {oneSecond(translation, 1, [](double t) { return alongX(0.0005 * wave(t)); })}};
        QTest::newRow("three full turns") << Case{chain({0, 0.5F}), {oneSecond(rotation, 0, [](double t) {
                                                      return turn(1080 * t, {1, 2, 3});
                                                  })}};
        QTest::newRow("170 degrees a frame") << Case{chain({0, 0.5F}), {oneSecond(rotation, 0, [](double t) {
                                                         return turn(5100 * t, {1, static_cast<float>(t), 3});
                                                     })}};
        QTest::newRow("around half a turn")
            << Case{chain({0, 1}), {oneSecond(rotation, 0, [](double t) { return turn(180 + 2 * wave(t)); })}};
        QTest::newRow("alternating signs")
            << Case{chain({0, 0.5F}), {baked({rotation, 0}, 3, 2, [](double t) { return turn(920 * t); })}};
        QTest::newRow("one key") << Case{chain({0, 1}), {baked({rotation, 0}, 1, 30, [](double) { return turn(40); })}};
        QTest::newRow("held pose") << Case{chain({0, 30}), {baked({rotation, 0}, 4, 1, [](double) {
                                               return turn(40, {1, 1, 2});
                                           })}};
        QTest::newRow("stepped scale to zero")
            << Case{chain({0, 0.5F}),
                    {oneSecond(translation, 0, alongX),
                     {{Channel::Scale, 0}, Interpolation::Step, {0, 0.5, 1}, {1, 1, 1, 0, 0, 0, 1, 1, 1}}}};
        QTest::newRow("mirrored at rest")
            << Case{withRootScale(chain({0, 0.5F}), {-1.4F, 1, 1}),
                    {oneSecond(rotation, 0, [](double t) { return turn(30 * wave(t)); })}};
        QTest::newRow("cubic keys") << Case{chain({0, 0.5F}),
                                            {{{translation, 0},
                                              Interpolation::Cubic,
                                              {0, 1},
                                              {0, 0, 0, 0, 0, 0, 3, 0, 0, -2, 0, 0, 1, 0, 0, 0, 0, 0}}}};
        QTest::newRow("keys rounded to 16 bits") << Case{chain({0, 0.5F}), {oneSecond(rotation, 0, [](double t) {
                                                             TrackValue value = turn(40 * wave(t), {1, 0, 1});
                                                             for (float& component : value)
                                                                 component = std::round(component * 32767) / 32767;
                                                             return value;
                                                         })}};
        QTest::newRow("rope of 200 bones") << rope(200, 0.5);
        QTest::newRow("over 65535 frames") << Case{
            chain({0, 0.3F}), {baked({rotation, 0}, 70000, 30, [](double t) { return turn(20 * std::sin(t / 4)); })}};
        QTest::newRow("child of a bone that vanishes")
            << Case{chain({0, 0.3F, 0.3F}),
                    {oneSecond(Channel::Scale, 0,
                               [](double t) {
                                   return t > 0.3 && t < 0.6 ? TrackValue{} : TrackValue{1, 1, 1};
                               }),
                     oneSecond(rotation, 1, [](double t) {
                         return turn(50 * wave(t), {1, static_cast<float>(t), 1});
                     })}};
    }

    void hardCasesHold() {
        QFETCH(Case, hard);
        const Clip clip = resample(hard.rig, clipOf(hard.curves));
        const CompressedClip result = compressClip(hard.rig, clip, byShell());
        QVERIFY(!result.figures.shortfall);
        QCOMPARE(result.player().durationSeconds(), clipOf(hard.curves).durationSeconds);
        const double onFramesMm = worstErrorMm(hard.rig, clip, result.player(), 0);
        QVERIFY2(onFramesMm <= 0.1, qPrintable(QString::number(onFramesMm)));
        const double betweenMm = worstErrorMm(hard.rig, clip, result.player(), 0.5F);
        QVERIFY2(betweenMm <= 1, qPrintable(QString::number(betweenMm)));
        // Giving up on lanes would hold the tolerance too, at the size of raw floats.
        QVERIFY2(result.figures.bytes <= 64 + result.figures.movingRawBytes * 2 / 3,
                 qPrintable(QString::number(result.figures.bytes)));
    }

    void theToleranceHoldsOnAnyFigure() {
        for (unsigned seed = 0; seed < 150; ++seed) {
            const Asset asset = hostileFigure(seed);
            const Clip clip = resample(asset.rig, asset.clips[0]);
            const double toleranceMm = std::array{0.005, 0.1, 0.1, 2.0, 50.0}[seed % 5];
            const CompressedClip result = compressClip(asset.rig, clip, withTolerance(toleranceMm));
            const double worstMm = worstErrorMm(asset.rig, clip, result.player(), 0);
            QVERIFY2(!result.figures.shortfall && worstMm <= toleranceMm * (1 + 1e-6),
                     qPrintable(QString("seed %1: %2 mm").arg(seed).arg(worstMm)));
        }
    }

    void spendsTheToleranceThatItIsGiven() {
        const Asset asset = swayingFigure(30, 120);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        std::size_t finerBytes = std::numeric_limits<std::size_t>::max();
        for (const double toleranceMm : {0.002, 0.01, 0.1, 1.0, 10.0}) {
            const ClipFigures figures = compressClip(asset.rig, clip, withTolerance(toleranceMm)).figures;
            QVERIFY(figures.error.maxMm <= toleranceMm && figures.error.maxMm > 0.9 * toleranceMm);
            QVERIFY2(figures.bytes < finerBytes / 10 * 9 && figures.movingRatio() > 3,
                     qPrintable(QString::number(figures.bytes)));
            finerBytes = figures.bytes;
        }
    }

    void hardFiguresNeedNoPlainFloats_data() {
        QTest::addColumn<Case>("hard");
        QTest::addColumn<double>("toleranceMm");
        const auto figure = [](float size, const std::function<TrackValue(double)>& rootScaleAt) {
            Asset asset = swayingFigure(20, 31);
            for (Bone& bone : asset.rig.bones)
                bone.rest.translation = {bone.rest.translation.x * size, bone.rest.translation.y * size,
                                         bone.rest.translation.z * size};
            asset.clips[0].curves.push_back(oneSecond(Channel::Scale, 1, rootScaleAt));
            return Case{asset.rig, asset.clips[0].curves};
        };
        QTest::newRow("squash and stretch") << figure(1, [](double t) {
            return TrackValue{1, static_cast<float>(1 + 0.6 * wave(t)), 1};
        }) << 0.1;
        QTest::newRow("grows from nothing") << figure(20, [](double t) {
            const auto size = static_cast<float>(std::max(0.0, -wave(t + 0.25)));
            return TrackValue{size, size, size};
        }) << 0.1;
        QTest::newRow("a giant, coarsely") << figure(200, [](double) { return TrackValue{1, 1, 1}; }) << 30.0;
    }

    void hardFiguresNeedNoPlainFloats() {
        QFETCH(Case, hard);
        QFETCH(double, toleranceMm);
        const Clip clip = resample(hard.rig, clipOf(hard.curves));
        const CompressedClip result = compressClip(hard.rig, clip, withTolerance(toleranceMm));
        QVERIFY(worstErrorMm(hard.rig, clip, result.player(), 0) <= toleranceMm);
        // The fallback to floats starts at the root, which then has no error.
        for (std::size_t bone = 0; bone < 3; ++bone)
            QVERIFY(result.errors.atMm(15, bone) > 0);
    }

    void aWiderShellIsHeldToo() {
        const Asset asset = swayingFigure(12, 60);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        CompressionSettings spear = byShell();
        spear.shellCm = 200;
        QVERIFY(summarize(measureError(asset.rig, clip, compressClip(asset.rig, clip, byShell()).player(),
                                       std::vector(12, 2.0)))
                    .maxMm > 1);
        QVERIFY(summarize(
                    measureError(asset.rig, clip, compressClip(asset.rig, clip, spear).player(), std::vector(12, 2.0)))
                    .maxMm <= 0.1);
    }

    void aLoopClosesExactly() {
        for (const bool hasRootMotion : {false, true}) {
            const Asset asset = swayingFigure(20, 100);
            Clip clip = resample(asset.rig, asset.clips[0]);
            const std::size_t firstClosing = hasRootMotion ? 1 : 0;
            std::copy(clip.pose(0).begin() + static_cast<std::ptrdiff_t>(firstClosing), clip.pose(0).end(),
                      &clip.pose(99)[firstClosing]);
            const CompressedClip result = compressClip(asset.rig, clip, byShell());
            QVERIFY(areEqual(std::span<const Transform>(poseAt(result.player(), {0})).subspan(firstClosing),
                             std::span<const Transform>(poseAt(result.player(), {99})).subspan(firstClosing)));
            QVERIFY(result.figures.error.maxMm <= 0.1 && result.figures.movingRatio() > 4);
        }
    }

    void aLoopOfOneFullTurnClosesExactly() {
        const Rig rig = chain({0, 0.5F});
        const Curve spin = oneSecond(Channel::Rotation, 0, [](double t) { return turn(360 * t, {1, 2, 3}); });
        const CompressedClip result = compressClip(rig, resample(rig, clipOf({spin})), byShell());
        QVERIFY(areEqual(poseAt(result.player(), {0}), poseAt(result.player(), {30})));
    }

    void repeatedAndMirroredTracksAreStoredOnce() {
        const auto bytesOf = [](std::size_t limbCount) {
            Rig rig = chain(std::vector<float>(limbCount + 1, 0.3F));
            std::vector<Curve> curves;
            for (std::size_t limb = 1; limb <= limbCount; ++limb) {
                rig.bones[limb].parent = 0;
                Curve& curve = curves.emplace_back(swayingFigure(1, 600).clips[0].curves[1]);
                curve.track.target = limb;
                for (std::size_t index = 0; limb % 2 == 0 && index < curve.values.size(); ++index)
                    curve.values[index] *= index % 4 == 1 || index % 4 == 2 ? -1.0F : 1.0F;
            }
            return compressClip(rig, resample(rig, clipOf(curves)), withTolerance(0.005)).figures.bytes;
        };
        // A copy still has its codes in each segment.
        QVERIFY2(bytesOf(4) < 2 * bytesOf(1), qPrintable(QString("%1 against %2").arg(bytesOf(4)).arg(bytesOf(1))));
    }

    void nothingJumpsAtAFrame() {
        // Segments meet at frames, so this covers their borders.
        const Asset asset = swayingFigure(15, 200);
        const CompressedClip result = compressClip(asset.rig, resample(asset.rig, asset.clips[0]), withTolerance(5));
        for (std::uint32_t frame = 1; frame < 200; ++frame)
            QVERIFY(referenceErrorMm(asset.rig, poseAt(result.player(), {frame - 1, 0.99999F}),
                                     poseAt(result.player(), {frame})) < 0.01);
    }

    void refusesScalesThatOverflow() {
        Rig rig = chain(std::vector<float>(50, 1));
        for (Bone& bone : rig.bones)
            bone.rest.scale = {1e9F, 1e9F, 1e9F};
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = compressClip(rig, resample(rig, clipOf({})), {}));
    }

    void saysWhatFloatsCanHoldFarAway() {
        const Rig rig = chain({0, 0.5F});
        const Curve flight = oneSecond(Channel::Translation, 0, [](double t) { return alongX(10000 * wave(t / 2)); });
        const Clip clip = resample(rig, clipOf({flight}));
        const ClipFigures figures = compressClip(rig, clip, byShell()).figures;
        QVERIFY(figures.shortfall);
        // From 8192 m on, floats are 2^-10 m apart.
        QCOMPARE(describe(rig, *figures.shortfall), "the tolerance is finer than floats can hold for bone 'b1' at "
                                                    "frame 15, so far from the origin; 0.49 mm can be met");
        const ClipFigures attainable = compressClip(rig, clip, withTolerance(0.49)).figures;
        QVERIFY(!attainable.shortfall && attainable.error.maxMm <= 0.49);
    }
};

QTEST_APPLESS_MAIN(AdaptiveCodecTest)
#include "adaptive_codec_test.moc"
