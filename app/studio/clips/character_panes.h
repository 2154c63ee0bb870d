#pragma once

#include "app/document/common/job.h"
#include "app/studio/clips/pane_content.h"

#include <QWidget>

class QGridLayout;

namespace posepress {

class Library;
class Notice;
class PaneCaption;
class PlaybackClock;
class PoseView;
struct Looks;
struct SampledClip;
struct WorstVertex;

/// Captioned panes that show one clip's character at the clock's time, through one camera. Subclasses say what is in
/// them.
class CharacterPanes : public QWidget {
    Q_OBJECT

public:
    [[nodiscard]] QList<QAction*> displayActions() const { return displayActions_; }
    [[nodiscard]] QList<QAction*> cameraActions() const { return {frame_, follow_}; }
    /// A menu of the keys that move the camera.
    [[nodiscard]] QAction* cameraMenu() const { return cameraMenu_; }
    /// A new menu that hides meshes.
    [[nodiscard]] QAction* newMeshMenu();
    /// It is enabled for a clip with root motion.
    [[nodiscard]] QAction* travelAction() const { return travel_; }
    /// A toolbar takes it over.
    [[nodiscard]] QWidget* exaggerationBox() const { return exaggerationBox_; }
    /// Whether the panes have the clip's character.
    [[nodiscard]] bool isSettled() const { return !characterJob_.isRunning(); }

    /// Call it when there is another clip.
    void showClip();
    void setSelectedRow(std::optional<std::size_t> row);
    /// While the recipe ignores meshes, those are hidden in their place. A new character starts without its spare
    /// props.
    [[nodiscard]] const SubmeshNames& hiddenMeshes() const { return hiddenMeshes_; }
    void setHiddenMeshes(SubmeshNames names);
    /// With the ghost, and with its mesh even if that is hidden, until the next framing.
    void showCloseUp(const WorstVertex& worst);

signals:
    /// Also for another clip.
    void meshesChanged();
    void rowPicked(std::optional<std::size_t> row);

protected:
    CharacterPanes(std::size_t maxPaneCount, const PlaybackClock& clock, QWidget* parent);

    /// Null for none.
    [[nodiscard]] virtual const SampledClip* sampled() const = 0;
    /// It says what the original is between frames.
    [[nodiscard]] virtual Measure measure() const { return Measure::Shell; }
    /// One for each pane that is shown.
    [[nodiscard]] virtual std::vector<PanePicture> pictures(const PanePicture& original) const = 0;
    virtual void updateCaptions() = 0;
    void updatePoses();

    /// Call it after showing or hiding captions. The panes go into two rows where that makes the character larger.
    void arrangePanes();
    void resizeEvent(QResizeEvent* event) override;

    PaneCaption* addCaption(const QString& title, const QString& summary);
    [[nodiscard]] runtime::Playhead playhead() const;
    [[nodiscard]] std::optional<std::size_t> selectedRow() const { return display_.selectedRow; }
    [[nodiscard]] const LossDisplay& lossDisplay() const { return loss_; }
    [[nodiscard]] bool showsHeat() const { return showsHeat_; }
    /// Empty while errors have their true size.
    [[nodiscard]] QString exaggerationBadge() const;

private:
    void makeActions();
    [[nodiscard]] QWidget* makeView(std::size_t maxPaneCount);
    /// Whether there is a view, and it has the clip's character.
    [[nodiscard]] bool canDraw() const;
    void loadCharacter();
    void showCharacter();

    void updateDisplay();
    void updateFollowing();
    void frameClip();

    const PlaybackClock& clock_;
    LossDisplay loss_;
    bool showsHeat_ = true;
    bool isTravelling_ = false;
    QWidget* exaggerationBox_ = nullptr;
    QGridLayout* grid_;
    QList<PaneCaption*> captions_;
    Notice* plainParts_;
    /// The view, or the message in its place.
    QWidget* middle_ = nullptr;
    /// The width over the height of the character, when it was first framed.
    float characterAspect_ = 0;
    /// Null without OpenGL.
    PoseView* view_ = nullptr;
    /// As the user wants it. Where there is no mesh to see, the bones are shown regardless.
    PoseDisplay display_;
    Job characterJob_;
    /// Files that borrow one mesh share them.
    std::shared_ptr<const Looks> looks_;
    std::string meshFile_;
    SubmeshNames hiddenMeshes_;
    bool isGhostForCloseUp_ = false;
    /// Tells a new character from another clip, or another recipe, of the same.
    std::shared_ptr<const Library> shownLibrary_;

    QAction* showMesh_ = nullptr;
    QAction* showBones_ = nullptr;
    QAction* showTextures_ = nullptr;
    QAction* showGhost_ = nullptr;
    QList<QAction*> displayActions_;
    QAction* cameraMenu_ = nullptr;
    QAction* frame_ = nullptr;
    QAction* follow_ = nullptr;
    QAction* travel_ = nullptr;
};

} // namespace posepress
