#pragma once

#include "codec/io/collada/collada_nodes.h"

namespace posepress {

/// Adds a file's materials to its scene as they are asked for.
class ColladaMaterials {
public:
    ColladaMaterials(const ColladaDocument& document, Scene& scene) : document_(document), scene_(scene) {}

    /// Its place in the scene. `primitive` counts the geometry's lists of polygons that are not empty.
    [[nodiscard]] std::optional<std::size_t> ofPrimitive(const ColladaInstance& instance, std::size_t primitive);

private:
    [[nodiscard]] SceneMaterial read(pugi::xml_node material) const;
    [[nodiscard]] std::optional<SceneImage> imageOf(pugi::xml_node input, pugi::xml_node effect) const;

    const ColladaDocument& document_;
    Scene& scene_;
    std::map<pugi::xml_node, std::size_t> places_;
};

} // namespace posepress
