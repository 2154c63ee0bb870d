#include "tests/codec/bindings/c/open_handles.h"
#include "tests/support/c_pack_player.h"
#include "tests/support/damaged_packs.h"

#include <posepress/sprites.h>

#include <QFile>

#include <array>
#include <cmath>

using namespace posepress::testing::c_api;

namespace {

std::vector<std::uint8_t> bytesOf(const char* path) {
    QFile file(path);
    const QByteArray bytes = file.open(QIODevice::ReadOnly) ? file.readAll() : QByteArray();
    return {bytes.begin(), bytes.end()};
}

/// Calls a function with this first argument, and zeros for the others.
template <typename First, typename... Others>
ppk_status callWith(ppk_status (*function)(First*, Others...), void* first) {
    return function(static_cast<First*>(first), Others{}...);
}

template <typename Handle, typename Function>
bool refusesBadHandles(Handle& open, void* otherKind, Function function) {
    Handle unopened{};
    Handle copy = open;
    Handle stray{};
    std::memset(&stray, 0xA5, sizeof stray);
    for (void* bad :
         std::initializer_list<void*>{nullptr, &unopened, &copy, &stray, reinterpret_cast<char*>(&open) + 1}) {
        if (callWith(function, bad) != PPK_BAD_HANDLE)
            return false;
    }
    return callWith(function, otherKind) == PPK_WRONG_HANDLE;
}

/// Whether each function refuses each bad handle, and null for all its pointers beside a good one.
template <typename Handle, typename... Functions>
bool allRefuse(Handle& open, void* otherKind, Functions... functions) {
    const auto refuses = [&](auto function) {
        const ppk_status withNulls = callWith(function, &open);
        return refusesBadHandles(open, otherKind, function) &&
               (withNulls == PPK_BAD_POINTER || withNulls == PPK_BAD_HANDLE);
    };
    return (refuses(functions) && ...);
}

} // namespace

class CRefusalTest : public QObject, OpenHandles {
    Q_OBJECT

private slots:
    void initTestCase() { openAll(); }
    void init() { poseBoth(); }
    void cleanupTestCase() { closeAll(); }

    void everyCallRefusesBadHandlesAndNulls() {
        QVERIFY(allRefuse(hero_, &walk_, ppk_pack_get_info, ppk_pack_get_clip_name, ppk_pack_find_clip,
                          ppk_pack_get_bone, ppk_pack_find_bone, ppk_pack_get_morph, ppk_pack_get_rest_pose,
                          ppk_pack_get_rest_weights, ppk_local_to_world, ppk_choose_bones, ppk_reduce_skin,
                          ppk_mask_branch, ppk_solve_two_bone, ppk_solve_aim));
        QVERIFY(allRefuse(walk_, &hero_, ppk_clip_get_info, ppk_clip_get_frame_seconds, ppk_clip_locate,
                          ppk_clip_sample_pose, ppk_clip_sample_bone, ppk_clip_sample_weights, ppk_clip_root_motion_at,
                          ppk_clip_root_motion_between, ppk_clip_get_event, ppk_clip_events_between));
        QVERIFY(allRefuse(workspace_, &hero_, ppk_blend_layers));
        QVERIFY(allRefuse(database_, &hero_, ppk_database_get_info, ppk_database_get_motion_name,
                          ppk_database_find_motion, ppk_database_get_contact_bone));
        QVERIFY(allRefuse(motion_, &walk_, ppk_motion_get_info, ppk_motion_locate, ppk_motion_sample_pose,
                          ppk_motion_is_planted, ppk_motion_get_plant));
        QVERIFY(allRefuse(sprites_, &hero_, ppk_sprites_get_info, ppk_sprites_get_page, ppk_sprites_get_chunk,
                          ppk_sprites_get_frame, ppk_sprites_find_frame, ppk_sprites_get_animation,
                          ppk_sprites_find_animation, ppk_sprites_frame_at, ppk_sprites_step_at,
                          ppk_sprites_frame_of_step, ppk_sprites_get_quads, ppk_sprites_get_changes));
        QVERIFY(allRefuse(rig_, &pose_, ppk_rig_get_info, ppk_rig_get_bone, ppk_rig_get_slot, ppk_rig_get_image,
                          ppk_rig_get_page_name, ppk_rig_get_marker, ppk_rig_get_animation, ppk_rig_find_bone,
                          ppk_rig_find_slot, ppk_rig_find_marker, ppk_rig_find_animation, ppk_rig_locate,
                          ppk_rig_sample_pose, ppk_rig_get_draw_limits, ppk_rig_is_mesh, ppk_rig_is_page_premultiplied,
                          ppk_rig_get_skin_count, ppk_rig_find_skin, ppk_rig_get_event_count, ppk_rig_events_between));
        QVERIFY(allRefuse(pose_, &rig_, ppk_rig_pose_get_values, ppk_rig_pose_get_slots, ppk_rig_pose_blend_towards,
                          ppk_rig_pose_solve, ppk_rig_pose_draw));
        // These have no pointer but the pose.
        for (const auto changeSkin : {ppk_rig_pose_set_skin, ppk_rig_pose_add_skin})
            QVERIFY(refusesBadHandles(pose_, &rig_, changeSkin));

        ppk_clip clip{};
        const ppk_allocator half{};
        for (const ppk_status status :
             {ppk_pack_open_file(nullptr, heroPath, nullptr), ppk_clip_open(nullptr, &hero_, 0),
              ppk_clip_open(&clip, nullptr, 0), ppk_clip_close(&clip), ppk_rig_close(nullptr),
              ppk_pose_characters(nullptr, nullptr, 0, nullptr), blend(layerOf(nullptr)), blend(layerOf(&clip))})
            GIVES(status, PPK_BAD_HANDLE);
        GIVES(ppk_clip_close(reinterpret_cast<ppk_clip*>(&hero_)), PPK_WRONG_HANDLE);
        GIVES(ppk_clip_open(&walk_, &hero_, 1), PPK_ALREADY_OPEN);

        ppk_pack pack{};
        auto* misaligned = reinterpret_cast<float*>(reinterpret_cast<char*>(got_.world) + 1);
        for (const ppk_status status :
             {ppk_pack_open(&pack, nullptr, 9), ppk_pack_open_copy(&pack, nullptr, 9, nullptr),
              ppk_pack_open_file(&pack, nullptr, nullptr), ppk_pack_open_file(&pack, heroPath, &half),
              ppk_pack_get_rest_weights(&hero_, 0, misaligned, morphCount),
              ppk_pose_characters(&workspace_, nullptr, 1, nullptr), callWith(ppk_skinning_matrices, nullptr),
              callWith(ppk_transform_to_matrix, got_.local), callWith(ppk_matrix_multiply, got_.world),
              callWith(ppk_matrix2_multiply, nullptr)})
            GIVES(status, PPK_BAD_POINTER);
    }

