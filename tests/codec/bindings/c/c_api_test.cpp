#include "tests/codec/bindings/c/open_handles.h"
#include "tests/codec/runtime/cutout/counted_memory.h"

#include <posepress-c/posepress.h>
#include <posepress/crowd.h>
#include <posepress/cutout.h>
#include <posepress/events.h>
#include <posepress/ik.h>
#include <posepress/motion_database.h>
#include <posepress/root_motion.h>
#include <posepress/sprites.h>

#include <QTest>

#include <array>
#include <cstring>
#include <set>
#include <thread>

using namespace posepress::testing::c_api;

namespace {

using posepress::testing::CountedMemory;

constexpr double times[] = {-0.7, 0, 0.41, 1.2, 7.77};
constexpr std::pair<ppk_playback, rt::Playback> playbacks[] = {{PPK_CLAMP, rt::Playback::Clamp},
                                                               {PPK_LOOP, rt::Playback::Loop}};

std::string_view viewOf(const ppk_text& text) {
    return {text.bytes, text.length};
}

ppk_allocator allocatorOf(CountedMemory& memory) {
    const rt::Allocator allocator = memory.allocator();
    return {allocator.allocate, allocator.release, allocator.context};
}

} // namespace

class CApiTest : public QObject, OpenHandles {
    Q_OBJECT

private slots:
    void initTestCase() { openAll(); }
    void init() { poseBoth(); }
    void cleanupTestCase() { closeAll(); }

    void describesItself() {
        QCOMPARE(ppk_abi_version(), PPK_ABI_VERSION);
        QCOMPARE(ppk_instruction_set(), rt::instructionSet());
        std::set<std::string_view> phrases;
        for (ppk_status status = -1; status <= PPK_MISMATCH; ++status)
            QVERIFY(phrases.insert(ppk_describe(status)).second);
    }

    void packsAndSkeletonsMatch() {
        ppk_pack_info info{};
        ppk_content content = PPK_CONTENT_RIG;
        for (const ppk_pack* pack : {&rigPack_, &databasePack_, &spritePack_, &hero_}) {
            SUCCEEDS(ppk_pack_get_info(pack, &info));
            QCOMPARE(info.content, content--);
        }
        QVERIFY(sameBits(info, std::array{0U, 2U, boneCount, morphCount, 1U}));
        ppk_text name{};
        std::uint32_t index = 0;
        SUCCEEDS(ppk_pack_get_clip_name(&hero_, 1, &name));
        SUCCEEDS(ppk_pack_find_clip(&hero_, "waves", 4, &index));
        QVERIFY(viewOf(name) == "wave" && index == 1);
        for (std::uint32_t number = 0; number < boneCount; ++number) {
            ppk_bone bone{};
            SUCCEEDS(ppk_pack_get_bone(&hero_, number, &bone));
            SUCCEEDS(ppk_pack_find_bone(&hero_, bone.name.bytes, bone.name.length, &index));
            QVERIFY(viewOf(bone.name) == skeleton().boneName(number) && index == number);
            QVERIFY(sameBits(bone.parent, skeleton().parent(number)));
        }
        ppk_morph morph{};
        SUCCEEDS(ppk_pack_get_morph(&hero_, 2, &morph));
        QVERIFY(viewOf(morph.name) == skeleton().morphName(2) && morph.bone == skeleton().morphBone(2));
        SUCCEEDS(ppk_pack_get_rest_pose(&hero_, 0, got_.local, boneCount));
        SUCCEEDS(ppk_pack_get_rest_weights(&hero_, 0, got_.weights, morphCount));
        skeleton().restPose(0, wanted_.local);
        skeleton().restWeights(0, wanted_.weights);
        QVERIFY(sameBits(got_, wanted_));
    }

