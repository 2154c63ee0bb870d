#pragma once

#include <QStringList>

namespace posepress {

/// The samples that are installed beside the program, by name.
[[nodiscard]] QStringList samplePaths();

/// "*.glb" and so on, for every format that can be imported.
[[nodiscard]] QStringList sourcePatterns();

} // namespace posepress
