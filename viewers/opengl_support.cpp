#include "viewers/opengl_support.h"

#include <QOffscreenSurface>
#include <QOpenGLContext>

namespace posepress {

QSurfaceFormat viewFormat() {
    QSurfaceFormat format;
    format.setVersion(3, 3);
    format.setProfile(QSurfaceFormat::CoreProfile);
    format.setDepthBufferSize(24);
    format.setSamples(4);
    return format;
}

std::optional<QString> findOpenGlProblem() {
    const QSurfaceFormat wanted = viewFormat();
    QOpenGLContext context;
    context.setFormat(wanted);
    if (!context.create())
        return QObject::tr("This system could not start OpenGL 3.3.");

    QOffscreenSurface surface;
    surface.setFormat(context.format());
    surface.create();
    if (!context.makeCurrent(&surface))
        return QObject::tr("This system could not draw with OpenGL.");
    context.doneCurrent();

    // Creation also succeeds with an older version than was asked for.
    const QSurfaceFormat given = context.format();
    if (context.isOpenGLES() || given.version() < wanted.version()) {
        return QObject::tr("This system offers %1 %2.%3.")
            .arg(context.isOpenGLES() ? "OpenGL ES" : "OpenGL")
            .arg(given.majorVersion())
            .arg(given.minorVersion());
    }
    return std::nullopt;
}

} // namespace posepress
