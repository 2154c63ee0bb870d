#pragma once

#include "viewers/orbit_camera.h"
#include "viewers/pose.h"

#include <QWidget>

#include <functional>
#include <memory>

class QMouseEvent;

namespace posepress {

class CharacterModel;
class PoseScene;

/// Poses of one character side by side, in panes of equal width, seen through one camera.
/// Make one only where findOpenGlProblem() finds none. Files dragged onto it are offered to its top-level window.
class PoseView : public QWidget {
    Q_OBJECT

public:
    /// The ramp has 2 to 16 evenly spaced colours.
    PoseView(std::size_t maxPaneCount, std::span<const QColor> heatRamp, QWidget* parent = nullptr);
    ~PoseView() override;

    /// Drops the pictures of the character before. Null for none.
    void setCharacter(std::shared_ptr<const CharacterModel> model);
    [[nodiscard]] const CharacterModel* character() const { return model_.get(); }
    /// One pane for each picture.
    void setPictures(std::vector<PanePicture> pictures);
    void setDisplay(const PoseDisplay& display);

    void setFollowedBone(std::optional<std::size_t> bone) { followedBone_ = bone; }
    /// Carries the camera over the ground to where the followed bone is in this pose.
    void follow(const Pose& pose);
    /// Moves the camera so that each of these poses would fit a pane.
    void frame(std::span<const Pose> poses);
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
    float boneRadiusMetres_ = 0.02F;
    QPointF lastMousePosition_;
    /// The left button is down, and the mouse has not yet moved far enough for a drag.
    bool isClicking_ = false;
};

} // namespace posepress
