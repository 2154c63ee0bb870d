// Measures, in the real window, how soon figures follow a slider, how long the window stalls, and what an idle studio
// costs.

#include "app/studio/screenshot.h"
#include "tests/app/studio/studio_driver.h"
#include "tests/support/generated_clips.h"
#include "tests/widgets/wheel.h"
#include "widgets/heatmap.h"

#include <QAction>
#include <QApplication>
#include <QDockWidget>
#include <QEventLoop>
#include <QSlider>
#include <QTimer>
#include <QUndoStack>

#include <algorithm>
#include <cstdio>
#include <ctime>

using namespace posepress;
using namespace std::chrono_literals;

namespace {

constexpr std::size_t boneCount = 50;
constexpr std::size_t frameCount = 300;
constexpr std::size_t hugeBoneCount = 840;
constexpr std::size_t hugeFrameCount = 10'000;
constexpr double stallTargetMs = 100;
constexpr int moveCount = 41;
constexpr auto idleTime = 10s;

void idle(std::chrono::milliseconds duration) {
    QEventLoop loop;
    QTimer::singleShot(duration, Qt::PreciseTimer, &loop, &QEventLoop::quit);
    loop.exec();
}

double elapsedMs(const QElapsedTimer& timer) {
    return static_cast<double>(timer.nsecsElapsed()) / 1e6;
}

/// From the change until its results have been painted.
double timeChangeMs(const std::function<void()>& change) {
    QElapsedTimer timer;
    timer.start();
    change();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    return elapsedMs(timer);
}

bool reportTimes(const char* name, std::vector<double> timesMs, double targetMs) {
    std::sort(timesMs.begin(), timesMs.end());
    const double medianMs = timesMs[timesMs.size() / 2];
    std::printf("%-24s median %6.1f ms   worst %6.1f ms   target %.0f ms\n", name, medianMs, timesMs.back(), targetMs);
    return medianMs < targetMs;
}

bool reportSlider(const testing::StudioDriver& studio, const char* name, double targetMs) {
    QSlider& slider = studio.slider(name);
    const int start = slider.value();
    std::vector<double> timesMs;
    // Each stop once, since the studio keeps its results.
    for (const int offset : {-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6}) {
        timesMs.push_back(timeChangeMs([&] {
            slider.setValue(start + offset);
            waitUntilSettled(studio.window());
        }));
        idle(100ms);
    }
    studio.document().undoStack().setIndex(0);
    return reportTimes(name, timesMs, targetMs);
}

/// The longest that the event loop is held up, from the action until its results have been drawn.
bool reportStall(const testing::StudioDriver& studio, const char* name, const std::function<void()>& action) {
    double longestMs = 0;
    QElapsedTimer sinceBeat;
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    QObject::connect(&heartbeat, &QTimer::timeout, [&] {
        longestMs = std::max(longestMs, elapsedMs(sinceBeat));
        sinceBeat.start();
    });
    heartbeat.start(2ms);
    sinceBeat.start();
    action();
    waitUntilSettled(studio.window());
    idle(700ms);
    std::printf("%-24s longest stall %6.1f ms   target %.0f ms\n", name, longestMs, stallTargetMs);
    return longestMs < stallTargetMs;
}

bool reportOpening(const testing::StudioDriver& studio, const char* name, const QString& path) {
    // Unsaved changes would bring up a question in place of the file.
    studio.document().undoStack().setIndex(0);
    studio.settle();
    const std::shared_ptr<const Library> before = studio.document().library();
    const bool holds = reportStall(studio, name, [&] { studio.window().open({path}); });
    if (studio.document().library() == before)
        throw std::runtime_error(path.toStdString() + " did not open");
    return holds;
}

bool reportHeatmapZoom(const testing::StudioDriver& studio) {
    auto& heatmap = studio.find<Heatmap>();
    std::vector<double> timesMs;
    for (int move = 0; move < moveCount; ++move) {
        // Ten steps in and ten out, by turns.
        const int steps = move / 10 % 2 == 0 ? 1 : -1;
        timesMs.push_back(timeChangeMs([&] { testing::turnWheel(heatmap, heatmap.cellArea().center(), steps); }));
        idle(10ms);
    }
    return reportTimes("heatmap zoom", timesMs, 1000.0 / 60);
}

bool reportHugeClip(const testing::StudioDriver& studio) {
    std::printf("%zu frames of %zu bones\n", hugeFrameCount, hugeBoneCount);
    bool holds =
        reportOpening(studio, "open", studio.write("huge.glb", testing::swayingFigure(hugeBoneCount, hugeFrameCount)));
    holds &= reportHeatmapZoom(studio);
    holds &= reportStall(studio, "rotation mode", [&] { studio.find<QAction>("rotationErrors").trigger(); });
    holds &= reportStall(studio, "bone inspector", [&] {
        studio.find<QDockWidget>("boneDock").raise();
        studio.workspace().goToWorst();
    });
    holds &= reportStall(studio, "bytes", [&] { studio.find<QDockWidget>("bytesDock").raise(); });
    return holds;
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
    idle(1s);
    bool holds = reportOpening(studio, "open the first file", testing::mannequinPath());
    if (const QString corpus = qEnvironmentVariable("POSEPRESS_CORPUS"); !corpus.isEmpty()) {
        holds &= reportOpening(studio, "open kaykit_Knight.glb", corpus + "/rigs/kaykit_Knight.glb");
        for (const Measure measure : {Measure::Shell, Measure::Seen}) {
            studio.document().chooseMeasure(measure);
            waitUntilComplete(studio.window());
            std::printf("Its first clip, by the %s measure\n", std::string(nameOf(measure)).c_str());
            holds &= reportSlider(studio, "adaptive-tolerance", 100);
        }
    }

    studio.open({studio.write("figure.glb", testing::swayingFigure(boneCount, frameCount))});
    const Clip& clip = studio.workspace().comparison().sampled()->clip;
    std::printf("%zu frames of %zu bones, from a slider's move to painted figures\n", clip.frameCount, clip.boneCount);
    idle(1s);

    holds &= reportSlider(studio, "quantized-rotation", 100);
    holds &= reportSlider(studio, "smallest-three-rotation", 100);
    holds &= reportSlider(studio, "adaptive-tolerance", 200);
    holds &= reportIdle(2);
    holds &= reportHugeClip(studio);
    return holds ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "studio_bench: %s\n", error.what());
    return 1;
}
