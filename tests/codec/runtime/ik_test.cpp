#include "tests/codec/runtime/posed_figure.h"
#include "tests/support/seen_reference.h"

#include <posepress/ik.h>

#include <QTest>

#include <random>

using namespace posepress;
using namespace posepress::testing;
using Eigen::Vector3d;
using runtime::AimIk;
using runtime::IkStatus;
using runtime::TwoBoneIk;

namespace {

/// A hip, a thigh of 0.5 with a twist bone halfway, a shin of 0.4 and a foot, all along x.
struct Leg {
    static constexpr std::uint32_t root = 1, middle = 3, end = 4;

    template <typename Goal>
    IkStatus solve(const Goal& goal) {
        std::vector<Matrix> matrices(local.size());
        figure.skeleton().localToWorld(local.data(), matrices.data());
        const IkStatus status = runtime::solve(figure.skeleton(), goal, local.data(), matrices.data());
        if (!isNear(toAffine(matrices.back()), figure.world(local).back()))
            qFatal("The matrices are not those of the pose");
        return status;
    }
    [[nodiscard]] Vector3d joint(std::uint32_t bone) const { return figure.world(local)[bone].translation(); }

    PosedFigure figure{animated(chain({0, 0.1F, 0.25F, 0.25F, 0.4F}), {})};
    std::vector<Transform> local = figure.pose(0);
};

class Draws {
public:
    double number() { return std::uniform_real_distribution<double>(-1, 1)(random_); }
    Vector3d direction() { return Vector3d{number(), number(), number()}.normalized(); }
    Quat rotation(double degrees) { return std::bit_cast<Quat>(turn(degrees * number(), toVec3(direction()))); }

    /// Bent at random, under a hip that is turned, scaled and sometimes mirrored.
    void pose(Leg& leg) {
        leg.local[0] = {rotation(180), {3, 1, -2}, {number() < 0 ? -2.0F : 2.0F, 2, 2}};
        leg.local[Leg::root].rotation = rotation(180);
        leg.local[Leg::middle].rotation = rotation(120);
    }

private:
    std::mt19937 random_{3};
};

} // namespace

class IkTest : public QObject {
    Q_OBJECT

private slots:
    void aLimbReachesAndFacesItsPole() {
        Draws draws;
        Leg leg;
        for (int trial = 0; trial < 300; ++trial) {
            draws.pose(leg);
            const Vector3d root = leg.joint(Leg::root);
            const Vector3d along = draws.direction();
            const Vector3d side = along.cross(draws.direction()).normalized();
            const Vector3d target = root + along * (1 + 0.79 * draws.number());
            TwoBoneIk limb{Leg::root, Leg::middle, Leg::end, toVec3(target)};
            if (trial % 2 == 0)
                limb.pole = toVec3(root + side + along * draws.number());
            QCOMPARE(leg.solve(limb), IkStatus::Reached);
            QVERIFY((leg.joint(Leg::end) - target).norm() < 5e-5);
            const Vector3d knee = leg.joint(Leg::middle) - root;
            QVERIFY(!limb.pole || (knee - along * knee.dot(along)).normalized().dot(side) > 0.9999);
        }
    }

    void aStraightLimbBendsAboutItsHingeOrTowardsItsPole() {
        for (const float sense : {1.0F, -1.0F}) {
            Leg hinged, led;
            QCOMPARE(hinged.solve(TwoBoneIk{Leg::root, Leg::middle, Leg::end, {0.7F, 0, 0}, {}, Vec3{0, 0, sense}}),
                     IkStatus::Reached);
            QVERIFY(hinged.local[Leg::middle].rotation.z * sense > 0.1F &&
                    hinged.joint(Leg::middle).y() * sense < -0.1);
            QCOMPARE(led.solve(TwoBoneIk{Leg::root, Leg::middle, Leg::end, {0.7F, 0, 0}, Vec3{0, 0, sense}}),
                     IkStatus::Reached);
            QVERIFY(led.joint(Leg::middle).z() * sense > 0.1 &&
                    (led.joint(Leg::end) - Vector3d(0.7, 0, 0)).norm() < 1e-5);
        }
    }

