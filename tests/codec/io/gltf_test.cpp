#include "codec/io/gltf/glb_writer.h"
#include "codec/io/gltf/meshopt_attributes.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/gltf_file.h"
#include "tests/support/generated_clips.h"

#include <draco/compression/encode.h>
#include <draco/mesh/triangle_soup_mesh_builder.h>
#include <meshoptimizer.h>

using namespace posepress;
using namespace posepress::testing;

namespace {

constexpr const char* twoBones = R"("nodes":[{"name":"a","children":[1]},{"name":"b","translation":[1,0,0]}])";

/// Moves node 0 by 3 m along Y in one second.
GltfFile rising(const std::string& members = twoBones) {
    GltfFile file(members);
    file.addChannel(0, "translation", {0, 1}, file.addFloats({0, 0, 0, 0, 3, 0}, 3));
    return file;
}

Asset imported(const GltfFile& file) {
    return importText("rig.gltf", file.text());
}

Asset writtenAndRead(const Rig& rig, const Clip& clip, const Mesh& mesh = {}) {
    return importText("rig.glb", asText(toGlb(rig, {&clip, 1}, mesh)));
}

/// A triangle that node 2 skins to nodes 0 and 1, and node 3 carries rigidly below node 1. Node 4 is scenery.
GltfFile skinnedTriangle() {
    GltfFile file(R"("nodes":[{"name":"a","children":[1]},{"name":"b","translation":[1,0,0],"children":[3]},
        {"mesh":0,"skin":0,"translation":[9,9,9]},{"name":"sword","mesh":1,"translation":[0,0,2]},{"mesh":1}],
        "skins":[{"joints":[1,0],"inverseBindMatrices":3}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}]},
                  {"primitives":[{"attributes":{"POSITION":0}}]}])");
    file.addFloats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
    file.addView(std::vector<std::uint8_t>{1, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0});
    file.addAccessor(R"("bufferView":1,"componentType":5121,"type":"VEC4","count":3)");
    file.addFloats({1, 0, 0, 0, 1, 0, 0, 0, 1, 3, 0, 0}, 4);
    file.addFloats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -1, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1},
                   16);
    file.addChannel(1, "translation", {0, 1}, file.addFloats({1, 0, 0, 1, 4, 0}, 3));
    return file;
}

/// Adds a stream, and a view that unpacks it into the fallback buffer. Returns the accessor of that view.
int addMeshopt(GltfFile& file, const Bytes& stream, const std::string& layout, const std::string& accessor) {
    const std::string place = R"("buffer":0,"byteOffset":)" + std::to_string(file.buffer().size()) +
                              R"(,"byteLength":)" + std::to_string(stream.size());
    const int view =
        file.addView(stream, R"("buffer":1,"extensions":{"EXT_meshopt_compression":{)" + place + "," + layout + "}}");
    return file.addAccessor(R"("bufferView":)" + std::to_string(view) + "," + accessor);
}

template <typename Number>
Bytes meshoptAttributes(const std::vector<Number>& numbers, std::size_t strideBytes) {
    const std::size_t count = numbers.size() * sizeof(Number) / strideBytes;
    Bytes stream(meshopt_encodeVertexBufferBound(count, strideBytes));
    stream.resize(meshopt_encodeVertexBuffer(stream.data(), stream.size(), numbers.data(), count, strideBytes));
    return stream;
}

