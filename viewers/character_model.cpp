#include "viewers/character_model.h"

#include "viewers/vector_math.h"

#include <algorithm>
#include <utility>

namespace posepress {
namespace {

constexpr std::size_t maxOutlineVertices = 2000;
constexpr float selectedBoneGrowth = 1.6F;
/// Shrinks a shape to a point, which draws nothing.
constexpr Matrix collapsed{{0}};

ShaderMesh toShaderMesh(const Mesh& mesh, std::size_t firstJoint) {
    ShaderMesh result{{}, mesh.indices};
    result.vertices.reserve(mesh.vertices.size());
    for (const Vertex& vertex : mesh.vertices) {
        ShaderVertex& added = result.vertices.emplace_back(ShaderVertex{vertex.position, vertex.normal});
        added.weights = vertex.weights;
        for (std::size_t i = 0; i < vertex.joints.size(); ++i)
            added.joints[i] = static_cast<float>(firstJoint + vertex.joints[i]);
    }
    return result;
}

void addJoint(std::vector<Texel>& table, const Matrix& matrix, const Texel& marks) {
    for (int row = 0; row < 3; ++row)
        table.push_back({matrix.m[row], matrix.m[4 + row], matrix.m[8 + row], matrix.m[12 + row]});
    table.push_back(marks);
}

} // namespace

CharacterModel::CharacterModel(std::shared_ptr<const Rig> rig, std::shared_ptr<const Mesh> mesh)
    : rig_(std::move(rig)), mesh_(std::move(mesh)), shapes_(boneShapes(*rig_)), skin_(toShaderMesh(*mesh_, 0)),
      bones_(toShaderMesh(boneShapeMesh(shapes_), mesh_->joints.size())) {
    addMorphOffsets();
}

void CharacterModel::addMorphOffsets() {
    const auto& targets = mesh_->morphOffsets;
    std::vector<std::size_t> next(skin_.vertices.size());
    for (const auto& offsets : targets) {
        for (const MorphOffset& offset : offsets)
            ++next[offset.vertex];
    }

    std::size_t total = 0;
    for (std::size_t vertex = 0; vertex < next.size(); ++vertex) {
        const std::size_t count = std::exchange(next[vertex], total);
        skin_.vertices[vertex].firstMorphOffset = static_cast<float>(total);
        skin_.vertices[vertex].morphOffsetCount = static_cast<float>(count);
        total += count;
    }

    morphOffsetTable_.resize(2 * total);
    for (std::size_t target = 0; target < targets.size(); ++target) {
        const auto targetTexel = static_cast<float>(firstMorphTexel() + target);
        for (const auto& [vertex, position, normal] : targets[target]) {
            const std::size_t first = 2 * next[vertex]++;
            morphOffsetTable_[first] = {position.x, position.y, position.z, targetTexel};
            morphOffsetTable_[first + 1] = {normal.x, normal.y, normal.z, 0};
        }
    }
}

std::vector<Texel> CharacterModel::poseTable(const Pose& pose, const PoseDisplay& display,
                                             float boneRadiusMetres) const {
    const auto marks = [&](std::size_t row, float weight = 0) {
        return Texel{pose.heat.empty() ? 0 : pose.heat[row], display.selectedRow == row ? 1.0F : 0.0F, weight, 0};
    };

    std::vector<Texel> table;
    table.reserve(poseTableSize());
    for (const SkinJoint& joint : mesh_->joints)
        addJoint(table, runtime::multiply(pose.world[joint.bone], joint.inverseBind), marks(joint.bone));
    for (const BoneShape& shape : shapes_) {
        const bool isSelected = display.selectedRow == shape.bone;
        const float radiusMetres = isSelected ? boneRadiusMetres * selectedBoneGrowth : boneRadiusMetres;
        const bool isDrawn = display.showsBones || isSelected;
        addJoint(table, isDrawn ? placeBoneShape(shape, *rig_, pose.world, radiusMetres) : collapsed,
                 marks(shape.bone));
    }
    for (std::size_t morph = 0; morph < pose.morphWeights.size(); ++morph)
        table.push_back(marks(pose.world.size() + morph, pose.morphWeights[morph]));
    return table;
}

std::vector<QVector3D> CharacterModel::posedVertices(const Pose& pose, std::size_t stride) const {
    std::vector<Matrix> skinning;
    skinning.reserve(mesh_->joints.size());
    for (const SkinJoint& joint : mesh_->joints)
        skinning.push_back(runtime::multiply(pose.world[joint.bone], joint.inverseBind));

    std::vector<QVector3D> points;
    for (std::size_t index = 0; index < mesh_->vertices.size(); index += stride) {
        const Vertex& vertex = mesh_->vertices[index];
        const QVector3D morphed = morphedVertex(index, pose);
        QVector3D& posed = points.emplace_back();
        for (std::size_t i = 0; i < vertex.joints.size(); ++i)
            posed += mapPoint(skinning[vertex.joints[i]], morphed) * vertex.weights[i];
    }
    return points;
}

std::vector<QVector3D> CharacterModel::outline(const Pose& pose) const {
    std::vector<QVector3D> points = posedVertices(pose, 1 + skin_.vertices.size() / maxOutlineVertices);
    if (!points.empty())
        return points;

    const std::vector<Bone>& bones = rig_->bones;
    for (std::size_t bone = 0; bone < bones.size(); ++bone) {
        // A root often stays at the origin while its children walk away.
        if (bones[bone].parent == noParent && bones.size() > 2)
            continue;
        points.push_back(positionOf(pose.world[bone]));
        points.push_back(mapPoint(pose.world[bone], toQt(bones[bone].tip.value_or(Vec3{}))));
    }
    if (points.empty())
        std::transform(pose.world.begin(), pose.world.end(), std::back_inserter(points), positionOf);
    return points;
}

QVector3D CharacterModel::morphedVertex(std::size_t index, const Pose& pose) const {
    QVector3D morphed = toQt(mesh_->vertices[index].position);
    const auto first = static_cast<std::size_t>(skin_.vertices[index].firstMorphOffset);
    const auto count = static_cast<std::size_t>(skin_.vertices[index].morphOffsetCount);
    for (std::size_t offset = first; offset < first + count; ++offset) {
        const auto& [x, y, z, targetTexel] = morphOffsetTable_[2 * offset];
        morphed += QVector3D(x, y, z) * pose.morphWeights[static_cast<std::size_t>(targetTexel) - firstMorphTexel()];
    }
    return morphed;
}

} // namespace posepress
