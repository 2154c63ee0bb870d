#pragma once

#include "viewers/orbit_camera.h"
#include "viewers/pane_grid.h"
#include "viewers/pose.h"

#include <QWidget>

#include <functional>
#include <memory>

class QMouseEvent;

namespace posepress {

class CharacterModel;
class PoseScene;

/// Poses of one character side by side, in panes of one size, seen through one camera.
/// Make one only where findOpenGlProblem() finds none. Files dragged onto it are offered to its top-level window.
class PoseView : public QWidget {
    Q_OBJECT

public:
    explicit PoseView(std::size_t maxPaneCount, QWidget* parent = nullptr);
    ~PoseView() override;

    /// Drops the pictures of the character before. Null for none.
    void setCharacter(std::shared_ptr<const CharacterModel> model);
    [[nodiscard]] const CharacterModel* character() const { return model_.get(); }
    /// One pane for each picture.
    void setPictures(std::vector<PanePicture> pictures);
    void setDisplay(const PoseDisplay& display);
    void setRowCount(std::size_t rowCount);
    [[nodiscard]] PaneGrid grid() const { return {std::max<std::size_t>(pictures_.size(), 1), rowCount_}; }

    void setFollowedBone(std::optional<std::size_t> bone) { followedBone_ = bone; }
    /// Carries the camera to where the followed bone is in this pose, or the point of a close-up.
    void follow(const Pose& pose);
    /// Moves the camera so that the character fills a pane in these poses. The widest few of many may reach out of it.
    void frame(std::span<const Pose> poses);
    /// Looks at a point from near enough to show a gap of this size, and rings it in each pane, until the next framing.
    void showCloseUp(const SkinPoint& point, const Pose& pose, float gapMetres);
    [[nodiscard]] const SkinPoint* closeUpPoint() const { return closeUp_ ? &closeUp_->point : nullptr; }
    void moveCamera(const std::function<void(OrbitCamera&)>& move);
    [[nodiscard]] const OrbitCamera& camera() const { return camera_; }

    /// Calls back with the next frame drawn, unless `context` is gone by then. QWidget::grab() cannot see the view.
    void capture(const QObject* context, std::function<void(const QImage&)> done);
    /// The native window that gets the view's mouse events.
    [[nodiscard]] QWindow* surface() const;

signals:
    /// The user clicked on a bone or its skin, or on nothing.
    void bonePicked(std::optional<std::size_t> bone);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    struct CloseUp {
        SkinPoint point;
        /// To go back to.
        QVector3D formerDirection;
    };

    void leaveCloseUp();
    void handleInput(QEvent& event);
    void drag(const QMouseEvent& event);
    [[nodiscard]] std::optional<std::size_t> boneAt(QPointF position) const;
    [[nodiscard]] QVector3D anchorOf(const Pose& pose) const;
    void updatePoses();
    void updateCamera();

    std::unique_ptr<PoseScene> scene_;
    std::shared_ptr<const CharacterModel> model_;
    std::vector<PanePicture> pictures_;
    PoseDisplay display_;
    OrbitCamera camera_;
    std::optional<std::size_t> followedBone_;
    /// Only for a clip that climbs or falls. Otherwise the ground would bob with every step.
    bool followsHeight_ = false;
    std::optional<CloseUp> closeUp_;
    std::size_t rowCount_ = 1;
    float boneRadiusMetres_ = 0.02F;
    QPointF lastMousePosition_;
    /// The left button is down, and the mouse has not yet moved far enough for a drag.
    bool isClicking_ = false;
};

} // namespace posepress
