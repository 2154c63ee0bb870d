#pragma once

#include "codec/io/json.h"

#include <nlohmann/json.hpp>

#include <optional>

namespace posepress {

template <typename Value>
[[nodiscard]] Json jsonOrNull(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

} // namespace posepress
