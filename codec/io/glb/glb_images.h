#pragma once

#include "codec/io/glb/glb_file.h"

/// A GLB holds its images. What cannot be put into it gets a warning, without the name of the source.
namespace posepress {

/// Those that a glTF file has beside it or as text. Their bytes stay as they are.
void embedLinkedImages(GlbFile& file, const SourceFile& source, std::vector<std::string>& warnings);

/// Adds the scene's materials in their order, with their images as PNG or JPEG.
void addMaterials(GlbFile& file, const Scene& scene, const SourceFile& source, std::vector<std::string>& warnings);

} // namespace posepress
