#pragma once

#include "codec/clip/asset.h"
#include "codec/clip/match/bone_frames.h"
#include "codec/clip/match/merged_rig.h"
#include "codec/core/digest.h"

namespace posepress {

/// How one file's clips get onto the shared skeleton.
struct SkeletonFit {
    /// Of the rig that it was made for.
    Digest names;
    RigPlaces places;
    /// For each shared bone.
    std::vector<FrameChange> changes;
};

/// Gives the files of one character the same bones and morph targets: all that any of them has. Each file keeps its
/// own rest pose, and its joints move as before. What was matched and left over goes into its warnings.
///
/// Files that agree in all but cameras and props keep the first one's order and their own spaces. Otherwise one file
/// is the model for names and spaces, whatever their order: that which is most like `character`, or has a mesh.
/// Throws Error, naming the first difference, for another rig.
std::vector<SkeletonFit> shareSkeleton(std::span<Asset> assets, const Rig* character = nullptr);

/// Leaves only what shareSkeleton needs of the clips, for libraries that are too large to hold. They then cannot play.
void reduceToOutline(Asset& asset);
/// For a file that is read again. Throws Error if its bones have changed.
void fitClips(Asset& asset, const SkeletonFit& fit, const Rig& shared);

/// Throws Error.
[[noreturn]] void refuseSkeleton(const Asset& asset, const Asset& other, const std::string& difference);

} // namespace posepress
