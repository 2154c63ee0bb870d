#include "codec/io/fbx/fbx_record.h"
#include "tests/codec/io/arm_collada.h"
#include "tests/codec/io/fbx_file.h"
#include "tests/codec/io/file_testing.h"
#include "tests/support/needs.h"

#include <QFile>

using namespace posepress;
using namespace posepress::testing;
using enum FbxFile::KeyKind;

namespace {

/// Joint "a" with one curve, and its child "b" at 1 along X.
FbxFile arm(const std::string& properties, const std::string& animated, const std::string& axis,
            const std::vector<FbxFile::Key>& keys, const std::string& childProperties = "") {
    FbxFile file;
    const int root = file.addJoint("a", 0, properties);
    file.addJoint("b", root, fbxProperty("Lcl Translation", "1,0,0") + childProperties);
    file.animate(root, animated, axis, keys);
    return file;
}

Asset slide(const std::vector<FbxFile::Key>& keys) {
    return importText("rig.fbx", arm("", "Lcl Translation", "X", keys).text(0, 30));
}

Asset quarterTurn(const std::string& properties, const std::string& settings = "") {
    return importText("rig.fbx", arm(properties, "Lcl Rotation", "Z", {{0, 0}, {30, 90}}).text(0, 30, settings));
}

template <typename Number>
std::string bytesOf(Number value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

} // namespace

class FbxColladaTest : public QObject {
    Q_OBJECT

private slots:
    void turnsBetweenPreAndPostRotation() {
        VERIFY_AT(positionOf(quarterTurn(""), "b", 30), 0, 1, 0);
        VERIFY_AT(positionOf(quarterTurn(fbxProperty("PreRotation", "90,0,0")), "b", 30), 0, 0, 1);
        // The post-rotation is inverted, and takes X to Z.
        VERIFY_AT(positionOf(quarterTurn(fbxProperty("PostRotation", "0,90,0")), "b", 30), 0, 0, 1);
        VERIFY_AT(
            positionOf(quarterTurn(fbxProperty("PreRotation", "90,0,0") + fbxProperty("RotationActive", "0")), "b", 30),
            0, 1, 0);
    }

    void turnsInTheModelsOrder() {
        const std::string tilted = fbxProperty("Lcl Rotation", "90,0,0");
        VERIFY_AT(positionOf(quarterTurn(tilted), "b", 30), 0, 1, 0);
        VERIFY_AT(positionOf(quarterTurn(tilted + fbxProperty("RotationOrder", "5")), "b", 30), 0, 0, 1);
    }

    void foldsPivotsIntoTheBone() {
        const Asset asset = quarterTurn(fbxProperty("RotationPivot", "3,0,0"));
        QCOMPARE(boneNames(asset.rig), QStringList({"a", "b"}));
        VERIFY_AT(positionOf(asset, "b", 30), 3, -2, 0);
        VERIFY_AT(
            positionOf(quarterTurn(fbxProperty("Lcl Scaling", "2,2,2") + fbxProperty("ScalingPivot", "3,0,0")), "b", 0),
            -1, 0, 0);
    }

    void convertsUnitsAndAxes() {
        const std::string zUp =
            fbxProperty("UpAxis", "2") + fbxProperty("FrontAxis", "1") + fbxProperty("FrontAxisSign", "-1");
        VERIFY_AT(positionOf(quarterTurn("", zUp + fbxProperty("UnitScaleFactor", "2.54")), "b", 30), 0, 0, -0.0254);
        VERIFY_AT(positionOf(quarterTurn("", fbxProperty("CoordAxisSign", "-1")), "b", 0, {0, 2, 3}), -1, 2, 3);
    }

    void startsAtTheStartOfTheTake() {
        const Asset asset = importText("rig.fbx", arm("", "Lcl Translation", "X", {{0, 0}, {100, 100}}).text(40, 55));
        QCOMPARE(asset.clips.at(0).name, "take");
        QCOMPARE(asset.clips[0].durationSeconds, 0.5);
        VERIFY_AT(positionOf(asset, "a", 0), 40, 0, 0);
    }

