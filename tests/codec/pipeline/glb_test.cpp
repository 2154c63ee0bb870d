#include "codec/clip/source_player.h"
#include "codec/io/gltf/glb_writer.h"
#include "codec/io/gltf/gltf_accessor.h"
#include "codec/pipeline/glb/glb_pipeline.h"
#include "codec/pipeline/glb/glb_preview.h"
#include "tests/codec/io/arm_bvh.h"
#include "tests/codec/io/file_testing.h"
#include "tests/codec/io/gltf_file.h"
#include "tests/codec/io/painted_files.h"
#include "tests/support/generated_clips.h"
#include "tests/support/needs.h"
#include "tests/support/prepared_clips.h"
#include "tests/support/seen_reference.h"
#include "tests/support/walker.h"

#include <QBuffer>
#include <QImage>

using namespace posepress;
using namespace posepress::testing;

namespace {

struct Written {
    OptimizedGlb glb;
    Json json;
    Asset asset;
};

Written optimize(const ClipProject& project) {
    InputLog log;
    ResultCache cache;
    Written written{GlbPipeline::encode(project, GlbPipeline::load(project, log, {}), {cache, {}, {}}), {}, {}};
    written.json = GltfDocument({"a.glb", written.glb.bytes}).json();
    written.asset = importText("a.glb", asText(written.glb.bytes));
    return written;
}

ClipProject projectOf(Paths sources, double toleranceMm = 0.1, bool usesMeshopt = false, Recipe recipe = {}) {
    return {.sources = std::move(sources),
            .recipe = std::move(recipe),
            .settings = {.toleranceMm = toleranceMm},
            .glb = {usesMeshopt}};
}

/// Its vertices get triangles, without which they would not be read.
std::string glbOf(Asset asset) {
    const auto count = static_cast<std::uint32_t>(asset.mesh.vertices.size());
    for (std::uint32_t vertex = 0; vertex < count; ++vertex)
        asset.mesh.indices.insert(asset.mesh.indices.end(), {vertex, (vertex + 1) % count, (vertex + 2) % count});
    const auto clipAt = [&](std::size_t clip) {
        return UnpackedClip{resample(asset.rig, asset.clips[clip]), asset.clips[clip].curves};
    };
    return std::string(asText(toGlb(asset.rig, asset.clips.size(), clipAt, asset.mesh)));
}

std::vector<Transform> poseAt(const Asset& asset, std::size_t clip, double seconds, std::vector<float>& weights) {
    std::vector<Transform> pose(asset.rig.bones.size());
    weights.resize(asset.rig.morphs.size());
    playerOf(asset.rig, asset.clips.at(clip))(seconds, pose, weights);
    return pose;
}

/// Every vertex, morphed and skinned.
std::vector<Vec3> skinAt(const Asset& asset, std::size_t clip, double seconds) {
    std::vector<float> weights;
    const std::vector<Transform> pose = poseAt(asset, clip, seconds, weights);
    std::vector<Vertex> vertices = asset.mesh.vertices;
    for (std::size_t morph = 0; morph < weights.size(); ++morph) {
        for (const auto& [vertex, move, turn] : asset.mesh.morphOffsets[morph]) {
            Vec3& at = vertices[vertex].position;
            at = {at.x + weights[morph] * move.x, at.y + weights[morph] * move.y, at.z + weights[morph] * move.z};
        }
    }
    std::vector<Vec3> points;
    points.reserve(vertices.size());
    for (const Vertex& vertex : vertices)
        points.push_back(skinnedPosition(asset, pose, vertex));
    return points;
}

/// By brute force, over the first clip of each.
double worstSkinMm(const Asset& source, const Asset& written) {
    constexpr int timeCount = 61;
    double worst = 0;
    for (int step = 0; step <= timeCount; ++step) {
        const double seconds = source.clips.at(0).durationSeconds * step / timeCount;
        const std::vector<Vec3> wanted = skinAt(source, 0, seconds);
        const std::vector<Vec3> found = skinAt(written, 0, seconds);
        if (wanted.empty())
            throw std::logic_error("the source has no skin");
        for (std::size_t vertex = 0; vertex < wanted.size(); ++vertex)
            worst = std::max(worst, 1000 * distance(wanted[vertex], found.at(vertex)));
    }
    return worst;
}

Vec3 jointAt(const Asset& asset, std::size_t clip, const QString& bone, double seconds) {
    std::vector<float> weights;
    const qsizetype index = boneNames(asset.rig).indexOf(bone);
    if (index < 0)
        throw std::logic_error("no bone " + bone.toStdString());
    return transformed(worldOf(asset.rig, poseAt(asset, clip, seconds, weights), static_cast<std::size_t>(index)), {});
}

/// Over the bones that the source has and that are not named.
double worstJointMm(const Asset& source, const Asset& written, std::size_t clip, const QStringList& passedOver = {}) {
    double worst = 0;
    for (const QString& bone : boneNames(source.rig)) {
        for (const double share : {0.0, 0.13, 0.5, 0.77, 1.0}) {
            const double seconds = share * source.clips.at(0).durationSeconds;
            if (!passedOver.contains(bone))
                worst =
                    std::max(worst, distance(jointAt(source, 0, bone, seconds), jointAt(written, clip, bone, seconds)));
        }
    }
    return 1000 * worst;
}

QStringList targetsOf(const Json& animation) {
    QStringList targets;
    for (const Json& channel : animation["channels"]) {
        const Json& target = channel["target"];
        targets << QString::fromStdString(target.value("node", Json()).dump() + " " +
                                          target["path"].get<std::string>());
    }
    return targets;
}

std::vector<float> floatsOf(const Written& written, const Json& accessor, std::size_t width) {
    const GltfDocument document({"a.glb", written.glb.bytes});
    return GltfAccessors(document).floats(accessor.get<std::size_t>(), width);
}

std::string viewOf(const Written& written, const Json& view) {
    const GltfDocument document({"a.glb", written.glb.bytes});
    return std::string(asText(GltfViews(document).bytes(view.get<std::size_t>())));
}

std::string imageBytes(const char* format) {
    QImage image(2, 2, QImage::Format_RGB32);
    image.fill(Qt::red);
    QBuffer buffer;
    image.save(&buffer, format);
    return buffer.data().toStdString();
}

/// A bone that rises, with a camera and a material that are animated too. Its keys come before its other data.
Json propJson() {
    GltfFile file(R"("nodes":[{"name":"a","children":[1],"extras":{"hp":3}},{"name":"blade","mesh":0},
        {"name":"eye","camera":0}],"cameras":[{"type":"perspective","perspective":{"yfov":1,"znear":1}}],
        "meshes":[{"primitives":[{"attributes":{"POSITION":6},"material":0}]}],"materials":[{"name":"steel"}])");
    file.addChannel(0, "translation", {0, 1, 2}, file.addFloats({0, 0, 0, 0, 1, 0, 0, 2, 0}, 3));
    file.addChannel(2, "translation", {0, 2}, file.addFloats({0, 0, 0, 8, 0, 0}, 3));
    file.addChannel(0, "pointer", {0, 2}, file.addFloats({0, 1}, 1));
    file.addFloats({0, 0, 0, 1, 0, 0, 0, 1, 0}, 3);
    Json json = Json::parse(file.text());
    json["animations"][0]["extras"] = {{"author", "rigger"}};
    json["animations"][0]["channels"][2]["target"] = Json::parse(
        R"({"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"/materials/0/alphaCutoff"}}})");
    json["extensionsUsed"] = {"KHR_animation_pointer"};
    return json;
}

} // namespace

