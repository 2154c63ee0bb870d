#include <posepress/crowd.h>

namespace posepress::runtime {

std::uint32_t poseCharacters(const Character* characters, std::uint32_t count, const CrowdScratch& scratch,
                             Decoder decoder) noexcept {
    std::uint32_t posed = 0;
    for (const Character* character = characters; character != characters + count; ++character) {
        if (!blendLayers(*character->skeleton, character->layers, character->layerCount,
                         {scratch.local, character->weights}, scratch.layer, decoder))
            continue;
        Matrix* world = character->world != nullptr ? character->world : scratch.world;
        character->skeleton->localToWorld(scratch.local, world, character->subset, decoder);
        if (character->skinning != nullptr)
            skinningMatrices(character->skin, world, character->skinning, decoder);
        ++posed;
    }
    return posed;
}

} // namespace posepress::runtime
