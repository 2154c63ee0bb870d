using System;
using System.IO;
using System.Linq;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;

namespace Posepress.Tests {

sealed class RefusalTest : WithHero {
    readonly MotionDatabase database = Pack.FromFile(DatabasePath).OpenDatabase();
    readonly Sprites sprites = Pack.FromFile(SpritesPath).OpenSprites();
    readonly Rig rig = Pack.FromFile(RigPath).OpenRig();
    readonly Playhead start = new Playhead();
    readonly Layer[] noLayers = new Layer[0];

    public void MessagesNameTheFileAndTheCause() {
        string text = Path.ChangeExtension(RigPath, "poses.txt");
        Refuses(Status.NotAPack, "v1-rig.poses.txt: the bytes are not a Posepress pack", () => Pack.FromFile(text));
        Refuses(Status.NotFound, "hero.ppk: there is no clip named \"run\"", () => pack.OpenClip("run"));
        Refuses(Status.OtherContent, "hero.ppk, sprites: the pack holds another kind", () => pack.OpenSprites());
        Refuses(Status.OtherContent, "hero.ppk, 2D rig: ", () => pack.OpenRig());
        Refuses(Status.OtherContent, "hero.ppk, motion database: ", () => pack.OpenDatabase());
        Refuses(Status.OtherContent, "in Blend", () => workspace.Blend(Pack.FromFile(RigPath), noLayers, local));
        Refuses(Status.TooSmall, "hero.ppk, clip \"walk\": local has room for 2, and needs 13",
                () => walk.SamplePose(start, new BoneTransform[2]));
    }

    public void ShortArrays() {
        foreach (int length in new[] { 0, 1 }) {
            var bones = new BoneTransform[length];
            var matrices = new Matrix[length];
            var floats = new float[length];
            var quads = new SpriteQuad[length];
            var enough = new SpriteQuad[sprites.MaxQuadCount];
            TooSmall("local", () => walk.SamplePose(start, bones));
            TooSmall("weights", () => walk.SampleWeights(start, floats));
            TooSmall("local", () => pack.GetRestPose(0, bones));
            TooSmall("weights", () => pack.GetRestWeights(0, floats));
            TooSmall("mask", () => pack.MaskBranch(0, 1, floats));
            TooSmall("local", () => pack.LocalToWorld(bones, world));
            TooSmall("world", () => pack.LocalToWorld(local, matrices));
            TooSmall("heldPose", () => pack.ReduceSkin(skin, pack.ChooseBones(new[] { 0 }), bones));
            TooSmall("local", () => pack.Solve(new AimIk(0, new Vec3()), bones, world));
            TooSmall("world", () => pack.Solve(new TwoBoneIk(0, 1, 2, new Vec3()), local, matrices));
            TooSmall("skinning", () => skin.GetMatrices(world, matrices));
            Refuses(Status.BadIndex, "in world", () => skin.GetMatrices(matrices, world));
            TooSmall("local", () => workspace.Blend(pack, noLayers, bones));
            TooSmall("weights", () => workspace.Blend(pack, noLayers, local, floats));
            TooSmall("'s Mask", () => Blend(new Layer(walk, start) { Mask = floats }));
            TooSmall("MorphMask", () => Blend(new Layer(walk, start) { MorphMask = floats }));
            TooSmall("Pose", () => Blend(new Layer(bones)));
            TooSmall("Weights", () => Blend(new Layer(PoseAt(walk, 0)) { Weights = floats }));
            TooSmall("Skinning", () => Pose(new Character { Pack = pack, Skin = skin, Skinning = matrices }));
            TooSmall("World", () => Pose(new Character { Pack = pack, World = matrices }));
            TooSmall("Weights", () => Pose(new Character { Pack = pack, Weights = floats }));
            TooSmall("statuses", () => workspace.TryPoseCharacters(new Character[2], new Status[length]));
            TooSmall("boneCapacity", () => new Workspace(length, 9, 9).Blend(pack, noLayers, local));
            TooSmall("morphCapacity", () => new Workspace(99, length, 9).Blend(pack, noLayers, local, weights));
            TooSmall("layerCapacity", () => new Workspace(99, 9, length).Blend(pack, new Layer[2], local));
            TooSmall("local", () => database.OpenMotion(0).SamplePose(start, database.CreateCache(), bones));
            TooSmall("quads", () => sprites.GetQuads(new SpritePose(0), quads));
            TooSmall("draw",
                     () => sprites.GetChanges(new SpritePose(0), new SpritePose(2), quads, enough, out _, out _));
            TooSmall("draw",
                     () => sprites.GetChanges(new SpritePose(0), new SpritePose(2), enough, quads, out _, out _));
        }
        Refuses(Status.Mismatch, "13 inverse binds, but 1 bones", () => new MeshSkin(world, new int[1]));
    }

