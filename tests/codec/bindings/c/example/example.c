// Usage: example CLIPS.ppk DATABASE.ppk SPRITES.ppk RIG.ppk
// docs/runtime/c-api.md quotes from this file.

#include <posepress-c/posepress.h>

#include <stdio.h>
#include <stdlib.h>

enum { MAX_BONES = 64, MAX_MORPHS = 8, MAX_QUADS = 64 };

static void check(ppk_status status) {
    if (status != PPK_OK) {
        fprintf(stderr, "Posepress: %s\n", ppk_describe(status));
        exit(EXIT_FAILURE);
    }
}

static void print_place(const char* what, const ppk_matrix* matrix) {
    printf("%s is at %.3f %.3f %.3f\n", what, matrix->m[12], matrix->m[13], matrix->m[14]);
}

static void move_on(const ppk_clip* walk, double before, double now) {
    ppk_transform move;
    ppk_event events[8];
    uint32_t count;
    check(ppk_clip_root_motion_between(walk, before, now, PPK_LOOP, &move));
    check(ppk_clip_events_between(walk, before, now, PPK_LOOP, 0, events, 8, &count));
    for (uint32_t index = 0; index < count; ++index)
        printf("event %.*s\n", (int)events[index].name.length, events[index].name.bytes);
    printf("moved %.2f m\n", move.translation.z);
}

static void pose_crowd(ppk_workspace* workspace, const ppk_pack* pack, const ppk_layer* layers) {
    const ppk_transform at_origin = {{0, 0, 0, 1}, {0, 0, 0}, {1, 1, 1}};
    const uint16_t bones[1] = {4};
    ppk_matrix inverse_binds[1];
    ppk_matrix skinning[2][1];
    check(ppk_transform_to_matrix(&at_origin, inverse_binds));

    const ppk_skin skin = {inverse_binds, bones, 1};
    const ppk_character crowd[2] = {{.pack = pack,
                                     .layers = layers,
                                     .layer_count = 1,
                                     .skin = skin,
                                     .skinning = skinning[0],
                                     .skinning_capacity = 1},
                                    {.pack = pack,
                                     .layers = layers,
                                     .layer_count = 2,
                                     .skin = skin,
                                     .skinning = skinning[1],
                                     .skinning_capacity = 1}};
    check(ppk_pose_characters(workspace, crowd, 2, NULL));
    print_place("the first joint", skinning[0]);
    print_place("the second joint", skinning[1]);
}

static void blend_and_reach(const ppk_pack* pack, const ppk_clip* walk, const ppk_clip* wave, double seconds) {
    ppk_transform local[MAX_BONES];
    ppk_matrix world[MAX_BONES];
    float weights[MAX_MORPHS];
    uint32_t reached;

    // Once for each thread.
    ppk_workspace workspace = {{0}};
    check(ppk_workspace_open(&workspace, MAX_BONES, MAX_MORPHS, 2, NULL));

    // Every tick: walk, with half of a wave from bone 3 down.
    float arm[MAX_BONES] = {0};
    check(ppk_mask_branch(pack, 3, 1, arm, MAX_BONES));
    ppk_layer layers[2] = {
        {.clip = walk, .weight = 1},
        {.clip = wave, .weight = 0.5F, .mode = PPK_LAYER_OVERRIDE, .mask = arm, .bone_count = MAX_BONES}};
    check(ppk_clip_locate(walk, seconds, PPK_LOOP, &layers[0].playhead));
    check(ppk_clip_locate(wave, seconds + 0.5, PPK_CLAMP, &layers[1].playhead));
    check(ppk_blend_layers(&workspace, pack, layers, 2, local, MAX_BONES, weights, MAX_MORPHS));
    check(ppk_local_to_world(pack, NULL, local, MAX_BONES, world, MAX_BONES));
    print_place("the blended hand", &world[4]);

    const ppk_two_bone_ik limb = {.root = 2, .middle = 3, .end = 4, .target = {0.6F, 0.9F, 2.9F}, .weight = 1};
    check(ppk_solve_two_bone(pack, &limb, local, world, MAX_BONES, &reached));
    print_place(reached ? "the hand on its target" : "the hand short of its target", &world[4]);

    pose_crowd(&workspace, pack, layers);
    check(ppk_workspace_close(&workspace));
}