/// A quantized triangle, twice, on a node that rises and turns. Each mode is there, and each filter but that for
/// colours.
std::string meshoptFile() {
    GltfFile file(R"("extensionsRequired":["EXT_meshopt_compression","KHR_mesh_quantization"],
        "nodes":[{"name":"a","children":[1]},{"mesh":0,"scale":[0.5,0.5,0.5]}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"NORMAL":1},"indices":2},{"attributes":{"POSITION":0},"indices":3}]}])");
    const auto attributes = [](int count, int strideBytes, const std::string& filter) {
        return R"("mode":"ATTRIBUTES","count":)" + std::to_string(count) + R"(,"byteStride":)" +
               std::to_string(strideBytes) + R"(,"filter":")" + filter + "\"";
    };
    addMeshopt(file, meshoptAttributes<std::uint16_t>({0, 0, 0, 4, 0, 0, 0, 4, 0, 0}, 20), attributes(1, 20, "NONE"),
               R"("componentType":5123,"type":"VEC3","count":3)");
    // Read without a stride, the first three of these bytes are the first normal.
    addMeshopt(file, meshoptAttributes<std::int8_t>({0, 0, 127, 0, 0, 0, 127, 0, 0, 0, 127, 0}, 4),
               attributes(3, 4, "OCTAHEDRAL"), R"("componentType":5120,"normalized":true,"type":"VEC3","count":3)");
    const std::array<unsigned, 3> corners{0, 1, 2};
    for (const std::string mode : {"TRIANGLES", "INDICES"}) {
        Bytes stream(64);
        stream.resize(mode == "INDICES" ? meshopt_encodeIndexSequence(stream.data(), stream.size(), corners.data(), 3)
                                        : meshopt_encodeIndexBuffer(stream.data(), stream.size(), corners.data(), 3));
        addMeshopt(file, stream, R"("count":3,"byteStride":2,"mode":")" + mode + "\"",
                   R"("componentType":5123,"type":"SCALAR","count":3)");
    }
    // The largest component, here the last, is left out, and the others are scaled by the root of 2.
    file.addChannel(0, "rotation", {0, 1},
                    addMeshopt(file, meshoptAttributes<std::int16_t>({0, 0, 0, 32767, 0, 0, 32767, 32767}, 8),
                               attributes(2, 8, "QUATERNION"),
                               R"("componentType":5122,"normalized":true,"type":"VEC4","count":2)"));
    // 6 times 2 to the power of -1.
    file.addChannel(0, "translation", {0, 1},
                    addMeshopt(file, meshoptAttributes<std::uint32_t>({0, 0, 0, 0, 0xff000006, 0}, 12),
                               attributes(2, 12, "EXPONENTIAL"), R"("componentType":5126,"type":"VEC3","count":2)"));
    return replaced(file.text(), R"(}],"bufferViews")", R"(},{"byteLength":999,"uri":"gone.bin"}],"bufferViews")");
}

/// A triangle whose corners lie on joint 1 for three quarters.
Bytes dracoTriangle(int method) {
    draco::TriangleSoupMeshBuilder builder;
    builder.Start(1);
    const std::array<float, 9> points{0, 0, 0, 1, 0, 0, 0, 1, 0};
    builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::POSITION, 3, draco::DT_FLOAT32),
                                      draco::FaceIndex(0), &points[0], &points[3], &points[6]);
    for (const std::array<std::uint8_t, 4>& values : {std::array<std::uint8_t, 4>{0, 1, 0, 0}, {60, 180, 0, 0}})
        builder.SetAttributeValuesForFace(builder.AddAttribute(draco::GeometryAttribute::GENERIC, 4, draco::DT_UINT8),
                                          draco::FaceIndex(0), &values, &values, &values);
    draco::Encoder encoder;
    encoder.SetEncodingMethod(method);
    draco::EncoderBuffer buffer;
    if (!encoder.EncodeMeshToBuffer(*builder.Finalize(), &buffer).ok())
        throw std::logic_error("Draco cannot encode the triangle");
    return {buffer.data(), buffer.data() + buffer.size()};
}

Asset importDraco(const Bytes& stream) {
    GltfFile file(R"("extensionsRequired":["KHR_draco_mesh_compression"],"skins":[{"joints":[0,1]}],
        "nodes":[{"name":"a","children":[1]},{"name":"b"},{"mesh":0,"skin":0}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2},"extensions":
            {"KHR_draco_mesh_compression":{"bufferView":0,"attributes":{"POSITION":0,"JOINTS_0":1,"WEIGHTS_0":2}}}}]}])");
    file.addView(stream);
    file.addAccessor(R"("componentType":5126,"type":"VEC3","count":3)");
    file.addAccessor(R"("componentType":5121,"type":"VEC4","count":3)");
    file.addAccessor(R"("componentType":5121,"normalized":true,"type":"VEC4","count":3)");
    file.addChannel(1, "translation", {0, 1}, file.addFloats({0, 0, 0, 0, 0, 4}, 3));
    return imported(file);
}

} // namespace

