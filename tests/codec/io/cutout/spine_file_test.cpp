#include "codec/io/asset_kind.h"
#include "tests/codec/io/cutout/spine_rigs.h"

using namespace posepress;
using namespace posepress::testing;

namespace {

/// One slot, "s", on the second of two bones. It shows "plain".
std::string slotWith(const std::string& attachments, const std::string& more = "", const std::string& slot = "") {
    return "'bones': [{'name': 'r'}, {'name': 'b', 'parent': 'r', 'x': 100}], 'slots': [{'name': 's', 'bone': 'b', " +
           slot + " 'attachment': 'plain'}], 'skins': [{'name': 'default', 'attachments': {'s': {" + attachments +
           "}}}" + more;
}

const std::string triangle = "'plain': {'type': 'mesh', 'uvs': [0,0, 1,0, 1,1], 'triangles': [0, 1, 2], ";
const std::string plainTriangle = triangle + "'vertices': [0,0, 10,0, 10,-10]}";
const std::string weightedTriangle = triangle + "'vertices': [1, 0,1,2,1,  2, 0,0,0,0.5, 1,20,0,0.5,  1, 1,0,0,1]}";

} // namespace

class SpineFileTest : public QObject {
    Q_OBJECT

private slots:
    /// A picture of 100 by 60, of which 40 by 20 are left, 5 from its left and 7 from its bottom.
    void placesTrimmedAndTurnedRegions() {
        const std::string old =
            "\r\npage.png\r\nsize: 64,64\r\nrepeat: none\r\nplain\r\n  rotate: true\r\n  xy: 3, 4\r\n"
            "  size: 40, 20\r\n  orig: 100, 60\r\n  offset: 5, 7\r\n  index: -1\r\n";
        const std::string trimmed =
            "page.png\n\tpma: true\nplain\n\tbounds: 3, 4, 40, 20\n\toffsets: 5, 7, 100, 60\n\trotate: ";
        // For each turn: where the top left on the page is in the picture, and the picture's own top left on the page.
        const std::tuple<std::string, QPointF, QPointF> cases[]{{trimmed + "0", {5, 33}, {-2, -29}},
                                                                {trimmed + "90", {45, 33}, {-30, 49}},
                                                                {old, {45, 33}, {-30, 49}},
                                                                {trimmed + "180", {45, 53}, {48, 57}},
                                                                {trimmed + "270", {5, 53}, {56, -1}}};
        for (const auto& [atlas, corner, origin] : cases) {
            PlayedRig region =
                playSpine(slotWith("'plain': {'width': 200, 'height': 120, 'y': 9}", "]"), "4.1.0", atlas);
            VERIFY_POINT(region.vertex(0), 2 * corner.x(), 2 * corner.y() - 69);
            VERIFY_POINT(region.pixel(0), 3, 4);
            QCOMPARE(region.rig.isPagePremultiplied(0), atlas != old);
            VERIFY_POINT(playSpine(slotWith(plainTriangle, "]"), "4.1.0", atlas).pixel(0), origin.x(), origin.y());
        }
        VERIFY_POINT(playSpine(slotWith("'plain': {'rotation': 90, 'scaleX': 2}", "]")).vertex(0), 90, 40);
    }

    void weighsAndDeformsMeshes() {
        VERIFY_POINT(playSpine(slotWith(plainTriangle, "]")).vertex(2), 110, 10);
        const std::string keys = "[{'time': 1}, {'time': 2, 'offset': 3, 'vertices': [8, 4]}]";
        for (PlayedRig& rig : std::array{
                 playSpine(slotWith(weightedTriangle,
                                    "], 'animations': {'a': {'deform': {'default': {'s': {'plain': " + keys + "}}}}}"),
                           "3.8.99"),
                 playSpine(slotWith(weightedTriangle,
                                    "], 'animations': {'a': {'attachments': {'default': {'s': {'plain': {'deform': " +
                                        keys + "}}}}}}"))}) {
            VERIFY_POINT(rig.at(0).vertex(0), 1, -2);
            VERIFY_POINT(rig.at(0).vertex(1), 60, 0);
            VERIFY_POINT(rig.at(1.5).vertex(1), 61, -2);
            VERIFY_POINT(rig.pixel(2), 43, 24);
        }
    }

