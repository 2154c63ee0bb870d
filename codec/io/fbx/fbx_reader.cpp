#include "codec/io/scene/readers.h"

#include "codec/core/error.h"
#include "codec/io/fbx/fbx_mesh.h"
#include "codec/io/fbx/fbx_take.h"
#include "codec/io/files.h"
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

/// The controls of HumanIK rigs, which MotionBuilder may save as joints, and what cameras and lights aim at.
std::set<const FbxObject*> findHelpers(const FbxDocument& document) {
    std::set<const FbxObject*> helpers;
    for (const FbxObject* rig : document.objectsOfType("ControlSetPlug"))
        for (const FbxObject::Input& control : rig->inputs)
            helpers.insert(control.object);
    for (const FbxObject* model : document.objectsOfType("Model"))
        for (const auto& [target, property] : model->inputs)
            if ((model->subtype == "Camera" || model->subtype == "Light") && property == "LookAtProperty" &&
                target->subtype == "Null")
                helpers.insert(target);
    return helpers;
}

NodeRole roleOf(const FbxObject& model, const std::set<const FbxObject*>& helpers) {
    // Curves are how riggers draw controls.
    constexpr std::array<std::string_view, 8> accessories{"Camera",     "CameraStereo", "CameraSwitcher", "Light",
                                                          "IKEffector", "FKEffector",   "NurbsCurve",     "Line"};
    if (std::ranges::count(accessories, model.subtype) > 0 || (helpers.contains(&model) && model.subtype != "Mesh"))
        return NodeRole::Accessory;
    if (model.subtype == "LimbNode" || model.subtype == "Limb" || model.subtype == "Root")
        return NodeRole::Joint;
    return model.inputsOfType("Geometry").empty() ? NodeRole::Empty : NodeRole::Geometry;
}

void addMorphs(std::size_t node, FbxTargets& targets, Scene& scene) {
    for (const FbxObject* channel : shapeChannelsOf(*targets.models[node].object)) {
        targets.morphs.push_back(channel);
        scene.morphs.push_back({channel->name, node, static_cast<float>(restingPercent(*channel) / 100)});
    }
}

/// Returns the models that turn out to need splitting.
std::set<std::size_t> readNodesAndTakes(const FbxDocument& document, const std::vector<FbxModel>& models,
                                        Scene& scene) {
    FbxTargets targets{models, {}};
    FbxPoser poser(models);
    const std::set<const FbxObject*> helpers = findHelpers(document);
    for (std::size_t i = 0; i < models.size(); ++i) {
        const FbxModel& model = models[i];
        const Transform rest = poser.local(i, model.rest);
        const NodeRole role = roleOf(*model.object, helpers);
        if (model.part == FbxPart::Unscale) {
            scene.nodes.push_back({model.object->name + "_unscale", model.parent,
                                   role == NodeRole::Accessory ? role : NodeRole::Empty, rest});
        } else {
            scene.nodes.push_back({model.object->name, model.parent, role, rest});
            addMorphs(i, targets, scene);
        }
    }
    scene.clips = bakeFbxTakes(document, targets, poser, scene.warnings);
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
        readFbxMeshes(models, file, document.form(), scene);
    } catch (const Error& error) {
        scene.parts.clear();
        scene.warnings.push_back(std::string("the mesh is left out, which does not affect the clips: ") + error.what());
    }
    return scene;
}

} // namespace posepress
