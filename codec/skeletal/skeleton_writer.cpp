#include "codec/skeletal/skeleton_writer.h"

#include "codec/core/error.h"

#include <limits>

namespace posepress {

using namespace runtime::format;

std::uint16_t SkeletonWriter::addRestPose(const Rig& rig) {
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

PackEntry SkeletonWriter::entry(const Rig& rig) const {
    ByteWriter out;
    out.write(SkeletonHeader{static_cast<std::uint16_t>(rig.bones.size()),
                             static_cast<std::uint16_t>(rig.morphs.size()),
                             static_cast<std::uint32_t>(indices_.size())});
    out.writeBytes(all_.bytes());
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
    return {EntryKind::Skeleton, {}, std::move(out).take()};
}

} // namespace posepress
