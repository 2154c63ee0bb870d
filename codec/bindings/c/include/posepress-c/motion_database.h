/// Motions that were compressed together. Their bones are those of the pack.
#pragma once

#include "pack.h"

typedef struct ppk_database {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_database;

typedef struct ppk_motion {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_motion;

/// What was decoded around the time that was sampled last, for any motion of one database. Give each playing character
/// its own. It never changes a result, only how long it takes.
typedef struct ppk_motion_cache {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_motion_cache;

typedef struct ppk_database_info {
    /// What each ppk_motion_cache holds.
    uint64_t cache_bytes;
    uint32_t motion_count;
    /// Contacts are the bones that can be planted: the feet, as a rule.
    uint32_t contact_count;
} ppk_database_info;

typedef struct ppk_motion_info {
    double duration_seconds;
    uint32_t bone_count;
    uint32_t rest_pose;
    uint32_t frame_count;
    float frames_per_second;
    uint32_t plant_count;
} ppk_motion_info;

/// A stretch in which a contact is planted. Both frames are included.
typedef struct ppk_plant {
    uint32_t first_frame;
    uint32_t last_frame;
    uint32_t contact;
} ppk_plant;

/// The last steps of decoding, which characters too far away to be seen well can do without.
enum { PPK_SKIP_WINDOW_MERGING = 1, PPK_SKIP_FOOT_PLANTING = 2 };

PPK_API ppk_status ppk_database_open(ppk_database* database, const ppk_pack* pack);
PPK_API ppk_status ppk_database_close(ppk_database* database);
PPK_API ppk_status ppk_database_get_info(const ppk_database* database, ppk_database_info* info);
PPK_API ppk_status ppk_database_get_motion_name(const ppk_database* database, uint32_t index, ppk_text* name);
PPK_API ppk_status ppk_database_find_motion(const ppk_database* database, const char* name, uint32_t length,
                                            uint32_t* index);
PPK_API ppk_status ppk_database_get_contact_bone(const ppk_database* database, uint32_t contact, uint32_t* bone);

PPK_API ppk_status ppk_motion_cache_open(ppk_motion_cache* cache, const ppk_database* database,
                                         const ppk_allocator* allocator);
PPK_API ppk_status ppk_motion_cache_close(ppk_motion_cache* cache);

/// Checks the motion, in time proportional to its size. Do it once.
PPK_API ppk_status ppk_motion_open(ppk_motion* motion, const ppk_database* database, uint32_t index);
PPK_API ppk_status ppk_motion_close(ppk_motion* motion);
PPK_API ppk_status ppk_motion_get_info(const ppk_motion* motion, ppk_motion_info* info);
PPK_API ppk_status ppk_motion_locate(const ppk_motion* motion, double seconds, ppk_playback playback,
                                     ppk_playhead* playhead);
/// Writes a transform for each bone. `skipped_steps` is 0, or any of PPK_SKIP_*.
PPK_API ppk_status ppk_motion_sample_pose(const ppk_motion* motion, const ppk_playhead* playhead,
                                          ppk_motion_cache* cache, uint32_t skipped_steps, ppk_transform* local,
                                          uint32_t capacity);
/// Gives 0 or 1.
PPK_API ppk_status ppk_motion_is_planted(const ppk_motion* motion, const ppk_playhead* playhead, uint32_t contact,
                                         uint32_t* planted);
/// In order of contact, and then of time.
PPK_API ppk_status ppk_motion_get_plant(const ppk_motion* motion, uint32_t index, ppk_plant* plant);
