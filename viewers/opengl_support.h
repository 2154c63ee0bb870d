#pragma once

#include <QString>
#include <QSurfaceFormat>

#include <optional>

namespace posepress {

/// OpenGL 3.3 core, with depth and multisampling.
[[nodiscard]] QSurfaceFormat viewFormat();

/// Why the 3D view cannot be drawn here, as a sentence; nothing if OpenGL 3.3 works.
[[nodiscard]] std::optional<QString> findOpenGlProblem();

} // namespace posepress
