#include "tests/bench/peak_memory.h"

#include <atomic>
#include <cstdlib>
#include <malloc.h>
#include <new>

namespace {

std::atomic<std::size_t> usedBytes = 0;
std::atomic<std::size_t> peakBytes = 0;

} // namespace

void* operator new(std::size_t size) {
    void* memory = std::malloc(size);
    if (memory == nullptr)
        throw std::bad_alloc();
    const std::size_t used = usedBytes += malloc_usable_size(memory);
    for (std::size_t peak = peakBytes; used > peak && !peakBytes.compare_exchange_weak(peak, used);) {
    }
    return memory;
}

void operator delete(void* memory) noexcept {
    usedBytes -= malloc_usable_size(memory);
    std::free(memory);
}

void operator delete(void* memory, std::size_t) noexcept {
    operator delete(memory);
}

namespace posepress::testing {

PeakMemory::PeakMemory() : startBytes_(usedBytes) {
    peakBytes = startBytes_;
}

double PeakMemory::megabytes() const {
    return static_cast<double>(peakBytes - startBytes_) / 1e6;
}

} // namespace posepress::testing
