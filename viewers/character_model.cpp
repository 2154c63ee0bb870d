#include "viewers/character_model.h"

#include "codec/clip/submeshes.h"
#include "viewers/vector_math.h"

#include <algorithm>
#include <cmath>
#include <map>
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

void paintVertex(ShaderVertex& vertex, const CornerLook& look) {
    constexpr float screenGamma = 2.2F;
    vertex.uv = look.uv;
    vertex.paintedShare = look.colour ? 1 : 0;
    vertex.colour = look.colour.value_or(LinearColour{1, 1, 1, 1});
    for (float& part : std::span(vertex.colour).first<3>())
        part = std::pow(part, 1 / screenGamma);
}

} // namespace

CharacterModel::CharacterModel(std::shared_ptr<const Rig> rig, std::shared_ptr<const Mesh> mesh,
                               std::shared_ptr<const Looks> looks)
    : rig_(std::move(rig)), mesh_(std::move(mesh)), looks_(std::move(looks)), shapes_(boneShapes(*rig_)),
      skin_(toShaderMesh(*mesh_, 0)), bones_(toShaderMesh(boneShapeMesh(shapes_), mesh_->joints.size())) {
    addMorphOffsets();
    for (const Submesh& submesh : mesh_->submeshes) {
        for (ShaderVertex& vertex : std::span(skin_.vertices).subspan(submesh.firstVertex, submesh.vertexCount))
            vertex.submeshTexel = static_cast<float>(firstSubmeshTexel() + isProp_.size());
        isProp_.push_back(isProp(*rig_, *mesh_, submesh));
    }
    if (!looks_->corners.empty())
        paint(*looks_);
    else if (!skin_.indices.empty())
        batches_.push_back({{}, 0, skin_.indices.size()});
}

void CharacterModel::paint(const Looks& looks) {
    std::vector<const CornerLook*> firstLooks(skin_.vertices.size());
    std::map<std::pair<std::uint32_t, CornerLook>, std::uint32_t> copies;
    std::map<Finish, std::vector<std::uint32_t>> indicesByFinish;
    for (std::size_t corner = 0; corner < looks.corners.size(); ++corner) {
        const CornerLook& look = looks.corners[corner];
        std::uint32_t vertex = mesh_->indices[corner];
        if (!firstLooks[vertex]) {
            firstLooks[vertex] = &look;
            paintVertex(skin_.vertices[vertex], look);
        } else if (*firstLooks[vertex] != look) {
            const auto [copy, isNew] =
                copies.try_emplace({vertex, look}, static_cast<std::uint32_t>(skin_.vertices.size()));
            if (isNew)
                paintVertex(skin_.vertices.emplace_back(ShaderVertex(skin_.vertices[vertex])), look);
            vertex = copy->second;
        }
        indicesByFinish[looks.finishes[corner / 3]].push_back(vertex);
    }
    skin_.indices.clear();
    for (const auto& [finish, indices] : indicesByFinish) {
        batches_.push_back({finish, skin_.indices.size(), indices.size()});
        skin_.indices.insert(skin_.indices.end(), indices.begin(), indices.end());
    }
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
        const auto targetTexel = static_cast<float>(firstMorphTexel() + texelsPerMorph * target);
        for (const auto& [vertex, position, normal] : targets[target]) {
            const std::size_t first = 2 * next[vertex]++;
            morphOffsetTable_[first] = {position.x, position.y, position.z, targetTexel};
            morphOffsetTable_[first + 1] = {normal.x, normal.y, normal.z, 0};
        }
    }
}

std::vector<Texel> CharacterModel::poseTable(const Pose& pose, const PoseDisplay& display,
                                             float boneRadiusMetres) const {
    std::vector<Texel> table;
    table.reserve(poseTableSize());
    const auto addMarks = [&](std::size_t row, float weight = 0) {
        const Heat heat = pose.heat.empty() ? Heat() : pose.heat[row];
        table.push_back({heat.colour[0], heat.colour[1], heat.colour[2], heat.place});
        table.push_back({display.selectedRow == row ? 1.0F : 0.0F, heat.isOverTolerance ? 1.0F : 0.0F, weight, 0});
    };
    const auto addJoint = [&](const Matrix& matrix, std::size_t bone) {
        for (int row = 0; row < 3; ++row)
            table.push_back({matrix.m[row], matrix.m[4 + row], matrix.m[8 + row], matrix.m[12 + row]});
        addMarks(bone);
    };

    for (const SkinJoint& joint : mesh_->joints)
        addJoint(runtime::multiply(pose.world[joint.bone], joint.inverseBind), joint.bone);
    for (const BoneShape& shape : shapes_) {
        const bool isSelected = display.selectedRow == shape.bone;
        const float radiusMetres = isSelected ? boneRadiusMetres * selectedBoneGrowth : boneRadiusMetres;
        const bool isDrawn = display.showsBones || isSelected;
        addJoint(isDrawn ? placeBoneShape(shape, *rig_, pose.world, radiusMetres) : collapsed, shape.bone);
    }
    for (std::size_t morph = 0; morph < rig_->morphs.size(); ++morph)
        addMarks(pose.world.size() + morph, pose.morphWeights[morph]);
    for (std::size_t submesh = 0; submesh < mesh_->submeshes.size(); ++submesh)
        table.push_back({display.hides(submesh) ? 1.0F : 0.0F});
    return table;
}

