using System.Linq;
using static Posepress.Tests.Expect;
using static Posepress.Tests.Fixtures;
using Engine = System.Numerics;

namespace Posepress.Tests {

/// System.Numerics stands in for the engine, so the expected matrices share no code with the runtime. It multiplies row
/// vectors, which gives its matrices the same layout and its products the other order.
sealed class LeftHandedTest : WithHero {
    static readonly Engine.Matrix4x4 mirror = Engine.Matrix4x4.CreateScale(-1, 1, 1);

    public void AConvertedPoseGivesTheMirroredMatrices() {
        foreach (double seconds in new[] { 0, 0.41, 1.2, 2.9 }) {
            BoneTransform[] pose = PoseAt(walk, seconds);
            pose[2].Scale = new Vec3(0.5f, -2, 3);
            Matrix[] matrices = WorldOf(pack, pose);
            float[] wanted = matrices.SelectMany(matrix => Floats(mirror * InEngine(matrix) * mirror)).ToArray();

            LeftHanded.ConvertInPlace(pose);
            var placed = new Engine.Matrix4x4[BoneCount];
            for (int bone = 0; bone < BoneCount; ++bone) {
                int parent = pack.Bones[bone].Parent;
                placed[bone] = parent < 0 ? InEngine(pose[bone]) : InEngine(pose[bone]) * placed[parent];
            }
            Near(Floats(placed), wanted);

            LeftHanded.ConvertInPlace(matrices);
            Same(Floats(matrices), wanted);
        }
    }

    public void AMirroredMeshIsSkinnedToTheMirroredPlace() {
        var skinning = new Matrix[2];
        skin.GetMatrices(world, skinning);
        var vertex = new Vec3(0.3f, 1.1f, -0.7f);
        Engine.Vector3 source = Engine.Vector3.Transform(InEngine(vertex), InEngine(skinning[1]));
        Engine.Vector3 shown =
            Engine.Vector3.Transform(InEngine(LeftHanded.Convert(vertex)), InEngine(LeftHanded.Convert(skinning[1])));
        Near(Floats(shown), new[] { -source.X, source.Y, source.Z });
    }

    public void ATurnAboutAConvertedAxisIsTheMirroredTurn() {
        var axis = new Vec3(2f / 7, 3f / 7, 6f / 7);
        Near(Floats(Engine.Matrix4x4.CreateFromAxisAngle(InEngine(LeftHanded.ConvertAxis(axis)), 1)),
             Floats(mirror * Engine.Matrix4x4.CreateFromAxisAngle(InEngine(axis), 1) * mirror));
    }

    public void ItIsItsOwnInverse() {
        Same(Floats(local.Select(bone => LeftHanded.Convert(LeftHanded.Convert(bone))).ToArray()), Floats(local));
        Same(Floats(world.Select(bone => LeftHanded.Convert(LeftHanded.Convert(bone))).ToArray()), Floats(world));
    }

    static Engine.Vector3 InEngine(Vec3 vector) => new Engine.Vector3(vector.X, vector.Y, vector.Z);

    static Engine.Matrix4x4 InEngine(Matrix m) {
        return new Engine.Matrix4x4(m.M00, m.M10, m.M20, m.M30, m.M01, m.M11, m.M21, m.M31, m.M02, m.M12, m.M22, m.M32,
                                    m.M03, m.M13, m.M23, m.M33);
    }

    static Engine.Matrix4x4 InEngine(BoneTransform bone) {
        var rotation = new Engine.Quaternion(bone.Rotation.X, bone.Rotation.Y, bone.Rotation.Z, bone.Rotation.W);
        return Engine.Matrix4x4.CreateScale(InEngine(bone.Scale)) * Engine.Matrix4x4.CreateFromQuaternion(rotation) *
               Engine.Matrix4x4.CreateTranslation(InEngine(bone.Translation));
    }
}

}
