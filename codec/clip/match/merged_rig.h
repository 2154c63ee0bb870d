#pragma once

#include "codec/clip/match/bone_names.h"

namespace posepress {

/// Where the bones and morph targets of one file are in the rig that all files share.
struct RigPlaces {
    std::vector<std::size_t> bones;
    std::vector<std::size_t> morphs;
};

/// Grows into a rig that holds every bone of several. Each bone keeps its ancestors, in their order, and gains only
/// such as its own rig lacks. So with those at the identity, a rig's poses stay exactly as they are.
class MergedRig {
public:
    /// The first rig to have a bone names it. Throws Error with the difference if a bone cannot keep its ancestors.
    void add(const Rig& rig);

    /// Its bones have no rest pose.
    [[nodiscard]] const Rig& rig() const { return rig_; }
    /// For each rig that was added.
    [[nodiscard]] const std::vector<RigPlaces>& places() const { return places_; }

private:
    [[nodiscard]] std::size_t placeCarrier(const Rig& rig, std::size_t bone, const BoneMatches& placed);
    [[nodiscard]] std::size_t placeEnd(const Rig& rig, std::size_t bone, const BoneMatches& placed);
    [[nodiscard]] std::size_t placeMorph(const Rig& rig, std::size_t morph, const RigPlaces& places);
    std::size_t append(const std::string& name, std::optional<std::size_t> parent);
    void putParentsFirst();

    Rig rig_;
    /// For each bone and each morph target, its name before it was made unique.
    std::vector<std::string> givenNames_;
    std::vector<std::string> shapeNames_;
    std::vector<RigPlaces> places_;
};

} // namespace posepress
