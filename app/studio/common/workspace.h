#pragma once

#include "app/document/common/playback_clock.h"
#include "app/studio/common/dock_layout.h"

#include <QMainWindow>

class QSettings;
class QToolBar;

namespace posepress {

class Document;
class DocumentFiles;
class Job;
class TransportBar;

/// Where one kind of asset is worked on: its views with docks around them, a toolbar and menus. The main window shows
/// one at a time.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    using ActionGroups = QList<QList<QAction*>>;

    /// Reads the files in the background, as one project. If that fails, what is open stays open.
    virtual void open(const QStringList& paths) = 0;
    /// Whether it has a use of its own for files that are dropped while it is in view. Otherwise they are opened.
    [[nodiscard]] virtual bool takeDrop(const QStringList& /*paths*/) { return false; }
    /// Whether nothing is being read or written, and all that is in view shows the document as it is now.
    [[nodiscard]] virtual bool isSettled() const = 0;
    /// Whether what fills at its own pace, such as a survey or a chart, is done as well.
    [[nodiscard]] virtual bool isComplete() const { return isSettled(); }
    /// Shows the place that says most about the result.
    virtual void goToWorst() = 0;

    /// For the window's File menu, after the commands that save.
    [[nodiscard]] virtual ActionGroups fileActions() const = 0;
    [[nodiscard]] const QList<QMenu*>& menus() const { return menus_; }
    /// Those whose progress the status bar shows.
    [[nodiscard]] virtual QList<Job*> jobs() = 0;
    /// For the status bar: a few words each on what is open, and on any work that has no job.
    [[nodiscard]] virtual QStringList facts() const = 0;
    [[nodiscard]] virtual QString activity() const { return {}; }

    [[nodiscard]] DocumentFiles& files() const { return *files_; }
    [[nodiscard]] PlaybackClock& clock() { return clock_; }

    virtual void saveLayout(QSettings& preferences) const;
    virtual void restoreLayout(const QSettings& preferences);

signals:
    void opened(const QStringList& paths);
    /// For the window to show until the user's next attempt.
    void failed(const QString& message);
    /// An attempt has begun, so an earlier failure is out of date.
    void attemptStarted();
    /// The result cannot be made. The workspace shows why itself.
    void resultFailed(const QString& message);
    /// For the status bar to show for a while.
    void announced(const QString& message);
    /// facts() or activity() is different.
    void statusChanged();

protected:
    /// `id` is never translated. It names the workspace among the preferences.
    Workspace(const char* id, Document& document, QWidget* parent);

    [[nodiscard]] DockLayout& docks() { return docks_; }
    /// Its starts and failures become attemptStarted() and failed().
    void reportFailures(Job& job);

    void addMenu(const QString& title, const ActionGroups& groups);
    /// After undo and redo.
    void addEditMenu(const QList<QAction*>& actions, const QString& deselectText, std::function<void()> deselect);
    /// It ends with the commands that show docks and reset them.
    void addViewMenu(const ActionGroups& groups);
    void addPlaybackMenu(const TransportBar& transport, const QList<QAction*>& visits);
    /// As one action of a menu.
    [[nodiscard]] QAction* heatmapMenu(const QWidget& heatmap);
    /// With the command to open, and undo and redo.
    QToolBar* makeToolBar(QAction* openAction);
    /// Without their text.
    static void addIcons(QToolBar& bar, const QList<QAction*>& actions);
    /// Ends a toolbar with the Export button at its right, after `legend` if there is one.
    static void finishToolBar(QToolBar& bar, QWidget* legend, const QList<QAction*>& exportActions,
                              const QString& exportToolTip);

    virtual void resetLayout();
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    [[nodiscard]] QString docksKey() const { return objectName() + (docks_.isCompact() ? "/compactDocks" : "/docks"); }

    DocumentFiles* files_;
    PlaybackClock clock_;
    DockLayout docks_;
    QList<QMenu*> menus_;
    QList<QAction*> historyActions_;
    /// Docks can only be sized once the window has its own size, so this waits for the first showing.
    std::optional<QByteArray> pendingDocks_ = QByteArray();
};

} // namespace posepress
