#pragma once

#include "app/studio/sprites/sprite_scenes.h"

#include <QWidget>

#include <array>

namespace posepress {

class PaneCaption;

/// The views of the sprite workspace in a row, and the commands that change how they look.
class SpritePanes : public QWidget {
    Q_OBJECT

public:
    enum class Mode : std::uint8_t { Compare, Atlas, Sheet };

    explicit SpritePanes(SpriteDocument& document);

    /// Takes up the document's latest source and result. showFrame() must follow.
    void showDocument();
    /// Fitting shows all of these frames.
    void setFittedFrames(std::vector<std::uint32_t> frames);
    void showFrame(std::uint32_t frame, std::uint32_t frameBefore);
    /// Of the project's sources.
    void showSheet(std::size_t source);
    void setMode(Mode mode);
    void showMipLevel(int level);
    void selectChunk(std::optional<std::uint32_t> chunk);
    void fit();

    [[nodiscard]] const SpriteScenes& scenes() const { return scenes_; }
    [[nodiscard]] const QList<QAction*>& modeActions() const { return modeActions_; }
    [[nodiscard]] const QList<QAction*>& zoomActions() const { return zoomActions_; }
    [[nodiscard]] const QList<QAction*>& displayActions() const { return displayActions_; }
    [[nodiscard]] const QList<QAction*>& overlayActions() const { return overlayActions_; }
    [[nodiscard]] ChunkLegend* legend() const { return legend_; }

signals:
    void modeChanged(posepress::SpritePanes::Mode mode);
    void chunkSelected();
    /// The user clicked a cell of the sheet, which is this frame.
    void framePicked(std::uint32_t frame);

private:
    struct Pane {
        QWidget* column = nullptr;
        PaneCaption* caption = nullptr;
        SpriteView* view = nullptr;
    };

    Pane addPane(const char* id, const QString& title, int stretch);
    [[nodiscard]] std::array<SpriteView*, 3> frameViews() const;
    /// The one that the zoom commands act on.
    [[nodiscard]] SpriteView& mainView() const;
    void makeModeActions();
    void makeDisplayActions();
    void makeOverlayActions();
    void refresh();
    void showCaptions();
    void showDifferenceCaption();
    void showExtent();
    void markSheet();
    void pickCell(QPointF place);

    SpriteDocument& document_;
    SpriteScenes scenes_;
    Mode mode_ = Mode::Compare;
    std::vector<std::uint32_t> fittedFrames_;
    std::size_t sheetSource_ = 0;
    /// Without the mark on the frame that is shown.
    SpriteView::Scene sheetScene_;
    std::optional<std::uint32_t> firstFrameOfSheet_;
    Pane sheet_;
    Pane atlas_;
    Pane original_;
    Pane rebuilt_;
    Pane difference_;
    ChunkLegend* legend_;
    ChunkLegend* errorLegend_;
    QList<QAction*> modeActions_;
    QList<QAction*> zoomActions_;
    QList<QAction*> displayActions_;
    QList<QAction*> overlayActions_;
};

} // namespace posepress
