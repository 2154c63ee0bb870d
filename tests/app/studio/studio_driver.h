#pragma once

#include "app/document/clips/clip_document.h"
#include "app/studio/clips/clip_workspace.h"
#include "app/studio/main_window.h"

#include <QSettings>
#include <QTemporaryDir>

class QSlider;

namespace posepress::testing {

/// Far longer than anything should take, for slow and busy machines.
inline constexpr int patienceMs = 60'000;

/// Throws std::runtime_error, which fails the test.
void require(bool holds, const char* what);

[[nodiscard]] QString mannequinPath();
[[nodiscard]] QByteArray readFile(const QString& path);
/// The share of pixels that differ visibly.
[[nodiscard]] double changedShare(const QImage& before, const QImage& after);

/// The real main window, shown, with preferences of its own and a folder for files. Its functions act as a user would,
/// and throw std::runtime_error when the window does not respond.
class StudioDriver {
public:
    StudioDriver();

    [[nodiscard]] MainWindow& window() const { return *window_; }
    [[nodiscard]] ClipDocument& document() const { return workspace().document(); }
    [[nodiscard]] ClipWorkspace& workspace() const {
        return static_cast<ClipWorkspace&>(window_->workspace(AssetKind::Clips));
    }
    [[nodiscard]] const CodecResult& result(Codec codec) const { return *workspace().comparison().result(codec); }

    /// Looks in the workspace that is shown first.
    template <typename Object>
    [[nodiscard]] Object& find(const QString& name = {}) const {
        const Workspace* shown = window_->currentWorkspace();
        if (auto* found = shown ? shown->findChild<Object*>(name) : nullptr)
            return *found;
        if (auto* found = window_->findChild<Object*>(name))
            return *found;
        throw std::runtime_error("the window has no " + name.toStdString() + " of the type asked for");
    }
    [[nodiscard]] QSlider& slider(const QString& name) const;

    [[nodiscard]] QString path(const QString& fileName) const { return folder_.filePath(fileName); }
    /// These return the file's path.
    [[nodiscard]] QString write(const QString& fileName, const QByteArray& bytes) const;
    /// As a GLB with its first clip.
    [[nodiscard]] QString write(const QString& fileName, const Asset& asset) const;

    /// Closes the window, and opens another with the same preferences.
    void restart();

    /// These wait until the window has settled.
    void settle() const;
    /// Gives up any unsaved changes.
    void open(const QStringList& paths, std::optional<AssetKind> kind = std::nullopt) const;
    /// With a QMessageBox::StandardButton.
    void answer(int button) const;
    void dropOn(QWidget& target, const QStringList& paths) const;
    void press(Qt::Key key, Qt::KeyboardModifiers modifiers = {}) const;
    /// With the mouse, a pixel at a time.
    void dragSlider(const QString& name, int position) const;
    /// Answers the file dialog that the named action opens.
    void chooseFile(const QString& actionName, const QString& path) const;

    /// The 3D view's picture, cut into its panes.
    [[nodiscard]] QList<QImage> panes() const;

private:
    QTemporaryDir folder_;
    QSettings preferences_;
    std::unique_ptr<MainWindow> window_;
};

} // namespace posepress::testing
