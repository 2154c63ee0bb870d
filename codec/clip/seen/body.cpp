#include "codec/clip/seen/body.h"

#include "codec/clip/seen/stand_in.h"
#include "codec/clip/shell.h"

#include <map>
#include <set>

namespace posepress {

Body::Body(const Rig& rig, std::shared_ptr<const Mesh> mesh, const SubmeshNames& ignored) : mesh_(std::move(mesh)) {
    if (mesh_ && !ignored.empty())
        mesh_ = std::make_shared<const Mesh>(withoutSubmeshes(*mesh_, ignored));
    if (!mesh_ || mesh_->vertices.empty())
        mesh_ = std::make_shared<const Mesh>(standInBody(rig));
    findInfluences();
    findPatches();
    findParts(rig);
    findMorphs(rig);
}

void Body::findInfluences() {
    std::vector<FurtherInfluence> further = mesh_->furtherInfluences;
    std::ranges::stable_sort(further, {}, &FurtherInfluence::vertex);
    auto next = further.begin();
    std::vector<Influence> own;
    for (std::size_t index = 0; index < mesh_->vertices.size(); ++index) {
        const Vertex& vertex = mesh_->vertices[index];
        own.clear();
        for (std::size_t slot = 0; slot < vertex.joints.size(); ++slot) {
            if (vertex.weights[slot] != 0)
                own.push_back({vertex.joints[slot], vertex.weights[slot]});
        }
        float total = 1;
        for (; next != further.end() && next->vertex == index; total += next++->weight)
            own.push_back({next->joint, next->weight});
        std::ranges::sort(own, {}, [](const Influence& each) { return std::pair(each.joint, each.weight); });
        for (const auto& [joint, weight] : own)
            influences_.push_back({joint, weight / total});
        influenceStarts_.push_back(influences_.size());
    }
}

void Body::findPatches() {
    std::map<std::pair<std::size_t, std::vector<std::uint16_t>>, std::vector<SkinPatch::Point>> groups;
    decltype(groups)::key_type key;
    for (std::size_t vertex = 0; vertex < mesh_->vertices.size(); ++vertex) {
        key.first = ownerOf(vertex);
        key.second.clear();
        std::ranges::transform(influencesOf(vertex), std::back_inserter(key.second), &Influence::joint);
        groups[key].push_back({toEigen(mesh_->vertices[vertex].position).cast<float>(), influencesOf(vertex)});
    }
    for (auto& [group, points] : groups)
        patches_.emplace_back(group.first, std::move(points));
}

void Body::findParts(const Rig& rig) {
    std::vector<Eigen::AffineCompact3f> inverseBinds;
    for (const SkinJoint& joint : mesh_->joints)
        inverseBinds.push_back(toAffine(joint.inverseBind).cast<float>());
    std::vector<std::vector<Eigen::Vector3f>> clouds(rig.bones.size());
    const auto add = [&](std::size_t vertex, const Vec3& offset) {
        const Eigen::Vector3f position = (toEigen(mesh_->vertices[vertex].position) + toEigen(offset)).cast<float>();
        // A bone passes on little of its error to a vertex that it hardly moves, however far off that is.
        constexpr float fullWeight = 0.3F;
        for (const auto& [joint, weight] : influencesOf(vertex))
            clouds[mesh_->joints[joint].bone].push_back(inverseBinds[joint] * position *
                                                        std::min(1.0F, weight / fullWeight));
    };
    for (std::size_t vertex = 0; vertex < mesh_->vertices.size(); ++vertex)
        add(vertex, {});
    for (const std::vector<MorphOffset>& offsets : mesh_->morphOffsets) {
        for (const MorphOffset& offset : offsets)
            add(offset.vertex, offset.position);
    }

    constexpr double grainMetres = 0.03;
    const std::vector<Shell> grains = shells(rig, std::vector(rig.bones.size(), grainMetres));
    for (std::size_t bone = 0; bone < clouds.size(); ++bone) {
        Part& part = parts_.emplace_back(Part{{clouds[bone], grains[bone].minCoeff()}});
        for (const Eigen::Vector3d& point : part.outline.points())
            part.radius = std::max(part.radius, point.norm());
    }
}

void Body::findMorphs(const Rig& rig) {
    const std::vector<double> reachesMetres = morphReachesMetres(*mesh_, rig);
    for (std::size_t morph = 0; morph < rig.morphs.size(); ++morph) {
        std::set<std::size_t> owners;
        for (const MorphOffset& offset : mesh_->morphOffsets[morph])
            owners.insert(ownerOf(offset.vertex));
        morphs_.push_back({reachesMetres[morph], {owners.begin(), owners.end()}});
    }
}

std::shared_ptr<const Body> bodyOf(const Rig& rig, const Clip& clip) {
    return clip.origin.body ? clip.origin.body : std::make_shared<const Body>(rig, nullptr);
}

} // namespace posepress