class GlbTest : public QObject {
    Q_OBJECT

private slots:
    void holdsTheToleranceOnTheSkin() {
        for (unsigned seed = 1; seed <= 8; ++seed) {
            Asset figure = swayingFigure(9, 40, seed);
            figure.rig.morphs = {{"smile", 2}, {"blink", 2}};
            std::vector<Curve>& curves = figure.clips[0].curves;
            curves.push_back({{Channel::Weight, 0}, Interpolation::Cubic, {0, 1.3}, {0, 0, 3, 3, 1, 0}});
            curves.push_back({{Channel::Weight, 1}, Interpolation::Step, {0, 0.41, 0.9}, {0, 1, 0.5F}});
            curves.push_back(
                {{Channel::Scale, 4}, Interpolation::Linear, {0, 0.5, 0.5, 1.3}, {1, 1, 1, 2, 1, 1, 0, 0, 0, 1, 1, 1}});
            const ScratchFolder folder;
            const Path file = folder.write("a.glb", glbOf(withSkin(figure, 6, 0.3F)));
            const double toleranceMm = seed % 4 < 2 ? 0.2 : 4;
            const Written written = optimize(projectOf({file}, toleranceMm, seed % 2 == 0));
            const double foundMm = worstSkinMm(importAsset(file), written.asset);
            QVERIFY2(foundMm <= toleranceMm && foundMm > toleranceMm / 10, qPrintable(QString::number(foundMm)));
            QVERIFY(foundMm <= 1.02 * written.glb.maxErrorMm() && written.glb.maxErrorMm() <= toleranceMm);
            QCOMPARE(written.json.contains("extensionsRequired"), seed % 2 == 0);
            QCOMPARE(listed(written.glb.warnings), "");
        }
    }

