#pragma once

#include "viewers/orbit_camera.h"
#include "viewers/pose.h"

namespace posepress {

class CharacterModel;

/// The bone that weighs most on the skin where the ray first meets a part that is shown.
[[nodiscard]] std::optional<std::size_t> pickOnSkin(const CharacterModel& model, const Pose& pose, const Ray& ray,
                                                    const PoseDisplay& display = {});

/// The drawn bone that is nearest to the ray as the eye sees it, if any is within `reachRadians`.
[[nodiscard]] std::optional<std::size_t> pickOnBones(const CharacterModel& model, const Pose& pose, const Ray& ray,
                                                     float reachRadians);

} // namespace posepress