    void clipsMatch() {
        ppk_clip_info info{};
        SUCCEEDS(ppk_clip_get_info(&walk_, &info));
        QVERIFY(info.playback == PPK_LOOP && info.additive_base == PPK_BASE_NONE && info.event_count == 2 &&
                info.has_root_motion == 1 && info.bone_count == boneCount && info.morph_count == morphCount);
        SUCCEEDS(ppk_clip_get_info(&wave_, &info));
        QVERIFY(info.playback == PPK_CLAMP && info.additive_base == PPK_BASE_POSE_OF_CLIP &&
                viewOf(info.base_clip) == "walk" && info.base_seconds == 0.25 && info.has_root_motion == 0);
        QVERIFY(info.duration_seconds == wantedWave_.durationSeconds() &&
                info.frame_count == wantedWave_.frameCount() &&
                info.frames_per_second == wantedWave_.framesPerSecond() && info.rest_pose == 0);
        double frameSeconds = 0;
        SUCCEEDS(ppk_clip_get_frame_seconds(&wave_, 3, &frameSeconds));
        QCOMPARE(frameSeconds, wantedWave_.frameSeconds(3));

        for (const auto& [playback, wantedPlayback] : playbacks) {
            for (const double seconds : times) {
                ppk_playhead playhead{};
                ppk_transform bone{};
                SUCCEEDS(ppk_clip_locate(&walk_, seconds, playback, &playhead));
                SUCCEEDS(ppk_clip_sample_pose(&walk_, &playhead, got_.local, boneCount));
                SUCCEEDS(ppk_clip_sample_weights(&walk_, &playhead, got_.weights, morphCount));
                SUCCEEDS(ppk_clip_sample_bone(&walk_, &playhead, 4, &bone));
                SUCCEEDS(ppk_local_to_world(&hero_, nullptr, got_.local, boneCount, got_.world, boneCount));
                wantedWalk_.samplePose(wantedWalk_.locate(seconds, wantedPlayback), wanted_.local);
                wantedWalk_.sampleWeights(wantedWalk_.locate(seconds, wantedPlayback), wanted_.weights);
                skeleton().localToWorld(wanted_.local, wanted_.world);
                QVERIFY(sameBits(got_, wanted_) && sameBits(bone, wanted_.local[4]));
            }
        }
        ppk_matrix matrix{};
        SUCCEEDS(ppk_transform_to_matrix(&got_.local[4], &matrix));
        SUCCEEDS(ppk_matrix_multiply(&got_.world[3], &matrix, &matrix));
        QVERIFY(sameBits(matrix, rt::multiply(wanted_.world[3], rt::toMatrix(wanted_.local[4]))));
    }

    void rootMotionAndEventsMatch() {
        rt::RootMotion root;
        rt::Events wantedEvents;
        QVERIFY(root.open(heroFile_.pack(), 0) == rt::Status::Ok &&
                wantedEvents.open(heroFile_.pack(), 0) == rt::Status::Ok);
        ppk_event events[8] = {};
        std::uint32_t count = 0;
        for (const auto& [playback, wantedPlayback] : playbacks) {
            for (const double seconds : times) {
                ppk_transform move{};
                SUCCEEDS(ppk_clip_root_motion_at(&walk_, seconds, playback, &move));
                QVERIFY(sameBits(move, root.at(seconds, wantedPlayback)));
                SUCCEEDS(ppk_clip_root_motion_between(&walk_, 1, seconds, playback, &move));
                QVERIFY(sameBits(move, root.between(1, seconds, wantedPlayback)));
                SUCCEEDS(ppk_clip_events_between(&walk_, 1, seconds, playback, 0, events, 8, &count));
                const rt::EventRange passed = wantedEvents.between(1, seconds, wantedPlayback);
                QCOMPARE(std::uint64_t{count}, passed.size());
                for (std::uint32_t index = 0; index < count; ++index)
                    QVERIFY(viewOf(events[index].name) == passed[index].name);
            }
        }
        SUCCEEDS(ppk_clip_get_event(&walk_, 1, events));
        QVERIFY(viewOf(events[0].name) == "right" && events[0].seconds == 2);
    }

    void eventsThatDoNotFitComeInPages() {
        ppk_event events[2] = {};
        std::uint32_t count = 0;
        GIVES(ppk_clip_events_between(&walk_, 0, 4, PPK_LOOP, 0, nullptr, 0, &count), PPK_TOO_SMALL);
        QCOMPARE(count, 3U);
        GIVES(ppk_clip_events_between(&walk_, 0, 4, PPK_LOOP, 0, events, 2, &count), PPK_TOO_SMALL);
        QVERIFY(count == 3 && viewOf(events[0].name) == "left" && viewOf(events[1].name) == "right");
        SUCCEEDS(ppk_clip_events_between(&walk_, 1, 6, PPK_LOOP, 1, events, 2, &count));
        QVERIFY(count == 2 && viewOf(events[0].name) == "left" && viewOf(events[1].name) == "right");
        SUCCEEDS(ppk_clip_events_between(&walk_, 0, 4, PPK_LOOP, 9, events, 2, &count));
        QCOMPARE(count, 0U);
        GIVES(ppk_clip_events_between(&walk_, -1e300, 1e300, PPK_LOOP, 0, events, 2, &count), PPK_TOO_SMALL);
        QCOMPARE(count, UINT32_MAX);
    }

