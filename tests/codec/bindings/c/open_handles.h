#pragma once

#include <posepress-c/posepress.h>
#include <posepress/cutout.h>
#include <posepress/loading.h>

#include <QTest>

#include <cstring>

namespace posepress::testing::c_api {

namespace rt = posepress::runtime;

/// Two clips on 13 bones with 3 morph targets. "walk" loops in 3.3 s, goes along z at 1 m/s, and has the events "left"
/// at 0.5 s and "right" at 2 s. "wave" is marked as additive to the pose of "walk" at 0.25 s.
inline constexpr const char* heroPath = FIXTURES_DIR "/hero.ppk";
inline constexpr const char* databasePath = FIXTURES_DIR "/../../../runtime/database/fixtures/v1-database.ppk";
inline constexpr const char* spritesPath = FIXTURES_DIR "/../../../runtime/sprites/fixtures/v1-sprites.ppk";
inline constexpr const char* rigPath = FIXTURES_DIR "/../../../runtime/cutout/fixtures/v1-rig.ppk";
/// With meshes, skins and events.
inline constexpr const char* bakedRigPath = FIXTURES_DIR "/../../../runtime/cutout/fixtures/baked-rig.ppk";
inline constexpr std::uint32_t boneCount = 13;
inline constexpr std::uint32_t morphCount = 3;
inline constexpr std::uint32_t motionBoneCount = 17;
#define GIVES(call, status) QCOMPARE(call, ppk_status{status})
#define SUCCEEDS(call) GIVES(call, PPK_OK)

template <typename A, typename B>
bool sameBits(const A& a, const B& b) {
    static_assert(sizeof(A) == sizeof(B));
    return std::memcmp(static_cast<const void*>(&a), static_cast<const void*>(&b), sizeof(A)) == 0;
}

inline ppk_layer layerOf(const ppk_clip* clip, float weight = 1, ppk_layer_mode mode = PPK_LAYER_BLEND) {
    return {clip, {7, 0.25F}, weight, mode, nullptr, nullptr, nullptr, nullptr, boneCount, morphCount};
}

struct Figure {
    ppk_transform local[boneCount];
    ppk_matrix world[boneCount];
    float weights[morphCount];
};

struct WantedFigure {
    rt::Transform local[boneCount];
    rt::Matrix world[boneCount];
    float weights[morphCount] = {};
};

/// A handle of each kind, beside the same packs as the C++ runtime has them.
struct OpenHandles {
    ppk_pack hero_{}, databasePack_{}, spritePack_{}, rigPack_{};
    ppk_clip walk_{}, wave_{};
    ppk_workspace workspace_{};
    ppk_database database_{};
    ppk_motion motion_{};
    ppk_motion_cache cache_{};
    ppk_sprites sprites_{};
    ppk_rig rig_{};
    ppk_rig_pose pose_{};
    Figure got_{};

    rt::PackFile heroFile_, databaseFile_, spriteFile_, rigFile_;
    rt::Clip wantedWalk_, wantedWave_;
    rt::CutoutRig wantedRig_;
    WantedFigure wanted_;

    const rt::Skeleton& skeleton() const { return heroFile_.pack().skeleton(); }

    void poseBoth() {
        wanted_ = {};
        wantedWalk_.samplePose({7, 0.25F}, wanted_.local);
        skeleton().localToWorld(wanted_.local, wanted_.world);
        std::memcpy(&got_, &wanted_, sizeof got_);
    }

    ppk_status blend(const ppk_layer& layer) {
        return ppk_blend_layers(&workspace_, &hero_, &layer, 1, got_.local, boneCount, got_.weights, morphCount);
    }

    void openAll() {
        QVERIFY(heroFile_.read(heroPath) && databaseFile_.read(databasePath) && spriteFile_.read(spritesPath) &&
                rigFile_.read(rigPath) && wantedRig_.open(rigFile_.pack()));
        QVERIFY(heroFile_.pack().openClip("walk", wantedWalk_) == rt::Status::Ok &&
                heroFile_.pack().openClip("wave", wantedWave_) == rt::Status::Ok);
        for (const ppk_status status :
             {ppk_pack_open_file(&hero_, heroPath, nullptr), ppk_pack_open_file(&databasePack_, databasePath, nullptr),
              ppk_pack_open_file(&spritePack_, spritesPath, nullptr), ppk_pack_open_file(&rigPack_, rigPath, nullptr),
              ppk_clip_open(&walk_, &hero_, 0), ppk_clip_open(&wave_, &hero_, 1),
              ppk_workspace_open(&workspace_, boneCount, morphCount, 4, nullptr),
              ppk_database_open(&database_, &databasePack_), ppk_motion_open(&motion_, &database_, 0),
              ppk_motion_cache_open(&cache_, &database_, nullptr), ppk_sprites_open(&sprites_, &spritePack_),
              ppk_rig_open(&rig_, &rigPack_, nullptr), ppk_rig_pose_open(&pose_, &rig_, nullptr)})
            SUCCEEDS(status);
    }

    /// Parents go first, since the order must not matter.
    void closeAll() {
        for (const ppk_status status :
             {ppk_pack_close(&hero_), ppk_pack_close(&databasePack_), ppk_pack_close(&spritePack_),
              ppk_pack_close(&rigPack_), ppk_clip_close(&walk_), ppk_clip_close(&wave_),
              ppk_workspace_close(&workspace_), ppk_database_close(&database_), ppk_motion_close(&motion_),
              ppk_motion_cache_close(&cache_), ppk_sprites_close(&sprites_), ppk_rig_close(&rig_),
              ppk_rig_pose_close(&pose_)})
            SUCCEEDS(status);
    }
};

} // namespace posepress::testing::c_api
