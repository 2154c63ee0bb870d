#include "conversions.h"
#include "handles.h"
#include "passed_events.h"

#include <algorithm>

using namespace posepress;
using namespace posepress::c_api;

namespace {

using OpenClip = Contents<ppk_clip>;

ppk_event eventOf(const runtime::Event& event) noexcept {
    return {event.seconds, textOf(event.name)};
}

} // namespace

ppk_status ppk_clip_open(ppk_clip* clip, const ppk_pack* pack, uint32_t index) {
    return openChild(clip, pack, [&](OpenClip& open, const Contents<ppk_pack>& source) {
        return ifValid({checkThat(source.pack.content() == runtime::Content::Clips, PPK_OTHER_CONTENT)}, [&] {
            return firstFailure(
                {statusOf(source.pack.openClip(index, open.clip)), statusOf(open.marks.open(source.pack, index)),
                 statusOf(open.events.open(source.pack, index)), statusOf(open.rootMotion.open(source.pack, index))});
        });
    });
}

ppk_status ppk_clip_close(ppk_clip* clip) {
    return closeHandle(clip);
}

ppk_status ppk_clip_get_info(const ppk_clip* clip, ppk_clip_info* info) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkPointer(info)}, [&] {
            info->duration_seconds = open.clip.durationSeconds();
            info->base_seconds = open.marks.baseSeconds;
            info->base_clip = textOf(open.marks.baseClip);
            info->additive_base = storedValueOf(open.marks.base);
            info->playback = constantOf(open.marks.playback());
            info->bone_count = open.clip.boneCount();
            info->morph_count = open.clip.morphCount();
            info->rest_pose = open.clip.restPoseIndex();
            info->frame_count = open.clip.frameCount();
            info->frames_per_second = open.clip.framesPerSecond();
            info->event_count = open.events.count();
            info->has_root_motion = open.rootMotion.isEmpty() ? 0 : 1;
        });
    });
}

ppk_status ppk_clip_get_frame_seconds(const ppk_clip* clip, uint32_t frame, double* seconds) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkIndex(frame, open.clip.frameCount()), checkPointer(seconds)},
                       [&] { *seconds = open.clip.frameSeconds(frame); });
    });
}

ppk_status ppk_clip_locate(const ppk_clip* clip, double seconds, ppk_playback playback, ppk_playhead* playhead) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkTime(seconds, playback), checkPointer(playhead)},
                       [&] { *playhead = toC<ppk_playhead>(open.clip.locate(seconds, playbackOf(playback))); });
    });
}

ppk_status ppk_clip_sample_pose(const ppk_clip* clip, const ppk_playhead* playhead, ppk_transform* local,
                                uint32_t capacity) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkPointer(playhead), checkRoom(local, capacity, open.clip.boneCount())},
                       [&] { open.clip.samplePose(toRuntime(*playhead), inPlace(local)); });
    });
}

ppk_status ppk_clip_sample_bone(const ppk_clip* clip, const ppk_playhead* playhead, uint32_t bone,
                                ppk_transform* local) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkPointer(playhead), checkIndex(bone, open.clip.boneCount()), checkPointer(local)},
                       [&] { *local = toC<ppk_transform>(open.clip.sampleBone(toRuntime(*playhead), bone)); });
    });
}

ppk_status ppk_clip_sample_weights(const ppk_clip* clip, const ppk_playhead* playhead, float* weights,
                                   uint32_t capacity) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkPointer(playhead), checkRoom(weights, capacity, open.clip.morphCount())},
                       [&] { open.clip.sampleWeights(toRuntime(*playhead), weights); });
    });
}

ppk_status ppk_clip_root_motion_at(const ppk_clip* clip, double seconds, ppk_playback playback, ppk_transform* place) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkTime(seconds, playback), checkPointer(place)},
                       [&] { *place = toC<ppk_transform>(open.rootMotion.at(seconds, playbackOf(playback))); });
    });
}

ppk_status ppk_clip_root_motion_between(const ppk_clip* clip, double from_seconds, double to_seconds,
                                        ppk_playback playback, ppk_transform* move) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkTime(from_seconds, playback), checkTime(to_seconds, playback), checkPointer(move)}, [&] {
            *move = toC<ppk_transform>(open.rootMotion.between(from_seconds, to_seconds, playbackOf(playback)));
        });
    });
}

ppk_status ppk_clip_get_event(const ppk_clip* clip, uint32_t index, ppk_event* event) {
    return with(clip, [&](const OpenClip& open) {
        return ifValid({checkIndex(index, open.events.count()), checkPointer(event)},
                       [&] { *event = eventOf(open.events[index]); });
    });
}

ppk_status ppk_clip_events_between(const ppk_clip* clip, double from_seconds, double to_seconds, ppk_playback playback,
                                   uint32_t skipped, ppk_event* events, uint32_t capacity, uint32_t* count) {
    return with(clip, [&](const OpenClip& open) {
        return listPassedEvents(open.events, from_seconds, to_seconds, playback, skipped, events, capacity, count,
                                [&](std::uint32_t index) { return eventOf(open.events[index]); });
    });
}