    void layersMatch() {
        float mask[boneCount] = {};
        float wantedMask[boneCount] = {};
        SUCCEEDS(ppk_mask_branch(&hero_, 5, 0.75F, mask, boneCount));
        rt::setBranch(skeleton(), 5, 0.75F, wantedMask);
        QVERIFY(sameBits(mask, wantedMask));
        const float morphMask[morphCount] = {1, 0, 0.5F};
        const float ownWeights[morphCount] = {0.1F, 0.2F, 0.3F};
        const Figure own = got_;
        const WantedFigure wantedOwn = wanted_;

        ppk_layer layers[] = {layerOf(&walk_, 2), layerOf(&wave_), layerOf(&wave_, 0.5F, PPK_LAYER_ADDITIVE),
                              layerOf(nullptr, 0.3F, PPK_LAYER_OVERRIDE)};
        layers[1].mask = mask;
        layers[1].morph_mask = morphMask;
        layers[3].pose = own.local;
        layers[3].weights = ownWeights;
        const rt::Playhead at{7, 0.25F};
        const rt::Layer wantedLayers[] = {
            {&wantedWalk_, at, 2},
            {&wantedWave_, at, 1, rt::LayerMode::Blend, mask, morphMask},
            {&wantedWave_, at, 0.5F, rt::LayerMode::Additive},
            {nullptr, at, 0.3F, rt::LayerMode::Override, nullptr, nullptr, wantedOwn.local, ownWeights}};
        WantedFigure scratch;
        for (std::uint32_t count = 0; count <= 4; ++count) {
            SUCCEEDS(
                ppk_blend_layers(&workspace_, &hero_, layers, count, got_.local, boneCount, got_.weights, morphCount));
            QVERIFY(rt::blendLayers(skeleton(), wantedLayers, count, {wanted_.local, wanted_.weights},
                                    {scratch.local, scratch.weights}));
            QVERIFY(sameBits(got_, wanted_));
        }
        SUCCEEDS(blend(layerOf(nullptr, 0)));
    }

