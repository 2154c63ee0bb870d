#pragma once

#include "codec/io/glb/glb_file.h"

namespace posepress {

/// Also takes out the data that only the former animations used. An extension that is not known may refer to accessors
/// and views by their numbers, so in a file with one, the first `ownAccessorCount` and `ownViewCount` keep theirs.
void replaceAnimations(GlbFile& file, Json animations, std::size_t ownAccessorCount, std::size_t ownViewCount);

} // namespace posepress