class GltfTest : public QObject {
    Q_OBJECT

private slots:
    void followsEachInterpolation() {
        const auto heightAtThird = [](const char* interpolation, const std::vector<float>& values) {
            GltfFile file(twoBones);
            file.addChannel(0, "translation", {0, 1}, file.addFloats(values, 3), interpolation);
            return positionOf(imported(file), "b", 10);
        };
        VERIFY_AT(heightAtThird("LINEAR", {0, 0, 0, 0, 3, 0}), 1, 1, 0);
        VERIFY_AT(heightAtThird("STEP", {0, 0, 0, 0, 3, 0}), 1, 0, 0);
        // The Hermite weights at a third are 7/27 for the end value and 4/27 for the first slope.
        VERIFY_AT(heightAtThird("CUBICSPLINE", {9, 9, 9, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 3, 0, 9, 9, 9}), 1, 29.0 / 27,
                  0);
    }

    void readsNormalizedIntegersThroughAStride() {
        GltfFile file(twoBones);
        file.addView(std::vector<std::int16_t>{0, 0, 0, 32767, 7, 7, 0, 0, -23170, 23170, 7, 7}, R"("byteStride":12)");
        file.addChannel(
            0, "rotation", {0, 1},
            file.addAccessor(R"("bufferView":0,"componentType":5122,"normalized":true,"type":"VEC4","count":2)"));
        VERIFY_AT(positionOf(imported(file), "b", 30), 0, -1, 0);
    }

