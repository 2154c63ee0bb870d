#include "codec/io/fbx/fbx_record.h"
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

std::string fbxArray(const std::string& name, const std::string& numbers) {
    return name + ": *" + std::to_string(std::ranges::count(numbers, ',') + 1) + " {\na: " + numbers + "\n}\n";
}

struct MeshIds {
    int model;
    int geometry;
};

MeshIds addMesh(FbxFile& file, int parent, const std::string& points = "0,0,0,1,0,0,0,1,0",
                const std::string& corners = "0,1,-3") {
    const MeshIds ids{file.addObject("Model", "Model::body", "Mesh", ""),
                      file.addObject("Geometry", "Geometry::", "Mesh",
                                     fbxArray("Vertices", points) + fbxArray("PolygonVertexIndex", corners))};
    file.connect(ids.model, parent);
    file.connect(ids.geometry, ids.model);
    return ids;
}

void addSkin(FbxFile& file, int geometry, int joint, const std::string& points) {
    const int skin = file.addObject("Deformer", "Deformer::", "Skin", "");
    const int cluster = file.addObject("Deformer", "SubDeformer::", "Cluster",
                                       fbxArray("Indexes", points) + fbxArray("Weights", "1,1,1") +
                                           fbxArray("Transform", "1,0,0,0,0,1,0,0,0,0,1,0,0,0,0,1"));
    file.connect(skin, geometry);
    file.connect(cluster, skin);
    file.connect(joint, cluster);
}

template <typename Number>
std::string bytesOf(Number value) {
    return {reinterpret_cast<const char*>(&value), sizeof value};
}

} // namespace

class FbxTest : public QObject {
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
            const std::string movingCamera =
                asset.file +
                ": cameras, lights and rig controls are not bones, so the motion of 'Camera02' is left out";
            QCOMPARE(listed(asset.warnings), entry.path().stem() == "pab_crossarms" ? movingCamera : std::string());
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

    void leavesOutAControlRigAndKeepsTheMesh() {
        FbxFile file;
        const int hips = file.addJoint("hips", 0);
        const int reference = file.addObject("Model", "Model::Ctrl_Reference", "Null", "");
        const int effector = file.addObject("Model", "Model::Ctrl_HipsEffector", "IKEffector", "");
        const int control = file.addJoint("Ctrl_Hips", reference);
        file.connect(reference, 0);
        file.connect(effector, reference);
        file.connect(control, file.addObject("ControlSetPlug", "ControlSetPlug::rig", "ControlSetPlug", ""), "Hips");
        addSkin(file, addMesh(file, 0).geometry, hips, "0,1,2");
        for (const int model : {reference, effector, control})
            file.animate(model, "Lcl Translation", "X", {{0, 0}, {30, 3}});
        const Asset unbaked = importText("a.fbx", file.text(0, 30));
        QVERIFY(unbaked.clips.empty());
        VERIFY_CONTAINS(unbaked.warnings.at(1), "'take'; if controls drive the skeleton, export with baked animation");

        file.animate(hips, "Lcl Translation", "X", {{0, 0}, {30, 3}});
        const Asset asset = importText("a.fbx", file.text(0, 30));
        QCOMPARE(boneNames(asset.rig), QStringList({"hips"}));
        VERIFY_AT(vertexAt(asset, 1, 30), 4, 0, 0);
        QCOMPARE(asset.warnings.size(), 1U);
        VERIFY_CONTAINS(asset.warnings[0], "'Ctrl_Reference', 'Ctrl_Hips' and 'Ctrl_HipsEffector' is left out");
    }

    void leavesOutCamerasAndLightsThatCarryNothing() {
        FbxFile file;
        const auto addModel = [&](const std::string& name, const char* subtype, int parent) {
            const int model = file.addObject("Model", "Model::" + name, subtype, "");
            file.connect(model, parent);
            file.animate(model, "Lcl Translation", "X", {{0, 0}, {30, 0}});
            return model;
        };
        const int head = file.addJoint("head", 0);
        addModel("lamp", "Light", addModel("socket", "Null", head));
        file.connect(addModel("aim", "Null", 0), addModel("camera", "Camera", 0), "LookAtProperty");
        addModel("Sky", "Null", 0);
        addModel("Sky.Target", "Null", 0);
        addMesh(file, addModel("view", "Camera", head));
        const Asset asset = importText("a.fbx", file.text(0, 30));
        QCOMPARE(boneNames(asset.rig), QStringList({"head", "socket", "view"}));
        QCOMPARE(listed(asset.warnings), "");
    }

