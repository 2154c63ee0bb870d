#include "codec/io/import.h"
#include "tests/support/decoded_clips.h"
#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"
#include "tests/support/seen_reference.h"

#include <QTest>

#include <random>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// Two bones of a metre, with skin.
Asset arm(std::vector<Curve> curves) {
    return withSkin(animated(chain({0, 1}), std::move(curves)), 20, 0.3F);
}

Curve turns(std::size_t bone, std::vector<double> seconds, const std::vector<double>& degrees,
            Interpolation interpolation = Interpolation::Linear) {
    Curve curve{{Channel::Rotation, bone}, interpolation, std::move(seconds), {}};
    for (const double angle : degrees)
        std::ranges::copy(turn(angle, {1, 2, 3}), std::back_inserter(curve.values));
    return curve;
}

Curve sway(std::size_t bone) {
    return baked({Channel::Rotation, bone}, 31, 30, [](double t) {
        return turn(60 * std::sin(9 * t), {1, static_cast<float>(t), 1});
    });
}

/// A figure in which some bones have keys of their own, of any kind and at any times.
Asset unevenFigure(unsigned seed) {
    std::mt19937 random(seed);
    const auto draw = [&] { return static_cast<double>(random() % 10000) / 10000; };
    Asset asset = swayingFigure(2 + random() % 8, 2 + random() % 40, seed);
    for (Curve& curve : asset.clips[0].curves) {
        if (random() % 2 == 0)
            continue;
        curve = {curve.track, static_cast<Interpolation>(random() % 3), {}, {}};
        for (std::size_t keys = 2 + random() % 12; keys > 0; --keys)
            curve.timesSeconds.push_back(static_cast<float>(draw() * asset.clips[0].durationSeconds));
        std::ranges::sort(curve.timesSeconds);
        const std::size_t valueCount =
            curve.timesSeconds.size() * (curve.interpolation == Interpolation::Cubic ? 3 : 1);
        for (std::size_t index = 0; index < valueCount; ++index)
            std::copy_n(turn(90 * draw(), {1, static_cast<float>(draw()), 0}).begin(),
                        componentCount(curve.track.channel), std::back_inserter(curve.values));
    }
    return asset;
}

CompressionSettings seenWithin(double toleranceMm) {
    return {.toleranceMm = toleranceMm};
}

/// Empty if the tolerance holds, and the figure that is reported is the error that is there.
QString faultOf(const Asset& asset, const CompressedClip& result, double toleranceMm, std::size_t timeCount = 997) {
    const double foundMm = referenceSeenMm(asset, result.player(), timeCount);
    const double saidMm = result.figures.error.maxMm;
    if (!result.figures.shortfall && foundMm <= toleranceMm && saidMm <= toleranceMm &&
        foundMm <= 1.005 * saidMm + 0.001)
        return {};
    return QString("%1 mm found and %2 mm reported").arg(foundMm).arg(saidMm);
}

} // namespace

Q_DECLARE_METATYPE(Asset)

/// The promise of the seen measure, against a reference that looks at every vertex.
class SeenCodecTest : public QObject {
    Q_OBJECT

private slots:
    void everyCodecFollowsItsSource_data() {
        QTest::addColumn<Asset>("asset");
        QTest::newRow("fast turns") << arm({baked({Channel::Rotation, 0}, 9, 30, [](double t) {
            return turn(4000 * t, {1, static_cast<float>(9 * t), 0});
        })});
        QTest::newRow("keys off the grid") << arm({sway(0), turns(1, {0, 0.113, 0.127, 0.71, 1}, {0, 50, -20, 90, 0})});
        QTest::newRow("a first key at 10 ms") << arm({turns(0, {0.01, 0.01 + 1 / 30.0, 0.01 + 2 / 30.0}, {0, 50, 0})});
        QTest::newRow("a cut between frames") << arm({sway(1), turns(0, {0, 0.51, 0.51, 1}, {0, 10, 150, 160})});
        QTest::newRow("steps between frames")
            << arm({sway(1), turns(0, {0, 0.21, 0.77}, {0, 90, 10}, Interpolation::Step)});
        QTest::newRow("a cubic") << arm({sway(1),
                                         {{Channel::Translation, 0},
                                          Interpolation::Cubic,
                                          {0, 1},
                                          {0, 0, 0, 0, 0, 0, 9, 0, 0, 9, 3, 0, 1, 0, 0, 0, 0, 0}}});
        QTest::newRow("every kind of track") << withSkin(everyKindOfTrack(40), 12, 0.2F);
    }

    void everyCodecFollowsItsSource() {
        QFETCH(Asset, asset);
        for (const double toleranceMm : {0.02, 0.1, 5.0})
            QCOMPARE(faultOf(asset, compressAsset(asset, seenWithin(toleranceMm)), toleranceMm), "");
        QCOMPARE(faultOf(asset, compressAsset(asset, settingsFor(Codec::Raw)), 0.1), "");
        for (const Codec codec : {Codec::Quantized, Codec::SmallestThree})
            QCOMPARE(faultOf(asset, compressAsset(asset, settingsFor(codec)), 2), "");
    }

    void theToleranceHoldsOnAnyFigure() {
        for (unsigned seed = 0; seed < 90; ++seed) {
            const Asset asset = withSkin(seed % 2 == 0 ? hostileFigure(seed) : unevenFigure(seed), 6, 0.25F);
            const double toleranceMm = std::array{0.1, 1.0, 20.0}[seed % 3];
            const QString fault = faultOf(asset, compressAsset(asset, seenWithin(toleranceMm)), toleranceMm, 301);
            QVERIFY2(fault.isEmpty(), qPrintable(QString("seed %1: ").arg(seed) + fault));
        }
    }

