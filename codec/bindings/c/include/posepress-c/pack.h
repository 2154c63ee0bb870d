/// A .ppk file, and the skeleton that its clips or motions share.
#pragma once

#include "base.h"

typedef struct ppk_pack {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_pack;

typedef uint32_t ppk_content;
enum { PPK_CONTENT_CLIPS = 0, PPK_CONTENT_SPRITES = 1, PPK_CONTENT_DATABASE = 2, PPK_CONTENT_RIG = 3 };

typedef struct ppk_pack_info {
    ppk_content content;
    uint32_t clip_count;
    uint32_t bone_count;
    uint32_t morph_count;
    /// Clips that were made on characters of different proportions each have their own rest pose.
    uint32_t rest_pose_count;
} ppk_pack_info;

typedef struct ppk_bone {
    ppk_text name;
    /// An earlier bone, or PPK_NONE.
    uint32_t parent;
} ppk_bone;

typedef struct ppk_morph {
    ppk_text name;
    /// The bone that carries its mesh.
    uint32_t bone;
} ppk_morph;

/// Uses the bytes in place, at any alignment. They need not be trusted, but must stay unchanged until it is closed.
PPK_API ppk_status ppk_pack_open(ppk_pack* pack, const void* bytes, uint32_t size);
/// Keeps a copy of the bytes, for callers whose memory moves.
PPK_API ppk_status ppk_pack_open_copy(ppk_pack* pack, const void* bytes, uint32_t size, const ppk_allocator* allocator);
/// `path` is as fopen takes it, and so ends in a zero byte.
PPK_API ppk_status ppk_pack_open_file(ppk_pack* pack, const char* path, const ppk_allocator* allocator);
PPK_API ppk_status ppk_pack_close(ppk_pack* pack);

PPK_API ppk_status ppk_pack_get_info(const ppk_pack* pack, ppk_pack_info* info);
PPK_API ppk_status ppk_pack_get_clip_name(const ppk_pack* pack, uint32_t index, ppk_text* name);
PPK_API ppk_status ppk_pack_find_clip(const ppk_pack* pack, const char* name, uint32_t length, uint32_t* index);
PPK_API ppk_status ppk_pack_get_bone(const ppk_pack* pack, uint32_t index, ppk_bone* bone);
PPK_API ppk_status ppk_pack_find_bone(const ppk_pack* pack, const char* name, uint32_t length, uint32_t* index);
PPK_API ppk_status ppk_pack_get_morph(const ppk_pack* pack, uint32_t index, ppk_morph* morph);

/// Writes a transform for each bone.
PPK_API ppk_status ppk_pack_get_rest_pose(const ppk_pack* pack, uint32_t rest_pose, ppk_transform* local,
                                          uint32_t capacity);
/// Writes a weight for each morph target.
PPK_API ppk_status ppk_pack_get_rest_weights(const ppk_pack* pack, uint32_t rest_pose, float* weights,
                                             uint32_t capacity);
