#pragma once

#include "codec/core/error.h"

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

class QSaveFile;

namespace posepress {

using Bytes = std::vector<std::uint8_t>;

inline constexpr std::uintmax_t maxFileBytes = std::uintmax_t{2} << 30;

[[nodiscard]] inline std::string_view asText(std::span<const std::uint8_t> bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

[[nodiscard]] inline std::span<const std::uint8_t> asBytes(std::string_view text) {
    return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

/// ".glb" for "Hero.GLB".
[[nodiscard]] std::string lowerCaseExtension(const std::filesystem::path& file);

/// Where the settings of a pack are saved: "hero.ppk" gives "hero.posepress.json".
[[nodiscard]] std::filesystem::path settingsPathFor(const std::filesystem::path& packFile);

/// Throws Error with the cause, also for an empty file, for the caller to put the file's name in front.
[[nodiscard]] Bytes readFile(const std::filesystem::path& file);

/// Gives what `step` gives, and puts the file's name in front of any Error that it throws.
template <typename Step>
auto namingFile(const std::filesystem::path& file, const Step& step) {
    try {
        return step();
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
}

/// Sees through links and other spellings of a path. The files need not exist.
[[nodiscard]] bool isSameFile(const std::filesystem::path& a, const std::filesystem::path& b);

/// Throws Error if writing `output` would replace `input`.
void refuseToOverwrite(const std::filesystem::path& input, const std::filesystem::path& output);

/// New contents for a file, written beside it. The file itself stays as it was unless commit() is called.
/// Throws Error, naming the file and the cause.
class StagedFile {
public:
    StagedFile(std::filesystem::path file, std::span<const std::uint8_t> bytes);
    ~StagedFile();

    /// Replaces the file atomically.
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;

    std::filesystem::path file_;
    std::unique_ptr<QSaveFile> staged_;
};

/// Replaces a file atomically. Throws Error, naming the file and the cause.
void writeFile(const std::filesystem::path& file, std::span<const std::uint8_t> bytes);

} // namespace posepress