static void play_clips(const char* path, double seconds) {
    // Once.
    ppk_pack pack = {{0}};
    ppk_clip walk = {{0}};
    uint32_t index;
    check(ppk_pack_open_file(&pack, path, NULL));
    check(ppk_pack_find_clip(&pack, "walk", 4, &index));
    check(ppk_clip_open(&walk, &pack, index));

    // Every tick.
    ppk_playhead playhead;
    ppk_transform local[MAX_BONES];
    ppk_matrix world[MAX_BONES];
    check(ppk_clip_locate(&walk, seconds, PPK_LOOP, &playhead));
    check(ppk_clip_sample_pose(&walk, &playhead, local, MAX_BONES));
    check(ppk_local_to_world(&pack, NULL, local, MAX_BONES, world, MAX_BONES));
    print_place("the hand", &world[4]);

    ppk_clip wave = {{0}};
    check(ppk_pack_find_clip(&pack, "wave", 4, &index));
    check(ppk_clip_open(&wave, &pack, index));
    move_on(&walk, 1, 4);
    blend_and_reach(&pack, &walk, &wave, seconds);

    check(ppk_pack_close(&pack));
    printf("after its pack: %s\n", ppk_describe(ppk_clip_sample_pose(&walk, &playhead, local, MAX_BONES)));
    check(ppk_clip_close(&walk));
    check(ppk_clip_close(&wave));
}

static void play_motion(const char* path, double seconds) {
    ppk_pack pack = {{0}};
    ppk_database database = {{0}};
    ppk_motion motion = {{0}};
    ppk_motion_cache cache = {{0}};
    ppk_playhead playhead;
    ppk_transform local[MAX_BONES];
    check(ppk_pack_open_file(&pack, path, NULL));

    check(ppk_database_open(&database, &pack));
    check(ppk_motion_open(&motion, &database, 0));
    check(ppk_motion_cache_open(&cache, &database, NULL));
    check(ppk_motion_locate(&motion, seconds, PPK_LOOP, &playhead));
    check(ppk_motion_sample_pose(&motion, &playhead, &cache, 0, local, MAX_BONES));
    printf("the hips are %.2f m up\n", local[0].translation.y);

    check(ppk_motion_cache_close(&cache));
    check(ppk_motion_close(&motion));
    check(ppk_database_close(&database));
    check(ppk_pack_close(&pack));
}

static void play_sprite(const char* path, double seconds) {
    ppk_pack pack = {{0}};
    ppk_sprites sprites = {{0}};
    ppk_sprite_quad quads[MAX_QUADS];
    uint32_t count;
    check(ppk_pack_open_file(&pack, path, NULL));

    ppk_sprite_pose pose = {.flip = PPK_FLIP_NONE};
    check(ppk_sprites_open(&sprites, &pack));
    check(ppk_sprites_frame_at(&sprites, 0, seconds, PPK_LOOP, &pose.frame));
    check(ppk_sprites_get_quads(&sprites, &pose, quads, MAX_QUADS, &count));
    printf("frame %u has %u quads, from %g %g\n", (unsigned)pose.frame, (unsigned)count, quads[0].left, quads[0].top);

    check(ppk_sprites_close(&sprites));
    check(ppk_pack_close(&pack));
}

static void draw_image(const ppk_rig_image* image, const ppk_matrix2* place) {
    printf("draw %.*s at %.0f %.0f\n", (int)image->name.length, image->name.bytes, place->x, place->y);
}

static void play_rig(const char* path, double seconds) {
    ppk_pack pack = {{0}};
    ppk_rig rig = {{0}};
    ppk_rig_pose pose = {{0}};
    ppk_playhead playhead;
    ppk_rig_frame frame;
    check(ppk_pack_open_file(&pack, path, NULL));

    check(ppk_rig_open(&rig, &pack, NULL));
    check(ppk_rig_pose_open(&pose, &rig, NULL));
    check(ppk_rig_locate(&rig, 0, seconds, PPK_LOOP, &playhead));
    check(ppk_rig_sample_pose(&rig, 0, &playhead, &pose));
    check(ppk_rig_pose_solve(&pose, &frame));
    for (uint32_t layer = 0; layer < frame.slot_count; ++layer) {
        const uint16_t index = frame.draw_order[layer];
        ppk_rig_slot slot;
        ppk_rig_image image;
        ppk_matrix2 place;
        if (frame.images[index] == PPK_NO_IMAGE)
            continue;
        check(ppk_rig_get_slot(&rig, index, &slot));
        check(ppk_rig_get_image(&rig, frame.images[index], &image));
        check(ppk_matrix2_multiply(&frame.bones[slot.bone], &image.to_bone, &place));
        draw_image(&image, &place);
    }

    check(ppk_rig_pose_close(&pose));
    check(ppk_rig_close(&rig));
    check(ppk_pack_close(&pack));
}

int main(int count, char** arguments) {
    if (count != 5) {
        fprintf(stderr, "Usage: example CLIPS.ppk DATABASE.ppk SPRITES.ppk RIG.ppk\n");
        return EXIT_FAILURE;
    }
    if (ppk_abi_version() >> 16 != PPK_ABI_MAJOR || ppk_abi_version() < PPK_ABI_VERSION) {
        fprintf(stderr, "This program needs another version of Posepress.\n");
        return EXIT_FAILURE;
    }
    play_clips(arguments[1], 0.5);
    play_motion(arguments[2], 0.5);
    play_sprite(arguments[3], 0.2);
    play_rig(arguments[4], 0.5);
    return EXIT_SUCCESS;
}
