#include "codec/core/container.h"

#include "codec/core/byte_writer.h"
#include "codec/core/error.h"

#include <posepress/pack.h>

#include <limits>

namespace posepress {

using namespace runtime::format;

std::vector<std::uint8_t> assemblePack(std::span<const PackEntry> entries) {
    std::size_t sizeBytes = sizeof(PackHeader) + paddingBytes;
    for (const PackEntry& entry : entries)
        sizeBytes += sizeof(Entry) + entry.name.size() + entry.data.size();
    if (sizeBytes > std::numeric_limits<std::uint32_t>::max())
        throw Error("one pack cannot be larger than 4 GB: split its sources between several");

    // Only skeletons and clips have changed since version 1, so games on an older runtime still open the rest.
    const bool hasSkeleton = !entries.empty() && entries.front().kind == EntryKind::Skeleton;
    ByteWriter out;
    out.write(PackHeader{magic, static_cast<std::uint32_t>(hasSkeleton ? runtime::formatVersion : 1), 0,
                         static_cast<std::uint32_t>(sizeBytes), static_cast<std::uint32_t>(entries.size())});
    Entry listed{};
    for (const PackEntry& entry : entries) {
        listed = {entry.kind, listed.nameEnd + static_cast<std::uint32_t>(entry.name.size()),
                  listed.dataEnd + static_cast<std::uint32_t>(entry.data.size()),
                  checksum(entry.data.data(), entry.data.size())};
        out.write(listed);
    }
    for (const PackEntry& entry : entries)
        out.writeText(entry.name);
    const std::uint32_t directoryChecksum = checksum(&out.bytes()[checksumStart], out.size() - checksumStart);
    for (const PackEntry& entry : entries)
        out.writeBytes(entry.data);

    std::vector<std::uint8_t> pack = std::move(out).take();
    pack.resize(sizeBytes);
    std::memcpy(&pack[offsetof(PackHeader, checksum)], &directoryChecksum, sizeof directoryChecksum);
    return pack;
}

} // namespace posepress
