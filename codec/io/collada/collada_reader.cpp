#include "codec/io/scene/readers.h"

#include "codec/core/error.h"
#include "codec/io/collada/collada_bake.h"
#include "codec/io/collada/collada_mesh.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <set>

namespace posepress {
namespace {

/// What an <asset> says, or takes over from the one around it.
struct ColladaSpace {
    double metresPerUnit = 1;
    std::string upAxis = "y_up";

    [[nodiscard]] ColladaSpace within(pugi::xml_node asset) const {
        const pugi::xml_node unit = asset.child("unit");
        const std::vector<double> metres = colladaNumbers(unit.attribute("meter").value(), unit);
        const std::string axis = lowerCase(asset.child_value("up_axis"));
        return {metres.empty() ? metresPerUnit : metres.front(), axis.empty() ? upAxis : axis};
    }
    bool operator==(const ColladaSpace&) const = default;
};

void readSpace(const ColladaDocument& document, Scene& scene) {
    const ColladaSpace space = ColladaSpace().within(document.root().child("asset"));
    scene.metresPerUnit = space.metresPerUnit;
    if (space.upAxis == "z_up")
        scene.axes = {{1, 0, 0}, {0, 0, 1}, {0, -1, 0}};
    else if (space.upAxis == "x_up")
        scene.axes = {{0, -1, 0}, {1, 0, 0}, {0, 0, 1}};
    else if (space.upAxis != "y_up")
        scene.warnings.push_back("its up axis " + inQuotes(space.upAxis) + " is unknown, so Y is taken");

    const pugi::xml_node other = document.root().find_node([&](pugi::xml_node element) {
        return element.name() == std::string_view("asset") && space.within(element) != space;
    });
    if (other)
        scene.warnings.push_back("the <" + std::string(other.parent().name()) + "> " +
                                 inQuotes(colladaName(other.parent())) +
                                 " has a unit or an up axis of its own, and is read with those of the file");
}

void nameBonesByIdsIfNeeded(const ColladaNodes& nodes, Scene& scene) {
    const Selection selection = selectRig(scene);
    std::set<std::string> names;
    std::set<std::string_view> ids;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        if (selection.boneOfNode[node]) {
            names.insert(scene.nodes[node].name);
            const std::string_view id = nodes.elements[node].attribute("id").value();
            ids.insert(id.empty() ? std::string_view(scene.nodes[node].name) : id);
        }
    }
    if (ids.size() <= names.size())
        return;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node)
        if (const pugi::xml_attribute id = nodes.elements[node].attribute("id"))
            scene.nodes[node].name = id.value();
    scene.warnings.emplace_back("some bones share a name, so all are named by their IDs");
}

} // namespace

Scene readCollada(const SourceFile& file) {
    ColladaDocument document(file.bytes);
    Scene scene;
    readSpace(document, scene);
    const ColladaNodes nodes = readColladaNodes(document, scene);
    const ColladaChannels channels(document, nodes, scene.warnings);
    bakeColladaClips(document, nodes, findColladaClips(document, channels, scene.warnings), scene);
    nameBonesByIdsIfNeeded(nodes, scene);
    try {
        readColladaMeshes(document, nodes.instances, file.detail, scene);
    } catch (const Error& error) {
        scene.parts.clear();
        scene.warnings.push_back(std::string("the mesh is left out, which does not affect the clips: ") + error.what());
    }
    return scene;
}

} // namespace posepress
