#pragma once

#include "codec/clip/library.h"
#include "codec/core/work.h"
#include "codec/database/compact_clip.h"

#include <memory>
#include <mutex>

namespace posepress::database {

/// The motions of a library, which may be too many to hold. It keeps those that fit a budget, and reads the others
/// again whenever they are wanted. Any number of threads may use it.
class MotionSource {
public:
    /// Gives the clips of one of the outline's assets, with its bones in the outline's order.
    using Reader = std::function<std::vector<Clip>(const Library& outline, std::size_t asset)>;

    static constexpr std::size_t defaultBudgetBytes = std::size_t{384} << 20U;

    /// The outline's clips need no curves.
    MotionSource(Library outline, Reader read, std::size_t budgetBytes = defaultBudgetBytes);
    /// For a library that is in memory whole.
    explicit MotionSource(Library library);

    [[nodiscard]] const Library& outline() const { return outline_; }
    [[nodiscard]] std::size_t motionCount() const { return outline_.clipCount(); }
    [[nodiscard]] const Rig& rigOf(std::size_t motion) const { return outline_.assetOf(motion).rig; }
    [[nodiscard]] const std::string& nameOf(std::size_t motion) const { return outline_.source(motion).name; }

    /// These throw Error for a file that can no longer be read, or whose length has changed.
    [[nodiscard]] std::shared_ptr<const Clip> clip(std::size_t motion) const;
    void forEach(const Work& work, const std::function<void(std::size_t motion, const Clip&)>& visit) const;

private:
    using Clips = std::shared_ptr<const std::vector<CompactClip>>;

    struct Kept {
        std::mutex mutex;
        std::size_t freeBytes = 0;
        std::vector<Clips> clips;
        std::vector<std::vector<std::size_t>> frameCounts;
    };

    [[nodiscard]] Clips clipsOf(std::size_t asset) const;

    Library outline_;
    Reader read_;
    std::vector<std::size_t> firstMotions_;
    std::unique_ptr<Kept> kept_;
};

} // namespace posepress::database
