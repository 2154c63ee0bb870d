using System.Runtime.InteropServices;

namespace Posepress {

/// <summary>Bled is straight, with the colour of visible pixels in transparent ones beside them.</summary>
public enum SpriteAlpha { Straight, Bled, Premultiplied }

public enum SpriteDirection { Forward, Reverse, PingPong, PingPongReverse }

/// <summary>Mirrors a frame about its pivot.</summary>
public enum SpriteFlip { None, X, Y, XY }

/// <summary>One texture of the atlas: a PNG or KTX2 file beside the pack, which you load.</summary>
public sealed class SpritePage {
    internal SpritePage(string fileName, Interop.SpritePage page) {
        FileName = fileName;
        Width = page.width;
        Height = page.height;
    }

    public string FileName { get; }
    public int Width { get; }
    public int Height { get; }
}

/// <summary>A rectangle of a page in pixels, without its gutter.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct SpriteChunk {
    public int Page, X, Y, Width, Height;
}

public sealed class SpriteFrame {
    readonly Interop.SpriteFrame frame;

    internal SpriteFrame(string name, Interop.SpriteFrame frame) {
        Name = name;
        this.frame = frame;
    }

    public string Name { get; }
    public double DurationSeconds => frame.duration_seconds;
    public int Width => frame.width;
    public int Height => frame.height;
    /// <summary>In pixels from the frame's left edge.</summary>
    public float PivotX => frame.pivot_x;
    /// <summary>In pixels from the frame's top edge.</summary>
    public float PivotY => frame.pivot_y;
    public int QuadCount => frame.quad_count;
}

public sealed class SpriteAnimation {
    readonly Interop.SpriteAnimation animation;

    internal SpriteAnimation(string name, Interop.SpriteAnimation animation) {
        Name = name;
        this.animation = animation;
    }

    public string Name { get; }
    public double DurationSeconds => animation.duration_seconds;
    /// <summary>The frames shown in one pass. The direction is already applied to them.</summary>
    public int StepCount => animation.step_count;
    public SpriteDirection Direction => animation.direction;
    /// <summary>How often the artist's file says to play it; zero for no limit.</summary>
    public int RepeatCount => animation.repeat_count;
}

/// <summary>What a sprite shows.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct SpritePose {
    public int Frame;
    public SpriteFlip Flip;

    public SpritePose(int frame, SpriteFlip flip = SpriteFlip.None) {
        Frame = frame;
        Flip = flip;
    }

    /// <summary>As before its first frame.</summary>
    public static SpritePose Nothing => new SpritePose(-1);
}

[StructLayout(LayoutKind.Sequential)]
public struct SpriteQuad {
    /// <summary>In pixels from the frame's pivot, with y down.</summary>
    public float Left, Top, Right, Bottom;
    /// <summary>At those edges, from 0 to 1 across the page and from its top row. Mirroring swaps them.</summary>
    public float ULeft, VTop, URight, VBottom;
    public int Page, Chunk;
}

}
