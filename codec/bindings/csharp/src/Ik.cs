using System;
using System.Runtime.InteropServices;

namespace Posepress {

using Interop;

/// <summary>A leg or an arm. There may be other bones between its three, which keep their pose.</summary>
public struct TwoBoneIk {
    public int Root, Middle, End;
    public Vec3 Target;
    /// <summary>A point for the middle joint to face. Without one, the limb swings the shortest way.</summary>
    public Vec3? Pole;
    /// <summary>In the middle bone's space, the axis about which a right-handed turn bends it.</summary>
    public Vec3? Hinge;
    /// <summary>From 0, which changes nothing, to 1.</summary>
    public float Weight;
    /// <summary>For small corrections: the joint gives way as it straightens, where it would pop.</summary>
    public bool IsSoft;

    public TwoBoneIk(int root, int middle, int end, Vec3 target) : this() {
        Root = root;
        Middle = middle;
        End = end;
        Target = target;
        Weight = 1;
    }
}

/// <summary>A head, an eye or a turret.</summary>
public struct AimIk {
    public int Bone;
    public Vec3 Target;
    /// <summary>In the bone's space. The constructor sets +Z and +Y.</summary>
    public Vec3 Forward, Up;
    /// <summary>The direction that Up leans towards. Without one, the bone swings the shortest way.</summary>
    public Vec3? Upright;
    /// <summary>From 0, which changes nothing, to 1.</summary>
    public float Weight;
    /// <summary>The furthest that the bone turns from its pose.</summary>
    public float? MaxRadians;

    public AimIk(int bone, Vec3 target) : this() {
        Bone = bone;
        Target = target;
        Forward = new Vec3(0, 0, 1);
        Up = new Vec3(0, 1, 0);
        Weight = 1;
    }
}

public sealed unsafe partial class Pack {
    /// <summary>
    /// Turns bones of a pose, and brings its matrices from LocalToWorld up to date. The target is in their space.
    /// </summary>
    /// <returns>True if the target is met at full weight, and false if it came as near as it can.</returns>
    public bool Solve(TwoBoneIk limb, Span<BoneTransform> local, Span<Matrix> world) {
        RequirePose(local.Length, world.Length);
        var goal = new Interop.TwoBoneIk {
            root = limb.Root,
            middle = limb.Middle,
            end = limb.End,
            flags = (limb.Pole.HasValue ? LimbFlags.HasPole : 0) | (limb.Hinge.HasValue ? LimbFlags.HasHinge : 0) |
                    (limb.IsSoft ? LimbFlags.Soft : 0),
            target = limb.Target,
            pole = limb.Pole.GetValueOrDefault(),
            hinge = limb.Hinge.GetValueOrDefault(),
            weight = limb.Weight,
        };
        fixed (BoneTransform* pose = &MemoryMarshal.GetReference(local))
            fixed (Matrix* matrices = &MemoryMarshal.GetReference(world)) {
                Check(Api.ppk_solve_two_bone(Handle, &goal, pose, matrices, Bones.Count, out int reached));
                return reached != 0;
            }
    }

    /// <summary>As for a limb.</summary>
    public bool Solve(AimIk aim, Span<BoneTransform> local, Span<Matrix> world) {
        RequirePose(local.Length, world.Length);
        var goal = new Interop.AimIk {
            bone = aim.Bone,
            flags =
                (aim.Upright.HasValue ? AimFlags.HasUpright : 0) | (aim.MaxRadians.HasValue ? AimFlags.HasLimit : 0),
            target = aim.Target,
            forward = aim.Forward,
            up = aim.Up,
            upright = aim.Upright.GetValueOrDefault(),
            weight = aim.Weight,
            max_radians = aim.MaxRadians.GetValueOrDefault(),
        };
        fixed (BoneTransform* pose = &MemoryMarshal.GetReference(local))
            fixed (Matrix* matrices = &MemoryMarshal.GetReference(world)) {
                Check(Api.ppk_solve_aim(Handle, &goal, pose, matrices, Bones.Count, out int reached));
                return reached != 0;
            }
    }

    void RequirePose(int localLength, int worldLength) {
        RequireRoom(localLength, Bones.Count, "local");
        RequireRoom(worldLength, Bones.Count, "world");
    }
}

}
