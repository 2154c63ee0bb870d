#include "codec/io/glb/glb_images.h"

#include "codec/io/looks/texture_files.h"
#include "codec/io/text.h"

#include <QBuffer>
#include <QImage>
#include <QMimeDatabase>

#include <algorithm>

namespace posepress {
namespace {

namespace fs = std::filesystem;

/// By its contents, so that no other kind of file is ever carried along.
std::string mediaTypeOf(const Bytes& bytes) {
    const QByteArray data = QByteArray::fromRawData(asText(bytes).data(), std::ssize(bytes));
    return QMimeDatabase().mimeTypeForData(data).name().toStdString();
}

Bytes asPngOrJpeg(Bytes bytes, const fs::path& name) {
    if (const std::string type = mediaTypeOf(bytes); type == "image/png" || type == "image/jpeg")
        return bytes;
    QBuffer png;
    decodeTexture(bytes, name).save(&png, "PNG");
    return {png.data().begin(), png.data().end()};
}

class TextureWriter {
public:
    TextureWriter(GlbFile& file, const Scene& scene, const SourceFile& source, std::vector<std::string>& warnings)
        : file_(file), images_(scene, source.path, source.log), warnings_(warnings) {}

    void attach(const std::optional<SceneImage>& image, Json& owner, const char* key) {
        if (!image)
            return;
        const auto [entry, isNew] = textures_.try_emplace(image->path);
        if (isNew)
            entry->second = add(*image);
        if (const std::optional<std::size_t> texture = entry->second)
            owner[key] = {{"index", *texture}};
    }

private:
    std::optional<std::size_t> add(const SceneImage& given) {
        const fs::path onDisk = images_.placeOf(given);
        try {
            Bytes bytes = asPngOrJpeg(images_.read(given), onDisk);
            const std::string type = mediaTypeOf(bytes);
            const std::size_t image = file_.add("images", {{"name", storedName(onDisk.stem().string())},
                                                           {"mimeType", type},
                                                           {"bufferView", file_.addView(std::move(bytes))}});
            return file_.add("textures", {{"source", image}});
        } catch (const Error& error) {
            warnings_.push_back("the GLB lacks the texture " + onDisk.string() + ": " + error.what());
            return std::nullopt;
        }
    }

    GlbFile& file_;
    TextureFiles images_;
    std::vector<std::string>& warnings_;
    std::map<std::string, std::optional<std::size_t>> textures_;
};

} // namespace

void embedLinkedImages(GlbFile& file, const SourceFile& source, std::vector<std::string>& warnings) {
    for (std::size_t index = 0; file.json.contains("images") && index < file.json["images"].size(); ++index) {
        const std::string uri = file.json["images"][index].value("uri", "");
        const bool isText = uri.starts_with("data:");
        if (uri.empty() || uri.starts_with("http://") || uri.starts_with("https://"))
            continue;
        try {
            Bytes bytes =
                isText ? decodeDataUri(uri) : readImageFile(findLinkedFile(source.path.parent_path(), uri), source.log);
            const std::string type = mediaTypeOf(bytes);
            if (!type.starts_with("image/"))
                throw Error("it is of no known kind of image");
            const std::size_t view = file.addView(std::move(bytes));
            Json& image = file.json["images"][index];
            image.erase("uri");
            image.update({{"mimeType", image.value("mimeType", type)}, {"bufferView", view}});
        } catch (const Error& error) {
            if (!isText)
                warnings.push_back("the GLB only names the image " + inQuotes(uri) + ": " + error.what());
        }
    }
}

void addMaterials(GlbFile& file, const Scene& scene, const SourceFile& source, std::vector<std::string>& warnings) {
    TextureWriter textures(file, scene, source, warnings);
    for (const SceneMaterial& material : scene.materials) {
        std::array<double, 4> colour{};
        std::ranges::transform(material.colour, colour.begin(),
                               [](double part) { return part > 0 ? std::min(part, 1.0) : 0; });
        Json surface{{"baseColorFactor", colour}, {"metallicFactor", 0}, {"roughnessFactor", 0.8}};
        textures.attach(material.colourImage, surface, "baseColorTexture");
        Json json{{"name", storedName(material.name)}, {"pbrMetallicRoughness", surface}};
        textures.attach(material.normalImage, json, "normalTexture");
        if (colour[3] < 1 || material.hasSeeThroughImage)
            json["alphaMode"] = "BLEND";
        file.add("materials", std::move(json));
    }
}

} // namespace posepress
