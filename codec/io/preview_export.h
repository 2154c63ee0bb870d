#pragma once

#include "codec/io/project.h"

namespace posepress {

/// Compresses the project's clips, and writes what the runtime decodes as a GLB with the first clip's mesh. It is
/// written atomically, and never over a source. Throws Error, naming the file and the cause.
void exportDecodedGlb(const Project& project, const Library& library, const std::filesystem::path& file,
                      const Work& work = {});

/// The same for a pack that is compressed already. It does not check what it overwrites.
void writeDecodedGlb(const PackPlan& recipe, const CompressedPack& compressed, const std::filesystem::path& file,
                     const Work& work = {});

} // namespace posepress
