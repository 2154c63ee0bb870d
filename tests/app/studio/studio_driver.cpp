#include "tests/app/studio/studio_driver.h"

#include "app/studio/screenshot.h"
#include "codec/clip/resample.h"
#include "codec/io/gltf/glb_writer.h"
#include "viewers/pose_view.h"
#include "widgets/theme.h"

#include <QAbstractButton>
#include <QAction>
#include <QFileDialog>
#include <QLineEdit>
#include <QMessageBox>
#include <QMimeData>
#include <QSlider>
#include <QStyle>
#include <QTest>

namespace posepress::testing {
namespace {

/// Qt's file dialog keeps settings of its own, and a desktop's dialog could not be driven.
void prepareApplication() {
    static const QTemporaryDir settingsFolder;
    if (!qApp->styleSheet().isEmpty())
        return;
    QSettings::setPath(QSettings::NativeFormat, QSettings::UserScope, settingsFolder.path());
    QApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
    applyTheme(*qApp);
}

} // namespace

void require(bool holds, const char* what) {
    if (!holds)
        throw std::runtime_error(std::string("expected that ") + what);
}

QString mannequinPath() {
    return SAMPLES_DIR "/mannequin.glb";
}

QByteArray readFile(const QString& path) {
    QFile file(path);
    require(file.open(QFile::ReadOnly), qPrintable(path + " can be read"));
    return file.readAll();
}

double changedShare(const QImage& before, const QImage& after) {
    require(!before.isNull() && before.size() == after.size(), "the pictures have one size");
    int changed = 0;
    for (int y = 0; y < before.height(); ++y) {
        for (int x = 0; x < before.width(); ++x) {
            const QRgb a = before.pixel(x, y);
            const QRgb b = after.pixel(x, y);
            changed += qAbs(qRed(a) - qRed(b)) + qAbs(qGreen(a) - qGreen(b)) + qAbs(qBlue(a) - qBlue(b)) > 24;
        }
    }
    return static_cast<double>(changed) / (before.width() * before.height());
}

StudioDriver::StudioDriver() : preferences_(path("preferences.ini"), QSettings::IniFormat) {
    prepareApplication();
    restart();
}

QSlider& StudioDriver::slider(const QString& name) const {
    return *find<QWidget>(name).findChild<QSlider*>();
}

QString StudioDriver::write(const QString& fileName, const QByteArray& bytes) const {
    QFile file(path(fileName));
    require(file.open(QFile::WriteOnly) && file.write(bytes) == bytes.size(), "a file can be written");
    return file.fileName();
}

QString StudioDriver::write(const QString& fileName, const Asset& asset) const {
    const Clip clip = resample(asset.rig, asset.clips.front());
    const auto bytes = toGlb(asset.rig, {&clip, 1}, asset.mesh);
    return write(fileName, QByteArray(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)));
}

void StudioDriver::restart() {
    if (window_)
        window_->close();
    window_.reset();
    window_ = std::make_unique<MainWindow>(preferences_, QStringList{mannequinPath()});
    window_->resize(1366, 768);
    window_->show();
    require(QTest::qWaitForWindowExposed(window_.get(), patienceMs), "the window shows");
}

void StudioDriver::settle() const {
    require(QTest::qWaitFor([this] { return window_->isSettled(); }, patienceMs), "the window settles");
    QCoreApplication::processEvents();
}

void StudioDriver::open(const QStringList& paths, std::optional<AssetKind> kind) const {
    window_->open(paths, kind);
    settle();
    if (window_->findChild<QMessageBox*>())
        answer(QMessageBox::Discard);
}

void StudioDriver::answer(int button) const {
    QAbstractButton* choice = find<QMessageBox>().button(static_cast<QMessageBox::StandardButton>(button));
    require(choice != nullptr, "the question has that answer");
    choice->click();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    settle();
}

void StudioDriver::dropOn(QWidget& target, const QStringList& paths) const {
    QMimeData data;
    QList<QUrl> urls;
    for (const QString& file : paths)
        urls.append(QUrl::fromLocalFile(file));
    data.setUrls(urls);

    // Sent to the window, which finds the widget under the pointer as it does for a real drag.
    const QPoint place = target.mapTo(window_.get(), target.rect().center());
    QDragEnterEvent enter(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDragMoveEvent move(place, Qt::CopyAction, &data, Qt::LeftButton, {});
    QDropEvent drop(place, Qt::CopyAction, &data, Qt::NoButton, {});
    for (QEvent* event : std::initializer_list<QEvent*>{&enter, &move, &drop}) {
        QCoreApplication::sendEvent(window_->windowHandle(), event);
        require(event->isAccepted(), "the drop is accepted");
    }
    settle();
}

void StudioDriver::press(Qt::Key key, Qt::KeyboardModifiers modifiers) const {
    window_->activateWindow();
    require(QTest::qWaitForWindowActive(window_.get(), patienceMs), "the window takes the keyboard");
    QTest::keyClick(window_->windowHandle(), key, modifiers);
    settle();
}

void StudioDriver::dragSlider(const QString& name, int position) const {
    QSlider& target = slider(name);
    const int handleWidth = target.style()->pixelMetric(QStyle::PM_SliderLength, nullptr, &target);
    QPoint pointer(handleWidth / 2 + QStyle::sliderPositionFromValue(target.minimum(), target.maximum(), target.value(),
                                                                     target.width() - handleWidth),
                   target.height() / 2);
    QTest::mousePress(&target, Qt::LeftButton, {}, pointer);
    for (int moves = 0; target.value() != position && moves < 2 * target.width(); ++moves) {
        pointer.rx() += position > target.value() ? 1 : -1;
        QTest::mouseMove(&target, pointer);
    }
    QTest::mouseRelease(&target, Qt::LeftButton, {}, pointer);
    require(target.value() == position, "the slider follows the mouse");
    settle();
}

void StudioDriver::chooseFile(const QString& actionName, const QString& path) const {
    find<QAction>(actionName).trigger();
    auto& dialog = find<QFileDialog>();
    dialog.findChild<QLineEdit*>("fileNameEdit")->setText(path);
    // The dialog's own question, about a file that exists, is answered with yes.
    dialog.setOption(QFileDialog::DontConfirmOverwrite);
    static_cast<QDialog&>(dialog).accept();
    QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
    settle();
}

QList<QImage> StudioDriver::panes() const {
    auto& view = find<PoseView>();
    const QImage picture = captureView(view);
    require(!picture.isNull(), "the view draws");
    QList<QImage> images;
    for (std::size_t pane = 0; pane < view.grid().paneCount; ++pane) {
        const QRectF area = view.grid().areaOf(pane, picture.size());
        images.append(picture.copy(static_cast<int>(area.left()), static_cast<int>(area.top()),
                                   static_cast<int>(area.width()), static_cast<int>(area.height())));
    }
    return images;
}

} // namespace posepress::testing
