/// Blending, for one character or a crowd. `pack` stands for its skeleton: clips may come from any pack with as many
/// bones and morph targets.
#pragma once

#include "clip.h"
#include "skinning.h"

/// One thread's working memory. It carries nothing from one call to the next.
typedef struct ppk_workspace {
    uint64_t opaque[PPK_HANDLE_WORDS];
} ppk_workspace;

typedef uint32_t ppk_layer_mode;
enum {
    /// All such layers are averaged by their weights, which need not add up to one.
    PPK_LAYER_BLEND = 0,
    /// It replaces that share of what is there, from 0 to 1.
    PPK_LAYER_OVERRIDE = 1,
    /// It holds differences, as an additive clip does.
    PPK_LAYER_ADDITIVE = 2
};

/// One clip's part in a pose. A layer whose weight is not above zero is left out, and needs no clip.
typedef struct ppk_layer {
    const ppk_clip* clip;
    ppk_playhead playhead;
    float weight;
    ppk_layer_mode mode;
    /// If not null, what the weight is multiplied by: a number from 0 to 1 for each bone, and for each morph target.
    const float* mask;
    const float* morph_mask;
    /// In place of a clip: a pose of your own, or a motion's. Without weights, it leaves morph targets alone.
    const ppk_transform* pose;
    const float* weights;
    /// The length of `mask` and `pose`, and that of `morph_mask` and `weights`.
    uint32_t bone_count;
    uint32_t morph_count;
} ppk_layer;

/// All that takes one character from its playheads to its matrices.
typedef struct ppk_character {
    const ppk_pack* pack;
    const ppk_layer* layers;
    /// For a distant character. Its skin must then be on these bones alone, as ppk_reduce_skin makes it.
    ppk_subset subset;
    ppk_skin skin;
    /// What to write, each of which may be null: a matrix for each joint, one for each bone, and the morph weights.
    ppk_matrix* skinning;
    ppk_matrix* world;
    float* weights;
    uint32_t layer_count;
    uint32_t skinning_capacity;
    uint32_t world_capacity;
    uint32_t weight_capacity;
} ppk_character;

/// Makes room for the largest skeleton, and the most layers that one character has. Each may be up to 65,535.
PPK_API ppk_status ppk_workspace_open(ppk_workspace* workspace, uint32_t bone_capacity, uint32_t morph_capacity,
                                      uint32_t layer_capacity, const ppk_allocator* allocator);
PPK_API ppk_status ppk_workspace_close(ppk_workspace* workspace);

/// Samples and blends layers: first those that blend, then the others in their order. What no blending layer has weight
/// on starts from the rest pose. Morph targets are passed over if `weights` is null. A layer's own pose or weights
/// cannot be where the result goes.
PPK_API ppk_status ppk_blend_layers(ppk_workspace* workspace, const ppk_pack* pack, const ppk_layer* layers,
                                    uint32_t layer_count, ppk_transform* local, uint32_t local_capacity, float* weights,
                                    uint32_t weight_capacity);

/// Sets a bone's place in a mask, and those of all below it.
PPK_API ppk_status ppk_mask_branch(const ppk_pack* pack, uint32_t bone, float value, float* mask, uint32_t capacity);

/// Blends, places and skins each character. A job system may split a crowd anywhere, and gets the same bits.
/// A character with a fault is passed over, the others are posed, and the first fault is returned. If `statuses` is not
/// null, it gets one for each character.
PPK_API ppk_status ppk_pose_characters(ppk_workspace* workspace, const ppk_character* characters, uint32_t count,
                                       ppk_status* statuses);