    void readsSparseAccessors() {
        GltfFile file(twoBones);
        file.addView(std::vector<std::uint16_t>{1});
        file.addView(std::vector<float>{0, 0, 5});
        file.addChannel(0, "translation", {0, 1, 2}, file.addAccessor(R"("componentType":5126,"type":"VEC3","count":3,
            "sparse":{"count":1,"indices":{"bufferView":0,"componentType":5123},"values":{"bufferView":1}})"));
        VERIFY_AT(positionOf(imported(file), "a", 30), 0, 0, 5);
        VERIFY_AT(positionOf(imported(file), "a", 60), 0, 0, 0);
        VERIFY_CONTAINS(importError("a.gltf", replaced(file.text(), R"("VEC3","count":3)", R"("VEC3","count":1)")),
                        "sparse index");
    }

    void takesMatricesApartAndWarnsOfShear() {
        const std::string nodes = R"("nodes":[{"name":"b","translation":[1,0,0]},
            {"name":"mirror","children":[0],"matrix":[0,-2,0,0, -2,0,0,0, 0,0,2,0, 0,0,7,1]}])";
        const Asset asset = imported(rising(nodes));
        QCOMPARE(boneNames(asset.rig), QStringList({"mirror", "b"}));
        VERIFY_AT(positionOf(asset, "b", 30, {1, 0, 1}), -6, -2, 9);
        QVERIFY(asset.warnings.empty());
        VERIFY_CONTAINS(imported(rising(replaced(nodes, "0,0,2,0", "1,0,2,0"))).warnings.at(0), "'mirror' is sheared");
    }

    void choosesJointsAncestorsAndSockets() {
        const Asset asset = imported(rising(R"("nodes":[{"name":"moves","children":[1,2]},{"name":"socket"},
            {"name":"hat","mesh":0},{"name":"world","children":[0,4,5,6]},{"name":"lamp"},{"name":"j1"},{"name":"j2"}],
            "skins":[{"joints":[5]},{"joints":[6]}],"meshes":[{"primitives":[]}])"));
        QCOMPARE(boneNames(asset.rig), QStringList({"world", "moves", "socket", "j1", "j2"}));
    }

    void makesNamesUnique() {
        const Asset asset =
            imported(rising(R"("nodes":[{"name":"a","children":[1,2,3]},{"name":"a"},{"name":"a_2"},{}])"));
        QCOMPARE(boneNames(asset.rig), QStringList({"a", "a_3", "a_2", "bone3"}));
        VERIFY_CONTAINS(asset.warnings.at(0), "rig.gltf: renamed 1 bone");
        QCOMPARE(importText("jump.gltf", replaced(rising().text(), R"("name":"clip",)", "")).clips[0].name, "jump");
    }

    void mergesSkinnedAndRigidMeshes() {
        const Asset asset = importText("rig.gltf", skinnedTriangle().text(), 0.5);
        QCOMPARE(asset.mesh.indices, std::vector<std::uint32_t>({0, 1, 2, 3, 4, 5}));
        const Clip clip = resample(asset.rig, asset.clips[0]);
        const auto vertexAtEnd = [&](std::size_t i) {
            return skinnedPosition(asset, clip.pose(30), asset.mesh.vertices[i]);
        };
        VERIFY_AT(vertexAtEnd(0), 0, 0, 0);
        VERIFY_AT(vertexAtEnd(1), 0.5, 2, 0);
        VERIFY_AT(vertexAtEnd(2), 0, 1, 0);
        VERIFY_AT(vertexAtEnd(4), 1, 2, 1);
        VERIFY_AT(asset.mesh.vertices[0].normal, 0, 0, 1);
    }

    void readsMorphTargets() {
        GltfFile file(R"("nodes":[{"name":"face","mesh":0,"scale":[2,2,2]}],"meshes":[{"weights":[0.25,0],
            "extras":{"targetNames":["smile"]},"primitives":[{"attributes":{"POSITION":0},"targets":[{"POSITION":1},{}]}]}])");
        file.addFloats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
        file.addFloats({0, 0, 0, 0, 0.3F, 0.4F, 0, 0, 0}, 3);
        file.addChannel(0, "weights", {0, 1}, file.addFloats({0, 1, 2, -1}, 1));
        const Asset asset = imported(file);
        QCOMPARE(asset.rig.morphs.at(0).name, "smile");
        QCOMPARE(asset.rig.morphs.at(1).name, "morph1");
        QCOMPARE(asset.rig.morphs[0].restWeight, 0.25F);
        QCOMPARE(asset.rig.morphs[0].reachMetres, 1.0F);
        QCOMPARE(asset.mesh.morphOffsets[0].at(0).vertex, 1U);
        QCOMPARE(asset.clips[0].curves.at(0).values, std::vector<float>({0, 2}));
        QCOMPARE(asset.clips[0].curves.at(1).values, std::vector<float>({1, -1}));
    }

    void findsBuffersOnlyBesideTheFile() {
        const ScratchFolder folder;
        const GltfFile file = rising();
        folder.write("rig/my data.bin", file.buffer());
        folder.write("rig/a+b.bin", file.buffer());
        folder.write("rig/\xE8\xB5\xB0/100%25.bin", file.buffer() + "padding");
        for (const char* uri : {"my%20data.bin", "my data.bin", "my+data.bin", "a+b.bin", "a%2Bb.bin",
                                "%E8%B5%B0/100%2525.bin", "\xE8\xB5\xB0\\\\100%25.bin"})
            VERIFY_AT(positionOf(importAsset(folder.write("rig/a.gltf", file.text(uri))), "a", 30), 0, 3, 0);

        const std::filesystem::path before = std::filesystem::current_path();
        std::filesystem::current_path(folder / "rig");
        const std::string error = importError("a.gltf", file.text("my%20data.bin"));
        std::filesystem::current_path(before);
        VERIFY_CONTAINS(error, "my data.bin: no such file");
    }

    void namesABufferThatIsNotWhole() {
        const ScratchFolder folder;
        const auto errorFor = [&](const std::string& buffer) {
            folder.write("a.bin", buffer);
            return errorOf([&] { return importAsset(folder.write("a.gltf", rising().text("a.bin"))); });
        };
        VERIFY_CONTAINS(errorFor("data"), "a.bin: it is cut short: it has 4 bytes and needs 32");
        VERIFY_CONTAINS(errorFor("version https://git-lfs.github.com/spec/v1\n"), "a.bin: this is only a Git LFS");
    }

    void readsWholeNumbersWrittenAsDecimals() {
        const std::string text = replaced(replaced(rising().text(), R"("byteOffset":24)", R"("byteOffset":2.4e1)"),
                                          R"("children":[1])", R"("children":[1.0])");
        VERIFY_AT(positionOf(importText("a.gltf", text), "b", 30), 1, 3, 0);
    }

    void readsSeveralSkins() {
        const Asset asset = importText(
            "rig.gltf", replaced(replaced(skinnedTriangle().text(), R"({"mesh":1}])", R"({"mesh":0,"skin":1}])"),
                                 R"("inverseBindMatrices":3})", R"("inverseBindMatrices":3},{"joints":[0,1]})"));
        const Clip clip = resample(asset.rig, asset.clips[0]);
        VERIFY_AT(skinnedPosition(asset, clip.pose(30), asset.mesh.vertices.at(0)), 0, 0, 0);
        VERIFY_AT(skinnedPosition(asset, clip.pose(30), asset.mesh.vertices.at(6)), 1, 4, 0);
    }

    void leavesOutAMeshThatClaimsToBeHuge() {
        const auto withMeshOn = [](const std::string& nodes) {
            GltfFile file = rising(nodes + R"(,"meshes":[{"primitives":[{"attributes":{"POSITION":2}}]}])");
            file.addAccessor(R"("componentType":5126,"type":"VEC3","count":20000000)");
            return imported(file);
        };
        const Asset asset = withMeshOn(R"("nodes":[{"name":"a","mesh":0}])");
        VERIFY_CONTAINS(asset.warnings.at(0), "the mesh is left out");
        VERIFY_AT(positionOf(asset, "a", 30), 0, 3, 0);
        QCOMPARE(listed(withMeshOn(R"("nodes":[{"name":"a"},{"name":"scenery","mesh":0}])").warnings), "");
    }

    void needsNoImages() {
        const std::string images = R"(,"images":[{"uri":"gone.png"},{"uri":"data:image/png;base64,AAAA"}],
            "extensionsRequired":["KHR_texture_basisu"],"materials":[7],"cameras":[{}])";
        QVERIFY(imported(rising(twoBones + images)).warnings.empty());
    }

    void warnsOfChannelsLeftOut() {
        GltfFile file = rising();
        file.addChannel(77, "pointer", {0}, 0);
        VERIFY_CONTAINS(importText("a.gltf", replaced(file.text(), R"("node":77,)", "")).warnings.at(0),
                        "KHR_animation_pointer");
    }

    void unpacksMeshopt() {
        for (const char* name : {"EXT_meshopt", "KHR_meshopt"}) {
            const Asset asset = importText("a.gltf", replaced(meshoptFile(), "EXT_meshopt", name));
            QCOMPARE(listed(asset.warnings), "");
            QCOMPARE(asset.mesh.indices, std::vector<std::uint32_t>({0, 1, 2, 3, 4, 5}));
            VERIFY_AT(asset.mesh.vertices.at(0).normal, 0, 0, 1);
            VERIFY_AT(vertexAt(asset, 1, 30), 0, 5, 0);
        }
    }

    void unpacksVersion1OfMeshopt() {
        // Two elements of three channels, with one control byte for each channel.
        Bytes stream{meshoptVersion1Header, 0b10'01'00'11, 0b10'10'11'11, 0b10'10'10'11};
        // Bytes: verbatim; 2 bits each, the second standing for a whole byte; 1 bit each, likewise; all zero.
        stream.insert(stream.end(), {2, 1, /**/ 2, 0b10'11'00'00, 0, 0, 0, 20, /**/ 0, 0b01, 0, 6});
        // Pairs of bytes, where the low one carries; and bits that are flipped after a rotation by 4.
        stream.insert(stream.end(), {2, 0, 0, 2, /**/ 0x10, 0x01});
        stream.resize(stream.size() + 9);
        stream.insert(stream.end(), {10, 20, 30, 40, 255, 0, 7, 7, 0, 0, 0, 0, /**/ 0, 1, 0x42});
        Bytes elements(24);
        QVERIFY(decodeMeshoptVersion1(stream, 12, elements));
        QCOMPARE(elements, Bytes({11, 21, 33, 40, 0, 1, 7, 7, 1, 0, 0, 0, 10, 31, 33, 40, 0, 2, 7, 7, 1, 0, 0, 0x10}));
        for (std::size_t cut = 1; cut < stream.size(); ++cut)
            QVERIFY(!decodeMeshoptVersion1(std::span(stream).subspan(cut), 12, elements));

        Bytes color{100, 10, 251, 255};
        decodeMeshoptColors(color, 4);
        QCOMPARE(color, Bytes({115, 95, 95, 255}));
    }

    void unpacksDraco() {
        for (const int method : {draco::MESH_SEQUENTIAL_ENCODING, draco::MESH_EDGEBREAKER_ENCODING}) {
            const Bytes stream = dracoTriangle(method);
            const Asset asset = importDraco(stream);
            QCOMPARE(listed(asset.warnings), "");
            QCOMPARE(asset.mesh.indices.size(), 3U);
            const auto alongX =
                std::ranges::max_element(asset.mesh.vertices, {}, [](const Vertex& v) { return v.position.x; });
            VERIFY_AT(vertexAt(asset, static_cast<std::size_t>(alongX - asset.mesh.vertices.begin()), 30), 1, 0, 3);

            for (std::ptrdiff_t size = 1; size < std::ssize(stream); size += 3) {
                const Asset cut = importDraco({stream.begin(), stream.begin() + size});
                VERIFY_CONTAINS(cut.warnings.at(0), "does not affect the clips: its Draco data is damaged");
                QCOMPARE(cut.clips.size(), 1U);
            }
            Bytes huge = stream;
            huge.insert(huge.begin() + 12, {0xff, 0xff, 0xff, 0x7f});
            VERIFY_CONTAINS(importDraco(huge).warnings.at(0), "claims far more data than it holds");
        }
    }

    void findsTheNamesOfMorphs() {
        const auto nameWith = [](const std::string& onMesh, const std::string& onPrimitive, const std::string& onTarget,
                                 const std::string& onAccessor) {
            GltfFile file(R"("nodes":[{"mesh":0}],"meshes":[{)" + onMesh + R"("primitives":[{"targets":[{}]},{)" +
                          onPrimitive + R"("targets":[{)" + onTarget + R"("POSITION":0}]}]}])");
            file.addAccessor(onAccessor);
            file.addChannel(0, "weights", {0, 1}, file.addFloats({0, 1}, 1));
            return imported(file).rig.morphs.at(0).name;
        };
        const std::string list = R"("extras":{"targetNames":["smile"]},)";
        QCOMPARE(nameWith(list, "", "", R"("name":"data")"), "smile");
        QCOMPARE(nameWith(R"("extras":7,)", list, "", ""), "smile");
        QCOMPARE(nameWith("", "", R"("extras":{"name":"smile"},)", ""), "smile");
        QCOMPARE(nameWith(replaced(list, "smile", "0"), "", "", R"("name":"smile")"), "smile");
        QCOMPARE(nameWith("", "", "", ""), "morph0");
    }

    void readsVrmFiles() {
        const GltfFile file = rising(twoBones + std::string(R"(,"extensionsRequired":["VRMC_vrm_animation"])"));
        for (const char* name : {"wave.vrma", "avatar.VRM"})
            VERIFY_AT(positionOf(importText(name, file.text()), "b", 30), 1, 3, 0);
    }

    void takesACameraForABoneOnlyIfThereIsNothingElse() {
        GltfFile file(R"("nodes":[{"name":"crane","children":[1]},{"name":"eye","camera":0},{"name":"a","children":[3]},
            {"name":"lamp","extensions":{"KHR_lights_punctual":{"light":0}}}],"skins":[])");
        const int rise = file.addFloats({0, 0, 0, 0, 3, 0}, 3);
        file.addChannel(1, "translation", {0, 1}, rise);
        QCOMPARE(boneNames(imported(file).rig), QStringList({"crane", "eye"}));
        file.addChannel(2, "translation", {0, 1}, rise);
        const Asset asset = importText("a.gltf", replaced(file.text(), R"("skins":[])", R"("skins":[{"joints":[2]}])"));
        QCOMPARE(boneNames(asset.rig), QStringList({"a"}));
        VERIFY_CONTAINS(asset.warnings.at(0), "the motion of 'eye' is left out");
    }

    void namesTheFault_data() {
        QTest::addColumn<std::string>("text");
        QTest::addColumn<std::string>("message");
        const auto add = [](const char* message, const std::string& text) {
            QTest::newRow(message) << text << std::string(message);
        };
        const auto withKeys = [](const char* path, const std::vector<float>& times, const std::vector<float>& values) {
            GltfFile file = rising();
            file.addChannel(0, path, times, file.addFloats(values, path == std::string("rotation") ? 4 : 3));
            return file.text();
        };
        const std::string good = rising().text();
        add("the file is empty", "");
        add("cut short", good.substr(0, 60));
        add("glTF '1.0'", replaced(good, "2.0", "1.0"));
        add("'EXT_mesh_gpu_instancing'",
            rising(twoBones + std::string(R"(,"extensionsRequired":["EXT_mesh_gpu_instancing"])")).text());
        add("this is glTF from before 2.0", R"({"asset":{"profile":{}},"nodes":{}})");
        add("not a glTF file", R"({"frames":[]})");
        add("'nodes[1].translation' must be a list of numbers", replaced(good, "[1,0,0]", R"(["1","0","0"])"));
        add("'bufferViews[1].byteOffset' must be a whole",
            replaced(good, R"("byteOffset":24)", R"("byteOffset":"24")"));
        GltfFile huge = rising();
        huge.addChannel(1, "scale", {0}, huge.addAccessor(R"("componentType":5126,"type":"VEC3","count":20000000)"));
        add("claims far more data than it holds", huge.text());
        const auto withRotations = [](const std::string& layout) {
            return replaced(meshoptFile(), R"("count":2,"byteStride":8)", layout);
        };
        add("the meshopt data of buffer view 4 is damaged", withRotations(R"("count":900,"byteStride":8)"));
        add("claims to unpack to 16000000000 bytes", withRotations(R"("count":2000000000,"byteStride":8)"));
        add("do not allow 2 elements of 4 bytes", withRotations(R"("count":2,"byteStride":4)"));
        add("node 5, which does not exist", replaced(good, R"("node":0)", R"("node":5)"));
        add("accessor 9, which does not exist", replaced(good, R"("output":0)", R"("output":9)"));
        add("past the end of its buffer view", replaced(good, R"("VEC3","count":2)", R"("VEC3","count":3)"));
        add("past the end of the buffer", replaced(good, R"("byteOffset":24)", R"("byteOffset":28)"));
        add("should have 4 components", replaced(good, R"("path":"translation")", R"("path":"rotation")"));
        add("their own ancestors", replaced(good, R"("name":"b")", R"("children":[0])"));
        add("more than one parent", replaced(good, "[1]", "[1,1]"));
        add("nested more than", std::string(100'000, '['));
        add("a joint that its skin does not have", replaced(skinnedTriangle().text(), "[1,0],", "[1],"));
        add("clip 'clip': the scale of bone 'a' is not a number (NaN) at 1 s",
            withKeys("scale", {0, 1}, {1, 1, 1, 1, NAN, 1}));
        add("out of order", withKeys("scale", {1, 0}, {1, 1, 1, 2, 2, 2}));
        add("has 2 key times but 1 value", withKeys("scale", {0, 1}, {1, 1, 1}));
        add("has no length", withKeys("rotation", {0}, {0, 0, 0, 0}));
        add("animated twice", withKeys("translation", {0}, {0, 0, 0}));
    }

    void namesTheFault() {
        QFETCH(std::string, text);
        QFETCH(std::string, message);
        VERIFY_CONTAINS(importError("rig.gltf", text), "rig.gltf: ");
        VERIFY_CONTAINS(importError("rig.gltf", text), message);
    }

    void writesOnlyTheKeysThatAreNeeded() {
        const Rig rig = chain({0, 1});
        SourceClip source = clipOf({
            baked({Channel::Rotation, 0}, 11, 30, [](double seconds) { return turn(270 * seconds); }),
            baked({Channel::Translation, 1}, 11, 30,
                  [](double) {
                      return TrackValue{2, 0, 0};
                  }),
            baked(
                {Channel::Scale, 1}, 11, 30,
                [](double seconds) {
                    return TrackValue{seconds < 0.2 ? 1.0F : 0.0F, 1, 1};
                },
                Interpolation::Step),
        });
        source.durationSeconds = 0.35;
        const Asset asset = writtenAndRead(rig, resample(rig, source));
        const std::vector<Curve>& curves = asset.clips.at(0).curves;
        QCOMPARE(curves.size(), 3U);
        QCOMPARE(curves[0].timesSeconds.size(), 12U);
        QCOMPARE(curves[1].timesSeconds, std::vector<double>({0, 0.35F}));
        QCOMPARE(curves[2].interpolation, Interpolation::Step);
        VERIFY_AT(positionOf(asset.rig, resample(asset.rig, asset.clips[0], 30), "b1", 10), 0, 2, 0);
    }

    void writesSteppedAndSmoothWeightsOfOneMesh() {
        Rig rig = chain({0});
        rig.morphs = {{"blink"}, {"smile"}};
        const auto rise = [](double seconds) { return TrackValue{static_cast<float>(seconds)}; };
        const SourceClip source = clipOf(
            {baked({Channel::Weight, 0}, 3, 1, rise, Interpolation::Step), baked({Channel::Weight, 1}, 3, 1, rise)}, 1);
        const Asset asset = writtenAndRead(rig, resample(rig, source));
        QCOMPARE(asset.rig.morphs.at(0).name, "blink");
        const Clip halves = resample(asset.rig, asset.clips.at(0), 2);
        QCOMPARE(halves.weights.at(3 * 2), 1.0F);
        QCOMPARE(halves.weights.at(3 * 2 + 1), 1.5F);
    }

    void writesMeshesThatBindABoneTwice() {
        const Asset source = imported(skinnedTriangle());
        const Asset asset = writtenAndRead(source.rig, resample(source.rig, source.clips[0]), source.mesh);
        const Clip clip = resample(asset.rig, asset.clips.at(0));
        VERIFY_AT(skinnedPosition(asset, clip.pose(30), asset.mesh.vertices.at(2)), 0, 2, 0);
        VERIFY_AT(skinnedPosition(asset, clip.pose(30), asset.mesh.vertices.at(4)), 2, 4, 2);
    }

    void refusesEveryTruncationOfAGlb() {
        const Rig rig = chain({0});
        const Clip still = resample(rig, {"still", 1, 30, {}});
        const Bytes glb = toGlb(rig, {&still, 1});
        QCOMPARE(importText("a.glb", asText(glb)).clips.at(0).durationSeconds, 1.0);
        for (std::size_t size = 4; size < glb.size(); ++size)
            VERIFY_CONTAINS(importError("a.glb", asText(glb).substr(0, size)), "a.glb: the file is cut short");
    }
};

QTEST_APPLESS_MAIN(GltfTest)
#include "gltf_test.moc"
