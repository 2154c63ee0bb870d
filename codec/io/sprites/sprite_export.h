#pragma once

#include "codec/io/files.h"
#include "codec/io/sprites/sprite_project.h"
#include "codec/sprites/figures.h"

namespace posepress::sprites {

inline constexpr const char* packFileName = "sprites.ppk";
inline constexpr const char* jsonFileName = "sprites.json";

/// The files of an export, and what they give when they are read again.
struct SpriteExport {
    /// Its pages are decoded from `pageFiles`.
    Atlas atlas;
    std::vector<Bytes> pageFiles;
    std::string json;
    Strategy strategy;
    std::int64_t trimmedBytes = 0;
    Figures figures;
    /// For each frame, the most that a channel of a pixel is off.
    std::vector<int> errors;

    [[nodiscard]] std::size_t pageFileBytes() const;
    /// The pages and the pack, which is what a game that uses the runtime ships.
    [[nodiscard]] std::size_t diskBytes() const { return pageFileBytes() + atlas.pack.bytes().size(); }
    [[nodiscard]] int largestError() const { return std::ranges::max(errors); }
};

/// Compresses, and compares every frame with its source. Throws Error, naming the first source.
[[nodiscard]] SpriteExport buildExport(const SpriteProject& project, const SpriteSet& set, const Work& work = {});

/// Throws Error if the files that every export has would replace an input, or if `folder` is a file.
void checkExportPaths(const SpriteProject& project, const std::filesystem::path& folder,
                      const std::optional<std::filesystem::path>& settingsFile);

/// Makes the folder if need be. Every file is staged before any is replaced, so a failure leaves earlier output whole.
/// Pages that an earlier export listed and this one does not need are deleted. Throws Error, naming file and cause.
void writeExport(const SpriteProject& project, const SpriteExport& built, const std::filesystem::path& folder,
                 const std::optional<std::filesystem::path>& settingsFile);

/// Whether it is named like a page, and lies beside a pack.
[[nodiscard]] bool isExportedPage(const std::filesystem::path& file);

} // namespace posepress::sprites
