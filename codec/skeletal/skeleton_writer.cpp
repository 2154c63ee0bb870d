#include "codec/skeletal/skeleton_writer.h"

#include "codec/clip/track_samples.h"
#include "codec/core/error.h"

#include <algorithm>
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
    if (isNew) {
        std::ranges::transform(rig.bones, std::back_inserter(bones_), &Bone::rest);
        std::ranges::transform(rig.morphs, std::back_inserter(weights_), &MorphTarget::restWeight);
    }
    return static_cast<std::uint16_t>(place->second);
}

PackEntry SkeletonWriter::entry(const Rig& rig) const {
    const bool turns = std::ranges::any_of(bones_, [](const Transform& bone) {
        return channelOf(bone, Channel::Rotation) != TrackValue{0, 0, 0, 1};
    });
    const bool scales = std::ranges::any_of(bones_, [](const Transform& bone) {
        return channelOf(bone, Channel::Scale) != TrackValue{1, 1, 1, 0};
    });
    const std::uint32_t omitted =
        (turns ? 0U : 0U + SkeletonHeader::Rotations) | (scales ? 0U : 0U + SkeletonHeader::Scales);
    ByteWriter out;
    out.write(SkeletonHeader{static_cast<std::uint16_t>(rig.bones.size()),
                             static_cast<std::uint16_t>(rig.morphs.size()),
                             static_cast<std::uint32_t>(indices_.size()) | omitted << 24U});
    for (std::size_t pose = 0; pose < indices_.size(); ++pose) {
        for (const Transform& bone : std::span(bones_).subspan(pose * rig.bones.size(), rig.bones.size())) {
            if (turns)
                out.write(bone.rotation);
            out.write(bone.translation);
            if (scales)
                out.write(bone.scale);
        }
        for (const float weight : std::span(weights_).subspan(pose * rig.morphs.size(), rig.morphs.size()))
            out.write(weight);
    }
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
