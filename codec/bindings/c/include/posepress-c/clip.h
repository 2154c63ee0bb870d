/// One animation of a pack, with its root motion and events. Sampling keeps no state: times may come in any order.
#pragma once

#include "pack.h"

typedef struct ppk_clip {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_clip;

/// What an additive clip's poses are differences from.
typedef uint32_t ppk_additive_base;
enum { PPK_BASE_NONE = 0, PPK_BASE_REST_POSE = 1, PPK_BASE_POSE_OF_CLIP = 2, PPK_BASE_WHOLE_CLIP = 3 };

typedef struct ppk_clip_info {
    double duration_seconds;
    /// The base's clip, which need not be in the pack, and the time of its pose.
    double base_seconds;
    ppk_text base_clip;
    ppk_additive_base additive_base;
    /// How it is meant to be played.
    ppk_playback playback;
    uint32_t bone_count;
    uint32_t morph_count;
    uint32_t rest_pose;
    uint32_t frame_count;
    /// The rate at which it was made or sampled. Frames need not be even, so go by time.
    float frames_per_second;
    uint32_t event_count;
    /// 0 or 1. A clip without root motion never moves.
    uint32_t has_root_motion;
} ppk_clip_info;

typedef struct ppk_event {
    /// From the clip's start.
    double seconds;
    ppk_text name;
} ppk_event;

/// Checks the clip, its root motion and its events, in time proportional to their size. Do it once.
PPK_API ppk_status ppk_clip_open(ppk_clip* clip, const ppk_pack* pack, uint32_t index);
PPK_API ppk_status ppk_clip_close(ppk_clip* clip);

PPK_API ppk_status ppk_clip_get_info(const ppk_clip* clip, ppk_clip_info* info);
PPK_API ppk_status ppk_clip_get_frame_seconds(const ppk_clip* clip, uint32_t frame, double* seconds);
PPK_API ppk_status ppk_clip_locate(const ppk_clip* clip, double seconds, ppk_playback playback, ppk_playhead* playhead);

/// Writes a transform for each bone.
PPK_API ppk_status ppk_clip_sample_pose(const ppk_clip* clip, const ppk_playhead* playhead, ppk_transform* local,
                                        uint32_t capacity);
PPK_API ppk_status ppk_clip_sample_bone(const ppk_clip* clip, const ppk_playhead* playhead, uint32_t bone,
                                        ppk_transform* local);
/// Writes a weight for each morph target.
PPK_API ppk_status ppk_clip_sample_weights(const ppk_clip* clip, const ppk_playhead* playhead, float* weights,
                                           uint32_t capacity);

/// This times a bone's world matrix is where the bone was in the source. Each loop carries on from the one before.
PPK_API ppk_status ppk_clip_root_motion_at(const ppk_clip* clip, double seconds, ppk_playback playback,
                                           ppk_transform* place);
/// The move from one time to another, earlier or later and across any number of loop ends, in the character's own
/// space at the first: multiply its matrix by this, on the right.
PPK_API ppk_status ppk_clip_root_motion_between(const ppk_clip* clip, double from_seconds, double to_seconds,
                                                ppk_playback playback, ppk_transform* move);

/// Events are in order of time.
PPK_API ppk_status ppk_clip_get_event(const ppk_clip* clip, uint32_t index, ppk_event* event);
/// The events passed on the way from one time to another, earlier or later, in the order of passing. If each call
/// starts where the one before ended, each event comes exactly once for each time that it is passed.
///
/// It leaves out the first `skipped`, and sets `count` to how many are left, or to UINT32_MAX if there are more. If
/// they do not all fit, it writes those that do and gives PPK_TOO_SMALL: skip those to get the next.
PPK_API ppk_status ppk_clip_events_between(const ppk_clip* clip, double from_seconds, double to_seconds,
                                           ppk_playback playback, uint32_t skipped, ppk_event* events,
                                           uint32_t capacity, uint32_t* count);
