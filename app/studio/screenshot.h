#pragma once

#include <QImage>

class QWidget;

/// These run the event loop while they wait.
namespace posepress {

class MainWindow;
class PoseView;

/// Returns once nothing is being read, encoded or written.
void waitUntilSettled(const MainWindow& window);
/// Also waits until surveys and charts are done.
void waitUntilComplete(const MainWindow& window);

/// The view once its picture has stopped changing. Null if it draws nothing in a long time.
[[nodiscard]] QImage captureView(PoseView& view);

/// The whole window with its 3D views, whatever covers it on the screen. Null if a view draws nothing.
[[nodiscard]] QImage captureWindow(QWidget& window);

} // namespace posepress
