#include "app/studio/database/methods_panel.h"

#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"
#include "widgets/tradeoff_chart.h"

#include <QComboBox>
#include <QPushButton>

namespace posepress {
namespace {

using namespace database;

enum Measure { Bones, Skin };

constexpr int chartWidthInCharacters = 88;

} // namespace

MethodsPanel::MethodsPanel(DatabaseDocument& document, MethodSurvey& survey, QWidget* parent)
    : QWidget(parent), document_(document), survey_(survey), verdict_(plainLabel({})),
      resume_(new QPushButton(tr("Compare"))), measure_(new QComboBox), chart_(new TradeoffChart) {
    verdict_->setObjectName("verdict");
    verdict_->setWordWrap(true);
    verdict_->setMinimumWidth(1);
    verdict_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    resume_->setObjectName("resumeComparing");
    resume_->setFocusPolicy(Qt::TabFocus);
    measure_->setObjectName("chartMeasure");
    measure_->setAccessibleName(tr("Error shown in the chart"));
    measure_->setFocusPolicy(Qt::TabFocus);
    measure_->addItems({tr("Bone RMS"), tr("Skin RMS")});
    measure_->setToolTip(tr("Chart the error of points around the bones, or of the mesh's skinned vertices. The "
                            "verdict is about the bones."));
    chart_->setAccessibleName(tr("Size against RMS error for each method"));

    stackIn(this, {rowOf({verdict_, resume_, measure_}, verdict_, {8, 3, 6, 3}), chart_}, chart_);

    connect(resume_, &QPushButton::clicked, &survey, &MethodSurvey::resume);
    connect(measure_, &QComboBox::currentIndexChanged, this, &MethodsPanel::showCurves);
    connect(&survey, &MethodSurvey::changed, this, &MethodsPanel::showVerdict);
    connect(&survey, &MethodSurvey::changed, this, &MethodsPanel::showCurves);
    connect(chart_, &TradeoffChart::pointPicked, this, [this, &document](std::size_t /*curve*/, std::size_t point) {
        document.edit(tr("Quality from the Chart"),
                      [rmsMm = qualitiesMm_[point]](DatabaseProject& project) { project.settings.rmsMm = rmsMm; });
    });
}

QSize MethodsPanel::sizeHint() const {
    return {chartWidthInCharacters * fontMetrics().averageCharWidth(), QWidget::sizeHint().height()};
}

void MethodsPanel::showVerdict() {
    QString text = toQString(survey_.verdict());
    if (survey_.isPaused() && !survey_.failure().isEmpty())
        text = tr("The methods cannot be compared: %1").arg(survey_.failure());
    else if (text.isEmpty() && document_.built().result)
        text = survey_.isPaused() ? tr("Comparing was cancelled.")
                                  : tr("Measuring the adaptive codec and frame subsampling…");
    verdict_->setText(text);
    resume_->setVisible(survey_.isPaused());
}

void MethodsPanel::showCurves() {
    const database::CompressedDatabase* result = document_.built().result.get();
    const bool hasSkin = result && !result->errors.skinMm.isEmpty();
    measure_->setVisible(hasSkin);
    qualitiesMm_.clear();
    if (!result) {
        chart_->setCurves({});
        return;
    }

    const bool showsSkin = hasSkin && measure_->currentIndex() == Skin;
    const auto chartPoint = [&](const MethodPoint& point) {
        return ChartPoint{point.bytes, (showsSkin ? point.errors.skinMm : point.errors.rmsMm).value(),
                          tr("%1 (worst bone %2)").arg(setupOf(point), formatMm(point.errors.worstMm))};
    };
    const std::vector<MethodPoint> points = survey_.points();
    std::vector<ChartCurve> curves;
    for (const Method method : {Method::Subsampling, Method::Adaptive, Method::Database}) {
        ChartCurve& curve = curves.emplace_back(ChartCurve{toQString(titleOf(method)), {}});
        curve.isChosen = curve.isPickable = method == Method::Database;
        for (const MethodPoint& point : points) {
            if (point.method == method)
                curve.points.push_back(chartPoint(point));
            if (point.method == method && curve.isPickable)
                qualitiesMm_.push_back(point.setting);
        }
    }
    const ChartPoint current = chartPoint(pointOf(*result));
    curves.back().current = current;
    chart_->setCurves(std::move(curves));
    // Keeping every frame has no error at all.
    chart_->setLeastErrorMm(std::max(current.errorMm / 8, 0.001));
    chart_->setErrorName(showsSkin ? tr("skin RMS") : tr("RMS"));
    chart_->setStatus(survey_.isRunning() ? tr("More to come…")
                      : showsSkin         ? tr("Skin RMS by size")
                                          : tr("RMS error by size"));
}

QString MethodsPanel::setupOf(const MethodPoint& point) const {
    if (point.method == Method::Subsampling)
        return point.setting > 1 ? tr("to 1 frame in %1").arg(point.setting) : tr("with every frame");
    return (point.method == Method::Adaptive ? tr("within %1 mm") : tr("at a quality of %1 mm"))
        .arg(point.setting, 0, 'g', 3);
}

} // namespace posepress
