#include "codec/io/cutout/rig_file.h"
#include "tests/codec/io/cutout/dbbin_file.h"
#include "tests/codec/io/cutout/rig_testing.h"
#include "tests/codec/io/file_testing.h"

using namespace posepress;
using namespace posepress::testing;

namespace {

ImportedArmature importFile(const std::string& name, const std::string& contents) {
    const ScratchFolder folder;
    folder.write("a_tex.json",
                 doubleQuoted(R"({'SubTexture': [{'name': 'plain', 'x': 3, 'y': 4, 'width': 40, 'height': 20},
        {'name': 'turned', 'x': 50, 'width': 20, 'height': 40, 'rotated': true}]})"));
    return readRigFile(folder.write(name, contents)).choose(std::nullopt);
}

ImportedArmature import(const std::string& armature) {
    return importFile("a_ske.json", doubleQuoted("{'version': '5.5', 'frameRate': 10, 'armature': [{'name': 'a', " +
                                                 armature + "}]}"));
}

const std::string oneSlot = "'bone': [{'name': 'b'}], 'slot': [{'name': 's', 'parent': 'b'}], ";
const std::string triangle =
    "{'type': 'mesh', 'name': 'plain', 'uvs': [0,0, 1,0, 1,1], 'triangles': [0,1,2], 'vertices': [0,0, 10,0, 10,10]";

} // namespace

class DragonBonesMeshTest : public QObject {
    Q_OBJECT

private slots:
    void bendsAndDeformsAWeightedMeshFromEitherForm() {
        const DragonBonesTwins twins = dragonBonesTwins();
        for (const ImportedArmature& imported :
             {importFile("a_ske.json", twins.json), importFile("a_ske.dbbin", twins.binary)}) {
            QCOMPARE(imported.warnings, std::vector<std::string>());
            PlayedRig rig(imported.armature);
            VERIFY_POINT(rig.at(0).vertex(0), 1.2, -1.6);
            VERIFY_POINT(rig.vertex(1), 30, -40);
            VERIFY_POINT(rig.vertex(2), 52, 6);
            // The lower bone points from (35, -35.7) at (70, 0), and the corner has gone three quarters of its way.
            VERIFY_POINT(rig.at(0.5).vertex(6), 35 + 56 * 0.7 - 13 * 0.71414, -35.707 + 56 * 0.71414 + 13 * 0.7);
            VERIFY_POINT(rig.pointOf("goal", 10), 70 - 7.071, -7.071);
            QVERIFY(rig.pose.colours()[1].multiply[3] == 204 && std::abs(rig.pose.colours()[1].add[0] + 7.5) < 1);
            // Half way to bending the other way, by 36.87°.
            VERIFY_POINT(rig.at(1).pointOf("lower"), 47.434, 15.811);
            QCOMPARE(rig.imageOf(1), "");
            const runtime::CutoutEvent& event = rig.rig.animation(0).event(0);
            QVERIFY(event.name == "hit" && event.seconds == 0.4 && event.integer == 3 && event.text == "hard");
            QVERIFY(event.bone == rig.rig.findBone("lower") && event.kind == runtime::CutoutEventKind::Frame);
        }
    }

    void refusesEveryTruncationOfABinary() {
        const std::string whole = dragonBonesTwins().binary;
        for (std::size_t size = 4; size < whole.size(); size += 7)
            VERIFY_CONTAINS(errorOf([&] { importFile("a.dbbin", whole.substr(0, size)); }),
                            "a.dbbin: the file is cut short");
        VERIFY_CONTAINS(errorOf([&] { importFile("a.dbbin", replaced(whole, "[22,49]", "[22,99]")); }),
                        "points past the end of its data");
    }

