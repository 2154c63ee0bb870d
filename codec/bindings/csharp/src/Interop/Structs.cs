using System;
using System.Runtime.InteropServices;

// The C structs that users never see, with the headers' names. An index is an int, so PPK_NONE is -1.
namespace Posepress.Interop {

[Flags]
internal enum LimbFlags { HasPole = 1, HasHinge = 2, Soft = 4 }

[Flags]
internal enum AimFlags { HasUpright = 1, HasLimit = 2 }

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Text {
    public byte* bytes;
    public int length;
}

[StructLayout(LayoutKind.Sequential)]
internal struct PackInfo {
    public PackContent content;
    public int clip_count;
    public int bone_count;
    public int morph_count;
    public int rest_pose_count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct Bone {
    public Text name;
    public int parent;
}

[StructLayout(LayoutKind.Sequential)]
internal struct Morph {
    public Text name;
    public int bone;
}

[StructLayout(LayoutKind.Sequential)]
internal struct ClipInfo {
    public double duration_seconds;
    public double base_seconds;
    public Text base_clip;
    public AdditiveBase additive_base;
    public Playback playback;
    public int bone_count;
    public int morph_count;
    public int rest_pose;
    public int frame_count;
    public float frames_per_second;
    public int event_count;
    public int has_root_motion;
}

[StructLayout(LayoutKind.Sequential)]
internal struct Event {
    public double seconds;
    public Text name;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Subset {
    public ushort* bones;
    public int count;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Skin {
    public Matrix* inverse_binds;
    public ushort* bones;
    public int joint_count;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Layer {
    public IntPtr clip;
    public Playhead playhead;
    public float weight;
    public LayerMode mode;
    public float* mask;
    public float* morph_mask;
    public BoneTransform* pose;
    public float* weights;
    public int bone_count;
    public int morph_count;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct Character {
    public IntPtr pack;
    public Layer* layers;
    public Subset subset;
    public Skin skin;
    public Matrix* skinning;
    public Matrix* world;
    public float* weights;
    public int layer_count;
    public int skinning_capacity;
    public int world_capacity;
    public int weight_capacity;
}

[StructLayout(LayoutKind.Sequential)]
internal struct TwoBoneIk {
    public int root;
    public int middle;
    public int end;
    public LimbFlags flags;
    public Vec3 target;
    public Vec3 pole;
    public Vec3 hinge;
    public float weight;
}

[StructLayout(LayoutKind.Sequential)]
internal struct AimIk {
    public int bone;
    public AimFlags flags;
    public Vec3 target;
    public Vec3 forward;
    public Vec3 up;
    public Vec3 upright;
    public float weight;
    public float max_radians;
}

[StructLayout(LayoutKind.Sequential)]
internal struct DatabaseInfo {
    public long cache_bytes;
    public int motion_count;
    public int contact_count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct MotionInfo {
    public double duration_seconds;
    public int bone_count;
    public int rest_pose;
    public int frame_count;
    public float frames_per_second;
    public int plant_count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct SpritesInfo {
    public SpriteAlpha alpha;
    public int gutter_pixels;
    public int page_count;
    public int chunk_count;
    public int frame_count;
    public int animation_count;
    public int max_quad_count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct SpritePage {
    public Text file_name;
    public int width;
    public int height;
}

[StructLayout(LayoutKind.Sequential)]
internal struct SpriteFrame {
    public double duration_seconds;
    public Text name;
    public int width;
    public int height;
    public float pivot_x;
    public float pivot_y;
    public int quad_count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct SpriteAnimation {
    public double duration_seconds;
    public Text name;
    public int step_count;
    public SpriteDirection direction;
    public int repeat_count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigInfo {
    public Text name;
    public int bone_count;
    public int root_count;
    public int slot_count;
    public int image_count;
    public int page_count;
    public int marker_count;
    public int animation_count;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigBone {
    public Text name;
    public int parent;
    public int root;
    public float tip_pixels;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigSlot {
    public Text name;
    public int bone;
    public SlotBlend blend;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigImage {
    public Text name;
    public int slot;
    public int page;
    public float x;
    public float y;
    public float width;
    public float height;
    public Matrix2 to_bone;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigMarker {
    public Text name;
    public int bone;
    public MarkerKind kind;
    public Matrix2 offset;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigAnimation {
    public double duration_seconds;
    public Text name;
    public float frames_per_second;
    public Playback playback;
    public int key_pose_count;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct RigBuffers {
    public RigVertex* vertices;
    public int* indices;
    public RigPart* parts;
    public PageSize* page_sizes;
    public int page_count;
    public RigCounts capacity;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigSkin {
    public Text name;
    public int is_worn;
}

[StructLayout(LayoutKind.Sequential)]
internal struct RigEvent {
    public double seconds;
    public Text name;
    public Text text;
    public Text audio;
    public RigEventKind kind;
    public int bone;
    public int slot;
    public int integer;
    public float number;
    public float volume;
    public float balance;
}

[StructLayout(LayoutKind.Sequential)]
internal unsafe struct RigFrame {
    public Matrix2* bones;
    public ushort* draw_order;
    public ushort* images;
    public SlotColour* colours;
    public int bone_count;
    public int slot_count;
}

}
