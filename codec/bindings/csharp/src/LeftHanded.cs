using System;

namespace Posepress {

/// <summary>
/// Between Posepress's space and Unity's, by negating X as Unity's importers do. Each call is exact and is its own
/// inverse, so it also takes an IK target or a mesh's inverse binds the other way.
/// </summary>
public static class LeftHanded {
    /// <summary>For a point or a direction.</summary>
    public static Vec3 Convert(Vec3 vector) => new Vec3(-vector.X, vector.Y, vector.Z);

    /// <summary>For an axis of turning, such as a hinge: a mirror also reverses the sense of a turn.</summary>
    public static Vec3 ConvertAxis(Vec3 axis) => new Vec3(axis.X, -axis.Y, -axis.Z);

    public static Quat Convert(Quat rotation) => new Quat(rotation.X, -rotation.Y, -rotation.Z, rotation.W);

    public static BoneTransform Convert(BoneTransform transform) {
        return new BoneTransform(Convert(transform.Rotation), Convert(transform.Translation), transform.Scale);
    }

    /// <summary>The mirror times the matrix times the mirror.</summary>
    public static Matrix Convert(Matrix matrix) {
        matrix.M10 = -matrix.M10;
        matrix.M20 = -matrix.M20;
        matrix.M30 = -matrix.M30;
        matrix.M01 = -matrix.M01;
        matrix.M02 = -matrix.M02;
        matrix.M03 = -matrix.M03;
        return matrix;
    }

    public static void ConvertInPlace(Span<BoneTransform> transforms) {
        for (int index = 0; index < transforms.Length; ++index)
            transforms[index] = Convert(transforms[index]);
    }

    public static void ConvertInPlace(Span<Matrix> matrices) {
        for (int index = 0; index < matrices.Length; ++index)
            matrices[index] = Convert(matrices[index]);
    }
}

}