    void shrinksWithTheToleranceAndWithMeshopt() {
        const ScratchFolder folder;
        const Path file = folder.write("a.glb", glbOf(swayingFigure(12, 400)));
        const auto bytesAt = [&](double mm, bool meshopt) {
            return optimize(projectOf({file}, mm, meshopt)).glb.animationBytes;
        };
        QVERIFY(bytesAt(0.5, false) < std::filesystem::file_size(file) * 6 / 10);
        QVERIFY(bytesAt(10, false) < bytesAt(0.5, false));
        QVERIFY(bytesAt(0.5, true) < bytesAt(0.5, false) * 6 / 10);
    }

    void givesBonesAndClipsTheirOwnTolerances() {
        const ScratchFolder folder;
        ClipProject project = projectOf({folder.write("a.glb", glbOf(swayingFigure(9, 40)))}, 5, true);
        project.settings.bones = {{.bone = "b4", .toleranceMm = 0.1}};
        const GlbClip tight = optimize(project).glb.clips.at(0);
        QVERIFY(tight.figures.worstErrorsMm.at(4) <= 0.1F && tight.figures.error.maxMm > 1);
        project.clipOverrides[{tight.figures.name}] = {.toleranceMm = 0.3};
        QVERIFY(optimize(project).glb.maxErrorMm() <= 0.3);
    }

    void countsWhatAForcedRateLoses() {
        const ScratchFolder folder;
        const Path file = folder.write("a.glb", glbOf(withSkin(swayingFigure(6, 61), 4, 0.2F)));
        const Written written = optimize(projectOf({file}, 0.1, false, recipeOf({"fps 5"})));
        const double foundMm = worstSkinMm(importAsset(file), written.asset);
        QVERIFY(foundMm > 1 && foundMm <= 1.02 * written.glb.maxErrorMm());
        VERIFY_CONTAINS(listed(written.glb.warnings), "resampling at 5 fps loses");
    }

    void passesEverythingElseThrough() {
        const ScratchFolder folder;
        Json source = propJson();
        source["images"] = {{{"uri", "my%20skin.png"}}, {{"uri", "notes.txt"}}};
        source["extensions"] = {{"STUDIO_physics", {{"hull", 6}}}};
        folder.write("my skin.png", imageBytes("PNG"));
        folder.write("notes.txt", "not for players");
        for (const bool isKnown : {true, false}) {
            if (!isKnown)
                source["extensionsUsed"].push_back("STUDIO_physics");
            const Written written = optimize(projectOf({folder.write("a.gltf", source.dump())}, 0.1, true));
            for (const char* key : {"nodes", "cameras", "materials", "extensions", "asset"})
                QVERIFY2(written.json[key] == source[key], key);
            const Json& position = written.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"];
            QCOMPARE(position == 6, !isKnown);
            QCOMPARE(floatsOf(written, position, 3), (std::vector<float>{0, 0, 0, 1, 0, 0, 0, 1, 0}));
            QCOMPARE(viewOf(written, written.json["images"][0]["bufferView"]), imageBytes("PNG"));
            QVERIFY(written.json["images"][1] == source["images"][1]);
            VERIFY_CONTAINS(listed(written.glb.warnings), "only names the image 'notes.txt'");

            const Json& animation = written.json["animations"].at(0);
            QVERIFY(animation["extras"] == source["animations"][0]["extras"]);
            QCOMPARE(targetsOf(animation), (QStringList{"0 translation", "2 translation", "null pointer"}));
            QCOMPARE(floatsOf(written, animation["samplers"][0]["input"], 1), (std::vector<float>{0, 2}));
            QCOMPARE(floatsOf(written, animation["samplers"][1]["output"], 3), (std::vector<float>{0, 0, 0, 8, 0, 0}));
            QCOMPARE(written.json["accessors"].size(), 7U);
        }
    }

