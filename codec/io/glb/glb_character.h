#pragma once

#include "codec/clip/library.h"
#include "codec/clip/match/clip_transfer.h"
#include "codec/io/glb/glb_file.h"

#include <set>

namespace posepress {

/// Only a GLB with clips in it gets a node for their root motion.
enum class CharacterUse : std::uint8_t { WithClips, Alone };

/// The file that a library's clips are written into, and how its nodes follow their bones.
struct GlbCharacter {
    /// `library` is `imported` after its recipe. Throws Error, naming the file and the cause.
    GlbCharacter(const Library& imported, const Library& library, CharacterUse use, InputLog* log);

    /// A clip of the library as curves of `rig`, with its root motion. Throws Error with the cause.
    [[nodiscard]] SourceClip follow(const Library& library, std::size_t clip) const;
    [[nodiscard]] const RigLinks& linksOf(const Library& library, std::size_t clip) const;
    /// The animations of a GLB that was written from `file`, as curves of `rig`, by their places in it.
    [[nodiscard]] std::map<std::size_t, SourceClip> readBack(const Bytes& glb) const;
    /// Whether a channel of `file` belongs to the clips. The rest animate cameras, materials and so on.
    [[nodiscard]] bool isDriven(const Json& channel) const;

    std::string path;
    /// With the animations that it came with, if it is a glTF file.
    GlbFile file;
    /// Its bones and morph targets are named as those that they follow.
    Rig rig;
    std::shared_ptr<const Body> body;
    /// For each bone, its place in `file`.
    std::vector<std::size_t> nodeOfBone;
    /// For each file of the library.
    std::vector<RigLinks> links;
    std::optional<std::size_t> rootMotionBone;
    /// By place in `file`. They include the bones that the recipe has dropped.
    std::set<std::size_t> drivenNodes;
    std::set<std::size_t> drivenMeshes;
    /// Each names the file.
    std::vector<std::string> warnings;
};

/// glTF's word for it: "rotation", "weights".
[[nodiscard]] const char* gltfPathOf(Channel channel);

} // namespace posepress
