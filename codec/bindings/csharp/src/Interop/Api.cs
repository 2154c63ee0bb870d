using System;
using System.Runtime.InteropServices;

namespace Posepress.Interop {

/// <summary>The C API. A NativeHandle that is passed to it is not released until the call returns.</summary>
internal static unsafe class Api {
#if POSEPRESS_LINKED_IN
    const string Library = "__Internal";
#else
    const string Library = "posepress_c";
#endif
    const CallingConvention Cdecl = CallingConvention.Cdecl;

    public const int AbiMajor = 1;
    public const int AbiMinor = 1;
    public const int HandleWords = 64;
    public const ushort NoImage = 0xFFFF;

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern int ppk_abi_version();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr ppk_describe(Status status);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern IntPtr ppk_instruction_set();
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_transform_to_matrix(BoneTransform* transform, out Matrix matrix);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_matrix_multiply(Matrix* parent, Matrix* child, out Matrix product);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_open_copy(NativeHandle pack, byte* bytes, int size, IntPtr allocator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_close(IntPtr pack);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_get_info(NativeHandle pack, out PackInfo info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_get_clip_name(NativeHandle pack, int index, out Text name);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_get_bone(NativeHandle pack, int index, out Bone bone);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_get_morph(NativeHandle pack, int index, out Morph morph);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_get_rest_pose(NativeHandle pack, int rest_pose, BoneTransform* local,
                                                       int capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pack_get_rest_weights(NativeHandle pack, int rest_pose, float* weights,
                                                          int capacity);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_open(NativeHandle clip, NativeHandle pack, int index);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_close(IntPtr clip);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_get_info(NativeHandle clip, out ClipInfo info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_get_frame_seconds(NativeHandle clip, int frame, out double seconds);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_locate(NativeHandle clip, double seconds, Playback playback,
                                                out Playhead playhead);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_sample_pose(NativeHandle clip, Playhead* playhead, BoneTransform* local,
                                                     int capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_sample_bone(NativeHandle clip, Playhead* playhead, int bone,
                                                     out BoneTransform local);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_sample_weights(NativeHandle clip, Playhead* playhead, float* weights,
                                                        int capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_root_motion_at(NativeHandle clip, double seconds, Playback playback,
                                                        out BoneTransform place);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_root_motion_between(NativeHandle clip, double from_seconds, double to_seconds,
                                                             Playback playback, out BoneTransform move);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_get_event(NativeHandle clip, int index, out Event @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_clip_events_between(NativeHandle clip, double from_seconds, double to_seconds,
                                                        Playback playback, int skipped, Event* events, int capacity,
                                                        out uint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_workspace_open(NativeHandle workspace, int bone_capacity, int morph_capacity,
                                                   int layer_capacity, IntPtr allocator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_workspace_close(IntPtr workspace);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_blend_layers(NativeHandle workspace, NativeHandle pack, Layer* layers,
                                                 int layer_count, BoneTransform* local, int local_capacity,
                                                 float* weights, int weight_capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_mask_branch(NativeHandle pack, int bone, float value, float* mask, int capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_pose_characters(NativeHandle workspace, Character* characters, int count,
                                                    Status* statuses);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_local_to_world(NativeHandle pack, Subset* subset, BoneTransform* local,
                                                   int local_count, Matrix* world, int capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_skinning_matrices(Skin* skin, Matrix* world, int world_count, Matrix* skinning,
                                                      int capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_choose_bones(NativeHandle pack, ushort* wanted, int wanted_count, ushort* bones,
                                                 int capacity, out Subset subset);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_reduce_skin(NativeHandle pack, Skin* skin, Subset* subset, BoneTransform* held_pose,
                                                int held_count, Matrix* inverse_binds, ushort* bones, int capacity,
                                                out Skin reduced);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_solve_two_bone(NativeHandle pack, TwoBoneIk* limb, BoneTransform* local,
                                                   Matrix* world, int bone_count, out int reached);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_solve_aim(NativeHandle pack, AimIk* aim, BoneTransform* local, Matrix* world,
                                              int bone_count, out int reached);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_database_open(NativeHandle database, NativeHandle pack);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_database_close(IntPtr database);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_database_get_info(NativeHandle database, out DatabaseInfo info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_database_get_motion_name(NativeHandle database, int index, out Text name);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_database_get_contact_bone(NativeHandle database, int contact, out int bone);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_cache_open(NativeHandle cache, NativeHandle database, IntPtr allocator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_cache_close(IntPtr cache);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_open(NativeHandle motion, NativeHandle database, int index);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_close(IntPtr motion);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_get_info(NativeHandle motion, out MotionInfo info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_locate(NativeHandle motion, double seconds, Playback playback,
                                                  out Playhead playhead);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_sample_pose(NativeHandle motion, Playhead* playhead, NativeHandle cache,
                                                       SkippedSteps skipped_steps, BoneTransform* local, int capacity);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_is_planted(NativeHandle motion, Playhead* playhead, int contact,
                                                      out int planted);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_motion_get_plant(NativeHandle motion, int index, out Plant plant);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_open(NativeHandle sprites, NativeHandle pack);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_close(IntPtr sprites);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_get_info(NativeHandle sprites, out SpritesInfo info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_get_page(NativeHandle sprites, int index, out SpritePage page);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_get_chunk(NativeHandle sprites, int index, out SpriteChunk chunk);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_get_frame(NativeHandle sprites, int index, out SpriteFrame frame);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_get_animation(NativeHandle sprites, int index,
                                                          out SpriteAnimation animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_frame_at(NativeHandle sprites, int animation, double seconds,
                                                     Playback playback, out int frame);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_step_at(NativeHandle sprites, int animation, double seconds,
                                                    Playback playback, out int step);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_frame_of_step(NativeHandle sprites, int animation, int step, out int frame);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_get_quads(NativeHandle sprites, SpritePose* pose, SpriteQuad* quads,
                                                      int capacity, out int count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_sprites_get_changes(NativeHandle sprites, SpritePose* shown, SpritePose* next,
                                                        SpriteQuad* erase, SpriteQuad* draw, int capacity,
                                                        out int erase_count, out int draw_count);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_matrix2_multiply(Matrix2* parent, Matrix2* child, out Matrix2 product);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_open(NativeHandle rig, NativeHandle pack, IntPtr allocator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_close(IntPtr rig);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_info(NativeHandle rig, out RigInfo info);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_bone(NativeHandle rig, int index, out RigBone bone);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_slot(NativeHandle rig, int index, out RigSlot slot);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_image(NativeHandle rig, int index, out RigImage image);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_page_name(NativeHandle rig, int index, out Text name);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_marker(NativeHandle rig, int index, out RigMarker marker);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_animation(NativeHandle rig, int index, out RigAnimation animation);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_locate(NativeHandle rig, int animation, double seconds, Playback playback,
                                               out Playhead playhead);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_sample_pose(NativeHandle rig, int animation, Playhead* playhead,
                                                    NativeHandle pose);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_open(NativeHandle pose, NativeHandle rig, IntPtr allocator);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_close(IntPtr pose);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_get_values(NativeHandle pose, BoneValue value, out float* values,
                                                        out int count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_get_slots(NativeHandle pose, out ushort* images, out SlotColour* colours,
                                                       out int count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_blend_towards(NativeHandle pose, NativeHandle other, float share);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_solve(NativeHandle pose, out RigFrame frame);

    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_draw_limits(NativeHandle rig, out RigCounts limits);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_is_mesh(NativeHandle rig, int image, out int is_mesh);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_is_page_premultiplied(NativeHandle rig, int page, out int is_premultiplied);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_draw(NativeHandle pose, RigBuffers* buffers, Matrix2* placement,
                                                  out RigCounts drawn);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_skin_count(NativeHandle rig, out int count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_skin(NativeHandle rig, int index, out RigSkin skin);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_set_skin(NativeHandle pose, int skin);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_pose_add_skin(NativeHandle pose, int skin);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_event_count(NativeHandle rig, int animation, out int count);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_get_event(NativeHandle rig, int animation, int index, out RigEvent @event);
    [DllImport(Library, CallingConvention = Cdecl)]
    public static extern Status ppk_rig_events_between(NativeHandle rig, int animation, double from_seconds,
                                                       double to_seconds, Playback playback, int skipped, int* indices,
                                                       int capacity, out int count);
}

}
