#pragma once

#include <QDockWidget>
#include <QList>
#include <QString>

#include <map>

class QMainWindow;

namespace posepress {

/// The default arrangement of a workspace's docks. The docks of one place are tabs, with the first in front.
/// On a small screen all that is beside the views shares one column, and all that is below them one row of tabs.
class DockLayout {
public:
    enum class Place : std::uint8_t { UpperLeft, LowerLeft, Right, BottomLeft, BottomRight };

    /// Raise it when the docks change, so that layouts saved before are dropped.
    static constexpr int version = 3;

    explicit DockLayout(QMainWindow& window);

    /// `id` is never translated. It names the dock in a saved layout.
    QDockWidget* add(Place place, const char* id, const QString& title, QWidget* content);
    [[nodiscard]] QList<QDockWidget*> all() const;

    /// The share of the height that the bottom docks get.
    void setBottomPercent(int percent) { bottomPercent_ = percent; }

    /// Call it once all docks are added. A place may stay empty.
    void place();
    /// Call it once the window has its size. The size hint of a place's first dock gives its width.
    void resize();
    void reset();
    [[nodiscard]] bool isCompact() const { return isCompact_; }

    /// Brings the next open dock forward, or the one before, and gives it the keyboard.
    void focusNeighbour(int direction);

private:
    /// By the places that they have on this screen.
    [[nodiscard]] std::map<Place, QList<QDockWidget*>> placed() const;

    QMainWindow& window_;
    std::map<Place, QList<QDockWidget*>> docks_;
    int bottomPercent_ = 28;
    bool isCompact_;
    /// It may have no control to show that it was the last.
    QDockWidget* visited_ = nullptr;
};

/// Also if it was closed, or lies behind another tab.
inline void bringForward(QWidget& dock) {
    dock.show();
    dock.raise();
}

} // namespace posepress
