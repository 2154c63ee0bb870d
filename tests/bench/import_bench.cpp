// Times the BVH parser on a generated capture, in memory. Its target is 150 MB/s.
#include "codec/io/files.h"
#include "codec/io/scene/readers.h"

#include <benchmark/benchmark.h>

#include <algorithm>
#include <charconv>
#include <random>

using namespace posepress;

namespace {

constexpr int jointCount = 60;
constexpr int frameCount = 5000;

/// Fewer decimals mean more numbers to a megabyte. Capture tools write four to six.
std::string captureText(int decimals) {
    std::string text = "HIERARCHY\nROOT hips\n{\nOFFSET 0 0 0\n"
                       "CHANNELS 6 Xposition Yposition Zposition Zrotation Xrotation Yrotation\n";
    for (int joint = 1; joint < jointCount; ++joint)
        text += "JOINT j" + std::to_string(joint) + "\n{\nOFFSET 0 4 0\nCHANNELS 3 Zrotation Xrotation Yrotation\n";
    text +=
        std::string(jointCount, '}') + "\nMOTION\nFrames: " + std::to_string(frameCount) + "\nFrame Time: 0.008333\n";

    std::mt19937 random(1);
    std::normal_distribution<double> degrees(0, 30);
    for (int frame = 0; frame < frameCount; ++frame) {
        for (int column = 0; column < 3 * jointCount + 3; ++column) {
            std::array<char, 32> number{};
            const auto end =
                std::to_chars(number.begin(), number.end(), degrees(random), std::chars_format::fixed, decimals);
            text.append(number.data(), end.ptr) += ' ';
        }
        text.back() = '\n';
    }
    return text;
}

/// From text to quaternions and positions.
void parseBvh(benchmark::State& state, char decimalMark) {
    std::string text = captureText(static_cast<int>(state.range(0)));
    std::ranges::replace(text, '.', decimalMark);
    for ([[maybe_unused]] const auto iteration : state)
        benchmark::DoNotOptimize(readBvh({"capture.bvh", asBytes(text)}));
    state.counters["MB"] = {static_cast<double>(state.iterations() * std::ssize(text)) / 1e6,
                            benchmark::Counter::kIsRate};
}

BENCHMARK_CAPTURE(parseBvh, points, '.')->Arg(4)->Arg(6)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(parseBvh, commas, ',')->Arg(4)->Unit(benchmark::kMillisecond);

} // namespace
