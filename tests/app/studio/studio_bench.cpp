// Measures, in the real window, how soon figures follow a slider and what an idle studio costs.

#include "app/studio/screenshot.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/support/generated_clips.h"

#include <QApplication>
#include <QEventLoop>
#include <QSlider>
#include <QTimer>

#include <algorithm>
#include <cstdio>
#include <ctime>

using namespace posepress;
using namespace std::chrono_literals;

namespace {

constexpr std::size_t boneCount = 50;
constexpr std::size_t frameCount = 300;
constexpr int moveCount = 41;
constexpr auto idleTime = 10s;

void idle(std::chrono::milliseconds duration) {
    QEventLoop loop;
    QTimer::singleShot(duration, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

/// From the move until the new figures have been painted.
double timeMoveMs(const testing::StudioDriver& studio, QSlider& slider, int position) {
    QElapsedTimer timer;
    timer.start();
    slider.setValue(position);
    waitUntilSettled(studio.window());
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

bool reportSlider(const testing::StudioDriver& studio, const char* name, double targetMs) {
    QSlider& slider = studio.slider(name);
    const int start = slider.value();
    std::vector<double> timesMs;
    for (int move = 0; move < moveCount; ++move) {
        // Round and round the eleven stops about the default.
        timesMs.push_back(timeMoveMs(studio, slider, start - 5 + move % 11));
        idle(100ms);
    }
    std::sort(timesMs.begin(), timesMs.end());
    const double medianMs = timesMs[timesMs.size() / 2];
    std::printf("%-24s median %6.1f ms   worst %6.1f ms   target %.0f ms\n", name, medianMs, timesMs.back(), targetMs);
    return medianMs < targetMs;
}

bool reportIdle(double targetPercent) {
    idle(1s);
    const std::clock_t before = std::clock();
    idle(idleTime);
    const double cpuSeconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
    const double percent = 100 * cpuSeconds / std::chrono::duration<double>(idleTime).count();
    std::printf("%-24s %.2f%% of one core   target %.0f%%\n", "idle", percent, targetPercent);
    return percent < targetPercent;
}

} // namespace

int main(int argc, char** argv) try {
    const QApplication application(argc, argv);
    const testing::StudioDriver studio;
    studio.open({studio.write("figure.glb", testing::swayingFigure(boneCount, frameCount))});
    const Clip& clip = studio.workspace().comparison().sampled()->clip;
    std::printf("%zu frames of %zu bones, from a slider's move to painted figures\n", clip.frameCount, clip.boneCount);
    idle(1s);

    bool holds = reportSlider(studio, "quantized-rotation", 100);
    holds &= reportSlider(studio, "smallest-three-rotation", 100);
    holds &= reportSlider(studio, "adaptive-tolerance", 200);
    holds &= reportIdle(2);
    return holds ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "studio_bench: %s\n", error.what());
    return 1;
}
