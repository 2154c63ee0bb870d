using System;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

/// It counts managed bytes. That the C calls allocate nothing is c_api_test's to show.
sealed class AllocationTest : WithHero {
    public void OneObjectIsNoticed() {
        That(BytesOver(seconds => GC.KeepAlive(seconds == 1 ? new object() : null)) > 0, "that it is counted");
    }

    public void Clips() {
        int eventCount = 0;
        AllocatesNothing(seconds => {
            Playhead playhead = walk.Locate(seconds, walk.Playback);
            walk.SamplePose(playhead, local);
            walk.SampleWeights(playhead, weights);
            walk.GetFrameSeconds(playhead.Frame);
            local[0] = walk.SampleBone(playhead, pack.Bones.Find("grip"));
            world[0] = walk.RootMotionAt(seconds, Playback.Loop).ToMatrix() *
                       walk.RootMotionBetween(0, seconds, Playback.Loop).ToMatrix();
            foreach (ClipEvent passed in walk.EventsBetween(seconds, seconds + 1, Playback.Loop))
                eventCount += passed.Name == "left" ? 1 : 0;
            foreach (Bone bone in pack.Bones)
                GC.KeepAlive(bone.Name);
            pack.GetRestPose(0, local);
            pack.GetRestWeights(0, weights);
        });
        That(eventCount > 100, "events");
    }

    public void BlendingSkinningAndIk() {
        var mask = new float[BoneCount];
        Layer[] layers = { LayerAt(walk, 0), LayerAt(wave, 0, 0.5f), new Layer(PoseAt(walk, 1)) };
        layers[1].Mask = mask;
        layers[1].MorphMask = layers[2].Weights = new float[MorphCount];
        Character[] crowd = { CharacterOf(layers), CharacterOf(layers), CharacterOf(layers) };
        crowd[0].World = world;
        crowd[0].Weights = weights;
        crowd[1].Subset = pack.ChooseBones(new[] { 2 });
        crowd[1].Skin = pack.ReduceSkin(skin, crowd[1].Subset, local);
        crowd[2].Subset = pack.ChooseBones(new[] { 4, 9 });
        var statuses = new Status[crowd.Length];
        AllocatesNothing(seconds => {
            layers[0].Playhead = walk.Locate(seconds, Playback.Loop);
            pack.MaskBranch(3, 1, mask);
            workspace.Blend(pack, layers, local);
            workspace.Blend(pack, layers, local, weights);
            pack.LocalToWorld(local, world);
            pack.LocalToWorld(local, world, crowd[1].Subset);
            pack.Solve(new TwoBoneIk(2, 3, 4, new Vec3(0, 1, 0)) { Pole = new Vec3(1, 0, 0) }, local, world);
            pack.Solve(new AimIk(6, new Vec3(0, 1, 0)) { MaxRadians = 1 }, local, world);
            skin.GetMatrices(world, crowd[0].Skinning.Array);
            workspace.PoseCharacters(crowd);
            workspace.TryPoseCharacters(crowd, statuses);
            LeftHanded.ConvertInPlace(local);
            LeftHanded.ConvertInPlace(world);
        });
    }

    public void Motions() {
        MotionDatabase database = Pack.FromFile(DatabasePath).OpenDatabase();
        DatabaseMotion motion = database.OpenMotion(0);
        MotionCache cache = database.CreateCache();
        var pose = new BoneTransform[motion.BoneCount];
        AllocatesNothing(seconds => {
            Playhead playhead = motion.Locate(seconds, Playback.Loop);
            motion.SamplePose(playhead, cache, pose);
            motion.IsPlanted(playhead, motion.Plants[0].Contact);
        });
    }

    public void Sprites() {
        Sprites sprites = Pack.FromFile(SpritesPath).OpenSprites();
        var erase = new SpriteQuad[sprites.MaxQuadCount];
        var draw = new SpriteQuad[sprites.MaxQuadCount];
        AllocatesNothing(seconds => {
            var pose = new SpritePose(sprites.FrameAt(sprites.Animations.Find("run"), seconds, Playback.Loop));
            sprites.FrameOfStep(0, sprites.StepAt(0, seconds, Playback.Loop));
            sprites.GetQuads(pose, draw);
            sprites.GetChanges(new SpritePose(0), pose, erase, draw, out _, out _);
        });
    }

    public void Rigs() {
        Rig rig = Pack.FromFile(RigPath).OpenRig();
        RigPose pose = rig.CreatePose();
        RigPose other = rig.CreatePose();
        AllocatesNothing(seconds => {
            rig.SamplePose(0, rig.Locate(0, seconds, Playback.Loop), pose);
            pose.BlendTowards(other, 0.25f);
            pose.SetValue(BoneValue.Angle, 1, pose.GetValue(BoneValue.Angle, 0));
            pose.SetImage(0, pose.GetImage(0));
            pose.SetColour(1, pose.GetColour(0));
            pose.Solve().Bones[rig.Slots[0].Bone] *= rig.Images[0].ToBone;
        });
    }

    static void AllocatesNothing(Action<double> frame) => Equal(BytesOver(frame), 0);

    static long BytesOver(Action<double> frame) {
        // The first frame compiles the code.
        frame(0);
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int index = 0; index < 1000; ++index)
            frame(index / 60.0);
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }
}

}
