#include <posepress/format/frame_table.h>

#include <cmath>

namespace posepress::runtime::format {
namespace {

class Marks {
public:
    Marks(const detail::FrameTable& table, std::uint32_t frameCount) noexcept
        : table_(table), count_(table.markCount == 0 ? frameCount : table.markCount) {}

    std::uint32_t count() const noexcept { return count_; }
    FrameMark last() const noexcept { return at(count_ - 1); }

    FrameMark at(std::uint32_t index) const noexcept {
        if (table_.markCount == 0)
            return {index, load<float>(table_.bytes, index)};
        const std::uint8_t* mark = table_.bytes + index * frameMarkBytes;
        return {load<std::uint32_t>(mark), load<double>(mark + sizeof(std::uint32_t))};
    }

    /// The last mark that is reached, of all but the very last.
    template <typename Test>
    std::uint32_t find(const Test& isReached) const noexcept {
        std::uint32_t index = 0;
        for (std::uint32_t count = count_ - 1; count > 1; count -= count / 2)
            index = isReached(at(index + count / 2)) ? index + count / 2 : index;
        return index;
    }

private:
    const detail::FrameTable& table_;
    std::uint32_t count_;
};

} // namespace

bool openFrameTable(Cursor& cursor, std::uint32_t frameCount, detail::FrameTable& table) noexcept {
    if (!cursor.read(table.markCount))
        return false;
    table.bytes = cursor.take(table.markCount == 0 ? std::uint64_t{frameCount} * sizeof(float)
                                                   : std::uint64_t{table.markCount} * frameMarkBytes);
    const Marks marks(table, frameCount);
    if (table.bytes == nullptr || marks.at(0).frame != 0 || marks.at(0).seconds != 0)
        return false;
    for (std::uint32_t index = 1; index < marks.count(); ++index) {
        if (marks.at(index).frame <= marks.at(index - 1).frame ||
            !(marks.at(index).seconds >= marks.at(index - 1).seconds))
            return false;
    }
    constexpr double longestSeconds = 1e12;
    return marks.last().frame == frameCount - 1 && marks.last().seconds <= longestSeconds;
}

double frameSeconds(const detail::FrameTable& table, std::uint32_t frameCount, std::uint32_t frame) noexcept {
    const Marks marks(table, frameCount);
    if (frame >= frameCount - 1)
        return marks.last().seconds;
    const std::uint32_t index = marks.find([frame](const FrameMark& mark) { return mark.frame <= frame; });
    return secondsBetween(marks.at(index), marks.at(index + 1), frame);
}

Playhead locate(const detail::FrameTable& table, std::uint32_t frameCount, double seconds, Playback playback) noexcept {
    const Marks marks(table, frameCount);
    const double end = marks.last().seconds;
    if (playback == Playback::Loop && end > 0)
        seconds -= std::floor(seconds / end) * end;
    if (!(seconds > 0))
        seconds = 0;
    const double rounding = roundingSeconds(seconds);
    if (seconds + rounding >= end)
        return {playback == Playback::Loop ? 0 : frameCount - 1, 0};

    const std::uint32_t index = marks.find([&](const FrameMark& mark) { return mark.seconds <= seconds + rounding; });
    const FrameMark first = marks.at(index);
    const FrameMark next = marks.at(index + 1);
    const std::uint32_t frames = next.frame - first.frame;
    const double perSecond = frames / (next.seconds - first.seconds);
    const double reached = (seconds + rounding - first.seconds) * perSecond;
    const std::uint32_t whole = reached < frames ? static_cast<std::uint32_t>(reached) : frames - 1;
    const double past = (seconds - first.seconds) * perSecond - whole;
    return {first.frame + whole, past > rounding * perSecond ? static_cast<float>(past) : 0};
}

} // namespace posepress::runtime::format