    public void IndicesOutOfRange() {
        RigPose pose = rig.CreatePose();
        foreach (int bad in new[] { -2, 999, 65536, int.MaxValue, int.MinValue }) {
            BadIndex(() => pack.OpenClip(bad));
            BadIndex(() => pack.GetRestPose(bad, local));
            BadIndex(() => pack.MaskBranch(bad, 1, new float[BoneCount]));
            BadIndex(() => pack.ChooseBones(new[] { bad }));
            BadIndex(() => pack.Solve(new AimIk(bad, new Vec3()), local, world));
            BadIndex(() => pack.Solve(new TwoBoneIk(0, 1, bad, new Vec3()), local, world));
            BadIndex(() => walk.SampleBone(start, bad));
            BadIndex(() => walk.GetFrameSeconds(bad));
            BadIndex(() => Pose(new Character { Pack = pack, Skin = new MeshSkin(new Matrix[1], new[] { bad }),
                                                Skinning = world }));
            BadIndex(() => database.OpenMotion(bad));
            BadIndex(() => database.OpenMotion(0).IsPlanted(start, bad));
            BadIndex(() => sprites.FrameAt(bad, 0, Playback.Loop));
            BadIndex(() => sprites.FrameOfStep(0, bad));
            BadIndex(() => sprites.GetQuads(new SpritePose(bad), new SpriteQuad[99]));
            BadIndex(() => rig.SamplePose(bad, start, pose));
            BadIndex(() => pose.SetValue(BoneValue.Angle, bad, 0));
            BadIndex(() => pose.SetImage(bad, 0));
            BadIndex(() => pose.SetImage(0, bad));
            BadIndex(() => pose.GetColour(bad));
        }
        BadIndex(() => pose.GetValue(BoneValue.PositionY, rig.RootCount));
        BadIndex(() => pose.GetImage(rig.Slots.Count));
    }

    public void BadValues() {
        Refuses(Status.BadValue, "in Locate", () => walk.Locate(double.NaN, Playback.Loop));
        Refuses(Status.BadValue, "in Locate", () => walk.Locate(0, (Playback)2));
        Refuses(Status.BadValue, "in EventsBetween",
                () => walk.EventsBetween(0, double.PositiveInfinity, Playback.Loop));
        Refuses(Status.BadValue, "in Solve", () => pack.Solve(new TwoBoneIk(2, 1, 0, new Vec3()), local, world));
        Refuses(Status.BadValue, "in Blend", () => Blend(new Layer(walk, start, 1, (LayerMode)(-1))));
        Refuses(Status.BadValue, "in Blend", () => Blend(new Layer(local)));
        Refuses(Status.BadValue, "neither a clip nor a pose", () => Blend(new Layer { Weight = 1 }));
        Refuses(Status.BadValue, "Skin is not", () => Pose(new Character { Pack = pack, Skinning = world }));
        Refuses(Status.BadValue, "in GetValue", () => rig.CreatePose().GetValue((BoneValue)7, 0));
        Refuses(Status.BadValue, "workspace", () => new Workspace(1, 1, -1));
    }

    public void AnyPlayheadGivesAPose() {
        DatabaseMotion motion = database.OpenMotion(0);
        var pose = new BoneTransform[motion.BoneCount];
        RigPose flat = rig.CreatePose();
        foreach (int frame in new[] { 0, -1, int.MaxValue, int.MinValue }) {
            foreach (float blend in new[] { float.NaN, float.PositiveInfinity, -1e30f, 1e30f }) {
                walk.SamplePose(new Playhead(frame, blend), local);
                motion.SamplePose(new Playhead(frame, blend), database.CreateCache(), pose);
                rig.SamplePose(0, new Playhead(frame, blend), flat);
                var numbers = Floats(local).Concat(Floats(pose)).Concat(Floats(flat.Solve().Bones));
                That(numbers.All(float.IsFinite), $"finite numbers at {frame} and {blend}");
            }
        }
    }

    public void ObjectsThatDoNotBelongTogether() {
        Pack large = Pack.FromFile($"{Runtime}/fixtures/v1-many-lanes.ppk");
        MotionCache cache = Pack.FromFile(DatabasePath).OpenDatabase().CreateCache();
        RigPose pose = Pack.FromFile(RigPath).OpenRig().CreatePose();
        Refuses(Status.Mismatch, "different", () => Blend(new Layer(large.OpenClip(0), start)));
        Refuses(Status.Mismatch, "different", () => PoseAt(database.OpenMotion(0), cache, 0));
        Refuses(Status.Mismatch, "different", () => rig.SamplePose(0, start, pose));
        Refuses(Status.Mismatch, "different", () => rig.CreatePose().BlendTowards(pose, 1));
        BadIndex(() => pack.LocalToWorld(local, world, large.ChooseBones(new[] { BoneCount })));
    }

    public void Nulls() {
        Throws<ArgumentNullException>(() => Pack.FromFile(null));
        Throws<ArgumentNullException>(() => pack.OpenClip(null));
        Throws<ArgumentNullException>(() => pack.ReduceSkin(null, pack.ChooseBones(new int[1]), local));
        Throws<ArgumentNullException>(() => pack.ReduceSkin(skin, null, local));
        Throws<ArgumentNullException>(() => workspace.Blend(null, noLayers, local));
        Throws<ArgumentNullException>(() => PoseAt(database.OpenMotion(0), null, 0));
        Throws<ArgumentNullException>(() => rig.SamplePose(0, start, null));
        Throws<ArgumentNullException>(() => rig.CreatePose().BlendTowards(null, 1));
        TooSmall("local", () => walk.SamplePose(start, (BoneTransform[])null));
        Throws<PosepressException>(() => Pack.FromBytes((byte[])null));
    }

    static void TooSmall(string name, Action action) => Refuses(Status.TooSmall, $"{name} has room for", action);
    static void BadIndex(Action action) => Refuses(Status.BadIndex, "", action);
    void Blend(Layer layer) => workspace.Blend(pack, new[] { layer }, local, weights);
    void Pose(Character character) => workspace.PoseCharacters(new[] { character });
}

}
