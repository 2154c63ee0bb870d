using System.Runtime.InteropServices;

// The names differ from those of Unity, Godot and System.Numerics, so that a file can use both.
namespace Posepress {

using Interop;

/// <summary>Space is right-handed, Y up, in metres.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Vec3 {
    public float X, Y, Z;

    public Vec3(float x, float y, float z) {
        X = x;
        Y = y;
        Z = z;
    }
}

[StructLayout(LayoutKind.Sequential)]
public struct Quat {
    public float X, Y, Z, W;

    public Quat(float x, float y, float z, float w) {
        X = x;
        Y = y;
        Z = z;
        W = w;
    }
}

/// <summary>A bone relative to its parent: scaled first, then rotated, then moved.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct BoneTransform {
    public Quat Rotation;
    public Vec3 Translation;
    public Vec3 Scale;

    public BoneTransform(Quat rotation, Vec3 translation, Vec3 scale) {
        Rotation = rotation;
        Translation = translation;
        Scale = scale;
    }

    public static BoneTransform Identity => new BoneTransform(new Quat(0, 0, 0, 1), new Vec3(), new Vec3(1, 1, 1));

    public unsafe Matrix ToMatrix() {
        BoneTransform transform = this;
        // Only a bad pointer is refused, here and in the products of matrices.
        Api.ppk_transform_to_matrix(&transform, out Matrix matrix);
        return matrix;
    }
}

/// <summary>Affine and column-major. A field is named by its row and then its column.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Matrix {
    public float M00, M10, M20, M30;
    public float M01, M11, M21, M31;
    public float M02, M12, M22, M32;
    public float M03, M13, M23, M33;

    public static Matrix Identity => new Matrix { M00 = 1, M11 = 1, M22 = 1, M33 = 1 };
    public Vec3 Position => new Vec3(M03, M13, M23);

    public static unsafe Matrix operator*(Matrix parent, Matrix child) {
        Api.ppk_matrix_multiply(&parent, &child, out Matrix product);
        return product;
    }
}

/// <summary>The point (u, v) lands at (A u + C v + X, B u + D v + Y).</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Matrix2 {
    public float A, B, C, D, X, Y;

    public static Matrix2 Identity => new Matrix2 { A = 1, D = 1 };

    public static unsafe Matrix2 operator*(Matrix2 parent, Matrix2 child) {
        Api.ppk_matrix2_multiply(&parent, &child, out Matrix2 product);
        return product;
    }
}

}
