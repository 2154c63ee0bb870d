#pragma once

#include "app/studio/clips/inspection/inspection_panel.h"

namespace posepress {

class BarTable;

/// Where the chosen codec's bytes go, by bone and channel.
class BytesPanel : public InspectionPanel {
    Q_OBJECT

public:
    BytesPanel(const ClipDocument& document, const Comparison& comparison, QWidget* parent = nullptr);

protected:
    void refresh() override;

private:
    BarTable* table_;
    std::weak_ptr<const CodecResult> shownResult_;
};

} // namespace posepress