    void subsetsSkinsAndCrowdsMatch() {
        const std::uint16_t kept[] = {3, 6};
        const std::uint16_t joints[] = {4, 1, 12};
        std::uint16_t bones[boneCount] = {};
        std::uint16_t wantedBones[boneCount] = {};
        ppk_subset subset{};
        SUCCEEDS(ppk_choose_bones(&hero_, kept, 2, bones, boneCount, &subset));
        const rt::BoneSubset wantedSubset = rt::chooseBones(skeleton(), kept, 2, wantedBones);
        QVERIFY(subset.bones == bones && subset.count == wantedSubset.count && sameBits(bones, wantedBones));

        const ppk_skin skin{got_.world, joints, 3};
        ppk_skin reduced{};
        ppk_matrix binds[3] = {}, skinning[3] = {};
        rt::Matrix wantedBinds[3], wantedSkinning[3];
        std::uint16_t followed[3] = {}, wantedFollowed[3] = {};
        SUCCEEDS(ppk_reduce_skin(&hero_, &skin, &subset, got_.local, boneCount, binds, followed, 3, &reduced));
        const rt::Skin wantedSkin = rt::reduceSkin(skeleton(), {wanted_.world, joints, 3}, wantedSubset, wanted_.local,
                                                   wantedBinds, wantedFollowed);
        QVERIFY(reduced.joint_count == 3 && sameBits(binds, wantedBinds) && sameBits(followed, wantedFollowed));

        got_.local[0].translation.x = wanted_.local[0].translation.x = 5;
        SUCCEEDS(ppk_local_to_world(&hero_, &subset, got_.local, boneCount, got_.world, boneCount));
        SUCCEEDS(ppk_skinning_matrices(&reduced, got_.world, boneCount, skinning, 3));
        skeleton().localToWorld(wanted_.local, wanted_.world, wantedSubset);
        rt::skinningMatrices(wantedSkin, wanted_.world, wantedSkinning);
        QVERIFY(sameBits(got_, wanted_) && sameBits(skinning, wantedSkinning));

        const ppk_layer layer = layerOf(&wave_);
        const ppk_character sound{&hero_,       &layer, subset, reduced,   skinning,  got_.world,
                                  got_.weights, 1,      3,      boneCount, morphCount};
        ppk_character crowd[] = {sound, sound, sound, sound, sound, sound, sound};
        crowd[0].pack = nullptr;
        crowd[1].skinning_capacity = 2;
        crowd[2].world_capacity = 2;
        crowd[3].weight_capacity = 2;
        crowd[4].skin = {binds, nullptr, boneCount + 1};
        crowd[5].subset = {joints, 3};
        ppk_status statuses[7] = {};
        GIVES(ppk_pose_characters(&workspace_, crowd, 7, statuses), PPK_BAD_HANDLE);
        QVERIFY(sameBits(statuses, std::array{PPK_BAD_HANDLE, PPK_TOO_SMALL, PPK_TOO_SMALL, PPK_TOO_SMALL,
                                              PPK_BAD_INDEX, PPK_BAD_VALUE, PPK_OK}));
        // Both would read matrices that are left from another character.
        crowd[0] = crowd[1] = sound;
        crowd[0].skin = skin;
        crowd[1].subset = {kept, 2};
        GIVES(ppk_pose_characters(&workspace_, crowd, 1, nullptr), PPK_MISMATCH);
        GIVES(ppk_pose_characters(&workspace_, crowd + 1, 1, nullptr), PPK_BAD_VALUE);
        const rt::Layer wantedLayer{&wantedWave_, {7, 0.25F}};
        const rt::Character character{&skeleton(),   &wantedLayer,   1, wantedSubset, wantedSkin, wantedSkinning,
                                      wanted_.world, wanted_.weights};
        WantedFigure first, second;
        QCOMPARE(rt::poseCharacters(&character, 1, {first.local, {second.local, second.weights}, first.world}), 1U);
        QVERIFY(sameBits(got_, wanted_) && sameBits(skinning, wantedSkinning));
    }

    void solversMatch() {
        std::set<std::uint32_t> outcomes;
        for (std::uint32_t flags = 0; flags < 8; ++flags) {
            poseBoth();
            const auto given = [&](std::uint32_t flag, rt::Vec3 vector) {
                return (flags & flag) != 0 ? std::optional(vector) : std::nullopt;
            };
            const float x = got_.world[4].m[12] + 0.1F, y = got_.world[4].m[13], z = got_.world[4].m[14];
            const ppk_two_bone_ik limb{2, 3, 4, flags, {x, y, z}, {1, 2, 3}, {0, 0, 1}, 0.9F};
            const rt::TwoBoneIk wantedLimb{2,
                                           3,
                                           4,
                                           {x, y, z},
                                           given(PPK_LIMB_HAS_POLE, {1, 2, 3}),
                                           given(PPK_LIMB_HAS_HINGE, {0, 0, 1}),
                                           0.9F,
                                           (flags & PPK_LIMB_SOFT) != 0 ? rt::Reach::Soft : rt::Reach::Exact};
            std::uint32_t reached = 2;
            SUCCEEDS(ppk_solve_two_bone(&hero_, &limb, got_.local, got_.world, boneCount, &reached));
            QCOMPARE(reached == 1,
                     solve(skeleton(), wantedLimb, wanted_.local, wanted_.world) == rt::IkStatus::Reached);
            QVERIFY(sameBits(got_, wanted_));

            const ppk_aim_ik aim{6, flags % 4, {3, 2, 1}, {1, 0, 0}, {0, 0, 1}, {0, 1, 0}, 0.8F, 0.1F};
            rt::AimIk wantedAim{6, {3, 2, 1}, {1, 0, 0}, {0, 0, 1}, given(PPK_AIM_HAS_UPRIGHT, {0, 1, 0}), 0.8F};
            if ((flags & PPK_AIM_HAS_LIMIT) != 0)
                wantedAim.maxRadians = 0.1F;
            SUCCEEDS(ppk_solve_aim(&hero_, &aim, got_.local, got_.world, boneCount, &reached));
            QCOMPARE(reached == 1, solve(skeleton(), wantedAim, wanted_.local, wanted_.world) == rt::IkStatus::Reached);
            QVERIFY(sameBits(got_, wanted_));
            outcomes.insert(reached);
        }
        QVERIFY(outcomes == std::set({0U, 1U}));
    }

