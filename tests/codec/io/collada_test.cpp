#include "tests/codec/io/arm_collada.h"
#include "tests/codec/io/file_testing.h"

#include <numbers>

using namespace posepress;
using namespace posepress::testing;

namespace {

std::string source(const std::string& id, const std::string& values, int stride = 1,
                   const std::string& tag = "float_array") {
    const qsizetype count = QByteArray::fromStdString(values).split(' ').size();
    std::string parameters = stride == 16 ? "<param name='TRANSFORM' type='float4x4'/>" : "";
    for (int i = 0; i < stride && stride < 16; ++i)
        parameters += std::string("<param name='") + "XYZW"[i % 4] + "'/>";
    return "<source id='" + id + "'><" + tag + " id='" + id + "-array' count='" + std::to_string(count) + "'>" +
           values + "</" + tag + "><technique_common><accessor source='#" + id + "-array' count='" +
           std::to_string(count / stride) + "' stride='" + std::to_string(stride) + "'>" + parameters +
           "</accessor></technique_common></source>";
}

std::string input(const std::string& semantic, const std::string& id, const std::string& more = "") {
    return "<input semantic='" + semantic + "' source='#" + id + "' " + more + "/>";
}

struct Keys {
    std::string times, values;
    std::string kind = "LINEAR";
    std::string inTangents = {}, outTangents = {};
};

/// Every animation uses the same IDs for its parts, as some exporters do.
std::string animation(const std::string& target, const Keys& keys, const std::string& id = "") {
    std::string sources = source("t", keys.times) + source("v", keys.values) + source("k", keys.kind, 1, "Name_array");
    std::string inputs = input("INPUT", "t") + input("OUTPUT", "v") + input("INTERPOLATION", "k");
    if (!keys.inTangents.empty()) {
        sources += source("in", keys.inTangents) + source("out", keys.outTangents);
        inputs += input("IN_TANGENT", "in") + input("OUT_TANGENT", "out");
    }
    return "<animation id='" + id + "'>" + sources + "<sampler id='s'>" + inputs +
           "</sampler><channel source='#s' target='" + target + "'/></animation>";
}

/// Joint "a" with a stack of transforms, and its child "b" at 1 along X.
constexpr const char* twoJoints =
    "<node id='a' sid='first' type='JOINT'><translate sid='place'>0 0 0</translate><rotate sid='turn'>0 0 1 0</rotate>"
    "<scale sid='size'>1 1 1</scale><node id='b' sid='second' type='JOINT'>"
    "<matrix sid='m'>1 0 0 1 0 1 0 0 0 0 1 0 0 0 0 1</matrix></node></node>";

std::string collada(const std::string& animations, const std::string& nodes = twoJoints, const std::string& more = "") {
    return "<COLLADA version='1.4.1'>" + more + "<library_animations>" + animations +
           "</library_animations><library_visual_scenes><visual_scene id='scene'>" + nodes +
           "</visual_scene></library_visual_scenes></COLLADA>";
}

Asset imported(const std::string& animations, const std::string& nodes = twoJoints, const std::string& more = "") {
    return importText("rig.dae", collada(animations, nodes, more));
}

std::string triangle(const std::string& id, const std::string& points) {
    return "<geometry id='" + id + "'><mesh>" + source(id + "-p", points, 3) + "<vertices id='" + id + "-v'>" +
           input("POSITION", id + "-p") + "</vertices><triangles count='1'>" +
           input("VERTEX", id + "-v", "offset='0'") + "<p>0 1 2</p></triangles></mesh></geometry>";
}

/// A triangle with a morph target "smile", below a skin that lifts it by 5 and binds it to the joint "second".
std::string skinnedFace() {
    return "<library_geometries>" + triangle("face", "0 0 0 1 0 0 0 1 0") + triangle("smile", "0 0 0 1 0 3 0 1 0") +
           "</library_geometries><library_controllers><controller id='morph'><morph source='#face'>" +
           source("targets", "smile", 1, "IDREF_array") + source("weights", "0.25") + "<targets>" +
           input("MORPH_TARGET", "targets") + input("MORPH_WEIGHT", "weights") +
           "</targets></morph></controller><controller id='skin'><skin source='#morph'>"
           "<bind_shape_matrix>1 0 0 0 0 1 0 5 0 0 1 0 0 0 0 1</bind_shape_matrix>" +
           source("joints", "second", 1, "Name_array") + source("binds", "1 0 0 -1 0 1 0 0 0 0 1 0 0 0 0 1", 16) +
           source("shares", "1") + "<joints>" + input("JOINT", "joints") + input("INV_BIND_MATRIX", "binds") +
           "</joints><vertex_weights count='3'>" + input("JOINT", "joints", "offset='0'") +
           input("WEIGHT", "shares", "offset='1'") +
           "<vcount>1 1 1</vcount><v>0 0 0 0 0 0</v></vertex_weights></skin></controller></library_controllers>";
}

constexpr const char* faceNode =
    "<node id='head'><instance_controller url='#skin'><skeleton>#a</skeleton></instance_controller></node>";

} // namespace

