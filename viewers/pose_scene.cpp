#include "viewers/pose_scene.h"

#include "viewers/orbit_camera.h"
#include "viewers/render_window.h"
#include "viewers/scene_parts.h"
#include "viewers/trail_model.h"

#include <QVector2D>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QAbstractTexture>
#include <Qt3DRender/QCamera>
#include <Qt3DRender/QCameraSelector>
#include <Qt3DRender/QClearBuffers>
#include <Qt3DRender/QEffect>
#include <Qt3DRender/QGeometryRenderer>
#include <Qt3DRender/QLayer>
#include <Qt3DRender/QLayerFilter>
#include <Qt3DRender/QMaterial>
#include <Qt3DRender/QNoDraw>
#include <Qt3DRender/QParameter>
#include <Qt3DRender/QRenderCapture>
#include <Qt3DRender/QRenderSurfaceSelector>
#include <Qt3DRender/QSubtreeEnabler>
#include <Qt3DRender/QViewport>

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

using Qt3DCore::QEntity;
using namespace Qt3DRender;

/// The uniforms of the character shader that tell skin from bones.
struct Look {
    QVector3D plainColor;
    QVector2D depthBand;
    float selectionFill;
};

constexpr Look skinLook{{0.70F, 0.71F, 0.74F}, {-0.6F, 0.98F}, 0.0F};
constexpr Look boneLook{{0.90F, 0.87F, 0.78F}, {-0.99F, -0.6F}, 0.9F};
constexpr QVector3D ghostColor{0.92F, 0.97F, 1.0F};
constexpr QVector3D selectionColor{1.0F, 0.50F, 0.92F};
constexpr float skinBrightnessBehindBones = 0.5F;
constexpr QRgb paneGapColor = 0x121317;
constexpr double paneGapPerWidth = 0.002;

QEntity* addDrawing(QEntity* parent, QGeometryRenderer* triangles, QEffect* effect,
                    std::initializer_list<QParameter*> parameters) {
    auto* entity = new QEntity(parent);
    auto* material = new QMaterial(entity);
    material->setEffect(effect);
    for (QParameter* parameter : parameters)
        material->addParameter(parameter);
    entity->addComponent(triangles);
    entity->addComponent(material);
    return entity;
}

/// The alphas that a pass draws.
constexpr QVector2D anyAlpha{-1, 2};
/// Exporters mark whole bodies as blended. What is nearly opaque is drawn solid, so that it hides what is behind it.
constexpr QVector2D solidAlphas{0.95F, 2};
constexpr QVector2D seeThroughAlphas{0.004F, 0.95F};

/// Materials set what differs from these.
QEffect* makeCharacterEffect(Surface surface, QEntity* parent) {
    QEffect* effect = makeEffect("character", surface, parent);
    const auto white = std::make_shared<const Texture>(Texture{1, 1, {255, 255, 255, 255}, {}});
    effect->addParameter(new QParameter("colorTexture", makeTexture(white, effect)));
    effect->addParameter(new QParameter("selectionColor", selectionColor));
    effect->addParameter(new QParameter("alphaRange", anyAlpha));
    effect->addParameter(new QParameter("blendShare", surface == Surface::SeeThrough ? 1.0F : 0.0F));
    effect->addParameter(new QParameter("oneSidedShare", 0.0F));
    return effect;
}

void setFinish(QEntity& drawing, const Finish& finish, Surface surface, std::span<QAbstractTexture* const> textures) {
    QMaterial* material = drawing.componentsOfType<QMaterial>().front();
    if (finish.texture)
        material->addParameter(new QParameter("colorTexture", textures[*finish.texture]));
    if (finish.isOneSided)
        material->addParameter(new QParameter("oneSidedShare", 1.0F));
    if (finish.opacity == Opacity::CutOut)
        material->addParameter(new QParameter("alphaRange", QVector2D(finish.leastAlpha, anyAlpha.y())));
    if (finish.opacity == Opacity::Blended)
        material->addParameter(
            new QParameter("alphaRange", surface == Surface::Solid ? solidAlphas : seeThroughAlphas));
}

} // namespace

PoseScene::PoseScene(std::size_t maxPaneCount)
    : window_(new RenderWindow), root_(window_->root()), camera_(new QCamera(root_)),
      solidEffect_(makeCharacterEffect(Surface::Solid, root_)),
      seeThroughEffect_(makeCharacterEffect(Surface::SeeThrough, root_)) {
    buildFrameGraph(maxPaneCount);
    buildGround();
    buildTrails();
    layOutPanes({});
    window_->start();
}

QWindow* PoseScene::window() const {
    return window_;
}