    void skinsAndEventsRefuseBadHandlesAndNulls() {
        ppk_pack pack{};
        ppk_rig rig{};
        SUCCEEDS(ppk_pack_open_file(&pack, bakedRigPath, nullptr));
        SUCCEEDS(ppk_rig_open(&rig, &pack, nullptr));
        QVERIFY(allRefuse(rig, &pose_, ppk_rig_get_skin, ppk_rig_get_event));
        SUCCEEDS(ppk_rig_close(&rig));
        SUCCEEDS(ppk_pack_close(&pack));
    }

    void handlesDoNotOutliveWhatTheyWereOpenedOn() {
        ppk_pack pack{};
        ppk_database database{};
        ppk_motion motion{};
        ppk_motion_info info{};
        SUCCEEDS(ppk_pack_open_file(&pack, databasePath, nullptr));
        SUCCEEDS(ppk_database_open(&database, &pack));
        SUCCEEDS(ppk_motion_open(&motion, &database, 0));
        const ppk_playhead playhead{};
        ppk_transform local[motionBoneCount] = {};
        GIVES(ppk_motion_sample_pose(&motion, &playhead, &cache_, 0, local, motionBoneCount), PPK_MISMATCH);
        SUCCEEDS(ppk_pack_close(&pack));
        GIVES(ppk_pack_close(&pack), PPK_BAD_HANDLE);
        GIVES(ppk_motion_get_info(&motion, &info), PPK_STALE_HANDLE);
        SUCCEEDS(ppk_pack_open_file(&pack, rigPath, nullptr));
        GIVES(ppk_motion_get_info(&motion, &info), PPK_STALE_HANDLE);
        SUCCEEDS(ppk_motion_close(&motion));
        GIVES(ppk_motion_get_info(&motion, &info), PPK_BAD_HANDLE);
        GIVES(ppk_motion_open(&motion, &database, 0), PPK_STALE_HANDLE);
        SUCCEEDS(ppk_database_close(&database));

        ppk_rig rig{};
        ppk_rig_pose pose{};
        SUCCEEDS(ppk_rig_open(&rig, &pack, nullptr));
        SUCCEEDS(ppk_pack_close(&pack));
        SUCCEEDS(ppk_rig_pose_open(&pose, &rig, nullptr));
        SUCCEEDS(ppk_rig_sample_pose(&rig, 0, &playhead, &pose));
        GIVES(ppk_rig_sample_pose(&rig_, 0, &playhead, &pose), PPK_MISMATCH);
        GIVES(ppk_rig_pose_blend_towards(&pose_, &pose, 1), PPK_MISMATCH);
        SUCCEEDS(ppk_rig_close(&rig));
        GIVES(ppk_rig_pose_blend_towards(&pose_, &pose, 1), PPK_STALE_HANDLE);
        SUCCEEDS(ppk_rig_pose_close(&pose));
    }

