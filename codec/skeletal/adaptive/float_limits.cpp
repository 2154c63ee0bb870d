#include "codec/skeletal/adaptive/float_limits.h"

#include "codec/clip/additive.h"
#include "codec/core/error.h"

namespace posepress::adaptive {

double roundedUp(double mm) {
    const double perDigit = std::pow(10.0, 1 - std::floor(std::log10(mm)));
    return std::ceil(mm * perDigit) / perDigit;
}

std::optional<Shortfall> raiseUnattainable(const Rig& rig, const Clip& clip, std::span<const Shell> extents,
                                           double spacings, std::span<double> limitsMm) {
    std::vector<double> furthestMetres(rig.bones.size());
    std::vector<std::size_t> furthestFrames(rig.bones.size());
    std::vector<Affine> world(rig.bones.size());
    const Clip onBase = clip.origin.base ? appliedFrames(rig, clip) : Clip();
    for (std::size_t frame = 0; frame < clip.frameCount; ++frame) {
        toWorld(rig, (clip.origin.base ? onBase : clip).pose(frame), world);
        for (std::size_t bone = 0; bone < world.size(); ++bone) {
            const double metres =
                (world[bone].translation().cwiseAbs() + world[bone].linear().cwiseAbs() * extents[bone]).maxCoeff();
            if (!(metres < std::numeric_limits<float>::max())) {
                throw Error("clip '" + clip.name + "': the scales above bone '" + rig.bones[bone].name +
                            "' take it past the largest float at frame " + std::to_string(frame));
            }
            if (metres > furthestMetres[bone]) {
                furthestMetres[bone] = metres;
                furthestFrames[bone] = frame;
            }
        }
    }
    std::optional<Shortfall> worst;
    for (std::size_t bone = 0; bone < world.size(); ++bone) {
        const double attainableMm =
            roundedUp(spacings * std::ldexp(1000.0, std::ilogb(std::max(furthestMetres[bone], 1e-30)) - 23));
        if (limitsMm[bone] >= attainableMm)
            continue;
        limitsMm[bone] = attainableMm;
        if (!worst || furthestMetres[bone] > furthestMetres[worst->row])
            worst = {bone, furthestFrames[bone], attainableMm};
    }
    return worst;
}

} // namespace posepress::adaptive
