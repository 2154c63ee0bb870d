#include "codec/skeletal/pack_writer.h"

#include "codec/clip/additive.h"
#include "codec/skeletal/clip_extras.h"
#include "codec/skeletal/skeleton_writer.h"

#include <algorithm>

namespace posepress {

using namespace runtime::format;

StoredClip::StoredClip(const Clip& clip, runtime::Codec clipCodec, std::vector<std::uint8_t> encodedTracks)
    : codec(clipCodec), frameCount(clip.frameCount), fps(clip.fps), lastIntervalFrames(clip.lastIntervalFrames),
      tracks(std::move(encodedTracks)), isAdditive(clip.origin.base != nullptr) {}

std::vector<std::uint8_t> writePack(std::span<const PackClip> clips) {
    SkeletonWriter skeleton;
    std::vector<PackEntry> entries{{EntryKind::Skeleton, {}, {}}};
    for (const auto& [rig, name, clip, source] : clips) {
        // The rig's own comes first even so, since games take a pack's first rest pose for the character's.
        std::uint16_t restPose = skeleton.addRestPose(rig);
        if (clip.isAdditive)
            restPose = skeleton.addRestPose(withNeutralRest(rig));
        ByteWriter data;
        data.write(ClipHeader{static_cast<std::uint8_t>(clip.codec), clip.sections, restPose,
                              static_cast<std::uint32_t>(clip.frameCount), clip.fps, clip.lastIntervalFrames});
        data.writeBytes(clip.tracks);
        entries.push_back({EntryKind::Clip, name, std::move(data).take()});
        if (source != nullptr)
            std::ranges::move(extraEntriesOf(name, *source), std::back_inserter(entries));
    }
    std::ranges::stable_sort(entries, {}, &PackEntry::kind);
    entries.front() = skeleton.entry(clips.front().rig);
    return assemblePack(entries);
}

} // namespace posepress
