#include "app/studio/clips/inspection/tradeoff_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/studio/clips/pane_content.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/layouts.h"
#include "widgets/tradeoff_chart.h"

namespace posepress {

TradeoffPanel::TradeoffPanel(ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : InspectionPanel(document, comparison, parent), survey_(document, comparison), chart_(new TradeoffChart) {
    stackIn(this, {chart_});
    connect(&survey_, &TradeoffSurvey::changed, this, &TradeoffPanel::refreshIfInView);
    connect(chart_, &TradeoffChart::pointPicked, this, [this, &document](std::size_t curve, std::size_t point) {
        if (const std::vector<TradeoffPoint> points = survey_.points(codecs()[curve].codec); point < points.size())
            document.changeSettings(tr("Settings from the Chart"), points[point].settings);
    });
}

void TradeoffPanel::refresh() {
    std::vector<ChartCurve> curves;
    for (const CodecInfo& info : codecs()) {
        ChartCurve& curve = curves.emplace_back(ChartCurve{toQString(info.title), {}});
        for (const TradeoffPoint& point : survey_.points(info.codec))
            curve.points.push_back({point.bytes, point.maxErrorMm, setupText(point.settings)});
        if (const std::shared_ptr<const CodecResult>& result = comparison().result(info.codec)) {
            const ClipFigures& figures = result->compressed.figures;
            curve.current = {figures.bytes, figures.error.maxMm, setupText(result->settings)};
            curve.isChosen = result == chosenResult();
        }
    }
    chart_->setCurves(std::move(curves));
    const std::size_t pending = comparison().sampled() ? survey_.pendingCount() : 0;
    chart_->setStatus(pending > 0 ? tr("%1 more to come…").arg(pending) : tr("Click a point"));
}

} // namespace posepress
