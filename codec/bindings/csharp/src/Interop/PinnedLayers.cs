using System;
using System.Runtime.InteropServices;

namespace Posepress.Interop {

/// <summary>Layers as C takes them. Their clips stay open, and their arrays in place, until Release.</summary>
internal sealed unsafe class PinnedLayers {
    const int ArraysPerLayer = 4;

    readonly NativeObject owner;
    readonly NativeHandle[] clips;
    readonly GCHandle[] pins;
    int clipCount;
    int pinCount;

    public PinnedLayers(NativeObject owner, int capacity) {
        this.owner = owner;
        Layers = new Layer[capacity];
        clips = new NativeHandle[capacity];
        pins = new GCHandle[ArraysPerLayer * capacity];
    }

    public Layer[] Layers { get; }

    public void Hold(Pack pack, ReadOnlySpan<Posepress.Layer> layers) {
        owner.RequireRoom(Layers.Length, layers.Length, "layerCapacity");
        for (int index = 0; index < layers.Length; ++index) {
            Posepress.Layer layer = layers[index];
            if (layer.Clip == null && layer.Pose == null && layer.Weight > 0)
                throw owner.Fault(Status.BadValue, $"layer {index} has weight, but neither a clip nor a pose");
            Layers[index] = new Layer {
                clip = Hold(layer.Clip),
                playhead = layer.Playhead,
                weight = layer.Weight,
                mode = layer.Mode,
                mask = (float*)Pin(layer.Mask, pack.Bones.Count, "a layer's Mask"),
                morph_mask = (float*)Pin(layer.MorphMask, pack.Morphs.Count, "a layer's MorphMask"),
                pose = (BoneTransform*)Pin(layer.Pose, pack.Bones.Count, "a layer's Pose"),
                weights = (float*)Pin(layer.Weights, pack.Morphs.Count, "a layer's Weights"),
                bone_count = pack.Bones.Count,
                morph_count = pack.Morphs.Count,
            };
        }
    }

    public void Release() {
        while (pinCount > 0)
            pins[--pinCount].Free();
        while (clipCount > 0) {
            clips[--clipCount].DangerousRelease();
            clips[clipCount] = null;
        }
    }

    IntPtr Hold(Clip clip) {
        if (clip == null)
            return IntPtr.Zero;
        NativeHandle handle = clip.Handle;
        IntPtr address = handle.Hold();
        clips[clipCount++] = handle;
        return address;
    }

    IntPtr Pin(Array array, int needed, string name) {
        if (array == null)
            return IntPtr.Zero;
        owner.RequireRoom(array.Length, needed, name);
        GCHandle pin = GCHandle.Alloc(array, GCHandleType.Pinned);
        pins[pinCount++] = pin;
        return pin.AddrOfPinnedObject();
    }
}

}
