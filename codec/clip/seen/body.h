#pragma once

#include "codec/clip/clip.h"
#include "codec/clip/seen/outline.h"
#include "codec/clip/seen/skin_patch.h"
#include "codec/clip/submeshes.h"

namespace posepress {

/// The vertices that the seen error is measured on, arranged so that few of them need looking at.
class Body {
public:
    /// A mesh that is null or empty gives way to a stand-in.
    Body(const Rig& rig, std::shared_ptr<const Mesh> mesh, const SubmeshNames& ignored = {});

    /// The vertices that one bone moves, in its own space.
    struct Part {
        Outline outline;
        double radius = 0;
    };
    struct Morph {
        /// How far a weight of 1 moves the furthest vertex.
        double reachMetres = 0;
        /// The bones that weigh most on the vertices that it moves.
        std::vector<std::size_t> owners;
    };

    /// Without its ignored parts.
    [[nodiscard]] const Mesh& mesh() const { return *mesh_; }
    [[nodiscard]] const std::vector<SkinPatch>& patches() const { return patches_; }
    /// For each bone, and for each morph target.
    [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
    [[nodiscard]] const std::vector<Morph>& morphs() const { return morphs_; }

    /// All of them, by rising joint, with weights that add up to 1.
    [[nodiscard]] std::span<const Influence> influencesOf(std::size_t vertex) const {
        return std::span(influences_)
            .subspan(influenceStarts_[vertex], influenceStarts_[vertex + 1] - influenceStarts_[vertex]);
    }
    /// The bone that weighs most on it.
    [[nodiscard]] std::size_t ownerOf(std::size_t vertex) const {
        return mesh_->strongestJoint(mesh_->vertices[vertex]).bone;
    }

private:
    void findInfluences();
    void findPatches();
    void findParts(const Rig& rig);
    void findMorphs(const Rig& rig);

    std::shared_ptr<const Mesh> mesh_;
    std::vector<Influence> influences_;
    std::vector<std::size_t> influenceStarts_{0};
    std::vector<SkinPatch> patches_;
    std::vector<Part> parts_;
    std::vector<Morph> morphs_;
};

/// The clip's own, or else a stand-in.
[[nodiscard]] std::shared_ptr<const Body> bodyOf(const Rig& rig, const Clip& clip);

} // namespace posepress
