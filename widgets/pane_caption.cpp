#include "widgets/pane_caption.h"

#include "widgets/theme.h"

#include <QPainter>

#include <utility>

namespace posepress {
namespace {

constexpr QMargins captionPadding{7, 4, 6, 6};
constexpr int barGap = 2;

} // namespace

PaneCaption::PaneCaption(const QString& title, QWidget* parent) : QAbstractButton(parent) {
    setText(title);
    setCheckable(true);
    setFocusPolicy(Qt::TabFocus);
    // Captions share the width equally, as their panes do.
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void PaneCaption::setDetails(const QString& setup, const QString& figures) {
    setup_ = setup;
    figures_ = figures;
    setAccessibleDescription(figures);
    update();
}

void PaneCaption::setBars(std::vector<CaptionBar> bars) {
    if (std::exchange(bars_, std::move(bars)).size() != bars_.size())
        updateGeometry();
    update();
}

void PaneCaption::setBadge(const QString& badge) {
    badge_ = badge;
    update();
}

QSize PaneCaption::sizeHint() const {
    const int lineHeight = fontMetrics().height();
    return QSize(0, lineHeight + std::max(1, static_cast<int>(bars_.size())) * (lineHeight + barGap))
        .grownBy(captionPadding);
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

void PaneCaption::paintBar(QPainter& painter, const CaptionBar& bar, const QRect& area) const {
    constexpr QColor plainColor{52, 86, 134};
    constexpr QColor withinColor{36, 112, 100};
    constexpr QColor overColor{160, 50, 44};
    const auto lengthOf = [&](double share) { return qRound(std::min(1.0, share) * area.width()); };
    painter.fillRect(area, palette().shadow());
    painter.fillRect(QRect(area.topLeft(), QSize(lengthOf(bar.share), area.height())), bar.isOverLimit  ? overColor
                                                                                       : bar.limitShare ? withinColor
                                                                                                        : plainColor);
    if (bar.limitShare) {
        // Only its ends, which leave the text whole.
        for (const int top : {area.top() - 1, area.bottom() - 1})
            painter.fillRect(area.left() + lengthOf(*bar.limitShare) - 1, top, 2, 3, palette().highlightedText());
    }

    const QRect inner = area.adjusted(4, 0, -4, 0);
    painter.setFont(font());
    painter.setPen(palette().color(QPalette::HighlightedText));
    painter.drawText(inner, Qt::AlignVCenter, fontMetrics().elidedText(bar.text, Qt::ElideRight, inner.width()));
    painter.setFont(smallFont(font()));
    painter.setPen(palette().color(QPalette::Text));
    if (fontMetrics().horizontalAdvance(bar.text + ' ') + painter.fontMetrics().horizontalAdvance(bar.note) <
        inner.width())
        painter.drawText(inner, Qt::AlignRight | Qt::AlignVCenter, bar.note);
}

void PaneCaption::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), isChecked() ? palette().button() : palette().dark());
    if (isChecked())
        painter.fillRect(0, height() - 2, width(), 2, palette().link());
    if (hasFocus()) {
        painter.setPen(palette().color(QPalette::Link));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }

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
    if (bars_.empty())
        drawLine(figures_, font(), 0, Qt::AlignBottom, QPalette::Text);
    QRect line(area.topLeft(), QSize(area.width(), fontMetrics().height()));
    for (const CaptionBar& bar : bars_) {
        line.translate(0, line.height() + barGap);
        paintBar(painter, bar, line);
    }

    area.setRight(area.right() - badgeWidth);
    drawLine(text(), bold, 0, Qt::AlignTop, isChecked() ? QPalette::HighlightedText : QPalette::Text);
    // A few letters of it would say nothing.
    if (titleWidth + QFontMetrics(smallFont(font())).horizontalAdvance(setup_.left(12)) <= area.width())
        drawLine(setup_, font(), titleWidth, Qt::AlignTop, QPalette::PlaceholderText);
}

} // namespace posepress
