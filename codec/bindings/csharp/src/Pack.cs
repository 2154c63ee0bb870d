using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Posepress {

using Interop;

public enum PackContent { Clips, Sprites, Database, Rig }

public sealed class Bone {
    internal Bone(string name, Interop.Bone bone) {
        Name = name;
        Parent = bone.parent;
    }

    public string Name { get; }
    /// <summary>An earlier bone, or -1.</summary>
    public int Parent { get; }
}

public sealed class Morph {
    internal Morph(string name, Interop.Morph morph) {
        Name = name;
        Bone = morph.bone;
    }

    public string Name { get; }
    /// <summary>The bone that carries its mesh.</summary>
    public int Bone { get; }
}

/// <summary>A .ppk file, and the skeleton that its clips or motions share. Any number of threads may use it.</summary>
public sealed unsafe partial class Pack : NativeObject {
    Pack(ReadOnlySpan<byte> bytes, string name) : base(name, Api.ppk_pack_close, null) {
        fixed (byte* start = &MemoryMarshal.GetReference(bytes))
            CheckOpened(Api.ppk_pack_open_copy(Handle, start, bytes.Length, IntPtr.Zero));
        Check(Api.ppk_pack_get_info(Handle, out PackInfo info));
        Content = info.content;
        RestPoseCount = info.rest_pose_count;
        ClipNames = new NamedItems<string>(this, "clip", info.clip_count, ReadClipName, clip => clip);
        Bones = new NamedItems<Bone>(this, "bone", info.bone_count, ReadBone, bone => bone.Name);
        Morphs = new NamedItems<Morph>(this, "morph target", info.morph_count, ReadMorph, morph => morph.Name);
    }

    public PackContent Content { get; }
    public NamedItems<string> ClipNames { get; }
    public NamedItems<Bone> Bones { get; }
    public NamedItems<Morph> Morphs { get; }
    /// <summary>Clips that were made on characters of different proportions each have their own rest pose.</summary>
    public int RestPoseCount { get; }

    /// <summary>Keeps a copy of the bytes, which need not be trusted. The name is for messages.</summary>
    public static Pack FromBytes(ReadOnlySpan<byte> bytes, string name = "pack") {
        return new Pack(bytes, NotNull(name, nameof(name)));
    }

    /// <summary>It throws as File.ReadAllBytes does if the file cannot be read.</summary>
    public static Pack FromFile(string path) => new Pack(File.ReadAllBytes(path), path);

    /// <summary>Checks the clip, in time proportional to its size. Do it once.</summary>
    public Clip OpenClip(int index) => new Clip(this, index);
    public Clip OpenClip(string name) => OpenClip(ClipNames.Find(name));
    public MotionDatabase OpenDatabase() => new MotionDatabase(this);
    public Sprites OpenSprites() => new Sprites(this);
    public Rig OpenRig() => new Rig(this);

    public void GetRestPose(int restPose, Span<BoneTransform> local) {
        RequireRoom(local.Length, Bones.Count, nameof(local));
        fixed (BoneTransform* start = &MemoryMarshal.GetReference(local))
            Check(Api.ppk_pack_get_rest_pose(Handle, restPose, start, local.Length));
    }

    public void GetRestWeights(int restPose, Span<float> weights) {
        RequireRoom(weights.Length, Morphs.Count, nameof(weights));
        fixed (float* start = &MemoryMarshal.GetReference(weights))
            Check(Api.ppk_pack_get_rest_weights(Handle, restPose, start, weights.Length));
    }

    /// <summary>Sets a bone's place in a layer's mask, and those of all below it.</summary>
    public void MaskBranch(int bone, float value, Span<float> mask) {
        RequireRoom(mask.Length, Bones.Count, nameof(mask));
        fixed (float* start = &MemoryMarshal.GetReference(mask))
            Check(Api.ppk_mask_branch(Handle, bone, value, start, mask.Length));
    }

    string ReadClipName(int index) {
        Check(Api.ppk_pack_get_clip_name(Handle, index, out Text name));
        return Decode(name);
    }

    Bone ReadBone(int index) {
        Check(Api.ppk_pack_get_bone(Handle, index, out Interop.Bone bone));
        return new Bone(Decode(bone.name), bone);
    }

    Morph ReadMorph(int index) {
        Check(Api.ppk_pack_get_morph(Handle, index, out Interop.Morph morph));
        return new Morph(Decode(morph.name), morph);
    }
}

}
