#include "codec/skeletal/settings.h"

#include "codec/core/error.h"

namespace posepress {
namespace {

/// `owner` is put in front of a message.
void validateValues(const std::string& owner, const BoneOverride& values,
                    std::optional<int> weightBits = std::nullopt) {
    for (const auto& [name, bits] :
         {std::pair{"rotation", values.rotationBits}, std::pair{"translation", values.translationBits},
          std::pair{"scale", values.scaleBits}, std::pair{"weight", weightBits}}) {
        if (bits && !isValidBitCount(*bits))
            throw Error(owner + name + " bits must be 2 to 24, or 32 for floats, not " + std::to_string(*bits));
    }
    if (values.toleranceMm && !(*values.toleranceMm >= minToleranceMm && *values.toleranceMm <= maxToleranceMm))
        throw Error(owner + "the tolerance must be from 0.000001 to 10000 mm");
    if (values.shellCm && !(*values.shellCm >= minShellCm && *values.shellCm <= maxShellCm))
        throw Error(owner + "the shell distance must be from 0.01 to 100000 cm");
}

} // namespace

void validate(const CompressionSettings& settings) {
    for (const BitBudget& bits : {settings.quantizedBits, settings.smallestThreeBits}) {
        validateValues("", {"", bits.rotation, bits.translation, bits.scale, settings.toleranceMm, settings.shellCm},
                       bits.weight);
        if (bits.finerBones < 0)
            throw Error("the number of finer bones must not be negative");
    }
    for (const BoneOverride& bone : settings.bones)
        validateValues("bone '" + bone.bone + "': ", bone);
}

} // namespace posepress
