#include "codec/skeletal/clip_extras.h"

#include "codec/core/byte_writer.h"
#include "codec/core/error.h"

#include <posepress/format/clip_extras.h>

#include <algorithm>
#include <bit>

namespace posepress {
namespace {

using namespace runtime::format;

std::vector<std::uint8_t> marksData(const SourceClip& clip) {
    using runtime::AdditiveBase;
    const AdditiveBase base = !clip.additive                    ? AdditiveBase::None
                              : clip.additive->clipName.empty() ? AdditiveBase::RestPose
                              : clip.additive->poseSeconds      ? AdditiveBase::PoseOfClip
                                                                : AdditiveBase::WholeClip;
    ByteWriter out;
    out.write(MarksHeader{static_cast<std::uint8_t>(clip.isLooping ? +MarksHeader::Looping : 0),
                          static_cast<std::uint8_t>(base)});
    if (clip.additive) {
        out.write(clip.additive->poseSeconds.value_or(0));
        out.writeText(clip.additive->clipName);
    }
    return std::move(out).take();
}

std::vector<std::uint8_t> eventsData(std::span<const ClipEvent> events) {
    ByteWriter out;
    out.write(static_cast<std::uint32_t>(events.size()));
    std::uint32_t nameEnd = 0;
    for (const ClipEvent& event : events) {
        nameEnd += static_cast<std::uint32_t>(event.name.size());
        out.write(event.seconds);
        out.write(nameEnd);
    }
    for (const ClipEvent& event : events)
        out.writeText(event.name);
    return std::move(out).take();
}

std::vector<std::uint8_t> rootMotionData(const std::string& name, std::span<const RootKey> keys) {
    std::array<std::vector<std::int64_t>, rootFieldCount> fields;
    for (const auto& [seconds, position, heading] : keys) {
        const std::array values{seconds, position[0], position[1], position[2], heading};
        for (std::size_t field = 0; field < rootFieldCount; ++field) {
            const double units = values[field] / rootFieldUnits[field];
            if (!(std::abs(units) < std::ldexp(0.5, mostRootFieldBits)))
                throw Error("clip '" + name + "': its root motion goes too far to be stored");
            fields[field].push_back(std::llround(units));
        }
    }
    ByteWriter out;
    out.write(static_cast<std::uint32_t>(keys.size()));
    std::array<std::int64_t, rootFieldCount> least{};
    std::array<std::uint8_t, rootFieldCount> bits{};
    for (std::size_t field = 0; field < rootFieldCount; ++field) {
        const auto [low, high] = std::ranges::minmax(fields[field]);
        least[field] = low;
        bits[field] = static_cast<std::uint8_t>(std::bit_width(static_cast<std::uint64_t>(high - low)));
    }
    // Keys that take no room could be counted without end, so a reader refuses them.
    bits[0] = std::max<std::uint8_t>(bits[0], 1);
    out.write(least);
    out.write(bits);
    for (std::size_t key = 0; key < keys.size(); ++key) {
        for (std::size_t field = 0; field < rootFieldCount; ++field) {
            const auto stored = static_cast<std::uint64_t>(fields[field][key] - least[field]);
            const std::uint32_t lowBits = std::min<std::uint32_t>(bits[field], 32);
            out.writeBits(static_cast<std::uint32_t>(stored), lowBits);
            out.writeBits(static_cast<std::uint32_t>(stored >> 32U), bits[field] - lowBits);
        }
    }
    return std::move(out).take();
}

} // namespace

std::vector<PackEntry> extraEntriesOf(const std::string& name, const SourceClip& clip) {
    std::vector<PackEntry> entries;
    if (clip.isLooping || clip.additive)
        entries.push_back({EntryKind::ClipMarks, name, marksData(clip)});
    if (!clip.events.empty())
        entries.push_back({EntryKind::Events, name, eventsData(clip.events)});
    if (!clip.rootMotion.empty())
        entries.push_back({EntryKind::RootMotion, name, rootMotionData(name, clip.rootMotion)});
    return entries;
}

ClipExtras::ClipExtras(const LoadedPack& pack, std::uint32_t clip) {
    const runtime::Pack& open = pack.pack();
    for (const runtime::Status status :
         {marks.open(open, clip), events.open(open, clip), rootMotion.open(open, clip)}) {
        if (status != runtime::Status::Ok)
            throw Error("cannot read the clip '" + std::string(open.clipName(clip)) + "': " + describe(status));
    }
}

} // namespace posepress
