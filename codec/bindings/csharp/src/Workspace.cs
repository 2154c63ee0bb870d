using System;
using System.Runtime.InteropServices;

namespace Posepress {

using Interop;

/// <summary>One thread's working memory for blending. It carries nothing from one call to the next.</summary>
public sealed unsafe class Workspace : NativeObject {
    readonly int boneCapacity;
    readonly int morphCapacity;
    readonly PinnedLayers pinned;

    /// <summary>Makes room for the largest skeleton and the most layers of one character, each up to 65,535.</summary>
    public Workspace(int boneCapacity, int morphCapacity, int layerCapacity)
        : base("workspace", Api.ppk_workspace_close, null) {
        CheckOpened(Api.ppk_workspace_open(Handle, boneCapacity, morphCapacity, layerCapacity, IntPtr.Zero));
        this.boneCapacity = boneCapacity;
        this.morphCapacity = morphCapacity;
        pinned = new PinnedLayers(this, layerCapacity);
    }

    /// <summary>
    /// Samples and blends layers: first those that blend, then the others in their order. The pack stands for its
    /// skeleton, and clips may come from any pack with as many bones and morph targets.
    /// </summary>
    public void Blend(Pack pack, ReadOnlySpan<Layer> layers, Span<BoneTransform> local) {
        Blend(NotNull(pack, nameof(pack)), layers, local, null, 0);
    }

    /// <summary>It blends morph targets too.</summary>
    public void Blend(Pack pack, ReadOnlySpan<Layer> layers, Span<BoneTransform> local, Span<float> weights) {
        RequireRoom(weights.Length, NotNull(pack, nameof(pack)).Morphs.Count, nameof(weights));
        fixed (float* start = &MemoryMarshal.GetReference(weights))
            Blend(pack, layers, local, start, weights.Length);
    }

    /// <summary>
    /// Blends, places and skins each character. A job system may split a crowd anywhere, and gets the same bits. A
    /// character with a fault is passed over and the others are posed; then it throws for the first.
    /// </summary>
    public void PoseCharacters(ReadOnlySpan<Character> characters) {
        PosepressException fault = Pose(characters, Span<Status>.Empty);
        if (fault != null)
            throw fault;
    }

    /// <summary>In place of throwing for a character, it writes a status for each, and tells if all are Ok.</summary>
    public bool TryPoseCharacters(ReadOnlySpan<Character> characters, Span<Status> statuses) {
        RequireRoom(statuses.Length, characters.Length, nameof(statuses));
        return Pose(characters, statuses) == null;
    }

    void Blend(Pack pack, ReadOnlySpan<Layer> layers, Span<BoneTransform> local, float* weights, int weightCount) {
        RequireRoom(local.Length, pack.Bones.Count, nameof(local));
        RequireCapacity(pack, weights != null);
        using (Claim()) {
            try {
                pinned.Hold(pack, layers);
                fixed (Interop.Layer* held = pinned.Layers)
                    fixed (BoneTransform* pose = &MemoryMarshal.GetReference(local))
                        Check(Api.ppk_blend_layers(Handle, pack.Handle, held, layers.Length, pose, local.Length,
                                                   weights, weightCount));
            } finally {
                pinned.Release();
            }
        }
    }

    PosepressException Pose(ReadOnlySpan<Character> characters, Span<Status> statuses) {
        PosepressException first = null;
        using (Claim()) {
            for (int index = 0; index < characters.Length; ++index) {
                Status status = Status.Ok;
                try {
                    Pose(characters[index]);
                } catch (Exception fault) when (fault is PosepressException || fault is ObjectDisposedException) {
                    status = (fault as PosepressException)?.Status ?? Status.BadHandle;
                    first = first ?? new PosepressException(status, $"character {index}", fault.Message);
                } finally {
                    pinned.Release();
                }
                if (!statuses.IsEmpty)
                    statuses[index] = status;
            }
        }
        return first;
    }

    void Pose(Character character) {
        RequireSound(character);
        pinned.Hold(character.Pack, SpanOf(character.Layers));
        MeshSkin skin = character.Skin;
        NativeHandle pack = character.Pack.Handle;
        fixed (Interop.Layer* layers = pinned.Layers)
            fixed (ushort* kept = character.Subset?.Bones, bones = skin?.Bones)
                fixed (Matrix* binds = skin?.InverseBinds,
                       skinning = &MemoryMarshal.GetReference(SpanOf(character.Skinning)),
                       world = &MemoryMarshal.GetReference(SpanOf(character.World)))
                    fixed (float* weights = &MemoryMarshal.GetReference(SpanOf(character.Weights))) {
                        var posed = new Interop.Character {
                            layers = layers,
                            subset = new Subset { bones = kept, count = character.Subset?.Count ?? 0 },
                            skin =
                                new Skin { inverse_binds = binds, bones = bones, joint_count = skin?.JointCount ?? 0 },
                            skinning = skinning,
                            world = world,
                            weights = weights,
                            layer_count = character.Layers.Count,
                            skinning_capacity = character.Skinning.Count,
                            world_capacity = character.World.Count,
                            weight_capacity = character.Weights.Count,
                        };
                        posed.pack = pack.Hold();
                        try {
                            Check(Api.ppk_pose_characters(Handle, &posed, 1, null), nameof(PoseCharacters));
                        } finally {
                            pack.DangerousRelease();
                        }
                    }
    }

    void RequireSound(Character character) {
        Pack pack = character.Pack ?? throw Fault(Status.BadValue, "Pack is not set");
        RequireCapacity(pack, character.Weights.Array != null);
        if (character.World.Array != null)
            RequireRoom(character.World.Count, pack.Bones.Count, nameof(character.World));
        if (character.Weights.Array != null)
            RequireRoom(character.Weights.Count, pack.Morphs.Count, nameof(character.Weights));
        if (character.Skinning.Array == null)
            return;
        MeshSkin skin = character.Skin ?? throw Fault(Status.BadValue, "Skinning is set, but Skin is not");
        RequireRoom(character.Skinning.Count, skin.JointCount, nameof(character.Skinning));
        // C refuses this too, but its status cannot name the cure.
        if (character.Subset != null && !skin.IsWithin(character.Subset))
            throw Fault(Status.Mismatch, "Skin has joints outside Subset; reduce it with ReduceSkin");
    }

    void RequireCapacity(Pack pack, bool blendsMorphs) {
        RequireRoom(boneCapacity, pack.Bones.Count, nameof(boneCapacity));
        if (blendsMorphs)
            RequireRoom(morphCapacity, pack.Morphs.Count, nameof(morphCapacity));
    }

    static Span<T> SpanOf<T>(ArraySegment<T> segment) => new Span<T>(segment.Array, segment.Offset, segment.Count);
}

}
