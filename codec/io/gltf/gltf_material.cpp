#include "codec/io/gltf/gltf_material.h"

#include <cmath>
#include <set>

namespace posepress {
namespace {

template <std::size_t Count>
void readNumbers(const JsonObject& object, const std::string& key, std::array<double, Count>& values) {
    const std::vector<double> given = object.numbers(key);
    std::copy_n(given.begin(), std::min(given.size(), Count), values.begin());
}

UvMapping mappingOf(const JsonObject& reference) {
    UvMapping mapping{gltfIndex(reference, "texCoord").value_or(0)};
    if (const std::optional<JsonObject> transform = gltfExtension(reference, "KHR_texture_transform")) {
        mapping.set = gltfIndex(*transform, "texCoord").value_or(mapping.set);
        mapping.radians = transform->number("rotation").value_or(0);
        readNumbers(*transform, "offset", mapping.offset);
        readNumbers(*transform, "scale", mapping.scale);
    }
    return mapping;
}

TextureSampling samplingOf(const JsonObject& sampler) {
    enum Code { Nearest = 9728, ClampToEdge = 33071, MirroredRepeat = 33648 };
    const auto wrapOf = [&](const char* key) {
        const int code = sampler.integer(key).value_or(0);
        return code == ClampToEdge      ? TextureWrap::Clamp
               : code == MirroredRepeat ? TextureWrap::Mirror
                                        : TextureWrap::Repeat;
    };
    return {wrapOf("wrapS"), wrapOf("wrapT"), sampler.integer("magFilter") == Nearest};
}

class GltfImages {
public:
    GltfImages(const JsonObject& root, GltfAccessors& accessors)
        : accessors_(accessors), textures_(root.objects("textures")), images_(root.objects("images")),
          samplers_(root.objects("samplers")) {}

    SceneImage of(const JsonObject& reference) {
        const JsonObject& texture = gltfItem(textures_, requiredIndex(reference, "index"), "texture");
        std::optional<std::size_t> source = gltfIndex(texture, "source");
        for (const char* name : {"EXT_texture_webp", "KHR_texture_basisu", "EXT_texture_avif", "MSFT_texture_dds"}) {
            if (const std::optional<JsonObject> extension = gltfExtension(texture, name); extension && !source)
                source = gltfIndex(*extension, "source");
        }
        SceneImage image = read(texture.need("source", source));
        if (const std::optional<std::size_t> sampler = gltfIndex(texture, "sampler"))
            image.sampling = samplingOf(gltfItem(samplers_, *sampler, "sampler"));
        return image;
    }

private:
    /// Only the first use of an image that the file holds gets its bytes.
    SceneImage read(std::size_t index) {
        const JsonObject& image = gltfItem(images_, index, "image");
        const std::string uri = image.string("uri").value_or("");
        if (!uri.empty() && !uri.starts_with("data:"))
            return {uri};
        SceneImage held{image.string("name").value_or("image") + " #" + std::to_string(index)};
        if (!given_.insert(index).second)
            return held;
        held.bytes = uri.empty() ? std::string(asText(accessors_.viewBytes(requiredIndex(image, "bufferView"))))
                                 : std::string(asText(decodeDataUri(uri)));
        accessors_.spend(held.bytes.size(), 1);
        return held;
    }

    GltfAccessors& accessors_;
    std::vector<JsonObject> textures_, images_, samplers_;
    std::set<std::size_t> given_;
};

} // namespace

std::array<float, 2> UvMapping::map(float u, float v) const {
    const double across = u * scale[0];
    const double down = v * scale[1];
    return {static_cast<float>(offset[0] + std::cos(radians) * across + std::sin(radians) * down),
            static_cast<float>(1 - (offset[1] - std::sin(radians) * across + std::cos(radians) * down))};
}

std::vector<UvMapping> readGltfMaterials(const GltfDocument& document, GltfAccessors& accessors, Scene& scene) {
    const JsonObject root(document.json(), "");
    GltfImages images(root, accessors);
    std::vector<UvMapping> mappings;
    for (const JsonObject& given : root.objects("materials")) {
        SceneMaterial& material = scene.materials.emplace_back(SceneMaterial{given.string("name").value_or("")});
        UvMapping& mapping = mappings.emplace_back();
        constexpr std::array<std::string_view, 3> modes{"OPAQUE", "MASK", "BLEND"};
        given.readChoice("alphaMode", modes, material.opacity.emplace(Opacity::Opaque));
        if (material.opacity == Opacity::CutOut)
            material.leastAlpha = static_cast<float>(given.number("alphaCutoff").value_or(0.5));
        material.isOneSided = !given.boolean("doubleSided").value_or(false);

        const std::optional<JsonObject> glossy = gltfExtension(given, "KHR_materials_pbrSpecularGlossiness");
        const std::optional<JsonObject> surface = glossy ? glossy : given.object("pbrMetallicRoughness");
        if (!surface)
            continue;
        const std::string prefix = glossy ? "diffuse" : "baseColor";
        readNumbers(*surface, prefix + "Factor", material.colour);
        if (const std::optional<JsonObject> reference = surface->object(prefix + "Texture")) {
            material.colourImage = images.of(*reference);
            mapping = mappingOf(*reference);
        }
    }
    return mappings;
}

} // namespace posepress
