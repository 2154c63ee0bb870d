#include "widgets/database/cluster_map.h"

#include "widgets/text.h"
#include "widgets/theme.h"

#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include <algorithm>
#include <cmath>
#include <utility>

namespace posepress {
namespace {

constexpr int padding = 8;
constexpr int swatchPixels = 10;
constexpr std::size_t mostLargeTiles = 400;

} // namespace

QColor clusterColor(std::size_t cluster) {
    constexpr double goldenShare = 0.381966;
    const auto hue = static_cast<float>(std::fmod(0.56 + goldenShare * static_cast<double>(cluster), 1.0));
    return QColor::fromHsvF(hue, cluster % 2 == 0 ? 0.6F : 0.45F, cluster % 3 == 2 ? 0.75F : 0.9F);
}

ClusterMap::ClusterMap(std::function<QString(std::size_t)> describe, QWidget* parent)
    : QWidget(parent), describe_(std::move(describe)) {
    setFont(smallFont(font()));
    QSizePolicy policy = sizePolicy();
    policy.setHeightForWidth(true);
    setSizePolicy(policy);
    setMouseTracking(true);
    setAutoFillBackground(true);
    setBackgroundRole(QPalette::Base);
    setAccessibleName(tr("The windows of each cluster"));
}

void ClusterMap::setClusters(QStringList headings, std::vector<WindowTile> windows) {
    headings_ = std::move(headings);
    windows_ = std::move(windows);
    members_.assign(static_cast<std::size_t>(headings_.size()), {});
    for (std::size_t window = 0; window < windows_.size(); ++window)
        members_[windows_[window].cluster].push_back(window);
    current_.reset();
    updateGeometry();
    update();
}

void ClusterMap::setScale(const HeatScale& scale) {
    scale_ = scale;
    update();
}

void ClusterMap::setCurrentWindow(std::optional<std::size_t> window) {
    if (std::exchange(current_, window) != window)
        update();
}

QRect ClusterMap::tileArea(std::size_t window) const {
    const std::size_t cluster = windows_[window].cluster;
    const auto place = std::ranges::lower_bound(members_[cluster], window) - members_[cluster].begin();
    return tileAt(topOf(cluster, width()), static_cast<std::size_t>(place));
}

int ClusterMap::tilePixels() const {
    return windows_.size() > mostLargeTiles ? 9 : 15;
}

int ClusterMap::columnCount(int width) const {
    return std::max((width - 2 * padding) / tilePixels(), 1);
}

int ClusterMap::headingHeight() const {
    return fontMetrics().height() + 4;
}

int ClusterMap::heightOf(std::size_t cluster, int width) const {
    const int columns = columnCount(width);
    const int rows = (static_cast<int>(members_[cluster].size()) + columns - 1) / columns;
    return headingHeight() + rows * tilePixels() + padding / 2;
}

int ClusterMap::topOf(std::size_t cluster, int width) const {
    int top = 0;
    for (std::size_t above = 0; above < cluster; ++above)
        top += heightOf(above, width);
    return top;
}

QRect ClusterMap::tileAt(int top, std::size_t place) const {
    const auto [row, column] = std::div(static_cast<int>(place), columnCount(width()));
    const int size = tilePixels();
    return {padding + column * size, top + headingHeight() + row * size, size, size};
}

std::optional<std::size_t> ClusterMap::windowAt(QPoint position) const {
    int top = 0;
    for (std::size_t cluster = 0; cluster < members_.size(); top += heightOf(cluster++, width())) {
        const QPoint inside = position - tileAt(top, 0).topLeft();
        const int column = inside.x() / tilePixels();
        if (inside.x() < 0 || inside.y() < 0 || column >= columnCount(width()))
            break;
        const int place = inside.y() / tilePixels() * columnCount(width()) + column;
        if (place < std::ssize(members_[cluster]))
            return members_[cluster][static_cast<std::size_t>(place)];
    }
    return std::nullopt;
}

void ClusterMap::mouseMoveEvent(QMouseEvent* event) {
    const std::optional<std::size_t> window = windowAt(event->pos());
    setCursor(window ? Qt::PointingHandCursor : Qt::ArrowCursor);
    if (window)
        QToolTip::showText(event->globalPosition().toPoint(), plainToolTip(describe_(*window)), this);
    else
        QToolTip::hideText();
}

void ClusterMap::mousePressEvent(QMouseEvent* event) {
    if (const std::optional<std::size_t> window = windowAt(event->pos()); window && event->button() == Qt::LeftButton)
        emit windowPicked(*window);
}

void ClusterMap::paintEvent(QPaintEvent* event) {
    QPainter painter(this);
    int top = 0;
    for (std::size_t cluster = 0; cluster < members_.size(); top += heightOf(cluster++, width())) {
        if (event->rect().intersects({0, top, width(), heightOf(cluster, width())}))
            paintCluster(painter, cluster, top, event->rect());
    }
    if (current_) {
        painter.setPen(QPen(selectionColor, 2));
        painter.drawRect(tileArea(*current_).adjusted(0, 0, -1, -1));
    }
}

void ClusterMap::paintCluster(QPainter& painter, std::size_t cluster, int top, const QRect& exposed) const {
    painter.fillRect(padding, top + (headingHeight() - swatchPixels) / 2, swatchPixels, swatchPixels,
                     clusterColor(cluster));
    const QRect heading = QRect(0, top, width(), headingHeight()).adjusted(padding + swatchPixels + 5, 0, -padding, 0);
    painter.setPen(palette().color(QPalette::Text));
    painter.drawText(
        heading, Qt::AlignVCenter,
        fontMetrics().elidedText(headings_[static_cast<qsizetype>(cluster)], Qt::ElideRight, heading.width()));

    for (std::size_t place = 0; place < members_[cluster].size(); ++place) {
        const QRect tile = tileAt(top, place).adjusted(0, 0, -1, -1);
        if (!tile.intersects(exposed))
            continue;
        const WindowTile& window = windows_[members_[cluster][place]];
        painter.fillRect(tile, QColor(HeatScale::color(scale_.heat(window.errorMm))));
        if (current_ && windows_[*current_].motion == window.motion)
            painter.fillRect(tile.left(), tile.bottom(), tile.width(), 1, selectionColor);
    }
}

} // namespace posepress
