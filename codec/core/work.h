#pragma once

#include <atomic>
#include <cstddef>
#include <functional>

namespace posepress {

/// How a long call may run. Results never depend on it.
struct Work {
    /// Zero means one thread a core.
    unsigned threads = 0;
    const std::atomic<bool>* cancelled = nullptr;
    /// Gets the share done, from 0 to 1. It may be called from any thread, but by one at a time.
    std::function<void(double)> progress = nullptr;

    void throwIfCancelled() const;
    /// The same work, for a step that is not to report progress of its own.
    [[nodiscard]] Work quiet() const { return {threads, cancelled, nullptr}; }
};

/// The same work, with its progress mapped to a part of the whole.
[[nodiscard]] Work stageOf(const Work& work, double fromShare, double toShare);

/// Calls `task` for each index below `count`, and reports progress as they finish. A task gets the work that is left
/// for loops of its own. If tasks throw, the exception of the lowest index is rethrown.
void parallelFor(std::size_t count, const Work& work, const std::function<void(std::size_t, const Work&)>& task);

} // namespace posepress
