using System.Runtime.InteropServices;

namespace Posepress {

[StructLayout(LayoutKind.Sequential)]
public struct RigVertex {
    public float X, Y;
    /// <summary>On the page, from its top left.</summary>
    public float U, V;
    /// <summary>The slot's, with the image's own tint.</summary>
    public SlotColour Colour;
}

/// <summary>The triangles of one slot. Neighbours of one page and blend can share a draw call.</summary>
[StructLayout(LayoutKind.Sequential)]
public struct RigPart {
    public int Slot, Image, Page;
    public SlotBlend Blend;
    public int FirstVertex, VertexCount;
    public int FirstIndex, IndexCount;
}

[StructLayout(LayoutKind.Sequential)]
public struct RigCounts {
    public int Vertices, Indices, Parts;
}

[StructLayout(LayoutKind.Sequential)]
public struct PageSize {
    public float Width, Height;
}

/// <summary>Room for all that a rig draws. Triangles come from back to front, and may face either way.</summary>
public sealed class RigDrawing {
    public RigDrawing(RigCounts limits) {
        Vertices = new RigVertex[limits.Vertices];
        Indices = new int[limits.Indices];
        Parts = new RigPart[limits.Parts];
    }

    public RigVertex[] Vertices { get; }
    /// <summary>Three for each triangle.</summary>
    public int[] Indices { get; }
    public RigPart[] Parts { get; }
    /// <summary>How much of each the last Draw wrote.</summary>
    public RigCounts Drawn { get; internal set; }
    /// <summary>One for each page, which makes U and V run from 0 to 1. Without them those are in pixels.</summary>
    public PageSize[] PageSizes { get; set; }
}

public sealed class RigSkin {
    internal RigSkin(string name, bool isWorn) {
        Name = name;
        IsWorn = isWorn;
    }

    public string Name { get; }
    /// <summary>Whether a new pose wears it.</summary>
    public bool IsWorn { get; }
}

}
