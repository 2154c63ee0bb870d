#include "codec/io/scene/space.h"

#include "codec/clip/geometry.h"
#include "codec/core/error.h"
#include "codec/io/text.h"

namespace posepress {
namespace {

Vec3 scaled(const Vec3& v, double factor) {
    return toVec3(toEigen(v) * factor);
}

void scalePart(MeshPart& part, double factor) {
    for (Vec3& position : part.positions)
        position = scaled(position, factor);
    for (MeshPart::Shape& shape : part.shapes)
        for (MorphOffset& offset : shape.offsets)
            offset.position = scaled(offset.position, factor);
    for (MeshPart::Joint& joint : part.joints)
        for (float& position : std::span(joint.inverseBind.m).subspan<12, 3>())
            position = static_cast<float>(position * factor);
}

void convertUnit(Scene& scene) {
    const double factor = scene.metresPerUnit;
    for (SceneNode& node : scene.nodes) {
        node.rest.translation = scaled(node.rest.translation, factor);
        if (node.tip)
            node.tip = scaled(*node.tip, factor);
    }
    for (MeshPart& part : scene.parts)
        scalePart(part, factor);
    for (SourceClip& clip : scene.clips)
        for (Curve& curve : clip.curves)
            if (curve.track.channel == Channel::Translation)
                for (float& value : curve.values)
                    value = static_cast<float>(value * factor);
}

/// Puts a change of axes in front of a transform. Each part changes linearly, so it serves for tangents too.
class AxisChange {
public:
    explicit AxisChange(const Axes& axes) {
        matrix_.row(0) = toEigen(axes.right);
        matrix_.row(1) = toEigen(axes.up);
        matrix_.row(2) = toEigen(axes.front);
        if (!matrix_.isUnitary(1e-6))
            throw Error("the file's up, front and right axes are not at right angles");
        // A mirror is a rotation and a scale of -1, and that scale can pass through any rotation.
        handedness_ = matrix_.determinant() < 0 ? -1 : 1;
        rotation_ = matrix_ * handedness_;
    }

    [[nodiscard]] bool isIdentity() const { return matrix_.isIdentity(); }

    void apply(Transform& transform) const {
        transform.rotation = toQuat(rotation_ * toEigen(transform.rotation));
        transform.translation = toVec3(matrix_ * toEigen(transform.translation));
        transform.scale = scaled(transform.scale, handedness_);
    }

    void apply(Curve& curve) const {
        const Channel channel = curve.track.channel;
        const std::size_t width = componentCount(channel);
        for (std::size_t i = 0; i + width <= curve.values.size(); i += width) {
            if (channel == Channel::Rotation) {
                Eigen::Map<Eigen::Quaternionf> value(&curve.values[i]);
                value = (rotation_ * value.cast<double>()).cast<float>();
            } else {
                Eigen::Map<Eigen::Vector3f> value(&curve.values[i]);
                if (channel == Channel::Translation)
                    value = (matrix_ * value.cast<double>()).cast<float>();
                else
                    value *= static_cast<float>(handedness_);
            }
        }
    }

private:
    Eigen::Matrix3d matrix_;
    Eigen::Quaterniond rotation_;
    double handedness_ = 1;
};

void convertAxes(Scene& scene) {
    const AxisChange change(scene.axes);
    if (change.isIdentity())
        return;
    for (SceneNode& node : scene.nodes)
        if (node.parent == noParent)
            change.apply(node.rest);
    for (SourceClip& clip : scene.clips)
        for (Curve& curve : clip.curves)
            if (curve.track.channel != Channel::Weight && scene.nodes[curve.track.target].parent == noParent)
                change.apply(curve);
}

} // namespace

void convertSpace(Scene& scene) {
    // One of no length stays as it is, for checkAsset to report.
    for (SceneNode& node : scene.nodes)
        node.rest.rotation = toQuat(toEigen(node.rest.rotation).normalized());
    if (scene.metresPerUnit != 1)
        convertUnit(scene);
    convertAxes(scene);
}

void transformGeometry(MeshPart& part, const Matrix& matrix) {
    const Affine affine = toAffine(matrix);
    const Eigen::Matrix3d forNormals = affine.linear().inverse().transpose();
    for (Vec3& position : part.positions)
        position = toVec3(affine * toEigen(position));
    for (Vec3& normal : part.normals)
        normal = toVec3(forNormals * toEigen(normal));
    for (MeshPart::Shape& shape : part.shapes)
        for (MorphOffset& offset : shape.offsets)
            offset.position = toVec3(affine.linear() * toEigen(offset.position));
}

Transform restFromMatrix(const Matrix& matrix, const std::string& nodeName, std::vector<std::string>& warnings) {
    // Well above the rounding of matrices that were saved as text.
    constexpr double noticeableShear = 1e-3;
    const Affine affine = toAffine(matrix);
    const Transform rest = decompose(affine);
    if (!toAffine(rest).linear().isApprox(affine.linear(), noticeableShear))
        warnings.push_back("node " + inQuotes(nodeName) +
                           " is sheared, which is left out; apply its transform and export again");
    return rest;
}

} // namespace posepress