void PoseScene::buildFrameGraph(std::size_t maxPaneCount) {
    auto* surface = new QRenderSurfaceSelector;
    surface->setSurface(window_);
    auto* camera = new QCameraSelector(surface);
    camera->setCamera(camera_);

    auto* clear = new QClearBuffers(camera);
    clear->setBuffers(QClearBuffers::ColorDepthBuffer);
    clear->setClearColor(QColor(paneGapColor));
    new QNoDraw(clear);

    panes_.resize(maxPaneCount);
    for (Pane& pane : panes_) {
        pane.branch = new QSubtreeEnabler(camera);
        pane.viewport = new QViewport(pane.branch);
        pane.layer = new QLayer(root_);
        (new QLayerFilter(pane.viewport))->addLayer(pane.layer);
        pane.seeThroughBranch = new QSubtreeEnabler(pane.viewport);
        pane.seeThroughLayer = new QLayer(root_);
        (new QLayerFilter(pane.seeThroughBranch))->addLayer(pane.seeThroughLayer);
    }

    capture_ = new QRenderCapture(camera);
    new QNoDraw(capture_);
    window_->setFrameGraph(surface);
}

void PoseScene::buildGround() {
    const ShaderMesh paneCover{{{{-1, -1, 0}, {}}, {{3, -1, 0}, {}}, {{-1, 3, 0}, {}}}, {0, 1, 2}};
    groundCentre_ = new QParameter("groundCentre", QVector3D());
    groundRadius_ = new QParameter("groundRadius", 1.0F);
    gridStep_ = new QParameter("gridStep", 1.0F);
    QEntity* ground = addDrawing(root_, makeTriangles(paneCover, root_), makeEffect("ground", Surface::Solid, root_),
                                 {groundCentre_, groundRadius_, gridStep_});
    for (const Pane& pane : panes_)
        ground->addComponent(pane.layer);
}

void PoseScene::buildTrails() {
    QGeometryRenderer* ribbon = makeTriangles(trailRibbon(), root_);
    QEffect* effect = makeEffect("trail", Surface::Solid, root_);
    for (Pane& pane : panes_) {
        pane.trailTable = makeTable(trailTableSize, root_);
        pane.trails = addDrawing(root_, ribbon, effect, {new QParameter("trails", pane.trailTable)});
        pane.trails->addComponent(pane.layer);
        pane.trails->setEnabled(false);
    }
}

void PoseScene::setCharacter(const CharacterModel& model) {
    delete character_;
    // Built apart and attached whole. Qt3D crashes on a material that reaches the renderer before its parameters.
    character_ = new QEntity;

    skinLight_ = new QParameter("brightness", 1.0F, character_);
    auto* boneLight = new QParameter("brightness", 1.0F, character_);
    QAbstractTexture* morphOffsets = makeTable(model.morphOffsetTable().size(), character_);
    fillTable(*morphOffsets, model.morphOffsetTable());
    QGeometryRenderer* bones = makeTriangles(model.bones(), character_);
    QGeometryRenderer* skin = model.skin().indices.empty() ? nullptr : makeTriangles(model.skin(), character_);

    textureShare_ = new QParameter("textureShare", 1.0F, character_);
    std::vector<QAbstractTexture*> textures;
    for (const Texture& texture : model.looks()->textures)
        textures.push_back(makeTexture({model.looks(), &texture}, character_));
    std::vector<QGeometryRenderer*> batches;
    for (const Batch& batch : model.batches())
        batches.push_back(makeTriangles(*skin, batch));
    const auto isBlended = [](const Batch& batch) { return batch.finish.opacity == Opacity::Blended; };
    hasBlendedSkin_ = std::ranges::any_of(model.batches(), isBlended);

    const auto addFigure = [&](const Pane& pane, bool isGhost) {
        Figure figure{.poseTable = makeTable(model.poseTableSize(), character_),
                      .heatShare = new QParameter("heatShare", 0.0F, character_)};
        const auto draw = [&](QGeometryRenderer* triangles, const Look& look, QParameter* light, Surface surface) {
            QEntity* entity = addDrawing(
                character_, triangles, surface == Surface::Solid ? solidEffect_ : seeThroughEffect_,
                {figure.heatShare, textureShare_, light, new QParameter("pose", figure.poseTable),
                 new QParameter("morphOffsets", morphOffsets), new QParameter("ghostShare", isGhost ? 1.0F : 0.0F),
                 new QParameter("plainColor", isGhost ? ghostColor : look.plainColor),
                 new QParameter("depthBand", look.depthBand), new QParameter("selectionFill", look.selectionFill)});
            entity->addComponent(surface == Surface::Solid ? pane.layer : pane.seeThroughLayer);
            return entity;
        };
        const auto drawBatch = [&](std::size_t batch, Surface surface) {
            figure.skin.push_back(draw(batches[batch], skinLook, skinLight_, surface));
            setFinish(*figure.skin.back(), model.batches()[batch].finish, isGhost ? Surface::Solid : surface, textures);
        };
        const Surface usual = isGhost ? Surface::SeeThrough : Surface::Solid;
        figure.bones = draw(bones, boneLook, boneLight, usual);
        for (std::size_t batch = 0; batch < batches.size(); ++batch) {
            drawBatch(batch, usual);
            if (!isGhost && isBlended(model.batches()[batch]))
                drawBatch(batch, Surface::SeeThrough);
        }
        return figure;
    };
    for (Pane& pane : panes_) {
        pane.solid = addFigure(pane, false);
        pane.ghost = addFigure(pane, true);
    }
    character_->setParent(root_);
    window_->wake();
}

