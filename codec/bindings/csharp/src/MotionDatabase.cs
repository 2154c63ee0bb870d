using System;
using System.Runtime.InteropServices;

namespace Posepress {

using Interop;

/// <summary>The last steps of decoding, which characters too far away to be seen well can do without.</summary>
[Flags]
public enum SkippedSteps { None = 0, WindowMerging = 1, FootPlanting = 2 }

/// <summary>A stretch in which a contact is planted. Both frames are included.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Plant {
    public int FirstFrame, LastFrame, Contact;
}

/// <summary>Motions that were compressed together. Their bones are those of the pack.</summary>
public sealed class MotionDatabase : NativeObject {
    internal MotionDatabase(Pack pack) : base($"{pack}, motion database", Api.ppk_database_close, pack) {
        CheckOpened(Api.ppk_database_open(Handle, pack.Handle));
        Check(Api.ppk_database_get_info(Handle, out DatabaseInfo info));
        CacheBytes = info.cache_bytes;
        MotionNames = new NamedItems<string>(this, "motion", info.motion_count, ReadMotionName, name => name);
        ContactBones = new Items<int>(this, "contact", info.contact_count, ReadContactBone);
    }

    /// <summary>What each MotionCache holds.</summary>
    public long CacheBytes { get; }
    public NamedItems<string> MotionNames { get; }
    /// <summary>The bones that can be planted: the feet, as a rule.</summary>
    public Items<int> ContactBones { get; }

    /// <summary>Checks the motion, in time proportional to its size. Do it once.</summary>
    public DatabaseMotion OpenMotion(int index) => new DatabaseMotion(this, index);
    public DatabaseMotion OpenMotion(string name) => OpenMotion(MotionNames.Find(name));
    public MotionCache CreateCache() => new MotionCache(this);

    string ReadMotionName(int index) {
        Check(Api.ppk_database_get_motion_name(Handle, index, out Text name));
        return Decode(name);
    }

    int ReadContactBone(int contact) {
        Check(Api.ppk_database_get_contact_bone(Handle, contact, out int bone));
        return bone;
    }
}

/// <summary>
/// What was decoded around the time that was sampled last, for any motion of one database. Give each playing character
/// its own. It never changes a result, only how long it takes.
/// </summary>
public sealed class MotionCache : NativeObject {
    internal MotionCache(MotionDatabase database) : base($"{database}, cache", Api.ppk_motion_cache_close, database) {
        CheckOpened(Api.ppk_motion_cache_open(Handle, database.Handle, IntPtr.Zero));
    }
}

/// <summary>Any number of threads may sample one motion, each with a cache of its own.</summary>
public sealed unsafe class DatabaseMotion : NativeObject {
    readonly MotionInfo info;

    internal DatabaseMotion(MotionDatabase database, int index)
        : base($"{database}, motion \"{database.MotionNames[index]}\"", Api.ppk_motion_close, database) {
        CheckOpened(Api.ppk_motion_open(Handle, database.Handle, index));
        Check(Api.ppk_motion_get_info(Handle, out info));
        Name = database.MotionNames[index];
        Plants = new Items<Plant>(this, "plant", info.plant_count, ReadPlant);
    }

    public string Name { get; }
    public double DurationSeconds => info.duration_seconds;
    public int BoneCount => info.bone_count;
    public int RestPose => info.rest_pose;
    public int FrameCount => info.frame_count;
    public float FramesPerSecond => info.frames_per_second;
    /// <summary>In order of contact, and then of time.</summary>
    public Items<Plant> Plants { get; }

    public Playhead Locate(double seconds, Playback playback) {
        Check(Api.ppk_motion_locate(Handle, seconds, playback, out Playhead playhead));
        return playhead;
    }

    /// <summary>Writes a transform for each bone.</summary>
    public void SamplePose(Playhead playhead, MotionCache cache, Span<BoneTransform> local,
                           SkippedSteps skipped = SkippedSteps.None) {
        RequireRoom(local.Length, BoneCount, nameof(local));
        using (NotNull(cache, nameof(cache)).Claim()) {
            fixed (BoneTransform* start = &MemoryMarshal.GetReference(local))
                Check(Api.ppk_motion_sample_pose(Handle, &playhead, cache.Handle, skipped, start, local.Length));
        }
    }

    public bool IsPlanted(Playhead playhead, int contact) {
        Check(Api.ppk_motion_is_planted(Handle, &playhead, contact, out int planted));
        return planted != 0;
    }

    Plant ReadPlant(int index) {
        Check(Api.ppk_motion_get_plant(Handle, index, out Plant plant));
        return plant;
    }
}

}
