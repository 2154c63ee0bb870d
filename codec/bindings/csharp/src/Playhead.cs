using System.Runtime.InteropServices;

namespace Posepress {

/// <summary>What happens to a time outside an animation.</summary>
public enum Playback { Clamp, Loop }

/// <summary>Blend of the way, from 0 up to 1, from a stored frame to the next. Locate makes one from a time.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct Playhead {
    public int Frame;
    public float Blend;

    public Playhead(int frame, float blend = 0) {
        Frame = frame;
        Blend = blend;
    }
}

}
