#pragma once

#include "codec/io/json_object.h"
#include "codec/sprites/sprite_set.h"

#include <cmath>

/// Members that an atlas's JSON must have. Each throws Error if it is missing or out of range.
namespace posepress::sprites {

[[nodiscard]] inline int integerIn(const JsonObject& object, const std::string& key, int least, int most) {
    const std::optional<int> value = object.integer(key, least, most);
    if (!value)
        object.refuse(key, "a whole number from " + std::to_string(least) + " to " + std::to_string(most));
    return *value;
}

[[nodiscard]] inline JsonObject objectIn(const JsonObject& object, const std::string& key) {
    const std::optional<JsonObject> member = object.object(key);
    if (!member)
        object.refuse(key, "an object");
    return *member;
}

[[nodiscard]] inline Point pointOf(const JsonObject& object, Size scale) {
    const auto coordinate = [&](const std::string& key, int factor) {
        const std::optional<double> value = object.number(key);
        if (!value || std::abs(*value * factor) > maxPivotPixels / 2)
            object.refuse(key, "a number near the frame");
        return static_cast<float>(*value * factor);
    };
    return {coordinate("x", scale.width), coordinate("y", scale.height)};
}

} // namespace posepress::sprites
