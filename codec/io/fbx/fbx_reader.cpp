#include "codec/io/scene/readers.h"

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

std::vector<const FbxObject*> deformersOf(const FbxObject& model) {
    std::vector<const FbxObject*> deformers;
    for (const FbxObject* geometry : model.inputsOfType("Geometry"))
        std::ranges::copy(geometry->inputsOfType("Deformer"), std::back_inserter(deformers));
    return deformers;
}

/// One for each of the model's morphs, in their order.
std::vector<const FbxObject*> shapeChannelsOf(const FbxObject& model) {
    std::vector<const FbxObject*> channels;
    for (const FbxObject* deformer : deformersOf(model))
        for (const FbxObject* channel : deformer->inputsOfType("Deformer"))
            if (channel->subtype == "BlendShapeChannel")
                channels.push_back(channel);
    return channels;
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

void checkDepth(std::span<const FbxModel> models) {
    std::vector<int> depths;
    for (const FbxModel& model : models) {
        depths.push_back(model.parent == noParent ? 1 : depths[static_cast<std::size_t>(model.parent)] + 1);
        checkAssimpDepth(depths.back());
    }
}

/// Assimp works the inverse bind matrices out from where the mesh is now, which need not be where it was bound.
void readBindMatrices(std::span<const FbxModel> models, MeshPart& part) {
    std::map<const FbxObject*, const std::vector<double>*> matrixOfBone;
    for (const FbxObject* skin : deformersOf(*models[part.node].object))
        for (const FbxObject* cluster : skin->inputsOfType("Deformer"))
            for (const FbxObject* bone : cluster->inputsOfType("Model"))
                matrixOfBone.try_emplace(bone, &cluster->record->child("Transform").array);
    for (MeshPart::Joint& joint : part.joints) {
        const auto found = matrixOfBone.find(models[joint.node].object);
        if (found != matrixOfBone.end() && found->second->size() == std::size(joint.inverseBind.m))
            std::ranges::transform(*found->second, joint.inverseBind.m,
                                   [](double number) { return static_cast<float>(number); });
    }
}

/// `corners` has the control point of each vertex, with the last of each polygon negated less one.
std::vector<MorphOffset> readShape(const FbxRecord& shape, std::span<const double> corners) {
    const std::vector<double>& points = shape.child("Indexes").array;
    const std::vector<double>& moves = shape.child("Vertices").array;
    std::map<double, Vec3> moveOfPoint;
    for (std::size_t i = 0; i < std::min(points.size(), moves.size() / 3); ++i) {
        const auto along = [&](std::size_t axis) { return static_cast<float>(moves[3 * i + axis]); };
        if (std::isfinite(points[i]) && (along(0) != 0 || along(1) != 0 || along(2) != 0))
            moveOfPoint[points[i]] = {along(0), along(1), along(2)};
    }
    std::vector<MorphOffset> offsets;
    for (std::uint32_t vertex = 0; vertex < corners.size(); ++vertex) {
        const auto found = moveOfPoint.find(corners[vertex] < 0 ? -corners[vertex] - 1 : corners[vertex]);
        if (found != moveOfPoint.end())
            offsets.push_back({vertex, found->second, {}});
    }
    return offsets;
}

/// Assimp loses most blend shapes as Maya and Blender write them. Its vertices are the polygons' corners, in order.
void readLostShapes(const FbxObject& model, std::span<const SceneMorph> morphs, MeshPart& part) {
    const std::vector<const FbxObject*> geometries = model.inputsOfType("Geometry");
    if (geometries.size() != 1)
        return;
    const std::vector<double>& corners = geometries.front()->record->child("PolygonVertexIndex").array;
    if (corners.size() != part.positions.size())
        return;
    auto morph =
        static_cast<std::size_t>(std::ranges::lower_bound(morphs, part.node, {}, &SceneMorph::node) - morphs.begin());
    for (const FbxObject* channel : shapeChannelsOf(model)) {
        // In-between shapes come before the one at full weight.
        const std::vector<const FbxObject*> shapes = channel->inputsOfType("Geometry");
        if (!shapes.empty() && std::ranges::count(part.shapes, morph, &MeshPart::Shape::morph) == 0)
            part.shapes.push_back({morph, readShape(*shapes.back()->record, corners)});
        ++morph;
    }
}

void warnOfSimplerPreview(const FbxDocument& document, std::vector<std::string>& warnings) {
    std::set<std::string> lacking;
    for (const FbxObject* deformer : document.objectsOfType("Deformer")) {
        const std::vector<FbxRecord::Value>& type = deformer->record->child("SkinningType").values;
        const auto isOfType = [&](const char* name) { return !type.empty() && type[0] == FbxRecord::Value(name); };
        // 3ds Max calls a linear skin a blend, and gives dual quaternions no share in it.
        const bool hasShares =
            std::ranges::any_of(deformer->record->child("BlendWeights").array, [](double share) { return share != 0; });
        if (isOfType("DualQuaternion") || (isOfType("Blend") && hasShares))
            lacking.insert("dual quaternion skinning");
        if (deformer->subtype == "BlendShapeChannel" && deformer->inputsOfType("Geometry").size() > 1)
            lacking.insert("in-between shapes");
    }
    if (!lacking.empty())
        warnings.push_back("the mesh is shown without its " + listed(std::vector(lacking.begin(), lacking.end())) +
                           ", which does not affect the clips");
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
        readBindMatrices(models, part);
        readLostShapes(*models[part.node].object, scene.morphs, part);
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
    if (!scene.parts.empty())
        warnOfSimplerPreview(document, scene.warnings);
    return scene;
}

} // namespace posepress