class ColladaTest : public QObject {
    Q_OBJECT

private slots:
    void readsCollada() {
        const Asset asset = importText("reach.dae", armCollada);
        QCOMPARE(boneNames(asset.rig), QStringList({"upper arm", "hand"}));
        QCOMPARE(asset.metresPerUnit, 0.01);
        QCOMPARE(asset.clips.at(0).name, "reach");
        QCOMPARE(asset.clips[0].durationSeconds, 1.0);
        VERIFY_AT(positionOf(asset, "hand", 15), 0, 0.5, -1);
        QVERIFY(asset.warnings.empty());
    }

    void refusesDamage() {
        const std::string endless =
            replaced(armCollada, "<translate>0 0 50</translate>", "<instance_node url='#id1'/>");
        VERIFY_CONTAINS(importError("a.dae", endless), "a.dae: node 'upper arm' holds an instance of itself");
        VERIFY_CONTAINS(importError("a.dae", replaced(armCollada, "count=\"2\">0 200", "count='2000000000'>0 200")),
                        "a.dae: the file is damaged: a list claims '2000000000' values");
        VERIFY_CONTAINS(importError("a.dae", replaced(armCollada, "count=\"2\">0 200", "count='9'>0 200")),
                        "a.dae: the file is damaged: the list 'va' has only 2 values");
    }

    void cutsColladaClipsFromOneTimeline() {
        const std::string clips =
            "<library_animation_clips>"
            "<animation_clip name='in &amp; on' end='1.5' start='1'><instance_animation url='#slide'/></animation_clip>"
            "<animation_clip id='out' start='1.5' end='2'><instance_animation url='#slide'/></animation_clip>"
            "</library_animation_clips><scene>";
        const Asset asset = importText("a.dae", replaced(armCollada, "<scene>", clips));
        QCOMPARE(asset.clips.size(), 2U);
        QCOMPARE(asset.clips[0].name, "in & on");
        for (const SourceClip& clip : asset.clips)
            QCOMPARE(clip.durationSeconds, 0.5);
        VERIFY_AT(positionOf(asset, "hand", 0), 0, 0.5, 0);
        VERIFY_AT(positionOf(asset.rig, resample(asset.rig, asset.clips[1]), "hand", 0), 0, 0.5, -1);

        const std::string longer =
            replaced(clips, "</animation_clip>", "<instance_animation url='#none'/></animation_clip>");
        QCOMPARE(importText("a.dae", replaced(armCollada, "<scene>", longer)).clips.size(), 2U);
        VERIFY_CONTAINS(
            importText("a.dae", replaced(armCollada, "<scene>", replaced(clips, "#slide", "#none"))).warnings.at(0),
            "its list of clips cannot be followed");
    }

    void needsNoColladaMaterials() {
        const std::string effects = "<library_effects><effect id='e'><profile_COMMON><technique sid='t'><phong>"
                                    "<diffuse><color>  0 0 0 1  </color></diffuse>"
                                    "</phong></technique></profile_COMMON></effect></library_effects><scene>";
        VERIFY_AT(positionOf(importText("a.dae", replaced(armCollada, "<scene>", effects)), "hand", 15), 0, 0.5, -1);
    }

