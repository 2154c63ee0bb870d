#pragma once

#include "codec/skeletal/compress.h"

namespace posepress {

/// The bytes of a bone or morph target, by channel. They have fractions, since tracks share bytes.
struct RowBytes {
    double rotation = 0;
    double translation = 0;
    double scale = 0;
    double weight = 0;

    [[nodiscard]] double total() const { return rotation + translation + scale + weight; }
};

/// Where the bytes of a clip go. The rows and the overhead add up to the clip's size.
struct ByteUse {
    /// For each row of an error map.
    std::vector<RowBytes> rows;
    /// Headers and padding that belong to no track.
    double overhead = 0;
};

[[nodiscard]] ByteUse byteUse(const Rig& rig, const ClipFigures& figures);

} // namespace posepress
