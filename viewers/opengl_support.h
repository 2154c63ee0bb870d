#pragma once

#include <QString>

#include <optional>

namespace posepress {

/// Why the 3D view cannot be drawn here, as a sentence; nothing if OpenGL 3.3 works.
[[nodiscard]] std::optional<QString> findOpenGlProblem();

} // namespace posepress