    void cutsCamerasAndMaterialsWithTheirClip() {
        const ScratchFolder folder;
        const Written written = optimize(
            projectOf({folder.write("a.gltf", propJson().dump())}, 0.1, false,
                      recipeOf({"split late=clip:0.5-2", "trim late:0.5-1", "event late:0.25=hit", "loop late"})));
        const Json& animation = written.json["animations"].at(0);
        QCOMPARE(floatsOf(written, animation["samplers"][1]["output"], 3), (std::vector<float>{4, 0, 0, 6, 0, 0}));
        QCOMPARE(floatsOf(written, animation["samplers"][2]["input"], 1), (std::vector<float>{0, 0.5F}));
        QCOMPARE(floatsOf(written, animation["samplers"][2]["output"], 1), (std::vector<float>{0.5F, 0.75F}));
        QCOMPARE(animation["extras"].dump(),
                 R"({"author":"rigger","events":[{"name":"hit","seconds":0.25}],"looping":true})");
    }

    void takesKeysOutOfAViewThatAMeshShares() {
        GltfFile file(R"("nodes":[{"name":"a","mesh":0}],"meshes":[{"primitives":[{"attributes":{"POSITION":0}}]}])");
        file.addView(std::vector<float>{0, 0, 0, 0, 3, 0, 0, 0, 0, 1, 0, 0, 0, 1, 0});
        file.addAccessor(R"("bufferView":0,"byteOffset":24,"componentType":5126,"type":"VEC3","count":3)");
        file.addChannel(0, "translation", {0, 1},
                        file.addAccessor(R"("bufferView":0,"componentType":5126,"type":"VEC3","count":2)"));
        const ScratchFolder folder;
        const Written written = optimize(projectOf({folder.write("a.gltf", file.text())}));
        QCOMPARE(viewOf(written, 0).size(), 36U);
        VERIFY_AT(vertexAt(written.asset, 1, 30), 1, 3, 0);
    }

    void leavesNoBoneStuckThatTheSourceResets() {
        GltfFile file(R"("nodes":[{"name":"a","children":[1]},{"name":"b","translation":[1,0,0]}])");
        file.addChannel(0, "translation", {0, 1}, file.addFloats({0, 0, 0, 0, 3, 0}, 3));
        file.addChannel(0, "translation", {0, 2}, file.addFloats({0, 0, 0, 0, 0, 0}, 3));
        file.addChannel(1, "scale", {0, 2}, file.addFloats({1, 1, 1, 1, 1, 1}, 3));
        file.addChannel(1, "translation", {0, 1}, file.addFloats({1, 0, 0, 2, 0, 0}, 3));
        Json json = Json::parse(file.text());
        const Json all = json["animations"][0];
        const auto clip = [&](const char* name, Json channels) {
            return Json{{"name", name}, {"channels", std::move(channels)}, {"samplers", all["samplers"]}};
        };
        const Json& channels = all["channels"];
        json["animations"] = {clip("jump", Json::array({channels[0], channels[2]})),
                              clip("idle", Json::array({channels[1], channels[2]})),
                              clip("wave", Json::array({channels[3]}))};
        const ScratchFolder folder;
        const Path character = folder.write("a.gltf", json.dump());
        json["animations"] = Json::array({clip("other", Json::array({channels[3]}))});
        const Written written = optimize(projectOf({character, folder.write("b.gltf", json.dump())}));
        const Json& animations = written.json["animations"];
        QCOMPARE(targetsOf(animations[0]), QStringList{"0 translation"});
        QCOMPARE(targetsOf(animations[1]), QStringList{"0 translation"});
        // A clip for one limb stays one, and a clip from another file is a whole pose.
        QCOMPARE(targetsOf(animations[2]), QStringList{"1 translation"});
        QCOMPARE(targetsOf(animations[3]), (QStringList{"0 translation", "1 translation"}));
        QCOMPARE(written.asset.clips.at(1).durationSeconds, 2.0);
    }

