// Expected places are worked out by hand. Spine has y up, so each y here is the negative of the file's.
#include "tests/codec/io/cutout/spine_rigs.h"

#include <numbers>

using namespace posepress;
using namespace posepress::testing;

namespace {

constexpr double root2 = std::numbers::sqrt2, root3 = std::numbers::sqrt3;

PlayedRig boneWith(const std::string& timelines, const std::string& version = "4.2.10") {
    return playSpine("'bones': [{'name': 'b', 'x': 5, 'scaleX': 2}], 'animations': {'a': {'bones': {'b': {" +
                         timelines + "}}}}",
                     version);
}

PlayedRig childOf(const std::string& parent, const std::string& child) {
    return playSpine("'bones': [{'name': 'p', " + parent + "}, {'name': 'c', 'parent': 'p', 'x': 10, " + child + "}]");
}

/// Two bones of 50, and a target.
PlayedRig limbWith(const std::string& target, const std::string& ik, const std::string& upper = "'y': 0",
                   const std::string& more = "") {
    return playSpine("'bones': [{'name': 'r'}, {'name': 'u', 'parent': 'r', 'length': 50, " + upper +
                     "}, {'name': 'l', 'parent': 'u', 'x': 50, 'length': 50}, {'name': 't', 'parent': 'r', " + target +
                     "}], 'ik': [{'name': 'k', 'target': 't', " + ik + "}]" + more);
}

PlayedRig followerWith(const std::string& constraint, const std::string& version = "4.2.10") {
    return playSpine(R"('bones': [{'name': 'r'}, {'name': 'p', 'parent': 'r', 'x': 100},
        {'name': 't', 'parent': 'p', 'y': 40, 'rotation': 90, 'scaleX': 3}, {'name': 'b', 'parent': 'r', 'x': 10}],
        'transform': [{'name': 'k', 'bones': ['b'], 'target': 't', )" +
                         constraint + "}]",
                     version);
}

/// Two bones of 30 on a path that goes 100 to the right and then 100 up.
PlayedRig chainWith(const std::string& constraint, const std::string& path = "'closed': false",
                    const std::string& more = "") {
    return playSpine(
        R"('bones': [{'name': 'r'}, {'name': 'a', 'parent': 'r', 'length': 30}, {'name': 'b', 'parent': 'a', 'length': 30}],
        'slots': [{'name': 's', 'bone': 'r', 'attachment': 'p'}], 'skins': [{'name': 'default', 'attachments': {'s': {'p': {'type': 'path',
        'vertexCount': 9, 'vertices': [0,0, 0,0, 10,0, 20,0, 100,0, 100,30, 100,60, 100,100, 100,100], )" +
        path + "}}}}], 'path': [{'name': 'k', 'bones': ['a', 'b'], 'target': 's', " + constraint + "}]" + more);
}

} // namespace

class SpineMotionTest : public QObject {
    Q_OBJECT

private slots:
    void addsKeysToTheRestPose() {
        PlayedRig rig =
            boneWith("'translate': [{'time': 0.5, 'x': 10}, {'time': 1, 'x': 20, 'y': 8}], 'scaley': [{'value': 3}]");
        VERIFY_POINT(rig.at(0.49).pointOf("b", 1, 1), 7, 3);
        VERIFY_POINT(rig.at(0.75).pointOf("b"), 20, -4);
        QCOMPARE(rig.rig.animation(0).durationSeconds(), 1.0);
        QCOMPARE(rig.rig.animation(0).playback(), runtime::Playback::Clamp);
        VERIFY_POINT(boneWith("'shear': [{'x': 90, 'y': -30}]").at(0).pointOf("b", 10, -10), 10, -20 - 5 * root3);
    }

    void turnsTheLongWayOnlySince4() {
        PlayedRig spun = boneWith("'rotate': [{}, {'time': 1, 'value': 360}]");
        VERIFY_POINT(spun.at(0.25).pointOf("b", 10), 5, -20);
        QCOMPARE(spun.rig.animation(0).playback(), runtime::Playback::Loop);
        VERIFY_POINT(boneWith("'rotate': [{}, {'time': 1, 'angle': 270}]", "3.8.99").at(0.5).pointOf("b", 10),
                     5 + 10 * root2, 10 * root2);
    }

    void followsCurvesOfBothKinds() {
        // Half way along, a curve is at 3/8 of each handle and 1/8 of each key.
        VERIFY_POINT(boneWith("'translate': [{'curve': [0.2, 80, 0.8, 80, 0.2, 0, 0.8, 0]}, {'time': 1, 'y': 16}]")
                         .at(0.5)
                         .pointOf("b"),
                     65, -2);
        VERIFY_POINT(boneWith("'translate': [{'curve': 0.5, 'c2': 2, 'c3': 0.5}, {'time': 1, 'x': 80}]", "3.8.99")
                         .at(0.5)
                         .pointOf("b"),
                     105, 0);
        PlayedRig stepped = boneWith("'translatex': [{'curve': 'stepped'}, {'time': 0.0667, 'value': 9}]");
        VERIFY_POINT(stepped.at(0.06669).pointOf("b"), 5, 0);
        VERIFY_POINT(stepped.at(0.0667).pointOf("b"), 14, 0);
    }

    void inheritsInEachWay() {
        const std::string turned = "'rotation': 90, 'scaleX': 2, 'scaleY': -3";
        const auto corner = [&](const std::string& mode) {
            return childOf(turned, "'inherit': '" + mode + "'").pointOf("c", 1, -1);
        };
        VERIFY_POINT(corner("normal"), 3, -22);
        VERIFY_POINT(corner("onlyTranslation"), 1, -21);
        VERIFY_POINT(corner("noRotationOrReflection"), 3, -22);
        VERIFY_POINT(childOf(turned, "'inherit': 'noRotationOrReflection'").pointOf("c", 1), 3, -20);
        VERIFY_POINT(corner("noScale"), 1, -21);
        VERIFY_POINT(corner("noScaleOrReflection"), -1, -21);
        VERIFY_POINT(childOf("'scaleX': 2", "'rotation': 45, 'transform': 'noScale'").pointOf("c", std::sqrt(5.0F)), 22,
                     -1);

        PlayedRig keyed = playSpine(R"('bones': [{'name': 'p', 'rotation': 90}, {'name': 'c', 'parent': 'p'}],
            'animations': {'a': {'bones': {'c': {'inherit': [{'time': 1, 'inherit': 'onlyTranslation'}]}}}})");
        VERIFY_POINT(keyed.at(0.99).pointOf("c", 10), 0, -10);
        VERIFY_POINT(keyed.at(1).pointOf("c", 10), 10, 0);
    }

    void aimsOneBone() {
        VERIFY_POINT(limbWith("'y': 80", "'bones': ['u']").pointOf("l"), 0, -50);
        VERIFY_POINT(limbWith("'y': 80", "'bones': ['u'], 'mix': 0.5").pointOf("l"), 25 * root2, -25 * root2);
        VERIFY_POINT(limbWith("'y': 80", "'bones': ['u'], 'stretch': true").pointOf("u", 50, 10), 10, -80);
        VERIFY_POINT(limbWith("'y': 25", "'bones': ['u'], 'compress': true, 'uniform': true").pointOf("u", 50, 10), 5,
                     -25);
    }

    void bendsTwoBones() {
        const std::string both = "'bones': ['u', 'l']";
        VERIFY_POINT(limbWith("'x': 60", both).pointOf("l"), 30, 40);
        VERIFY_POINT(limbWith("'x': 60", both + ", 'bendPositive': false").pointOf("l"), 30, -40);
        VERIFY_POINT(limbWith("'y': 150", both).pointOf("l", 50), 0, -100);
        VERIFY_POINT(limbWith("'y': 150", both + ", 'stretch': true").pointOf("l", 50), 0, -150);
        VERIFY_POINT(limbWith("'x': 100", both + ", 'softness': 20").pointOf("l", 50), 95, 0);
        for (const char* upper : {"'scaleX': 2", "'scaleY': -1", "'scaleX': -1.5, 'scaleY': 1.5", "'scaleY': 1.3"})
            VERIFY_POINT(limbWith("'x': 40, 'y': 70", both, upper).pointOf("l", 50), 40, -70);

        PlayedRig keyed =
            limbWith("'x': 60", both, "'y': 0", R"(, 'animations': {'a': {'ik': {'k': [{}, {'time': 1, 'mix': 0},
            {'time': 2, 'bendPositive': false}]}, 'bones': {'t': {'translatex': [{'time': 2}, {'time': 3, 'value': 20}]}}}})");
        VERIFY_POINT(keyed.at(1).pointOf("l", 50), 100, 0);
        VERIFY_POINT(keyed.at(3).pointOf("l"), 40, -30);
        VERIFY_POINT(keyed.at(2.37).pointOf("l", 50), 67.4, 0);
    }