    void theShellHidesWhatTheSkinShows() {
        const Asset asset = withSkin(swayingFigure(12, 60), 200, 0.6F);
        const CompressedClip result = compressAsset(asset, byShell());
        const double foundMm = referenceSeenMm(asset, result.player());
        QVERIFY(result.figures.error.maxMm <= 0.1 && result.figures.shellErrorMm == result.figures.error.maxMm);
        QVERIFY(foundMm > 1 && std::abs(result.figures.seenErrorMm / foundMm - 1) < 0.01);

        const CompressedClip seen = compressAsset(asset);
        QCOMPARE(faultOf(asset, seen, 0.1), "");
        QVERIFY(seen.figures.error.maxMm > 0.09 && seen.figures.movingRatio() > 2.5);
    }

    void aStandInBodyCoversBonesWithoutAMesh() {
        Asset asset = animated(chain({0, 1}), {sway(1)});
        QVERIFY(compressAsset(asset, byShell()).figures.seenErrorMm > 0.5);
        const CompressedClip result = compressAsset(asset);
        // A hand at the end of the arm, which the encoder was not shown.
        asset.mesh = {{{{0.4F, 0, 0}, {}, {0}, {1}}}, {}, {{1, {}}}, {}};
        QCOMPARE(faultOf(asset, result, 0.1), "");
    }

    void aTravellingLoopSpendsAFineTolerance() {
        const Library library({importAsset(SAMPLES_DIR "/mannequin.glb")});
        const ClipFigures walk = compressClip(library.assetOf(0).rig, library.sample(0), seenWithin(0.01)).figures;
        QVERIFY(walk.error.maxMm > 0.009 && walk.error.maxMm <= 0.01);
    }

    void aSparseClipIsNotInflated() {
        const Asset asset = arm({turns(0, {0, 700.3, 1800}, {0, 120, 10}), turns(1, {0, 33.3, 1800}, {5, 9, 100})});
        const CompressedClip result = compressAsset(asset);
        QCOMPARE(faultOf(asset, result, 0.1), "");
        QVERIFY2(result.figures.bytes < 200, qPrintable(QString::number(result.figures.bytes)));
    }

    void aForcedRateIsReportedApart() {
        const Asset asset = arm({sway(0)});
        Library library({asset});
        library.setFps(0, 7);
        const CompressedClip result = compressClip(asset.rig, library.sample(0), {});
        const ClipFigures& figures = result.figures;
        const double foundMm = referenceSeenMm(asset, result.player());
        QCOMPARE(figures.storedFrameCount, 8U);
        QVERIFY(foundMm > 50 && std::abs(figures.error.maxMm / foundMm - 1) < 0.01);
        QVERIFY(std::abs(figures.resamplingErrorMm.value() - figures.error.maxMm) < 0.005 * foundMm);
        QVERIFY(figures.codecErrorMm() <= 0.1 && !isOverTolerance(asset.rig, figures, {}));
    }

    void aMorphsPrecisionFollowsItsReach() {
        const auto weightError = [](float reachMetres, std::optional<double> ownToleranceMm) {
            Asset asset = animated(chain({0}), {});
            asset.rig.morphs = {{"smile"}};
            asset.clips = {clipOf({baked({Channel::Weight, 0}, 200, 30, [](double t) {
                return TrackValue{static_cast<float>(2 + std::sin(9 * t))};
            })})};
            asset.mesh = {{{{}, {}, {0}, {1}}}, {}, {{0, {}}}, {{{0, {reachMetres, 0, 0}, {}}}}};
            CompressionSettings settings;
            setBoneOverride(settings, {.bone = "smile", .toleranceMm = ownToleranceMm});
            return referenceSeenMm(asset, compressAsset(asset, settings).player()) / 1000 / reachMetres;
        };
        QVERIFY(weightError(1, {}) <= 1e-4);
        QVERIFY(weightError(0.02F, {}) > 1e-3 && weightError(0.02F, {}) <= 5e-3);
        QVERIFY(weightError(1, 10) > 1e-3 && weightError(1, 10) <= 1e-2);
        QVERIFY(weightError(1, 0.01) <= 1e-5);
    }

    void whereFloatsFallShortTheFigureIsStillTrue() {
        Asset asset = arm({baked({Channel::Translation, 0}, 31, 30,
                                 [](double t) { return TrackValue{static_cast<float>(9000 + 7 * t * t)}; })});
        const CompressedClip result = compressAsset(asset);
        QVERIFY(result.figures.error.maxMm > 0.1);
        QVERIFY(result.figures.error.maxMm <= result.figures.shortfall.value().attainableMm);
        QVERIFY(referenceSeenMm(asset, result.player()) <= 2);
    }

    void holdsOnRealCharacters() {
        SKIP_WITHOUT_CORPUS();
        for (const char* file : {"rigs/kaykit_Knight.glb", "rigs/Fox.glb", "rigs/m2m_spider-animations.glb",
                                 "fbx/pab_walk.fbx", "mocap/02_01.bvh"}) {
            const Asset asset = importAsset(corpusFolder() / file);
            const QString fault = faultOf(asset, compressAsset(asset), 0.1, 101);
            QVERIFY2(fault.isEmpty(), qPrintable(file + (": " + fault)));
        }
    }
};

QTEST_APPLESS_MAIN(SeenCodecTest)
#include "seen_codec_test.moc"
