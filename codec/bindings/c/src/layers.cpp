#include "conversions.h"
#include "handles.h"
#include "skinning.h"

using namespace posepress;
using namespace posepress::c_api;

namespace {

using Workspace = Contents<ppk_workspace>;

template <typename T>
bool addArray(runtime::detail::Blocks& memory, std::uint32_t count, T*& array) noexcept {
    array = static_cast<T*>(memory.add(std::uint64_t{count} * sizeof(T)));
    if (array != nullptr)
        std::uninitialized_value_construct_n(array, count);
    return array != nullptr;
}

ppk_status checkLayer(const ppk_layer& layer, const runtime::Skeleton& skeleton, runtime::PoseBuffer result) noexcept {
    const bool needsClip = layer.clip != nullptr || (layer.pose == nullptr && layer.weight > 0);
    const bool isOverwritten = (layer.pose != nullptr && inPlace(layer.pose) == result.local) ||
                               (layer.weights != nullptr && layer.weights == result.weights);
    return firstFailure({needsClip ? checkHandle(layer.clip) : PPK_OK, checkConstant(layer.mode, PPK_LAYER_ADDITIVE),
                         checkOptionalRoom(layer.mask, layer.bone_count, skeleton.boneCount()),
                         checkOptionalRoom(layer.pose, layer.bone_count, skeleton.boneCount()),
                         checkOptionalRoom(layer.morph_mask, layer.morph_count, skeleton.morphCount()),
                         checkOptionalRoom(layer.weights, layer.morph_count, skeleton.morphCount()),
                         checkThat(!isOverwritten, PPK_BAD_VALUE)});
}

runtime::Layer layerOf(const ppk_layer& layer) noexcept {
    constexpr runtime::LayerMode modes[] = {runtime::LayerMode::Blend, runtime::LayerMode::Override,
                                            runtime::LayerMode::Additive};
    runtime::Layer result;
    result.clip = layer.clip == nullptr ? nullptr : &contentsOf(layer.clip).clip;
    result.playhead = toRuntime(layer.playhead);
    result.weight = layer.weight;
    result.mode = modes[layer.mode];
    result.mask = layer.mask;
    result.morphMask = layer.morph_mask;
    result.pose = inPlace(layer.pose);
    result.weights = layer.weights;
    return result;
}

/// Puts the layers into the workspace, as the runtime takes them.
ppk_status loadLayers(Workspace& workspace, const runtime::Skeleton& skeleton, const ppk_layer* layers,
                      std::uint32_t count, runtime::PoseBuffer result) noexcept {
    const bool fits = count <= workspace.layerCapacity && skeleton.boneCount() <= workspace.boneCapacity &&
                      (result.weights == nullptr || skeleton.morphCount() <= workspace.morphCapacity);
    ppk_status status = firstFailure({checkArray(layers, count), checkThat(fits, PPK_TOO_SMALL)});
    for (std::uint32_t index = 0; status == PPK_OK && index < count; ++index) {
        status = checkLayer(layers[index], skeleton, result);
        if (status == PPK_OK)
            workspace.layers[index] = layerOf(layers[index]);
    }
    return status;
}

ppk_status checkCharacter(const ppk_character& character, const runtime::Skeleton& skeleton) noexcept {
    const ppk_status status =
        firstFailure({checkSubset(&character.subset, skeleton),
                      character.skinning == nullptr ? PPK_OK : checkSkin(&character.skin, skeleton.boneCount()),
                      checkOptionalRoom(character.skinning, character.skinning_capacity, character.skin.joint_count),
                      checkOptionalRoom(character.world, character.world_capacity, skeleton.boneCount()),
                      checkOptionalRoom(character.weights, character.weight_capacity, skeleton.morphCount())});
    return status == PPK_OK && character.skinning != nullptr ? checkSkinIsOn(character.skin, character.subset) : status;
}

ppk_status poseCharacter(Workspace& workspace, const ppk_character& character) noexcept {
    return withSkeleton(character.pack, [&](const runtime::Skeleton& skeleton) {
        const ppk_status loaded =
            loadLayers(workspace, skeleton, character.layers, character.layer_count, {nullptr, character.weights});
        return ifValid({loaded, checkCharacter(character, skeleton)}, [&] {
            runtime::Character posed;
            posed.skeleton = &skeleton;
            posed.layers = workspace.layers;
            posed.layerCount = character.layer_count;
            posed.subset = subsetOf(&character.subset);
            posed.skin = skinOf(character.skin);
            posed.skinning = inPlace(character.skinning);
            posed.world = inPlace(character.world);
            posed.weights = character.weights;
            return checkThat(runtime::poseCharacters(&posed, 1, workspace.scratch) == 1, PPK_MISMATCH);
        });
    });
}

} // namespace

