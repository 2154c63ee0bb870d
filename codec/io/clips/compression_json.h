#pragma once

#include "codec/io/json.h"
#include "codec/skeletal/overrides.h"

/// Compression settings as settings files hold them. Shared settings and a clip's override have the same keys, but for
/// the measure.
namespace posepress {

class JsonObject;

/// Both throw Error, naming the key.
[[nodiscard]] CompressionSettings readSharedSettings(const JsonObject& object);
[[nodiscard]] ClipOverride readOverride(const JsonObject& object, const CompressionSettings& shared);

[[nodiscard]] Json toJson(const ClipOverride& override);
/// With every key, so that a file does not depend on the defaults.
[[nodiscard]] Json toJson(const CompressionSettings& settings);

} // namespace posepress
