#pragma once

#include "codec/sprites/bit_mask.h"
#include "codec/sprites/settings.h"

namespace posepress::sprites {

/// A frame as the atlas is to hold it: premultiplied or bled, if the settings say so.
[[nodiscard]] Image withAlphaMode(Image frame, const Settings& settings);

/// A frame, ready to be cut. Its coordinates count from the corner of the gutter around it.
struct WorkingFrame {
    WorkingFrame(const Image& frame, const Settings& settings);

    /// The frame's edge is repeated into the gutter, so that filtering gives what it would give on a texture of the
    /// frame alone, clamped. Tiles then meet without a faint line.
    Image pixels;
    /// The pixels that quads have to cover. Its rectangle is the frame without the gutter.
    BitMask needed;
};

} // namespace posepress::sprites
