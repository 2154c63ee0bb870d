#include "codec/core/digest.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace posepress {

void Digest::addBytes(std::span<const std::byte> bytes) {
    const XXH128_hash_t parts[]{{low_, high_}, XXH3_128bits(bytes.data(), bytes.size())};
    const XXH128_hash_t both = XXH3_128bits(parts, sizeof parts);
    low_ = both.low64;
    high_ = both.high64;
}

} // namespace posepress