    void motionsMatch() {
        rt::MotionDatabase database;
        rt::Motion motion;
        QVERIFY(database.open(databaseFile_.pack()) == rt::Status::Ok &&
                database.openMotion(0U, motion) == rt::Status::Ok);
        ppk_database_info shared{};
        ppk_motion_info info{};
        ppk_text name{};
        ppk_plant plant{};
        std::uint32_t index = 0, bone = 0;
        SUCCEEDS(ppk_database_get_info(&database_, &shared));
        QVERIFY(shared.cache_bytes == database.cacheSizeBytes() && shared.motion_count == 2 &&
                shared.contact_count == 2);
        SUCCEEDS(ppk_database_get_motion_name(&database_, 1, &name));
        SUCCEEDS(ppk_database_find_motion(&database_, "stand", 5, &index));
        SUCCEEDS(ppk_database_get_contact_bone(&database_, 1, &bone));
        QVERIFY(viewOf(name) == "stand" && index == 1 && bone == database.contactBone(1));
        SUCCEEDS(ppk_motion_get_info(&motion_, &info));
        QVERIFY(info.duration_seconds == motion.durationSeconds() && info.bone_count == motionBoneCount &&
                info.rest_pose == motion.restPoseIndex() && info.frame_count == motion.frameCount() &&
                info.frames_per_second == motion.framesPerSecond() && info.plant_count == motion.plantCount());
        SUCCEEDS(ppk_motion_get_plant(&motion_, 3, &plant));
        QVERIFY(sameBits(plant, motion.plant(3)));

        std::vector<std::byte> memory(database.cacheSizeBytes());
        rt::MotionCache cache(memory.data(), memory.size());
        for (std::uint32_t skipped = 0; skipped < 4; ++skipped) {
            for (const double seconds : times) {
                ppk_playhead playhead{};
                ppk_transform local[motionBoneCount] = {};
                rt::Transform wantedLocal[motionBoneCount];
                std::uint32_t planted = 2;
                SUCCEEDS(ppk_motion_locate(&motion_, seconds, PPK_LOOP, &playhead));
                SUCCEEDS(ppk_motion_sample_pose(&motion_, &playhead, &cache_, skipped, local, motionBoneCount));
                SUCCEEDS(ppk_motion_is_planted(&motion_, &playhead, 1, &planted));
                const rt::Playhead at = motion.locate(seconds, rt::Playback::Loop);
                QVERIFY(motion.samplePose(at, cache, wantedLocal, {skipped % 2 == 0, skipped < 2}));
                QVERIFY(sameBits(local, wantedLocal) && planted == (motion.isPlanted(at, 1) ? 1U : 0U));
            }
        }
    }

