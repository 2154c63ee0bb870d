#pragma once

#include <posepress-c/posepress.h>

#include <posepress/clip_marks.h>
#include <posepress/crowd.h>
#include <posepress/cutout.h>
#include <posepress/events.h>
#include <posepress/motion_database.h>
#include <posepress/root_motion.h>
#include <posepress/sprites.h>

namespace posepress::c_api {

enum class Kind : std::uint64_t { Pack = 1, Clip, Workspace, Database, Motion, MotionCache, Sprites, Rig, RigPose };

/// What an open handle of each kind holds.
template <typename Handle>
struct Contents;

template <>
struct Contents<ppk_pack> {
    static constexpr Kind kind = Kind::Pack;
    runtime::Pack pack;
    /// Empty if the bytes are the caller's.
    runtime::PackFile file;
};

template <>
struct Contents<ppk_clip> {
    static constexpr Kind kind = Kind::Clip;
    runtime::Clip clip;
    runtime::ClipMarks marks;
    runtime::Events events;
    runtime::RootMotion rootMotion;
};

template <>
struct Contents<ppk_workspace> {
    static constexpr Kind kind = Kind::Workspace;
    runtime::detail::Blocks memory;
    runtime::CrowdScratch scratch;
    runtime::Layer* layers = nullptr;
    std::uint32_t boneCapacity = 0;
    std::uint32_t morphCapacity = 0;
    std::uint32_t layerCapacity = 0;
};

template <>
struct Contents<ppk_database> {
    static constexpr Kind kind = Kind::Database;
    runtime::MotionDatabase database;
};

template <>
struct Contents<ppk_motion> {
    static constexpr Kind kind = Kind::Motion;
    runtime::Motion motion;
    const runtime::MotionDatabase* database = nullptr;
};

template <>
struct Contents<ppk_motion_cache> {
    static constexpr Kind kind = Kind::MotionCache;
    runtime::detail::Blocks memory;
    runtime::MotionCache cache;
    const runtime::MotionDatabase* database = nullptr;
};

template <>
struct Contents<ppk_sprites> {
    static constexpr Kind kind = Kind::Sprites;
    runtime::Sprites sprites;
};

template <>
struct Contents<ppk_rig> {
    static constexpr Kind kind = Kind::Rig;
    runtime::CutoutRig rig;
};

template <>
struct Contents<ppk_rig_pose> {
    static constexpr Kind kind = Kind::RigPose;
    runtime::CutoutPose pose;
    const runtime::CutoutRig* rig = nullptr;
};

} // namespace posepress::c_api
