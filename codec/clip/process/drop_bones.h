#pragma once

#include "codec/clip/process/step.h"

namespace posepress {

/// From every clip. Their children keep their motion, and their vertices go to the nearest bone that stays.
struct DropBones {
    static constexpr StepInfo info{"drop-bone", "Drop Bones", "Remove a bone, and bake its motion into its children",
                                   "NAME", "a bone's name"};

    std::vector<std::string> bones;

    static std::optional<DropBones> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("bones", bones); }
    void merge(const DropBones& more) { bones.insert(bones.end(), more.bones.begin(), more.bones.end()); }
    void apply(Library& library) const;
    bool operator==(const DropBones&) const = default;
};

/// A bone that moves no vertex, and has none below it that does.
struct UnusedBone {
    std::string name;
    /// A game may attach things to it, going by its place or name, or to a bone below it.
    bool isSocket = false;
};
/// In the rig's order. Without a mesh nothing tells, and there are none.
[[nodiscard]] std::vector<UnusedBone> findUnusedBones(const Library& library);

/// Drops what findUnusedBones gives.
struct DropUnusedBones {
    static constexpr StepInfo info{"drop-unused", "Drop Unused Bones", "Remove the bones that move no vertex",
                                   "keep-sockets|all", "keep-sockets or all"};

    bool keepsSockets = true;

    static std::optional<DropUnusedBones> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("keep_sockets", keepsSockets); }
    void apply(Library& library) const;
    bool operator==(const DropUnusedBones&) const = default;
};

} // namespace posepress