    void countsInNewTicksOnlyUnderANewHeader() {
        const auto secondsUnder = [](const std::string& version) {
            const std::string header =
                "FBXHeaderVersion: " + version + "\nOtherFlags: { TCDefinition: 0 }\nFBXVersion:";
            const std::string text = arm("", "Lcl Translation", "X", {{0, 0}, {30, 1}}).text(0, 30);
            return importText("a.fbx", replaced(text, "FBXVersion:", header)).clips.at(0).durationSeconds;
        };
        QCOMPARE(secondsUnder("1003"), 1.0);
        QCOMPARE(secondsUnder("1004"), 46'186'158'000.0 / 141'120'000);
    }

    void takesTheRateOfKeysBakedAboveTheStatedOne() {
        std::vector<FbxFile::Key> keys;
        for (int frame = 0; frame <= 30; ++frame)
            keys.push_back({frame, static_cast<float>(frame % 2)});
        const std::string film = fbxProperty("TimeMode", "11");
        QCOMPARE(importText("a.fbx", arm("", "Lcl Translation", "X", keys).text(0, 30, film)).clips.at(0).fps, 30.0);
        QCOMPARE(quarterTurn("", film).clips.at(0).fps, 24.0);
    }

    void followsTangents() {
        // The Hermite weights halfway are 1/2 for each value, and 1/8 and -1/8 for the slopes.
        const Asset user = slide({{0, 0, UserTangents, 6, -2}, {30, 1}});
        VERIFY_AT(positionOf(user, "a", 15), 1.5, 0, 0);
        QVERIFY(user.warnings.empty());
        // Handles of half the span put the control points at 3 and 2.
        VERIFY_AT(positionOf(slide({{0, 0, WeightedTangents, 6, -2, 5000}, {30, 1}}), "a", 15), 2, 0, 0);
        // Slopes of 3 and 6 a second, over a third of a second.
        VERIFY_AT(positionOf(slide({{0, 0, Automatic}, {10, 1, Automatic}, {20, 4}}), "a", 5), 0.375, 0, 0);
        // Flat at the first key and at the peak.
        const Asset peak = slide({{0, 0, AutomaticWithoutOvershoot}, {9, 27, AutomaticWithoutOvershoot}, {30, 20}});
        VERIFY_AT(positionOf(peak, "a", 3), 7, 0, 0);
    }

    void keepsStepsStepped() {
        const Asset asset = slide({{0, 0, Constant}, {10, 5, Constant}});
        QCOMPARE(asset.clips[0].curves.at(0).interpolation, Interpolation::Step);
        VERIFY_AT(positionOf(asset, "a", 9), 0, 0, 0);
        VERIFY_AT(positionOf(asset, "a", 10), 5, 0, 0);
    }

    void compensatesForTheParentsScale() {
        const std::string compensated = fbxProperty("InheritType", "2") + fbxProperty("Lcl Rotation", "0,0,45");
        const Asset uniform = importText(
            "a.fbx",
            arm(fbxProperty("Lcl Scaling", "3,3,3"), "Lcl Translation", "X", {{0, 0}}, compensated).text(0, 30));
        QCOMPARE(boneNames(uniform.rig), QStringList({"a", "b"}));
        VERIFY_AT(positionOf(uniform, "b", 0, {2, 0, 0}), 3 + std::sqrt(2), std::sqrt(2), 0);

        const Asset stretched =
            importText("a.fbx", arm("", "Lcl Scaling", "X", {{0, 1}, {30, 3}}, compensated).text(0, 30));
        QCOMPARE(boneNames(stretched.rig), QStringList({"a", "b_unscale", "b"}));
        VERIFY_AT(positionOf(stretched, "b", 30, {2, 0, 0}), 3 + std::sqrt(2), std::sqrt(2), 0);
        QVERIFY(stretched.warnings.empty());
    }

    void warnsOfWhatItCannotFollow() {
        VERIFY_CONTAINS(slide({{0, 0, TensionContinuityBias}, {30, 1}}).warnings.at(0), "TCB");
        VERIFY_CONTAINS(slide({{0, 0, Automatic, 900}, {30, 0}}).warnings.at(0), "biased automatic");
        QVERIFY(slide({{0, 0, TensionContinuityBias}, {1, 1}}).warnings.empty());

        FbxFile file = arm("", "Lcl Translation", "X", {{0, 0}, {10, 1}});
        const std::string repeating =
            replaced(file.text(0, 30), "KeyTime:", "Post-Extrapolation: { Type: R }\nKeyTime:");
        VERIFY_CONTAINS(importText("a.fbx", repeating).warnings.at(0), "repeat");
        file.addLayer();
        QVERIFY(importText("a.fbx", file.text(0, 30)).warnings.empty());
        file.animate(file.addJoint("c", 0), "Lcl Scaling", "X", {{0, 2}});
        VERIFY_CONTAINS(importText("a.fbx", file.text(0, 30)).warnings.at(0),
                        "2 animation layers is read; export with baked");
    }

    void warnsOfConstraintsUntilTheyAreBaked() {
        FbxFile file = arm("", "Lcl Translation", "X", {{0, 0}, {10, 1}});
        const int joint = file.addJoint("eye", 0);
        file.connect(joint, file.addObject("Constraint", "Constraint::aim", "Aim", ""), "Constrained Object");
        VERIFY_CONTAINS(importText("a.fbx", file.text(0, 30)).warnings.at(0), "the one on 'eye'");
        file.animate(joint, "Lcl Rotation", "X", {{0, 0}, {10, 1}});
        QVERIFY(importText("a.fbx", file.text(0, 30)).warnings.empty());
    }

    void readsMeshesAndBlendShapes() {
        FbxFile file;
        const int joint = file.addJoint("a", 0, fbxProperty("Lcl Translation", "0,5,0"));
        const int model = file.addObject("Model", "Model::face", "Mesh",
                                         "Properties70: {\n" + fbxProperty("GeometricScaling", "2,2,2") + "}\n");
        const int geometry =
            file.addObject("Geometry", "Geometry::", "Mesh",
                           "Vertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n");
        const int deformer = file.addObject("Deformer", "Deformer::", "BlendShape", "");
        const int channel = file.addObject("Deformer", "SubDeformer::smile", "BlendShapeChannel", "");
        const int shape =
            file.addObject("Geometry", "Geometry::", "Shape",
                           "Indexes: *1 {\na: 1\n}\nVertices: *3 {\na: 0,0,3\n}\nNormals: *3 {\na: 0,0,0\n}\n");
        for (const auto& [source, destination] :
             {std::pair{model, joint}, {geometry, model}, {deformer, geometry}, {channel, deformer}, {shape, channel}})
            file.connect(source, destination);
        file.animate(channel, "DeformPercent", "DeformPercent", {{0, 0}, {30, 150}});

        const Asset asset = importText("a.fbx", file.text(0, 30));
        QCOMPARE(listed(asset.warnings), "");
        const Clip clip = resample(asset.rig, asset.clips.at(0));
        QCOMPARE(asset.rig.morphs.at(0).name, "smile");
        QCOMPARE(asset.rig.morphs[0].reachMetres, 6.0F);
        QCOMPARE(clip.weights.back(), 1.5F);
        VERIFY_AT(skinnedPosition(asset, clip.pose(0), asset.mesh.vertices.at(1)), 2, 5, 0);

        // Maya leaves a shape's normals out, and Blender keeps the resting weight outside the properties.
        const Asset bare =
            importText("a.fbx", replaced(replaced(file.text(0, 30), "Normals:", "Unused:"), "\"BlendShapeChannel\" {",
                                         "\"BlendShapeChannel\" {\nDeformPercent: 25"));
        QCOMPARE(bare.rig.morphs.at(0).restWeight, 0.25F);
        QCOMPARE(bare.mesh.morphOffsets.at(0).size(), 1U);
        QCOMPARE(bare.mesh.morphOffsets[0][0].vertex, 1U);
        VERIFY_AT(bare.mesh.morphOffsets[0][0].position, 0, 0, 6);
    }

    void keepsAMeshWhereItWasBound() {
        FbxFile file;
        const int joint = file.addJoint("a", 0, fbxProperty("Lcl Translation", "0,5,0"));
        const int model = file.addObject("Model", "Model::body", "Mesh",
                                         "Properties70: {\n" + fbxProperty("Lcl Translation", "9,9,9") + "}\n");
        const int geometry =
            file.addObject("Geometry", "Geometry::", "Mesh",
                           "Vertices: *9 {\na: 0,0,0,1,0,0,0,1,0\n}\nPolygonVertexIndex: *3 {\na: 0,1,-3\n}\n");
        const int skin = file.addObject("Deformer", "Deformer::", "Skin", "SkinningType: \"Linear\"\n");
        const int cluster = file.addObject("Deformer", "SubDeformer::", "Cluster",
                                           "Indexes: *3 {\na: 0,1,2\n}\nWeights: *3 {\na: 1,1,1\n}\n"
                                           "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,-5,2,1\n}\n"
                                           "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,0,5,0,1\n}\n");
        for (const auto& [source, destination] :
             {std::pair{model, 0}, {geometry, model}, {skin, geometry}, {cluster, skin}, {joint, cluster}})
            file.connect(source, destination);
        file.animate(joint, "Lcl Translation", "X", {{0, 0}, {30, 3}});

        const Asset asset = importText("a.fbx", file.text(0, 30));
        QCOMPARE(listed(asset.warnings), "");
        const Clip clip = resample(asset.rig, asset.clips.at(0));
        VERIFY_AT(skinnedPosition(asset, clip.pose(30), asset.mesh.vertices.at(1)), 4, 0, 2);
        VERIFY_CONTAINS(importText("a.fbx", replaced(file.text(0, 30), "Linear", "DualQuaternion")).warnings.at(0),
                        "without its dual quaternion skinning");
        QVERIFY(importText("a.fbx", replaced(file.text(0, 30), "Linear", "Blend")).warnings.empty());
    }

    void refusesTakesThatClaimToBeHuge() {
        FbxFile file;
        for (int i = 0; i < 40; ++i)
            file.animate(file.addJoint("j" + std::to_string(i), 0), "Lcl Translation", "X", {{0, 0}, {30, 1}});
        VERIFY_CONTAINS(importError("a.fbx", file.text(0, 2'000'000)), "passes the limit of 1250000 frames");

        const std::string span = fbxProperty("LocalStop", "1539538600000000");
        constexpr int layer = 3;
        for (int i = 0; i < 5; ++i)
            file.connect(layer,
                         file.addObject("AnimationStack", "AnimStack::long", "", "Properties70: {\n" + span + "}\n"));
        VERIFY_CONTAINS(importError("a.fbx", file.text(0, 1'000'000)), "its takes together pass the limit");
    }

    void readsALongTakeAmongManyProps() {
        FbxFile file = arm("", "Lcl Translation", "X", {{0, 0}, {30, 1}});
        for (int i = 0; i < 5000; ++i)
            file.connect(file.addObject("Model", "Model::prop", "Null", ""), 0);
        QCOMPARE(importText("a.fbx", file.text(0, 30'000)).clips.at(0).durationSeconds, 1000.0);
    }

    void refusesOldAndCutFiles() {
        const std::string text = arm("", "Lcl Translation", "X", {{0, 0}, {30, 1}}).text(0, 30);
        VERIFY_CONTAINS(importError("a.fbx", replaced(text, "7400", "6100")),
                        "a.fbx: this is FBX 6.1, which is too old");
        VERIFY_CONTAINS(importError("a.fbx", "Hello"), "a.fbx: not an FBX file");
        VERIFY_CONTAINS(importError("a.fbx", replaced(text, "1.000000", "nan")), "expected a finite number");
        VERIFY_CONTAINS(importError("a.fbx", replaced(text, "1,0,0", "1,5,0,0")), "as if written with decimal commas");
        for (std::size_t size = 0; size < text.size(); ++size)
            VERIFY_CONTAINS(importError("a.fbx", text.substr(0, size)), "a.fbx: ");
    }

    void parsesBinaryRecords() {
        const std::string deflated =
            qCompress(QByteArray::fromStdString(bytesOf(1.5F) + bytesOf(-2.0F))).mid(4).toStdString();
        const std::string values = "L" + bytesOf(std::int64_t{-7}) + "S" + bytesOf(2) + "hi" + "f" + bytesOf(2) +
                                   bytesOf(1) + bytesOf(static_cast<int>(deflated.size())) + deflated;
        const std::string header = std::string("Kaydara FBX Binary  \0\x1A\0", 23) + bytesOf(7400);
        const std::string file = header + bytesOf(static_cast<int>(header.size() + 17 + values.size())) + bytesOf(3) +
                                 bytesOf(static_cast<int>(values.size())) + "\4Keys" + values + std::string(13, '\0');

        const FbxRecord record = parseBinaryFbx(file).root.child("Keys");
        QCOMPARE(record.integer(0), -7);
        QCOMPARE(record.text(1), "hi");
        QCOMPARE(record.array, std::vector<double>({1.5, -2}));
        VERIFY_CONTAINS(importError("a.fbx", replaced(file, std::string(1, '\0'), " ")), "saved or copied as text");
        const std::string zeros = qCompress(QByteArray(8'000'000, 0)).mid(4).toStdString();
        const std::string bomb = header + bytesOf(1 << 20) + bytesOf(1) + bytesOf(0) + "\4Keysc" + bytesOf(8'000'000) +
                                 bytesOf(1) + bytesOf(static_cast<int>(zeros.size())) + zeros;
        VERIFY_CONTAINS(importError("a.fbx", bomb), "claims far more keys than it holds");
        for (std::size_t size = 1; size < file.size(); ++size)
            VERIFY_CONTAINS(importError("a.fbx", file.substr(0, size)), "a.fbx: the file is cut short");
    }

    void matchesReferenceJointsOfRealFiles() {
        SKIP_WITHOUT_CORPUS();
        int rowCount = 0;
        for (const auto& entry : std::filesystem::directory_iterator(corpusFolder() / "fbx")) {
            QFile table(std::filesystem::path(entry.path()).replace_extension(".joints.tsv"));
            if (entry.path().extension() != ".fbx" || !table.open(QIODevice::ReadOnly))
                continue;
            const Asset asset = importAsset(entry.path());
            QCOMPARE(listed(asset.warnings), "");
            std::map<std::string, Clip> clips;
            for (const SourceClip& source : asset.clips)
                clips[source.name] = resample(asset.rig, source);
            for (table.readLine(); !table.atEnd(); ++rowCount) {
                const QByteArrayList row = table.readLine().trimmed().split('\t');
                const Clip& clip = clips.at(row[0].toStdString());
                const auto frame = static_cast<std::size_t>(std::lround(row[1].toDouble() * clip.fps));
                const Vec3 expected{row[3].toFloat(), row[4].toFloat(), row[5].toFloat()};
                QVERIFY2(distance(positionOf(asset.rig, clip, row[2], frame), expected) < 1e-4, asset.file.c_str());
            }
        }
        QVERIFY(rowCount > 0);
    }

    void readsCollada() {
        const Asset asset = importText("reach.dae", armCollada);
        QCOMPARE(boneNames(asset.rig), QStringList({"upper arm", "hand"}));
        QCOMPARE(asset.metresPerUnit, 0.01);
        QCOMPARE(asset.clips.at(0).name, "reach");
        QCOMPARE(asset.clips[0].durationSeconds, 1.0);
        VERIFY_AT(positionOf(asset, "hand", 15), 0, 0.5, -1);
        QVERIFY(asset.warnings.empty());
    }

    void survivesACrashInAssimp() {
        // A node that holds itself overflows Assimp's stack.
        const std::string endless =
            replaced(armCollada, "<translate>0 0 50</translate>", "<instance_node url='#id1'/>");
        VERIFY_CONTAINS(importError("a.dae", endless), "a.dae: Assimp crashed on it");
        VERIFY_CONTAINS(importError("a.dae", replaced(armCollada, "count=\"2\">0 200", "count='2000000000'>0 200")),
                        "a.dae: the file is damaged: a list claims '2000000000' values");
        VERIFY_CONTAINS(importError("a.dae", replaced(armCollada, "count=\"2\">0 200", "count='9'>0 200")),
                        "a.dae: Assimp cannot read it");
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
};

QTEST_APPLESS_MAIN(FbxColladaTest)
#include "fbx_collada_test.moc"
