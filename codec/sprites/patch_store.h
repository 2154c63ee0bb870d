#pragma once

#include "codec/sprites/cut.h"
#include "codec/sprites/key_table.h"

#include <optional>
#include <unordered_map>

namespace posepress::sprites {

/// Adds patches to a list, unless it has their like. Hashes only propose patches; pixels decide.
class PatchStore {
public:
    enum class Mirrors : std::uint8_t { Differ, Match };

    PatchStore(std::vector<Image>& patches, Mirrors mirrors, int tolerance);

    /// A patch for this area of a frame.
    Placement place(const Image& frame, const Rect& area);
    /// Of all patches.
    [[nodiscard]] std::int64_t pixelCount() const { return pixelCount_; }

private:
    struct Known {
        std::uint32_t patch;
        Flip flip;

        bool operator==(const Known&) const = default;
    };
    using Recent = std::vector<Known>;

    [[nodiscard]] std::uint64_t shadeOf(const Image& pixels) const;
    [[nodiscard]] std::optional<Known> findEqual(const Image& pixels, std::uint64_t hash) const;
    [[nodiscard]] std::optional<Known> findAlike(const Image& pixels, const Recent& recent) const;

    std::vector<Image>& patches_;
    Mirrors mirrors_;
    int tolerance_;
    std::int64_t pixelCount_ = 0;
    KeyTable byHash_;
    /// No hash finds near matches, so they are looked for among the latest at the same place, and of the same shade.
    std::unordered_map<std::uint64_t, Recent> atPlace_;
    std::unordered_map<std::uint64_t, Recent> ofShade_;
};

} // namespace posepress::sprites
