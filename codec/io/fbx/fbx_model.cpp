#include "codec/io/fbx/fbx_model.h"

#include "codec/clip/geometry.h"
#include "codec/core/error.h"
#include "codec/io/scene/depth_first.h"
#include "codec/io/text.h"

#include <numbers>

namespace posepress {
namespace {

using Eigen::Quaterniond;
using Eigen::Vector3d;
using Order = std::array<int, 3>;

constexpr Order xyz{0, 1, 2};

Vector3d toVector(const FbxPose::Vector& v) {
    return {v[0], v[1], v[2]};
}

Quaterniond fromEuler(const FbxPose::Vector& degrees, const Order& order) {
    Quaterniond rotation = Quaterniond::Identity();
    for (const int axis : order)
        if (const double angle = degrees[static_cast<std::size_t>(axis)] * (std::numbers::pi / 180); angle != 0)
            rotation = Eigen::AngleAxisd(angle, Vector3d::Unit(axis)) * rotation;
    return rotation;
}

/// The entry that an enumerated property picks, or the one for its default if it is out of range.
template <typename Entry, std::size_t size>
Entry pick(const std::array<Entry, size>& entries, const FbxProperties& properties, std::string_view name,
           std::size_t fallback) {
    const double index = properties.number(name, static_cast<double>(fallback));
    return entries[index >= 0 && index < size ? static_cast<std::size_t>(index) : fallback];
}

FbxModel readModel(const FbxObject& object, int parent) {
    constexpr std::array<Order, 6> orders{{xyz, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}};
    constexpr std::array inheritances{FbxInheritance::AlongOwnAxes, FbxInheritance::Matrix,
                                      FbxInheritance::Compensated};
    const FbxProperties& properties = object.properties;

    FbxModel model{&object, parent};
    for (const FbxPoseProperty& property : fbxPoseProperties)
        model.rest.*property.value = properties.vector(property.name, property.channel == Channel::Scale ? 1 : 0);
    if (properties.number("RotationActive", 1) != 0 && properties.number("RotationSpaceForLimitOnly", 0) == 0)
        model.rotationOrder = pick(orders, properties, "RotationOrder", 0);
    else
        model.rest.preRotation = model.rest.postRotation = {};
    model.inheritance = pick(inheritances, properties, "InheritType", 1);
    model.geometric = toMatrix(toAffine({toQuat(fromEuler(properties.vector("GeometricRotation", 0), xyz)),
                                         toVec3(toVector(properties.vector("GeometricTranslation", 0))),
                                         toVec3(toVector(properties.vector("GeometricScaling", 1)))}));
    return model;
}

} // namespace

std::vector<FbxModel> readFbxModels(const FbxDocument& document) {
    std::vector<FbxModel> models;
    std::set<const FbxObject*> seen;
    visitDepthFirst(document.root().inputsOfType("Model"), [&](const FbxObject* object, int parent) {
        if (!seen.insert(object).second)
            throw Error("node " + inQuotes(object->name) + " has more than one parent");
        models.push_back(readModel(*object, parent));
        return object->inputsOfType("Model");
    });
    return models;
}

std::vector<FbxModel> splitFbxModels(std::span<const FbxModel> models, const std::set<std::size_t>& split) {
    std::vector<FbxModel> result;
    std::vector<int> newIndices;
    for (FbxModel model : models) {
        if (model.parent != noParent)
            model.parent = newIndices[static_cast<std::size_t>(model.parent)];
        if (split.contains(newIndices.size())) {
            result.emplace_back(model).part = FbxPart::Unscale;
            model.parent = static_cast<int>(result.size() - 1);
            model.part = FbxPart::BelowUnscale;
        }
        newIndices.push_back(static_cast<int>(result.size()));
        result.push_back(model);
    }
    return result;
}

FbxPoser::FbxPoser(std::span<const FbxModel> models) : models_(models), scales_(models.size()) {}

// A model's matrix is T * Roff * Rp * Rpre * R * inverse(Rpost) * inverse(Rp) * Soff * Sp * S * inverse(Sp).
Transform FbxPoser::local(std::size_t index, const FbxPose& pose) {
    const FbxModel& model = models_[index];
    const Quaterniond rotation = fromEuler(pose.preRotation, xyz) * fromEuler(pose.rotation, model.rotationOrder) *
                                 fromEuler(pose.postRotation, xyz).conjugate();
    const Vector3d scale = toVector(pose.scaling);
    const Vector3d rotationPivot = toVector(pose.rotationPivot);
    const Vector3d scalingPivot = toVector(pose.scalingPivot);
    const Vector3d scaledOrigin = toVector(pose.scalingOffset) + scalingPivot - scale.cwiseProduct(scalingPivot);
    const Vector3d translation = toVector(pose.translation) + toVector(pose.rotationOffset) + rotationPivot +
                                 rotation * (scaledOrigin - rotationPivot);
    Transform local{toQuat(rotation), toVec3(translation), toVec3(scale)};

    scales_[index] = {pose.scaling, pose.scaling};
    if (model.parent != noParent && model.inheritance != FbxInheritance::Matrix)
        inheritScale(index, local);
    return local;
}

// Such a model takes its place from its parent's matrix, but its rotation and total scale as if that had no scale.
void FbxPoser::inheritScale(std::size_t index, Transform& local) {
    constexpr double noticeableShear = 1e-4;
    const FbxModel& model = models_[index];
    const Scales& parent = scales_[static_cast<std::size_t>(model.parent)];
    const Vector3d parentScale = toVector(parent.total);
    const bool canUndo = parentScale.cwiseAbs().minCoeff() > 1e-9;
    if (model.part == FbxPart::Unscale) {
        scales_[index] = parent;
        local = {{}, local.translation, canUndo ? toVec3(parentScale.cwiseInverse()) : Vec3{1, 1, 1}};
        return;
    }
    if (model.part == FbxPart::BelowUnscale)
        local.translation = {};

    Vector3d total = toVector(scales_[index].own).cwiseProduct(parentScale);
    if (model.inheritance == FbxInheritance::Compensated)
        total = total.cwiseQuotient(toVector(parent.own));
    if (total.allFinite())
        scales_[index].total = {total.x(), total.y(), total.z()};

    if (!canUndo) {
        if (!total.isZero(1e-9))
            collapsed_.insert(index);
    } else if (model.part == FbxPart::BelowUnscale) {
        local.scale = toVec3(total);
    } else {
        const Eigen::Matrix3d wanted =
            parentScale.cwiseInverse().asDiagonal() * toAffine({local.rotation, {}, toVec3(total)}).linear();
        local.scale = toVec3(total.cwiseQuotient(parentScale));
        if (!toAffine(local).linear().isApprox(wanted, noticeableShear))
            sheared_.insert(index);
    }
}

} // namespace posepress
