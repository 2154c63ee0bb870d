#include "app/studio/common/dock_layout.h"

#include <QMainWindow>

namespace posepress {
namespace {

using Place = DockLayout::Place;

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

} // namespace

QDockWidget* DockLayout::add(Place place, const char* id, const QString& title, QWidget* content) {
    auto* dock = new QDockWidget(title, &window_);
    dock->setObjectName(QString(id) + "Dock");
    dock->setFeatures(QDockWidget::DockWidgetMovable | QDockWidget::DockWidgetClosable);
    dock->setWidget(content);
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

void DockLayout::place() {
    window_.setTabPosition(Qt::AllDockWidgetAreas, QTabWidget::North);
    // Lets a dock be dragged by its tab.
    window_.setDockOptions(window_.dockOptions() | QMainWindow::GroupedDragging);
    for (const auto& [place, tabs] : docks_) {
        window_.addDockWidget(areaOf(place), tabs.front());
        for (qsizetype tab = 1; tab < tabs.size(); ++tab)
            window_.tabifyDockWidget(tabs[tab - 1], tabs[tab]);
    }
}

void DockLayout::resize() {
    for (const auto& [place, tabs] : docks_)
        tabs.front()->raise();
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
