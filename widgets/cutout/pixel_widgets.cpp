#include "widgets/cutout/pixel_widgets.h"

#include "widgets/text.h"

#include <QPainter>
#include <QTreeWidget>

namespace posepress {
namespace {

QString inPixels(const QString& text) {
    return text.endsWith("mm") ? text.chopped(2) + "px" : text;
}

} // namespace

QString formatPx(double px) {
    return formatNumber(px) + " px";
}

QString PixelHeatmap::describe(QPoint position) const {
    // Beside the cells it ends in a bone's name.
    const QString text = Heatmap::describe(position);
    return text.contains('\n') ? inPixels(text) : text;
}

void PixelLegend::paintEvent(QPaintEvent* /*event*/) {
    constexpr int barHeight = 8;
    constexpr int last = HeatScale::decadeCount;
    const double pitch = width() / (last + 1.0);
    const QRectF bar(pitch / 2, 1, pitch * last, barHeight);
    QLinearGradient ramp(bar.topLeft(), bar.topRight());
    QPainter painter(this);
    painter.setPen(palette().color(QPalette::PlaceholderText));
    for (int stop = 0; stop <= last; ++stop) {
        ramp.setColorAt(stop / double{last}, HeatScale::ramp()[static_cast<std::size_t>(stop)]);
        painter.drawText(QRectF(stop * pitch, 0, pitch, height()), Qt::AlignHCenter | Qt::AlignBottom,
                         QString::number(scale().errorAtStop(stop)) + (stop == last ? " px" : ""));
    }
    painter.fillRect(bar, ramp);
}

PixelClipList::PixelClipList() {
    auto* list = findChild<QTreeWidget*>();
    const auto rename = [list] {
        const int last = list->columnCount() - 1;
        list->headerItem()->setText(last, inPixels(list->headerItem()->text(last)));
    };
    rename();
    connect(list->model(), &QAbstractItemModel::headerDataChanged, this, rename);
}

} // namespace posepress
