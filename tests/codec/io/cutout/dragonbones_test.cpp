#include "codec/pipeline/cutout/cutout_pipeline.h"
#include "tests/codec/io/cutout/rig_testing.h"
#include "tests/codec/io/file_testing.h"
#include "tests/support/needs.h"

#include <numbers>

using namespace posepress;
using namespace posepress::testing;
using cutout::Matrix2;
using runtime::BoneValue;

namespace {

constexpr double degree = std::numbers::pi / 180;

std::string skeletonOf(const std::string& armature) {
    return doubleQuoted("{'version': '5.5', 'frameRate': 10, 'armature': [{'name': 'a', " + armature + "}]}");
}

const std::string atlas = doubleQuoted(R"({'imagePath': 'page.png', 'SubTexture': [
    {'name': 'plain', 'x': 3, 'y': 4, 'width': 40, 'height': 20},
    {'name': 'trimmed', 'width': 40, 'height': 20, 'frameX': -5, 'frameY': -7, 'frameWidth': 100, 'frameHeight': 60},
    {'name': 'turned', 'width': 20, 'height': 40, 'rotated': true}]})");

ImportedArmature import(const std::string& armature, const std::string& atlasText = atlas) {
    const ScratchFolder folder;
    folder.write("a_tex.json", atlasText);
    return readRigFile(folder.write("a_ske.json", skeletonOf(armature))).choose(std::nullopt);
}

runtime::CutoutRig rigOf(const std::string& armature) {
    return cutout::openCutout(packExactly(import(armature).armature));
}

/// One bone with these timelines, over ten frames.
runtime::CutoutRig boneWith(const std::string& timelines, int playTimes = 1) {
    return rigOf("'bone': [{'name': 'b'}], 'animation': [{'duration': 10, 'playTimes': " + std::to_string(playTimes) +
                 ", 'bone': [{'name': 'b', " + timelines + "}]}]");
}

double degreesAt(const runtime::CutoutRig& rig, double frame) {
    return Player(rig).valueAt(frame, BoneValue::Angle) / degree;
}

double easedAt(const std::string& easing, double frame) {
    return Player(boneWith("'translateFrame': [{'duration': 10, " + easing + "}, {'x': 1}]")).at(frame).bones[0].x;
}

double difference(const Matrix2& a, const Matrix2& b) {
    return std::max({distancePx(a, b), distancePx(a, b, 1, 0), distancePx(a, b, 0, 1)});
}

Matrix2 childOf(const std::string& parent, const std::string& flags) {
    const runtime::CutoutRig rig =
        rigOf("'bone': [{'name': 'c', 'parent': 'p', " + flags +
              " 'transform': {'x': 10, 'skX': 30, 'skY': 30}}, {'name': 'p', 'transform': " + parent +
              "}], 'animation': [{}]");
    return Player(rig).at(0).bones[rig.findBone("c")];
}

} // namespace

class DragonBonesTest : public QObject {
    Q_OBJECT

private slots:
    void matchesThePosesOfItsOwnRuntime() {
        SKIP_WITHOUT_CORPUS();
        for (const std::string name : {"mecha_1004d", "mecha_1004d_show", "mecha_2903"}) {
            const RigFile file = readRigFile(corpusFolder() / "cutout" / (name + "_ske.json"));
            const runtime::CutoutRig rig = cutout::openCutout(packExactly(file.choose(std::nullopt).armature));
            runtime::CutoutPose pose = cutout::restPoseOf(rig);
            std::ifstream rows(corpusFolder() / "cutout" / (name + "_poses.tsv"));
            std::string armature, clip, bone;
            std::getline(rows, armature);
            int rowCount = 0;
            Matrix2 m;
            for (double seconds = 0;
                 rows >> armature >> clip >> seconds >> bone >> m.a >> m.b >> m.c >> m.d >> m.x >> m.y; ++rowCount) {
                QVERIFY(rig.name() == armature && rig.findAnimation(clip) && rig.findBone(bone) >= 0);
                rig.findAnimation(clip)->samplePose(rig.findAnimation(clip)->locate(seconds), pose);
                const Matrix2 found = pose.solve().bones[rig.findBone(bone)];
                VERIFY_NEAR(distancePx(found, m), 0, 0.01);
                VERIFY_NEAR(std::abs(found.a - m.a) + std::abs(found.b - m.b) + std::abs(found.c - m.c) +
                                std::abs(found.d - m.d),
                            0, 1e-4);
            }
            QVERIFY(rows.eof() && rowCount > 50);
        }
    }

