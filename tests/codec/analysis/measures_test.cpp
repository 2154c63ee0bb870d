#include "codec/analysis/bone_curves.h"
#include "codec/analysis/error_modes.h"
#include "codec/analysis/exaggeration.h"
#include "codec/analysis/mesh_shells.h"
#include "codec/analysis/tradeoff.h"
#include "codec/clip/seen/body.h"
#include "codec/pipeline/clips/pack_analysis.h"
#include "tests/codec/analysis/staged_damage.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// For chain({0, 1}): a vertex 0.2 m up from the first joint, one 2 m past the second, and one at the second joint that
/// is shared 3 to 1. A morph target lifts the first vertex by 0.5 m.
Mesh armMesh() {
    Matrix intoSecond;
    intoSecond.m[12] = -1;
    return {{{{0, 0.2F, 0}, {}, {0}, {1}}, {{3, 0, 0}, {}, {1}, {1}}, {{1, 0, 0}, {}, {1, 0}, {0.25F, 0.75F}}},
            {0, 1, 2},
            {{0, {}}, {1, intoSecond}},
            {{{0, {0, 0.5F, 0}, {}}}}};
}

Rig armRig() {
    Rig rig = chain({0, 1});
    rig.morphs = {{"lift"}};
    return rig;
}

StagedDamage onArmSkin(StagedDamage staged) {
    staged.original.origin.body = std::make_shared<const Body>(staged.rig, std::make_shared<const Mesh>(armMesh()));
    staged.settings.measure = Measure::Seen;
    return staged;
}

ErrorMap armSkinErrors(const StagedDamage& staged) {
    return measureSkinError(onArmSkin(staged).decoding());
}

Matrix matrixOf(const TrackValue& rotation, Vec3 translation, Vec3 scale = {1, 1, 1}) {
    return runtime::toMatrix({std::bit_cast<Quat>(rotation), translation, scale});
}

bool areNear(const Matrix& a, const Matrix& b) {
    return std::equal(std::begin(a.m), std::end(a.m), b.m, [](float x, float y) { return isNear(x, y); });
}

} // namespace

class MeasuresTest : public QObject {
    Q_OBJECT

private slots:
    void turnsAddUpAlongAChain() {
        const StagedDamage staged(chain({0, 1, 1}), clipOf({}), [](Clip& clip) {
            setValue(clip, {Channel::Rotation, 0}, 0, turn(2));
            setValue(clip, {Channel::Rotation, 1}, 0, turn(3));
            setValue(clip, {Channel::Rotation, 2}, 0, turn(355));
        });
        const std::vector<float> degrees = measureRotationError(staged.decoding()).errorsDegrees;
        QVERIFY(isNear(degrees[0], 2) && isNear(degrees[1], 5) && isNear(degrees[2], 0));
    }

    void skinErrorIsThatOfTheVertices() {
        const StagedDamage turned(armRig(), clipOf({}), [](Clip& clip) {
            setValue(clip, {Channel::Rotation, 1}, 0, turn(60));
        });
        const ErrorMap turnedMap = armSkinErrors(turned);
        QVERIFY(isNear(turnedMap.atMm(0, 0), 0) && isNear(turnedMap.atMm(0, 1), 2000, 0.01));

        const StagedDamage moved(armRig(), clipOf({}), [](Clip& clip) { clip.pose(0)[1].translation.z = 0.004F; });
        const ErrorMap movedMap = armSkinErrors(moved);
        QVERIFY(isNear(movedMap.atMm(0, 0), 1) && isNear(movedMap.atMm(0, 1), 4) && isNear(movedMap.atMm(0, 2), 0));

        const StagedDamage morphed(armRig(), clipOf({}), [](Clip& clip) { clip.weights[0] = 0.01F; });
        const ErrorMap morphedMap = armSkinErrors(morphed);
        QVERIFY(isNear(morphedMap.atMm(0, 0), 5) && isNear(morphedMap.atMm(0, 1), 0) &&
                isNear(morphedMap.atMm(0, 2), 5));
    }

