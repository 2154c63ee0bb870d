#pragma once

#include "codec/io/collada/collada_transform.h"
#include "codec/io/scene/scene.h"

namespace posepress {

/// A mesh on a node, with the <skin> and the <morph> that deform it, if any.
struct ColladaInstance {
    std::size_t node = 0;
    pugi::xml_node geometry, skin, morph;
    /// Its <bind_material>.
    pugi::xml_node bindings;
    /// The geometry of each of its morphs in the scene, from `firstMorph` on.
    std::vector<pugi::xml_node> morphTargets;
    std::size_t firstMorph = 0;
    /// The source that animations address to set those morphs.
    pugi::xml_node morphWeights;
    /// The skin's joints, with the node of each that is in the scene.
    struct Joint {
        std::string name;
        std::optional<std::size_t> node;
    };
    std::vector<Joint> joints;
};

/// What the nodes of a scene were made from. An element that is instanced is there once for each time.
struct ColladaNodes {
    std::vector<pugi::xml_node> elements;
    std::vector<std::vector<ColladaStep>> steps;
    std::vector<ColladaInstance> instances;
};

/// Gives the scene its nodes and morphs. Throws Error with the cause.
[[nodiscard]] ColladaNodes readColladaNodes(ColladaDocument& document, Scene& scene);

} // namespace posepress
