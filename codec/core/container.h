#pragma once

#include <posepress/format/pack.h>

#include <span>
#include <string>
#include <vector>

namespace posepress {

struct PackEntry {
    runtime::format::EntryKind kind;
    std::string name;
    std::vector<std::uint8_t> data;
};

/// The bytes of a .ppk. The entries are in order of their kind. Throws Error past the format's size.
[[nodiscard]] std::vector<std::uint8_t> assemblePack(std::span<const PackEntry> entries);

} // namespace posepress
