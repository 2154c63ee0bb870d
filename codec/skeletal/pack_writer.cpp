#include "codec/skeletal/pack_writer.h"

#include "codec/clip/error.h"
#include "codec/runtime/src/pack_format.h"
#include "codec/skeletal/byte_writer.h"

#include <posepress/pack.h>

#include <limits>
#include <map>

namespace posepress {
namespace {

using namespace runtime::format;

struct NamedEntry {
    EntryKind kind;
    std::string_view name;
    std::vector<std::uint8_t> data;
};

std::span<const std::uint8_t> bytesOf(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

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
    out.writeBytes(bytesOf(names));
    return std::move(out).take();
}

std::vector<std::uint8_t> assemble(std::span<const NamedEntry> entries) {
    std::size_t sizeBytes = sizeof(PackHeader) + paddingBytes;
    for (const NamedEntry& entry : entries)
        sizeBytes += sizeof(Entry) + entry.name.size() + entry.data.size();
    if (sizeBytes > std::numeric_limits<std::uint32_t>::max())
        throw Error("one pack cannot be larger than 4 GB: split the clips between several");

    ByteWriter out;
    out.write(PackHeader{magic, runtime::formatVersion, 0, static_cast<std::uint32_t>(sizeBytes),
                         static_cast<std::uint32_t>(entries.size())});
    Entry listed{};
    for (const NamedEntry& entry : entries) {
        listed = {entry.kind, listed.nameEnd + static_cast<std::uint32_t>(entry.name.size()),
                  listed.dataEnd + static_cast<std::uint32_t>(entry.data.size()),
                  checksum(entry.data.data(), entry.data.size())};
        out.write(listed);
    }
    for (const NamedEntry& entry : entries)
        out.writeBytes(bytesOf(entry.name));
    const std::uint32_t directoryChecksum = checksum(&out.bytes()[checksumStart], out.size() - checksumStart);
    for (const NamedEntry& entry : entries)
        out.writeBytes(entry.data);

    std::vector<std::uint8_t> pack = std::move(out).take();
    pack.resize(sizeBytes);
    std::memcpy(&pack[offsetof(PackHeader, checksum)], &directoryChecksum, sizeof directoryChecksum);
    return pack;
}

} // namespace

PackClip::PackClip(const Rig& clipRig, const Clip& clip, runtime::Codec clipCodec,
                   std::vector<std::uint8_t> encodedTracks)
    : rig(&clipRig), name(clip.name), codec(clipCodec), frameCount(clip.frameCount), fps(clip.fps),
      lastIntervalFrames(clip.lastIntervalFrames), tracks(std::move(encodedTracks)) {}

std::vector<std::uint8_t> writePack(std::span<const PackClip> clips) {
    RestPoses restPoses;
    std::vector<NamedEntry> entries{{EntryKind::Skeleton, {}, {}}};
    for (const PackClip& clip : clips) {
        ByteWriter data;
        data.write(ClipHeader{static_cast<std::uint16_t>(clip.codec), restPoses.indexOf(*clip.rig),
                              static_cast<std::uint32_t>(clip.frameCount), clip.fps, clip.lastIntervalFrames});
        data.writeBytes(clip.tracks);
        entries.push_back({EntryKind::Clip, clip.name, std::move(data).take()});
    }
    entries.front().data = skeletonData(*clips.front().rig, restPoses);
    return assemble(entries);
}

} // namespace posepress
