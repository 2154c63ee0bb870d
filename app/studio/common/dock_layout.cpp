#include "app/studio/common/dock_layout.h"

#include "widgets/keyboard_focus.h"

#include <QApplication>
#include <QMainWindow>
#include <QScreen>
#include <QScrollArea>

namespace posepress {
namespace {

using Place = DockLayout::Place;

/// Docks on three sides leave the views too little of a smaller screen.
constexpr QSize leastRoomyScreen{1200, 640};

Qt::DockWidgetArea areaOf(Place place) {
    if (place == Place::UpperLeft || place == Place::LowerLeft)
        return Qt::LeftDockWidgetArea;
    return place == Place::Right ? Qt::RightDockWidgetArea : Qt::BottomDockWidgetArea;
}

/// Under a tab, a title bar would say the same again and take a line from the panel.
void showTitleUnlessTabbed(const QMainWindow& window, QDockWidget& dock) {
    const bool isTabbed = std::ranges::any_of(window.tabifiedDockWidgets(&dock),
                                              [](const QDockWidget* other) { return !other->isHidden(); });
    QWidget* blank = dock.titleBarWidget();
    if (isTabbed == (blank != nullptr))
        return;
    dock.setTitleBarWidget(isTabbed ? new QWidget : nullptr);
    delete blank;
}

/// So that no panel needs more of the screen than there is.
QWidget* scrolling(QWidget* content) {
    if (qobject_cast<QAbstractScrollArea*>(content))
        return content;
    auto* area = new QScrollArea;
    area->setWidget(content);
    area->setWidgetResizable(true);
    area->setFocusPolicy(Qt::NoFocus);
    return area;
}

} // namespace

DockLayout::DockLayout(QMainWindow& window)
    : window_(window), isCompact_(window.screen()->availableSize().boundedTo(leastRoomyScreen) != leastRoomyScreen) {}

QDockWidget* DockLayout::add(Place place, const char* id, const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(QString(id) + "Dock");
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(isCompact_ ? scrolling(content) : content);
    docks_[place].append(dock);

    const auto updateTitles = [window = &window_] {
        for (QDockWidget* each : window->findChildren<QDockWidget*>(Qt::FindDirectChildrenOnly))
            showTitleUnlessTabbed(*window, *each);
    };
    // Queued, since Qt sends these in the middle of laying the docks out.
    QObject::connect(dock, &QDockWidget::visibilityChanged, dock, updateTitles, Qt::QueuedConnection);
    QObject::connect(dock, &QDockWidget::dockLocationChanged, dock, updateTitles, Qt::QueuedConnection);
    return dock;
}

QList<QDockWidget*> DockLayout::all() const {
    QList<QDockWidget*> all;
    for (const auto& [place, tabs] : docks_)
        all += tabs;
    return all;
}

std::map<Place, QList<QDockWidget*>> DockLayout::placed() const {
    if (!isCompact_)
        return docks_;
    // In the order of Place.
    constexpr std::array compactPlaces{Place::UpperLeft, Place::UpperLeft, Place::LowerLeft, Place::BottomLeft,
                                       Place::BottomLeft};
    std::map<Place, QList<QDockWidget*>> merged;
    for (const auto& [place, tabs] : docks_)
        merged[compactPlaces.at(static_cast<std::size_t>(place))] += tabs;
    return merged;
}

void DockLayout::focusNeighbour(int direction) {
    QList<QDockWidget*> open = all();
    open.removeIf([](const QDockWidget* dock) { return dock->isHidden(); });
    if (open.isEmpty())
        return;
    const auto focused = std::ranges::find_if(
        open, [](const QDockWidget* dock) { return dock->isAncestorOf(QApplication::focusWidget()); });
    const qsizetype present = focused != open.end() ? focused - open.begin() : open.indexOf(visited_);
    visited_ = open[(std::max<qsizetype>(present, direction > 0 ? -1 : 0) + direction + open.size()) % open.size()];
    visited_->raise();
    window_.setFocus();
    focusFirstControl(*visited_->widget());
}

void DockLayout::place() {
    if (isCompact_)
        window_.setCorner(Qt::BottomLeftCorner, Qt::LeftDockWidgetArea);
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    // Lets a dock be dragged by its tab.
    window_.setDockOptions(window_.dockOptions() | QMainWindow::GroupedDragging);
    for (const auto& [place, tabs] : placed()) {
        window_.addDockWidget(areaOf(place), tabs.front());
        for (qsizetype tab = 1; tab < tabs.size(); ++tab)
            window_.tabifyDockWidget(tabs[tab - 1], tabs[tab]);
    }
}

void DockLayout::resize() {
    const std::map<Place, QList<QDockWidget*>> docks = placed();
    for (const auto& [place, tabs] : docks)
        tabs.front()->raise();
    if (isCompact_) {
        const auto setShare = [&](Place place, int percent, Qt::Orientation way) {
            if (docks.contains(place))
                window_.resizeDocks({docks.at(place).front()},
                                    {(way == Qt::Vertical ? window_.height() : window_.width()) * percent / 100}, way);
        };
        setShare(Place::UpperLeft, 33, Qt::Horizontal);
        setShare(Place::UpperLeft, 40, Qt::Vertical);
        setShare(Place::BottomLeft, 42, Qt::Vertical);
        return;
    }
    QList<QDockWidget*> across;
    QList<int> widths;
    const auto hintedWidth = [this](Place place) {
        return docks_.contains(place) ? docks_.at(place).front()->widget()->sizeHint().width() : 0;
    };
    for (const Place place : {Place::UpperLeft, Place::Right, Place::BottomLeft, Place::BottomRight}) {
        if (!docks_.contains(place))
            continue;
        across.append(docks_.at(place).front());
        widths.append(place == Place::BottomLeft ? window_.width() - hintedWidth(Place::BottomRight)
                                                 : hintedWidth(place));
    }
    window_.resizeDocks(across, widths, Qt::Horizontal);

    QList<QDockWidget*> down;
    QList<int> heights;
    for (const auto& [place, percent] :
         {std::pair{Place::UpperLeft, 37}, {Place::LowerLeft, 30}, {Place::BottomLeft, bottomPercent_}}) {
        if (!docks_.contains(place))
            continue;
        down.append(docks_.at(place).front());
        heights.append(window_.height() * percent / 100);
    }
    window_.resizeDocks(down, heights, Qt::Vertical);
}

void DockLayout::reset() {
    for (QDockWidget* dock : all())
        window_.removeDockWidget(dock);
    place();
    for (QDockWidget* dock : all())
        dock->show();
    resize();
}

} // namespace posepress
