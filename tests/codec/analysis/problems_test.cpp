#include "codec/analysis/problems.h"
#include "codec/analysis/worst_vertex.h"
#include "tests/codec/analysis/staged_damage.h"

#include <QTest>

#include <numbers>

using namespace posepress;
using namespace posepress::testing;

namespace {

constexpr std::size_t foot = 1;
constexpr std::size_t hand = 2;

/// Hips a metre up that travel along x, a hand and a head, and a foot that is down until frame 15, lifts, and is down
/// again at frame 30. It ends as it began.
StagedDamage stride(const std::function<void(Clip&)>& damage) {
    Rig rig;
    rig.bones = {{"hips"}, {"foot", 0}, {"hand", 0, {{}, {0.5F, 0, 0}}}, {"head", 0, {{}, {0, 0.7F, 0}}}};
    const Curve travel = baked({Channel::Translation, 0}, 31, 30, [](double t) {
        return TrackValue{static_cast<float>(t), 1, 0};
    });
    const Curve step = baked({Channel::Translation, foot}, 31, 30, [](double t) {
        return TrackValue{0, static_cast<float>(-1 + 0.3 * std::max(0.0, -std::sin(2 * std::numbers::pi * t))), 0};
    });
    return {rig, clipOf({travel, step}), damage};
}

std::vector<Problem> problemsOf(const StagedDamage& staged) {
    const ErrorMap errors =
        measureError(staged.rig, staged.original, staged.stored.player(), std::vector(staged.rig.bones.size(), 0.03));
    return findProblems(staged.decoding(), errors);
}

/// Of size zero if there is none.
Problem problemOf(const StagedDamage& staged, ProblemKind kind) {
    const std::vector<Problem> problems = problemsOf(staged);
    const auto found =
        std::find_if(problems.begin(), problems.end(), [&](const Problem& problem) { return problem.kind == kind; });
    return found == problems.end() ? Problem{kind} : *found;
}

bool isAt(const Problem& problem, std::size_t row, double frame, double sizeMm) {
    return problem.row == row && isNear(problem.playhead.frame + double{problem.playhead.blend}, frame) &&
           isNear(problem.sizeMm, sizeMm, 0.01);
}

/// Half a millimetre sideways for each frame in a range.
std::function<void(Clip&)> drift(std::size_t bone, std::size_t firstFrame, std::size_t lastFrame) {
    return [=](Clip& clip) {
        for (std::size_t frame = firstFrame; frame <= lastFrame; ++frame)
            clip.pose(frame)[bone].translation.z = 0.0005F * static_cast<float>(frame - firstFrame);
    };
}

} // namespace

class ProblemsTest : public QObject {
    Q_OBJECT

private slots:
    void theWorstVertexIsFoundEvenOfALoneJoint() {
        const WorstVertex onHand = findWorstVertex(stride(drift(hand, 4, 12)).decoding());
        QVERIFY(onHand.bone == hand && isNear(onHand.seconds, 0.4) && isNear(onHand.errorMm, 4));
        const Curve still = baked({Channel::Translation, 0}, 31, 30, [](double) { return TrackValue{}; });
        const WorstVertex alone =
            findWorstVertex(StagedDamage(chain({0}), clipOf({still}), drift(0, 4, 12)).decoding());
        QVERIFY(isNear(alone.seconds, 0.4) && isNear(alone.errorMm, 4));
    }

    void onlyWhatShowsOrPassesItsToleranceMatters() {
        StagedDamage slight = stride([](Clip& clip) { clip.pose(8)[foot].translation.z = 0.0004F; });
        const double pixelMm = visibleErrorMm(slight.rig, slight.original);
        QVERIFY(pixelMm > 1000.0 * 0.7 / 1080 && pixelMm < 1000.0 * 2 / 1080);
        QVERIFY(problemOf(slight, ProblemKind::LargestError).isOverTolerance);
        QVERIFY(problemOf(slight, ProblemKind::FootSlide).sizeMm > 0.1 &&
                !problemOf(slight, ProblemKind::FootSlide).matters());
        slight.settings.toleranceMm = 0.5;
        QVERIFY(!problemOf(slight, ProblemKind::LargestError).matters());

        StagedDamage plain = stride(drift(foot, 4, 12));
        plain.settings.toleranceMm = 10;
        QVERIFY(problemOf(plain, ProblemKind::FootSlide).isVisible);
    }

