#include "widgets/project/marks.h"

#include <QApplication>

namespace posepress {
namespace {

QColor colorOf(Mark mark) {
    constexpr QColor amber{0xf0, 0xb4, 0x4c};
    return mark == Mark::OverLimit ? amber : QApplication::palette().color(QPalette::Link);
}

} // namespace

QString withMark(const QString& text, Mark mark) {
    if (mark == Mark::None)
        return text;
    return mark == Mark::OwnSettings ? text + " ●" : "▲ " + text;
}

void setMarkColor(QWidget& widget, Mark mark, QPalette::ColorRole unmarked) {
    QPalette palette = widget.palette();
    const QColor color = mark == Mark::None ? QApplication::palette().color(unmarked) : colorOf(mark);
    for (const QPalette::ColorGroup group : {QPalette::Active, QPalette::Inactive})
        palette.setColor(group, widget.foregroundRole(), color);
    widget.setPalette(palette);
}

void MarkDelegate::initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const {
    QStyledItemDelegate::initStyleOption(option, index);
    const auto mark = static_cast<Mark>(index.data(markRole).toInt());
    option->text = withMark(option->text, mark);
    if (mark != Mark::None)
        option->palette.setColor(QPalette::Text, colorOf(mark));
}

} // namespace posepress