    void dressesInSkinsWithLinkedMeshes() {
        const auto linked = [](const std::string& skin, const std::string& timelines) {
            return ", {'name': '" + skin +
                   "', 'attachments': {'s': {'plain': {'type': 'linkedmesh', 'parent': 'plain', "
                   "'path': 'other', 'timelines': " +
                   timelines + "}}}}";
        };
        PlayedRig rig = playSpine(slotWith(plainTriangle, linked("alike", "true") + linked("stiff", "false") +
                                                              "], 'animations': {'a': {'attachments': {'default': "
                                                              "{'s': {'plain': {'deform': [{'vertices': [7]}]}}}}}}"));
        QCOMPARE(rig.at(0).imageOf(0), "plain");
        QVERIFY(rig.pose.setSkin(1) && rig.imageOf(0) == "other");
        VERIFY_POINT(rig.vertex(0), 107, 0);
        QVERIFY(rig.pose.addSkin(2));
        VERIFY_POINT(rig.vertex(0), 100, 0);
    }

    void wearsTheSkinThatFillsMostAndHidesSlotsOfOthers() {
        PlayedRig rig = playSpine(R"('bones': [{'name': 'r'}, {'name': 'hat', 'parent': 'r', 'skin': true}],
            'slots': [{'name': 'body', 'bone': 'r', 'attachment': 'body'}, {'name': 'hat', 'bone': 'hat', 'attachment': 'plain'},
                      {'name': 'legs', 'bone': 'r', 'attachment': 'plain'}],
            'skins': [{'name': 'hatted', 'bones': ['hat']}, {'name': 'default', 'attachments': {'hat': {'plain': {}}}},
                      {'name': 'whole', 'attachments': {'body': {'body': {'name': 'other'}}, 'legs': {'plain': {}}}}])");
        QVERIFY(rig.rig.skinName(0) == "default" && !rig.rig.isSkinWorn(1) && rig.rig.isSkinWorn(2));
        QVERIFY(rig.imageOf(0) == "other" && rig.imageOf(1).empty());
        QVERIFY(rig.pose.setSkin(1) && rig.imageOf(0).empty() && rig.imageOf(1) == "plain");
    }