    void badIndicesAreRefused() {
        const auto past = []<typename Handle, typename Out>(ppk_status (*get)(const Handle*, std::uint32_t, Out*),
                                                            const Handle& handle, std::uint32_t count) {
            Out out{};
            return get(&handle, count - 1, &out) == PPK_OK ? get(&handle, count, &out) : PPK_OK;
        };
        rt::Sprites sprites;
        QCOMPARE(sprites.open(spriteFile_.pack()), rt::Status::Ok);
        ppk_clip clip{};
        ppk_motion motion{};
        ppk_playhead playhead{};
        ppk_subset subset{};
        std::uint32_t number = 0;
        std::uint16_t bones[boneCount] = {};
        const std::uint16_t missing = boneCount;
        const ppk_subset badSubset{&missing, 1};
        const ppk_skin badSkin{got_.world, &missing, 1};
        const ppk_sprite_pose badPose{sprites.frameCount(), PPK_FLIP_NONE};
        const ppk_two_bone_ik limb{boneCount, 3, 4, 0, {}, {}, {}, 1};
        const ppk_aim_ik aim{boneCount, 0, {}, {}, {}, {}, 1, 0};
        for (const ppk_status status :
             {past(ppk_pack_get_clip_name, hero_, 2),
              past(ppk_pack_get_bone, hero_, boneCount),
              past(ppk_pack_get_morph, hero_, morphCount),
              past(ppk_clip_get_event, walk_, 2),
              past(ppk_clip_get_frame_seconds, walk_, wantedWalk_.frameCount()),
              past(ppk_database_get_motion_name, database_, 2),
              past(ppk_database_get_contact_bone, database_, 2),
              past(ppk_motion_get_plant, motion_, 5),
              past(ppk_sprites_get_page, sprites_, 2),
              past(ppk_sprites_get_chunk, sprites_, sprites.chunkCount()),
              past(ppk_sprites_get_frame, sprites_, sprites.frameCount()),
              past(ppk_sprites_get_animation, sprites_, 2),
              past(ppk_rig_get_bone, rig_, wantedRig_.boneCount()),
              past(ppk_rig_get_slot, rig_, 4),
              past(ppk_rig_get_image, rig_, wantedRig_.imageCount()),
              past(ppk_rig_get_marker, rig_, 2),
              past(ppk_rig_get_page_name, rig_, wantedRig_.pageCount()),
              past(ppk_rig_get_animation, rig_, 3),
              ppk_clip_open(&clip, &hero_, 2),
              ppk_motion_open(&motion, &database_, 2),
              ppk_pack_get_rest_pose(&hero_, 1, got_.local, boneCount),
              ppk_pack_get_rest_weights(&hero_, 1, got_.weights, morphCount),
              ppk_clip_sample_bone(&walk_, &playhead, boneCount, got_.local),
              ppk_mask_branch(&hero_, boneCount, 1, got_.world[0].m, 16),
              ppk_choose_bones(&hero_, &missing, 1, bones, boneCount, &subset),
              ppk_local_to_world(&hero_, &badSubset, got_.local, boneCount, got_.world, boneCount),
              ppk_skinning_matrices(&badSkin, got_.world, boneCount, got_.world, 1),
              ppk_solve_two_bone(&hero_, &limb, got_.local, got_.world, boneCount, nullptr),
              ppk_solve_aim(&hero_, &aim, got_.local, got_.world, boneCount, nullptr),
              ppk_motion_is_planted(&motion_, &playhead, 2, &number),
              ppk_sprites_frame_at(&sprites_, 2, 0, PPK_LOOP, &number),
              ppk_sprites_step_at(&sprites_, 2, 0, PPK_LOOP, &number),
              ppk_sprites_frame_of_step(&sprites_, 0, 99, &number),
              ppk_sprites_get_quads(&sprites_, &badPose, nullptr, 0, &number),
              ppk_rig_locate(&rig_, 3, 0, PPK_LOOP, &playhead),
              ppk_rig_sample_pose(&rig_, 3, &playhead, &pose_)})
            GIVES(status, PPK_BAD_INDEX);
        QVERIFY(sameBits(got_, wanted_));
    }