std::vector<Matrix> CharacterModel::skinningOf(const Pose& pose) const {
    std::vector<Matrix> skinning;
    skinning.reserve(mesh_->joints.size());
    for (const SkinJoint& joint : mesh_->joints)
        skinning.push_back(runtime::multiply(pose.world[joint.bone], joint.inverseBind));
    return skinning;
}

std::vector<QVector3D> CharacterModel::posedVertices(const Pose& pose, std::size_t stride) const {
    const std::vector<Matrix> skinning = skinningOf(pose);
    std::vector<QVector3D> points;
    for (std::size_t index = 0; index < mesh_->vertices.size(); index += stride)
        points.push_back(posedVertex(index, pose, skinning));
    return points;
}

QVector3D CharacterModel::posedPoint(const SkinPoint& point, const Pose& pose) const {
    return point.vertex ? posedVertex(*point.vertex, pose, skinningOf(pose))
                        : mapPoint(pose.world[point.bone], toQt(point.inBone));
}

QVector3D CharacterModel::posedNormal(const SkinPoint& point, const Pose& pose) const {
    if (!point.vertex)
        return {};
    const Vertex& vertex = mesh_->vertices[*point.vertex];
    const SkinJoint& joint = mesh_->strongestJoint(vertex);
    const Matrix skinning = runtime::multiply(pose.world[joint.bone], joint.inverseBind);
    return (mapPoint(skinning, toQt(vertex.normal)) - positionOf(skinning)).normalized();
}

std::optional<std::size_t> CharacterModel::submeshOf(std::size_t vertex) const {
    const auto texel = static_cast<std::size_t>(skin_.vertices[vertex].submeshTexel);
    return texel == 0 ? std::nullopt : std::optional(texel - firstSubmeshTexel());
}

std::vector<QVector3D> CharacterModel::outline(const Pose& pose, const PoseDisplay& display) const {
    const std::vector<Matrix> skinning = skinningOf(pose);
    const std::size_t stride = 1 + mesh_->vertices.size() / maxOutlineVertices;
    std::vector<QVector3D> points;
    std::vector<QVector3D> ofProps;
    for (std::size_t vertex = 0; vertex < mesh_->vertices.size(); vertex += stride) {
        const std::optional<std::size_t> submesh = submeshOf(vertex);
        if (!submesh || !display.hides(*submesh))
            (submesh && isProp_[*submesh] ? ofProps : points).push_back(posedVertex(vertex, pose, skinning));
    }
    if (!points.empty() || !ofProps.empty())
        return points.empty() ? ofProps : points;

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

QVector3D CharacterModel::posedVertex(std::size_t index, const Pose& pose, std::span<const Matrix> skinning) const {
    const Vertex& vertex = mesh_->vertices[index];
    QVector3D morphed = toQt(vertex.position);
    const auto first = static_cast<std::size_t>(skin_.vertices[index].firstMorphOffset);
    const auto count = static_cast<std::size_t>(skin_.vertices[index].morphOffsetCount);
    for (std::size_t offset = first; offset < first + count; ++offset) {
        const auto& [x, y, z, targetTexel] = morphOffsetTable_[2 * offset];
        const std::size_t target = (static_cast<std::size_t>(targetTexel) - firstMorphTexel()) / texelsPerMorph;
        morphed += QVector3D(x, y, z) * pose.morphWeights[target];
    }
    QVector3D posed;
    for (std::size_t i = 0; i < vertex.joints.size(); ++i)
        posed += mapPoint(skinning[vertex.joints[i]], morphed) * vertex.weights[i];
    return posed;
}

} // namespace posepress
