#pragma once

#include "cutout_data.h"

#include <posepress/format/bytes.h>

/// The parts of a rig's entry, which is not trusted, on their way into a RigData.
namespace posepress::runtime::format::cutout {

struct MeshesSection {
    MeshesHeader header{};
    const std::uint8_t *looks = nullptr, *pageFlags = nullptr, *meshes = nullptr, *vertices = nullptr;
    const std::uint8_t *weightBones = nullptr, *weights = nullptr, *indices = nullptr;
};

struct SkinsSection {
    SkinsHeader header{};
    const std::uint8_t *skins = nullptr, *entries = nullptr;
    std::uint32_t entryCount = 0;
};

struct RigEntry {
    RigHeader header{};
    const std::uint8_t *bones = nullptr, *slots = nullptr, *images = nullptr, *markers = nullptr, *nameEnds = nullptr;
    MeshesSection meshes;
    SkinsSection skins;
    std::string_view names;

    std::uint32_t firstSkinName() const noexcept {
        return std::uint32_t{header.boneCount} + header.slotCount + header.imageCount + header.markerCount +
               header.pageCount;
    }

    std::string_view name(std::uint32_t index) const noexcept {
        const std::uint32_t start = index == 0 ? 0 : load<std::uint32_t>(nameEnds, index - 1);
        return {names.data() + start, load<std::uint32_t>(nameEnds, index) - start};
    }
};

/// These give false for a section that is not sound.
[[nodiscard]] bool readMeshes(Cursor& cursor, RigEntry& entry) noexcept;
[[nodiscard]] bool readSkins(Cursor& cursor, RigEntry& entry) noexcept;

/// These give false when there is no memory. `images` come as rectangles.
[[nodiscard]] bool unpackMeshes(const RigEntry& entry, RigData& rig, CutoutImage* images,
                                detail::Blocks& memory) noexcept;
[[nodiscard]] bool unpackSkins(const RigEntry& entry, RigData& rig, detail::Blocks& memory) noexcept;
[[nodiscard]] bool findDrawLimits(RigData& rig, const Allocator& allocator) noexcept;

} // namespace posepress::runtime::format::cutout
