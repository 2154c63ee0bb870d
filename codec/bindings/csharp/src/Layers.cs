using System;

namespace Posepress {

public enum LayerMode {
    /// <summary>All such layers are averaged by their weights, which need not add up to one.</summary>
    Blend,
    /// <summary>It replaces that share of what is there, from 0 to 1.</summary>
    Override,
    /// <summary>It holds differences, as an additive clip does.</summary>
    Additive,
}

/// <summary>One clip's part in a pose. A layer whose weight is not above zero is left out, and needs no clip.</summary>
public struct Layer {
    public Clip Clip;
    public Playhead Playhead;
    public float Weight;
    public LayerMode Mode;
    /// <summary>If not null, what the weight is multiplied by: from 0 to 1 for each bone, or morph target.</summary>
    public float[] Mask, MorphMask;
    /// <summary>In place of a clip: a pose of your own, or a motion's. It cannot be where the result goes.</summary>
    public BoneTransform[] Pose;
    /// <summary>The morph weights that go with Pose. Without them, it leaves morph targets alone.</summary>
    public float[] Weights;

    public Layer(Clip clip, Playhead playhead, float weight = 1, LayerMode mode = LayerMode.Blend) : this() {
        Clip = clip;
        Playhead = playhead;
        Weight = weight;
        Mode = mode;
    }

    public Layer(BoneTransform[] pose, float weight = 1, LayerMode mode = LayerMode.Blend) : this() {
        Pose = pose;
        Weight = weight;
        Mode = mode;
    }
}

/// <summary>
/// All that takes one character from its playheads to its matrices. An array serves as a segment, and segments let a
/// crowd share one array.
/// </summary>
public struct Character {
    /// <summary>It stands for its skeleton.</summary>
    public Pack Pack;
    public ArraySegment<Layer> Layers;
    /// <summary>For a distant character, or null. Its skin must then be on these bones, as from ReduceSkin.</summary>
    public BoneSubset Subset;
    public MeshSkin Skin;
    /// <summary>If it is set, it gets a matrix for each joint of the skin.</summary>
    public ArraySegment<Matrix> Skinning;
    /// <summary>If it is set, it gets a matrix for each bone.</summary>
    public ArraySegment<Matrix> World;
    /// <summary>If it is set, it gets a weight for each morph target.</summary>
    public ArraySegment<float> Weights;
}

}
