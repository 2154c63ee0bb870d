#include "widgets/pane_caption.h"

#include "widgets/theme.h"

#include <QPainter>

#include <utility>

namespace posepress {
namespace {

constexpr QMargins captionPadding{7, 4, 6, 6};
constexpr int barThickness = 4;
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
    return QSize(0, lineHeight + std::max(lineHeight + barGap,
                                          static_cast<int>(bars_.size()) * (lineHeight + barThickness + barGap)))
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
    constexpr QColor withinColor{62, 178, 160};
    constexpr QColor overColor{240, 84, 70};
    const QRect track = area.adjusted(0, area.height() - barThickness, 0, 0);
    const auto lengthOf = [&](double share) { return qRound(std::min(1.0, share) * track.width()); };
    const QColor plainColor = palette().color(bar.isOutdated ? QPalette::Midlight : QPalette::Link);
    painter.fillRect(track, palette().shadow());
    painter.fillRect(QRect(track.topLeft(), QSize(lengthOf(bar.share), barThickness)), bar.isOverLimit  ? overColor
                                                                                       : bar.limitShare ? withinColor
                                                                                                        : plainColor);
    if (bar.limitShare)
        painter.fillRect(track.left() + lengthOf(*bar.limitShare) - 1, track.top() - 1, 2, barThickness + 3,
                         palette().highlightedText());

    painter.setFont(font());
    painter.setPen(palette().color(bar.isOutdated ? QPalette::Midlight : QPalette::Text));
    painter.drawText(area, Qt::AlignTop, fontMetrics().elidedText(bar.text, Qt::ElideRight, area.width()));
    painter.setFont(smallFont(font()));
    painter.setPen(palette().color(QPalette::PlaceholderText));
    if (fontMetrics().horizontalAdvance(bar.text + ' ') + painter.fontMetrics().horizontalAdvance(bar.note) <
        area.width())
        painter.drawText(area.adjusted(0, 1, 0, 0), Qt::AlignRight | Qt::AlignTop, bar.note);
}

void PaneCaption::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), isChecked() ? palette().button() : palette().dark());
    if (isChecked())
        painter.fillRect(0, height() - 2, width(), 2, palette().link());
    if (hasFocus() && window()->testAttribute(Qt::WA_KeyboardFocusChange)) {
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
    QRect line = area.adjusted(0, fontMetrics().height() + barGap, 0, 0);
    line.setHeight(fontMetrics().height() + barThickness);
    for (const CaptionBar& bar : bars_) {
        paintBar(painter, bar, line);
        line.translate(0, line.height() + barGap);
    }

    area.setRight(area.right() - badgeWidth);
    drawLine(text(), bold, 0, Qt::AlignTop, isChecked() ? QPalette::HighlightedText : QPalette::Text);
    // A few letters of it would say nothing.
    if (titleWidth + QFontMetrics(smallFont(font())).horizontalAdvance(setup_.left(12)) <= area.width())
        drawLine(setup_, font(), titleWidth, Qt::AlignTop, QPalette::PlaceholderText);
}

} // namespace posepress