    void shortArraysAreRefused() {
        const ppk_playhead playhead{};
        const ppk_layer layers[5] = {layerOf(&walk_)};
        ppk_layer masked = layers[0], morphMasked = layers[0];
        masked.mask = morphMasked.morph_mask = got_.world[0].m;
        masked.bone_count = morphMasked.morph_count = 2;
        const ppk_skin skin{got_.world, nullptr, 2};
        const ppk_aim_ik aim{};
        ppk_skin reduced{};
        ppk_subset subset{};
        std::uint16_t bones[boneCount] = {};
        ppk_transform local[motionBoneCount] = {};
        constexpr std::uint32_t few = boneCount - 1;
        for (const ppk_status status :
             {ppk_pack_get_rest_pose(&hero_, 0, got_.local, few), ppk_pack_get_rest_weights(&hero_, 0, got_.weights, 2),
              ppk_clip_sample_pose(&wave_, &playhead, got_.local, few),
              ppk_clip_sample_weights(&wave_, &playhead, got_.weights, 2),
              ppk_local_to_world(&hero_, nullptr, got_.local, few, got_.world, boneCount),
              ppk_local_to_world(&hero_, nullptr, got_.local, boneCount, got_.world, few),
              ppk_blend_layers(&workspace_, &hero_, layers, 1, got_.local, few, nullptr, 0),
              ppk_blend_layers(&workspace_, &hero_, layers, 1, got_.local, boneCount, got_.weights, 2),
              ppk_blend_layers(&workspace_, &hero_, layers, 5, got_.local, boneCount, nullptr, 0),
              ppk_blend_layers(&workspace_, &databasePack_, nullptr, 0, local, motionBoneCount, nullptr, 0),
              blend(masked), blend(morphMasked), ppk_mask_branch(&hero_, 0, 1, got_.world[0].m, few),
              ppk_skinning_matrices(&skin, got_.world, boneCount, got_.world, 1),
              ppk_choose_bones(&hero_, nullptr, 0, bones, few, &subset),
              ppk_reduce_skin(&hero_, &skin, nullptr, got_.local, few, got_.world, bones, 2, &reduced),
              ppk_reduce_skin(&hero_, &skin, nullptr, got_.local, boneCount, got_.world, bones, 1, &reduced),
              ppk_solve_aim(&hero_, &aim, got_.local, got_.world, few, nullptr),
              ppk_motion_sample_pose(&motion_, &playhead, &cache_, 0, got_.local, boneCount)})
            GIVES(status, PPK_TOO_SMALL);
        QVERIFY(sameBits(got_, wanted_));
    }

