using System;

namespace Posepress {

using Interop;

/// <summary>The positions have one value for each root, and the others one for each bone.</summary>
public enum BoneValue { Angle, Skew, Length, ScaleX, ScaleY, PositionX, PositionY }

/// <summary>All that is needed to draw a rig. Its pose fills it again with each Solve.</summary>
public sealed class RigFrame {
    internal RigFrame(int boneCount, int slotCount) {
        Bones = new Matrix2[boneCount];
        DrawOrder = new int[slotCount];
        Images = new int[slotCount];
        Colours = new SlotColour[slotCount];
    }

    /// <summary>For each bone, in the object's space.</summary>
    public Matrix2[] Bones { get; }
    /// <summary>Every slot, from back to front.</summary>
    public int[] DrawOrder { get; }
    /// <summary>For each slot: an image of the rig, or -1 if it is hidden.</summary>
    public int[] Images { get; }
    /// <summary>For each slot.</summary>
    public SlotColour[] Colours { get; }
}

/// <summary>
/// A rig's bones relative to their parents, and what its slots show, for one thread at a time. It hands out copies,
/// since a span over its memory could outlive it.
/// </summary>
public sealed unsafe class RigPose : NativeObject {
    readonly RigFrame frame;
    readonly int imageCount;
    readonly int slotCount;
    readonly ushort* images;
    readonly SlotColour* colours;

    internal RigPose(Rig rig) : base($"{rig}, pose", Api.ppk_rig_pose_close, rig) {
        CheckOpened(Api.ppk_rig_pose_open(Handle, rig.Handle, IntPtr.Zero));
        Check(Api.ppk_rig_pose_get_slots(Handle, out images, out colours, out slotCount));
        frame = new RigFrame(rig.Bones.Count, slotCount);
        imageCount = rig.Images.Count;
    }

    /// <summary>The index is a bone's, or for a position its Root.</summary>
    public float GetValue(BoneValue value, int index) {
        using (Claim()) {
            return *AddressOf(value, index);
        }
    }

    public void SetValue(BoneValue value, int index, float number) {
        using (Claim()) {
            *AddressOf(value, index) = number;
        }
    }

    /// <summary>An image of the rig, or -1 if the slot is hidden.</summary>
    public int GetImage(int slot) {
        using (ClaimSlot(slot)) {
            return IndexOf(images[slot]);
        }
    }

    public void SetImage(int slot, int image) {
        if (image != -1)
            RequireIndex(image, imageCount, nameof(image));
        using (ClaimSlot(slot)) {
            images[slot] = image == -1 ? Api.NoImage : (ushort)image;
        }
    }

    public SlotColour GetColour(int slot) {
        using (ClaimSlot(slot)) {
            return colours[slot];
        }
    }

    public void SetColour(int slot, SlotColour colour) {
        using (ClaimSlot(slot)) {
            colours[slot] = colour;
        }
    }

    /// <summary>Goes a share of the way, from 0 to 1, to another pose. Images and draw order change half way.</summary>
    public void BlendTowards(RigPose other, float share) {
        using (Claim()) {
            Check(Api.ppk_rig_pose_blend_towards(Handle, NotNull(other, nameof(other)).Handle, share));
        }
    }

    /// <summary>Runs the hierarchy. It gives the same object each time.</summary>
    public RigFrame Solve() {
        using (Claim()) {
            Check(Api.ppk_rig_pose_solve(Handle, out Interop.RigFrame solved));
            for (int bone = 0; bone < solved.bone_count; ++bone)
                frame.Bones[bone] = solved.bones[bone];
            for (int slot = 0; slot < solved.slot_count; ++slot) {
                frame.DrawOrder[slot] = solved.draw_order[slot];
                frame.Images[slot] = IndexOf(solved.images[slot]);
                frame.Colours[slot] = solved.colours[slot];
            }
            return frame;
        }
    }

    /// <summary>Wears one skin over the default.</summary>
    public void SetSkin(int skin) {
        using (Claim()) {
            Check(Api.ppk_rig_pose_set_skin(Handle, skin));
        }
    }

    /// <summary>Wears one more over what is worn.</summary>
    public void AddSkin(int skin) {
        using (Claim()) {
            Check(Api.ppk_rig_pose_add_skin(Handle, skin));
        }
    }

    /// <summary>Writes all that shows as of the last Solve, moved by the placement if there is one.</summary>
    public void Draw(RigDrawing drawing, Matrix2? placement = null) {
        PageSize[] sizes = NotNull(drawing, nameof(drawing)).PageSizes;
        Matrix2 moved = placement.GetValueOrDefault();
        var buffers = new RigBuffers { page_count = sizes?.Length ?? 0 };
        buffers.capacity.Vertices = drawing.Vertices.Length;
        buffers.capacity.Indices = drawing.Indices.Length;
        buffers.capacity.Parts = drawing.Parts.Length;
        using (Claim()) {
            fixed (RigVertex* vertices = drawing.Vertices)
                fixed (int* indices = drawing.Indices)
                    fixed (RigPart* parts = drawing.Parts)
                        fixed (PageSize* pageSizes = sizes) {
                            buffers.vertices = vertices;
                            buffers.indices = indices;
                            buffers.parts = parts;
                            buffers.page_sizes = pageSizes;
                            Check(Api.ppk_rig_pose_draw(Handle, &buffers, placement.HasValue ? &moved : null,
                                                        out RigCounts drawn));
                            drawing.Drawn = drawn;
                        }
        }
    }

    static int IndexOf(ushort image) => image == Api.NoImage ? -1 : image;

    ClaimOnHandle ClaimSlot(int slot) {
        RequireIndex(slot, slotCount, nameof(slot));
        return Claim();
    }

    float* AddressOf(BoneValue value, int index) {
        Check(Api.ppk_rig_pose_get_values(Handle, value, out float* values, out int count), "GetValue or SetValue");
        RequireIndex(index, count, value >= BoneValue.PositionX ? "root" : "bone");
        return values + index;
    }
}

}