    void readsEveryKindOfEasing() {
        QCOMPARE(easedAt("'tweenEasing': null", 9.9), 0.0);
        QCOMPARE(easedAt("'y': 0", 10), 1.0);
        VERIFY_NEAR(easedAt("'tweenEasing': 0", 3), 0.3, 1e-6);
        VERIFY_NEAR(easedAt("'tweenEasing': -1", 3), 0.09, 1e-6);
        VERIFY_NEAR(easedAt("'tweenEasing': 0.5", 3), (0.3 + 0.51) / 2, 1e-6);
        for (int frame = 0; frame <= 10; ++frame)
            VERIFY_NEAR(easedAt("'tweenEasing': 2", frame), (1 - std::cos(frame * 18 * degree)) / 2, 2e-4);
        VERIFY_NEAR(easedAt("'tweenEasing': 0, 'curve': [0.42, 0, 0.58, 1]", 2.5), 0.129162, 2e-6);
        VERIFY_NEAR(easedAt("'curve': [0, 0, 0.42, 0, 0.58, 1, 1, 1]", 2.5), 0.129162, 2e-6);
        // Out to 2 along a line, and back.
        const std::string overshoot = "'curve': [0.1, 0.5, 0.3, 1.5, 0.4, 2, 0.55, 1.75, 0.85, 1.25]";
        VERIFY_NEAR(easedAt(overshoot, 3), 1.5, 1e-5);
        VERIFY_NEAR(easedAt(overshoot, 7), 1.5, 1e-5);
    }

    void turnsTheShortWayUnlessToldOtherwise() {
        const auto halfWay = [](const std::string& from, const std::string& to) {
            return degreesAt(
                boneWith("'rotateFrame': [{'duration': 10, 'tweenEasing': 0, " + from + "}, {'rotate': " + to + "}]"),
                5);
        };
        VERIFY_NEAR(halfWay("'rotate': 170", "-170"), 180, 1e-4);
        VERIFY_NEAR(halfWay("'clockwise': 1", "-90"), 135, 1e-4);
        VERIFY_NEAR(halfWay("'clockwise': 1", "90"), 45, 1e-4);
        VERIFY_NEAR(halfWay("'clockwise': 3", "90"), 405, 1e-4);
        VERIFY_NEAR(halfWay("'clockwise': -2", "90"), -315, 1e-4);
    }

    void leadsTheLastKeyBackOnlyInALoop() {
        const std::string keys = "'rotateFrame': [{'duration': 4, 'tweenEasing': 0, 'clockwise': 1}, "
                                 "{'duration': 2, 'tweenEasing': 0, 'rotate': -60}]";
        VERIFY_NEAR(degreesAt(boneWith(keys, 1), 7), 300, 1e-4);
        VERIFY_NEAR(degreesAt(boneWith(keys, 0), 7), 330, 1e-4);
        QCOMPARE(boneWith(keys, 0).animation(0).playback(), runtime::Playback::Loop);
        const runtime::CutoutRig cutShort =
            boneWith("'rotateFrame': [{'duration': 40, 'tweenEasing': 0}, {'rotate': 80}, {}]");
        VERIFY_NEAR(degreesAt(cutShort, 99), 20, 1e-4);
        QCOMPARE(cutShort.animation(0).durationSeconds(), 1.0);
    }

