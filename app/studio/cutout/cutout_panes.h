#pragma once

#include "app/studio/cutout/cutout_stage.h"
#include "viewers/cutout/cutout_view.h"
#include "widgets/heat_scale.h"

namespace posepress {

class PaneCaption;
struct Command;

/// The original beside the compressed rig, with one camera, and the commands for how they are drawn.
class CutoutPanes : public QWidget {
    Q_OBJECT

public:
    explicit CutoutPanes(QWidget* parent = nullptr);

    /// Without a result the panes are empty.
    void setRig(const CutoutDocument::Built& built, std::size_t animation, const PropChoices& props);
    void setTime(double seconds, std::size_t frame);
    void setScale(const HeatScale& scale);
    void setSelection(std::optional<std::size_t> bone, const std::optional<QString>& marker);
    /// The camera then keeps each animation in view, until the user moves it.
    void frameAll();

    [[nodiscard]] QAction* frameAction() const { return frameAction_; }
    [[nodiscard]] const QList<QAction*>& displayActions() const { return displayActions_; }
    [[nodiscard]] QAction* makeCameraMenu();
    [[nodiscard]] QWidget* makeExaggerationBox();

signals:
    void bonePicked(std::optional<std::size_t> bone);
    void markerPicked(const QString& name);

private:
    struct Pane {
        PaneCaption* caption = nullptr;
        CutoutView* view = nullptr;
        std::unique_ptr<CutoutStage> stage = nullptr;
    };

    QAction* addToggle(const Command& command, bool& isOn);
    void showCaptions(const cutout::Settings& settings);
    void colourByError(const CutoutPicture& exact, CutoutPicture& picture) const;
    void draw();

    Pane original_, compressed_;
    std::shared_ptr<const cutout::CompressedCutout> result_;
    std::size_t animation_ = 0;
    double seconds_ = 0;
    std::size_t frame_ = 0;
    HeatScale scale_;
    CutoutView::Layers layers_;
    bool coloursByError_ = false;
    bool showsGhost_ = false;
    double exaggeration_ = 1;
    bool isCameraFree_ = false;
    QAction* frameAction_;
    QList<QAction*> displayActions_;
};

} // namespace posepress