    void spritesMatch() {
        rt::Sprites sprites;
        QCOMPARE(sprites.open(spriteFile_.pack()), rt::Status::Ok);
        ppk_sprites_info info{};
        ppk_sprite_page page{};
        ppk_sprite_chunk chunk{};
        ppk_sprite_frame frame{};
        ppk_sprite_animation animation{};
        std::uint32_t index = 0, step = 0, ofStep = 0;
        SUCCEEDS(ppk_sprites_get_info(&sprites_, &info));
        QVERIFY(sameBits(info, std::array<std::uint32_t, 7>{PPK_ALPHA_PREMULTIPLIED, 1, 2, sprites.chunkCount(),
                                                            sprites.frameCount(), 2, sprites.maxQuadCount()}));
        SUCCEEDS(ppk_sprites_get_page(&sprites_, 1, &page));
        QVERIFY(viewOf(page.file_name) == "atlas-1.png" && page.width == 29 && page.height == 25);
        SUCCEEDS(ppk_sprites_get_chunk(&sprites_, 3, &chunk));
        QVERIFY(sameBits(chunk, sprites.chunk(3)));
        SUCCEEDS(ppk_sprites_get_frame(&sprites_, 1, &frame));
        SUCCEEDS(ppk_sprites_find_frame(&sprites_, frame.name.bytes, frame.name.length, &index));
        QVERIFY(index == 1 && viewOf(frame.name) == "héros 1" && frame.width == 64 && frame.height == 64 &&
                frame.pivot_x == 16 && frame.pivot_y == 64 && frame.duration_seconds == 0.25 && frame.quad_count == 8);
        SUCCEEDS(ppk_sprites_get_animation(&sprites_, 1, &animation));
        SUCCEEDS(ppk_sprites_find_animation(&sprites_, "back", 4, &index));
        const rt::SpriteAnimation back = sprites.animation(1);
        QVERIFY(index == 1 && viewOf(animation.name) == back.name && animation.step_count == back.stepCount &&
                animation.duration_seconds == back.durationSeconds && animation.repeat_count == back.repeatCount &&
                animation.direction == static_cast<std::uint32_t>(back.direction));
        for (const auto& [playback, wantedPlayback] : playbacks) {
            for (const double seconds : times) {
                SUCCEEDS(ppk_sprites_frame_at(&sprites_, 1, seconds, playback, &index));
                SUCCEEDS(ppk_sprites_step_at(&sprites_, 1, seconds, playback, &step));
                SUCCEEDS(ppk_sprites_frame_of_step(&sprites_, 1, step, &ofStep));
                QVERIFY(step == sprites.stepAt(1, seconds, wantedPlayback) && ofStep == index &&
                        index == sprites.frameAt(1, seconds, wantedPlayback));
            }
        }
        for (const ppk_flip flip : {PPK_FLIP_NONE, PPK_FLIP_X, PPK_FLIP_Y, PPK_FLIP_XY}) {
            const ppk_sprite_pose shown{0, flip}, next{1, flip};
            const auto wantedFlip = static_cast<rt::SpriteFlip>(flip);
            ppk_sprite_quad quads[3][8] = {};
            rt::SpriteQuad wantedQuads[3][8];
            std::uint32_t counts[2] = {};
            GIVES(ppk_sprites_get_quads(&sprites_, &next, quads[0], 7, &index), PPK_TOO_SMALL);
            QVERIFY(index == 8 && sameBits(quads[0][7], rt::SpriteQuad()));
            SUCCEEDS(ppk_sprites_get_quads(&sprites_, &next, quads[0], 8, &index));
            GIVES(ppk_sprites_get_changes(&sprites_, &shown, &next, quads[1], quads[2], 5, counts, counts + 1),
                  PPK_TOO_SMALL);
            SUCCEEDS(ppk_sprites_get_changes(&sprites_, &shown, &next, quads[1], quads[2], 8, counts, counts + 1));
            QCOMPARE(index, sprites.quads({1, wantedFlip}, wantedQuads[0], 8));
            QVERIFY(
                sameBits(counts, sprites.changes({0, wantedFlip}, {1, wantedFlip}, wantedQuads[1], wantedQuads[2], 8)));
            QVERIFY(sameBits(quads, wantedQuads));
        }
    }

