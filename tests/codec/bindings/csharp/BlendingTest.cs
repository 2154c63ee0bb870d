using System;
using System.Linq;
using System.Threading.Tasks;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

sealed class BlendingTest : WithHero {
    public void NoLayerGivesTheRestPose() {
        var rest = new BoneTransform[BoneCount];
        float[] restWeights = { 9, 9, 9 };
        pack.GetRestPose(0, rest);
        pack.GetRestWeights(0, restWeights);
        workspace.Blend(pack, new Layer[1], local, weights);
        Same(Floats(local), Floats(rest));
        Same(weights, restWeights);
    }

    public void LayersAreAveragedByWeight() {
        workspace.Blend(pack, new[] { LayerAt(walk, 0.5, 3), LayerAt(walk, 2, 1) }, local, weights);
        Near(local[0].Translation.X,
             0.75 * PoseAt(walk, 0.5)[0].Translation.X + 0.25 * PoseAt(walk, 2)[0].Translation.X, 1e-5);
        Near(weights, WeightsAt(0.5).Zip(WeightsAt(2), (a, b) => 0.75f * a + 0.25f * b).ToArray());
    }

    public void MasksChooseBonesAndMorphTargets() {
        Layer arm = LayerAt(walk, 2, 1, LayerMode.Override);
        arm.Mask = new float[BoneCount];
        arm.MorphMask = new float[] { 0, 1, 0 };
        pack.MaskBranch(1, 1, arm.Mask);
        Equal(string.Concat(arm.Mask), "0111100000000");
        workspace.Blend(pack, new[] { LayerAt(walk, 0.5), arm }, local, weights);
        for (int bone = 0; bone < BoneCount; ++bone)
            Near(Floats(local[bone]), Floats(PoseAt(walk, arm.Mask[bone] > 0 ? 2 : 0.5)[bone]));
        float[] wanted = WeightsAt(0.5);
        wanted[1] = WeightsAt(2)[1];
        Near(weights, wanted);
    }

    public void AddsAPoseOfYourOwn() {
        var lift = new Layer(Enumerable.Repeat(BoneTransform.Identity, BoneCount).ToArray(), 0.5f, LayerMode.Additive);
        lift.Pose[0].Translation.Y = 2;
        lift.Weights = new float[] { 0, 0, 1 };
        float before = local[0].Translation.Y;
        workspace.Blend(pack, new[] { LayerAt(walk, 0.5), lift }, local, weights);
        Near(local[0].Translation.Y, before + 1, 1e-5);
        Near(weights[2], WeightsAt(0.5)[2] + 0.5, 1e-5);
    }

    public void SkinsWithBoneTimesInverseBind() {
        var skinning = new Matrix[2];
        skin.GetMatrices(world, skinning);
        Near(Floats(skinning), Floats(world[4] * Shift(1, 2, 3), world[9] * Shift(-1, 0, 2)));
        new MeshSkin(new[] { Matrix.Identity, Shift(1, 2, 3) }).GetMatrices(world, skinning);
        Near(Floats(skinning), Floats(world[0], world[1] * Shift(1, 2, 3)));
    }

    public void ASubsetLeavesOtherBonesAlone() {
        BoneSubset subset = pack.ChooseBones(new[] { 2, 6 });
        Same(Enumerable.Range(-1, 70000).Where(subset.Contains), new[] { 0, 1, 2, 5, 6 });
        var some = new Matrix[BoneCount];
        pack.LocalToWorld(local, some, pack.ChooseBones(new int[0]));
        That(Floats(some).All(number => number == 0), "that an empty subset writes nothing");
        pack.LocalToWorld(local, some, subset);
        for (int bone = 0; bone < BoneCount; ++bone)
            Same(Floats(some[bone]), Floats(subset.Contains(bone) ? world[bone] : new Matrix()));
    }

    public void AReducedSkinKeepsThePoseThatItHolds() {
        Character near = CharacterOf(LayerAt(walk, 0.5));
        Character far = CharacterOf(LayerAt(walk, 0.5));
        far.Subset = pack.ChooseBones(new[] { 2, 6 });
        Refuses(Status.Mismatch, "ReduceSkin", () => workspace.PoseCharacters(new[] { far }));
        far.Skin = pack.ReduceSkin(skin, far.Subset, local);
        workspace.PoseCharacters(new[] { near, far });
        Near(Floats(far.Skinning.Array), Floats(near.Skinning.Array));
        That(near.Skinning.Array[1].M33 == 1, "that they were posed");
    }

    public void ACrowdOnManyThreadsGetsTheBitsOfSingleCalls() {
        const int count = 200;
        var skinning = new Matrix[2 * count];
        var crowd = new Character[count];
        for (int index = 0; index < count; ++index) {
            crowd[index] = CharacterOf(LayerAt(walk, index * 0.01), LayerAt(wave, index * 0.02, 0.3f));
            crowd[index].Skinning = new ArraySegment<Matrix>(skinning, 2 * index, 2);
            crowd[index].World = new Matrix[BoneCount];
            crowd[index].Weights = new float[MorphCount];
        }
        Parallel.For(0, 4, part => {
            using (var own = new Workspace(BoneCount, MorphCount, 2)) {
                own.PoseCharacters(new ReadOnlySpan<Character>(crowd, part * count / 4, count / 4));
            }
        });
        var alone = new Matrix[2];
        foreach (Character character in crowd) {
            workspace.Blend(pack, character.Layers.Array, local, weights);
            pack.LocalToWorld(local, world);
            skin.GetMatrices(world, alone);
            Same(Floats(character.Skinning.ToArray()), Floats(alone));
            Same(Floats(character.World.Array), Floats(world));
            Same(character.Weights, weights);
        }
    }

    public void AFaultyCharacterIsPassedOver() {
        Character[] crowd = { CharacterOf(LayerAt(walk, 1)), CharacterOf(LayerAt(wave, 1)), new Character(),
                              CharacterOf(LayerAt(walk, 1)) };
        wave.Dispose();
        Refuses(Status.BadHandle, "character 1: ", () => workspace.PoseCharacters(crowd));
        That(crowd[1].Skinning.Array[0].M33 == 0 && crowd[3].Skinning.Array[0].M33 == 1, "only sound ones posed");
        var statuses = new Status[4];
        That(!workspace.TryPoseCharacters(crowd, statuses), "a fault");
        Same(statuses, new[] { Status.Ok, Status.BadHandle, Status.BadValue, Status.Ok });
        That(workspace.TryPoseCharacters(new[] { crowd[0] }, statuses), "no fault");
    }

    float[] WeightsAt(double seconds) {
        var found = new float[MorphCount];
        walk.SampleWeights(walk.Locate(seconds, Playback.Clamp), found);
        return found;
    }
}

}
