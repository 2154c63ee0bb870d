#pragma once

#include "codec/clip/process/step.h"

namespace posepress {

/// For props that a game never shows. The bones that carry them are still held by their shells.
struct IgnoreMeshes {
    static constexpr StepInfo info{"ignore-mesh", "Ignored Meshes", "Leave this mesh out of the seen error", "NAME",
                                   "a mesh's name"};

    std::vector<std::string> meshes;

    static std::optional<IgnoreMeshes> parse(std::string_view text) { return IgnoreMeshes{{std::string(text)}}; }
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("meshes", meshes); }
    void merge(const IgnoreMeshes& more) { meshes.insert(meshes.end(), more.meshes.begin(), more.meshes.end()); }
    void apply(Library& library) const;
    bool operator==(const IgnoreMeshes&) const = default;
};

} // namespace posepress
