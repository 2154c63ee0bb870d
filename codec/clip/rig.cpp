#include "codec/clip/rig.h"

namespace posepress {

std::vector<Track> allTracks(const Rig& rig) {
    std::vector<Track> tracks;
    for (std::size_t bone = 0; bone < rig.bones.size(); ++bone) {
        for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale})
            tracks.push_back({channel, bone});
    }
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph)
        tracks.push_back({Channel::Weight, morph});
    return tracks;
}

std::vector<bool> trunkBones(const Rig& rig) {
    std::vector<std::size_t> carried(rig.bones.size(), 1);
    std::vector<bool> isTrunk(rig.bones.size());
    for (std::size_t bone = rig.bones.size(); bone-- > 0;) {
        isTrunk[bone] = 2 * carried[bone] >= rig.bones.size();
        if (rig.bones[bone].parent != noParent)
            carried[static_cast<std::size_t>(rig.bones[bone].parent)] += carried[bone];
    }
    return isTrunk;
}

std::string describe(const Rig& rig, Track track) {
    if (track.channel == Channel::Weight)
        return "weight of morph target '" + rig.morphs[track.target].name + "'";
    const std::string channel = track.channel == Channel::Rotation      ? "rotation"
                                : track.channel == Channel::Translation ? "translation"
                                                                        : "scale";
    return channel + " of bone '" + rig.bones[track.target].name + "'";
}

} // namespace posepress
