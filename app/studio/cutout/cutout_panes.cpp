#include "app/studio/cutout/cutout_panes.h"

#include "app/studio/common/camera_menu.h"
#include "app/studio/common/commands.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/shared_controls.h"
#include "widgets/pane_caption.h"
#include "widgets/text.h"

#include <QGridLayout>

namespace posepress {

CutoutPanes::CutoutPanes(QWidget* parent)
    : QWidget(parent), original_{new PaneCaption(tr("Original")), new CutoutView},
      compressed_{new PaneCaption(tr("Compressed")), new CutoutView},
      frameAction_(
          makeAction({"frameAll", tr("&Frame All"), {Qt::Key_F}, Icon::Frame, tr("Fit the animation into view")}, this,
                     [this] { frameAll(); })) {
    original_.view->setObjectName("originalRig");
    compressed_.view->setObjectName("compressedRig");
    compressed_.caption->setObjectName("compressedCaption");
    compressed_.caption->setChecked(true);
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(2);
    grid->setVerticalSpacing(0);
    grid->setRowStretch(1, 1);
    for (const Pane* pane : {&original_, &compressed_}) {
        const int column = pane == &original_ ? 0 : 1;
        pane->caption->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
        pane->view->setAccessibleName(pane->caption->text());
        pane->view->setFont(smallFont(font()));
        grid->addWidget(pane->caption, 0, column);
        grid->addWidget(pane->view, 1, column);
        grid->setColumnStretch(column, 1);
        connect(pane->view, &CutoutView::bonePicked, this, &CutoutPanes::bonePicked);
        connect(pane->view, &CutoutView::markerPicked, this, &CutoutPanes::markerPicked);
        connect(pane->view, &CutoutView::areaChanged, this, [this](const QRectF& area) {
            isCameraFree_ = true;
            original_.view->setArea(area);
            compressed_.view->setArea(area);
        });
    }

    addToggle({"showImages", tr("&Images"), {Qt::Key_I}}, layers_.showsImages)
        ->setIcon(QIcon(":/icons/cutout-images.svg"));
    addToggle({"showBones", tr("&Bones"), {Qt::Key_B}, Icon::Bones, tr("Show the bones, in the colour of their error")},
              layers_.showsBones);
    addToggle({"showMarkers", tr("&Markers"), {Qt::Key_M}}, layers_.showsMarkers)
        ->setIcon(QIcon(":/icons/cutout-markers.svg"));
    addToggle({"showHeat",
               tr("&Error Colours"),
               {Qt::Key_H},
               Icon::Heat,
               tr("Tint each image by its bone's error, and each mesh by that of its vertices")},
              coloursByError_);
    addToggle({"showGhost", tr("&Ghost"), {Qt::Key_G}, Icon::Ghost, tr("Show the original over the compressed rig")},
              showsGhost_);
}

QAction* CutoutPanes::addToggle(const Command& command, bool& isOn) {
    return displayActions_.emplace_back(makeToggle(command, isOn, this, [this] { draw(); }));
}

QAction* CutoutPanes::makeCameraMenu() {
    CutoutView* view = compressed_.view;
    return posepress::makeCameraMenu({.pan = [view](QPointF drag) { view->panBy(drag * view->height()); },
                                      .zoom = [view](int steps) { view->zoomAround(view->rect().center(), steps); }},
                                     this);
}

QWidget* CutoutPanes::makeExaggerationBox() {
    return posepress::makeExaggerationBox([this](float factor) {
        exaggeration_ = factor;
        compressed_.caption->setBadge(exaggeration_ > 1 ? tr("Error ×%1").arg(exaggeration_) : QString());
        draw();
    });
}

void CutoutPanes::setRig(const CutoutDocument::Built& built, std::size_t animation, const PropChoices& props) {
    result_ = built.result;
    animation_ = animation;
    original_.stage.reset();
    compressed_.stage.reset();
    if (result_) {
        const ImportedArmature& armature = built.source->choose(built.project.armature);
        original_.stage = std::make_unique<CutoutStage>(result_->exact, built.source, armature, props);
        compressed_.stage = std::make_unique<CutoutStage>(result_->decoded, built.source, armature, props);
    }
    showCaptions(built.project.settings);
    if (!isCameraFree_)
        frameAll();
    draw();
}

void CutoutPanes::showCaptions(const cutout::Settings& settings) {
    if (!result_ || animation_ >= result_->animations.size()) {
        original_.caption->setDetails({}, result_ ? tr("At rest: the rig has no animations") : QString());
        compressed_.caption->setDetails({}, {});
        return;
    }
    const cutout::AnimationFigures& figures = result_->animations[animation_];
    const std::uint32_t poseCount = result_->exact->animation(static_cast<std::uint32_t>(animation_)).keyPoseCount();
    original_.caption->setDetails(formatCount(poseCount, tr("key pose"), tr("key poses")),
                                  tr("%1 raw").arg(formatBytes(figures.exactBytes)));
    compressed_.caption->setDetails(
        toQString(describe(settings)),
        tr("%1 · %2 · ≤%3")
            .arg(formatBytes(figures.bytes),
                 formatRatio(static_cast<double>(figures.exactBytes) / static_cast<double>(figures.bytes)),
                 formatPx(figures.maxErrorPx)));
}

void CutoutPanes::setTime(double seconds, std::size_t frame) {
    seconds_ = seconds;
    frame_ = frame;
    draw();
}

void CutoutPanes::setScale(const HeatScale& scale) {
    scale_ = scale;
    draw();
}

void CutoutPanes::setSelection(std::optional<std::size_t> bone, const std::optional<QString>& marker) {
    original_.view->setSelection(bone, marker, selectionColor);
    compressed_.view->setSelection(bone, marker, selectionColor);
}

void CutoutPanes::frameAll() {
    isCameraFree_ = false;
    if (!original_.stage)
        return;
    const QRectF bounds = original_.stage->boundsOf(animation_);
    const double margin = 0.06 * std::max(bounds.width(), bounds.height());
    original_.view->setArea(bounds.adjusted(-margin, -margin, margin, margin));
    compressed_.view->setArea(bounds.adjusted(-margin, -margin, margin, margin));
}

void CutoutPanes::colourByError(const CutoutPicture& exact, CutoutPicture& picture) const {
    if (animation_ >= result_->animations.size())
        return;
    const cutout::AnimationFigures& figures = result_->animations[animation_];
    const std::size_t first = std::min(frame_, figures.frameCount - 1) * picture.bones.size();
    for (std::size_t bone = 0; bone < picture.bones.size(); ++bone)
        picture.bones[bone].colour = HeatScale::color(scale_.heat(figures.errorsPx[first + bone]));
    if (!coloursByError_)
        return;
    // A third of each image stays, so that it can be recognized.
    static const QGradientStops heatColours = [] {
        constexpr int lastStop = 16, twoThirds = 170;
        QGradientStops stops;
        for (int stop = 0; stop <= lastStop; ++stop) {
            const float heat = static_cast<float>(stop) / lastStop;
            stops.emplace_back(heat, HeatScale::color(heat)).second.setAlpha(twoThirds);
        }
        return stops;
    }();
    forPartsOfBoth(exact, picture, [&](const CutoutPicture::Part& original, CutoutPicture::Part& part) {
        for (std::size_t i = 0; part.bone && i < part.vertices.size(); ++i) {
            part.vertices[i].heat = scale_.heat(QLineF(original.vertices[i].world, part.vertices[i].world).length());
            part.heatColours = heatColours;
        }
    });
    for (CutoutPicture::Part& part : picture.parts) {
        if (!part.bone || part.isMesh())
            continue;
        const QColor heat = picture.bones[*part.bone].colour;
        const std::array levels{heat.red(), heat.green(), heat.blue()};
        for (std::size_t i = 0; i < levels.size(); ++i) {
            part.colour.multiply[i] /= 3;
            part.colour.add[i] = static_cast<std::int16_t>((part.colour.add[i] + 2 * levels[i]) / 3);
        }
    }
}

void CutoutPanes::draw() {
    CutoutPicture exact, decoded;
    if (result_) {
        exact = original_.stage->pictureAt(animation_, seconds_);
        decoded = compressed_.stage->pictureAt(animation_, seconds_);
        colourByError(exact, decoded);
        decoded = exaggerated(exact, std::move(decoded), exaggeration_);
    }
    compressed_.view->setPicture(std::move(decoded), showsGhost_ ? exact : CutoutPicture());
    original_.view->setPicture(std::move(exact));
    original_.view->setLayers(layers_);
    compressed_.view->setLayers(layers_);
}

} // namespace posepress
