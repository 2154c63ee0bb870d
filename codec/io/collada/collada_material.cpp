#include "codec/io/collada/collada_material.h"

#include <algorithm>

namespace posepress {
namespace {

pugi::xml_node firstBelow(pugi::xml_node element, std::string_view tag) {
    return element.find_node([tag](pugi::xml_node below) { return below.name() == tag; });
}

} // namespace

std::optional<std::size_t> ColladaMaterials::ofPrimitive(const ColladaInstance& instance, std::size_t primitive) {
    const pugi::xml_node list = instance.geometry.child("mesh").find_child([&primitive](pugi::xml_node child) {
        return child.child("p") && child.attribute("count").as_uint() > 0 && primitive-- == 0;
    });
    const char* symbol = list.attribute("material").value();
    const pugi::xml_node binding =
        instance.bindings.child("technique_common").find_child_by_attribute("instance_material", "symbol", symbol);
    const pugi::xml_node material = document_.find(binding.attribute("target").as_string(symbol), "material");
    if (!material)
        return std::nullopt;
    const auto [entry, isNew] = places_.try_emplace(material, scene_.materials.size());
    if (isNew)
        scene_.materials.push_back(read(material));
    return entry->second;
}

SceneMaterial ColladaMaterials::read(pugi::xml_node material) const {
    const pugi::xml_node effect = document_.find(material.child("instance_effect").attribute("url").value(), "effect");
    const pugi::xml_node common = effect.child("profile_COMMON");
    const pugi::xml_node diffuse = firstBelow(common, "diffuse");
    SceneMaterial found{colladaName(material)};
    const std::vector<double> colour = colladaNumbers(diffuse.child_value("color"), diffuse);
    std::copy_n(colour.begin(), std::min(colour.size(), found.colour.size()), found.colour.begin());
    found.colourImage = imageOf(diffuse, effect);
    found.normalImage = imageOf(firstBelow(common, "bump"), effect);
    found.hasSeeThroughImage = imageOf(firstBelow(common, "transparent"), effect).has_value();
    return found;
}

/// A texture names a sampler, which names a surface, which names an image. Exporters skip some of these.
std::optional<SceneImage> ColladaMaterials::imageOf(pugi::xml_node input, pugi::xml_node effect) const {
    std::string_view name = input.child("texture").attribute("texture").value();
    const auto parameter = [&](const char* tag) {
        const auto isMeant = [&](pugi::xml_node each) {
            return each.child(tag) && each.attribute("sid").value() == name;
        };
        return effect.find_node(isMeant).child(tag);
    };
    if (name.empty())
        return std::nullopt;
    if (const pugi::xml_node sampler = parameter("sampler2D"))
        name = sampler.child("instance_image").attribute("url").as_string(sampler.child_value("source"));
    if (const pugi::xml_node surface = parameter("surface"))
        name = surface.child_value("init_from");
    const pugi::xml_node origin = document_.find(name, "image").child("init_from");
    const std::string path = origin.child("ref") ? origin.child_value("ref") : origin.child_value();
    return SceneImage{path.empty() ? std::string(name) : path};
}

} // namespace posepress
