#include "viewers/pose_view.h"

#include "viewers/pose_scene.h"
#include "viewers/vector_math.h"

#include <QMouseEvent>
#include <QVBoxLayout>
#include <QWindow>

namespace posepress {
namespace {

constexpr float boneRadiusPerSubjectRadius = 0.028F;
constexpr float zoomStepsPerPaneHeight = 12;

} // namespace

PoseView::PoseView(std::size_t maxPaneCount, std::span<const QColor> heatRamp, QWidget* parent)
    : QWidget(parent), scene_(std::make_unique<PoseScene>(maxPaneCount, heatRamp)) {
    QWidget* container = createWindowContainer(surface(), this);
    container->installEventFilter(this);
    surface()->installEventFilter(this);

    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->addWidget(container);
    setMinimumSize(240, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

PoseView::~PoseView() {
    surface()->removeEventFilter(this);
}

void PoseView::setCharacter(std::shared_ptr<const Asset> asset) {
    if (model_ && &model_->asset() == asset.get())
        return;
    model_ = asset ? std::make_unique<CharacterModel>(std::move(asset)) : nullptr;
    if (model_)
        scene_->setCharacter(*model_);
    followedBone_.reset();
    setPoses({});
}

void PoseView::setPoses(std::vector<Pose> poses) {
    poses_ = std::move(poses);
    updatePoses();
    updateCamera();
}

void PoseView::setDisplay(const PoseDisplay& display) {
    display_ = display;
    updatePoses();
}

void PoseView::follow(const Pose& pose) {
    camera_.setAnchor(anchorOf(pose));
    updateCamera();
}

void PoseView::frame(std::span<const Pose> poses) {
    if (!model_)
        return;
    std::vector<QVector3D> points;
    float smallestRadius = std::numeric_limits<float>::max();
    for (const Pose& pose : poses) {
        const std::vector<QVector3D> outline = model_->outline(pose);
        for (const QVector3D& point : outline)
            points.push_back(point - anchorOf(pose));
        // Bones are sized by the body, not by the ground that it covers.
        camera_.frame(outline);
        smallestRadius = std::min(smallestRadius, camera_.subjectRadiusMetres());
        boneRadiusMetres_ = smallestRadius * boneRadiusPerSubjectRadius;
    }
    camera_.frame(points);
    updatePoses();
    updateCamera();
}

void PoseView::capture(const QObject* context, std::function<void(const QImage&)> done) {
    scene_->capture(context, std::move(done));
}

QWindow* PoseView::surface() const {
    return scene_->window();
}

bool PoseView::eventFilter(QObject* watched, QEvent* event) {
    switch (event->type()) {
    case QEvent::DragEnter:
    case QEvent::DragMove:
    case QEvent::Drop:
        // The container would pass these to the 3D window, where they end.
        static_cast<QObject*>(window())->event(event);
        return true;
    case QEvent::Expose:
        updatePoses();
        return false;
    default:
        if (watched->isWindowType())
            steerCamera(*event);
        return false;
    }
}

void PoseView::steerCamera(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        lastMousePosition_ = static_cast<QMouseEvent&>(event).position();
        return;
    case QEvent::MouseMove:
        drag(static_cast<QMouseEvent&>(event));
        break;
    case QEvent::Wheel:
        camera_.zoom(static_cast<float>(static_cast<QWheelEvent&>(event).angleDelta().y()) /
                     float{QWheelEvent::DefaultDeltasPerStep});
        break;
    case QEvent::Resize:
        break;
    default:
        return;
    }
    updateCamera();
}

void PoseView::drag(const QMouseEvent& event) {
    const QPointF step = (event.position() - lastMousePosition_) / height();
    lastMousePosition_ = event.position();

    const bool left = event.buttons().testFlag(Qt::LeftButton);
    if (event.buttons().testFlag(Qt::MiddleButton) || (left && event.modifiers().testFlag(Qt::ShiftModifier)))
        camera_.pan(step);
    else if (event.buttons().testFlag(Qt::RightButton))
        camera_.zoom(static_cast<float>(step.x() + step.y()) * zoomStepsPerPaneHeight);
    else if (left)
        camera_.orbit(step);
}

QVector3D PoseView::anchorOf(const Pose& pose) const {
    // Following the height too would make the ground bob with every step.
    return followedBone_ ? positionOf(pose.world[*followedBone_]) * QVector3D(1, 0, 1) : camera_.anchor();
}

void PoseView::updatePoses() {
    // Qt3D keeps every upload until it next draws, so a minimized window that plays on would fill the memory.
    if (model_ && !poses_.empty() && surface()->isExposed())
        scene_->showPoses(*model_, poses_, display_, boneRadiusMetres_);
    else
        scene_->showNothing();
}

void PoseView::updateCamera() {
    const auto paneCount = static_cast<float>(std::max<std::size_t>(poses_.size(), 1));
    camera_.setAspect(static_cast<float>(width()) / paneCount / static_cast<float>(height()));
    scene_->setCamera(camera_);
}

} // namespace posepress