    void leavesVerticesWithoutWeightsWithTheirMesh() {
        FbxFile file;
        const int root = file.addJoint("root", 0, fbxProperty("Lcl Translation", "0,0,7"));
        const int joint = file.addJoint("a", root);
        addSkin(file, addMesh(file, 0).geometry, joint, "0,1");
        file.animate(joint, "Lcl Translation", "X", {{0, 0}, {30, 3}});
        const Asset asset = importText("a.fbx", file.text(0, 30));
        QCOMPARE(listed(asset.warnings), "");
        VERIFY_AT(vertexAt(asset, 1, 30), 4, 0, 7);
        VERIFY_AT(vertexAt(asset, 2, 30), 0, 1, 0);

        file.animate(root, "Lcl Translation", "X", {{0, 0}, {30, 3}});
        VERIFY_CONTAINS(importText("a.fbx", file.text(0, 30)).warnings.at(0), "'body' has vertices without weights");
    }

    void warnsOfASkinThatItsNodeMovesToo() {
        FbxFile file;
        const auto [model, geometry] = addMesh(file, 0);
        addSkin(file, geometry, file.addJoint("a", 0), "0,1,2");
        FbxFile instanced = file;
        file.animate(model, "Lcl Translation", "X", {{0, 0}, {30, 3}});
        VERIFY_CONTAINS(importText("a.fbx", file.text(0, 30)).warnings.at(0), "'body' is shown and measured without");
        const int twin = instanced.addObject("Model", "Model::twin", "Mesh", "");
        instanced.connect(twin, 0);
        instanced.connect(geometry, twin);
        VERIFY_CONTAINS(importText("a.fbx", instanced.text(0, 30)).warnings.at(0), "'twin' is shown and measured");
    }

    void scalesShapesByTheirFullWeights() {
        const auto offsetsWith = [](const std::string& fullWeights) {
            FbxFile file;
            const int deformer = file.addObject("Deformer", "Deformer::", "BlendShape", "");
            const int channel = file.addObject("Deformer", "SubDeformer::smile", "BlendShapeChannel",
                                               fbxArray("FullWeights", fullWeights));
            file.connect(deformer, addMesh(file, 0).geometry);
            file.connect(channel, deformer);
            file.connect(file.addObject("Geometry", "Geometry::", "Shape",
                                        fbxArray("Indexes", "0,1") + fbxArray("Vertices", "0,0,4,0,0,4")),
                         channel);
            file.animate(channel, "DeformPercent", "DeformPercent", {{0, 0}, {30, 100}});
            return importText("a.fbx", file.text(0, 30)).mesh.morphOffsets.at(0);
        };
        VERIFY_AT(offsetsWith("50").at(1).position, 0, 0, 8);
        VERIFY_AT(offsetsWith("100,25").at(0).position, 0, 0, 4);
        VERIFY_AT(offsetsWith("100,25").at(1).position, 0, 0, 1);
    }

    void coversAConcavePolygon() {
        FbxFile file;
        addMesh(file, file.addJoint("a", 0), "0,0,0,2,1,0,4,0,0,2,3,0", "0,1,2,-4");
        const Mesh mesh = importText("a.fbx", file.text(0, 30)).mesh;
        float area = 0;
        for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[i + k]].position; };
            area += std::abs((corner(1).x - corner(0).x) * (corner(2).y - corner(0).y) -
                             (corner(1).y - corner(0).y) * (corner(2).x - corner(0).x)) /
                    2;
        }
        QCOMPARE(area, 4.0F);
        VERIFY_CONTAINS(importText("a.fbx", replaced(file.text(0, 30), "2,-4", "2,-5")).warnings.at(0),
                        "a polygon of 'body' refers to a vertex that does not exist");
    }
};

QTEST_APPLESS_MAIN(FbxTest)
#include "fbx_test.moc"