    void rigsMatch() {
        const rt::CutoutRig& rig = wantedRig_;
        ppk_rig_info info{};
        ppk_rig_bone bone{};
        ppk_rig_slot slot{};
        ppk_rig_image image{};
        ppk_rig_marker marker{};
        ppk_rig_animation animation{};
        ppk_text page{};
        SUCCEEDS(ppk_rig_get_info(&rig_, &info));
        QVERIFY(viewOf(info.name) == rig.name() && info.bone_count == rig.boneCount() &&
                info.root_count == rig.rootCount() && info.slot_count == 4 && info.image_count == rig.imageCount() &&
                info.page_count == rig.pageCount() && info.marker_count == 2 && info.animation_count == 3);
        SUCCEEDS(ppk_rig_get_bone(&rig_, 1, &bone));
        QVERIFY(sameBits(bone.parent, rig.bone(1).parent) && sameBits(bone.root, rig.bone(1).root) &&
                bone.tip_pixels == rig.bone(1).tipPx);
        SUCCEEDS(ppk_rig_get_slot(&rig_, 1, &slot));
        QVERIFY(slot.bone == rig.slot(1).bone && slot.blend == static_cast<std::uint32_t>(rig.slot(1).blend));
        SUCCEEDS(ppk_rig_get_image(&rig_, 2, &image));
        const rt::CutoutImage& shown = rig.image(2);
        QVERIFY(viewOf(image.name) == shown.name && image.slot == shown.slot && image.page == shown.page &&
                image.x == shown.x && image.y == shown.y && image.width == shown.width &&
                image.height == shown.height && sameBits(image.to_bone, shown.toBone));
        SUCCEEDS(ppk_rig_get_page_name(&rig_, 0, &page));
        QVERIFY(viewOf(page) == rig.pageName(0));
        SUCCEEDS(ppk_rig_get_marker(&rig_, 1, &marker));
        QVERIFY(sameBits(marker.bone, rig.marker(1).bone) &&
                sameBits(marker.offset, rt::toPlane(rig.marker(1).offset)) &&
                marker.kind == static_cast<std::uint32_t>(rig.marker(1).kind));
        SUCCEEDS(ppk_matrix2_multiply(&marker.offset, &image.to_bone, &image.to_bone));
        QVERIFY(sameBits(image.to_bone, rt::multiply2(rt::toPlane(rig.marker(1).offset), shown.toBone)));
        SUCCEEDS(ppk_rig_get_animation(&rig_, 1, &animation));
        const rt::CutoutAnimation& move = rig.animation(1);
        QVERIFY(animation.duration_seconds == move.durationSeconds() &&
                animation.key_pose_count == move.keyPoseCount() &&
                animation.frames_per_second == move.framesPerSecond() &&
                playbacks[animation.playback].second == move.playback());
        for (const auto& [find, name] : {std::pair(&ppk_rig_find_bone, bone.name),
                                         {ppk_rig_find_slot, slot.name},
                                         {ppk_rig_find_marker, marker.name},
                                         {ppk_rig_find_animation, animation.name}}) {
            std::uint32_t index = 0;
            SUCCEEDS(find(&rig_, name.bytes, name.length, &index));
            GIVES(find(&rig_, "none", 4, &index), PPK_NOT_FOUND);
            QCOMPARE(index, 1U);
        }
    }

    void rigPosesMatch() {
        ppk_rig_pose other{};
        rt::CutoutPose pose, wantedOther;
        QVERIFY(pose.create(wantedRig_) && wantedOther.create(wantedRig_));
        SUCCEEDS(ppk_rig_pose_open(&other, &rig_, nullptr));
        for (const double seconds : times) {
            ppk_playhead playhead{};
            std::uint32_t count = 0;
            SUCCEEDS(ppk_rig_locate(&rig_, 2, seconds, PPK_LOOP, &playhead));
            SUCCEEDS(ppk_rig_sample_pose(&rig_, 2, &playhead, &pose_));
            SUCCEEDS(ppk_rig_pose_blend_towards(&pose_, &other, 0.3F));
            wantedRig_.animation(2).samplePose(wantedRig_.animation(2).locate(seconds, rt::Playback::Loop), pose);
            pose.blendTowards(wantedOther, 0.3F);
            for (ppk_bone_value value = PPK_BONE_ANGLE; value <= PPK_BONE_POSITION_Y; ++value) {
                float* values = nullptr;
                SUCCEEDS(ppk_rig_pose_get_values(&pose_, value, &values, &count));
                QCOMPARE(count, value < PPK_BONE_POSITION_X ? wantedRig_.boneCount() : wantedRig_.rootCount());
                values[count - 1] += 0.5F;
                pose.values(static_cast<rt::BoneValue>(value))[count - 1] += 0.5F;
                QVERIFY(std::equal(values, values + count, pose.values(static_cast<rt::BoneValue>(value))));
            }
            std::uint16_t* images = nullptr;
            ppk_slot_colour* colours = nullptr;
            SUCCEEDS(ppk_rig_pose_get_slots(&pose_, &images, &colours, &count));
            images[0] = pose.images()[0] = PPK_NO_IMAGE;
            colours[1].add[2] = pose.colours()[1].add[2] = 9;

            ppk_rig_frame frame{};
            SUCCEEDS(ppk_rig_pose_solve(&pose_, &frame));
            const rt::CutoutFrame solved = pose.solve();
            QVERIFY(count == 4 && frame.slot_count == 4 && frame.bone_count == wantedRig_.boneCount());
            for (std::uint32_t bone = 0; bone < frame.bone_count; ++bone)
                QVERIFY(sameBits(frame.bones[bone], solved.bones[bone]));
            for (std::uint32_t slot = 0; slot < 4; ++slot)
                QVERIFY(frame.draw_order[slot] == solved.drawOrder[slot] && frame.images[slot] == solved.images[slot] &&
                        sameBits(frame.colours[slot], solved.colours[slot]));
        }
        SUCCEEDS(ppk_rig_pose_close(&other));
    }