    void badValuesAreRefused() {
        ppk_playhead playhead{};
        ppk_workspace workspace{};
        ppk_transform local[motionBoneCount] = {};
        ppk_subset subset{};
        std::uint16_t bones[boneCount] = {1, 1};
        std::uint32_t number = 0;
        float* values = nullptr;
        const ppk_subset repeated{bones, 2};
        const ppk_sprite_pose flipped{0, 4};
        const ppk_two_bone_ik crossed{2, 6, 4, 0, {}, {}, {}, 1}, flagged{2, 3, 4, 8, {}, {}, {}, 1};
        const ppk_aim_ik aim{2, 0, {NAN, 0, 0}, {}, {}, {}, 1, 0};
        ppk_layer ontoItself = layerOf(nullptr);
        ontoItself.pose = got_.local;
        for (const ppk_status status :
             {ppk_clip_locate(&walk_, NAN, PPK_LOOP, &playhead), ppk_clip_locate(&walk_, 0, 2, &playhead),
              ppk_clip_root_motion_between(&walk_, 0, INFINITY, PPK_LOOP, got_.local),
              ppk_clip_events_between(&walk_, 0, NAN, PPK_LOOP, 0, nullptr, 0, &number), blend(layerOf(&walk_, 1, 3)),
              blend(ontoItself), ppk_workspace_open(&workspace, UINT32_MAX, 0, 1, nullptr),
              ppk_local_to_world(&hero_, &repeated, got_.local, boneCount, got_.world, boneCount),
              ppk_choose_bones(&hero_, bones, 1, bones, boneCount, &subset),
              ppk_solve_two_bone(&hero_, &crossed, got_.local, got_.world, boneCount, &number),
              ppk_solve_two_bone(&hero_, &flagged, got_.local, got_.world, boneCount, &number),
              ppk_solve_aim(&hero_, &aim, got_.local, got_.world, boneCount, &number),
              ppk_motion_sample_pose(&motion_, &playhead, &cache_, 4, local, motionBoneCount),
              ppk_sprites_get_quads(&sprites_, &flipped, nullptr, 0, &number),
              ppk_rig_pose_get_values(&pose_, 7, &values, &number)})
            GIVES(status, PPK_BAD_VALUE);

        const ppk_subset rootless{bones, 1};
        const ppk_skin skin{got_.world + 5, nullptr, 2};
        const ppk_layer layer = layerOf(&walk_);
        ppk_skin reduced{};
        GIVES(ppk_reduce_skin(&hero_, &skin, &rootless, got_.local, boneCount, got_.world, bones + 2, 2, &reduced),
              PPK_BAD_VALUE);
        const ppk_subset boneless{bones, 0};
        GIVES(ppk_reduce_skin(&hero_, &skin, &boneless, got_.local, boneCount, got_.world, bones + 2, 2, &reduced),
              PPK_MISMATCH);
        SUCCEEDS(ppk_workspace_open(&workspace, motionBoneCount, 0, 1, nullptr));
        GIVES(ppk_blend_layers(&workspace, &hero_, &layer, 1, local, boneCount, got_.weights, morphCount),
              PPK_TOO_SMALL);
        GIVES(ppk_blend_layers(&workspace, &databasePack_, &layer, 1, local, motionBoneCount, nullptr, 0),
              PPK_MISMATCH);
        SUCCEEDS(ppk_workspace_close(&workspace));
        GIVES(ppk_pack_find_clip(&hero_, nullptr, 0, &number), PPK_NOT_FOUND);
        QVERIFY(sameBits(got_, wanted_));
    }

    void badBytesAreRefused() {
        const std::vector intact = bytesOf(heroPath);
        const auto size = static_cast<std::uint32_t>(intact.size());
        ppk_pack pack{};
        ppk_clip clip{};
        const auto openChanged = [&](std::size_t place) {
            std::vector bytes = intact;
            bytes[place] += 9;
            return ppk_pack_open_copy(&pack, bytes.data(), size, nullptr);
        };
        GIVES(ppk_pack_open(&pack, nullptr, 0), PPK_NOT_A_PACK);
        GIVES(ppk_pack_open_copy(&pack, nullptr, 0, nullptr), PPK_NOT_A_PACK);
        GIVES(ppk_pack_open(&pack, intact.data(), size - 1), PPK_CUT_SHORT);
        GIVES(ppk_pack_open_file(&pack, FIXTURES_DIR "/none.ppk", nullptr), PPK_UNREADABLE);
        GIVES(openChanged(0), PPK_NOT_A_PACK);
        GIVES(openChanged(4), PPK_NEWER_VERSION);
        GIVES(openChanged(8), PPK_CHECKSUM_MISMATCH);
        GIVES(openChanged(size - 1), PPK_MALFORMED);
        // The last entry before the padding is the first clip's root motion.
        SUCCEEDS(openChanged(size - 33));
        GIVES(ppk_clip_open(&clip, &pack, 0), PPK_CHECKSUM_MISMATCH);
        SUCCEEDS(ppk_clip_open(&clip, &pack, 1));
        SUCCEEDS(ppk_clip_close(&clip));
        SUCCEEDS(ppk_pack_close(&pack));

        ppk_database database{};
        ppk_sprites sprites{};
        ppk_rig rig{};
        for (const ppk_status status : {ppk_clip_open(&clip, &databasePack_, 0), ppk_database_open(&database, &hero_),
                                        ppk_sprites_open(&sprites, &hero_), ppk_rig_open(&rig, &hero_, nullptr),
                                        ppk_pack_get_rest_pose(&spritePack_, 0, got_.local, boneCount)})
            GIVES(status, PPK_OTHER_CONTENT);
    }

    void damagedPacksArePlayedOrRefused() {
        for (const char* path : {heroPath, databasePath, spritesPath, rigPath})
            QVERIFY2(posepress::testing::playPackThroughC(bytesOf(path)), path);
        const auto outcomes = posepress::testing::playWithEachByteDamaged(bytesOf(heroPath));
        QVERIFY(outcomes.played > 1000 && outcomes.refused > 100);
    }
};

QTEST_APPLESS_MAIN(CRefusalTest)
#include "c_refusal_test.moc"