    void aLimbComesAsNearAsItCan() {
        const std::pair<Vec3, Vector3d> cases[] = {{{-5, 0, 0}, {-0.8, 0, 0}}, {{0.1F, 0.01F, 0}, {0.1, 0.1, 0}}};
        for (const auto& [target, nearest] : cases) {
            Leg leg;
            QCOMPARE(leg.solve(TwoBoneIk{Leg::root, Leg::middle, Leg::end, target}), IkStatus::OutOfReach);
            QVERIFY((leg.joint(Leg::end) - nearest).norm() < 1e-4);
        }
    }

    void aSoftReachDoesNotSnapStraight() {
        const auto bendAfter = [](runtime::Reach reach, float bentDegrees, float further) {
            Leg leg;
            leg.local[Leg::middle].rotation = std::bit_cast<Quat>(turn(bentDegrees));
            const Vector3d toEnd = leg.joint(Leg::end) - leg.joint(Leg::root);
            const Vector3d target = leg.joint(Leg::end) + toEnd.normalized() * further;
            leg.solve(TwoBoneIk{
                .root = Leg::root, .middle = Leg::middle, .end = Leg::end, .target = toVec3(target), .reach = reach});
            return leg.local[Leg::middle].rotation.z;
        };
        QVERIFY(std::abs(bendAfter(runtime::Reach::Soft, 70, 0.01F) - bendAfter(runtime::Reach::Exact, 70, 0.01F)) <
                1e-3F);
        QVERIFY(std::abs(bendAfter(runtime::Reach::Exact, 2, 0.0002F)) < 1e-3F);
        QVERIFY(bendAfter(runtime::Reach::Soft, 2, 0.0002F) > 0.01F);
    }

    void aimsWithItsUpUpright() {
        Draws draws;
        Leg leg;
        for (int trial = 0; trial < 200; ++trial) {
            draws.pose(leg);
            const Vector3d along = trial % 10 == 0
                                       ? Vector3d(-leg.figure.world(leg.local)[Leg::middle].linear().col(2) / 2)
                                       : draws.direction();
            QCOMPARE(leg.solve(AimIk{.bone = Leg::middle,
                                     .target = toVec3(leg.joint(Leg::middle) + 4 * along),
                                     .upright = Vec3{0, 1, 0}}),
                     IkStatus::Reached);
            const Eigen::Matrix3d axes = leg.figure.world(leg.local)[Leg::middle].linear() / 2;
            QVERIFY((axes.col(2) - along).norm() < 1e-4);
            QVERIFY((axes.col(1) - (Vector3d::UnitY() - along * along.y()).normalized()).norm() < 1e-3);
        }
    }

    void weightsAndLimitsTurnPartOfTheWay() {
        Leg weighted, limited, untouched;
        weighted.solve(AimIk{.target = {0, 1, 0}, .forward = {1, 0, 0}, .weight = 1.0F / 3});
        QCOMPARE(limited.solve(AimIk{.target = {0, 1, 0}, .forward = {1, 0, 0}, .maxRadians = 0.5235988F}),
                 IkStatus::OutOfReach);
        for (const Leg* leg : {&weighted, &limited})
            QVERIFY(isNear(toAffine(leg->local[0]), toAffine(Transform{std::bit_cast<Quat>(turn(30)), {}})));
        untouched.solve(
            TwoBoneIk{.root = Leg::root, .middle = Leg::middle, .end = Leg::end, .target = {0, 0.5F, 0}, .weight = 0});
        QVERIFY(areEqual(untouched.local, untouched.figure.pose(0)));
    }

    void refusesWhatIsNoLimb() {
        Leg leg;
        for (const TwoBoneIk& limb : {TwoBoneIk{1, 3, 5}, TwoBoneIk{3, 1, 4}, TwoBoneIk{1, 1, 4}, TwoBoneIk{1, 99, 4},
                                      TwoBoneIk{1, 3, 4, {NAN, 0, 0}}})
            QCOMPARE(leg.solve(limb), IkStatus::Invalid);
        QCOMPARE(leg.solve(AimIk{5}), IkStatus::Invalid);
        QCOMPARE(leg.solve(AimIk{0, {0, 0, 0}}), IkStatus::OutOfReach);
        QVERIFY(areEqual(leg.local, leg.figure.pose(0)));
    }
};

QTEST_APPLESS_MAIN(IkTest)
#include "ik_test.moc"
