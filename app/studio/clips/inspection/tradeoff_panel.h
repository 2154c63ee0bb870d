#pragma once

#include "app/document/clips/tradeoff_survey.h"
#include "app/studio/clips/inspection/inspection_panel.h"

namespace posepress {

class TradeoffChart;

/// The current clip's size against its error, for every codec. A click on a point applies its settings.
class TradeoffPanel : public InspectionPanel {
    Q_OBJECT

public:
    TradeoffPanel(ClipDocument& document, const Comparison& comparison, QWidget* parent = nullptr);

    [[nodiscard]] const TradeoffSurvey& survey() const { return survey_; }

protected:
    void refresh() override;
    void inViewChanged() override { survey_.setActive(isInView()); }

private:
    TradeoffSurvey survey_;
    TradeoffChart* chart_;
};

} // namespace posepress
