// Uses the C API alone, so that the fuzzer can build it with sanitizers.

#include "tests/support/c_pack_player.h"

#include <posepress-c/posepress.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <vector>

namespace posepress::testing {
namespace {
namespace through_c {

/// The C++ player goes through the times within an animation. These wrap around its ends.
constexpr double loopedShares[] = {-0.4, 1.6};

void must(ppk_status status) {
    if (status != PPK_OK) {
        std::fprintf(stderr, "A sound call of the C API failed: %s\n", ppk_describe(status));
        std::abort();
    }
}

void readText(const ppk_text& text) {
    [[maybe_unused]] const volatile std::size_t hash = std::hash<std::string_view>()({text.bytes, text.length});
}

double timeAt(double share, double durationSeconds) {
    return std::isfinite(share * durationSeconds) ? share * durationSeconds : share;
}

/// Arrays of exactly the skeleton's size, so that a sanitizer sees any step past them.
struct Figure {
    explicit Figure(const ppk_pack_info& info)
        : boneCount(info.bone_count), morphCount(info.morph_count), local(boneCount), world(boneCount),
          skinning(boneCount), mask(boneCount), weights(morphCount), bones(boneCount) {}

    std::uint32_t boneCount, morphCount;
    std::vector<ppk_transform> local;
    std::vector<ppk_matrix> world, skinning;
    std::vector<float> mask, weights;
    std::vector<std::uint16_t> bones;
};

void reach(const ppk_pack& pack, Figure& figure) {
    ppk_aim_ik aim{};
    aim.bone = figure.boneCount - 1;
    aim.target = aim.up = {1, 2, 3};
    aim.forward = {0, 0, 1};
    aim.weight = 1;
    must(ppk_solve_aim(&pack, &aim, figure.local.data(), figure.world.data(), figure.boneCount, nullptr));

    ppk_bone end{};
    ppk_bone middle{};
    must(ppk_pack_get_bone(&pack, aim.bone, &end));
    readText(end.name);
    if (ppk_pack_get_bone(&pack, end.parent, &middle) != PPK_OK || middle.parent == PPK_NONE)
        return;
    const ppk_two_bone_ik limb{middle.parent, end.parent, aim.bone, PPK_LIMB_HAS_POLE, {0, 1, 0}, {1, 0, 0}, {}, 1};
    must(ppk_solve_two_bone(&pack, &limb, figure.local.data(), figure.world.data(), figure.boneCount, nullptr));
}

void blend(const ppk_pack& pack, const ppk_clip& clip, ppk_playhead playhead, Figure& figure) {
    ppk_workspace workspace{};
    must(ppk_workspace_open(&workspace, figure.boneCount, figure.morphCount, 2, nullptr));
    must(ppk_mask_branch(&pack, figure.boneCount / 2, 0.5F, figure.mask.data(), figure.boneCount));
    const ppk_layer layers[] = {
        {nullptr, {}, 1, PPK_LAYER_BLEND, nullptr, nullptr, figure.local.data(), nullptr, figure.boneCount, 0},
        {&clip, playhead, 1, PPK_LAYER_ADDITIVE, figure.mask.data(), nullptr, nullptr, nullptr, figure.boneCount, 0}};

    ppk_character character{};
    character.pack = &pack;
    character.layers = layers;
    character.layer_count = 2;
    character.skinning = figure.skinning.data();
    character.skinning_capacity = figure.boneCount;
    character.weights = figure.weights.data();
    character.weight_capacity = figure.morphCount;
    const auto last = static_cast<std::uint16_t>(figure.boneCount - 1);
    must(ppk_choose_bones(&pack, &last, 1, figure.bones.data(), figure.boneCount, &character.subset));
    character.skin = {figure.world.data(), &last, 1};
    must(ppk_pose_characters(&workspace, &character, 1, nullptr));
    must(ppk_workspace_close(&workspace));
}

void playClip(const ppk_pack& pack, const ppk_clip& clip, Figure& figure) {
    ppk_clip_info info{};
    must(ppk_clip_get_info(&clip, &info));
    readText(info.base_clip);
    const double from = timeAt(loopedShares[0], info.duration_seconds);
    const double to = timeAt(loopedShares[1], info.duration_seconds);

    ppk_playhead playhead{};
    must(ppk_clip_locate(&clip, from, PPK_LOOP, &playhead));
    must(ppk_clip_sample_pose(&clip, &playhead, figure.local.data(), figure.boneCount));
    must(ppk_local_to_world(&pack, nullptr, figure.local.data(), figure.boneCount, figure.world.data(),
                            figure.boneCount));
    reach(pack, figure);
    must(ppk_clip_locate(&clip, to, PPK_LOOP, &playhead));
    blend(pack, clip, playhead, figure);

    ppk_transform move{};
    must(ppk_clip_root_motion_at(&clip, to, PPK_LOOP, &move));
    must(ppk_clip_root_motion_between(&clip, to, from, PPK_LOOP, &move));
    std::vector<ppk_event> events(std::size_t{3} * info.event_count);
    std::uint32_t count = 0;
    must(ppk_clip_events_between(&clip, from, to, PPK_LOOP, 0, events.data(), 3 * info.event_count, &count));
    for (const ppk_event& event : std::span(events.data(), count))
        readText(event.name);
}

bool playClips(const ppk_pack& pack, const ppk_pack_info& info) {
    Figure figure(info);
    for (std::uint32_t index = 0; index < info.clip_count; ++index) {
        ppk_clip clip{};
        if (ppk_clip_open(&clip, &pack, index) != PPK_OK)
            return false;
        playClip(pack, clip, figure);
        must(ppk_clip_close(&clip));
    }
    return true;
}

void playMotion(const ppk_motion& motion, ppk_motion_cache& cache) {
    ppk_motion_info info{};
    must(ppk_motion_get_info(&motion, &info));
    std::vector<ppk_transform> local(info.bone_count);
    ppk_playhead playhead{};
    must(ppk_motion_locate(&motion, timeAt(loopedShares[0], info.duration_seconds), PPK_LOOP, &playhead));
    must(ppk_motion_sample_pose(&motion, &playhead, &cache, 0, local.data(), info.bone_count));
    for (std::uint32_t index = 0; index < info.plant_count; ++index) {
        ppk_plant plant{};
        std::uint32_t planted = 0;
        must(ppk_motion_get_plant(&motion, index, &plant));
        must(ppk_motion_is_planted(&motion, &playhead, plant.contact, &planted));
    }
}

bool playMotions(const ppk_pack& pack) {
    ppk_database database{};
    if (ppk_database_open(&database, &pack) != PPK_OK)
        return false;
    ppk_database_info info{};
    ppk_motion_cache cache{};
    must(ppk_database_get_info(&database, &info));
    must(ppk_motion_cache_open(&cache, &database, nullptr));
    std::uint32_t index = 0;
    for (ppk_motion motion{}; ppk_motion_open(&motion, &database, index) == PPK_OK; ++index) {
        playMotion(motion, cache);
        must(ppk_motion_close(&motion));
    }
    must(ppk_motion_cache_close(&cache));
    must(ppk_database_close(&database));
    return index == info.motion_count;
}

bool playSprites(const ppk_pack& pack) {
    ppk_sprites sprites{};
    if (ppk_sprites_open(&sprites, &pack) != PPK_OK)
        return false;
    ppk_sprites_info info{};
    must(ppk_sprites_get_info(&sprites, &info));
    std::vector<ppk_sprite_quad> erased(info.max_quad_count);
    std::vector<ppk_sprite_quad> drawn(info.max_quad_count);
    ppk_sprite_pose shown{PPK_NONE, PPK_FLIP_X};
    for (std::uint32_t index = 0; index < info.animation_count; ++index) {
        ppk_sprite_animation animation{};
        must(ppk_sprites_get_animation(&sprites, index, &animation));
        readText(animation.name);
        for (const double share : loopedShares) {
            ppk_sprite_pose next = shown;
            std::uint32_t eraseCount = 0;
            std::uint32_t drawCount = 0;
            must(ppk_sprites_frame_at(&sprites, index, timeAt(share, animation.duration_seconds), PPK_LOOP,
                                      &next.frame));
            must(ppk_sprites_get_changes(&sprites, &shown, &next, erased.data(), drawn.data(), info.max_quad_count,
                                         &eraseCount, &drawCount));
            must(ppk_sprites_get_quads(&sprites, &next, drawn.data(), info.max_quad_count, &drawCount));
            for (const ppk_sprite_quad& quad : std::span(drawn.data(), drawCount)) {
                ppk_sprite_page page{};
                must(ppk_sprites_get_page(&sprites, quad.page, &page));
                readText(page.file_name);
            }
            shown = next;
        }
    }
    must(ppk_sprites_close(&sprites));
    return true;
}

void drawRig(const ppk_rig& rig, ppk_rig_pose& pose) {
    ppk_rig_frame frame{};
    must(ppk_rig_pose_solve(&pose, &frame));
    for (const std::uint16_t index : std::span(frame.draw_order, frame.slot_count)) {
        ppk_rig_slot slot{};
        ppk_rig_image image{};
        ppk_text page{};
        must(ppk_rig_get_slot(&rig, index, &slot));
        if (frame.images[index] == PPK_NO_IMAGE)
            continue;
        must(ppk_rig_get_image(&rig, frame.images[index], &image));
        must(ppk_matrix2_multiply(&frame.bones[slot.bone], &image.to_bone, &image.to_bone));
        must(ppk_rig_get_page_name(&rig, image.page, &page));
        readText(page);
    }
}

bool playRig(const ppk_pack& pack) {
    ppk_rig rig{};
    if (ppk_rig_open(&rig, &pack, nullptr) != PPK_OK)
        return false;
    ppk_rig_pose pose{};
    ppk_rig_pose mixed{};
    must(ppk_rig_pose_open(&pose, &rig, nullptr));
    must(ppk_rig_pose_open(&mixed, &rig, nullptr));
    ppk_rig_animation animation{};
    for (std::uint32_t index = 0; ppk_rig_get_animation(&rig, index, &animation) == PPK_OK; ++index) {
        ppk_playhead playhead{};
        must(ppk_rig_locate(&rig, index, timeAt(loopedShares[0], animation.duration_seconds), PPK_LOOP, &playhead));
        must(ppk_rig_sample_pose(&rig, index, &playhead, &pose));
        must(ppk_rig_pose_blend_towards(&mixed, &pose, 0.6F));
        drawRig(rig, mixed);
    }
    must(ppk_rig_pose_close(&pose));
    must(ppk_rig_pose_close(&mixed));
    must(ppk_rig_close(&rig));
    return true;
}

} // namespace through_c
} // namespace

bool playPackThroughC(std::span<const std::uint8_t> bytes) {
    ppk_pack pack{};
    if (ppk_pack_open(&pack, bytes.data(), static_cast<std::uint32_t>(bytes.size())) != PPK_OK)
        return false;
    ppk_pack_info info{};
    through_c::must(ppk_pack_get_info(&pack, &info));
    const bool isWhole = info.content == PPK_CONTENT_SPRITES    ? through_c::playSprites(pack)
                         : info.content == PPK_CONTENT_DATABASE ? through_c::playMotions(pack)
                         : info.content == PPK_CONTENT_RIG      ? through_c::playRig(pack)
                                                                : through_c::playClips(pack, info);
    through_c::must(ppk_pack_close(&pack));
    return isWhole;
}

} // namespace posepress::testing