    void aBoneOverItsOwnToleranceIsListedBesideALargerError() {
        StagedDamage staged = stride([](Clip& clip) {
            clip.pose(8)[foot].translation.z = 0.0004F;
            clip.pose(20)[hand].translation.z = 0.0002F;
        });
        staged.settings.toleranceMm = 0.5;
        staged.settings.bones = {{.bone = "hand", .toleranceMm = 0.1}};
        std::vector<Problem> problems = problemsOf(staged);
        std::erase_if(problems, [](const Problem& problem) {
            return problem.kind != ProblemKind::LargestError || !problem.matters();
        });
        QCOMPARE(problems.size(), 1U);
        QVERIFY(isAt(problems[0], hand, 20, 0.2));
    }

    void anExactClipHasNone() {
        QVERIFY(problemsOf(stride([](Clip&) {})).empty());
    }

    void onlyAPlantedFootSlides() {
        QVERIFY(isAt(problemOf(stride(drift(foot, 4, 12)), ProblemKind::FootSlide), foot, 12, 4));
        QCOMPARE(problemOf(stride(drift(foot, 18, 26)), ProblemKind::FootSlide).sizeMm, 0.0);
        QCOMPARE(problemOf(stride(drift(hand, 4, 12)), ProblemKind::FootSlide).sizeMm, 0.0);
    }

    void aSteadyOffsetNeitherSlidesNorJitters() {
        const std::vector<Problem> problems = problemsOf(stride([](Clip& clip) {
            for (std::size_t frame = 0; frame < clip.frameCount; ++frame)
                clip.pose(frame)[foot].translation.z = 0.003F;
        }));
        QCOMPARE(problems.size(), 1U);
        QVERIFY(problems[0].kind == ProblemKind::LargestError && isAt(problems[0], foot, 0, 3));
    }

    void hoppingToAndFroIsJitter() {
        const StagedDamage staged = stride([](Clip& clip) {
            clip.pose(9)[hand].translation.z = clip.pose(11)[hand].translation.z = -0.002F;
            clip.pose(10)[hand].translation.z = 0.002F;
        });
        QVERIFY(isAt(problemOf(staged, ProblemKind::Jitter), hand, 10, 2));
    }

    void aLoopPopsByItsGapDespiteRootMotion() {
        const StagedDamage staged = stride(drift(hand, 0, 30));
        QVERIFY(isAt(problemOf(staged, ProblemKind::LoopPop), hand, 30, 15));
        const std::vector<Problem> problems = problemsOf(staged);
        QVERIFY(std::is_sorted(problems.begin(), problems.end(),
                               [](const Problem& a, const Problem& b) { return a.sizeMm > b.sizeMm; }));
    }

    void aClipThatEndsElsewhereIsNoLoop() {
        const Curve swing = baked({Channel::Rotation, 0}, 31, 30, [](double t) { return turn(90 * t); });
        QCOMPARE(problemOf({chain({0, 1}), clipOf({swing}), drift(1, 0, 30)}, ProblemKind::LoopPop).sizeMm, 0.0);
    }

    void aFastTurnStraysBetweenFrames() {
        // 179 degrees that decode as 181 are blended the other way round, which puts the tip 2 m from its place.
        const Curve whip = baked({Channel::Rotation, 0}, 2, 30, [](double t) { return turn(t > 0 ? 179 : 0); });
        const StagedDamage staged(chain({0, 0.97F}), clipOf({whip}),
                                  [&](Clip& clip) { setValue(clip, whip.track, 1, turn(181)); });
        QVERIFY(isAt(problemOf(staged, ProblemKind::BetweenFrames), 1, 0.5,
                     2000 * std::sin(89.5 * std::numbers::pi / 180)));
    }

    void aKeyBetweenFramesIsMissed() {
        const Curve flick{{Channel::Translation, 0},
                          Interpolation::Linear,
                          {0, 0.2, 0.23, 0.3, 1},
                          {0, 0, 0, 0, 0, 0, 0.04F, 0, 0, 0, 0, 0, 0, 0, 0}};
        QVERIFY(isAt(problemOf({chain({0}), clipOf({flick}, 10), [](Clip&) {}}, ProblemKind::Resampling), 0, 2.3, 40));
        QCOMPARE(problemOf({chain({0}), clipOf({flick}, 100), [](Clip&) {}}, ProblemKind::Resampling).sizeMm, 0.0);
    }
};

QTEST_APPLESS_MAIN(ProblemsTest)
#include "problems_test.moc"
