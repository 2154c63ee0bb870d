#pragma once

#include "codec/database/database_settings.h"
#include "codec/database/survey.h"

namespace posepress::database {

/// Bones, each an ancestor of the next.
struct LegBones {
    std::size_t hip = 0;
    std::size_t knee = 0;
    std::size_t foot = 0;
};

/// The legs of the named contact bones, or else of the limbs whose ends spend most of their time near the ground.
/// `world` is a typical pose. Throws Error for a named bone that is missing or has no leg.
[[nodiscard]] std::vector<LegBones> findLegs(const Rig& rig, const Survey& survey, std::span<const PlacedBone> world,
                                             const std::optional<std::vector<std::string>>& contactBones);

/// Every bone that findLegs would accept by itself.
[[nodiscard]] std::vector<ContactChoice> findContactChoices(const Rig& rig, const Survey& survey,
                                                            std::span<const PlacedBone> world);

/// The axis, in the knee's space, that it turns about most, apart from twisting the shin.
[[nodiscard]] Vec3 findHinge(const LegBones& leg, const Survey& survey, std::span<const PlacedBone> world);

} // namespace posepress::database
