#include "widgets/pane_caption.h"

#include <QPainter>

namespace posepress {
namespace {

constexpr QMargins padding{9, 5, 6, 6};

} // namespace

PaneCaption::PaneCaption(const QString& title, QWidget* parent) : QAbstractButton(parent) {
    setText(title);
    setCheckable(true);
    setFocusPolicy(Qt::NoFocus);
    // Captions share the width equally, as their panes do.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void PaneCaption::setDetails(const QString& setup, const QString& figures) {
    setup_ = setup;
    figures_ = figures;
    setAccessibleDescription(figures);
    update();
}

QSize PaneCaption::sizeHint() const {
    return QSize(0, 2 * fontMetrics().height() + 2).grownBy(padding);
}

void PaneCaption::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), isChecked() ? palette().button() : palette().dark());
    if (isChecked())
        painter.fillRect(0, height() - 2, width(), 2, palette().link());

    const QRect area = rect().marginsRemoved(padding);
    const auto drawLine = [&](const QString& line, int indent, Qt::Alignment alignment, QPalette::ColorRole role) {
        const QString shown = painter.fontMetrics().elidedText(line, Qt::ElideRight, area.width() - indent);
        painter.setPen(palette().color(QPalette::Active, role));
        painter.drawText(area.adjusted(indent, 0, 0, 0), static_cast<int>(alignment), shown);
    };
    QFont bold = font();
    bold.setBold(true);
    drawLine(figures_, 0, Qt::AlignBottom, QPalette::Text);
    drawLine(setup_, QFontMetrics(bold).horizontalAdvance(text()) + padding.right(), Qt::AlignTop,
             QPalette::PlaceholderText);
    painter.setFont(bold);
    drawLine(text(), 0, Qt::AlignTop, isChecked() ? QPalette::HighlightedText : QPalette::Text);
}

} // namespace posepress
