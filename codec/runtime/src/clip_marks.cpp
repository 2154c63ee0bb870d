#include <posepress/clip_marks.h>
#include <posepress/format/bytes.h>
#include <posepress/format/clip_extras.h>

namespace posepress::runtime {

Status ClipMarks::open(const Pack& pack, std::uint32_t clipIndex) noexcept {
    format::Bytes entry;
    if (const Status status = findExtra(pack, format::EntryKind::ClipMarks, clipIndex, entry); status != Status::Ok)
        return status;
    ClipMarks opened;
    if (entry.data != nullptr) {
        format::Cursor cursor(entry.data, entry.size);
        format::MarksHeader header{};
        if (!cursor.read(header) || header.additiveBase > static_cast<std::uint8_t>(AdditiveBase::WholeClip))
            return Status::Malformed;
        opened.isLooping = (header.flags & format::MarksHeader::Looping) != 0;
        opened.base = static_cast<AdditiveBase>(header.additiveBase);
        if (opened.isAdditive() ? !cursor.read(opened.baseSeconds) || !std::isfinite(opened.baseSeconds)
                                : cursor.left() > 0)
            return Status::Malformed;
        opened.baseClip = {reinterpret_cast<const char*>(cursor.next()), static_cast<std::size_t>(cursor.left())};
    }
    *this = opened;
    return Status::Ok;
}

} // namespace posepress::runtime
