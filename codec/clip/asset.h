#pragma once

#include "codec/clip/mesh.h"
#include "codec/clip/source_clip.h"

#include <string>

namespace posepress {

enum class UnitOrigin : std::uint8_t { File, Given, Guessed };

/// Everything that one source file holds, converted to metres with Y up.
struct Asset {
    /// The path that it was read from, for messages.
    std::string file;
    Rig rig;
    /// Empty for a file with animation only.
    Mesh mesh;
    std::vector<SourceClip> clips;
    double metresPerUnit = 1;
    UnitOrigin unitOrigin = UnitOrigin::File;
    /// What could not be read faithfully. Each names the file.
    std::vector<std::string> warnings;
};

} // namespace posepress
