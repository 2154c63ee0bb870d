#include "codec/clip/library.h"
#include "codec/clip/match/bone_names.h"
#include "codec/clip/match/shared_skeleton.h"
#include "tests/codec/io/file_testing.h"

#include <numbers>
#include <numeric>

using namespace posepress;
using namespace posepress::testing;

namespace {

constexpr float halfRoot = std::numbers::sqrt2_v<float> / 2;
constexpr std::array bodyBones{"Hips", "Spine", "Head", "Arm", "Hand", "Leg"};

/// Every bone turns, and the hips travel. In metres, without rest rotations.
Asset person(const std::string& file, const std::string& prefix = "") {
    Asset asset;
    asset.file = file;
    asset.rig.bones = {{"Hips", noParent, {{}, {0, 1, 0}}}, {"Spine", 0, {{}, {0, 0.3F, 0}}},
                       {"Head", 1, {{}, {0, 0.3F, 0}}},     {"Arm", 1, {{}, {0.2F, 0.1F, 0}}},
                       {"Hand", 3, {{}, {0.5F, 0, 0}}},     {"Leg", 0, {{}, {0.1F, -0.1F, 0}}}};
    asset.clips = {{file, 1, 2, {{{Channel::Translation, 0}, Interpolation::Linear, {0, 1}, {0, 1, 0, 0.5F, 1, 2}}}}};
    for (std::size_t bone = 0; bone < asset.rig.bones.size(); ++bone) {
        asset.rig.bones[bone].name.insert(0, prefix);
        asset.clips[0].curves.push_back(
            {{Channel::Rotation, bone}, Interpolation::Linear, {0, 1}, {0, 0, 0, 1, 0.1F, 0.3F, 0.3F, 0.9F}});
    }
    return asset;
}

Asset withBone(Asset asset, const std::string& name, int parent) {
    asset.rig.bones.push_back({name, parent, {{}, {0, 0.1F, 0}}});
    asset.clips[0].curves.push_back(
        {{Channel::Translation, asset.rig.bones.size() - 1}, Interpolation::Linear, {0, 1}, {0, 0.1F, 0, 1, 0, 0}});
    return asset;
}

Asset under(Asset asset, const std::string& name, const Transform& rest = {}) {
    for (Bone& bone : asset.rig.bones)
        ++bone.parent;
    asset.rig.bones.insert(asset.rig.bones.begin(), {name, noParent, rest});
    for (Curve& curve : asset.clips[0].curves)
        ++curve.track.target;
    return asset;
}

/// The same motion in centimetres, below an armature that undoes that. With `turnsBones`, each has other axes too.
Asset asFromFbx(const Asset& plain, bool turnsBones) {
    Asset asset = under(plain, "Armature");
    const Quat turn{halfRoot, 0, 0, halfRoot};
    std::vector<FrameChange> changes(asset.rig.bones.size(),
                                     {turnsBones ? Quat{0.5F, 0.5F, 0.5F, 0.5F} : Quat{}, 0.01});
    changes[0].turn = turn;
    changeFrames(asset.rig, changes);
    changeFrames(asset.clips[0], asset.rig, changes);
    return asset;
}

/// A vertex beside each joint.
Asset withSkin(Asset asset) {
    for (std::size_t bone = 0; bone < asset.rig.bones.size(); ++bone) {
        asset.mesh.joints.push_back({bone, {}});
        asset.mesh.vertices.push_back({{0.05F, 0.1F, 0.2F}, {}, {static_cast<std::uint16_t>(bone)}, {1}});
    }
    return asset;
}

Library sharedLibrary(std::vector<Asset> assets) {
    shareSkeleton(assets);
    return Library(std::move(assets));
}

/// The furthest that a joint gets from where its own file has it.
double jointGapMetres(const Asset& own, const Library& library) {
    const std::size_t clip = library.require({own.file});
    const Rig& rig = library.assetOf(clip).rig;
    double gap = 0;
    for (const Bone& bone : own.rig.bones) {
        const auto same = std::ranges::find_if(
            rig.bones, [&](const Bone& other) { return looseName(other.name) == looseName(bone.name); });
        if (same == rig.bones.end() && bone.parent != noParent)
            return 1e9;
        for (std::size_t frame = 0; same != rig.bones.end() && frame < 3; ++frame)
            gap = std::max(gap, distance(positionOf(own, bone.name.c_str(), frame),
                                         positionOf(rig, library.sample(clip), same->name.c_str(), frame)));
    }
    return gap;
}

/// The same for the vertices of a character that plays the clip's motion by itself.
double skinGapMetres(const Asset& character, const Library& library, std::size_t clip) {
    Asset bound = library.assetOf(clip);
    bound.mesh = library.meshOf(clip);
    const Clip own = resample(character.rig, character.clips[0]);
    const Clip shared = library.sample(clip);
    double gap = 0;
    for (std::size_t vertex = 0; vertex < character.mesh.vertices.size(); ++vertex)
        gap = std::max(gap, distance(skinnedPosition(character, own.pose(2), character.mesh.vertices[vertex]),
                                     skinnedPosition(bound, shared.pose(2), bound.mesh.vertices.at(vertex))));
    return gap;
}

std::string refusalOf(std::vector<Asset> assets) {
    return errorOf([&] { shareSkeleton(assets); });
}

} // namespace