    void followsATarget() {
        VERIFY_POINT(followerWith("'x': 2").pointOf("b", 10), 100, -76);
        VERIFY_POINT(followerWith("'mixX': 0.5, 'mixRotate': 0, 'mixScaleX': 0, 'mixShearY': 0").pointOf("b", 10), 65,
                     -20);
        VERIFY_POINT(followerWith("'mixX': 0, 'mixY': 1, 'mixScaleX': 0.5, 'rotation': 90").pointOf("b", 10), -10, -40);
        VERIFY_POINT(followerWith("'translateMix': 0.5, 'scaleMix': 0", "3.8.99").pointOf("b", 10), 55, -30);
        VERIFY_POINT(followerWith("'local': true").pointOf("b", 10), 0, -70);
        VERIFY_POINT(followerWith("'local': true, 'relative': true").pointOf("b", 10), 10, -70);
        VERIFY_POINT(followerWith("'relative': true").pointOf("b", 10), 110, -70);
        VERIFY_POINT(followerWith("'shearY': -90, 'mixX': 0").pointOf("b", 0, -10), 10, -10);
    }

    void linesBonesUpOnAPath() {
        VERIFY_POINT(chainWith("'position': 0.25").pointOf("b", 30), 110, 0);
        VERIFY_POINT(chainWith("'position': 0.4").pointOf("b", 30), 100, -40);
        VERIFY_POINT(
            chainWith("'positionMode': 'fixed', 'position': -20, 'spacingMode': 'fixed', 'spacing': 230").pointOf("b"),
            100, -110);
        VERIFY_POINT(chainWith("'spacingMode': 'percent', 'spacing': 0.75, 'rotation': 90").pointOf("b", 30), 70, -50);
        VERIFY_POINT(
            chainWith("'spacingMode': 'proportional', 'spacing': 1, 'rotateMode': 'chainScale'").pointOf("b", 30), 100,
            -100);
        // A link across the corner keeps its length.
        VERIFY_POINT(chainWith("'position': 0.425, 'rotateMode': 'chain'").pointOf("b"), 85 + 15 * root2, -15 * root2);
        VERIFY_POINT(chainWith("'position': 0.25, 'mixX': 0.5").pointOf("a"), 25, 0);
        VERIFY_POINT(chainWith("'position': 0.25", "'constantSpeed': false, 'lengths': [100, 200]").pointOf("a"), 23.75,
                     0);
        VERIFY_POINT(chainWith("'positionMode': 'fixed', 'position': -10", "'closed': true").pointOf("a"), 5 * root2,
                     -5 * root2);

        PlayedRig keyed =
            chainWith("'position': 0", "'closed': false", R"(, 'animations': {'a': {'path': {'k': {'position':
            [{}, {'time': 1, 'value': 1}]}}, 'attachments': {'default': {'s': {'p': {'deform': [{'time': 1, 'offset': 14, 'vertices': [0, 50]}]}}}}}})");
        VERIFY_POINT(keyed.at(0.7).pointOf("a"), 100, -40);
        VERIFY_POINT(keyed.at(1).pointOf("a"), 100, -150);
    }

    void appliesConstraintsInTheirOrder() {
        const auto tipWith = [](int order) {
            return limbWith("'x': 60", "'bones': ['u'], 'order': 1", "'y': 0",
                            ", 'transform': [{'name': 'm', 'bones': ['t'], 'target': 'r', 'y': 60, 'order': " +
                                std::to_string(order) + "}]")
                .pointOf("l");
        };
        VERIFY_POINT(tipWith(0), 0, -50);
        VERIFY_POINT(tipWith(2), 50, 0);
    }
};

QTEST_GUILESS_MAIN(SpineMotionTest)
#include "spine_motion_test.moc"
