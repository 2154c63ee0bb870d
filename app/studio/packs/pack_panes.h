#pragma once

#include "app/studio/clips/character_panes.h"
#include "widgets/heat_scale.h"

namespace posepress {

class PackPreview;

/// The viewport for a pack: one pane, or the reference beside the candidate, which is coloured by its error.
class PackPanes : public CharacterPanes {
    Q_OBJECT

public:
    PackPanes(const PackPreview& preview, const PlaybackClock& clock, QWidget* parent = nullptr);

    void setScale(const HeatScale& scale);

protected:
    [[nodiscard]] const SampledClip* sampled() const override;
    [[nodiscard]] Measure measure() const override { return Measure::Seen; }
    [[nodiscard]] std::vector<PanePicture> pictures(const PanePicture& original) const override;
    void updateCaptions() override;

private:
    [[nodiscard]] Pose candidatePose(runtime::Playhead playhead) const;

    const PackPreview& preview_;
    HeatScale scale_;
    PaneCaption* firstCaption_;
    PaneCaption* secondCaption_;
};

} // namespace posepress
