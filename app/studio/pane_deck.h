#pragma once

#include "app/document/job.h"
#include "codec/skeletal/settings.h"
#include "viewers/pose.h"

#include <QWidget>

class QHBoxLayout;

namespace posepress {

class ClipDocument;
class Comparison;
class Library;
class LossControls;
class PaneCaption;
class PlaybackClock;
class PoseView;
class ShownErrors;

/// The viewport: a captioned pane for the original and one for each lossy codec, all at the clock's time.
class PaneDeck : public QWidget {
    Q_OBJECT

public:
    PaneDeck(ClipDocument& document, const Comparison& comparison, const ShownErrors& errors,
             const PlaybackClock& clock, QWidget* parent = nullptr);

    /// Each shows or hides a pane.
    [[nodiscard]] QList<QAction*> paneActions() const;
    [[nodiscard]] QList<QAction*> displayActions() const;
    [[nodiscard]] QList<QAction*> cameraActions() const { return {frame_, follow_}; }
    /// A toolbar takes it over.
    [[nodiscard]] QWidget* exaggerationBox() const;
    /// Whether the panes have the clip's character.
    [[nodiscard]] bool isSettled() const { return !characterJob_.isRunning(); }

    /// Call it when the comparison has another clip.
    void showClip();
    void setSelectedRow(std::optional<std::size_t> row);

signals:
    void rowPicked(std::optional<std::size_t> row);

private:
    struct Pane {
        /// Nothing for the original.
        std::optional<Codec> codec;
        PaneCaption* caption;
        QAction* toggle;
    };

    void makeActions();
    [[nodiscard]] QWidget* makeView();
    void addPane(std::optional<Codec> codec, const QString& title, const QString& summary);
    [[nodiscard]] PanePicture pictureFor(const Pane& pane, const PanePicture& original) const;
    /// Whether there is a view, and it has the character of the comparison's clip.
    [[nodiscard]] bool canDraw() const;
    void loadCharacter();
    void showCharacter();

    void updatePanes();
    void updateCaptions();
    void updateDisplay();
    void updatePoses();
    void updateFollowing();
    void frameClip();

    ClipDocument& document_;
    const Comparison& comparison_;
    const ShownErrors& errors_;
    const PlaybackClock& clock_;
    LossControls* loss_;
    QHBoxLayout* captions_;
    std::vector<Pane> panes_;
    /// Null without OpenGL.
    PoseView* view_ = nullptr;
    /// As the user wants it. Where there is no mesh to see, the bones are shown regardless.
    PoseDisplay display_;
    Job characterJob_;
    /// Tells a new character from another clip of the same.
    std::weak_ptr<const Library> shownLibrary_;

    QAction* showMesh_ = nullptr;
    QAction* showBones_ = nullptr;
    QAction* showHeat_ = nullptr;
    QAction* frame_ = nullptr;
    QAction* follow_ = nullptr;
};

} // namespace posepress
