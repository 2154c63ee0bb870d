#include "codec/core/error.h"
#include "codec/cutout/compress.h"
#include "codec/cutout/pack_writer.h"
#include "tests/codec/cutout/generated_armatures.h"
#include "tests/codec/cutout/pose_checks.h"

#include <QTest>

#include <numbers>
#include <random>

using namespace posepress;
using namespace posepress::cutout;
using namespace posepress::testing;
using runtime::BoneValue;

namespace {

constexpr float fullTurn = 2 * std::numbers::pi_v<float>;
const Easing easeInOut{Easing::Kind::Bezier, {{0, 0}, {0.42, 0}, {0.58, 1}, {1, 1}}};

/// The furthest that a joint, a tip or a corner of an image is from its place. It shares no code with the gauge.
double worstErrorPx(const Armature& armature, const Matrix2* expected, const Matrix2* found) {
    double worst = 0;
    for (std::size_t bone = 0; bone < armature.bones.size(); ++bone)
        for (const float u : {0.0F, armature.bones[bone].tipPx})
            worst = std::max(worst, distancePx(expected[bone], found[bone], u, 10));
    for (const Image& image : armature.images) {
        const std::size_t bone = armature.imageSlots[image.slot].bone;
        for (const float u : {0.0F, image.width})
            for (const float v : {0.0F, image.height})
                worst = std::max(worst, distancePx(multiply2(expected[bone], image.toBone),
                                                   multiply2(found[bone], image.toBone), u, v));
    }
    return worst;
}

bool haveSameSlots(const TimelineSampler::Pose& expected, const runtime::CutoutFrame& found, float marginLevels) {
    for (std::size_t slot = 0; slot < expected.images.size(); ++slot) {
        for (std::uint32_t channel = 0; channel < 8; ++channel) {
            // A curve may overshoot what a colour can be.
            const float level = std::clamp(expected.colours[slot][channel], channel < 4 ? 0.0F : -255.0F, 255.0F);
            if (std::abs(format::colourChannel(found.colours[slot], channel) - level) > marginLevels)
                return false;
        }
    }
    return std::equal(expected.images.begin(), expected.images.end(), found.images) &&
           std::equal(expected.drawOrder.begin(), expected.drawOrder.end(), found.drawOrder);
}

} // namespace

class CutoutTest : public QObject {
    Q_OBJECT

private slots:
    void keepsTheMotionOfTheTimelines() {
        for (unsigned seed = 0; seed < 40; ++seed) {
            const Armature armature = randomRig(seed, 1 + seed % 14);
            const runtime::CutoutRig rig = openCutout(packExactly(armature));
            const TimelineSampler reference(armature);
            TimelineSampler::Pose expected = reference.makePose();
            Player player(rig);
            for (std::uint32_t animation = 0; animation < rig.animationCount(); ++animation) {
                // On whole frames, where steps fall, and between them.
                for (std::uint32_t eighth = 0; eighth <= 8 * armature.animations[animation].durationFrames; ++eighth) {
                    const float frame = static_cast<float>(eighth) / 8 - (eighth % 8 == 0 ? 0 : 0.03125F);
                    reference.sample(animation, frame, expected);
                    const runtime::CutoutFrame found = player.at(frame, animation);
                    const QString place =
                        QString("seed %1, animation %2, frame %3").arg(seed).arg(animation).arg(frame);
                    const double errorPx = worstErrorPx(armature, expected.bones.data(), found.bones);
                    QVERIFY2(errorPx < 0.03, qPrintable(place + QString(": %1 px").arg(errorPx)));
                    QVERIFY2(haveSameSlots(expected, found, 0.51F), qPrintable(place));
                }
            }
        }
    }

    void splitsACurveWhereAnotherBoneHasAKey() {
        Armature armature = turningArm({{0, {0}, easeInOut}, {20, {1}}});
        const runtime::CutoutRig whole = openCutout(packExactly(armature));
        armature.bones.push_back({"other", 0});
        armature.animations[0].bones[1].scale = {{0, {1, 1}}, {3, {2, 1}}, {11, {1, 1}}};
        const runtime::CutoutRig split = openCutout(packExactly(armature));

        QCOMPARE(whole.animation(0).keyPoseCount(), 2U);
        QCOMPARE(split.animation(0).keyPoseCount(), 4U);
        QCOMPARE(split.animation(0).keyPoseFrame(2), 11.0F);
        // The curve that CSS calls ease-in-out, a quarter of the way.
        VERIFY_NEAR(Player(split).valueAt(5, BoneValue::Angle), 0.129162, 2e-6);
        for (int tenth = 0; tenth <= 200; ++tenth)
            VERIFY_NEAR(Player(split).valueAt(tenth / 10.0, BoneValue::Angle),
                        Player(whole).valueAt(tenth / 10.0, BoneValue::Angle), 2e-6);
    }

