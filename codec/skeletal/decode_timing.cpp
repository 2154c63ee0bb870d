#include "codec/skeletal/decode_timing.h"

#include <algorithm>
#include <random>
#include <vector>

namespace posepress {

double timePoseNs(const runtime::Clip& clip, std::chrono::microseconds duration, runtime::Decoder decoder) {
    using Clock = std::chrono::steady_clock;
    constexpr std::size_t fewestBatches = 3;
    std::vector<runtime::Transform> pose(clip.boneCount());
    std::vector<double> times(64);
    std::minstd_rand random;
    std::uniform_real_distribution<double> anyTime(0, clip.durationSeconds());

    std::vector<double> batchNs;
    for (const auto end = Clock::now() + duration; batchNs.size() < fewestBatches || Clock::now() < end;) {
        // New times for every batch, or the branch predictor would learn them.
        std::generate(times.begin(), times.end(), [&] { return anyTime(random); });
        const auto start = Clock::now();
        for (const double seconds : times)
            clip.samplePose(clip.locate(seconds), pose.data(), decoder);
        batchNs.push_back(std::chrono::duration<double, std::nano>(Clock::now() - start).count());
    }
    const auto median = batchNs.begin() + static_cast<std::ptrdiff_t>(batchNs.size() / 2);
    std::nth_element(batchNs.begin(), median, batchNs.end());
    return *median / static_cast<double>(times.size());
}

} // namespace posepress