    void putsClipsOfOtherSavingsOnTheCharacter() {
        const Asset take = walker({"walk", 31, 30});
        Asset character = withSkin(take, 3, 0.05F);
        character.clips.clear();
        // As Blender saves what came in centimetres: below a turned armature that is scaled by a hundredth.
        for (Bone& bone : character.rig.bones) {
            const Vec3 offset = bone.rest.translation;
            bone = {"rig:" + bone.name,
                    bone.parent + 1,
                    {bone.rest.rotation, {100 * offset.x, 100 * offset.y, 100 * offset.z}}};
        }
        character.rig.bones.insert(
            character.rig.bones.begin(),
            {"Armature", noParent, {std::bit_cast<Quat>(turn(90, {1, 0, 0})), {}, {0.01F, 0.01F, 0.01F}}});
        for (SkinJoint& joint : character.mesh.joints)
            joint = {joint.bone + 1, runtime::toMatrix({{}, {}, {100, 100, 100}})};
        const ScratchFolder folder;
        ClipProject project =
            projectOf({folder.write("walk.glb", glbOf(take)), folder.write("hero.glb", glbOf(character))});
        Written written = optimize(project);
        QCOMPARE(written.asset.mesh.vertices.size(), character.mesh.vertices.size());
        const std::vector<Vec3> skin = skinAt(written.asset, 0, 0.5);
        QVERIFY(std::ranges::all_of(skin, [&](Vec3 point) { return distance(point, skin.front()) < 3; }));
        for (Bone& bone : written.asset.rig.bones)
            bone.name.erase(0, bone.name.find(':') + 1);
        QVERIFY(worstJointMm(take, written.asset, 0) <= 0.1);

        project.glb.hasAnimation = false;
        const Written alone = optimize(project);
        QVERIFY(!alone.json.contains("animations"));
        VERIFY_CONTAINS(listed(alone.glb.warnings), "a pack of these clips does not fit it bone for bone");
    }

    void findsTheMorphsOfACharacterWithoutClips() {
        Asset take = animated(chain({0, 1}), {{{Channel::Weight, 1}, Interpolation::Linear, {0, 1}, {0, 1}}});
        take.rig.morphs = {{"smile", 1}, {"blink", 1}};
        Asset character = take;
        std::swap(character.rig.morphs[0], character.rig.morphs[1]);
        character.clips.clear();
        const ScratchFolder folder;
        const Written written = optimize(projectOf(
            {folder.write("take.glb", glbOf(take)), folder.write("hero.glb", glbOf(withSkin(character, 3, 0.1F)))}));
        std::vector<float> weights;
        poseAt(written.asset, 0, 1, weights);
        QCOMPARE(written.asset.rig.morphs.at(0).name, "blink");
        QCOMPARE(weights, (std::vector<float>{1, 0}));
    }

    void keepsTheMotionThroughRootMotionAndDroppedBones() {
        const Asset take = walker({"walk", 45, 30, 3});
        const std::string hips = take.rig.bones.front().name;
        const std::string dropped = take.rig.bones.at(1).name;
        const ScratchFolder folder;
        const Path file = folder.write("a.glb", glbOf(withSkin(take, 2, 0.05F)));
        const Written written =
            optimize(projectOf({file}, 0.1, true, recipeOf({"root-motion " + hips, "drop-bone " + dropped})));
        QVERIFY(worstJointMm(take, written.asset, 0, {dropped.c_str()}) <= 0.11);
        QCOMPARE(written.asset.rig.bones.front().name, "posepress_root_motion");
        const Vec3 end = jointAt(take, 0, hips.c_str(), 1.4);
        QVERIFY(distance(jointAt(written.asset, 0, "posepress_root_motion", 1.4), {end.x, 0, end.z}) < 1e-3);
    }

    void followsAGivenUnitAndUpAxis() {
        const ScratchFolder folder;
        const Path file = folder.write("a.glb", glbOf(withSkin(swayingFigure(5, 20), 3, 0.2F)));
        const Written written = optimize(projectOf({file}, 0.1, false, recipeOf({"unit 0.9", "up z"})));
        QVERIFY(worstSkinMm(importAsset(file, 0.9, nullptr, UpAxis::Z), written.asset) <= 0.1);
    }

    void writesABareSkeleton() {
        const ScratchFolder folder;
        const Path file = folder.write("arm.bvh", armBvh);
        QVERIFY(worstJointMm(importAsset(file), optimize(projectOf({file})).asset, 0) <= 0.1);
    }

    void carriesOverWhatAnFbxLooksLike() {
        const ScratchFolder folder;
        const Path file = folder.write("hero.fbx", squareFbx(R"(D:\art\skin.bmp)"));
        VERIFY_CONTAINS(listed(optimize(projectOf({file})).glb.warnings), "the GLB lacks the texture");
        folder.write("hero.fbm/skin.bmp", imageBytes("BMP"));
        const Written written = optimize(projectOf({file}));
        const Json& primitives = written.json["meshes"].at(0)["primitives"];
        QCOMPARE(primitives.size(), 2U);
        QCOMPARE(floatsOf(written, primitives[1]["attributes"]["TEXCOORD_0"], 2),
                 (std::vector<float>{0, 1, 1, 1, 1, 0, 0, 0.25F}));
        QCOMPARE(floatsOf(written, primitives[1]["indices"], 1), (std::vector<float>{0, 2, 3}));
        const auto surfaceOf = [&](const Json& primitive) {
            return written.json["materials"][primitive["material"].get<std::size_t>()]["pbrMetallicRoughness"];
        };
        QCOMPARE(surfaceOf(primitives[0])["baseColorFactor"].dump(), "[0.5,0.25,0.0,1.0]");
        QVERIFY(surfaceOf(primitives[1]).contains("baseColorTexture"));
        const std::string png = viewOf(written, written.json["images"][0]["bufferView"]);
        QCOMPARE(QImage::fromData(QByteArray::fromStdString(png), "PNG").pixelColor(0, 0), QColor(Qt::red));
        VERIFY_AT(vertexAt(written.asset, 2, 30), 3, 1, 0);
    }

