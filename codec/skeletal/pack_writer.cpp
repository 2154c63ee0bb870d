#include "codec/skeletal/pack_writer.h"

#include "codec/core/byte_writer.h"
#include "codec/core/container.h"
#include "codec/core/error.h"

#include <limits>
#include <map>

namespace posepress {
namespace {

using namespace runtime::format;

class RestPoses {
public:
    std::uint16_t indexOf(const Rig& rig) {
        ByteWriter pose;
        for (const Bone& bone : rig.bones)
            pose.write(bone.rest);
        for (const MorphTarget& morph : rig.morphs)
            pose.write(morph.restWeight);
        const auto [place, isNew] =
            indices_.try_emplace(std::string(pose.bytes().begin(), pose.bytes().end()), indices_.size());
        if (place->second > std::numeric_limits<std::uint16_t>::max())
            throw Error("one pack cannot hold more than 65536 different rest poses");
        if (isNew)
            all_.writeBytes(pose.bytes());
        return static_cast<std::uint16_t>(place->second);
    }

    std::uint32_t count() const { return static_cast<std::uint32_t>(indices_.size()); }
    std::span<const std::uint8_t> bytes() const { return all_.bytes(); }

private:
    std::map<std::string, std::size_t> indices_;
    ByteWriter all_;
};

std::vector<std::uint8_t> skeletonData(const Rig& rig, const RestPoses& restPoses) {
    ByteWriter out;
    out.write(SkeletonHeader{static_cast<std::uint16_t>(rig.bones.size()),
                             static_cast<std::uint16_t>(rig.morphs.size()), restPoses.count()});
    out.writeBytes(restPoses.bytes());
    for (const Bone& bone : rig.bones)
        out.write(bone.parent == noParent ? rootParent : static_cast<std::uint16_t>(bone.parent));
    for (const MorphTarget& morph : rig.morphs)
        out.write(static_cast<std::uint16_t>(morph.bone));

    std::string names;
    for (const Bone& bone : rig.bones)
        out.write(static_cast<std::uint32_t>(names.append(bone.name).size()));
    for (const MorphTarget& morph : rig.morphs)
        out.write(static_cast<std::uint32_t>(names.append(morph.name).size()));
    out.writeText(names);
    return std::move(out).take();
}

} // namespace

PackClip::PackClip(const Rig& clipRig, const Clip& clip, runtime::Codec clipCodec,
                   std::vector<std::uint8_t> encodedTracks)
    : rig(&clipRig), name(clip.name), codec(clipCodec), frameCount(clip.frameCount), fps(clip.fps),
      lastIntervalFrames(clip.lastIntervalFrames), tracks(std::move(encodedTracks)) {}

std::vector<std::uint8_t> writePack(std::span<const PackClip> clips) {
    RestPoses restPoses;
    std::vector<PackEntry> entries{{EntryKind::Skeleton, {}, {}}};
    for (const PackClip& clip : clips) {
        ByteWriter data;
        data.write(ClipHeader{static_cast<std::uint16_t>(clip.codec), restPoses.indexOf(*clip.rig),
                              static_cast<std::uint32_t>(clip.frameCount), clip.fps, clip.lastIntervalFrames});
        data.writeBytes(clip.tracks);
        entries.push_back({EntryKind::Clip, clip.name, std::move(data).take()});
    }
    entries.front().data = skeletonData(*clips.front().rig, restPoses);
    return assemblePack(entries);
}

} // namespace posepress
