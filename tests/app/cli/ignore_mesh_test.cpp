#include "tests/app/cli/program_folder.h"
#include "tests/codec/io/painted_files.h"

using namespace posepress;
using namespace posepress::testing;

class IgnoreMeshTest : public QObject {
    Q_OBJECT

    ProgramFolder folder_;

private slots:
    void initTestCase() {
        folder_.write("guard.gltf", guardGltf());
        folder_.write("unarmed.gltf", replaced(guardGltf(), R"("name":"pike","mesh":1,)", R"("camera":0,)"));
    }

    void inspectNamesTheMeshes() {
        QCOMPARE(folder_.json("inspect guard.gltf")["meshes"].toArray(), (QJsonArray{"body", "sword", "pike", "cape"}));
    }

    void anIgnoredMeshCountsAsLittleAsOneThatIsNotThere() {
        const auto errorMm = [this](const QString& arguments) {
            return folder_.json("compress -o a.ppk --codec quantized --rotation-bits 5 " + arguments)["seen_error_mm"]
                .toDouble();
        };
        QCOMPARE(errorMm("guard.gltf --ignore-mesh pike"), errorMm("unarmed.gltf"));
        QVERIFY(errorMm("guard.gltf") > 1.1 * errorMm("unarmed.gltf"));
        for (const QString verb : {"compress -o a.ppk ", "optimize -o a.glb "})
            QCOMPARE(folder_.json(verb + "guard.gltf --ignore-mesh pike")["max_error_mm"].toDouble(),
                     folder_.json(verb + "unarmed.gltf")["max_error_mm"].toDouble());
    }

    void theSettingsSaySo() {
        folder_.json("compress guard.gltf -o a.ppk --ignore-mesh pike --ignore-mesh cape --save-settings a.json");
        QCOMPARE(QJsonDocument::fromJson(folder_.read("a.json").c_str())["recipe"][0].toObject(),
                 (QJsonObject{{"step", "ignore-mesh"}, {"meshes", QJsonArray{"pike", "cape"}}}));
        folder_.json("build a.json -o b.ppk");
        QCOMPARE(folder_.read("b.ppk"), folder_.read("a.ppk"));
    }

    void anUnknownMeshOrAllOfThemAreRefused() {
        const QString start = "compress guard.gltf -o a.ppk --ignore-mesh ";
        VERIFY_CONTAINS(folder_.said(start + "axe"),
                        "guard.gltf: there is no mesh named 'axe' to ignore; the meshes are 'body'");
        VERIFY_CONTAINS(folder_.said(start + "body --ignore-mesh sword --ignore-mesh pike --ignore-mesh cape"),
                        "guard.gltf: every mesh is ignored");
    }
};

QTEST_GUILESS_MAIN(IgnoreMeshTest)
#include "ignore_mesh_test.moc"
