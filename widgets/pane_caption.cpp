#include "widgets/pane_caption.h"

#include "widgets/theme.h"

#include <QPainter>

namespace posepress {
namespace {

constexpr QMargins captionPadding{9, 5, 6, 6};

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

void PaneCaption::setBadge(const QString& badge) {
    badge_ = badge;
    update();
}

QSize PaneCaption::sizeHint() const {
    return QSize(0, 2 * fontMetrics().height() + 2).grownBy(captionPadding);
}

int PaneCaption::paintBadge(QPainter& painter, const QRect& area) const {
    if (badge_.isEmpty())
        return 0;
    QRect badge(0, 0, fontMetrics().horizontalAdvance(badge_) + captionPadding.left(), fontMetrics().height());
    badge.moveTopRight(area.topRight());
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(exaggerationColor);
    painter.drawRoundedRect(badge, 3, 3);
    painter.setPen(palette().color(QPalette::Shadow));
    painter.drawText(badge, Qt::AlignCenter, badge_);
    return badge.width() + captionPadding.right();
}

void PaneCaption::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), isChecked() ? palette().button() : palette().dark());
    if (isChecked())
        painter.fillRect(0, height() - 2, width(), 2, palette().link());

    QRect area = rect().marginsRemoved(captionPadding);
    const auto drawLine = [&](const QString& line, const QFont& wanted, int indent, Qt::Alignment alignment,
                              QPalette::ColorRole role) {
        const auto elided = [&](const QFont& font) {
            return QFontMetrics(font).elidedText(line, Qt::ElideRight, area.width() - indent);
        };
        painter.setFont(elided(wanted) == line ? wanted : smallFont(wanted));
        painter.setPen(palette().color(QPalette::Active, role));
        painter.drawText(area.adjusted(indent, 0, 0, 0), static_cast<int>(alignment), elided(painter.font()));
    };
    QFont bold = font();
    bold.setBold(true);
    const int titleWidth = QFontMetrics(bold).horizontalAdvance(text()) + captionPadding.right();
    const int badgeWidth = paintBadge(painter, area);
    drawLine(figures_, font(), 0, Qt::AlignBottom, QPalette::Text);

    area.setRight(area.right() - badgeWidth);
    drawLine(text(), bold, 0, Qt::AlignTop, isChecked() ? QPalette::HighlightedText : QPalette::Text);
    if (badge_.isEmpty() || titleWidth + fontMetrics().horizontalAdvance(setup_) < area.width())
        drawLine(setup_, font(), titleWidth, Qt::AlignTop, QPalette::PlaceholderText);
}

} // namespace posepress
