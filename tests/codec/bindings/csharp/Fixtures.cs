using System;
using System.IO;
using System.Linq;

namespace Posepress.Tests {

static class Fixtures {
    public static string Root { get; set; }
    public static string Runtime => $"{Root}/tests/codec/runtime";
    /// Two clips on 13 bones with 3 morph targets. "walk" loops in 3.3 s, goes along z at 1 m/s, and has the events
    /// "left" at 0.5 s and "right" at 2 s. "wave" is marked as additive to the pose of "walk" at 0.25 s.
    public static string HeroPath => $"{Root}/tests/codec/bindings/c/fixtures/hero.ppk";
    public static string DatabasePath => $"{Runtime}/database/fixtures/v1-database.ppk";
    public static string SpritesPath => $"{Runtime}/sprites/fixtures/v1-sprites.ppk";
    public static string RigPath => $"{Runtime}/cutout/fixtures/v1-rig.ppk";

    /// The numbers of each line of the poses that come with a pack.
    public static double[][] PosesOf(string packPath) {
        string[] lines = File.ReadAllLines(Path.ChangeExtension(packPath, "poses.txt"));
        return lines.Select(line => line.Trim().Split(' ').Select(double.Parse).ToArray()).ToArray();
    }

    public static float[] Narrow(double[] numbers, int first) => numbers.Skip(first).Select(x => (float)x).ToArray();

    public static BoneTransform[] PoseAt(Clip clip, double seconds) {
        var local = new BoneTransform[clip.BoneCount];
        clip.SamplePose(clip.Locate(seconds, Playback.Clamp), local);
        return local;
    }

    public static BoneTransform[] PoseAt(DatabaseMotion motion, MotionCache cache, double seconds,
                                         SkippedSteps skipped = SkippedSteps.None) {
        var local = new BoneTransform[motion.BoneCount];
        motion.SamplePose(motion.Locate(seconds, Playback.Clamp), cache, local, skipped);
        return local;
    }

    public static Matrix[] WorldOf(Pack pack, BoneTransform[] local) {
        var world = new Matrix[local.Length];
        pack.LocalToWorld(local, world);
        return world;
    }

    public static Matrix Shift(float x, float y, float z) {
        Matrix shift = Matrix.Identity;
        shift.M03 = x;
        shift.M13 = y;
        shift.M23 = z;
        return shift;
    }

    public static double Distance(Vec3 a, Vec3 b) {
        return Math.Sqrt(Math.Pow(a.X - b.X, 2) + Math.Pow(a.Y - b.Y, 2) + Math.Pow(a.Z - b.Z, 2));
    }
}

abstract class WithHero {
    protected const int BoneCount = 13;
    protected const int MorphCount = 3;
    protected readonly Pack pack = Pack.FromFile(Fixtures.HeroPath);
    protected readonly Workspace workspace = new Workspace(BoneCount, MorphCount, 4);
    protected readonly MeshSkin skin =
        new MeshSkin(new[] { Fixtures.Shift(1, 2, 3), Fixtures.Shift(-1, 0, 2) }, new[] { 4, 9 });
    protected readonly BoneTransform[] local = new BoneTransform[BoneCount];
    protected readonly Matrix[] world = new Matrix[BoneCount];
    protected readonly float[] weights = new float[MorphCount];
    protected readonly Clip walk;
    protected readonly Clip wave;

    protected WithHero() {
        walk = pack.OpenClip("walk");
        wave = pack.OpenClip("wave");
        walk.SamplePose(walk.Locate(0.5, Playback.Clamp), local);
        pack.LocalToWorld(local, world);
    }

    protected static Layer LayerAt(Clip clip, double seconds, float weight = 1, LayerMode mode = LayerMode.Blend) {
        return new Layer(clip, clip.Locate(seconds, Playback.Clamp), weight, mode);
    }

    protected Character CharacterOf(params Layer[] layers) {
        return new Character { Pack = pack, Layers = layers, Skin = skin, Skinning = new Matrix[skin.JointCount] };
    }
}

}
