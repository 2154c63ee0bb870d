#include "codec/io/collada/collada_transform.h"

#include "codec/clip/geometry.h"
#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <numbers>

namespace posepress {
namespace {

using Eigen::Vector3d;

constexpr double radiansPerDegree = std::numbers::pi / 180;
/// Stands in for a scale of zero, which would leave no trace of the rotation before it.
constexpr double leastScale = 1e-12;

Vector3d tripleAt(const ColladaStep& step, std::size_t first) {
    return Vector3d(&step.values[first]);
}

/// From the eye towards the point of interest along -Z, with Y as near to the up vector as can be.
Affine lookAtMatrix(const ColladaStep& step) {
    const Vector3d back = (tripleAt(step, 0) - tripleAt(step, 3)).normalized();
    const Vector3d right = tripleAt(step, 6).cross(back).normalized();
    Affine matrix;
    matrix.matrix() << right, back.cross(right), back, tripleAt(step, 0);
    return matrix;
}

/// Shifts points along the second axis, by as much as turns the first axis through the angle.
Eigen::Matrix3d skewMatrix(const ColladaStep& step) {
    const Vector3d turned = tripleAt(step, 1);
    const Vector3d along = tripleAt(step, 4).normalized();
    const Vector3d across = (turned - along * turned.dot(along)).normalized();
    const double lean = std::atan2(turned.dot(along), turned.dot(across));
    const double shift = std::tan(lean + step.values[0] * radiansPerDegree) - std::tan(lean);
    return Eigen::Matrix3d::Identity() + shift * along * across.transpose();
}

void applyStep(const ColladaStep& step, Affine& matrix, Vector3d& signs) {
    switch (step.kind) {
    case ColladaStep::Kind::Translate:
        matrix.translate(tripleAt(step, 0));
        break;
    case ColladaStep::Kind::Rotate:
        if (const Vector3d axis = tripleAt(step, 0); step.values[3] != 0 && !axis.isZero(0))
            matrix.rotate(Eigen::AngleAxisd(step.values[3] * radiansPerDegree, axis.normalized()));
        break;
    case ColladaStep::Kind::Scale:
        for (int axis = 0; axis < 3; ++axis) {
            const double factor = step.values[static_cast<std::size_t>(axis)];
            matrix.linear().col(axis) *= factor == 0 ? leastScale : factor;
            signs[axis] *= factor < 0 ? -1 : 1;
        }
        break;
    case ColladaStep::Kind::Matrix:
        matrix = matrix * Affine(Eigen::Matrix<double, 3, 4, Eigen::RowMajor>(step.values.data()));
        break;
    case ColladaStep::Kind::LookAt:
        matrix = matrix * lookAtMatrix(step);
        break;
    case ColladaStep::Kind::Skew:
        matrix.linear() *= skewMatrix(step);
        break;
    }
}

} // namespace

std::vector<ColladaStep> readColladaSteps(pugi::xml_node node) {
    // In the order of the kinds.
    constexpr std::array<std::string_view, 6> tags{"translate", "rotate", "scale", "matrix", "lookat", "skew"};
    constexpr std::array<std::size_t, 6> valueCounts{3, 4, 3, 16, 9, 7};
    std::vector<ColladaStep> steps;
    for (const pugi::xml_node element : node.children()) {
        const auto kind = static_cast<std::size_t>(std::ranges::find(tags, element.name()) - tags.begin());
        if (kind == tags.size())
            continue;
        const std::vector<double> values = colladaNumbers(element.child_value(), element);
        if (values.size() != valueCounts[kind])
            throw Error("a <" + std::string(tags[kind]) + "> of node " + inQuotes(colladaName(node)) + " has " +
                        counted(values.size(), "number") + " and needs " + std::to_string(valueCounts[kind]));
        steps.push_back({element, static_cast<ColladaStep::Kind>(kind), values.size()});
        std::ranges::copy(values, steps.back().values.begin());
    }
    return steps;
}

ColladaPose colladaPoseOf(std::span<const ColladaStep> steps) {
    // Well above the rounding of matrices that were saved as text.
    constexpr double noticeableShear = 1e-3;
    Affine matrix = Affine::Identity();
    Vector3d signs = Vector3d::Ones();
    for (const ColladaStep& step : steps)
        applyStep(step, matrix, signs);

    // A scale keeps the signs that the file gives it, so that it can pass through zero without a turn.
    matrix.scale(signs);
    Transform local = decompose(matrix);
    const bool isSheared = !toAffine(local).linear().isApprox(matrix.linear(), noticeableShear);
    const Vector3d scale = toEigen(local.scale).cwiseProduct(signs);
    const auto unlessLeast = [](double factor) { return std::abs(factor) < 1000 * leastScale ? 0 : factor; };
    local.scale = toVec3({unlessLeast(scale.x()), unlessLeast(scale.y()), unlessLeast(scale.z())});
    return {local, isSheared};
}

} // namespace posepress
