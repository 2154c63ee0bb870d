#pragma once

#include "app/document/cutout/cutout_document.h"
#include "app/studio/common/asset_workspace.h"
#include "widgets/heat_scale.h"

class QPushButton;

namespace posepress {

class ClipList;
class ErrorGrid;
class HeatLegend;
class ErrorTimeline;
class EventLane;
class MarkersPanel;
class CutoutPanes;
class SkeletonTree;

/// Where a 2D rig is compared with its compressed self, given markers, and exported.
class CutoutWorkspace : public AssetWorkspace {
    Q_OBJECT

public:
    CutoutWorkspace(CutoutDocument& document, QAction* openAction, QWidget* parent = nullptr);

    [[nodiscard]] CutoutDocument& document() const { return document_; }

    void goToWorst() override;
    [[nodiscard]] ActionGroups fileActions() const override { return {{exportAction_}}; }
    [[nodiscard]] QStringList facts() const override;

private:
    void makeDocks();
    [[nodiscard]] QWidget* makeAnimationsPanel();
    void makeMenus();
    void connectViews();

    /// Null without a result, or for a rig without animations.
    [[nodiscard]] const cutout::AnimationFigures* figures() const;
    void showResult();
    void showAnimations();
    void showStatuses();
    void showAnimation();
    void showColours();
    void showTime();
    void selectBone(std::optional<std::size_t> bone);

    void keepSelectedAnimations();

    CutoutDocument& document_;
    CutoutPanes* panes_;
    ClipList* animations_;
    QPushButton* takeAll_;
    SkeletonTree* skeleton_;
    MarkersPanel* markers_;
    ErrorTimeline* timeline_;
    EventLane* events_;
    HeatLegend* legend_;
    QAction* exportAction_;

    HeatScale scale_{0.01, ErrorUnit::Pixels};
    QStringList animationNames_;
    std::size_t animation_ = 0;
    std::optional<std::size_t> selectedBone_;
    bool areMarkersInView_ = false;
    std::optional<std::string> shownArmature_;
    std::size_t shownFrameCount_ = 0;
    std::shared_ptr<const ErrorGrid> grid_;
    std::vector<std::string> shownWarnings_;
};

} // namespace posepress
