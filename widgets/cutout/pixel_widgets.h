#pragma once

#include "widgets/clip_list.h"
#include "widgets/heat_legend.h"
#include "widgets/heatmap.h"

/// The widgets of clips, for errors that are in pixels and not in millimetres.
namespace posepress {

[[nodiscard]] QString formatPx(double px);

class PixelHeatmap : public Heatmap {
protected:
    [[nodiscard]] QString describe(QPoint position) const override;
};

class PixelLegend : public HeatLegend {
protected:
    void paintEvent(QPaintEvent* event) override;
};

class PixelClipList : public ClipList {
public:
    PixelClipList();
};

} // namespace posepress
