// What the C API does not tell, and an engine's own clips need: when each track has its keys.

#include "../../c/src/handles.h"

#include <posepress/format/keyed_tracks.h>

using namespace posepress;
using namespace posepress::c_api;
using runtime::format::KeyedTrack;

struct ppk_web_track {
    /// Floats at any alignment. With none, the track has a key at each of the clip's frames.
    const std::uint8_t* key_seconds;
    std::uint32_t key_count;
    /// A KeyedTrack::Interpolation.
    std::uint32_t interpolation;
};

PPK_API ppk_status ppk_web_get_track(const ppk_clip* clip, std::uint32_t number, ppk_web_track* track) {
    return with(clip, [&](const Contents<ppk_clip>& open) {
        return ifValid({checkPointer(track)}, [&] {
            *track = {nullptr, 0, open.clip.isStepped(number) ? KeyedTrack::Step : KeyedTrack::Linear};
            const runtime::detail::KeyedTracks& keyed = runtime::format::ClipAccess::keyedTracks(open.clip);
            const std::uint8_t* next = keyed.bytes;
            for (std::uint32_t index = 0; index < keyed.count; ++index) {
                const runtime::format::KeyedView view(next, open.clip.boneCount());
                if (view.header.track == number)
                    *track = {view.times, view.header.keyCount, view.header.interpolation};
                next = view.end();
            }
        });
    });
}

/// Gives PPK_BAD_INDEX past the last key.
PPK_API ppk_status ppk_web_get_root_key_seconds(const ppk_clip* clip, std::uint32_t key, double* seconds) {
    return with(clip, [&](const Contents<ppk_clip>& open) {
        return ifValid({checkIndex(key, open.rootMotion.keyCount()), checkPointer(seconds)},
                       [&] { *seconds = open.rootMotion.key(key).seconds; });
    });
}
