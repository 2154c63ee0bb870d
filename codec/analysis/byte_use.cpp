#include "codec/analysis/byte_use.h"

namespace posepress {

ByteUse byteUse(const Rig& rig, const ClipFigures& figures) {
    ByteUse use{std::vector<RowBytes>(rig.bones.size() + rig.morphs.size()), static_cast<double>(figures.bytes)};
    const std::vector<Track> tracks = allTracks(rig);
    for (std::size_t index = 0; index < tracks.size(); ++index) {
        const double bytes = static_cast<double>(figures.trackBits[index]) / 8;
        const auto [channel, target] = tracks[index];
        if (channel == Channel::Weight)
            use.rows[rig.bones.size() + target].weight = bytes;
        else if (channel == Channel::Rotation)
            use.rows[target].rotation = bytes;
        else
            (channel == Channel::Translation ? use.rows[target].translation : use.rows[target].scale) = bytes;
        use.overhead -= bytes;
    }
    return use;
}

} // namespace posepress
