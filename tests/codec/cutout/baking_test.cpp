#include "codec/cutout/bake/baked_rig.h"
#include "codec/cutout/compress.h"
#include "codec/cutout/solve/posed_rig.h"
#include "codec/io/cutout/rig_file.h"
#include "tests/codec/cutout/generated_armatures.h"
#include "tests/codec/cutout/generated_meshes.h"
#include "tests/codec/cutout/pose_checks.h"
#include "tests/codec/io/file_testing.h"

#include <random>

using namespace posepress;
using namespace posepress::cutout;
using namespace posepress::testing;

namespace {

/// Of every mesh that the pose shows, from where the source has its vertices.
double worstVertexPx(const Armature& source, const Animation& animation, float frame, std::span<const Matrix2> bones,
                     runtime::CutoutPose& pose) {
    double worst = 0;
    for (const std::uint16_t image : std::span(pose.images(), source.imageSlots.size())) {
        const std::optional<std::size_t> index = image == noImage ? std::nullopt : source.images[image].mesh;
        if (!index)
            continue;
        const cutout::Mesh& mesh = source.meshes[*index];
        std::vector<runtime::CutoutVertex> drawn(mesh.vertices.size());
        pose.placeImage(image, drawn.data());
        std::vector<double> offsets(2 * mesh.weights.size());
        if (const auto deform = animation.curves.meshes.find(*index); deform != animation.curves.meshes.end())
            deform->second.offsetsAt(valueAt(deform->second.cursor, {frame}, 0), offsets);
        for (std::size_t vertex = 0, weight = 0; vertex < drawn.size(); ++vertex) {
            double x = 0, y = 0;
            for (; weight < mesh.vertices[vertex].weightEnd; ++weight) {
                const cutout::Mesh::Weight& own = mesh.weights[weight];
                const double u = own.x + offsets[2 * weight], v = own.y + offsets[2 * weight + 1];
                x += own.share * (bones[own.bone].a * u + bones[own.bone].c * v + bones[own.bone].x);
                y += own.share * (bones[own.bone].b * u + bones[own.bone].d * v + bones[own.bone].y);
            }
            worst = std::max(worst, std::hypot(x - drawn[vertex].x, y - drawn[vertex].y));
        }
    }
    return worst;
}

using BonesAt = std::function<std::vector<Matrix2>(std::size_t animation, float frame)>;

/// What a game sees of a pack, at random times and in each skin.
double worstSeenPx(const Armature& source, const runtime::CutoutRig& rig, const BonesAt& bonesAt, int timeCount) {
    std::minstd_rand random;
    runtime::CutoutPose pose = restPoseOf(rig);
    double worst = 0;
    for (int time = 0; time < timeCount; ++time) {
        const std::uint32_t index = static_cast<std::uint32_t>(time) % rig.animationCount();
        const Animation& animation = source.animations[index];
        const auto frame =
            static_cast<float>(std::uniform_real_distribution<double>(0, animation.durationFrames)(random));
        const std::vector<Matrix2> wanted = bonesAt(index, frame);
        pose.setSkin(static_cast<std::uint32_t>(random() % source.skins.size()));
        rig.animation(index).samplePose(rig.animation(index).locate(double{frame} / animation.framesPerSecond), pose);
        const Matrix2* bones = pose.solve().bones;
        for (std::size_t bone = 0; bone < wanted.size(); ++bone)
            worst = std::max({worst, distancePx(wanted[bone], bones[bone], source.bones[bone].tipPx),
                              distancePx(wanted[bone], bones[bone], 0, 10)});
        worst = std::max(worst, worstVertexPx(source, animation, frame, wanted, pose));
    }
    return worst;
}

double worstAgainstSolverPx(const Armature& armature, const runtime::CutoutRig& rig, int timeCount) {
    const Armature source = planBaking(armature, {}).source;
    PosedRig posed(source);
    const BonesAt bonesAt = [&](std::size_t animation, float frame) {
        posed.pose(source.animations[animation], {frame});
        return posed.matrices();
    };
    return worstSeenPx(source, rig, bonesAt, timeCount);
}

} // namespace

