#include "widgets/prepare/time_lane.h"

#include "widgets/text.h"
#include "widgets/theme.h"
#include "widgets/time_view.h"

#include <QHelpEvent>
#include <QPainter>
#include <QToolTip>

namespace posepress {
namespace {

/// Handles and markers at the ends reach this far out of the track.
constexpr int overhangPixels = 8;
constexpr int titleGapPixels = 14;

} // namespace

TimeLane::TimeLane(const TimeView& view, const QString& title) : view_(view) {
    setAccessibleName(title);
    setFont(smallFont(font()));
    setFixedHeight(fontMetrics().height() + 4);
    setMouseTracking(true);
    connect(&view, &TimeView::framesChanged, this, qOverload<>(&QWidget::update));
}

void TimeLane::setPlayhead(double frame) {
    playheadFrame_ = frame;
    update();
}

double TimeLane::xOf(double frame) const {
    return track().left() + view_.frameAxis().centreOf(frame);
}

QRect TimeLane::track() const {
    return {view_.cellArea().left(), 0, view_.cellArea().width(), height() - 2};
}

std::size_t TimeLane::frameAt(int x) const {
    const CellRange frames = view_.frameAxis().cellsAt(x - track().left());
    return x >= track().right() ? frames.end - 1 : frames.first;
}

std::size_t TimeLane::frameCount() const {
    return view_.frames().total();
}

bool TimeLane::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip || frameCount() == 0)
        return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    QToolTip::showText(help->globalPos(), plainToolTip(describe(help->pos())), this);
    return true;
}

void TimeLane::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), palette().base());
    if (frameCount() == 0)
        return;
    painter.setPen(palette().color(hasFocus() ? QPalette::Link : QPalette::PlaceholderText));
    painter.drawText(QRect(0, 0, track().left() - titleGapPixels, track().height()), Qt::AlignRight | Qt::AlignVCenter,
                     accessibleName());
    painter.fillRect(track(), palette().window());
    painter.setClipRect(track().adjusted(-overhangPixels, 0, overhangPixels, 0));
    painter.fillRect(static_cast<int>(xOf(playheadFrame_)), 0, 1, height(), palette().midlight());
    painter.setRenderHint(QPainter::Antialiasing);
    paintLane(painter);
}

} // namespace posepress
