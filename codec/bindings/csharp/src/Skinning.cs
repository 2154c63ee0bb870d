using System;
using System.Runtime.InteropServices;

// Subsets and skins keep their own copies of indices, so nothing can change one between its check and its use.
namespace Posepress {

using Interop;

/// <summary>Some of a skeleton's bones, with every ancestor of each. Pack.ChooseBones makes one.</summary>
public sealed class BoneSubset {
    internal BoneSubset(ushort[] bones, int count) {
        Bones = bones;
        Count = count;
    }

    public int Count { get; }
    /// <summary>Never empty, as that would be pinned as null, which stands for all bones.</summary>
    internal ushort[] Bones { get; }

    public bool Contains(int bone) {
        return bone >= 0 && bone <= ushort.MaxValue && Array.BinarySearch(Bones, 0, Count, (ushort)bone) >= 0;
    }
}

/// <summary>What binds a mesh to a skeleton.</summary>
public sealed unsafe class MeshSkin {
    const string Subject = "skin";

    /// <summary>For joints that are numbered as the bones are.</summary>
    public MeshSkin(ReadOnlySpan<Matrix> inverseBinds) { InverseBinds = inverseBinds.ToArray(); }

    /// <summary>Both have an element for each joint of the mesh.</summary>
    public MeshSkin(ReadOnlySpan<Matrix> inverseBinds, ReadOnlySpan<int> bones) : this(inverseBinds) {
        if (bones.Length != JointCount) {
            throw new PosepressException(Status.Mismatch, Subject,
                                         $"there are {JointCount} inverse binds, but {bones.Length} bones");
        }
        Bones = Narrow(bones, Subject);
    }

    internal MeshSkin(Matrix[] inverseBinds, ushort[] bones, BoneSubset reducedTo) {
        InverseBinds = inverseBinds;
        Bones = bones;
        ReducedTo = reducedTo;
    }

    public int JointCount => InverseBinds.Length;
    internal Matrix[] InverseBinds { get; }
    internal ushort[] Bones { get; }
    BoneSubset ReducedTo { get; }

    /// <summary>Writes a matrix for each joint: that of its bone times its inverse bind.</summary>
    public void GetMatrices(ReadOnlySpan<Matrix> world, Span<Matrix> skinning) {
        if (skinning.Length < JointCount)
            throw PosepressException.TooSmall(Subject, skinning.Length, JointCount, nameof(skinning));
        fixed (Matrix* binds = InverseBinds, from = &MemoryMarshal.GetReference(world),
               to = &MemoryMarshal.GetReference(skinning))
            fixed (ushort* bones = Bones) {
                var skin = new Skin { inverse_binds = binds, bones = bones, joint_count = JointCount };
                Status status = Api.ppk_skinning_matrices(&skin, from, world.Length, to, skinning.Length);
                if (status == Status.BadIndex)
                    throw new PosepressException(status, Subject,
                                                 $"a joint's bone is beyond the {world.Length} in world");
                if (status != Status.Ok)
                    throw new PosepressException(status, Subject, NativeLibraryInfo.Describe(status));
            }
    }

    internal static ushort[] Narrow(ReadOnlySpan<int> bones, object subject) {
        var narrow = new ushort[bones.Length];
        for (int index = 0; index < narrow.Length; ++index) {
            int bone = bones[index];
            if (bone < 0 || bone > ushort.MaxValue)
                throw new PosepressException(Status.BadIndex, subject, $"there is no bone {bone}");
            narrow[index] = (ushort)bone;
        }
        return narrow;
    }

    internal bool IsWithin(BoneSubset subset) {
        for (int joint = 0; subset != ReducedTo && joint < JointCount; ++joint) {
            if (!subset.Contains(Bones == null ? joint : Bones[joint]))
                return false;
        }
        return true;
    }
}

public sealed unsafe partial class Pack {
    /// <summary>
    /// Turns a transform for each bone into a matrix for each, in object space. With a subset, the other matrices are
    /// left as they are.
    /// </summary>
    public void LocalToWorld(ReadOnlySpan<BoneTransform> local, Span<Matrix> world, BoneSubset subset = null) {
        RequireRoom(local.Length, Bones.Count, nameof(local));
        RequireRoom(world.Length, Bones.Count, nameof(world));
        fixed (BoneTransform* from = &MemoryMarshal.GetReference(local))
            fixed (Matrix* to = &MemoryMarshal.GetReference(world))
                fixed (ushort* bones = subset?.Bones) {
                    var chosen = new Subset { bones = bones, count = subset?.Count ?? 0 };
                    Check(Api.ppk_local_to_world(Handle, &chosen, from, local.Length, to, world.Length));
                }
    }

    /// <summary>The subset of some bones and all their ancestors, for a distant character. Do it once.</summary>
    public BoneSubset ChooseBones(ReadOnlySpan<int> wanted) {
        var bones = new ushort[Bones.Count];
        fixed (ushort* from = MeshSkin.Narrow(wanted, this), to = bones) {
            Check(Api.ppk_choose_bones(Handle, from, wanted.Length, to, bones.Length, out Subset subset));
            return new BoneSubset(bones, subset.count);
        }
    }

    /// <summary>
    /// The same skin on a subset of the bones. A joint whose bone is left out follows its nearest ancestor in the
    /// subset, as heldPose has it. Do it once.
    /// </summary>
    public MeshSkin ReduceSkin(MeshSkin skin, BoneSubset subset, ReadOnlySpan<BoneTransform> heldPose) {
        int count = NotNull(skin, nameof(skin)).JointCount;
        var reduced = new MeshSkin(new Matrix[count], new ushort[count], NotNull(subset, nameof(subset)));
        RequireRoom(heldPose.Length, Bones.Count, nameof(heldPose));
        fixed (Matrix* binds = skin.InverseBinds, newBinds = reduced.InverseBinds)
            fixed (ushort* bones = skin.Bones, newBones = reduced.Bones, kept = subset.Bones)
                fixed (BoneTransform* held = &MemoryMarshal.GetReference(heldPose)) {
                    var whole = new Skin { inverse_binds = binds, bones = bones, joint_count = count };
                    var chosen = new Subset { bones = kept, count = subset.Count };
                    Check(Api.ppk_reduce_skin(Handle, &whole, &chosen, held, heldPose.Length, newBinds, newBones, count,
                                              out Skin _));
                }
        return reduced;
    }
}

}
