#include <posepress/pack.h>

#include "bytes.h"
#include "pack_format.h"

namespace posepress::runtime {

using namespace format;

namespace {

struct Bytes {
    const std::uint8_t* data;
    std::uint32_t size;
};

class Directory {
public:
    Directory(const std::uint8_t* pack, std::uint32_t entryCount) noexcept
        : entries_(pack + sizeof(PackHeader)), count_(entryCount) {}

    Entry entry(std::uint32_t index) const noexcept { return load<Entry>(entries_, index); }
    /// Where entry `index` starts, which for the count is where they all end.
    Entry before(std::uint32_t index) const noexcept { return index == 0 ? Entry{} : entry(index - 1); }

    Bytes name(std::uint32_t index) const noexcept {
        return {names() + before(index).nameEnd, entry(index).nameEnd - before(index).nameEnd};
    }
    Bytes data(std::uint32_t index) const noexcept {
        return {names() + before(count_).nameEnd + before(index).dataEnd, entry(index).dataEnd - before(index).dataEnd};
    }
    bool isIntact(std::uint32_t index) const noexcept {
        return checksum(data(index).data, data(index).size) == entry(index).dataChecksum;
    }

private:
    const std::uint8_t* names() const noexcept { return entries_ + std::size_t{count_} * sizeof(Entry); }

    const std::uint8_t* entries_;
    std::uint32_t count_;
};

Status checkHeader(const std::uint8_t* bytes, std::size_t size) noexcept {
    if (size < sizeof magic || load<std::uint32_t>(bytes) != magic)
        return Status::NotAPack;
    if (size < sizeof(PackHeader))
        return Status::CutShort;
    const auto header = load<PackHeader>(bytes);
    if (header.version > formatVersion)
        return Status::NewerVersion;
    if (header.sizeBytes > size)
        return Status::CutShort;
    return header.version == 0 ? Status::Malformed : Status::Ok;
}

Status checkDirectory(const std::uint8_t* bytes) noexcept {
    const auto header = load<PackHeader>(bytes);
    const std::uint64_t namesStart = sizeof(PackHeader) + std::uint64_t{header.entryCount} * sizeof(Entry);
    if (namesStart > header.sizeBytes)
        return Status::Malformed;

    const Directory directory(bytes, header.entryCount);
    const Entry last = directory.before(header.entryCount);
    const std::uint64_t dataStart = namesStart + last.nameEnd;
    if (dataStart + last.dataEnd + paddingBytes != header.sizeBytes)
        return Status::Malformed;
    if (checksum(bytes + checksumStart, static_cast<std::size_t>(dataStart) - checksumStart) != header.checksum)
        return Status::ChecksumMismatch;

    for (std::uint32_t index = 0; index < header.entryCount; ++index) {
        const Entry entry = directory.entry(index);
        const Entry before = directory.before(index);
        if (entry.kind < before.kind || entry.nameEnd < before.nameEnd || entry.dataEnd < before.dataEnd)
            return Status::Malformed;
    }
    for (std::size_t index = header.sizeBytes - paddingBytes; index < header.sizeBytes; ++index) {
        if (bytes[index] != 0)
            return Status::Malformed;
    }
    return Status::Ok;
}

} // namespace

const char* describe(Status status) noexcept {
    switch (status) {
    case Status::Ok:
        return "nothing is wrong";
    case Status::NotAPack:
        return "it is not a Posepress pack";
    case Status::NewerVersion:
        return "it was written by a newer version of Posepress";
    case Status::CutShort:
        return "it is cut short";
    case Status::ChecksumMismatch:
        return "it is damaged (a checksum does not match)";
    case Status::Malformed:
        return "it is damaged (its parts do not fit together)";
    case Status::NoSuchClip:
        return "it has no such clip";
    }
    return "the cause is unknown";
}

Status Pack::open(const void* bytes, std::size_t size) noexcept {
    *this = Pack();
    Pack opened;
    opened.bytes_ = static_cast<const std::uint8_t*>(bytes);
    if (const Status status = checkHeader(opened.bytes_, size); status != Status::Ok)
        return status;
    if (const Status status = checkDirectory(opened.bytes_); status != Status::Ok)
        return status;

    opened.entryCount_ = load<PackHeader>(opened.bytes_).entryCount;
    const Directory directory(opened.bytes_, opened.entryCount_);
    for (std::uint32_t index = 0; index < opened.entryCount_; ++index) {
        opened.firstClipEntry_ += directory.entry(index).kind == EntryKind::Skeleton ? 1U : 0U;
        opened.clipCount_ += directory.entry(index).kind == EntryKind::Clip ? 1U : 0U;
    }
    const std::uint32_t skeletonCount = opened.firstClipEntry_;
    if (skeletonCount > 1 || (skeletonCount == 0 && opened.clipCount_ > 0))
        return Status::Malformed;
    if (skeletonCount == 1) {
        if (!directory.isIntact(0))
            return Status::ChecksumMismatch;
        if (!opened.skeleton_.open(directory.data(0).data, directory.data(0).size))
            return Status::Malformed;
    }
    *this = opened;
    return Status::Ok;
}

std::string_view Pack::clipName(std::uint32_t index) const noexcept {
    if (index >= clipCount_)
        return {};
    const Bytes name = Directory(bytes_, entryCount_).name(firstClipEntry_ + index);
    return {reinterpret_cast<const char*>(name.data), name.size};
}

std::uint32_t Pack::clipSizeBytes(std::uint32_t index) const noexcept {
    return index < clipCount_ ? Directory(bytes_, entryCount_).data(firstClipEntry_ + index).size : 0;
}

std::int32_t Pack::findClip(std::string_view name) const noexcept {
    for (std::uint32_t index = 0; index < clipCount_; ++index) {
        if (clipName(index) == name)
            return static_cast<std::int32_t>(index);
    }
    return notFound;
}

Status Pack::openClip(std::uint32_t index, Clip& clip) const noexcept {
    if (index >= clipCount_)
        return Status::NoSuchClip;
    const Directory directory(bytes_, entryCount_);
    if (!directory.isIntact(firstClipEntry_ + index))
        return Status::ChecksumMismatch;

    const Bytes data = directory.data(firstClipEntry_ + index);
    Clip opened;
    opened.shape_.boneCount = skeleton_.boneCount();
    opened.shape_.morphCount = skeleton_.morphCount();
    if (!opened.open(data.data, data.size) || opened.restPoseIndex_ >= skeleton_.restPoseCount())
        return Status::Malformed;
    opened.restPose_ = skeleton_.restPoseBytes(opened.restPoseIndex_);
    clip = opened;
    return Status::Ok;
}

Status Pack::openClip(std::string_view name, Clip& clip) const noexcept {
    const std::int32_t index = findClip(name);
    return index == notFound ? Status::NoSuchClip : openClip(static_cast<std::uint32_t>(index), clip);
}

} // namespace posepress::runtime
