#pragma once

#include "app/document/sprites/sprite_document.h"
#include "app/studio/common/asset_workspace.h"

class QDockWidget;
class QLabel;

namespace posepress {

class QuadChart;
class SpriteFigures;
class SpriteList;
class SpritePanes;
class SpriteSourcePanel;
class SpriteTexturePanel;
class TransportBar;

class SpriteWorkspace : public AssetWorkspace {
    Q_OBJECT

public:
    SpriteWorkspace(SpriteDocument& document, QAction* openAction);

    [[nodiscard]] SpriteDocument& document() const { return document_; }

    [[nodiscard]] bool isSettled() const override;
    /// The frame with the largest error, or if there is none, with the most quads.
    void goToWorst() override;
    [[nodiscard]] ActionGroups fileActions() const override;
    [[nodiscard]] QList<Job*> jobs() override;
    [[nodiscard]] QStringList facts() const override;

private:
    void makeViews();
    void makeDocks();
    void makeMenus(QAction* openAction);
    [[nodiscard]] const sprites::SpriteSet& shownSet() const;

    void showOpened();
    void showDocument();
    /// A row of the list of animations, whose first is all frames.
    void chooseAnimation(std::size_t row);
    void showSteps();
    void showTime();
    void showSelectedChunk();
    /// In the animation that is shown if it has the frame, and otherwise in the first that does.
    void goToFrame(std::uint32_t frame);

    void askToExport();
    void exportTo(const std::filesystem::path& folder);

    SpriteDocument& document_;
    SpritePanes* panes_;
    SpriteSourcePanel* sourcePanel_;
    SpriteTexturePanel* texturePanel_;
    SpriteList* animations_;
    SpriteList* chunkFrames_;
    QLabel* chunkFacts_;
    SpriteFigures* figures_;
    TransportBar* transport_;
    QuadChart* chart_;
    Notice* guessNotice_;
    QAction* export_;
    QDockWidget* sourceDock_ = nullptr;
    QDockWidget* figuresDock_ = nullptr;
    QDockWidget* chunkDock_ = nullptr;

    std::size_t animationRow_ = 1;
    /// The frames that the clock goes through.
    std::vector<std::uint32_t> steps_;
    std::optional<std::size_t> shownStep_;
    /// In order.
    std::vector<std::uint32_t> framesUsingChunk_;
    std::filesystem::path lastExport_;
};

} // namespace posepress
