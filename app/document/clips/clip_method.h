#pragma once

#include "codec/skeletal/codecs.h"

#include <variant>

namespace posepress {

struct StandardGlb {
    auto operator<=>(const StandardGlb&) const = default;
};

/// What the studio compares: the codecs of a pack, and a GLB as `optimize` writes it.
using ClipMethod = std::variant<Codec, StandardGlb>;

struct ClipMethodInfo {
    ClipMethod method;
    std::string_view name;
    std::string_view title;
    std::string_view summary;
    /// One that has nothing to set loses nothing, and would look just like the original.
    bool isLossy = true;
};

[[nodiscard]] std::span<const ClipMethodInfo> clipMethods();
[[nodiscard]] const ClipMethodInfo& methodInfo(const ClipMethod& method);
[[nodiscard]] inline bool isGlb(const ClipMethod& method) {
    return std::holds_alternative<StandardGlb>(method);
}

} // namespace posepress
