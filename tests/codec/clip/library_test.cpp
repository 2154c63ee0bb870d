#include "codec/clip/library.h"
#include "codec/core/error.h"
#include "tests/support/generated_clips.h"

#include <QTest>

using namespace posepress;
using namespace posepress::testing;

namespace {

/// Hips with two children, of which the first moves.
Asset figure(const std::string& file, const std::string& first, const std::string& second) {
    Asset asset;
    asset.file = file;
    asset.rig.bones = {{"hips"}, {first, 0}, {second, 0}};
    asset.mesh.joints = {{1, {}}};
    asset.clips = {clipOf({{{Channel::Translation, 1}, Interpolation::Linear, {0}, {7, 0, 0}}})};
    return asset;
}

QString refusal(std::vector<Asset> assets, const std::string& name = "clip") {
    try {
        std::ignore = Library(std::move(assets)).require({name});
    } catch (const Error& error) {
        return error.what();
    }
    return {};
}

} // namespace

class LibraryTest : public QObject {
    Q_OBJECT

private slots:
    void putsBonesInTheOrderOfTheFirstFile() {
        const Library library({figure("a.glb", "left", "right"), figure("b.glb", "right", "left")});
        QCOMPARE(library.assetOf(1).rig.bones[2].name, "right");
        QCOMPARE(library.assetOf(1).mesh.joints[0].bone, 2U);
        QCOMPARE(library.sample(1).pose(0)[2].translation.x, 7.0F);
        QCOMPARE(library.sample(1).pose(0)[1].translation.x, 0.0F);
    }

    void namesTheFileWithAnotherSkeleton() {
        const Asset first = figure("a.glb", "left", "right");
        QCOMPARE(
            refusal({first, figure("b.glb", "left", "tail")}),
            "b.glb: its skeleton is not that of a.glb (it has an extra bone 'tail'), so the two cannot share a pack");
        Asset other = figure("b.glb", "left", "right");
        other.rig.bones[2].parent = 1;
        QVERIFY(refusal({first, other}).contains("'right' has another parent"));
        other.rig.bones.pop_back();
        QVERIFY(refusal({first, other}).contains("lacks the bone 'right'"));
    }

    void makesEqualClipNamesUnique() {
        Asset unique = figure("c.glb", "l", "r");
        unique.clips[0].name = "walk";
        const Library library(
            {figure("x/a.glb", "l", "r"), figure("b.glb", "l", "r"), figure("y/a.glb", "l", "r"), unique});
        QCOMPARE(library.source(0).name, "a/clip");
        QCOMPARE(library.source(1).name, "b/clip");
        QCOMPARE(library.source(2).name, "a/clip.2");
        QCOMPARE(library.source(3).name, "walk");
        QCOMPARE(library.require({"b/clip"}), 1U);
    }

    void aClipIsFoundByItsFileWhenNamesakesComeAndGo() {
        const Asset a = figure("a.glb", "l", "r"), b = figure("b.glb", "l", "r"), twin = figure("x/a.glb", "l", "r");
        const ClipRef alone = Library({a}).refOf(0);
        QCOMPARE(alone.name, "clip");
        QCOMPARE(Library({b, twin, a}).require(alone), 2U);
        QCOMPARE(Library({a}).require(Library({twin, b, a}).refOf(2)), 0U);
        QCOMPARE(Library({a}).require({"a/clip"}), 0U);
        QVERIFY(Library({a}).find(Library({a, b}).refOf(1)).empty());
        QCOMPARE(refusal({a, b}), "the inputs have more than one clip named 'clip'; the clips are 'a/clip', 'b/clip'");
    }

    void theDigestFollowsContentAndNotNames() {
        const Asset a = figure("a.glb", "l", "r");
        Asset moved = a, taller = a;
        moved.clips[0].curves[0].values[0] += 1;
        taller.rig.bones[2].rest.translation.y = 1;
        Library library({a, figure("b.glb", "l", "r"), moved, taller});
        QVERIFY(library.digestOf(0) == library.digestOf(1));
        QVERIFY(library.digestOf(0) != library.digestOf(2) && library.digestOf(0) != library.digestOf(3));
        library.setFps(1, 12);
        QVERIFY(library.digestOf(0) != library.digestOf(1));
    }

    void aWholeJobIsLimitedBeforeAnyOfItIsSampled() {
        Asset asset = figure("long.glb", "l", "r");
        asset.clips[0].durationSeconds = 36'000;
        asset.clips.resize(400, asset.clips[0]);
        const Library library({asset});
        QCOMPARE(library.checkSize(std::vector<std::size_t>{0, 1}), 3 * 1'080'001U);
        QVERIFY_THROWS_EXCEPTION(Error, library.checkSize(library.packedClips()));

        // Clips that have a key for each frame are no small file that only claims to be large.
        asset.clips.resize(6);
        for (SourceClip& clip : asset.clips)
            clip.curves[0].timesSeconds.resize(1'080'001);
        const Library dense({asset});
        QVERIFY_THROWS_NO_EXCEPTION(dense.checkSize(dense.packedClips()));
    }

    void lendsAMeshByBoneNames() {
        Asset donor = figure("skin.fbx", "rig:right", "rig:left");
        donor.rig.bones.push_back({"finger", 2, {{}, {0.5F, 0, 0}}});
        donor.mesh.vertices.resize(3);
        donor.mesh.joints = {{1, {}}, {3, {}}};
        Library library({figure("a.glb", "left", "right")});
        library.borrowMesh(donor);

        const std::vector<SkinJoint>& joints = library.meshOf(0).joints;
        QCOMPARE(joints[0].bone, 2U);
        // The finger is missing, so its vertices ride on its parent, where they were at rest.
        QCOMPARE(joints[1].bone, 1U);
        QCOMPARE(joints[1].inverseBind.m[12], 0.5F);
        QCOMPARE(library.warnings().at(0), "skin.fbx: its mesh is bound to bones that the clips lack ('finger'), so "
                                           "those parts follow the bone above");

        donor.rig.bones[1].name = "tail";
        QVERIFY_THROWS_EXCEPTION(Error, library.borrowMesh(donor));
    }

    void listsTheClipsForAnUnknownName() {
        QCOMPARE(refusal({figure("a.glb", "l", "r")}, "run"),
                 "a.glb: there is no clip named 'run'; the clips are 'clip'");
    }
};

QTEST_APPLESS_MAIN(LibraryTest)
#include "library_test.moc"