    void shellsComeFromTheFurthestVertex() {
        Rig rig = armRig();
        rig.bones.push_back({"socket", 1});
        CompressionSettings settings;
        setBoneOverride(settings, {.bone = "b1", .toleranceMm = 0.5});
        settings = withMeshShells(settings, rig, armMesh());
        QCOMPARE(shellDistancesMetres(rig, settings), (std::vector{1.0, 2.0, 0.03}));
        QCOMPARE(boneOverride(settings, "b1").toleranceMm, 0.5);
    }

    void blameAddsUpToTheError() {
        // Up 5 mm, sideways and back again, and down 2 mm.
        const StagedDamage staged(chain({0, 1, 1, 1}), clipOf({}), [](Clip& clip) {
            clip.pose(0)[0].translation.y = 0.005F;
            clip.pose(0)[1].translation.z = 0.004F;
            clip.pose(0)[2].translation = {1, -0.002F, -0.004F};
        });
        const std::vector<Blame> blames = blameAncestors(staged.decoding(), 3, 0);
        const std::array<Blame, 4> wanted{{{0, 5, 5}, {1, 0, 4}, {2, -2, std::sqrt(20.0)}, {3, 0, 0}}};
        QVERIFY(
            std::equal(blames.begin(), blames.end(), wanted.begin(), wanted.end(), [](const Blame& a, const Blame& b) {
                return a.row == b.row && isNear(a.shareMm, b.shareMm) && isNear(a.movesMm, b.movesMm);
            }));
    }

    void blameGoesByTheWorstVertex() {
        const StagedDamage staged = onArmSkin({armRig(), clipOf({}), [](Clip& clip) {
                                                   clip.pose(0)[0].translation.y = 0.002F;
                                                   clip.weights[0] = 0.01F;
                                               }});
        const std::vector<Blame> blames = blameAncestors(staged.decoding(), 0, 0);
        QCOMPARE(blames.size(), 2U);
        QVERIFY(blames[0].row == 2 && isNear(blames[0].shareMm, 5) && blames[1].row == 0 &&
                isNear(blames[1].shareMm, 2));
    }

    void blameOfRealErrorsAddsUpToo() {
        const Library library({swayingFigure(20, 30)});
        CompressionSettings settings = settingsFor(Codec::Quantized);
        settings.quantizedBits.rotation = 5;
        ResultCache cache;
        const PackAnalysis analysis = analyzePack({&library, {0}, settings}, cache);
        double sumMm = 0;
        for (const Blame& blame : analysis.clips[0].blames)
            sumMm += blame.shareMm;
        QVERIFY(sumMm > 5 && isNear(sumMm, analysis.pack.clips[0].error.maxMm));
        QVERIFY(analysis.clips[0].isOverTolerance);
        QVERIFY(!analyzePack({&library, {0}}, cache).clips[0].isOverTolerance);
    }

    void bytesGoToTheirTracks() {
        const Asset asset = everyKindOfTrack(80);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        const ByteUse fixed = byteUse(asset.rig, compressClip(asset.rig, clip, settingsFor(Codec::Quantized)).figures);
        // A description, two floats of range for each component, and 16 bits of it a frame.
        QCOMPARE(fixed.rows[1].rotation, 4 + 4 * (8 + 2 * 80.0));
        QCOMPARE(fixed.rows[1].translation, 0.0);
        QCOMPARE(fixed.rows[12].scale, 4 + 8 + 2 * 80.0);
        QCOMPARE(fixed.rows[13].weight, 4 + 8 + 2 * 80.0);
        QCOMPARE(fixed.overhead, 16 + 2.0);

        const ClipFigures figures = compressClip(asset.rig, clip, {}).figures;
        const ByteUse adaptive = byteUse(asset.rig, figures);
        QVERIFY(adaptive.overhead > 26 && adaptive.overhead < 0.1 * static_cast<double>(figures.bytes));
        // A hinge has one lane where its neighbour has three.
        QVERIFY(adaptive.rows[2].rotation < adaptive.rows[1].rotation / 2);
        QCOMPARE(adaptive.rows[15].total(), 0.0);
    }

