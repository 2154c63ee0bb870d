#pragma once

#include <QStringList>

namespace posepress {

/// The samples that are installed beside the program, by name.
[[nodiscard]] QStringList samplePaths();

/// Where the manual is installed beside the program.
[[nodiscard]] QString manualFolder();

/// "*.glb" and so on, for every format of 3D clips.
[[nodiscard]] QStringList sourcePatterns();
[[nodiscard]] QStringList imagePatterns();

} // namespace posepress