    void readsColladaWithPaddedNumbers() {
        const std::string mesh =
            "<library_geometries><geometry id='g'><mesh><source id='p'>"
            "<float_array id='pa' count='9'> 0 0 0 1 0 0 0 1 0 </float_array><technique_common>"
            "<accessor source='#pa' count='3' stride='3'><param name='X'/><param name='Y'/><param name='Z'/></accessor>"
            "</technique_common></source><vertices id='pv'><input semantic='POSITION' source='#p'/></vertices>"
            "<polygons count='1'><input semantic='VERTEX' source='#pv' offset='0'/><p> 0 1 2 </p></polygons>"
            "</mesh></geometry></library_geometries><scene>";
        const std::string text = replaced(replaced(armCollada, "<scene>", mesh), "</node></node>",
                                          "<instance_geometry url='#g'/></node></node>");
        QCOMPARE(importText("a.dae", text).mesh.indices.size(), 3U);
    }

    void saysWhatIsWrongWithCollada() {
        VERIFY_CONTAINS(importError("a.dae", replaced(armCollada, "count=\"2\"", "count=\"200000000\"")),
                        "a list claims '200000000' values");
        VERIFY_CONTAINS(importText("a.dae", replaced(armCollada, "LINEAR", "BEZIER")).warnings.at(0),
                        "export with baked animation");
        QCOMPARE(boneNames(importText("a.dae", replaced(armCollada, "upper arm", "hand")).rig),
                 QStringList({"id1", "id2"}));
        VERIFY_CONTAINS(importError("a.dae", armCollada.substr(0, 900)), "a.dae: the file is cut short");
        const std::string deep = QByteArray("<node>").repeated(50000).toStdString();
        VERIFY_CONTAINS(importError("a.dae", replaced(armCollada, "<translate>", deep)), "nested more than");
    }

    void playsTheAnimationsOfAllPropertiesTogether() {
        const Asset asset =
            imported(animation("a/place.X", {"0 1", "0 2"}) + animation("a/place(1)", {"0 0.5", "0 4"}) +
                     animation("a/turn.ANGLE", {"0 1", "0 90"}) + animation("a/size", {"0 1", "1 1 1 3 3 3"}));
        QCOMPARE(asset.clips.size(), 1U);
        QCOMPARE(listed(asset.warnings), "");
        VERIFY_AT(positionOf(asset, "b", 15), 1 + std::numbers::sqrt2, 4 + std::numbers::sqrt2, 0);
        VERIFY_AT(positionOf(asset, "b", 30), 2, 7, 0);
    }

    void cutsAWholeTurnIntoLessThanHalves() {
        const Asset asset = imported(animation("a/turn.ANGLE", {"0 1", "0 360"}));
        VERIFY_AT(positionOf(asset, "b", 5), 0.5, std::sqrt(0.75), 0);
        const std::vector<Curve>& curves = asset.clips.at(0).curves;
        QCOMPARE(std::ranges::find(curves, Track{Channel::Rotation, 0}, &Curve::track)->timesSeconds.size(), 5U);
    }

    void tellsTakesApartWithoutAList() {
        const auto clipsOf = [](const std::string& animations) {
            std::vector<std::string> clips;
            for (const SourceClip& clip : imported(animations).clips)
                clips.push_back(clip.name + " " + std::to_string(clip.curves.size() / 3));
            return listed(clips);
        };
        const std::string walkA = animation("a/place.X", {"0 1", "0 1"}, "open");
        const std::string walkB = animation("b/m(3)(0)", {"0 1", "0 1"});
        const std::string runA = animation("a/place.X", {"0 2", "0 5"}, "shut");
        const std::string runB = animation("b/m(3)(0)", {"0 2", "0 5"});
        QCOMPARE(clipsOf(walkA + walkB + walkA), "rig 2");
        QCOMPARE(clipsOf(walkA + runA), "open 1 and shut 1");
        QCOMPARE(clipsOf("<animation><animation name='walk'>" + walkA + walkB + "</animation><animation name='run'>" +
                         runA + runB + "</animation></animation>"),
                 "walk 2 and run 2");
        QCOMPARE(clipsOf(walkA + runA + runB + walkB), "rig_1 2 and rig_2 2");
        const Asset sorted = imported(walkA + runA + runB + walkB);
        QCOMPARE(sorted.clips[0].durationSeconds, 1.0);
        VERIFY_CONTAINS(sorted.warnings.at(0), "sorted into 2 clips");
    }

