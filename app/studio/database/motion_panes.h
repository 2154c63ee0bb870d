#pragma once

#include "app/studio/clips/character_panes.h"
#include "widgets/heat_scale.h"

namespace posepress {

class MotionPreview;
struct DecodedMotion;
namespace database {
class MotionPlayer;
}

/// The viewport for a database: a motion as it was read, beside the same as the runtime decodes it.
class MotionPanes : public CharacterPanes {
    Q_OBJECT

public:
    MotionPanes(MotionPreview& preview, const PlaybackClock& clock, QWidget* parent = nullptr);
    ~MotionPanes() override;

    /// They switch the last steps of decoding.
    [[nodiscard]] QList<QAction*> finishingActions() const { return {plantFeet_, mergeWindows_}; }
    void setScale(const HeatScale& scale);

protected:
    [[nodiscard]] const SampledClip* sampled() const override;
    [[nodiscard]] std::vector<PanePicture> pictures(const PanePicture& original) const override;
    void updateCaptions() override;

private:
    void showMotion(bool isAnotherOriginal);
    [[nodiscard]] std::vector<Vec3> decodedTrail() const;

    const MotionPreview& preview_;
    HeatScale scale_;
    /// Keeps the bytes that the player reads.
    std::shared_ptr<const DecodedMotion> decoded_;
    std::unique_ptr<database::MotionPlayer> player_;
    PaneCaption* originalCaption_;
    PaneCaption* decodedCaption_;
    QAction* plantFeet_ = nullptr;
    QAction* mergeWindows_ = nullptr;
};

} // namespace posepress