class BakingTest : public QObject {
    Q_OBJECT

private slots:
    /// The sampler shares no code with the baker.
    void holdsEveryVertexAgainstTheTimelines() {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            const Armature source = randomMeshRig(seed, 6);
            const TimelineSampler sampler(source);
            TimelineSampler::Pose pose = sampler.makePose();
            const BonesAt bonesAt = [&](std::size_t animation, float frame) {
                sampler.sample(animation, frame, pose);
                return pose.bones;
            };
            const double tolerancePx = seed % 2 == 0 ? 0.1 : 2;
            const CompressedCutout result = compressArmature(source, {Precision::Tolerance, tolerancePx});
            const double seenPx = worstSeenPx(source, *result.decoded, bonesAt, 3000);
            QVERIFY2(seenPx <= tolerancePx && result.maxErrorPx() <= tolerancePx,
                     qPrintable(QString("%1: %2").arg(seed).arg(seenPx)));
            QVERIFY2(seenPx <= 1.05 * result.maxErrorPx() && seenPx > 0.5 * result.maxErrorPx(),
                     qPrintable(QString("%1: %2").arg(seed).arg(seenPx)));
            QVERIFY(result.bytes.size() < result.exactBytes);
        }
    }

    void holdsEveryVertexUnderConstraints() {
        for (unsigned seed = 1; seed <= 6; ++seed) {
            const Armature source = randomConstrainedRig(seed);
            const CompressedCutout result = compressArmature(source, {Precision::Tolerance, 0.5});
            const double seenPx = worstAgainstSolverPx(source, *result.decoded, 3000);
            QVERIFY2(seenPx <= 0.5 && seenPx > 0.2, qPrintable(QString("%1: %2").arg(seed).arg(seenPx)));
        }
    }

    /// The target comes within reach for a fifth of a frame, between two of the first samples.
    void followsALimbThatBendsOnlyForAnInstant() {
        Armature limb{.name = "limb",
                      .bones = {{"upper"}, {.name = "lower", .parent = 0, .x = 100, .tipPx = 100}, {"target"}},
                      .constraints = {{"reach", {0, 1}, IkConstraint{2}, {1, 0, 1}}}};
        const auto reachAt = [](double frame) { return 199.8 + 20 * (frame - 0.375) * (frame - 0.375); };
        limb.animations.emplace_back(Animation{"dip", 30, 1}).curves.bones[2][X] = {
            {0, reachAt(0), Easing::Kind::Bezier, {1.0 / 3, reachAt(0) - 5}, {2.0 / 3, reachAt(1) - 25.0 / 3}},
            {1, reachAt(1)}};
        const CompressedCutout result = compressArmature(limb, {});
        VERIFY_NEAR(Player(*result.decoded).at(0.375).bones[1].y, -std::sqrt(100 * 100 - 99.9 * 99.9), 0.25);
    }

    void reportsWhatEachPrecisionLoses() {
        const Armature koi = readRigFile(SAMPLES_DIR "/koi.json").choose({}).armature;
        std::size_t largerBytes = ~std::size_t{0};
        for (const Settings& settings :
             {Settings{Precision::Exact}, {Precision::Tolerance, 0.05}, {Precision::Bits, 1, 4, 4, 4}}) {
            const CompressedCutout result = compressArmature(koi, settings);
            VERIFY_NEAR(worstAgainstSolverPx(koi, *result.decoded, 4000) / result.maxErrorPx(), 0.9, 0.15);
            QVERIFY(result.bytes.size() < std::exchange(largerBytes, result.bytes.size()));
            QVERIFY(settings.precision != Precision::Exact ||
                    (result.maxErrorPx() < 0.01 && result.bytes == packExactly(koi)));
        }
    }

    void keepsColoursImagesAndOrder() {
        const Armature source = randomMeshRig(3, 6);
        const TimelineSampler sampler(source);
        TimelineSampler::Pose wanted = sampler.makePose();
        const CompressedCutout result = compressArmature(source, {Precision::Tolerance, 50});
        Player player(*result.decoded);
        for (float frame = 0; frame <= source.animations[0].durationFrames; frame += 0.25F) {
            sampler.sample(0, frame, wanted);
            const runtime::CutoutFrame got = player.at(frame);
            for (std::size_t slot = 0; slot < wanted.images.size(); ++slot) {
                QVERIFY(got.images[slot] == wanted.images[slot] && got.drawOrder[slot] == wanted.drawOrder[slot]);
                for (std::uint32_t channel = 0; channel < 8; ++channel)
                    VERIFY_NEAR(format::colourChannel(got.colours[slot], channel),
                                std::clamp(wanted.colours[slot][channel], channel < 4 ? 0.0F : -255.0F, 255.0F), 1);
            }
        }
    }

    void givesTheSameBytesOnAnyNumberOfThreads() {
        const Armature source = randomConstrainedRig(2);
        QCOMPARE(compressArmature(source, {}, {1}).bytes, compressArmature(source, {}, {3}).bytes);
    }

    void saysWhenFloatsCannotHoldATolerance() {
        Armature far = turningArm({{0, {0}}, {10, {3}}});
        far.bones[0].tipPx = 900'000;
        far.hasFreeCurves = true;
        VERIFY_CONTAINS(errorOf([&] {
                            std::ignore = compressArmature(far, {Precision::Tolerance, 0.01});
                        }),
                        "no pack holds the animation 'turn' within 0.01 px: the bone 'arm' stays");
    }

    void canBeCancelled() {
        const std::atomic<bool> cancelled = true;
        QVERIFY_THROWS_EXCEPTION(Cancelled,
                                 std::ignore = compressArmature(randomConstrainedRig(1), {}, {1, &cancelled}));
    }
};

QTEST_GUILESS_MAIN(BakingTest)
#include "baking_test.moc"
