#pragma once

#include "app/studio/common/error_timeline.h"

namespace posepress {

class EventLane;
class PackPreview;
struct PackDiff;

/// The playback controls and a clip's events, under the heatmap of a comparison or else a plain ruler.
class PackTimeline : public ErrorTimeline {
    Q_OBJECT

public:
    PackTimeline(const PackPreview& preview, PlaybackClock& clock);

    /// Shows only the parts that have something to say about these sides.
    void arrangeFor(const PackDiff& diff);

private:
    void showClip();

    const PackPreview& preview_;
    TimeView* ruler_;
    EventLane* heatmapEvents_;
    EventLane* rulerEvents_;
};

} // namespace posepress
