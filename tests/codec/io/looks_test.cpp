#include "codec/clip/submeshes.h"
#include "codec/io/looks/import_looks.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/painted_files.h"

using namespace posepress;
using namespace posepress::testing;

namespace {

using Uv = std::array<float, 2>;
using Pixels = std::vector<std::uint8_t>;

Pixels redAndGreen() {
    return {255, 0, 0, 255, 0, 255, 0, 128};
}

Looks looksOf(const std::filesystem::path& file) {
    return importLooks(importAsset(file).mesh);
}

Looks guardWith(const std::string& material) {
    const ScratchFolder folder;
    folder.write("paint.png", pngOf(0xffff0000, 0x8000ff00));
    return looksOf(folder.write("guard.gltf", guardGltf(material)));
}

} // namespace

class LooksTest : public QObject {
    Q_OBJECT

private slots:
    void gltfGivesTexturesFactorsAndVertexColours() {
        const Looks looks = guardWith(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}})");
        QVERIFY(looks.warnings.empty());
        QCOMPARE(looks.textures.at(0).rgba, redAndGreen());
        QVERIFY((looks.textures[0].sampling == TextureSampling{TextureWrap::Clamp, TextureWrap::Repeat, true}));
        QVERIFY((looks.finishes.at(0) == Finish{0, Opacity::Opaque, 0, true}));
        QCOMPARE(looks.corners.at(1).uv, (Uv{1, 1}));
        QCOMPARE(looks.corners.at(6).colour, (LinearColour{0, 1, 0, 1}));
        QCOMPARE(looks.corners.at(18).colour, (LinearColour{0, 0, 1, 1}));
    }

    void gltfGivesAlphaModesAndMovedTextures() {
        const Looks looks = guardWith(R"({"alphaMode":"MASK","alphaCutoff":0.25,"doubleSided":true,
            "pbrMetallicRoughness":{"baseColorTexture":{"index":0,"extensions":{"KHR_texture_transform":
            {"offset":[0.5,0.25],"scale":[2,4],"rotation":1.5707963267948966}}}}})");
        QVERIFY((looks.finishes.at(0) == Finish{0, Opacity::CutOut, 0.25F, false}));
        // (1, 1) is scaled to (2, 4), and turned counter-clockwise in the image to (4, -2).
        QCOMPARE(looks.corners.at(1).uv, (Uv{4.5F, -1.75F}));
        const Looks glossy = guardWith(R"({"alphaMode":"BLEND","extensions":{"KHR_materials_pbrSpecularGlossiness":
            {"diffuseFactor":[1,0,0,0.5]}}})");
        QVERIFY(glossy.finishes.at(0).opacity == Opacity::Blended);
        QCOMPARE(glossy.corners.at(0).colour, (LinearColour{1, 0, 0, 0.5F}));
    }

    void aMissingTextureIsNamedAndTheRestKeepsItsColours() {
        const ScratchFolder folder;
        const std::filesystem::path file = folder.write("guard.gltf", guardGltf());
        QVERIFY(importAsset(file).warnings.empty());
        for (const char* contents : {"", "no image"}) {
            if (*contents != 0)
                folder.write("paint.png", contents);
            const Looks looks = looksOf(file);
            QCOMPARE(looks.warnings.size(), 1U);
            VERIFY_CONTAINS(looks.warnings[0], "guard.gltf: what has the texture 'paint.png' is drawn plain");
            QVERIFY(!looks.finishes.at(0).texture && !looks.corners.at(0).colour);
            QCOMPARE(looks.corners.at(6).colour, (LinearColour{0, 1, 0, 1}));
        }
    }

    void aBrokenMaterialLeavesTheMeshPlain() {
        const Looks looks = guardWith(R"({"pbrMetallicRoughness":{"baseColorTexture":{"index":7}}})");
        QVERIFY(looks.corners.empty());
        VERIFY_CONTAINS(looks.warnings.at(0), "drawn without its materials: the file refers to texture 7");
    }

    void anotherVersionOfTheFileIsNotPaintedOn() {
        const ScratchFolder folder;
        const Asset asset = importAsset(folder.write("guard.gltf", guardGltf()));
        folder.write("guard.gltf", replaced(guardGltf(), R"("name":"cape","mesh":2,)", ""));
        VERIFY_CONTAINS(importLooks(asset.mesh).warnings.at(0), "no longer has the same triangles");
    }

    void fbxGivesColoursAndAPackedTgaFromAnotherMachine() {
        const ScratchFolder folder;
        // Run-length coded, 2 by 1 pixels of 32 bits, without the footer of version 2.
        const std::array<char, 27> tga{0, 0, 10, 0, 0, 0, 0, 0,  0,  0, 0,  0, 2,   0,
                                       1, 0, 32, 8, 1, 0, 0, -1, -1, 0, -1, 0, -128};
        folder.write("textures/skin.tga", {tga.data(), tga.size()});
        const Looks looks = looksOf(folder.write("hero.fbx", squareFbx(R"(D:\art\skin.tga)")));
        QCOMPARE(looks.corners.at(0).colour, (LinearColour{0.5F, 0.25F, 0, 1}));
        QVERIFY(!looks.finishes.at(0).texture && looks.finishes.at(1).texture == 0U);
        QCOMPARE(looks.corners.at(5).uv, (Uv{0, 0.25F}));
        QCOMPARE(looks.textures.at(0).rgba, redAndGreen());
    }

    void colladaGivesTheTextureOfWhatABoneCarries() {
        const ScratchFolder folder;
        folder.write("my skin.png", pngOf(0xffff0000, 0x8000ff00));
        const std::string carried =
            replaced(replaced(paintedCollada(), R"(</node></node><node name="wall">)", R"(</node><node name="wall">)"),
                     "</instance_geometry></node>", "</instance_geometry></node></node>");
        const Looks looks = looksOf(folder.write("arm.dae", carried));
        QCOMPARE(looks.corners.at(5).uv, (Uv{0, 0.25F}));
        QCOMPARE(looks.textures.at(0).rgba, redAndGreen());
    }

    void onlyAPropInThePlaceOfAnotherIsSpare() {
        const auto spareIn = [](const std::string& text) {
            const Asset asset = importText("guard.gltf", text);
            return spareProps(asset.rig, asset.mesh);
        };
        QCOMPARE(spareIn(guardGltf()), SubmeshNames{"pike"});
        QVERIFY(spareIn(replaced(guardGltf(), "weapon_socket", "arm")).empty());
        QVERIFY(spareIn(replaced(guardGltf(), "[0.05,1.2,1]", "[0.05,0.1,1]")).empty());
        QVERIFY(spareIn(replaced(guardGltf(), "[0.05,1.2,1]", R"([0.05,0.6,1],"translation":[0,0.59,0])")).empty());
    }
};

QTEST_GUILESS_MAIN(LooksTest)
#include "looks_test.moc"
