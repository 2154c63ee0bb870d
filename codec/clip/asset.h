#pragma once

#include "codec/clip/mesh.h"
#include "codec/clip/source_clip.h"
#include "codec/clip/units.h"

#include <string>

namespace posepress {

enum class UnitOrigin : std::uint8_t { File, Given, Guessed };

/// What the unit and the up axis are guessed from, where a file states neither.
struct SpaceClues {
    /// The longest way along bones.
    double sizeUnits = 0;
    /// Above 0 where the motion speaks for Z, and below where it speaks for Y. A plain walk gives about 4.
    double signsOfZUp = 0;
};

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
    /// In the file, before it was converted.
    UpAxis up = UpAxis::Y;
    UnitOrigin upOrigin = UnitOrigin::File;
    SpaceClues clues = {};
};

} // namespace posepress
