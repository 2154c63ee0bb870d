#include "tests/support/damaged_packs.h"

#include <posepress/format/bytes.h>
#include <posepress/format/pack.h>

#include <algorithm>

namespace posepress::testing {

using namespace runtime::format;

void mendChecksums(std::span<std::uint8_t> pack) {
    if (pack.size() < sizeof(PackHeader))
        return;
    const std::uint64_t entryCount = load<PackHeader>(pack.data()).entryCount;
    const std::uint64_t namesStart = sizeof(PackHeader) + entryCount * sizeof(Entry);
    if (namesStart > pack.size())
        return;
    const auto entry = [&](std::uint64_t index) { return load<Entry>(&pack[sizeof(PackHeader)], index); };
    const auto store = [&](std::uint64_t offset, std::uint64_t begin, std::uint64_t end) {
        if (begin > end || end > pack.size())
            return;
        const std::uint32_t sum = checksum(pack.data() + begin, end - begin);
        std::memcpy(&pack[offset], &sum, sizeof sum);
    };
    const std::uint64_t dataStart = namesStart + (entryCount == 0 ? 0 : entry(entryCount - 1).nameEnd);
    for (std::uint64_t index = 0, start = 0; index < entryCount;
         start = std::max<std::uint64_t>(start, entry(index++).dataEnd))
        store(sizeof(PackHeader) + index * sizeof(Entry) + offsetof(Entry, dataChecksum), dataStart + start,
              dataStart + entry(index).dataEnd);
    store(offsetof(PackHeader, checksum), checksumStart, dataStart);
}

} // namespace posepress::testing
