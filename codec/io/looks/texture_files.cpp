#include "codec/io/looks/texture_files.h"

#include "codec/io/file_stamps.h"
#include "codec/io/gltf/gltf_document.h"
#include "codec/io/text.h"

#include <QImage>

#include <stb/stb_image.h>

namespace posepress {
namespace {

/// Qt reads neither Photoshop's files nor most TGAs.
QImage decodeWithStb(const Bytes& bytes) {
    constexpr int longestSide = 8192;
    const auto size = static_cast<int>(std::min<std::size_t>(bytes.size(), std::numeric_limits<int>::max()));
    int width = 0;
    int height = 0;
    int channels = 0;
    if (stbi_info_from_memory(bytes.data(), size, &width, &height, &channels) == 0 ||
        std::max(width, height) > longestSide)
        return {};
    stbi_uc* pixels = stbi_load_from_memory(bytes.data(), size, &width, &height, &channels, 4);
    return {pixels, width, height, QImage::Format_RGBA8888, stbi_image_free, pixels};
}

} // namespace

Bytes readImageFile(const std::filesystem::path& path, InputLog* log) {
    if (log)
        log->note(path);
    Bytes bytes = readFile(path);
    refuseLfsPointer(asText(bytes));
    return bytes;
}

QImage decodeTexture(const Bytes& bytes, const std::filesystem::path& name) {
    constexpr std::array<std::string_view, 2> forStb{".tga", ".psd"};
    QImage image = hasExtension(name, forStb) ? decodeWithStb(bytes)
                                              : QImage::fromData(QByteArrayView(bytes.data(), std::ssize(bytes)));
    if (image.isNull())
        throw Error("it is damaged, too large or of a format that cannot be read; save it as PNG or JPEG");
    return image;
}

TextureFiles::TextureFiles(const Scene& scene, std::filesystem::path source, InputLog* log)
    : source_(std::move(source)), log_(log) {
    for (const SceneMaterial& material : scene.materials) {
        for (const std::optional<SceneImage>* image : {&material.colourImage, &material.normalImage}) {
            if (*image && !image->value().bytes.empty())
                held_.try_emplace(image->value().path, image->value().bytes);
        }
    }
}

std::filesystem::path TextureFiles::placeOf(const SceneImage& image) const {
    const std::filesystem::path folder = source_.parent_path();
    const std::string& given = image.path;
    const std::string local = given.starts_with("file://") ? given.substr(given.find("//") + 2) : given;
    // A path from another machine is tried by its last part, in the places where exporters put textures.
    const std::string name = local.substr(local.find_last_of("/\\") + 1);
    for (const std::string& path : {local, name, source_.stem().string() + ".fbm/" + name, "textures/" + name,
                                    "Textures/" + name, "../textures/" + name}) {
        if (isFile(findLinkedFile(folder, path)))
            return findLinkedFile(folder, path);
    }
    return folder / name;
}

Bytes TextureFiles::read(const SceneImage& image) const {
    const auto held = held_.find(image.path);
    return held == held_.end() ? readImageFile(placeOf(image), log_) : Bytes(held->second.begin(), held->second.end());
}

} // namespace posepress