ppk_status ppk_workspace_open(ppk_workspace* workspace, uint32_t bone_capacity, uint32_t morph_capacity,
                              uint32_t layer_capacity, const ppk_allocator* allocator) {
    return openHandle(workspace, nullptr, [&](Workspace& open) {
        // A skeleton has no more bones or morph targets, and a negative count must not ask for gigabytes.
        const bool isSane = bone_capacity <= UINT16_MAX && morph_capacity <= UINT16_MAX && layer_capacity <= UINT16_MAX;
        return ifValid({checkThat(isSane, PPK_BAD_VALUE), checkAllocator(allocator)}, [&] {
            open.memory = runtime::detail::Blocks(allocatorOf(allocator));
            open.boneCapacity = bone_capacity;
            open.morphCapacity = morph_capacity;
            open.layerCapacity = layer_capacity;
            return checkThat(addArray(open.memory, bone_capacity, open.scratch.local) &&
                                 addArray(open.memory, bone_capacity, open.scratch.layer.local) &&
                                 addArray(open.memory, morph_capacity, open.scratch.layer.weights) &&
                                 addArray(open.memory, bone_capacity, open.scratch.world) &&
                                 addArray(open.memory, layer_capacity, open.layers),
                             PPK_OUT_OF_MEMORY);
        });
    });
}

ppk_status ppk_workspace_close(ppk_workspace* workspace) {
    return closeHandle(workspace);
}

ppk_status ppk_blend_layers(ppk_workspace* workspace, const ppk_pack* pack, const ppk_layer* layers,
                            uint32_t layer_count, ppk_transform* local, uint32_t local_capacity, float* weights,
                            uint32_t weight_capacity) {
    return with(workspace, [&](Workspace& open) {
        return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
            const runtime::PoseBuffer result{inPlace(local), weights};
            const ppk_status room = firstFailure({checkRoom(local, local_capacity, skeleton.boneCount()),
                                                  checkOptionalRoom(weights, weight_capacity, skeleton.morphCount())});
            return ifValid({room, loadLayers(open, skeleton, layers, layer_count, result)}, [&] {
                return checkThat(runtime::blendLayers(skeleton, open.layers, layer_count, result, open.scratch.layer),
                                 PPK_MISMATCH);
            });
        });
    });
}

ppk_status ppk_mask_branch(const ppk_pack* pack, uint32_t bone, float value, float* mask, uint32_t capacity) {
    return withSkeleton(pack, [&](const runtime::Skeleton& skeleton) {
        return ifValid({checkIndex(bone, skeleton.boneCount()), checkRoom(mask, capacity, skeleton.boneCount())},
                       [&] { runtime::setBranch(skeleton, bone, value, mask); });
    });
}

ppk_status ppk_pose_characters(ppk_workspace* workspace, const ppk_character* characters, uint32_t count,
                               ppk_status* statuses) {
    return with(workspace, [&](Workspace& open) {
        return ifValid({checkArray(characters, count), checkOptional(statuses)}, [&] {
            ppk_status first = PPK_OK;
            for (std::uint32_t index = 0; index < count; ++index) {
                const ppk_status status = poseCharacter(open, characters[index]);
                if (statuses != nullptr)
                    statuses[index] = status;
                first = firstFailure({first, status});
            }
            return first;
        });
    });
}
