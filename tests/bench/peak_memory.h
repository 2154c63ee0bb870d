#pragma once

#include <cstddef>

namespace posepress::testing {

/// The most heap memory that operator new has had in use since this was made, above what was in use then.
class PeakMemory {
public:
    PeakMemory();
    [[nodiscard]] double megabytes() const;

private:
    std::size_t startBytes_;
};

} // namespace posepress::testing
