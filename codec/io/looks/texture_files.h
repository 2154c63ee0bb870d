#pragma once

#include "codec/io/files.h"
#include "codec/io/scene/scene.h"

#include <map>

class QImage;

namespace posepress {

/// Throws Error with the cause.
[[nodiscard]] Bytes readImageFile(const std::filesystem::path& path, InputLog* log);

/// `name` tells the formats that have no signature. Throws Error with the cause.
[[nodiscard]] QImage decodeTexture(const Bytes& bytes, const std::filesystem::path& name);

/// The images that a scene's materials name, whether its file holds them or they lie near it. A view of the scene.
class TextureFiles {
public:
    TextureFiles(const Scene& scene, std::filesystem::path source, InputLog* log);

    /// Where it is, or was looked for.
    [[nodiscard]] std::filesystem::path placeOf(const SceneImage& image) const;
    /// Throws Error with the cause.
    [[nodiscard]] Bytes read(const SceneImage& image) const;

private:
    std::filesystem::path source_;
    InputLog* log_;
    /// A file holds an image once, however many materials name it.
    std::map<std::string, std::string_view> held_;
};

} // namespace posepress
