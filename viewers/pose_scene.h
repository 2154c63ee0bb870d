#pragma once

#include "viewers/character_model.h"

#include <QColor>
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
    PoseScene(std::size_t maxPaneCount, std::span<const QColor> heatRamp);

    /// The caller takes the window, which owns every node, and keeps it for as long as the scene is used.
    [[nodiscard]] QWindow* window() const;

    void setCharacter(const CharacterModel& model);
    void setCamera(const OrbitCamera& camera);
    /// Shows one pane for each picture of the character.
    void showPictures(const CharacterModel& model, std::span<const PanePicture> pictures, const PoseDisplay& display,
                      float boneRadiusMetres);
    /// Shows the ground alone.
    void showNothing();

    /// Calls back with the next frame that is drawn, unless `context` is gone by then.
    void capture(const QObject* context, std::function<void(const QImage&)> done);

private:
    /// The character in one pose.
    struct Figure {
        Qt3DCore::QEntity* bones = nullptr;
        /// Null without a mesh.
        Qt3DCore::QEntity* skin = nullptr;
        Qt3DRender::QAbstractTexture* poseTable = nullptr;
        Qt3DRender::QParameter* heatShare = nullptr;
    };

    struct Pane {
        Qt3DRender::QFrameGraphNode* branch = nullptr;
        Qt3DRender::QViewport* viewport = nullptr;
        Qt3DRender::QLayer* layer = nullptr;
        /// Drawn after the other, since a ghost blends with what is behind it.
        Qt3DRender::QLayer* ghostLayer = nullptr;
        Qt3DRender::QFrameGraphNode* ghostBranch = nullptr;
        Qt3DCore::QEntity* trails = nullptr;
        Qt3DRender::QAbstractTexture* trailTable = nullptr;
        // These are replaced with the character.
        Figure solid;
        Figure ghost;
    };

    void buildFrameGraph(std::size_t maxPaneCount);
    void buildGround();
    void buildTrails();
    void layOutPanes(std::size_t count);

    RenderWindow* window_;
    Qt3DCore::QEntity* root_;
    Qt3DRender::QCamera* camera_;
    Qt3DCore::QEntity* character_ = nullptr;
    Qt3DRender::QEffect* characterEffect_ = nullptr;
    Qt3DRender::QEffect* ghostEffect_ = nullptr;
    Qt3DRender::QRenderCapture* capture_ = nullptr;
    Qt3DRender::QParameter* skinLight_ = nullptr;
    Qt3DRender::QParameter* groundCentre_ = nullptr;
    Qt3DRender::QParameter* groundRadius_ = nullptr;
    Qt3DRender::QParameter* gridStep_ = nullptr;
    std::vector<Pane> panes_;
};

} // namespace posepress