    void readsTheTimelinesOfOlderVersions() {
        const runtime::CutoutRig rig = rigOf(R"('bone': [{'name': 'b', 'transform': {'x': 1, 'scX': 2}}],
            'slot': [{'name': 's', 'parent': 'b'}], 'skin': [{'slot': [{'name': 's', 'display': [{'name': 'plain'}]}]}],
            'animation': [{'duration': 10, 'scale': 2, 'bone': [{'name': 'b', 'frame': [{'duration': 10, 'tweenEasing': 0,
                'tweenRotate': 2}, {'transform': {'x': 8, 'skX': 60, 'skY': 40, 'scX': 2}}]}],
              'slot': [{'name': 's', 'frame': [{'duration': 10, 'tweenEasing': 0}, {'displayIndex': -1, 'color': {'aM': 20}}]}]}])");
        Player player(rig);
        QCOMPARE(rig.animation(0).durationSeconds(), 2.0);
        VERIFY_NEAR(degreesAt(rig, 5), 200, 1e-4);
        VERIFY_NEAR(player.valueAt(5, BoneValue::Skew), 10 * degree, 1e-6);
        QCOMPARE(player.valueAt(5, BoneValue::ScaleX), 3.0F);
        QCOMPARE(player.valueAt(5, BoneValue::PositionX), 5.0F);
        QCOMPARE(player.at(5).colours[0].multiply[3], 153);
        QCOMPARE(player.at(9).images[0], 0);
        QCOMPARE(player.at(10).images[0], runtime::noImage);
    }

    void inheritsWhatTheFlagsSay() {
        constexpr float c = 0.8660254F, s = 0.5F;
        const std::string turned = "{'x': 5, 'skX': 90, 'skY': 90, 'scX': 2, 'scY': 2}";
        VERIFY_NEAR(difference(childOf(turned, ""), {-2 * s, 2 * c, -2 * c, -2 * s, 5, 20}), 0, 1e-5);
        VERIFY_NEAR(difference(childOf(turned, "'inheritScale': false,"), {-s, c, -c, -s, 5, 20}), 0, 1e-5);
        VERIFY_NEAR(difference(childOf(turned, "'inheritRotation': 0,"), {2 * c, 2 * s, -2 * s, 2 * c, 5, 20}), 0,
                    1e-5);
        VERIFY_NEAR(
            difference(childOf(turned, "'inheritRotation': false, 'inheritScale': false, 'inheritTranslation': false,"),
                       {c, s, -s, c, 10, 0}),
            0, 1e-5);
        VERIFY_NEAR(difference(childOf("{'scX': -2}", "'inheritScale': false,"), {-c, s, s, c, -20, 0}), 0, 1e-5);
        VERIFY_NEAR(difference(childOf("{'scX': -2}", "'inheritScale': false, 'inheritReflection': false,"),
                               {-c, s, -s, -c, -20, 0}),
                    0, 1e-5);
    }

