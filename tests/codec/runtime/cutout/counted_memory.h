#pragma once

#include <posepress/loading.h>

#include <map>

namespace posepress::testing {

/// How often the calling thread has called any form of operator new, which this program replaces.
[[nodiscard]] std::size_t callsToNew();

/// An allocator that keeps books, and can be made to run out.
struct CountedMemory {
    std::size_t callCount = 0;
    std::size_t failingCall = ~std::size_t{0};
    /// The size and alignment of each.
    std::map<void*, std::pair<std::size_t, std::size_t>> blocks = {};
    bool hasMismatch = false;

    [[nodiscard]] runtime::Allocator allocator();
    [[nodiscard]] std::size_t heldBytes() const;
};

} // namespace posepress::testing
