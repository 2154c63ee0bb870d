/// The events of a 2D rig's animations.
#pragma once

#include "rig.h"

/// The name of a sound event is that of a sound, and the name of an action that of an animation to play.
typedef uint32_t ppk_rig_event_kind;
enum { PPK_EVENT_FRAME = 0, PPK_EVENT_SOUND = 1, PPK_EVENT_ACTION = 2 };

typedef struct ppk_rig_event {
    /// From the animation's start.
    double seconds;
    ppk_text name;
    ppk_text text;
    /// The name of a sound file, if it has one.
    ppk_text audio;
    ppk_rig_event_kind kind;
    /// Either may be PPK_NONE.
    uint32_t bone, slot;
    int32_t integer;
    float number;
    /// The balance runs from -1 at the left to 1.
    float volume, balance;
} ppk_rig_event;

/// Events are in order of time.
PPK_API ppk_status ppk_rig_get_event_count(const ppk_rig* rig, uint32_t animation, uint32_t* count);
PPK_API ppk_status ppk_rig_get_event(const ppk_rig* rig, uint32_t animation, uint32_t index, ppk_rig_event* event);
/// As ppk_clip_events_between, but it gives the indices of the events.
PPK_API ppk_status ppk_rig_events_between(const ppk_rig* rig, uint32_t animation, double from_seconds,
                                          double to_seconds, ppk_playback playback, uint32_t skipped, uint32_t* indices,
                                          uint32_t capacity, uint32_t* count);