    void followsCurvesWithVerticalTangents() {
        for (const auto& [first, second] : {std::pair<CurvePoint, CurvePoint>{{0, 1}, {1, 0}},
                                            {{1, 0}, {0, 1}},
                                            {{0, 1}, {0, 1}},
                                            {{1, 0}, {1, 0}}}) {
            const Armature armature =
                turningArm({{0, {0}, {Easing::Kind::Bezier, {{0, 0}, first, second, {1, 1}}}}, {8, {1}}});
            const runtime::CutoutRig rig = openCutout(packExactly(armature));
            const TimelineSampler reference(armature);
            TimelineSampler::Pose expected = reference.makePose();
            for (const float frame : {0.001F, 0.5F, 3.9F, 4.01F, 7.0F, 7.99F}) {
                reference.sample(0, frame, expected);
                VERIFY_NEAR(Player(rig).valueAt(frame, BoneValue::Angle), expected.angles[0], 1e-4);
            }
        }
    }

    void leavesOutKeysThatChangeNothing() {
        const Armature armature = turningArm({{0, {1}}, {2, {1}}, {4, {1}}, {6, {2}}, {7, {2}}, {9, {2}}});
        QCOMPARE(toKeyPoses(armature).animations[0].frames, (std::vector<float>{0, 4, 6, 9}));
    }

    void keepsTurnsOfMoreThanAFullCircle() {
        const Armature armature = turningArm({{0, {0}}, {10, {-3.5F * fullTurn}}});
        for (const Precision precision : {Precision::Exact, Precision::Bits, Precision::Tolerance}) {
            const CompressedCutout result = compressArmature(armature, {precision});
            Player player(*result.decoded);
            VERIFY_NEAR(player.valueAt(5, BoneValue::Angle), -1.75 * fullTurn, 0.003);
            VERIFY_NEAR(player.at(5).bones[0].b, 1, 1e-5);
        }
    }

    void hasAnAccurateSineAndCosine() {
        const runtime::CutoutRig rig = openCutout(packExactly(turningArm({{0, {0}}})));
        runtime::CutoutPose pose = restPoseOf(rig);
        for (int i = -20'000; i <= 20'000; ++i) {
            const float angle = pose.values(BoneValue::Angle)[0] = static_cast<float>(i) * 0.0314F;
            const Matrix2 matrix = pose.solve().bones[0];
            VERIFY_NEAR(std::hypot(matrix.a - std::cos(double{angle}), matrix.b - std::sin(double{angle})), 0, 4e-7);
        }
    }

    void makesRootsOnlyOfBonesThatTranslate() {
        Armature armature = turningArm({{0, {0}}, {4, {1}}});
        armature.bones.insert(armature.bones.end(), {{"still", 0, 3, 4}, {"sliding", 0, 3, 4}});
        armature.animations[0].bones[1].position = {{0, {3, 4}}, {4, {3, 4}}};
        armature.animations[0].bones[2].position = {{0, {3, 4}}, {4, {7, 4}}};
        const runtime::CutoutRig rig = openCutout(packExactly(armature));
        QCOMPARE(rig.rootCount(), 2U);
        QCOMPARE(rig.bone(1).root, runtime::notFound);
        QCOMPARE(rig.bone(2).root, 1);
        QCOMPARE(rig.bone(2).parent, 0);
        QCOMPARE(Player(rig).valueAt(2, BoneValue::Length, 1), 5.0F);
        QCOMPARE(Player(rig).valueAt(2, BoneValue::PositionX, 1), 5.0F);
    }

