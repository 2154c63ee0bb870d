namespace Posepress {

/// <summary>The name of a sound event is that of a sound, and the name of an action that of an animation.</summary>
public enum RigEventKind { Frame, Sound, Action }

public sealed class RigEvent {
    readonly Interop.RigEvent values;

    internal RigEvent(string name, string text, string audio, Interop.RigEvent values) {
        Name = name;
        Text = text;
        Audio = audio;
        this.values = values;
    }

    public string Name { get; }
    /// <summary>From the animation's start.</summary>
    public double Seconds => values.seconds;
    public RigEventKind Kind => values.kind;
    /// <summary>Either may be -1.</summary>
    public int Bone => values.bone;
    public int Slot => values.slot;
    public int Integer => values.integer;
    public float Number => values.number;
    public string Text { get; }
    /// <summary>The name of a sound file, or empty.</summary>
    public string Audio { get; }
    public float Volume => values.volume;
    /// <summary>From -1 at the left to 1.</summary>
    public float Balance => values.balance;
}

/// <summary>Events in the order of passing. It is its own enumerator, so foreach allocates nothing.</summary>
public struct PassedRigEvents {
    readonly Rig rig;
    readonly int animation;
    readonly double fromSeconds;
    readonly double toSeconds;
    readonly Playback playback;
    int next;

    internal PassedRigEvents(Rig rig, int animation, double fromSeconds, double toSeconds, Playback playback) : this() {
        this.rig = rig;
        this.animation = animation;
        this.fromSeconds = fromSeconds;
        this.toSeconds = toSeconds;
        this.playback = playback;
        Count = rig.CountPassed(animation, fromSeconds, toSeconds, playback, 0, out int first);
    }

    public int Count { get; }
    public RigEvent Current { get; private set; }

    public PassedRigEvents GetEnumerator() => this;

    public bool MoveNext() {
        if (next == Count)
            return false;
        rig.CountPassed(animation, fromSeconds, toSeconds, playback, next++, out int index);
        Current = rig.Animations[animation].Events[index];
        return true;
    }
}

}
