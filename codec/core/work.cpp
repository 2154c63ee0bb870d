#include "codec/core/work.h"

#include "codec/core/error.h"

#include <algorithm>
#include <mutex>
#include <thread>
#include <vector>

namespace posepress {

void Work::throwIfCancelled() const {
    if (cancelled != nullptr && cancelled->load(std::memory_order_relaxed))
        throw Cancelled();
}

Work stageOf(const Work& work, double fromShare, double toShare) {
    if (!work.progress)
        return work;
    return {work.threads, work.cancelled,
            [=, report = work.progress](double share) { report(fromShare + share * (toShare - fromShare)); }};
}

void parallelFor(std::size_t count, const Work& work, const std::function<void(std::size_t, const Work&)>& task) {
    if (count == 0)
        return;
    const unsigned available = work.threads > 0 ? work.threads : std::max(1U, std::thread::hardware_concurrency());
    const auto threadCount = static_cast<unsigned>(std::min<std::size_t>(available, count));
    // A lone task is the whole job, so its progress is the job's.
    const Work inner{available / threadCount, work.cancelled, count == 1 ? work.progress : nullptr};

    std::atomic<std::size_t> nextIndex = 0;
    std::mutex mutex;
    std::size_t finished = 0;
    std::size_t failedIndex = count;
    std::exception_ptr failure;

    const auto takeTasks = [&] {
        for (std::size_t index = nextIndex++; index < count; index = nextIndex++) {
            try {
                work.throwIfCancelled();
                task(index, inner);
                if (work.progress) {
                    const std::scoped_lock lock(mutex);
                    work.progress(static_cast<double>(++finished) / static_cast<double>(count));
                }
            } catch (...) {
                // Every lower index has been taken already, so the lowest failure is the same on every run.
                nextIndex = count;
                const std::scoped_lock lock(mutex);
                if (index < failedIndex) {
                    failedIndex = index;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        std::vector<std::jthread> helpers;
        for (unsigned thread = 1; thread < threadCount; ++thread)
            helpers.emplace_back(takeTasks);
        takeTasks();
    }
    if (failure)
        std::rethrow_exception(failure);
}

} // namespace posepress
