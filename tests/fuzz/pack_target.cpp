#include "tests/fuzz/targets.h"
#include "tests/support/damaged_packs.h"

namespace posepress::fuzz {

void pack(Input bytes) {
    std::vector copy(bytes.begin(), bytes.end());
    testing::mendChecksums(copy);
    testing::playPack(copy);
}

} // namespace posepress::fuzz