void PoseScene::setCamera(const OrbitCamera& camera) {
    camera_->setProjectionMatrix(camera.projection());
    camera_->setPosition(camera.eye());
    camera_->setViewCenter(camera.target());
    camera_->setUpVector({0, 1, 0});

    const float radius = camera.subjectRadiusMetres();
    groundCentre_->setValue(camera.target());
    groundRadius_->setValue(std::max(3.5F * radius, 0.6F * camera.distanceMetres()));
    // 20 cm cells and 1 m squares for a person, and powers of ten of those for other sizes.
    gridStep_->setValue(0.2F * std::pow(10.0F, std::round(std::log10(radius))));
    window_->wake();
}

void PoseScene::showPictures(const CharacterModel& model, std::span<const PanePicture> pictures,
                             const PoseDisplay& display, float boneRadiusMetres, PaneGrid grid) {
    const auto show = [&](const Figure& figure, const Pose* pose, const PoseDisplay& parts) {
        figure.bones->setEnabled(pose && (parts.showsBones || parts.selectedRow));
        for (QEntity* batch : figure.skin)
            batch->setEnabled(pose && parts.showsMesh);
        if (!pose)
            return;
        fillTable(*figure.poseTable, model.poseTable(*pose, parts, boneRadiusMetres));
        figure.heatShare->setValue(pose->heat.empty() ? 0.0F : 1.0F);
    };
    PoseDisplay ofGhost = display;
    ofGhost.selectedRow.reset();

    character_->setEnabled(true);
    skinLight_->setValue(display.showsBones ? skinBrightnessBehindBones : 1.0F);
    textureShare_->setValue(display.showsTextures ? 1.0F : 0.0F);
    layOutPanes(grid);
    for (std::size_t index = 0; index < pictures.size(); ++index) {
        const Pane& pane = panes_.at(index);
        const PanePicture& picture = pictures[index];
        show(pane.solid, &picture.pose, display);
        show(pane.ghost, picture.ghost ? &*picture.ghost : nullptr, ofGhost);
        pane.seeThroughBranch->setEnabled(picture.ghost || hasBlendedSkin_);
        pane.trails->setEnabled(!picture.originalTrail.empty() || !picture.decodedTrail.empty() ||
                                !picture.rootPath.empty() || picture.originalMark || picture.decodedMark);
        if (pane.trails->isEnabled())
            fillTable(*pane.trailTable, trailTable(picture));
    }
    window_->wake();
}

void PoseScene::showNothing() {
    if (character_)
        character_->setEnabled(false);
    panes_.front().trails->setEnabled(false);
    layOutPanes({});
    window_->wake();
}

void PoseScene::layOutPanes(PaneGrid grid) {
    const QSizeF gap(paneGapPerWidth, grid.rowCount > 1 ? 2 * paneGapPerWidth : 0);
    for (std::size_t index = 0; index < panes_.size(); ++index) {
        panes_[index].branch->setEnabled(index < grid.paneCount);
        if (index < grid.paneCount)
            panes_[index].viewport->setNormalizedRect(
                grid.areaOf(index, QSizeF(1, 1) + gap).adjusted(0, 0, -gap.width(), -gap.height()));
    }
}

void PoseScene::capture(const QObject* context, std::function<void(const QImage&)> done) {
    QRenderCaptureReply* reply = capture_->requestCapture();
    QObject::connect(reply, &QRenderCaptureReply::completed, context,
                     [reply, done = std::move(done)] { done(reply->image()); });
    QObject::connect(reply, &QRenderCaptureReply::completed, reply, &QObject::deleteLater);
    window_->wake();
}

} // namespace posepress
