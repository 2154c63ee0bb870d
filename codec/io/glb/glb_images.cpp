#include "codec/io/glb/glb_images.h"

#include "codec/io/file_stamps.h"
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

Bytes readImageFile(const fs::path& path, const SourceFile& source) {
    if (source.log)
        source.log->note(path);
    Bytes bytes = readFile(path);
    refuseLfsPointer(asText(bytes));
    return bytes;
}

/// A path from another machine is tried by its last part, in the places where exporters put textures.
fs::path findTextureFile(const std::string& given, const fs::path& source) {
    const fs::path folder = source.parent_path();
    const std::string local = given.starts_with("file://") ? given.substr(given.find("//") + 2) : given;
    const std::string name = local.substr(local.find_last_of("/\\") + 1);
    for (const std::string& path : {local, name, source.stem().string() + ".fbm/" + name, "textures/" + name,
                                    "Textures/" + name, "../textures/" + name}) {
        if (isFile(findLinkedFile(folder, path)))
            return findLinkedFile(folder, path);
    }
    return folder / name;
}

Bytes asPngOrJpeg(Bytes bytes) {
    if (const std::string type = mediaTypeOf(bytes); type == "image/png" || type == "image/jpeg")
        return bytes;
    QBuffer png;
    if (!QImage::fromData(QByteArrayView(bytes.data(), std::ssize(bytes))).save(&png, "PNG"))
        throw Error("its format cannot be read; save it as PNG or JPEG");
    return {png.data().begin(), png.data().end()};
}

class TextureWriter {
public:
    TextureWriter(GlbFile& file, const Scene& scene, const SourceFile& source, std::vector<std::string>& warnings)
        : file_(file), source_(source), warnings_(warnings) {
        // FBX holds an image once, however many materials name it.
        for (const SceneMaterial& material : scene.materials) {
            for (const std::optional<SceneImage>* image : {&material.colourImage, &material.normalImage}) {
                if (*image && !image->value().bytes.empty())
                    held_.try_emplace(image->value().path, image->value().bytes);
            }
        }
    }

    void attach(const std::optional<SceneImage>& image, Json& owner, const char* key) {
        if (!image)
            return;
        const auto [entry, isNew] = textures_.try_emplace(image->path);
        if (isNew)
            entry->second = add(image->path);
        if (const std::optional<std::size_t> texture = entry->second)
            owner[key] = {{"index", *texture}};
    }

private:
    std::optional<std::size_t> add(const std::string& path) {
        const fs::path onDisk = findTextureFile(path, source_.path);
        try {
            const auto held = asBytes(held_[path]);
            Bytes bytes = asPngOrJpeg(held.empty() ? readImageFile(onDisk, source_) : Bytes(held.begin(), held.end()));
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
    const SourceFile& source_;
    std::vector<std::string>& warnings_;
    std::map<std::string, std::string_view> held_;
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
                isText ? decodeDataUri(uri) : readImageFile(findLinkedFile(source.path.parent_path(), uri), source);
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