    void placesTrimmedRotatedAndScaledImages() {
        const std::string armature =
            R"('bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b', 'displayIndex': 2}],
            'skin': [{'slot': [{'name': 's', 'display': [{'name': 'x', 'path': 'plain', 'transform': {'x': 100}}, null,
                {'name': 'trimmed'}, {'name': 'turned'}, {'name': 'plain', 'pivot': {'x': 1}}]}]}])";
        const cutout::Armature rig = import(armature).armature;
        QCOMPARE(rig.pages, std::vector<std::string>{"page.png"});
        QCOMPARE(rig.imageSlots[0].image, 1);
        QCOMPARE(rig.images[0].y, 4.0F);
        QCOMPARE(difference(rig.images[0].toBone, {1, 0, 0, 1, 80, -10}), 0.0);
        QCOMPARE(difference(rig.images[1].toBone, {1, 0, 0, 1, -45, -23}), 0.0);
        // Turned clockwise, the picture's bottom left is the region's top left.
        QCOMPARE(difference(rig.images[2].toBone, {0, -1, 1, 0, -20, 10}), 0.0);
        QCOMPARE(difference(rig.images[3].toBone, {1, 0, 0, 1, -40, 0}), 0.0);
        const cutout::Armature halved = import(armature, "{\"scale\": 0.5, " + atlas.substr(1)).armature;
        QCOMPARE(difference(halved.images[1].toBone, {2, 0, 0, 2, -90, -46}), 0.0);
    }

    void reordersSlots() {
        const runtime::CutoutRig rig = rigOf(R"('bone': [{'name': 'b'}], 'slot': [{'name': '0', 'parent': 'b'},
            {'name': '1', 'parent': 'b', 'blendMode': 'add'}, {'name': '2', 'parent': 'b'}, {'name': '3', 'parent': 'b'}],
            'animation': [{'duration': 4, 'zOrder': {'frame': [{'duration': 2, 'zOrder': [0, 2, 3, -3]}, {}]}}])");
        Player player(rig);
        QVERIFY(std::ranges::equal(std::span(player.at(1).drawOrder, 4), std::array{3, 1, 0, 2}));
        QVERIFY(std::ranges::equal(std::span(player.at(2).drawOrder, 4), std::array{0, 1, 2, 3}));
        QCOMPARE(rig.slot(1).blend, runtime::SlotBlend::Add);
    }

    void namesWhatItLeavesOutAndFindsMarkers() {
        const ImportedArmature imported = import(R"('bone': [{'name': 'b'}, {'name': 'goal', 'parent': 'b'},
              {'name': 'tag', 'parent': 'b', 'inheritRotation': false}], 'path': [{'name': 'leg', 'target': 'goal'}],
            'slot': [{'name': 'hand', 'parent': 'b', 'blendMode': 'erase'}], 'skin': [{'name': 'winter'}, {'slot': [{'name': 'hand',
              'display': [{'type': 'path', 'name': 'cape'}, {'type': 'armature', 'name': 'gun', 'transform': {'x': 7}}, {'name': 'lost'}]}]}],
            'animation': [{'name': 'fire', 'timeline': [{}], 'bone': [{'name': 'gone'}]}])");
        const std::string warnings = listed(imported.warnings);
        for (const char* part : {"a_ske.json: armature 'a': path constraints are not supported", "keys: 'leg'",
                                 "paths are not supported, and are left out: 'cape'", "nested armatures", "'gun'",
                                 "'erase'", "lacks are not drawn: 'lost'", "animations: 'fire'", "'gone'"})
            VERIFY_CONTAINS(warnings, part);
        QCOMPARE(imported.armature.markers,
                 (std::vector<cutout::Marker>{{"hand", "b", cutout::MarkerKind::Attachment, 7},
                                              {"tag", "tag", cutout::MarkerKind::Tracking}}));
    }

    void refusesBadFilesByName() {
        const std::string bone = "'bone': [{'name': 'b'}], ";
        const std::string timeline = bone + "'animation': [{'duration': 9, 'bone': [{'name': 'b', 'rotateFrame': [";
        const std::pair<std::string, const char*> cases[]{
            {"'bone': []", "a_ske.json: armature 'a': it has no bones"},
            {"'bone': [{'name': 'b'}, {'name': 'b'}]", "two bones are named 'b'"},
            {"'bone': [{'name': 'b', 'parent': 'c'}, {'name': 'c', 'parent': 'b'}]", "does not lead to a root"},
            {"'bone': [{'name': 'b', 'transform': {'x': 1e30}}]", "'armature[0].bone[0].transform.x' must be a number"},
            {bone + "'slot': [{'parent': 'x'}]", "must be the name of a bone"},
            {bone + "'animation': [{'duration': 4e9}]", "duration' must be a number no larger than 1000000"},
            {bone + "'animation': [{'duration': '-1'}]", "must be from 0 to 1000000 frames"},
            {bone + "'animation': [{'scale': 0}]", "outside the limits"},
            {bone + "'animation': [{}, {}]", "two animations are named 'default'"},
            {bone + "'animation': [{'zOrder': {'frame': [{'zOrder': [0, 5]}]}}]", "must be pairs of a slot"},
            {timeline + "{'curve': [1, 2, 3]}]}]}]", "Bézier"},
            {timeline + "{'clockwise': 900000}, {}]}]}]", "turns by more than the limit"}};
        for (const auto& each : cases)
            VERIFY_CONTAINS(errorOf([&] { import(each.first); }), each.second);
        VERIFY_CONTAINS(errorOf([&] { import("'bone': [{}]", "[1"); }), "a_tex.json: not valid JSON");
        const ScratchFolder folder;
        const auto old = folder.write("old_ske.json", replaced(skeletonOf("'bone': [{}]"), "5.5", "2.3"));
        VERIFY_CONTAINS(errorOf([&] { std::ignore = readRigFile(old); }), "version is '2.3'; export it as 5.5");
    }

    void findsAtlasesAndArmatures() {
        const ScratchFolder folder;
        const auto file = folder.write("a_ske.json", doubleQuoted(R"({'version': '5.5', 'armature': [{'name': 'broken'},
            {'name': 'busy', 'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b'}], 'animation': [{}],
             'skin': [{'slot': [{'name': 's', 'display': [{'name': 'plain'}]}]}]}]})"));
        VERIFY_CONTAINS(readRigFile(file).choose({}).warnings.at(0), "no atlas (NAME_tex.json) is beside it");
        folder.write("a_tex_0.json", "{}");
        folder.write("a_tex_1.json", atlas);
        const RigFile source = readRigFile(file);
        QCOMPARE(source.choose({}).pageFiles, std::vector{folder / "page.png"});
        VERIFY_CONTAINS(errorOf([&] { std::ignore = source.choose("broken"); }), "it has no bones");
        VERIFY_CONTAINS(errorOf([&] { std::ignore = source.choose("x"); }), "it has 'broken' and 'busy'");
        QCOMPARE(findSkeletonFile(std::array{folder / "a_tex_1.json", folder / "page.png", folder / ""}), file);
        folder.write("b_ske.json", "{}");
        VERIFY_CONTAINS(errorOf([&] { std::ignore = findSkeletonFile(std::array{folder / ""}); }), "one at a time");
    }

    void readsTheReleasedSettingsFile() {
        const std::filesystem::path file = std::filesystem::canonical(FIXTURES_DIR "/v1-rig.posepress.json");
        const CutoutProject expected{file.parent_path() / "art/hero_ske.json",
                                     "hero",
                                     {"walk", "idle"},
                                     {cutout::Precision::Bits, 0.5, 10, 12, 32},
                                     {{"label", "head", cutout::MarkerKind::Tracking, 40, -2.5, 90}}};
        QCOMPARE(readCutoutSettings(file), expected);
        const ScratchFolder folder;
        const std::string text = cutoutSettingsText(expected, folder / "s.json");
        QCOMPARE(readCutoutSettings(folder.write("s.json", text)), expected);

        for (const auto& [from, to, message] : {std::tuple("\"x\"", "\"z\"", "unknown key 'markers[0].z'"),
                                                {"\"tracking\"", "\"up\"", "attachment or tracking"},
                                                {": 10", ": 25", "2 to 24, or 32"},
                                                {"0.5", "0", "from 0.01 to 1000"},
                                                {"cutout\": 1", "cutout\": 2", "newer Posepress"}}) {
            const auto changed = folder.write("s.json", replaced(text, from, to));
            VERIFY_CONTAINS(errorOf([&] { std::ignore = readCutoutSettings(changed); }), message);
        }
    }

    void takesTheSampleWhole() {
        const RigFile source = readRigFile(SAMPLES_DIR "/windup_ske.json");
        QCOMPARE(source.armatures.size(), 3U);
        for (const ImportedArmature& each : source.armatures)
            QVERIFY(each.failure.empty() && each.warnings.empty() && std::filesystem::exists(each.pageFiles.at(0)));
        ResultCache cache;
        const cutout::CompressedCutout result = CutoutPipeline::encode({source.file}, source, {cache, {}, {}});
        QCOMPARE(result.decoded->findMarker("hand_near")->kind, cutout::MarkerKind::Attachment);
        QCOMPARE(result.decoded->findMarker("name_tag")->kind, cutout::MarkerKind::Tracking);
    }
};

QTEST_APPLESS_MAIN(DragonBonesTest)
#include "dragonbones_test.moc"
