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

/// The points of all poses, but that those of the widest quarter count only by their height.
std::vector<QVector3D> withoutWidest(std::vector<std::vector<QVector3D>> outlines, const QVector3D& across) {
    constexpr std::size_t fewestToTrim = 8;
    std::vector<std::pair<float, std::size_t>> reaches;
    for (const std::vector<QVector3D>& outline : outlines) {
        float reach = 0;
        for (const QVector3D& point : outline)
            reach = std::max(reach, std::abs(QVector3D::dotProduct(point, across)));
        reaches.emplace_back(reach, reaches.size());
    }
    std::ranges::sort(reaches, std::greater());
    const std::size_t trimmedCount = outlines.size() < fewestToTrim ? 0 : outlines.size() / 4;
    std::vector<QVector3D> points;
    for (std::size_t rank = 0; rank < reaches.size(); ++rank) {
        for (const QVector3D& point : outlines[reaches[rank].second])
            points.push_back(rank < trimmedCount ? point - across * QVector3D::dotProduct(point, across) : point);
    }
    return points;
}

} // namespace

PoseView::PoseView(std::size_t maxPaneCount, QWidget* parent)
    : QWidget(parent), scene_(std::make_unique<PoseScene>(maxPaneCount)) {
    // The keyboard stays with the widgets, or Tab would end in the 3D window.
    surface()->setFlag(Qt::WindowDoesNotAcceptFocus);
    QWidget* container = createWindowContainer(surface(), this);
    container->setFocusPolicy(Qt::NoFocus);
    setFocusPolicy(Qt::ClickFocus);
    setAccessibleName(tr("Character"));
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
    leaveCloseUp();
    setPictures({});
}

void PoseView::setPictures(std::vector<PanePicture> pictures) {
    pictures_ = std::move(pictures);
    for (PanePicture& picture : pictures_) {
        if (!closeUp_)
            break;
        picture.originalMark = fromQt(model_->posedPoint(closeUp_->point, picture.ghost.value_or(picture.pose)));
        if (picture.ghost)
            picture.decodedMark = fromQt(model_->posedPoint(closeUp_->point, picture.pose));
    }
    updatePoses();
    updateCamera();
}

void PoseView::setDisplay(const PoseDisplay& display) {
    display_ = display;
    updatePoses();
}

void PoseView::setRowCount(std::size_t rowCount) {
    rowCount_ = rowCount;
    updatePoses();
    updateCamera();
}

void PoseView::follow(const Pose& pose) {
    camera_.setAnchor(anchorOf(pose));
    updateCamera();
}

void PoseView::frame(std::span<const Pose> poses) {
    if (!model_ || poses.empty())
        return;
    leaveCloseUp();
    std::vector<std::vector<QVector3D>> outlines;
    float smallestRadius = std::numeric_limits<float>::max();
    std::vector<float> heights;
    for (const Pose& pose : poses) {
        // Bones are sized by the body, not by the ground that it covers.
        camera_.frame(outlines.emplace_back(model_->outline(pose, display_)));
        smallestRadius = std::min(smallestRadius, camera_.subjectRadiusMetres());
        heights.push_back(positionOf(pose.world[followedBone_.value_or(0)]).y());
    }
    boneRadiusMetres_ = smallestRadius * boneRadiusPerSubjectRadius;
    followsHeight_ = std::ranges::max(heights) - std::ranges::min(heights) > smallestRadius;
    for (std::size_t pose = 0; pose < poses.size(); ++pose) {
        const QVector3D anchor = anchorOf(poses[pose]);
        for (QVector3D& point : outlines[pose])
            point -= anchor;
    }
    // A camera that stands still must hold all the ground that is covered.
    camera_.frame(withoutWidest(std::move(outlines), followedBone_ ? camera_.right() : QVector3D()));
    updatePoses();
    updateCamera();
}

void PoseView::showCloseUp(const SkinPoint& point, const Pose& pose, float gapMetres) {
    constexpr float reachPerBoneRadius = 5.5F;
    constexpr float reachPerGap = 4;
    closeUp_ = {point, closeUp_ ? closeUp_->formerDirection : camera_.backward()};
    // From the side that the skin faces, and a little from outside the body, where less is in the way.
    const QVector3D outwards = (model_->posedPoint(point, pose) - positionOf(pose.world[point.bone])).normalized();
    camera_.lookFrom(model_->posedNormal(point, pose) + 0.5F * outwards + 0.5F * closeUp_->formerDirection);
    const float reach = std::max(reachPerBoneRadius * boneRadiusMetres_, reachPerGap * gapMetres);
    const QVector3D side = camera_.right() * reach;
    camera_.frame(std::array{side, -side, QVector3D(0, reach, 0), QVector3D(0, -reach, 0)});
    follow(pose);
}

void PoseView::leaveCloseUp() {
    if (const std::optional<CloseUp> left = std::exchange(closeUp_, std::nullopt))
        camera_.lookFrom(left->formerDirection);
}

void PoseView::moveCamera(const std::function<void(OrbitCamera&)>& move) {
    move(camera_);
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
        activateWindow();
        setFocus(Qt::MouseFocusReason);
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
    const QPointF step = (event.position() - lastMousePosition_) / grid().paneSize(size()).height();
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
    std::size_t pane = 0;
    while (pane + 1 < pictures_.size() && !grid().areaOf(pane, size()).contains(position))
        ++pane;
    const QRectF area = grid().areaOf(pane, size());
    const Ray ray = camera_.rayThrough((position - area.center()) / area.height());
    const Pose& pose = pictures_[pane].pose;

    // Bones first, as they are drawn through the mesh.
    const float radiansPerPixel =
        qDegreesToRadians(OrbitCamera::fieldOfViewDegrees) / static_cast<float>(area.height());
    const std::optional<std::size_t> bone =
        display_.showsBones ? pickOnBones(*model_, pose, ray, boneReachPixels * radiansPerPixel) : std::nullopt;
    return bone || !display_.showsMesh ? bone : pickOnSkin(*model_, pose, ray, display_);
}

QVector3D PoseView::anchorOf(const Pose& pose) const {
    if (closeUp_)
        return model_->posedPoint(closeUp_->point, pose);
    return followedBone_ ? positionOf(pose.world[*followedBone_]) * QVector3D(1, followsHeight_ ? 1 : 0, 1)
                         : camera_.anchor();
}

void PoseView::updatePoses() {
    // In a close-up, a bone of its usual size would hide the skin.
    const float boneRadiusMetres =
        std::min(boneRadiusMetres_, camera_.subjectRadiusMetres() * boneRadiusPerSubjectRadius);
    // Qt3D keeps every upload until it next draws, so a minimized window that plays on would fill the memory.
    if (model_ && !pictures_.empty() && surface()->isExposed())
        scene_->showPictures(*model_, pictures_, display_, boneRadiusMetres, grid());
    else
        scene_->showNothing();
}

void PoseView::updateCamera() {
    const QSizeF pane = grid().paneSize(size());
    camera_.setAspect(static_cast<float>(pane.width() / pane.height()));
    scene_->setCamera(camera_);
}

} // namespace posepress