    void followsCurves() {
        const auto slide = [](const Keys& keys) { return imported(animation("a/place.X", keys)); };
        // Halfway along its parameter this curve is at 0.2 s, and has the value 3.5.
        VERIFY_AT(positionOf(slide({"0 1", "0 1", "BEZIER", "0 0 0.2 6", "0 3 1 1"}), "a", 6), 3.5, 0, 0);
        VERIFY_AT(positionOf(slide({"0 1", "0 1", "HERMITE", "0 -2", "6 0"}), "a", 15), 1.5, 0, 0);
        VERIFY_AT(positionOf(slide({"0 1", "10 20", "BEZIER", "10 16", "18 20"}), "a", 15), 16.5, 0, 0);
        const Asset relative = slide({"0 1", "10 20", "BEZIER", "0 4", "8 0"});
        VERIFY_AT(positionOf(relative, "a", 15), 16.5, 0, 0);
        VERIFY_CONTAINS(relative.warnings.at(0), "the tangents of 'a/place.X' have no times");
        VERIFY_CONTAINS(slide({"0 1", "0 1", "BSPLINE"}).warnings.at(0), "'BSPLINE'");
    }

    void keepsStepsStepped() {
        const Asset stepped =
            imported(animation("a/place.X", {"0 0.5 1", "0 2 3", "STEP"}) + animation("a/turn.ANGLE", {"0 1", "0 90"}));
        QCOMPARE(stepped.clips.at(0).curves.at(1).interpolation, Interpolation::Step);
        VERIFY_AT(positionOf(stepped, "a", 14), 0, 0, 0);
        VERIFY_AT(positionOf(stepped, "a", 15), 2, 0, 0);
        const Asset mixed = imported(animation("a/place.X", {"0 0.5 1", "0 2 4", "STEP LINEAR LINEAR"}));
        VERIFY_AT(positionOf(mixed, "a", 14), 0, 0, 0);
        VERIFY_AT(positionOf(mixed, "a", 15), 2, 0, 0);
        VERIFY_AT(positionOf(mixed, "a", 18), 2.4, 0, 0);
    }

    void spinsButDoesNotUnwindAWrappedAngle() {
        const Asset spin = imported(animation("a/turn.ANGLE", {"0 4", "0 1440"}));
        VERIFY_AT(positionOf(spin, "b", 15), -1, 0, 0);
        VERIFY_AT(positionOf(spin, "b", 35), 0.5, std::sqrt(0.75), 0);
        const Asset wrap = imported(animation("a/turn.ANGLE", {"0 0.04", "178 -178"}));
        VERIFY_AT(positionOf(wrap.rig, resample(wrap.rig, wrap.clips.at(0), 50), "b", 1), -1, 0, 0);
    }

    void scalesThroughZeroWithoutTurning() {
        const Asset asset =
            imported(animation("a/size.Y", {"0 0.5 1", "1 0 -1"}) + animation("a/turn.ANGLE", {"0", "90"}));
        QCOMPARE(listed(asset.warnings), "");
        VERIFY_AT(positionOf(asset, "a", 15, {1, 1, 0}), 0, 1, 0);
        VERIFY_AT(positionOf(asset, "a", 24, {1, 1, 0}), 0.6, 1, 0);
    }

    void setsMatricesWholeOrByCell() {
        for (const char* cell : {"b/m(3)(1)", "b/m(1)(3)", "a/second/m(7)"})
            VERIFY_AT(positionOf(imported(animation(cell, {"0 1", "0 2"})), "b", 15), 1, 1, 0);
        const Asset whole =
            imported(animation("b/m", {"0 1", "1 0 0 0 0 1 0 0 0 0 1 0 0 0 0 1 0 -1 0 0 1 0 0 0 0 0 1 0 0 0 0 1"}));
        VERIFY_AT(positionOf(whole, "b", 10, {1, 0, 0}), std::sqrt(0.75), 0.5, 0);
    }

    void readsEveryKindOfSpace() {
        const std::string slide = animation("a/place", {"0", "1 2 3"});
        VERIFY_AT(positionOf(imported(slide, twoJoints, "<asset><unit meter='0,5'/><up_axis> X_UP </up_axis></asset>"),
                             "a", 0),
                  -1, 0.5, 1.5);
        const std::string aimed =
            replaced(twoJoints, "<scale sid='size'>1 1 1</scale>", "<lookat>0 0 0 1 0 0 0 1 0</lookat>");
        VERIFY_AT(positionOf(imported(slide, aimed), "b", 0), 1, 2, 4);
        const std::string ownUnit = replaced(twoJoints, "<matrix", "<asset><unit meter='0.1'/></asset><matrix");
        VERIFY_CONTAINS(imported(slide, ownUnit).warnings.at(0), "the <node> 'b' has a unit or an up axis of its own");
    }

