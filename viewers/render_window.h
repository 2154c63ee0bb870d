#pragma once

#include <QSharedPointer>
#include <QWindow>

#include <memory>

namespace Qt3DCore {
class QAspectEngine;
class QEntity;
} // namespace Qt3DCore

namespace Qt3DRender {
class QFrameGraphNode;
class QRenderSettings;
} // namespace Qt3DRender

namespace posepress {

/// A window that runs Qt3D only for a moment after each change. Qt3DWindow keeps its engine ticking for ever, which
/// costs 1 to 2% of a core even when it draws nothing.
class RenderWindow : public QWindow {
public:
    RenderWindow();
    ~RenderWindow() override;

    /// The window owns it.
    [[nodiscard]] Qt3DCore::QEntity* root() const { return root_.get(); }
    void setFrameGraph(Qt3DRender::QFrameGraphNode* frameGraph);

    /// Call it once, when the scene is built. It loads the renderer, which would stall a window that is already
    /// showing.
    void start();
    /// Call it after changing any node.
    void wake();

protected:
    bool event(QEvent* event) override;

private:
    void tick();

    std::unique_ptr<Qt3DCore::QAspectEngine> engine_;
    /// After the engine, which must hold the last reference: it also deletes the root as its child.
    QSharedPointer<Qt3DCore::QEntity> root_;
    Qt3DRender::QRenderSettings* settings_;
    int ticksLeft_ = 0;
};

} // namespace posepress
