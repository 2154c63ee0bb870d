using System.Runtime.InteropServices;

namespace Posepress {

public enum SlotBlend { Normal, Add, Multiply, Screen }

/// <summary>An attachment moves, turns and scales with its bone. A tracking marker only moves with it.</summary>
public enum MarkerKind { Attachment, Tracking }

/// <summary>Each component of a pixel, from 0 to 255, becomes value * multiply / 255 + add.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct SlotColour {
    public byte MultiplyRed, MultiplyGreen, MultiplyBlue, MultiplyAlpha;
    public short AddRed, AddGreen, AddBlue, AddAlpha;
}

public sealed class RigBone {
    readonly Interop.RigBone bone;

    internal RigBone(string name, Interop.RigBone bone) {
        Name = name;
        this.bone = bone;
    }

    public string Name { get; }
    /// <summary>An earlier bone, or -1.</summary>
    public int Parent => bone.parent;
    /// <summary>
    /// A root's place in a pose's positions. A root is a bone with a position, and may have a parent. Other bones have
    /// -1, and a length from their parent's joint.
    /// </summary>
    public int Root => bone.root;
    /// <summary>How far along its x axis an editor draws it.</summary>
    public float TipPixels => bone.tip_pixels;
}

/// <summary>A layer of the picture. It follows one bone, and shows one of its images at a time.</summary>
public sealed class RigSlot {
    internal RigSlot(string name, Interop.RigSlot slot) {
        Name = name;
        Bone = slot.bone;
        Blend = slot.blend;
    }

    public string Name { get; }
    public int Bone { get; }
    public SlotBlend Blend { get; }
}

/// <summary>A rectangle of an atlas page in pixels, as one slot shows it.</summary>
public sealed class RigImage {
    readonly Interop.RigImage image;

    internal RigImage(string name, Interop.RigImage image, bool isMesh) {
        Name = name;
        IsMesh = isMesh;
        this.image = image;
    }

    public string Name { get; }
    /// <summary>A mesh comes from RigPose.Draw, and its ToBone is all zeros.</summary>
    public bool IsMesh { get; }
    public int Slot => image.slot;
    public int Page => image.page;
    public float X => image.x;
    public float Y => image.y;
    public float Width => image.width;
    public float Height => image.height;
    /// <summary>From the rectangle's pixels, with (0, 0) at its top left, to the bone's space.</summary>
    public Matrix2 ToBone => image.to_bone;
}

/// <summary>A place to attach something to.</summary>
public sealed class RigMarker {
    readonly Interop.RigMarker marker;

    internal RigMarker(string name, Interop.RigMarker marker) {
        Name = name;
        this.marker = marker;
    }

    public string Name { get; }
    /// <summary>-1 stands for the rig's own origin.</summary>
    public int Bone => marker.bone;
    public MarkerKind Kind => marker.kind;
    /// <summary>In the bone's space.</summary>
    public Matrix2 Offset => marker.offset;
}

public sealed class RigAnimation {
    readonly Interop.RigAnimation animation;

    internal RigAnimation(string name, Interop.RigAnimation animation, Items<RigEvent> events) {
        Name = name;
        Events = events;
        this.animation = animation;
    }

    public string Name { get; }
    public double DurationSeconds => animation.duration_seconds;
    public float FramesPerSecond => animation.frames_per_second;
    /// <summary>Loop if its author made it repeat for ever.</summary>
    public Playback Playback => animation.playback;
    public int KeyPoseCount => animation.key_pose_count;
    /// <summary>In order of time.</summary>
    public Items<RigEvent> Events { get; }
}

}
