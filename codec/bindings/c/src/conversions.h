#pragma once

#include <posepress-c/posepress.h>

#include <posepress/cutout.h>
#include <posepress/skinning.h>
#include <posepress/sprites.h>

#include <cstddef>
#include <cstring>
#include <type_traits>

namespace posepress::c_api {

/// The runtime's type with the same layout, for the plain numbers that cross in arrays and are never copied.
template <typename C>
struct Twin;

#define PPK_TWINS(C, Runtime, lastOfC, lastOfRuntime)                                                                  \
    template <>                                                                                                        \
    struct Twin<C> {                                                                                                   \
        using Type = runtime::Runtime;                                                                                 \
        static_assert(sizeof(C) == sizeof(Type) && alignof(C) == alignof(Type) &&                                      \
                      offsetof(C, lastOfC) == offsetof(Type, lastOfRuntime));                                          \
    }
PPK_TWINS(ppk_vec3, Vec3, z, z);
PPK_TWINS(ppk_transform, Transform, scale, scale);
PPK_TWINS(ppk_matrix, Matrix, m, m);
PPK_TWINS(ppk_matrix2, Matrix2, y, y);
PPK_TWINS(ppk_playhead, Playhead, blend, blend);
PPK_TWINS(ppk_slot_colour, SlotColour, add, add);
PPK_TWINS(ppk_rig_vertex, CutoutVertex, colour, colour);
PPK_TWINS(ppk_rig_part, CutoutPart, index_count, indexCount);
PPK_TWINS(ppk_rig_counts, CutoutCounts, parts, parts);
PPK_TWINS(ppk_page_size, PageSize, height, height);
PPK_TWINS(ppk_sprite_quad, SpriteQuad, chunk, chunk);
#undef PPK_TWINS

template <typename C>
typename Twin<C>::Type* inPlace(C* array) noexcept {
    return reinterpret_cast<typename Twin<C>::Type*>(array);
}

template <typename C>
const typename Twin<C>::Type* inPlace(const C* array) noexcept {
    return reinterpret_cast<const typename Twin<C>::Type*>(array);
}

template <typename C>
typename Twin<C>::Type toRuntime(const C& value) noexcept {
    typename Twin<C>::Type twin;
    std::memcpy(static_cast<void*>(&twin), &value, sizeof twin);
    return twin;
}

template <typename C>
C toC(const typename Twin<C>::Type& twin) noexcept {
    C value;
    std::memcpy(&value, &twin, sizeof value);
    return value;
}

inline ppk_text textOf(std::string_view text) noexcept {
    return {text.empty() ? "" : text.data(), static_cast<std::uint32_t>(text.size())};
}

/// notFound becomes PPK_NONE.
inline std::uint32_t indexOf(std::int32_t index) noexcept {
    return static_cast<std::uint32_t>(index);
}

/// For the runtime's enums whose values packs store: those never change, and the C constants are the same.
template <typename Enum>
std::uint32_t storedValueOf(Enum value) noexcept {
    return static_cast<std::uint32_t>(value);
}

inline runtime::Playback playbackOf(ppk_playback playback) noexcept {
    return playback == PPK_LOOP ? runtime::Playback::Loop : runtime::Playback::Clamp;
}

inline ppk_playback constantOf(runtime::Playback playback) noexcept {
    return playback == runtime::Playback::Loop ? PPK_LOOP : PPK_CLAMP;
}

inline runtime::Allocator allocatorOf(const ppk_allocator* allocator) noexcept {
    return allocator == nullptr ? runtime::Allocator()
                                : runtime::Allocator{allocator->allocate, allocator->release, allocator->context};
}

inline runtime::BoneSubset subsetOf(const ppk_subset* subset) noexcept {
    return subset == nullptr ? runtime::BoneSubset() : runtime::BoneSubset{subset->bones, subset->count};
}

inline runtime::Skin skinOf(const ppk_skin& skin) noexcept {
    return {inPlace(skin.inverse_binds), skin.bones, skin.joint_count};
}

ppk_status statusOf(runtime::LoadStatus status) noexcept;

} // namespace posepress::c_api
