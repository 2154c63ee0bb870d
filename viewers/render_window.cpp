#include "viewers/render_window.h"

#include "viewers/opengl_support.h"

#include <Qt3DCore/QAspectEngine>
#include <Qt3DCore/QCoreAspect>
#include <Qt3DCore/QEntity>
#include <Qt3DRender/QRenderAspect>
#include <Qt3DRender/QRenderSettings>

namespace posepress {
namespace {

using Qt3DRender::QRenderSettings;

/// New shaders, buffers and captures take Qt3D a few ticks to get through. A tick with nothing to do draws nothing.
constexpr int ticksPerChange = 20;

} // namespace

RenderWindow::RenderWindow() : root_(new Qt3DCore::QEntity), settings_(new QRenderSettings) {
    // Qt3D's default renderer ignores OpenGL techniques without a word.
    qputenv("QT3D_RENDERER", "opengl");
    setSurfaceType(OpenGLSurface);
    setFormat(viewFormat());
    // Qt3D makes its context from the default.
    QSurfaceFormat::setDefaultFormat(viewFormat());
    root_->addComponent(settings_);

    engine_ = std::make_unique<Qt3DCore::QAspectEngine>();
    engine_->setRunMode(Qt3DCore::QAspectEngine::Manual);
    engine_->registerAspect(new Qt3DCore::QCoreAspect);
    engine_->registerAspect(new Qt3DRender::QRenderAspect);
}

RenderWindow::~RenderWindow() = default;

void RenderWindow::setFrameGraph(Qt3DRender::QFrameGraphNode* frameGraph) {
    settings_->setActiveFrameGraph(frameGraph);
}

void RenderWindow::start() {
    engine_->setRootEntity(root_);
}

void RenderWindow::wake() {
    ticksLeft_ = ticksPerChange;
    requestUpdate();
}

bool RenderWindow::event(QEvent* event) {
    if (event->type() == QEvent::Expose && isExposed()) {
        // The picture is lost although no node has changed.
        settings_->setRenderPolicy(QRenderSettings::Always);
        wake();
    } else if (event->type() == QEvent::UpdateRequest && isExposed()) {
        tick();
    }
    return QWindow::event(event);
}

void RenderWindow::tick() {
    engine_->processFrame();
    settings_->setRenderPolicy(QRenderSettings::OnDemand);
    if (--ticksLeft_ > 0)
        requestUpdate();
}

} // namespace posepress
