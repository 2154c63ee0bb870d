#pragma once

#include <filesystem>
#include <span>
#include <string>
#include <vector>

namespace posepress {

/// A rule that both Make and Ninja read.
struct Depfile {
    /// Inputs that do not exist are left out, since they would make the rule run every time. Throws Error for a path
    /// with a line break.
    Depfile(std::span<const std::filesystem::path> outputs, std::span<const std::filesystem::path> inputs);

    std::string text;
    /// For each of the two that has no escape for some path.
    std::vector<std::string> warnings;
};

} // namespace posepress
