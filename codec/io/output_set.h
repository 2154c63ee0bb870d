#pragma once

#include "codec/io/files.h"

#include <optional>

namespace posepress {

struct OutputFile {
    std::filesystem::path path;
    Bytes bytes;
};

/// All that one export changes on disk.
struct OutputSet {
    /// They are replaced from last to first. The pack comes first, so that a build system which finds it new can rely
    /// on the rest.
    std::vector<OutputFile> files = {};
    /// Made if it is missing.
    std::optional<std::filesystem::path> folder = std::nullopt;
    /// What an earlier export left, and this one does not need.
    std::vector<std::filesystem::path> obsolete = {};

    void add(std::filesystem::path path, std::span<const std::uint8_t> bytes) {
        files.push_back({std::move(path), {bytes.begin(), bytes.end()}});
    }
};

/// Throws Error for an output that is one of the inputs, or is named twice.
void checkOutputs(std::span<const std::filesystem::path> outputs, std::span<const std::filesystem::path> inputs);

/// Checks the outputs, writes each whole beside its place, and only then renames them, so a failure changes none. What
/// a killed run has left in their folders is swept away. Throws Error, naming the file and the cause.
void writeFiles(const OutputSet& set, std::span<const std::filesystem::path> inputs = {});
void writeFile(const std::filesystem::path& file, std::span<const std::uint8_t> bytes);

} // namespace posepress
