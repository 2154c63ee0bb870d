#pragma once

#include "viewers/character_model.h"
#include "viewers/pane_grid.h"

#include <QImage>

#include <functional>

class QWindow;

namespace Qt3DCore {
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QAbstractTexture;
class QCamera;
class QEffect;
class QFrameGraphNode;
class QLayer;
class QParameter;
class QRenderCapture;
class QViewport;
} // namespace Qt3DRender

namespace posepress {

class OrbitCamera;
class RenderWindow;

/// The Qt3D side of a PoseView: one window that draws a character several times, side by side, when something changes.
class PoseScene {
public:
    explicit PoseScene(std::size_t maxPaneCount);

    /// The caller takes the window, which owns every node, and keeps it for as long as the scene is used.
    [[nodiscard]] QWindow* window() const;

    void setCharacter(const CharacterModel& model);
    void setCamera(const OrbitCamera& camera);
    /// Shows one pane for each picture of the character.
    void showPictures(const CharacterModel& model, std::span<const PanePicture> pictures, const PoseDisplay& display,
                      float boneRadiusMetres, PaneGrid grid);
    /// Shows the ground alone.
    void showNothing();

    /// Calls back with the next frame that is drawn, unless `context` is gone by then.
    void capture(const QObject* context, std::function<void(const QImage&)> done);

private:
    /// The character in one pose.
    struct Figure {
        Qt3DCore::QEntity* bones = nullptr;
        std::vector<Qt3DCore::QEntity*> skin = {};
        Qt3DRender::QAbstractTexture* poseTable = nullptr;
        Qt3DRender::QParameter* heatShare = nullptr;
    };

    struct Pane {
        Qt3DRender::QFrameGraphNode* branch = nullptr;
        Qt3DRender::QViewport* viewport = nullptr;
        Qt3DRender::QLayer* layer = nullptr;
        /// Drawn after the other, since it blends with what is behind it.
        Qt3DRender::QLayer* seeThroughLayer = nullptr;
        Qt3DRender::QFrameGraphNode* seeThroughBranch = nullptr;
        Qt3DCore::QEntity* trails = nullptr;
        Qt3DRender::QAbstractTexture* trailTable = nullptr;
        // These are replaced with the character.
        Figure solid;
        Figure ghost;
    };

    void buildFrameGraph(std::size_t maxPaneCount);
    void buildGround();
    void buildTrails();
    void layOutPanes(PaneGrid grid);

    RenderWindow* window_;
    Qt3DCore::QEntity* root_;
    Qt3DRender::QCamera* camera_;
    Qt3DCore::QEntity* character_ = nullptr;
    Qt3DRender::QEffect* solidEffect_ = nullptr;
    Qt3DRender::QEffect* seeThroughEffect_ = nullptr;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
    Qt3DRender::QParameter* skinLight_ = nullptr;
    Qt3DRender::QParameter* textureShare_ = nullptr;
    Qt3DRender::QParameter* groundCentre_ = nullptr;
    Qt3DRender::QParameter* groundRadius_ = nullptr;
    Qt3DRender::QParameter* gridStep_ = nullptr;
    std::vector<Pane> panes_;
    bool hasBlendedSkin_ = false;
};

} // namespace posepress
