// Measures, in the real window, how soon figures follow a slider, how long the window stalls, and what an idle studio
// costs.

#include "app/document/clips/drafts.h"
#include "app/studio/clips/pane_deck.h"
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
#include <QWindow>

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
constexpr double stallTargetMs = 50;
constexpr double firstResultTargetMs = 33;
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

/// Counts the time that the 3D view takes to draw, which depends on the renderer.
class TimedApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override {
        const bool isFrame = event->type() == QEvent::UpdateRequest && receiver->isWindowType() &&
                             static_cast<QWindow*>(receiver)->surfaceType() == QSurface::OpenGLSurface;
        QElapsedTimer timer;
        timer.start();
        const bool isHandled = QApplication::notify(receiver, event);
        if (isFrame) {
            drawingMs += elapsedMs(timer);
            longestFrameMs = std::max(longestFrameMs, elapsedMs(timer));
        }
        return isHandled;
    }

    static inline double drawingMs = 0;
    static inline double longestFrameMs = 0;
};

/// Leaves out the 3D view's frames.
class Stopwatch {
public:
    Stopwatch() { timer_.start(); }

    [[nodiscard]] double ms() const { return elapsedMs(timer_) - (TimedApplication::drawingMs - drawnBeforeMs_); }

private:
    QElapsedTimer timer_;
    double drawnBeforeMs_ = TimedApplication::drawingMs;
};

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
    std::printf("%-32s median %6.1f ms   worst %6.1f ms   target %.0f ms\n", name, medianMs, timesMs.back(), targetMs);
    return medianMs < targetMs;
}

/// Until the pane has a draft or the whole result for the slider's new place, and its caption has been painted.
double timeFirstResultMs(const testing::StudioDriver& studio, const std::function<void()>& move) {
    const Stopwatch stopwatch;
    move();
    const Comparison& comparison = studio.workspace().comparison();
    const CompressionSettings& wanted = studio.document().settings();
    const Drafts& drafts = studio.find<PaneDeck>().drafts();
    while (!giveSameResult(comparison.result(wanted.codec)->settings, wanted) &&
           !(drafts.of(wanted.codec) && giveSameResult(drafts.of(wanted.codec)->settings, wanted)))
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    QCoreApplication::sendPostedEvents(nullptr, QEvent::UpdateRequest);
    return stopwatch.ms();
}

/// Without a target for the whole result, that is not waited for.
bool reportSlider(const testing::StudioDriver& studio, const std::string& name, std::optional<double> wholeTargetMs) {
    QSlider& slider = studio.slider(name.c_str());
    const int start = slider.value();
    std::vector<double> firstMs;
    std::vector<double> wholeMs;
    // Each stop once, since the studio keeps its results.
    for (const int offset : {-1, 1, -2, 2, -3, 3, -4, 4, -5, 5, -6}) {
        wholeMs.push_back(timeChangeMs([&] {
            firstMs.push_back(timeFirstResultMs(studio, [&] { slider.setValue(start + offset); }));
            if (wholeTargetMs)
                waitUntilSettled(studio.window());
        }));
        idle(100ms);
    }
    studio.document().undoStack().setIndex(0);
    const bool holds = reportTimes((name + ", first").c_str(), firstMs, firstResultTargetMs);
    return (!wholeTargetMs || reportTimes((name + ", whole").c_str(), wholeMs, *wholeTargetMs)) && holds;
}

/// The longest that the event loop is held up by anything but the 3D view's frames, from the action until its results
/// have been drawn.
bool reportStall(const testing::StudioDriver& studio, const char* name, const std::function<void()>& action) {
    double longestMs = 0;
    TimedApplication::longestFrameMs = 0;
    Stopwatch sinceBeat;
    QTimer heartbeat;
    heartbeat.setTimerType(Qt::PreciseTimer);
    QObject::connect(&heartbeat, &QTimer::timeout, [&] {
        longestMs = std::max(longestMs, sinceBeat.ms());
        sinceBeat = {};
    });
    heartbeat.start(2ms);
    action();
    waitUntilSettled(studio.window());
    idle(700ms);
    std::printf("%-32s longest stall %6.1f ms   target %.0f ms   longest 3D frame %6.1f ms\n", name, longestMs,
                stallTargetMs, TimedApplication::longestFrameMs);
    return longestMs < stallTargetMs;
}

bool reportDragAndExport(const testing::StudioDriver& studio) {
    bool holds = reportStall(studio, "drag the tolerance", [&] {
        QSlider& slider = studio.slider("adaptive-tolerance");
        for (int move = 0; move < 20; ++move) {
            slider.setValue(slider.value() + 1);
            idle(16ms);
        }
    });
    holds &= reportStall(studio, "export", [&] {
        const Path pack = studio.path("exported.ppk").toStdString();
        studio.document().exportTo({pack, settingsPathFor(pack)});
    });
    if (!QFile::remove(studio.path("exported.ppk")))
        throw std::runtime_error("nothing was exported");
    return holds;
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
    holds &= reportSlider(studio, "adaptive-tolerance", std::nullopt);
    holds &= reportDragAndExport(studio);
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
    std::printf("%-32s %.2f%% of one core   target %.0f%%\n", "idle", percent, targetPercent);
    return percent < targetPercent;
}

} // namespace

int main(int argc, char** argv) try {
    const TimedApplication application(argc, argv);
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
        holds &= reportDragAndExport(studio);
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