    void curvesRunOnPastAWholeTurn() {
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const Vec3 direction{axis == 0 ? 1.0F : 0, axis == 1 ? 1.0F : 0, axis == 2 ? 1.0F : 0};
            const Curve spin =
                baked({Channel::Rotation, 0}, 31, 30, [&](double t) { return turn(510 * t, direction); });
            const StagedDamage staged(chain({0}), clipOf({spin}),
                                      [&](Clip& clip) { setValue(clip, spin.track, 30, turn(512, direction)); });
            const std::vector<CurvePair> curves = trackCurves(staged.decoding(), spin.track);
            for (std::size_t component = 0; component < 3; ++component) {
                QVERIFY(isNear(curves[component].original[30], component == axis ? 510 : 0));
                QVERIFY(isNear(curves[component].decoded[30], component == axis ? 512 : 0));
            }
        }
    }

    void eulerAnglesTurnAboutXFirst() {
        // 90 degrees about x and then 90 about z take x to y, y to z and z to x.
        const Curve held = baked({Channel::Rotation, 0}, 1, 30, [](double) { return turn(120, {1, 1, 1}); });
        const StagedDamage staged(chain({0.25F}), clipOf({held}), [](Clip&) {});
        const std::vector<CurvePair> curves = trackCurves(staged.decoding(), held.track);
        QVERIFY(isNear(curves[0].original[0], 90) && isNear(curves[1].original[0], 0) &&
                isNear(curves[2].original[0], 90));
        QCOMPARE(trackCurves(staged.decoding(), {Channel::Translation, 0})[0].decoded[0], 25.0F);
    }

    void aPathFollowsTheJoint() {
        const StagedDamage staged(
            chain({1, 2}), clipOf({baked({Channel::Rotation, 0}, 31, 30, [](double t) { return turn(90 * t); })}),
            [](Clip&) {});
        const std::vector<Vec3> path =
            jointPath(staged.stored.pack.skeleton(), staged.stored.player(), staged.original.timing(), 1, 10, 30);
        QCOMPARE(path.size(), 21U);
        QVERIFY(isNear(path.front().y, 1) && isNear(path.back().x, 1) && isNear(path.back().y, 2));
    }

    void exaggerationGrowsMovesAndTurnsWithoutShear() {
        const Matrix original = matrixOf(turn(30), {1, 2, 3}, {2, 2, 2});
        const Matrix decoded = matrixOf(turn(30.1), {1.001F, 2, 3}, {2.002F, 2.002F, 2.002F});
        QVERIFY(areNear(exaggerate(original, decoded, 100), matrixOf(turn(40), {1.1F, 2, 3}, {2.2F, 2.2F, 2.2F})));
        QVERIFY(areNear(exaggerate(original, decoded, 1000), matrixOf(turn(75), {2, 2, 3}, {3, 3, 3})));
        const Matrix hidden = matrixOf(turn(0), {1, 0, 0}, {0, 0, 0});
        QVERIFY(areNear(exaggerate(hidden, hidden, 1000), hidden));
    }

    void aSpikeSurvivesShortening() {
        ErrorMap map{10000, 2, std::vector<float>(20000)};
        map.errorsMm[2 * 7777 + 1] = 9;
        const ErrorSummary summary = summarize(shortened(map, 100));
        QVERIFY(summary.maxMm == 9 && summary.worstFrame == 77 && summary.worstRow == 1);
    }

    void tradeoffCurvesTradeBytesForError() {
        const Asset asset = swayingFigure(10, 40);
        const Clip clip = resample(asset.rig, asset.clips[0]);
        for (const Codec codec : {Codec::Quantized, Codec::SmallestThree, Codec::Adaptive}) {
            TradeoffPoint before{{}, 0, HUGE_VAL};
            for (const CompressionSettings& settings : tradeoffSettings(settingsFor(codec))) {
                const TradeoffPoint point =
                    tradeoffPoint(settings, compressClip(asset.rig, clip, settings).figures).value();
                QVERIFY(point.settings.codec == codec && point.bytes > before.bytes &&
                        point.maxErrorMm < before.maxErrorMm);
                before = point;
            }
            QVERIFY(before.maxErrorMm < 0.01);
        }
    }
};

QTEST_APPLESS_MAIN(MeasuresTest)
#include "measures_test.moc"