    void holdsTheToleranceBetweenKeys() {
        std::mt19937 random;
        for (unsigned seed = 100; seed < 118; ++seed) {
            const Armature armature = randomRig(seed, 2 + seed % 8, 1);
            const double tolerancePx = std::array{0.02, 0.25, 4.0}[seed % 3];
            const CompressedCutout result = compressArmature(armature, {Precision::Tolerance, tolerancePx});
            QVERIFY(result.maxErrorPx() <= tolerancePx);
            QVERIFY(result.maxErrorPx() > tolerancePx / 10);
            QVERIFY(result.bytes.size() < result.exactBytes);

            const TimelineSampler reference(armature);
            TimelineSampler::Pose expected = reference.makePose();
            Player exact(*result.exact), decoded(*result.decoded);
            double worstPx = 0;
            for (int draw = 0; draw < 3000; ++draw) {
                const float frame =
                    static_cast<float>(random() %
                                       (static_cast<std::uint32_t>(armature.animations[0].durationFrames) << 12U)) /
                    4096;
                const runtime::CutoutFrame found = decoded.at(frame);
                worstPx = std::max(worstPx, worstErrorPx(armature, exact.at(frame).bones, found.bones));
                reference.sample(0, frame, expected);
                QVERIFY(haveSameSlots(expected, found, 1.01F));
            }
            QVERIFY2(
                worstPx <= std::min(tolerancePx, result.maxErrorPx() * 1.01),
                qPrintable(QString("seed %1: %2 px, reported as %3").arg(seed).arg(worstPx).arg(result.maxErrorPx())));
        }
    }

    void flipsAChildAtTheSameInstantOnceQuantized() {
        Armature armature = turningArm({{0, {0}}, {10, {0}}});
        armature.bones.push_back({.name = "child", .parent = 0, .x = 50, .tipPx = 80, .inheritsScale = false});
        armature.animations[0].bones[0].scale = {{0, {1.013F, 1}}, {10, {-0.77F, 1}}};
        const CompressedCutout result = compressArmature(armature, {Precision::Tolerance, 2});
        Player exact(*result.exact), decoded(*result.decoded);
        const double crossing = 10 * 1.013 / 1.783;
        QVERIFY(exact.at(crossing - 0.001).bones[1].a > 0.99F && exact.at(crossing + 0.001).bones[1].a < -0.99F);
        for (int i = -1000; i <= 1000; ++i)
            QVERIFY(distancePx(exact.at(crossing + i * 1e-6).bones[1], decoded.at(crossing + i * 1e-6).bones[1], 80) <=
                    2);
    }

    void staysWithinItsBits() {
        std::mt19937 random;
        for (int bits = 2; bits <= 24; ++bits) {
            Keys keys;
            for (int frame = 0; frame < 256; ++frame)
                keys.push_back({static_cast<double>(frame), {0.3F + static_cast<float>(random() % 1000) / 999}});
            const CompressedCutout result = compressArmature(turningArm(keys), {Precision::Bits, 1, bits});
            // Beside its value, a key pose takes ten bits for its time, curve and images.
            VERIFY_NEAR(static_cast<double>(result.animations[0].bytes), 32 * (bits + 10) + 26, 5);
            const double halfStep = 0.5 * 1.125 / (std::ldexp(1, bits) - 2);
            Player player(*result.decoded);
            for (const Key& key : keys)
                VERIFY_NEAR(player.valueAt(key.frame, BoneValue::Angle), key.values[0], halfStep + 3e-7);
        }
    }

    void givesTheSameBytesOnAnyNumberOfThreads() {
        const Armature armature = randomRig(7, 5, 4);
        QCOMPARE(compressArmature(armature, {}, {1}).bytes, compressArmature(armature, {}, {3}).bytes);
    }

    void opensALargeRigWithLittleMotion() {
        Keys keys;
        for (int frame = 0; frame < 100; ++frame)
            keys.push_back({static_cast<double>(frame), {static_cast<float>(frame % 2)}});
        Armature armature = turningArm(keys);
        armature.bones.resize(cutout::limits::bones, {"leaf", 0, 5});
        const runtime::CutoutRig rig = openCutout(packExactly(armature));
        VERIFY_NEAR(Player(rig).at(51).bones[cutout::limits::bones - 1].y, 5 * std::sin(1.0), 1e-5);
    }

    void refusesWhatWouldTakeTooLongAndCanBeCancelled() {
        Armature lengthy = turningArm({{0, {0}}, {cutout::limits::frames, {1}}});
        lengthy.bones.resize(100, {"leaf", 0});
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = compressArmature(lengthy, {}));
        Armature huge = turningArm({{0, {0}}, {1, {1}}});
        for (std::size_t bone = 0; bone < 8; ++bone)
            huge.bones.push_back({.name = "growing", .parent = bone, .scaleX = 1e6F, .scaleY = 1e6F});
        QVERIFY_THROWS_EXCEPTION(Error, std::ignore = compressArmature(huge, {}));
        const std::atomic<bool> cancelled = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled, std::ignore = compressArmature(randomRig(1, 3), {}, {1, &cancelled}));
    }
};

QTEST_APPLESS_MAIN(CutoutTest)
#include "cutout_test.moc"