class SharedSkeletonTest : public QObject {
    Q_OBJECT

private slots:
    void givesOneRigAndEachFilesMotionInAnyOrder() {
        const Transform moved{{0, halfRoot, 0, halfRoot}, {1, 0, 2}, {2, 2, 2}};
        const std::vector<Asset> files{
            withBone(person("a", "mixamorig:"), "mixamorig:Head_end", 2),
            under(withBone(withBone(person("b", "mixamorig1:"), "mixamorig1:Thumb", 4), "Camera", noParent), "b",
                  moved),
            under(asFromFbx(person("c", "mixamorig_"), true), "Scene"),
            withBone(person("d", "Armature|"), "Armature|Sword", 4)};
        std::vector<std::size_t> order(files.size());
        std::iota(order.begin(), order.end(), 0);
        const QStringList names = boneNames(sharedLibrary(files).assetOf(0).rig);
        QCOMPARE(names.size(), 12);
        do {
            std::vector<Asset> assets;
            assets.reserve(order.size());
            for (const std::size_t file : order)
                assets.push_back(files[file]);
            const Library library = sharedLibrary(assets);
            QCOMPARE(boneNames(library.assetOf(0).rig), names);
            for (const Asset& file : files)
                QVERIFY2(jointGapMetres(file, library) < 1e-5, file.file.c_str());
        } while (std::ranges::next_permutation(order).found);
    }

    void matchesPrefixesAndSpellings() {
        for (const char* prefix : {"mixamorig1:", "mixamorig_", "mixamorig", "Armature|", "Armature_", "Bip01 "}) {
            QCOMPARE(sharedLibrary({person("a"), person("b", prefix)}).assetOf(0).rig.bones.size(), bodyBones.size());
            QCOMPARE(matchCount(matchNames(person("a", "Hero_").rig, person("b", prefix).rig)), bodyBones.size());
        }
        QCOMPARE(looseName("upper arm.L"), looseName("Upper_Arm_L"));
        QCOMPARE(matchCount(matchNames(person("a", "Left_").rig, person("b", "Right_").rig)), 0U);
    }

    void saysWhatWasMatchedAndLeftOver() {
        const Library library = sharedLibrary({withSkin(withBone(person("a", "rig:"), "rig:Head_end", 2)),
                                               withBone(person("b", "rig1:"), "rig1:Thumb", 4),
                                               withBone(person("c", "rig1:"), "rig1:Thumb", 4)});
        QCOMPARE(listed(library.warnings()),
                 "b and 1 more: matched to the skeleton of a: 6 bones match; 'rig1:Hips' is taken for 'rig:Hips', "
                 "'rig1:Spine' for 'rig:Spine', and so on for 5 more; it adds the bone 'rig:Thumb'; it lacks the bone "
                 "'rig:Head_end'; what a file lacks stays at rest in its clips");
        QCOMPARE(listed(sharedLibrary({person("a"), person("b")}).warnings()), "");
    }

    void bringsClipsIntoTheSpacesOfTheCharacter() {
        for (const bool turnsBones : {false, true}) {
            const Library library = sharedLibrary({asFromFbx(person("fbx"), turnsBones), withSkin(person("glb"))});
            const Clip converted = library.sample(0), plain = library.sample(1);
            for (std::size_t bone = 0; bone < plain.boneCount; ++bone) {
                const Matrix a = runtime::toMatrix(converted.pose(1)[bone]), b = runtime::toMatrix(plain.pose(1)[bone]);
                QVERIFY(std::ranges::equal(a.m, b.m, [](float x, float y) { return std::abs(x - y) < 1e-5F; }));
            }
        }
    }