    void carriesOverColladaScenery() {
        const ScratchFolder folder;
        folder.write("textures/my skin.png", imageBytes("PNG"));
        const Path file = folder.write("a.dae", paintedCollada());
        const Written written = optimize(projectOf({file}));
        const Json& primitive = written.json["meshes"].at(0)["primitives"].at(0);
        QCOMPARE(floatsOf(written, primitive["attributes"]["TEXCOORD_0"], 2),
                 (std::vector<float>{0, 1, 1, 1, 1, 0, 0, 0.25F}));
        QVERIFY(written.json["materials"][primitive["material"].get<std::size_t>()]["name"] == "paint");
        QCOMPARE(viewOf(written, written.json["images"].at(0)["bufferView"]), imageBytes("PNG"));
        QVERIFY(worstJointMm(importAsset(file), written.asset, 0) <= 0.1);
    }

    void previewsTheRealFile() {
        const ScratchFolder folder;
        const Asset take = withSkin(walker({"walk", 31, 30}), 2, 0.05F);
        const ClipProject project =
            projectOf({folder.write("a.glb", glbOf(take))}, 3, true,
                      recipeOf({"root-motion " + take.rig.bones[0].name, "additive-to walk=:rest"}));
        InputLog log;
        const ClipsAndCharacter source = GlbPipeline::load(project, log, {});
        const Rig& rig = source.library.assetOf(0).rig;
        const Clip sampled = source.library.sample(0);
        const CompressedClip preview =
            previewGlb(source.character, source.library, 0, compressClip(rig, sampled, {Codec::Raw}).figures,
                       project.settings, project.glb);
        const OptimizedGlb real = optimize(project).glb;
        QCOMPARE(preview.figures.bytes, real.animationBytes);
        QCOMPARE(preview.figures.error.maxMm, real.maxErrorMm());
        QVERIFY(preview.figures.shellErrorMm > 0.5 && preview.figures.shellErrorMm < 4);
        VERIFY_CONTAINS(listed(real.warnings), "glTF has no additive clips");
    }

    void namesAFaultInWhatPassesThrough() {
        const ScratchFolder folder;
        Json source = propJson();
        source["images"] = {{{"bufferView", 99}}};
        VERIFY_CONTAINS(errorOf([&] { optimize(projectOf({folder.write("a.gltf", source.dump())})); }),
                        "a.gltf: the file refers to item 99 of 'bufferViews'");
        source["images"] = {7};
        VERIFY_CONTAINS(errorOf([&] { optimize(projectOf({folder.write("a.gltf", source.dump())})); }),
                        "a.gltf: 'images[0]' must be a JSON object");
        source["images"] = {{{"uri", 7}}};
        VERIFY_CONTAINS(errorOf([&] { optimize(projectOf({folder.write("a.gltf", source.dump())})); }),
                        "a.gltf: a part of its JSON is not valid glTF");
    }

    void keepsTheJointsOfRealFiles() {
        SKIP_WITHOUT_CORPUS();
        int count = 0;
        for (const auto& entry : std::filesystem::directory_iterator(corpusFolder() / "fbx")) {
            if (entry.path().extension() != ".fbx")
                continue;
            const Asset source = importAsset(entry.path());
            if (source.clips.empty())
                continue;
            QStringList meshes;
            for (const MorphTarget& morph : source.rig.morphs)
                meshes << source.rig.bones[morph.bone].name.c_str();
            const Written written = optimize(projectOf({entry.path()}, 0.5, true));
            QVERIFY2(worstJointMm(source, written.asset, 0, meshes) <= 0.51, source.file.c_str());
            ++count;
        }
        QVERIFY(count > 0);
    }
};

QTEST_GUILESS_MAIN(GlbTest)
#include "glb_test.moc"
