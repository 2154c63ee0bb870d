#include "codec/io/looks/import_looks.h"

#include "codec/io/import.h"
#include "codec/io/looks/texture_files.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <QImage>

#include <cmath>

namespace posepress {
namespace {

Texture textureOf(QImage image, TextureSampling sampling) {
    // Scaling multiplies colours by their alpha, and an opaque material may keep anything in that.
    if (std::max(image.width(), image.height()) > longestTextureSide)
        image = image.scaled(std::min(image.width(), longestTextureSide), std::min(image.height(), longestTextureSide),
                             Qt::IgnoreAspectRatio,
                             image.hasAlphaChannel() ? Qt::FastTransformation : Qt::SmoothTransformation);
    image.convertTo(QImage::Format_RGBA8888);
    return {image.width(), image.height(), {image.constBits(), image.constBits() + image.sizeInBytes()}, sampling};
}

float withinRange(double share) {
    return share > 0 ? static_cast<float>(std::min(share, 1.0)) : 0;
}

class LooksReader {
public:
    LooksReader(const Scene& scene, const std::string& file, const Work& work)
        : scene_(scene), file_(file), images_(scene, file, nullptr), work_(work) {}

    Looks read() && {
        for (const MeshPart* part : movedParts(scene_, selectRig(scene_))) {
            for (std::size_t triangle = 0; triangle < part->indices.size() / 3; ++triangle)
                addTriangle(*part, triangle);
        }
        return std::move(looks_);
    }

private:
    struct Paint {
        Finish finish;
        std::optional<LinearColour> colour;
    };

    void addTriangle(const MeshPart& part, std::size_t triangle) {
        const std::optional<std::size_t> material = part.materials.empty() ? std::nullopt : part.materials[triangle];
        Paint paint = material ? paintOf(*material) : Paint();
        if (part.uvs.empty() && paint.finish.texture)
            paint = {};
        looks_.finishes.push_back(paint.finish);
        for (const std::uint32_t vertex : std::span(part.indices).subspan(3 * triangle, 3)) {
            CornerLook& corner = looks_.corners.emplace_back(CornerLook{{}, paint.colour});
            if (paint.finish.texture && std::isfinite(part.uvs[vertex][0] + part.uvs[vertex][1]))
                corner.uv = {part.uvs[vertex][0], 1 - part.uvs[vertex][1]};
            if (part.colours.empty())
                continue;
            LinearColour colour = paint.colour.value_or(LinearColour{1, 1, 1, 1});
            std::ranges::transform(colour, part.colours[vertex], colour.begin(),
                                   [](float a, float b) { return withinRange(a * b); });
            corner.colour = colour;
        }
    }

    const Paint& paintOf(std::size_t index) {
        const auto [entry, isNew] = paints_.try_emplace(index);
        Paint& paint = entry->second;
        const SceneMaterial& material = scene_.materials[index];
        if (!isNew)
            return paint;
        const std::optional<std::size_t> texture = material.colourImage ? load(*material.colourImage) : std::nullopt;
        if (material.colourImage && !texture)
            return paint;
        LinearColour colour{};
        std::ranges::transform(material.colour, colour.begin(), withinRange);
        const bool isSeeThrough = colour[3] < 1 || material.hasSeeThroughImage;
        const Opacity opacity = material.opacity.value_or(isSeeThrough ? Opacity::Blended : Opacity::Opaque);
        return paint = {{texture, opacity, material.leastAlpha, material.isOneSided}, colour};
    }

    std::optional<std::size_t> load(const SceneImage& image) {
        const auto [entry, isNew] = textures_.try_emplace({image.path, image.sampling});
        if (!isNew)
            return entry->second;
        work_.throwIfCancelled();
        const std::filesystem::path place = images_.placeOf(image);
        try {
            looks_.textures.push_back(textureOf(decodeTexture(images_.read(image), place), image.sampling));
            entry->second = looks_.textures.size() - 1;
        } catch (const Error& error) {
            looks_.warnings.push_back(file_ + ": what has the texture " + inQuotes(place.filename().string()) +
                                      " is drawn plain: " + error.what());
        }
        return entry->second;
    }

    const Scene& scene_;
    const std::string& file_;
    TextureFiles images_;
    const Work& work_;
    Looks looks_;
    std::map<std::size_t, Paint> paints_;
    std::map<std::pair<std::string, TextureSampling>, std::optional<std::size_t>> textures_;
};

} // namespace

Looks importLooks(const Mesh& mesh, const Work& work) {
    if (mesh.file.empty() || mesh.indices.empty())
        return {};
    try {
        Scene scene = importScene(mesh.file, 1, std::nullopt, nullptr);
        leaveOutAccessories(scene);
        Looks looks = LooksReader(scene, mesh.file, work).read();
        if (looks.corners.size() != mesh.indices.size())
            throw Error("the file no longer has the same triangles");
        return looks;
    } catch (const Error& error) {
        return {{}, {}, {}, {mesh.file + ": the mesh is drawn without its materials: " + error.what()}};
    }
}

} // namespace posepress