    void solvesIkAfterWhatMovesItsTarget() {
        PlayedRig rig(
            import(R"('bone': [{'name': 'r'}, {'name': 'eye', 'parent': 'r', 'transform': {'x': -30, 'y': 40}},
              {'name': 'arm', 'parent': 'r'}, {'name': 'hand', 'parent': 'arm', 'transform': {'x': 40}},
              {'name': 'goal', 'parent': 'r', 'transform': {'y': 90}}],
            'ik': [{'name': 'look', 'bone': 'eye', 'target': 'hand', 'bendPositive': 'false'}, {'name': 'aim', 'bone': 'arm', 'target': 'goal'}])")
                .armature);
        VERIFY_POINT(rig.pointOf("eye", 30), 0, 40);
    }

    void sharesAMeshBetweenSkins() {
        PlayedRig rig(import(oneSlot +
                             "'skin': [{'name': 'winter', 'slot': [{'name': 's', 'display': [{'type': 'mesh', 'name': "
                             "'turned', 'share': 'plain', "
                             "'transform': {'scX': 2}}]}]}, {'slot': [{'name': 's', 'display': [" +
                             triangle + R"(}, {'name': 'plain'}]}]}],
            'animation': [{'duration': 10, 'playTimes': 0, 'slot': [{'name': 's', 'displayFrame': [{'duration': 9}, {'value': 1}]}],
              'ffd': [{'slot': 's', 'name': 'plain', 'frame': [{'duration': 6, 'tweenEasing': 0}, {'tweenEasing': 0, 'offset': 2, 'vertices': [6]}]}]}])")
                          .armature);
        VERIFY_POINT(rig.at(0.8).vertex(1), 13, 0);
        QVERIFY(rig.rig.skinName(1) == "winter" && rig.pose.setSkin(1));
        VERIFY_POINT(rig.vertex(1), 26, 0);
        VERIFY_POINT(rig.pixel(1), 70, 40);
        QCOMPARE(rig.at(0.9).imageOf(0), "");
    }

    void takesEventsFromEveryKindOfKey() {
        const ImportedArmature imported = import(oneSlot + R"('animation': [{'duration': 10,
            'frame': [{'duration': 5}, {'sound': 'bang', 'events': [{'name': 'many', 'floats': [0.5, 2]}]}],
            'bone': [{'name': 'b', 'frame': [{'duration': 2}, {'event': 'step'}]}],
            'slot': [{'name': 's', 'displayFrame': [{'actions': [{'gotoAndPlay': 'fire'}]}]}]}])");
        VERIFY_CONTAINS(imported.warnings.at(0), "only the first of its ints, floats and strings: 'many'");
        const PlayedRig rig(imported.armature);
        std::string listing;
        for (std::uint32_t index = 0; index < rig.rig.animation(0).events().count(); ++index) {
            const runtime::CutoutEvent& event = rig.rig.animation(0).event(index);
            listing += std::string(event.name) + ' ' + shortNumber(event.seconds) + ' ' +
                       std::to_string(static_cast<int>(event.kind)) + ' ' + std::to_string(event.slot) + ", ";
        }
        QCOMPARE(listing, "fire 0 2 0, step 0.2 0 -1, bang 0.5 1 -1, many 0.5 0 -1, ");
    }

    void refusesBadMeshesByName() {
        const std::pair<std::string, const char*> cases[]{
            {replaced(triangle, "0,1,2", "0,1,7"), "three of the mesh's vertices"},
            {replaced(triangle, ", 10,10]", "]"), "'s.display.vertices' must be a pair of numbers for each vertex"},
            {triangle + ", 'weights': [1, 5, 1]", "for each vertex a count, and that many bones"},
            {triangle + ", 'weights': [1, 0, 1], 'slotPose': [1,0,0,1,0,0], 'bonePose': [0, 0,0,0,0,0,0]",
             "scaled to nothing"},
            {"{'type': 'mesh', 'name': 'plain', 'share': 'none'", "must be the name of a mesh"}};
        for (const auto& each : cases)
            VERIFY_CONTAINS(errorOf([&] {
                                import(oneSlot + "'skin': [{'slot': [{'name': 's', 'display': [" + each.first +
                                       "}]}]}]");
                            }),
                            each.second);
    }
};

QTEST_GUILESS_MAIN(DragonBonesMeshTest)
#include "dragonbones_mesh_test.moc"
