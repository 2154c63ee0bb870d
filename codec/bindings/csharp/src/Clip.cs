using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Posepress {

using Interop;

/// <summary>What an additive clip's poses are differences from.</summary>
public enum AdditiveBase { None, RestPose, PoseOfClip, WholeClip }

/// <summary>One animation of a pack. It keeps no state, so any number of threads may sample it at any times.</summary>
public sealed unsafe class Clip : NativeObject {
    readonly ClipInfo info;
    /// <summary>By the address of their bytes, so that passing an event makes no string.</summary>
    readonly Dictionary<long, string> eventNames = new Dictionary<long, string>();

    internal Clip(Pack pack, int index) : base($"{pack}, clip \"{pack.ClipNames[index]}\"", Api.ppk_clip_close, pack) {
        CheckOpened(Api.ppk_clip_open(Handle, pack.Handle, index));
        Check(Api.ppk_clip_get_info(Handle, out info));
        Name = pack.ClipNames[index];
        BaseClip = Decode(info.base_clip);
        Events = new Items<ClipEvent>(this, "event", info.event_count, ReadEvent);
    }

    public string Name { get; }
    public double DurationSeconds => info.duration_seconds;
    /// <summary>How it is meant to be played.</summary>
    public Playback Playback => info.playback;
    public int BoneCount => info.bone_count;
    public int MorphCount => info.morph_count;
    public int RestPose => info.rest_pose;
    public int FrameCount => info.frame_count;
    /// <summary>The rate at which it was made or sampled. Frames need not be even, so go by time.</summary>
    public float FramesPerSecond => info.frames_per_second;
    public bool HasRootMotion => info.has_root_motion != 0;
    public AdditiveBase AdditiveBase => info.additive_base;
    /// <summary>The name of the base's clip, which need not be in the pack.</summary>
    public string BaseClip { get; }
    /// <summary>The time of the base's pose.</summary>
    public double BaseSeconds => info.base_seconds;
    /// <summary>In order of time.</summary>
    public Items<ClipEvent> Events { get; }

    public double GetFrameSeconds(int frame) {
        Check(Api.ppk_clip_get_frame_seconds(Handle, frame, out double seconds));
        return seconds;
    }

    public Playhead Locate(double seconds, Playback playback) {
        Check(Api.ppk_clip_locate(Handle, seconds, playback, out Playhead playhead));
        return playhead;
    }

    /// <summary>Writes a transform for each bone.</summary>
    public void SamplePose(Playhead playhead, Span<BoneTransform> local) {
        RequireRoom(local.Length, BoneCount, nameof(local));
        fixed (BoneTransform* start = &MemoryMarshal.GetReference(local))
            Check(Api.ppk_clip_sample_pose(Handle, &playhead, start, local.Length));
    }

    public BoneTransform SampleBone(Playhead playhead, int bone) {
        Check(Api.ppk_clip_sample_bone(Handle, &playhead, bone, out BoneTransform local));
        return local;
    }

    /// <summary>Writes a weight for each morph target.</summary>
    public void SampleWeights(Playhead playhead, Span<float> weights) {
        RequireRoom(weights.Length, MorphCount, nameof(weights));
        fixed (float* start = &MemoryMarshal.GetReference(weights))
            Check(Api.ppk_clip_sample_weights(Handle, &playhead, start, weights.Length));
    }

    /// <summary>This times a bone's world matrix is where the bone was in the source.</summary>
    public BoneTransform RootMotionAt(double seconds, Playback playback) {
        Check(Api.ppk_clip_root_motion_at(Handle, seconds, playback, out BoneTransform place));
        return place;
    }

    /// <summary>
    /// The move from one time to another, earlier or later and across any number of loop ends, in the character's own
    /// space at the first: multiply its matrix by this, on the right.
    /// </summary>
    public BoneTransform RootMotionBetween(double fromSeconds, double toSeconds, Playback playback) {
        Check(Api.ppk_clip_root_motion_between(Handle, fromSeconds, toSeconds, playback, out BoneTransform move));
        return move;
    }

    /// <summary>
    /// The events passed on the way from one time to another, earlier or later, for foreach. If each call starts where
    /// the one before ended, each event comes exactly once for each time that it is passed.
    /// </summary>
    public PassedEvents EventsBetween(double fromSeconds, double toSeconds, Playback playback) {
        uint count = FindEvent(fromSeconds, toSeconds, playback, 0, out Event _);
        if (count > int.MaxValue)
            throw Fault(Status.BadValue, $"too many events lie between {fromSeconds} s and {toSeconds} s");
        return new PassedEvents(this, fromSeconds, toSeconds, playback, (int)count);
    }

    internal ClipEvent GetPassedEvent(double fromSeconds, double toSeconds, Playback playback, int index) {
        FindEvent(fromSeconds, toSeconds, playback, index, out Event found);
        return new ClipEvent(eventNames[(long)found.name.bytes], found.seconds);
    }

    uint FindEvent(double fromSeconds, double toSeconds, Playback playback, int skipped, out Event found) {
        var first = new Event();
        Status status =
            Api.ppk_clip_events_between(Handle, fromSeconds, toSeconds, playback, skipped, &first, 1, out uint count);
        if (status != Status.TooSmall)
            Check(status, nameof(EventsBetween));
        found = first;
        return count;
    }

    ClipEvent ReadEvent(int index) {
        Check(Api.ppk_clip_get_event(Handle, index, out Event found));
        string name = Decode(found.name);
        eventNames[(long)found.name.bytes] = name;
        return new ClipEvent(name, found.seconds);
    }
}

}
