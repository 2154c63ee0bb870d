#include "codec/skeletal/settings.h"

#include "codec/clip/error.h"

#include <string>

namespace posepress {

void validate(const CompressionSettings& settings) {
    for (const BitBudget& bits : {settings.quantizedBits, settings.smallestThreeBits}) {
        for (const auto& [name, count] :
             {std::pair{"rotation", bits.rotation}, std::pair{"translation", bits.translation},
              std::pair{"scale", bits.scale}, std::pair{"weight", bits.weight}}) {
            if (!isValidBitCount(count))
                throw Error(std::string(name) + " bits must be 2 to 24, or 32 for floats, not " +
                            std::to_string(count));
        }
    }
    if (!(settings.toleranceMm >= minToleranceMm && settings.toleranceMm <= maxToleranceMm))
        throw Error("the tolerance must be from 0.000001 to 10000 mm");
    if (!(settings.shellCm >= minShellCm && settings.shellCm <= maxShellCm))
        throw Error("the shell distance must be from 0.01 to 100000 cm");
}

} // namespace posepress
