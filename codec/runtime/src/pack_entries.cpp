#include <posepress/format/bytes.h>
#include <posepress/format/pack_entries.h>

namespace posepress::runtime::format {

EntryList::EntryList(const Pack& pack, EntryKind kind) noexcept
    : pack_(pack.bytes_), total_(pack.entryCount_), first_(countBelow(static_cast<std::uint32_t>(kind))),
      count_(countBelow(static_cast<std::uint32_t>(kind) + 1) - first_) {}

std::string_view EntryList::name(std::uint32_t index) const noexcept {
    const std::uint32_t start = before(first_ + index).nameEnd;
    return {reinterpret_cast<const char*>(names() + start), entry(first_ + index).nameEnd - start};
}

Bytes EntryList::data(std::uint32_t index) const noexcept {
    const std::uint32_t start = before(first_ + index).dataEnd;
    return {names() + before(total_).nameEnd + start, entry(first_ + index).dataEnd - start};
}

bool EntryList::isIntact(std::uint32_t index) const noexcept {
    const Bytes bytes = data(index);
    return checksum(bytes.data, bytes.size) == entry(first_ + index).dataChecksum;
}

std::int32_t EntryList::find(std::string_view name) const noexcept {
    for (std::uint32_t index = 0; index < count_; ++index) {
        if (this->name(index) == name)
            return static_cast<std::int32_t>(index);
    }
    return notFound;
}

Status EntryList::readOnlyEntry(Bytes& bytes) const noexcept {
    if (count_ != 1)
        return count_ == 0 ? Status::OtherContent : Status::Malformed;
    if (!isIntact(0))
        return Status::ChecksumMismatch;
    bytes = data(0);
    return Status::Ok;
}

Entry EntryList::entry(std::uint32_t place) const noexcept {
    return load<Entry>(pack_ + sizeof(PackHeader), place);
}

Entry EntryList::before(std::uint32_t place) const noexcept {
    return place == 0 ? Entry{} : entry(place - 1);
}

const std::uint8_t* EntryList::names() const noexcept {
    return pack_ + sizeof(PackHeader) + std::size_t{total_} * sizeof(Entry);
}

std::uint32_t EntryList::countBelow(std::uint32_t kind) const noexcept {
    std::uint32_t low = 0;
    for (std::uint32_t high = total_; low < high;) {
        const std::uint32_t middle = low + (high - low) / 2;
        if (static_cast<std::uint32_t>(entry(middle).kind) < kind)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

} // namespace posepress::runtime::format
