namespace Posepress {

public struct ClipEvent {
    internal ClipEvent(string name, double seconds) {
        Name = name;
        Seconds = seconds;
    }

    public string Name { get; }
    /// <summary>From the clip's start.</summary>
    public double Seconds { get; }
}

/// <summary>Events in the order of passing. It is its own enumerator, so foreach allocates nothing.</summary>
public struct PassedEvents {
    readonly Clip clip;
    readonly double fromSeconds;
    readonly double toSeconds;
    readonly Playback playback;
    int next;

    internal PassedEvents(Clip clip, double fromSeconds, double toSeconds, Playback playback, int count) : this() {
        this.clip = clip;
        this.fromSeconds = fromSeconds;
        this.toSeconds = toSeconds;
        this.playback = playback;
        Count = count;
    }

    public int Count { get; }
    public ClipEvent Current { get; private set; }

    public PassedEvents GetEnumerator() => this;

    public bool MoveNext() {
        if (next == Count)
            return false;
        Current = clip.GetPassedEvent(fromSeconds, toSeconds, playback, next++);
        return true;
    }
}

}
