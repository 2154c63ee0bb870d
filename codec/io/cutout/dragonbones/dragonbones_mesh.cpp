#include "codec/io/cutout/dragonbones/dragonbones_reader.h"

#include <cmath>

namespace posepress::dragonbones {
namespace {

constexpr std::size_t numbersOfMatrix = 6;

Matrix2 matrixAt(const double* numbers) {
    return {narrow(numbers[0]), narrow(numbers[1]), narrow(numbers[2]),
            narrow(numbers[3]), narrow(numbers[4]), narrow(numbers[5])};
}

/// By the place of a bone in the file, from the mesh's space to the bone's as they were when they were bound.
std::map<std::size_t, Matrix2> readBindings(const JsonObject& geometry, std::size_t boneCount) {
    const std::vector<double> slotPose = readNumbers(geometry, "slotPose");
    const std::vector<double> bonePoses = readNumbers(geometry, "bonePose");
    if (slotPose.size() != numbersOfMatrix)
        geometry.refuse("slotPose", "the six numbers of a matrix");
    std::map<std::size_t, Matrix2> bindings;
    for (std::size_t first = 0; first < bonePoses.size(); first += 1 + numbersOfMatrix) {
        const std::optional<std::size_t> bone = rigs::indexBelow(bonePoses[first], boneCount);
        if (!bone || first + numbersOfMatrix >= bonePoses.size())
            geometry.refuse("bonePose", "bones, each with the six numbers of a matrix");
        const auto [a, b, c, d, x, y] = matrixAt(&bonePoses[first + 1]);
        const float size = a * d - b * c;
        if (!(std::abs(size) > 1e-12F))
            geometry.refuse("bonePose", "poses in which no bone is scaled to nothing");
        const Matrix2 inverse{d / size, -b / size, -c / size, a / size, (c * y - d * x) / size, (b * x - a * y) / size};
        bindings.try_emplace(*bone, multiply2(inverse, matrixAt(slotPose.data())));
    }
    return bindings;
}

} // namespace

void readMesh(const JsonObject& geometry, std::size_t slot, MeshUse& use, Reading& reading) {
    const std::vector<double> points = readNumbers(geometry, "vertices");
    const std::vector<double> uvs = readNumbers(geometry, "uvs");
    const std::vector<double> weights = readNumbers(geometry, "weights");
    // Without poses, each weight has a point of its own, in the space of its bone.
    const bool isBound = !weights.empty() && geometry.find("bonePose") != nullptr;
    const std::map<std::size_t, Matrix2> bindings =
        isBound ? readBindings(geometry, reading.listedBones.size()) : std::map<std::size_t, Matrix2>();
    if (uvs.empty() || uvs.size() % 2 != 0)
        geometry.refuse("uvs", "a pair of numbers for each vertex");
    cutout::Mesh mesh{.indices = rigs::readTriangles(geometry, uvs.size() / 2)};
    use.pairCount = points.size() / 2;
    const auto addWeight = [&](std::size_t bone, double share, std::size_t pair, const Matrix2& toBone) {
        if (pair >= use.pairCount)
            geometry.refuse("vertices", "a pair of numbers for each vertex");
        const Matrix2 point = multiply2(toBone, {1, 0, 0, 1, narrow(points[2 * pair]), narrow(points[2 * pair + 1])});
        mesh.weights.push_back({bone, point.x, point.y, narrow(share)});
        use.links.push_back({pair, toBone});
    };

    std::size_t next = 0;
    const auto takeIndex = [&](std::size_t count) {
        const std::optional<std::size_t> index =
            next + 1 < weights.size() ? rigs::indexBelow(weights[next++], count) : std::nullopt;
        if (!index)
            geometry.refuse("weights", "for each vertex a count, and that many bones with their weights");
        return *index;
    };
    for (std::size_t vertex = 0; vertex < uvs.size() / 2; ++vertex) {
        if (weights.empty())
            addWeight(reading.armature.imageSlots[slot].bone, 1, vertex, use.placement.matrix());
        for (std::size_t left = weights.empty() ? 0 : takeIndex(weights.size()); left > 0; --left) {
            const std::size_t listed = takeIndex(reading.listedBones.size());
            if (isBound && !bindings.contains(listed))
                geometry.refuse("bonePose", "a list with every bone that 'weights' names");
            addWeight(reading.listedBones[listed], weights[next++], isBound ? vertex : mesh.weights.size(),
                      isBound ? bindings.at(listed) : Matrix2());
        }
        if (mesh.weights.size() == (mesh.vertices.empty() ? 0 : mesh.vertices.back().weightEnd))
            geometry.refuse("weights", "at least one bone for each vertex");
        mesh.vertices.push_back({narrow(uvs[2 * vertex]), narrow(uvs[2 * vertex + 1]), mesh.weights.size()});
    }
    use.mesh = reading.addMesh(std::move(mesh));
}

} // namespace posepress::dragonbones
