#include "tests/codec/cutout/generated_meshes.h"

#include "tests/codec/cutout/generated_armatures.h"

#include <random>

namespace posepress::testing {
namespace {

using namespace cutout;

class MeshMaker {
public:
    explicit MeshMaker(unsigned seed) : random_(seed) {}

    float within(float low, float high) { return low + (high - low) * static_cast<float>(random_() % 1000) / 1000; }

    Mesh mesh(std::size_t vertexCount, std::size_t boneCount) {
        Mesh made;
        while (made.vertices.size() < vertexCount) {
            const std::size_t weightCount = 1 + random_() % 3;
            for (std::size_t weight = 0; weight < weightCount; ++weight)
                made.weights.push_back(
                    {random_() % boneCount, within(-90, 90), within(-90, 90), 1 / static_cast<float>(weightCount)});
            made.vertices.push_back({within(0, 1), within(0, 1), made.weights.size()});
        }
        for (std::uint16_t corner = 2; corner < static_cast<std::uint16_t>(vertexCount); ++corner)
            made.indices.insert(made.indices.end(), {0, static_cast<std::uint16_t>(corner - 1), corner});
        return made;
    }

    Deform deform(const Mesh& mesh) {
        std::vector<DeformKey> keys{{1, {}, {Easing::Kind::Bezier, {{0, 0}, {0.3, -0.4}, {0.6, 1.5}, {1, 1}}}},
                                    {4, {}, {Easing::Kind::Step}},
                                    {6, {}, {Easing::Kind::Linear}},
                                    {9}};
        for (DeformKey& key : keys)
            while (key.offsets.size() < 2 * mesh.weights.size())
                key.offsets.push_back(within(-20, 20));
        return deformOf(keys);
    }

private:
    std::mt19937 random_;
};

} // namespace

Armature randomMeshRig(unsigned seed, std::size_t boneCount) {
    MeshMaker maker(seed);
    Armature rig = randomRig(seed, boneCount);
    rig.displayCount = rig.images.size();
    rig.skins = {{.name = "default", .isWorn = true}, {"winter"}};
    for (std::uint16_t display = 0; display < static_cast<std::uint16_t>(rig.displayCount); ++display) {
        rig.skins[0].images[display] = display;
        if (display % 3 == 2)
            continue;
        // Some meshes only show in the skin that is not worn.
        if (display % 3 == 1) {
            rig.skins[1].images[display] = static_cast<std::uint16_t>(rig.images.size());
            rig.images.push_back(rig.images[display]);
        }
        (display % 3 == 1 ? rig.images.back() : rig.images[display]).mesh = rig.meshes.size();
        rig.meshes.push_back(maker.mesh(5, boneCount));
    }
    for (std::size_t mesh = 0; mesh < std::min<std::size_t>(rig.meshes.size(), 2); ++mesh)
        rig.animations[0].curves.meshes[mesh] = maker.deform(rig.meshes[mesh]);
    rig.animations[0].events = {{.name = "late", .frame = 6, .slot = 0, .text = "words"},
                                {.name = "early", .frame = 0, .bone = 1}};
    // Only key poses can change a bone's length.
    for (Animation& animation : rig.animations)
        for (auto& [bone, timelines] : animation.bones)
            for (Key& key : timelines.angle)
                key.values[2] = 0;
    return rig;
}

Armature randomConstrainedRig(unsigned seed) {
    constexpr std::size_t freeCount = 5;
    MeshMaker maker(seed);
    Armature rig = randomMeshRig(seed, freeCount);
    const auto addBone = [&](std::size_t parent, Inherit inherit = Inherit::ByFlags) {
        rig.bones.push_back({.name = "solved" + std::to_string(rig.bones.size()),
                             .parent = parent,
                             .x = maker.within(30, 60),
                             .angle = maker.within(-1, 1),
                             .tipPx = 50,
                             .inherit = inherit});
        rig.meshes[0].weights[rig.bones.size() % rig.meshes[0].weights.size()].bone = rig.bones.size() - 1;
        return rig.bones.size() - 1;
    };
    for (const Inherit inherit :
         {Inherit::OnlyTranslation, Inherit::NoRotationOrReflection, Inherit::NoScale, Inherit::NoScaleOrReflection})
        addBone(static_cast<std::size_t>(inherit), inherit);
    for (const bool isInWorld : {false, true}) {
        const std::size_t upper = addBone(0);
        rig.constraints.push_back(
            {"limb", {upper, addBone(upper)}, IkConstraint{3, isInWorld}, {1, isInWorld ? 0.0 : 8.0, 1}});
    }
    rig.constraints.push_back({"follow", {addBone(1)}, TransformConstraint{2, 10, 5, 0.3}, {1, 0.5, 1, 1, 0, 0}});
    const std::size_t link = addBone(0);
    rig.constraints.push_back({"chain",
                               {link, addBone(link)},
                               PathConstraint{.slot = 0, .turning = PathConstraint::Turning::Chain},
                               {1, 1, 1, 0.2}});
    rig.splines = {{maker.mesh(9, freeCount)}};
    rig.skins[0].splines[rig.imageSlots[0].image] = 0;
    for (Animation& animation : rig.animations) {
        animation.curves.constraints[0][IkConstraint::Mix] = {{0, 1}, {5, 0.2, Easing::Kind::Step}, {7, 1}};
        animation.curves.constraints[3][PathConstraint::Position] = {{0, -0.1}, {9, 1}};
    }
    return rig;
}

} // namespace posepress::testing
