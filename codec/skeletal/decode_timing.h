#pragma once

#include <posepress/clip.h>

#include <chrono>

namespace posepress {

/// Nanoseconds for one whole local pose at a random time, on the calling thread with a warm cache. It samples in
/// batches for about `duration` and takes the median batch, so that an interruption does not count.
[[nodiscard]] double timePoseNs(const runtime::Clip& clip, std::chrono::microseconds duration,
                                runtime::Decoder decoder = runtime::Decoder::Fastest);

} // namespace posepress
