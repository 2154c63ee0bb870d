#pragma once

#include "codec/skeletal/codecs.h"

#include <variant>

namespace posepress {

struct StandardGlb {
    auto operator<=>(const StandardGlb&) const = default;
};

/// What the studio compares: the codecs of a pack, and a GLB as `optimize` writes it.
using Method = std::variant<Codec, StandardGlb>;

struct MethodInfo {
    Method method;
    std::string_view name;
    std::string_view title;
    std::string_view summary;
    /// One that has nothing to set loses nothing, and would look just like the original.
    bool isLossy = true;
};

[[nodiscard]] std::span<const MethodInfo> methods();
[[nodiscard]] const MethodInfo& methodInfo(const Method& method);
[[nodiscard]] inline bool isGlb(const Method& method) {
    return std::holds_alternative<StandardGlb>(method);
}

} // namespace posepress