    void memoryComesFromTheAllocatorAndGoesBack() {
        for (std::size_t failingCall = 0;; ++failingCall) {
            CountedMemory memory;
            memory.failingCall = failingCall;
            const ppk_allocator allocator = allocatorOf(memory);
            ppk_pack pack{};
            ppk_workspace workspace{};
            ppk_motion_cache cache{};
            ppk_rig rig{};
            ppk_rig_pose pose{};
            const std::array opened{
                ppk_pack_open_file(&pack, heroPath, &allocator), ppk_workspace_open(&workspace, 9, 0, 2, &allocator),
                ppk_motion_cache_open(&cache, &database_, &allocator), ppk_rig_open(&rig, &rigPack_, &allocator),
                ppk_rig_pose_open(&pose, &rig_, &allocator)};
            const std::array closed{ppk_pack_close(&pack), ppk_workspace_close(&workspace),
                                    ppk_motion_cache_close(&cache), ppk_rig_close(&rig), ppk_rig_pose_close(&pose)};
            const int failures = failingCall < memory.callCount ? 1 : 0;
            QVERIFY(std::count(opened.begin(), opened.end(), PPK_OUT_OF_MEMORY) == failures &&
                    std::count(closed.begin(), closed.end(), PPK_OK) == 5 - failures);
            QVERIFY(memory.blocks.empty() && !memory.hasMismatch);
            if (failures == 0) {
                QVERIFY(memory.callCount >= 10);
                break;
            }
        }
    }

    void samplingDoesNotAllocate() {
        const ppk_playhead playhead{3, 0.5F};
        const ppk_layer layers[] = {layerOf(&walk_), layerOf(&wave_)};
        const ppk_character character{&hero_,       layers, {}, {},        nullptr,   got_.world,
                                      got_.weights, 2,      0,  boneCount, morphCount};
        const ppk_sprite_pose pose{1, PPK_FLIP_X};
        ppk_transform local[motionBoneCount] = {};
        ppk_sprite_quad quads[8] = {};
        ppk_event events[8] = {};
        ppk_rig_frame frame{};
        std::uint32_t count = 0;
        const std::size_t before = posepress::testing::callsToNew();
        const std::array statuses{ppk_clip_sample_pose(&walk_, &playhead, got_.local, boneCount),
                                  blend(layers[1]),
                                  ppk_pose_characters(&workspace_, &character, 1, nullptr),
                                  ppk_clip_events_between(&walk_, 0, 4, PPK_LOOP, 0, events, 8, &count),
                                  ppk_motion_sample_pose(&motion_, &playhead, &cache_, 0, local, motionBoneCount),
                                  ppk_sprites_get_quads(&sprites_, &pose, quads, 8, &count),
                                  ppk_rig_sample_pose(&rig_, 0, &playhead, &pose_),
                                  ppk_rig_pose_solve(&pose_, &frame)};
        QCOMPARE(posepress::testing::callsToNew(), before);
        for (const ppk_status status : statuses)
            SUCCEEDS(status);
    }

    void threadsShareClips() {
        const ppk_layer layer = layerOf(&walk_);
        const auto pose = [&](int& matches) {
            ppk_workspace workspace{};
            Figure figure{};
            const ppk_character character{&hero_, &layer, {}, {}, nullptr, figure.world, nullptr, 1, 0, boneCount, 0};
            ppk_workspace_open(&workspace, boneCount, 0, 1, nullptr);
            while (matches < 500 && ppk_pose_characters(&workspace, &character, 1, nullptr) == PPK_OK &&
                   sameBits(figure.world, wanted_.world))
                ++matches;
            ppk_workspace_close(&workspace);
        };
        int matches[2] = {};
        std::thread other(pose, std::ref(matches[1]));
        pose(matches[0]);
        other.join();
        QVERIFY(matches[0] == 500 && matches[1] == 500);
    }
};

QTEST_APPLESS_MAIN(CApiTest)
#include "c_api_test.moc"
