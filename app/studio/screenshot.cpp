#include "app/studio/screenshot.h"

#include "app/studio/main_window.h"
#include "viewers/pose_view.h"

#include <QCoreApplication>
#include <QDeadlineTimer>
#include <QEventLoop>
#include <QPainter>
#include <QTimer>

namespace posepress {
namespace {

using namespace std::chrono_literals;

/// Meshes, shaders and textures reach the renderer over the first few frames.
constexpr int equalFramesWanted = 3;
constexpr auto frameTimeout = 3s;
constexpr auto captureTimeout = 60s;

QImage nextFrame(PoseView& view) {
    QImage frame;
    QEventLoop loop;
    view.capture(&loop, [&](const QImage& image) {
        frame = image;
        loop.quit();
    });
    QTimer::singleShot(frameTimeout, &loop, &QEventLoop::quit);
    loop.exec();
    return frame;
}

} // namespace

void waitUntilSettled(const MainWindow& window) {
    while (!window.isSettled())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

void waitUntilComplete(const MainWindow& window) {
    while (!window.isComplete())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
}

QImage captureView(PoseView& view) {
    QImage last;
    int equalFrames = 0;
    for (const QDeadlineTimer deadline(captureTimeout); equalFrames < equalFramesWanted && !deadline.hasExpired();) {
        const QImage frame = nextFrame(view);
        if (frame.isNull())
            continue;
        equalFrames = frame == last ? equalFrames + 1 : 1;
        last = frame;
    }
    return last.convertToFormat(QImage::Format_RGB32);
}

QImage captureWindow(QWidget& window) {
    // Waiting for the views first also lets the layout come to rest.
    std::vector<std::pair<const PoseView*, QImage>> frames;
    QCoreApplication::processEvents();
    for (PoseView* view : window.findChildren<PoseView*>()) {
        if (view->isVisible() && frames.emplace_back(view, captureView(*view)).second.isNull())
            return {};
    }

    QImage image = window.grab().toImage();
    QPainter painter(&image);
    for (const auto& [view, frame] : frames)
        painter.drawImage(QRect(view->mapTo(&window, QPoint()), view->size()), frame);
    painter.end();
    return image;
}

} // namespace posepress
