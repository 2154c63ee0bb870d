#include "viewers/pose_view.h"

#include "viewers/picking.h"
#include "viewers/pose_scene.h"
#include "viewers/vector_math.h"

#include <QMouseEvent>
#include <QVBoxLayout>
#include <QWindow>
#include <QtMath>

namespace posepress {
namespace {

constexpr float boneRadiusPerSubjectRadius = 0.028F;
constexpr float zoomStepsPerPaneHeight = 12;
constexpr double clickSlackPixels = 4;
constexpr float boneReachPixels = 9;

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

void PoseView::setCharacter(std::shared_ptr<const CharacterModel> model) {
    model_ = std::move(model);
    if (model_)
        scene_->setCharacter(*model_);
    followedBone_.reset();
    setPictures({});
}

void PoseView::setPictures(std::vector<PanePicture> pictures) {
    pictures_ = std::move(pictures);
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
            handleInput(*event);
        return false;
    }
}

void PoseView::handleInput(QEvent& event) {
    switch (event.type()) {
    case QEvent::MouseButtonPress:
        lastMousePosition_ = static_cast<QMouseEvent&>(event).position();
        isClicking_ = static_cast<QMouseEvent&>(event).buttons() == Qt::LeftButton;
        return;
    case QEvent::MouseButtonRelease:
        if (std::exchange(isClicking_, false) && model_ && !pictures_.empty())
            emit bonePicked(boneAt(lastMousePosition_));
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
    if (isClicking_ && (event.position() - lastMousePosition_).manhattanLength() <= clickSlackPixels)
        return;
    isClicking_ = false;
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

std::optional<std::size_t> PoseView::boneAt(QPointF position) const {
    const auto paneCount = static_cast<double>(pictures_.size());
    const double paneWidth = width() / paneCount;
    const double pane = std::clamp(std::floor(position.x() / paneWidth), 0.0, paneCount - 1);
    const Ray ray = camera_.rayThrough((position - QPointF((pane + 0.5) * paneWidth, height() / 2.0)) / height());
    const Pose& pose = pictures_[static_cast<std::size_t>(pane)].pose;

    // Bones first, as they are drawn through the mesh.
    const float radiansPerPixel = qDegreesToRadians(OrbitCamera::fieldOfViewDegrees) / static_cast<float>(height());
    const std::optional<std::size_t> bone =
        display_.showsBones ? pickOnBones(*model_, pose, ray, boneReachPixels * radiansPerPixel) : std::nullopt;
    return bone || !display_.showsMesh ? bone : pickOnSkin(*model_, pose, ray);
}

QVector3D PoseView::anchorOf(const Pose& pose) const {
    // Following the height too would make the ground bob with every step.
    return followedBone_ ? positionOf(pose.world[*followedBone_]) * QVector3D(1, 0, 1) : camera_.anchor();
}

void PoseView::updatePoses() {
    // Qt3D keeps every upload until it next draws, so a minimized window that plays on would fill the memory.
    if (model_ && !pictures_.empty() && surface()->isExposed())
        scene_->showPictures(*model_, pictures_, display_, boneRadiusMetres_);
    else
        scene_->showNothing();
}

void PoseView::updateCamera() {
    const auto paneCount = static_cast<float>(std::max<std::size_t>(pictures_.size(), 1));
    camera_.setAspect(static_cast<float>(width()) / paneCount / static_cast<float>(height()));
    scene_->setCamera(camera_);
}

} // namespace posepress