    void playsSequences() {
        const std::string atlas = "page.png\nf08\nbounds:0,0,1,1\nf09\nbounds:1,0,1,1\nf10\nbounds:2,0,1,1\n";
        PlayedRig rig = playSpine(
            slotWith(
                "'plain': {'path': 'f', 'sequence': {'count': 3, 'start': 8, 'digits': 2, 'setup': 1}}",
                R"(], 'animations': {'a': {'slots': {'s': {'attachment': [{'time': 1.2}]}}, 'attachments': {'default': {'s': {'plain': {'sequence':
            [{'time': 0.1, 'mode': 'pingpong', 'delay': 0.1}, {'time': 0.7, 'mode': 'loopReverse'}, {'time': 1.1, 'index': 1}]}}}}}})"),
            "4.2.1", atlas);
        std::string shown;
        for (int tenth = 0; tenth < 13; ++tenth)
            shown += std::string(rig.at(0.05 + tenth / 10.0).imageOf(0)) + ' ';
        QCOMPARE(shown, "f09 f08 f09 f10 f09 f08 f09 f10 f09 f08 f10 f09  ");
    }

    void tintsInOneOrTwoColours() {
        const auto levelsOf = [](PlayedRig& rig) {
            const auto [multiply, add] = rig.vertices().at(0).colour;
            return std::vector<int>{multiply[0], multiply[1], multiply[3], add[0], add[1]};
        };
        PlayedRig rig =
            playSpine(slotWith("'plain': {'color': 'ffffff80'}", R"(], 'animations': {'a': {'slots': {'s': {'rgba2': [
            {'time': 1, 'light': 'ff8000ff', 'dark': '400000'}, {'time': 2, 'light': 'ff8000ff', 'dark': '802000'}]}}}})",
                               "'color': 'c0ffffff', 'dark': '102030', 'blend': 'screen',"));
        QCOMPARE(levelsOf(rig.at(0)), (std::vector{176, 223, 128, 16, 32}));
        QCOMPARE(levelsOf(rig.at(1.5)), (std::vector{159, 112, 128, 96, 16}));
        QCOMPARE(rig.rig.slot(0).blend, runtime::SlotBlend::Screen);
        PlayedRig old = playSpine(slotWith("'plain': {}",
                                           "], 'animations': {'a': {'slots': {'s': {'color': [{'color': '00ff00ff'}, "
                                           "{'time': 1, 'color': '6400ff9b'}]}}}}"),
                                  "3.8.1");
        QCOMPARE(levelsOf(old.at(0.2)), (std::vector{20, 204, 235, 0, 0}));
    }

    void takesEventsDrawOrderAndPoints() {
        PlayedRig rig =
            playSpine(R"('bones': [{'name': 'r'}], 'slots': [{'name': 'a', 'bone': 'r'}, {'name': 'b', 'bone': 'r'}],
            'skins': [{'name': 'default', 'attachments': {'a': {'muzzle': {'type': 'point', 'x': 3, 'y': 4}}}}],
            'events': {'step': {'int': 7, 'string': 'left', 'audio': 'step.ogg', 'volume': 0.5}},
            'animations': {'a': {'events': [{'time': 0.5, 'name': 'step', 'string': 'right', 'float': 1.5}],
                                 'drawOrder': [{'offsets': [{'slot': 'a', 'offset': 1}]}, {'time': 1}]}})");
        const runtime::CutoutEvent& event = rig.rig.animation(0).event(0);
        QVERIFY(event.name == "step" && event.seconds == 0.5 && event.integer == 7 && event.number == 1.5F);
        QVERIFY(event.text == "right" && event.audio == "step.ogg" && event.volume == 0.5F && event.bone == -1);
        QVERIFY(rig.at(0.9).pose.solve().drawOrder[0] == 1 && rig.at(1).pose.solve().drawOrder[0] == 0);
        QCOMPARE(toPlane(rig.rig.findMarker("muzzle")->offset).y, -4.0F);
    }

    void namesWhatItLeavesOut() {
        const std::string warnings = listed(
            importSpine(
                slotWith("'mask': {'type': 'clipping'}, 'hit': {'type': 'boundingbox'}, 'lost': {}",
                         R"(], 'physics': [{'name': 'hair'}], 'constraints': [{'type': 'slider', 'name': 'turn'}],
            'animations': {'a': {'bones': {'b': {'wobble': []}, 'gone': {}}}})",
                         "'color': '000000', 'dark': 'ff0000',"))
                .warnings);
        for (const char* part : {"a.json: armature 'a': ", "what it would hide is drawn: 'mask'", "left out: 'hit'",
                                 "not drawn: 'lost'", "physics constraints are not supported", "'hair'",
                                 "slider constraints", "'wobble' timelines", "'gone'", "drawn flat: 's'"})
            VERIFY_CONTAINS(warnings, part);
    }

    void refusesBadFilesByName() {
        const std::string timeline = "'bones': [{'name': 'b'}], 'animations': {'a': {'bones': {'b': {'rotate': ";
        const std::pair<std::string, const char*> cases[]{
            {"'bones': []", "a.json: armature 'a': it has no bones"},
            {"'bones': [{'name': 'b', 'parent': 'b'}]", "'bones[0].parent' must be the name of an earlier bone"},
            {"'bones': [{'name': 'b', 'inherit': 'most'}]", "must be normal, onlytranslation"},
            {slotWith("'plain': {'color': 'red'}", "]"), "6 or 8 hexadecimal digits"},
            {slotWith(triangle + "'vertices': [1, 9,0,0,1]}", "]"), "vertices' must be a point, or a count"},
            {slotWith(replaced(plainTriangle, "1, 2]", "1, 3]"), "]"), "three of the mesh's vertices"},
            {slotWith("'plain': {'type': 'linkedmesh', 'parent': 'x'}", "]"), "the name of a mesh of the same slot"},
            {slotWith("'plain': {'sequence': {'count': 70000}}", "]"), "65534"},
            {slotWith("'plain': {'sequence': {'count': 2}}",
                      "], 'animations': {'a': {'events': [], 'attachments': {'default': {'s': {'plain': "
                      "{'sequence': [{'mode': 'loop', 'delay': 1e-9}, {'time': 9}]}}}}}}"),
             "limit of 8000000 frames in its sequences"},
            {"'bones': [{'name': 'b'}], 'ik': [{'bones': ['b', 'b'], 'target': 'b'}]",
             "one bone, or a bone and its child"},
            {timeline + "[{'time': 1}, {}]}}}}", "no earlier than the key before"},
            {timeline + "[{'time': 99999}]}}}}", "within 1000000 frames"},
            {timeline + "[{'curve': [1]}, {'time': 1}]}}}}", "four numbers for each value"}};
        for (const auto& each : cases)
            VERIFY_CONTAINS(errorOf([&] { importSpine(each.first); }), each.second);
        VERIFY_CONTAINS(errorOf([&] { importSpine("'bones': []", "3.7.94"); }),
                        "version is '3.7.94'; export it from 3.8");
        VERIFY_CONTAINS(errorOf([&] { importSpine("'bones': []", "4.0", "p.png\nr\nbounds: 1, 2"); }),
                        "a.atlas: line 3: expected 4 numbers");
    }

    /// Each key is a few bytes, and stands for a whole mesh.
    void refusesDeformKeysThatInflate() {
        std::string mesh = "'plain': {'type': 'mesh', 'uvs': [0,0", points = "], 'vertices': [0,0", keys = "{}";
        for (int more = 0; more < 9999; ++more) {
            mesh += ",0,0";
            points += ",0,0";
            keys += more < 2000 ? ",{}" : "";
        }
        VERIFY_CONTAINS(errorOf([&] {
                            importSpine(slotWith(mesh + points + "]}",
                                                 "], 'animations': {'a': {'deform': {'default': {'s': {'plain': [" +
                                                     keys + "]}}}}}"));
                        }),
                        "limit of 16000000 deform keys times weights");
    }

    void findsTheSkeletonAndItsAtlas() {
        const ScratchFolder folder;
        const auto skeleton = folder.write(
            "hero-pro.json", doubleQuoted("{'skeleton': {'spine': '4.1.2'}, " + slotWith("'plain': {}", "]") + "}"));
        VERIFY_CONTAINS(readRigFile(skeleton).choose({}).warnings.at(0), "no atlas (NAME.atlas) is beside it");
        folder.write("hero-pma.atlas", "wrong.png\nplain\nbounds:0,0,1,1");
        const auto atlas = folder.write("hero.atlas.txt", std::string(plainAtlas));
        QCOMPARE(filesOfRig(skeleton), (std::vector{skeleton, atlas, skeleton.parent_path() / "page.png"}));
        for (const auto& path : {skeleton, atlas, skeleton.parent_path()}) {
            QCOMPARE(kindOfInputs({&path, 1}).kind, AssetKind::Cutout);
            QCOMPARE(findSkeletonFile({&path, 1}), skeleton);
        }
        VERIFY_CONTAINS(errorOf([&] { std::ignore = readRigFile(folder.write("hero.skel", "?")); }),
                        "export it as JSON");
    }
};

QTEST_GUILESS_MAIN(SpineFileTest)
#include "spine_file_test.moc"
