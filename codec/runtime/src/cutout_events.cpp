// Checks and unpacks the events of a rig's animations.
#include "cutout_data.h"

#include <posepress/format/bytes.h>
#include <posepress/format/clip_extras.h>

#include <algorithm>

namespace posepress::runtime {

using namespace format;
using namespace format::cutout;

namespace {

bool areEventsSound(const std::uint8_t* records, std::uint32_t count, std::uint64_t textBytes,
                    const RigData& rig) noexcept {
    EventRecord before{};
    std::uint64_t namedBytes = 0;
    for (std::uint32_t index = 0; index < count; ++index) {
        const auto event = load<EventRecord>(records, index);
        if (event.animation >= rig.animationCount || event.animation < before.animation ||
            !(event.seconds >= (event.animation == before.animation ? before.seconds : 0)) ||
            !std::isfinite(event.seconds) || event.kind > static_cast<std::uint32_t>(CutoutEventKind::Action) ||
            (event.bone >= rig.boneCount && event.bone != noEventTarget) ||
            (event.slot >= rig.slotCount && event.slot != noEventTarget))
            return false;
        namedBytes += std::uint64_t{event.nameBytes} + event.textBytes + event.audioBytes;
        before = event;
    }
    return namedBytes == textBytes;
}

CutoutEvent eventOf(const EventRecord& record, std::string_view& texts) noexcept {
    const auto takeText = [&texts](std::uint32_t size) {
        const std::string_view text(texts.data(), size);
        texts.remove_prefix(size);
        return text;
    };
    const auto target = [](std::uint16_t index) { return index == noEventTarget ? notFound : std::int32_t{index}; };
    return {takeText(record.nameBytes),
            record.seconds,
            static_cast<CutoutEventKind>(record.kind),
            target(record.bone),
            target(record.slot),
            record.integer,
            record.number,
            takeText(record.textBytes),
            takeText(record.audioBytes),
            record.volume,
            record.balance};
}

bool layOutForRanges(AnimationData& animation, detail::Blocks& memory) noexcept {
    const CutoutEvent* events = animation.events;
    const std::size_t namesStart = animation.eventCount * eventBytes;
    std::uint64_t size = namesStart;
    for (std::uint32_t index = 0; index < animation.eventCount; ++index)
        size += events[index].name.size();
    auto* bytes = addArray<std::uint8_t>(memory, size);
    std::uint32_t nameEnd = 0;
    for (std::uint32_t index = 0; bytes != nullptr && index < animation.eventCount; ++index) {
        const std::string_view name = events[index].name;
        nameEnd +=
            static_cast<std::uint32_t>(name.copy(reinterpret_cast<char*>(bytes + namesStart + nameEnd), name.size()));
        std::memcpy(bytes + index * eventBytes, &events[index].seconds, sizeof(double));
        std::memcpy(bytes + index * eventBytes + sizeof(double), &nameEnd, sizeof nameEnd);
    }
    animation.eventBytes = bytes;
    return bytes != nullptr;
}

} // namespace

LoadStatus format::cutout::unpackEvents(Bytes entry, const RigData& rig, AnimationData* animations,
                                        detail::Blocks& memory) noexcept {
    Cursor cursor(entry.data, entry.size);
    std::uint32_t count = 0;
    const std::uint8_t* records =
        cursor.read(count) ? cursor.take(std::uint64_t{count} * sizeof(EventRecord)) : nullptr;
    if (records == nullptr || !areEventsSound(records, count, cursor.left(), rig))
        return Status::Malformed;
    std::string_view texts(reinterpret_cast<const char*>(cursor.next()), static_cast<std::size_t>(cursor.left()));
    auto* events = addArray<CutoutEvent>(memory, count);
    if (events == nullptr || !copyText(texts, memory, texts))
        return LoadFailure::OutOfMemory;
    for (std::uint32_t index = 0; index < count; ++index) {
        const auto record = load<EventRecord>(records, index);
        AnimationData& animation = animations[record.animation];
        events[index] = eventOf(record, texts);
        events[index].seconds = std::min(record.seconds, animation.durationSeconds);
        if (animation.eventCount++ == 0)
            animation.events = events + index;
    }
    for (std::uint32_t index = 0; index < rig.animationCount; ++index) {
        if (animations[index].eventCount > 0 && !layOutForRanges(animations[index], memory))
            return LoadFailure::OutOfMemory;
    }
    return {};
}

Events CutoutAnimation::events() const noexcept {
    Events events;
    events.bytes_ = data_->eventBytes;
    events.count_ = data_->eventCount;
    events.durationSeconds_ = data_->durationSeconds;
    return events;
}

const CutoutEvent& CutoutAnimation::event(std::uint32_t index) const noexcept {
    return data_->events[index];
}

} // namespace posepress::runtime
