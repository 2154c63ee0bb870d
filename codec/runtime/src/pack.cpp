#include <posepress/format/bytes.h>
#include <posepress/format/pack_entries.h>
#include <posepress/pack.h>

namespace posepress::runtime {

using namespace format;

namespace {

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

    const std::uint8_t* entries = bytes + sizeof(PackHeader);
    const Entry last = header.entryCount == 0 ? Entry{} : load<Entry>(entries, header.entryCount - 1);
    const std::uint64_t dataStart = namesStart + last.nameEnd;
    if (dataStart + last.dataEnd + paddingBytes != header.sizeBytes)
        return Status::Malformed;
    if (checksum(bytes + checksumStart, static_cast<std::size_t>(dataStart) - checksumStart) != header.checksum)
        return Status::ChecksumMismatch;

    for (std::uint32_t index = 1; index < header.entryCount; ++index) {
        const auto entry = load<Entry>(entries, index);
        const auto before = load<Entry>(entries, index - 1);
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
    case Status::OtherContent:
        return "it holds another kind of animation";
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
    opened.clipCount_ = EntryList(opened, EntryKind::Clip).count();
    const EntryList skeletons(opened, EntryKind::Skeleton);
    if (skeletons.count() == 0 && opened.clipCount_ > 0)
        return Status::Malformed;
    if (skeletons.count() > 0) {
        Bytes skeleton;
        if (const Status status = skeletons.readOnlyEntry(skeleton); status != Status::Ok)
            return status;
        if (!opened.skeleton_.open(skeleton.data, skeleton.size))
            return Status::Malformed;
    }
    *this = opened;
    return Status::Ok;
}

Content Pack::content() const noexcept {
    const auto holds = [this](EntryKind kind) { return EntryList(*this, kind).count() > 0; };
    if (holds(EntryKind::Sprites))
        return Content::Sprites;
    if (holds(EntryKind::MotionDatabase))
        return Content::MotionDatabase;
    return holds(EntryKind::CutoutRig) ? Content::CutoutRig : Content::Clips;
}

std::string_view Pack::clipName(std::uint32_t index) const noexcept {
    return index < clipCount_ ? EntryList(*this, EntryKind::Clip).name(index) : std::string_view();
}

std::uint32_t Pack::clipSizeBytes(std::uint32_t index) const noexcept {
    return index < clipCount_ ? EntryList(*this, EntryKind::Clip).data(index).size : 0;
}

std::int32_t Pack::findClip(std::string_view name) const noexcept {
    return EntryList(*this, EntryKind::Clip).find(name);
}

Status Pack::openClip(std::uint32_t index, Clip& clip) const noexcept {
    if (index >= clipCount_)
        return Status::NoSuchClip;
    const EntryList clips(*this, EntryKind::Clip);
    if (!clips.isIntact(index))
        return Status::ChecksumMismatch;

    const Bytes data = clips.data(index);
    Clip opened;
    opened.shape_.boneCount = skeleton_.boneCount();
    opened.shape_.morphCount = skeleton_.morphCount();
    if (!opened.open(data.data, data.size, load<PackHeader>(bytes_).version) ||
        opened.restPoseIndex_ >= skeleton_.restPoseCount())
        return Status::Malformed;
    opened.restPose_ = skeleton_.findRestPose(opened.restPoseIndex_);
    clip = opened;
    return Status::Ok;
}

Status Pack::openClip(std::string_view name, Clip& clip) const noexcept {
    const std::int32_t index = findClip(name);
    return index == notFound ? Status::NoSuchClip : openClip(static_cast<std::uint32_t>(index), clip);
}

} // namespace posepress::runtime