    void bindsALentMeshToEachFilesScaleAndAxes() {
        const Asset character = withSkin(person("hero"));
        Library library({asFromFbx(person("a", "rig:"), false), asFromFbx(person("b", "rig:"), true),
                         under(person("c", "rig:"), "Armature")});
        library.borrowMesh(character);
        for (std::size_t clip = 0; clip < library.clipCount(); ++clip)
            QVERIFY2(skinGapMetres(character, library, clip) < 1e-5, library.source(clip).name.c_str());
        VERIFY_CONTAINS(listed(library.warnings()), "a: against those of hero, its bones are at 100 times the scale");
    }

    void leavesTheBindingAloneForAnotherRestPose() {
        Asset posed = person("a");
        posed.rig.bones[3].rest.rotation = {0, 0, halfRoot, halfRoot};
        Library library({posed});
        library.borrowMesh(withSkin(person("hero")));
        QVERIFY(skinGapMetres(withSkin(person("hero")), library, 0) < 1e-6);
        QCOMPARE(listed(library.warnings()), "");
    }

    void followsARestPoseThatWasAppliedToTheBones() {
        // The arm hangs at rest, with no rotation to show for it.
        Asset lowered = person("a");
        std::vector<FrameChange> changes(bodyBones.size());
        changes[3].turn = changes[4].turn = {0, 0, halfRoot, halfRoot};
        changeFrames(lowered.rig, changes);
        changeFrames(lowered.clips[0], lowered.rig, changes);
        lowered.rig.bones[3].rest.rotation = {};
        VERIFY_AT(lowered.rig.bones[4].rest.translation, 0, -0.5, 0);
        Library library({lowered});
        library.borrowMesh(withSkin(person("hero")));
        QVERIFY(skinGapMetres(withSkin(person("hero")), library, 0) < 1e-5);
    }

    void keepsAFilesOwnMeshInPlace() {
        const Asset fbx = withSkin(asFromFbx(person("fbx"), true));
        const Library library = sharedLibrary({fbx, withSkin(person("glb"))});
        QVERIFY(skinGapMetres(fbx, library, 0) < 1e-5);
    }

    void sharesMorphTargetsWhereverTheirMeshHangs() {
        const auto smiling = [](const std::string& file, int parent) {
            Asset asset = under(person(file), "Armature");
            asset.rig.bones.push_back({"Body", parent});
            asset.rig.morphs = {{"Smile", 7}};
            asset.clips[0].curves.push_back({{Channel::Weight, 0}, Interpolation::Linear, {0, 1}, {0, 1}});
            return asset;
        };
        const Library library = sharedLibrary({person("plain"), smiling("glb", 0), smiling("fbx", noParent)});
        QCOMPARE(library.assetOf(0).rig.morphs.size(), 1U);
        QCOMPARE(library.assetOf(0).rig.bones.size(), bodyBones.size() + 2);
        for (std::size_t clip = 0; clip < 3; ++clip)
            QCOMPARE(library.sample(clip).weights.back(), clip == 0 ? 0.0F : 1.0F);
    }

    void fitsClipsThatAreReadAgain() {
        Asset again = asFromFbx(person("fbx"), true);
        std::vector<Asset> assets{again, withSkin(person("glb"))};
        const std::vector<SkeletonFit> fits = shareSkeleton(assets);
        fitClips(again, fits[0], assets[0].rig);
        QVERIFY(
            std::ranges::equal(again.clips[0].curves, assets[0].clips[0].curves, {}, &Curve::values, &Curve::values));
        VERIFY_CONTAINS(errorOf([&] { fitClips(assets[1], fits[1], assets[0].rig); }), "has changed");
    }

    void refusesAnotherRigWithTheFirstDifference() {
        Asset other = person("b");
        other.rig.bones[4].parent = 2;
        QCOMPARE(refusalOf({person("a"), other}), "b: its skeleton is not that of a (the bone 'Hand' has another "
                                                  "parent), so the two cannot share a pack");
        other = person("b");
        other.rig.bones[3].name = "Wing";
        VERIFY_CONTAINS(refusalOf({person("a"), other}), "it has an extra bone 'Wing'");
        other.rig.bones[4].name = "Feather";
        other.rig.bones[5].name = "Tail";
        VERIFY_CONTAINS(refusalOf({person("a"), withSkin(other)}), "b: its skeleton is not that of a (it has an extra");
        other.rig.bones.resize(1);
        other.rig.bones.push_back({"Lid", 0, {{}, {0, 1, 0}}});
        other.clips[0].curves.resize(1);
        VERIFY_CONTAINS(refusalOf({person("a"), other}), "extra bone 'Lid'");
    }
};

QTEST_APPLESS_MAIN(SharedSkeletonTest)
#include "shared_skeleton_test.moc"
