#pragma once

#include "codec/io/clips/profile.h"
#include "codec/io/settings_format.h"

namespace posepress {

/// The member "budget_bytes". Both throw Error, naming the key or the profile.
[[nodiscard]] std::optional<std::size_t> readBudgetBytes(const JsonObject& object);
/// The member "profiles".
[[nodiscard]] std::vector<Profile> readProfiles(const JsonObject& root, const SettingsFolder& folder);

[[nodiscard]] Json profileJson(const Profile& profile, const SettingsFolder& folder);

} // namespace posepress
