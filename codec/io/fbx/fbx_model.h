#pragma once

#include "codec/clip/rig.h"
#include "codec/io/fbx/fbx_document.h"

#include <set>
#include <span>

namespace posepress {

/// The properties that a model's transform is made of.
struct FbxPose {
    using Vector = std::array<double, 3>;

    Vector translation, rotationOffset, rotationPivot, preRotation, rotation, postRotation;
    Vector scalingOffset, scalingPivot, scaling;
};

struct FbxPoseProperty {
    std::string_view name;
    FbxPose::Vector FbxPose::*value;
    /// The channel that it acts on most directly.
    Channel channel;
};

inline constexpr std::array<FbxPoseProperty, 9> fbxPoseProperties{{
    {"Lcl Translation", &FbxPose::translation, Channel::Translation},
    {"RotationOffset", &FbxPose::rotationOffset, Channel::Translation},
    {"RotationPivot", &FbxPose::rotationPivot, Channel::Translation},
    {"PreRotation", &FbxPose::preRotation, Channel::Rotation},
    {"Lcl Rotation", &FbxPose::rotation, Channel::Rotation},
    {"PostRotation", &FbxPose::postRotation, Channel::Rotation},
    {"ScalingOffset", &FbxPose::scalingOffset, Channel::Translation},
    {"ScalingPivot", &FbxPose::scalingPivot, Channel::Translation},
    {"Lcl Scaling", &FbxPose::scaling, Channel::Scale},
}};

/// How a model takes on the scale of its parent. The values are those of the InheritType property.
enum class FbxInheritance : std::uint8_t {
    /// Along the model's own axes, so that it never shears.
    AlongOwnAxes = 0,
    /// As a matrix product, which is what bones do.
    Matrix = 1,
    /// Not at all: Maya's segment scale compensation.
    Compensated = 2,
};

/// A model that must undo a non-uniform scale of its parent needs a shear, which takes two bones.
enum class FbxPart : std::uint8_t {
    Whole,
    /// The upper bone: the translation, and the inverse of the parent's scale.
    Unscale,
    /// The lower bone: the rotation and the scale.
    BelowUnscale,
};

/// A node of an FBX scene.
struct FbxModel {
    const FbxObject* object = nullptr;
    int parent = noParent;
    FbxPose rest = {};
    /// The axes in the order in which the model turns about them.
    std::array<int, 3> rotationOrder{0, 1, 2};
    FbxInheritance inheritance = FbxInheritance::Matrix;
    /// Moves the model's geometry, but not its children.
    Matrix geometric = {};
    FbxPart part = FbxPart::Whole;
};

/// Depth first, children in the file's order. Throws Error for a model with several parents.
[[nodiscard]] std::vector<FbxModel> readFbxModels(const FbxDocument& document);

/// Splits the given models into their two parts.
[[nodiscard]] std::vector<FbxModel> splitFbxModels(std::span<const FbxModel> models,
                                                   const std::set<std::size_t>& split);

/// Turns the poses of models into local transforms, with pivots and scale inheritance folded in.
class FbxPoser {
public:
    explicit FbxPoser(std::span<const FbxModel> models);

    /// A model's transform depends on the last pose given for its parent.
    [[nodiscard]] Transform local(std::size_t index, const FbxPose& pose);

    /// The models that were given a pose which only their two parts can hold.
    [[nodiscard]] const std::set<std::size_t>& shearedModels() const { return sheared_; }
    /// The models that were to keep their size while their parent had none, which no bone can.
    [[nodiscard]] const std::set<std::size_t>& collapsedModels() const { return collapsed_; }

private:
    struct Scales {
        FbxPose::Vector own;
        /// With what the model has inherited along its own axes.
        FbxPose::Vector total;
    };

    void inheritScale(std::size_t index, Transform& local);

    std::span<const FbxModel> models_;
    std::vector<Scales> scales_;
    std::set<std::size_t> sheared_;
    std::set<std::size_t> collapsed_;
};

} // namespace posepress
