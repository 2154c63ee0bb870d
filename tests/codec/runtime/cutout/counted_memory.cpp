#include "tests/codec/runtime/cutout/counted_memory.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <new>

namespace {

thread_local std::size_t newCount = 0;

void* take(std::size_t size, std::size_t alignment) {
    void* memory = nullptr;
    return posix_memalign(&memory, std::max(alignment, sizeof memory), std::max<std::size_t>(size, 1)) == 0 ? memory
                                                                                                            : nullptr;
}

} // namespace

// The standard library's other forms call these.
void* operator new(std::size_t size, std::align_val_t alignment) {
    ++newCount;
    if (void* memory = take(size, static_cast<std::size_t>(alignment)))
        return memory;
    throw std::bad_alloc();
}

void* operator new(std::size_t size) {
    return operator new (size, std::align_val_t{alignof(std::max_align_t)});
}

// A sanitizer's own versions of these would not.
void* operator new(std::size_t size, const std::nothrow_t& tag) noexcept {
    return operator new (size, std::align_val_t{alignof(std::max_align_t)}, tag);
}

void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*tag*/) noexcept {
    ++newCount;
    return take(size, static_cast<std::size_t>(alignment));
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

namespace posepress::testing {

std::size_t callsToNew() {
    return newCount;
}

runtime::Allocator CountedMemory::allocator() {
    const auto allocate = [](void* context, std::size_t size, std::size_t alignment) -> void* {
        auto& books = *static_cast<CountedMemory*>(context);
        if (books.callCount++ == books.failingCall)
            return nullptr;
        // Nothing may count on new memory being zero.
        void* memory = std::memset(take(size, alignment), 0xCD, size);
        books.blocks[memory] = {size, alignment};
        return memory;
    };
    const auto release = [](void* context, void* memory, std::size_t size, std::size_t alignment) {
        auto& books = *static_cast<CountedMemory*>(context);
        books.hasMismatch |= books.blocks[memory] != std::pair(size, alignment);
        books.blocks.erase(memory);
        std::free(memory);
    };
    return {allocate, release, this};
}

std::size_t CountedMemory::heldBytes() const {
    std::size_t bytes = 0;
    for (const auto& [memory, block] : blocks)
        bytes += block.first;
    return bytes;
}

} // namespace posepress::testing
