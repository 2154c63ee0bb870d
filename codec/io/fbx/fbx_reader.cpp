#include "codec/io/fbx/fbx_reader.h"

#include "codec/core/error.h"
#include "codec/io/assimp/assimp_scene.h"
#include "codec/io/fbx/fbx_take.h"
#include "codec/io/files.h"
#include "codec/io/scene/space.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

Vec3 readAxis(const FbxProperties& settings, const std::string& name, double fallback) {
    const double axis = settings.number(name, fallback);
    const float sign = settings.number(name + "Sign", 1) < 0 ? -1 : 1;
    return {axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

NodeRole roleOf(const FbxObject& model) {
    if (model.subtype == "LimbNode" || model.subtype == "Limb" || model.subtype == "Root")
        return NodeRole::Joint;
    return model.inputsOfType("Geometry").empty() ? NodeRole::Empty : NodeRole::Geometry;
}

void addMorphs(std::size_t node, FbxTargets& targets, Scene& scene) {
    for (const FbxObject* geometry : targets.models[node].object->inputsOfType("Geometry")) {
        for (const FbxObject* deformer : geometry->inputsOfType("Deformer")) {
            for (const FbxObject* channel : deformer->inputsOfType("Deformer")) {
                if (channel->subtype != "BlendShapeChannel")
                    continue;
                targets.morphs.push_back(channel);
                scene.morphs.push_back(
                    {channel->name, node, static_cast<float>(channel->properties.number("DeformPercent", 0) / 100)});
            }
        }
    }
}

/// Returns the models that turn out to need splitting.
std::set<std::size_t> readNodesAndTakes(const FbxDocument& document, const std::vector<FbxModel>& models,
                                        Scene& scene) {
    FbxTargets targets{models, {}};
    FbxPoser poser(models);
    for (std::size_t i = 0; i < models.size(); ++i) {
        const FbxModel& model = models[i];
        const Transform rest = poser.local(i, model.rest);
        if (model.part == FbxPart::Unscale) {
            scene.nodes.push_back({model.object->name + "_unscale", model.parent, NodeRole::Empty, rest});
        } else {
            scene.nodes.push_back({model.object->name, model.parent, roleOf(*model.object), rest});
            addMorphs(i, targets, scene);
        }
    }
    for (const FbxObject* take : document.objectsOfType("AnimationStack"))
        if (std::optional<SourceClip> clip = bakeFbxTake(document, *take, targets, poser, scene.warnings))
            scene.clips.push_back(std::move(*clip));
    if (const std::set<std::size_t>& collapsed = poser.collapsedModels(); !collapsed.empty())
        scene.warnings.push_back("node " + inQuotes(scene.nodes[*collapsed.begin()].name) +
                                 " cannot keep its size while its parent's scale is zero; use a small scale instead");
    return poser.shearedModels();
}

/// Constraints are not evaluated. A model that has keys as well is taken to have been baked.
void warnOfConstraints(const FbxDocument& document, std::vector<std::string>& warnings) {
    const auto isKeyed = [](const FbxObject::Input& input) {
        return input.object->type == "AnimationCurveNode" && input.property.starts_with("Lcl ") &&
               !input.object->inputs.empty();
    };
    for (const FbxObject* constraint : document.objectsOfType("Constraint")) {
        for (const auto& [model, role] : constraint->inputs) {
            const bool isDriven = lowerCase(role).starts_with("constrained object") || role == "First Joint";
            if (isDriven && std::ranges::none_of(model->inputs, isKeyed)) {
                warnings.push_back("constraints, such as the one on " + inQuotes(model->name) +
                                   ", are not evaluated; export with baked animation");
                return;
            }
        }
    }
}

void checkDepth(std::span<const FbxModel> models) {

    std::vector<int> depths;
    for (const FbxModel& model : models) {
        depths.push_back(model.parent == noParent ? 1 : depths[static_cast<std::size_t>(model.parent)] + 1);
        checkAssimpDepth(depths.back());
    }
}

/// Assimp's nodes are the same models in the same order, but not split.
void readMeshes(const SourceFile& file, std::span<const FbxModel> models, Scene& scene) {
    std::vector<std::size_t> modelOfNode;
    for (std::size_t i = 0; i < models.size(); ++i)
        if (models[i].part != FbxPart::Unscale)
            modelOfNode.push_back(i);
    checkDepth(models);
    const AssimpScene imported(file, assimp::Task::FbxMeshes);
    if (imported.model().nodes.size() != modelOfNode.size())
        throw Error("Assimp finds another hierarchy");

    std::vector<SceneMorph> morphs = scene.morphs;
    for (SceneMorph& morph : morphs)
        morph.node = static_cast<std::size_t>(std::ranges::lower_bound(modelOfNode, morph.node) - modelOfNode.begin());
    scene.parts = imported.meshParts(morphs);
    for (MeshPart& part : scene.parts) {
        part.node = modelOfNode[part.node];
        for (MeshPart::Joint& joint : part.joints)
            joint.node = modelOfNode[joint.node];
        transformGeometry(part, models[part.node].geometric);
    }
}

} // namespace

Scene readFbx(const SourceFile& file) {
    const FbxDocument document(asText(file.bytes));
    std::vector<FbxModel> models = readFbxModels(document);
    Scene scene;
    if (const std::set<std::size_t> sheared = readNodesAndTakes(document, models, scene); !sheared.empty()) {
        models = splitFbxModels(models, sheared);
        scene = {};
        readNodesAndTakes(document, models, scene);
    }

    if (!scene.clips.empty())
        warnOfConstraints(document, scene.warnings);

    const FbxProperties settings = document.settings();
    scene.metresPerUnit = settings.number("UnitScaleFactor", 1) / 100;
    scene.axes = {readAxis(settings, "CoordAxis", 0), readAxis(settings, "UpAxis", 1),
                  readAxis(settings, "FrontAxis", 2)};

    try {
        if (std::ranges::count(scene.nodes, NodeRole::Geometry, &SceneNode::role) > 0)
            readMeshes(file, models, scene);
    } catch (const Error& error) {
        scene.warnings.push_back(std::string("the mesh is left out, which does not affect the clips: ") + error.what());
    }
    return scene;
}

} // namespace posepress