    void readsASkinOverAMorph() {
        const std::string animations = animation("a/place.Z", {"0 1", "0 2"}) + animation("weights(0)", {"0 1", "0 1"});
        // The first node has the joint's scoped ID too, outside the skeleton.
        const std::string nodes = "<node id='other' sid='second'/>" + std::string(twoJoints) + faceNode;
        const Asset asset = imported(animations, nodes, skinnedFace());
        QCOMPARE(listed(asset.warnings), "");
        VERIFY_AT(vertexAt(asset, 1, 30), 1, 5, 2);
        QCOMPARE(asset.rig.morphs.at(0).name, "smile");
        QCOMPARE(asset.rig.morphs[0].restWeight, 0.25F);
        QCOMPARE(resample(asset.rig, asset.clips.at(0)).weights.at(15), 0.5F);
        VERIFY_AT(asset.mesh.morphOffsets.at(0).at(0).position, 0, 0, 3);
    }

    void findsJointsWithSpacesInTheirNames() {
        const std::string text =
            collada(animation("a/place.Z", {"0 1", "0 2"}), std::string(twoJoints) + faceNode, skinnedFace());
        const Asset asset = importText("a.dae", replaced(text, "second", "Bip01 L Hand"));
        QCOMPARE(listed(asset.warnings), "");
        // Here the morph is not animated, so the mesh has it at its rest weight.
        VERIFY_AT(vertexAt(asset, 1, 30), 1, 5, 2.75);
        VERIFY_CONTAINS(importText("a.dae", replaced(text, ">second<", ">gone<")).warnings.at(0), "has a joint 'gone'");
    }

    void keepsTheClipsOfADamagedMesh() {
        // Assimp reads past the end of its data for the first, and refuses the second.
        for (const auto& [sound, damaged] : {std::pair{"<v>0 0 0 0", "<v>99999999 0 0 0"}, {"<p>0 1 2", "<p>0 1 7"}}) {
            const Asset asset = imported(animation("a/place.Z", {"0 1", "0 2"}), std::string(twoJoints) + faceNode,
                                         replaced(skinnedFace(), sound, damaged));
            VERIFY_CONTAINS(asset.warnings.at(0), "the mesh is left out, which does not affect the clips: Assimp");
            VERIFY_AT(positionOf(asset, "b", 30), 1, 0, 2);
        }
    }

    void namesWhatItLeavesOut() {
        const std::string camera =
            "<node id='eye'><translate sid='place'>0 0 0</translate><instance_camera url='#c'/></node>";
        const Asset asset =
            imported(animation("a/place.X", {"0 1", "0 1"}) + animation("a/visibility", {"0 1", "0 1"}) +
                         animation("eye/place.X", {"0 1", "0 1"}),
                     twoJoints + camera);
        QCOMPARE(boneNames(asset.rig), QStringList({"a", "b"}));
        VERIFY_CONTAINS(asset.warnings.at(0), "such as 'a/visibility'");
        VERIFY_CONTAINS(asset.warnings.at(1), "the motion of 'eye' is left out");
        VERIFY_CONTAINS(imported(animation("b/m(1)(0)", {"0 1", "0 1"})).warnings.at(0), "node 'b' is sheared");
        const std::string cycle =
            replaced(animation("a/place.X", {"0 1", "0 1"}), "<sampler", "<sampler post_behavior='CYCLE'");
        VERIFY_CONTAINS(imported(cycle + animation("a/place.Y", {"0 2", "0 1"})).warnings.at(0), "'a/place.X' repeats");
    }

    void refusesInstancesThatMultiply() {
        std::string library = "<library_nodes><node id='n0'/>";
        for (int i = 0; i < 40; ++i) {
            const std::string instance = "<instance_node url='#n" + std::to_string(i) + "'/>";
            library.append("<node id='n" + std::to_string(i + 1) + "'>")
                .append(instance)
                .append(instance)
                .append("</node>");
        }
        VERIFY_CONTAINS(importError("a.dae", collada("", "<instance_node url='#n40'/>", library + "</library_nodes>")),
                        "far more than the file holds");
    }
};

QTEST_APPLESS_MAIN(ColladaTest)
#include "collada_test.moc"
