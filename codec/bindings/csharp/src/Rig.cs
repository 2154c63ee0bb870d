using System;

namespace Posepress {

using Interop;

/// <summary>
/// A 2D cut-out rig, in pixels with y down. Angles are in radians, and positive ones turn x towards y. It keeps nothing
/// of its pack. Any number of threads may sample it, each into a pose of its own.
/// </summary>
public sealed unsafe class Rig : NativeObject {
    internal Rig(Pack pack) : base($"{pack}, 2D rig", Api.ppk_rig_close, null) {
        CheckOpened(Api.ppk_rig_open(Handle, pack.Handle, IntPtr.Zero));
        Check(Api.ppk_rig_get_info(Handle, out RigInfo info));
        Name = Decode(info.name);
        RootCount = info.root_count;
        Bones = new NamedItems<RigBone>(this, "bone", info.bone_count, ReadBone, bone => bone.Name);
        Slots = new NamedItems<RigSlot>(this, "slot", info.slot_count, ReadSlot, slot => slot.Name);
        Images = new Items<RigImage>(this, "image", info.image_count, ReadImage);
        PageNames = new Items<string>(this, "page", info.page_count, ReadPageName);
        Markers = new NamedItems<RigMarker>(this, "marker", info.marker_count, ReadMarker, marker => marker.Name);
        Animations =
            new NamedItems<RigAnimation>(this, "animation", info.animation_count, ReadAnimation, each => each.Name);
        Check(Api.ppk_rig_get_skin_count(Handle, out int skinCount));
        Skins = new NamedItems<RigSkin>(this, "skin", skinCount, ReadSkin, skin => skin.Name);
        Check(Api.ppk_rig_get_draw_limits(Handle, out RigCounts limits));
        DrawLimits = limits;
    }

    public string Name { get; }
    public int RootCount { get; }
    public NamedItems<RigBone> Bones { get; }
    public NamedItems<RigSlot> Slots { get; }
    public Items<RigImage> Images { get; }
    /// <summary>The names of the pages' image files, as the atlas gives them.</summary>
    public Items<string> PageNames { get; }
    public NamedItems<RigMarker> Markers { get; }
    public NamedItems<RigAnimation> Animations { get; }
    /// <summary>None for a rig that has only one look. The first shows wherever the others have nothing.</summary>
    public NamedItems<RigSkin> Skins { get; }
    /// <summary>The most that a pose draws, in any skin, while each slot shows one of its own images.</summary>
    public RigCounts DrawLimits { get; }

    public bool IsPagePremultiplied(int page) {
        Check(Api.ppk_rig_is_page_premultiplied(Handle, page, out int isPremultiplied));
        return isPremultiplied != 0;
    }

    /// <summary>It starts as the rest pose.</summary>
    public RigPose CreatePose() => new RigPose(this);

    /// <summary>The playhead's Frame counts key poses.</summary>
    public Playhead Locate(int animation, double seconds, Playback playback) {
        Check(Api.ppk_rig_locate(Handle, animation, seconds, playback, out Playhead playhead));
        return playhead;
    }

    public void SamplePose(int animation, Playhead playhead, RigPose pose) {
        using (NotNull(pose, nameof(pose)).Claim()) {
            Check(Api.ppk_rig_sample_pose(Handle, animation, &playhead, pose.Handle));
        }
    }

    /// <summary>As Clip.EventsBetween.</summary>
    public PassedRigEvents EventsBetween(int animation, double fromSeconds, double toSeconds, Playback playback) {
        return new PassedRigEvents(this, animation, fromSeconds, toSeconds, playback);
    }

    /// <summary>Those after the skipped ones, and the index of the first of them.</summary>
    internal int CountPassed(int animation, double fromSeconds, double toSeconds, Playback playback, int skipped,
                             out int index) {
        int first = 0;
        Status status = Api.ppk_rig_events_between(Handle, animation, fromSeconds, toSeconds, playback, skipped, &first,
                                                   1, out int count);
        if (status != Status.TooSmall)
            Check(status, nameof(EventsBetween));
        index = first;
        return count < 0 ? int.MaxValue : count;
    }

    RigSkin ReadSkin(int index) {
        Check(Api.ppk_rig_get_skin(Handle, index, out Interop.RigSkin skin));
        return new RigSkin(Decode(skin.name), skin.is_worn != 0);
    }

    RigEvent ReadEvent(int animation, int index) {
        Check(Api.ppk_rig_get_event(Handle, animation, index, out Interop.RigEvent found));
        return new RigEvent(Decode(found.name), Decode(found.text), Decode(found.audio), found);
    }

    RigBone ReadBone(int index) {
        Check(Api.ppk_rig_get_bone(Handle, index, out Interop.RigBone bone));
        return new RigBone(Decode(bone.name), bone);
    }

    RigSlot ReadSlot(int index) {
        Check(Api.ppk_rig_get_slot(Handle, index, out Interop.RigSlot slot));
        return new RigSlot(Decode(slot.name), slot);
    }

    RigImage ReadImage(int index) {
        Check(Api.ppk_rig_get_image(Handle, index, out Interop.RigImage image));
        Check(Api.ppk_rig_is_mesh(Handle, index, out int isMesh));
        return new RigImage(Decode(image.name), image, isMesh != 0);
    }

    string ReadPageName(int index) {
        Check(Api.ppk_rig_get_page_name(Handle, index, out Text name));
        return Decode(name);
    }

    RigMarker ReadMarker(int index) {
        Check(Api.ppk_rig_get_marker(Handle, index, out Interop.RigMarker marker));
        return new RigMarker(Decode(marker.name), marker);
    }

    RigAnimation ReadAnimation(int index) {
        Check(Api.ppk_rig_get_animation(Handle, index, out Interop.RigAnimation animation));
        Check(Api.ppk_rig_get_event_count(Handle, index, out int eventCount));
        var events = new Items<RigEvent>(this, "event", eventCount, each => ReadEvent(index, each));
        return new RigAnimation(Decode(animation.name), animation, events);
    }
}

}
