#pragma once

#include "arguments.h"
#include "contents.h"

#include <cstring>
#include <memory>
#include <new>
#include <utility>

/// Handles lie in the caller's memory. So a closed one can still be read and refused, with no table of open ones.
namespace posepress::c_api {

/// The words that every handle starts with. Its Contents follow.
enum HandleWord : std::size_t {
    /// While it is open, a number made from its own address, which stray bytes and copies do not have.
    SealWord,
    KindWord,
    /// It counts openings, so a handle that is opened again does not revive those opened on it before.
    GenerationWord,
    /// The words of the handle that it depends on, or zero, and that one's generation at the time.
    ParentWord,
    ParentGenerationWord,
    HeaderWordCount
};

inline std::uint64_t sealOf(const std::uint64_t* words) noexcept {
    return reinterpret_cast<std::uintptr_t>(words) ^ std::uint64_t{0x9E3779B97F4A7C15};
}

inline bool isOpen(const std::uint64_t* words) noexcept {
    return words[SealWord] == sealOf(words);
}

inline const std::uint64_t* parentOf(const std::uint64_t* words) noexcept {
    const std::uint64_t* parent = nullptr;
    std::memcpy(&parent, words + ParentWord, sizeof parent);
    return parent;
}

inline bool isStale(const std::uint64_t* words) noexcept {
    for (const std::uint64_t* parent = parentOf(words); parent != nullptr; parent = parentOf(words)) {
        if (!isOpen(parent) || parent[GenerationWord] != words[ParentGenerationWord])
            return true;
        words = parent;
    }
    return false;
}

template <typename Handle>
ppk_status checkOpen(const Handle* handle) noexcept {
    if (checkPointer(handle) != PPK_OK || !isOpen(handle->opaque))
        return PPK_BAD_HANDLE;
    return checkThat(handle->opaque[KindWord] == static_cast<std::uint64_t>(Contents<Handle>::kind), PPK_WRONG_HANDLE);
}

template <typename Handle>
ppk_status checkHandle(const Handle* handle) noexcept {
    const ppk_status status = checkOpen(handle);
    return status == PPK_OK && isStale(handle->opaque) ? PPK_STALE_HANDLE : status;
}

/// The handle must have passed checkOpen.
template <typename Handle>
Contents<Handle>& contentsOf(Handle* handle) noexcept {
    return *std::launder(reinterpret_cast<Contents<Handle>*>(handle->opaque + HeaderWordCount));
}

template <typename Handle>
const Contents<Handle>& contentsOf(const Handle* handle) noexcept {
    return *std::launder(reinterpret_cast<const Contents<Handle>*>(handle->opaque + HeaderWordCount));
}

/// Gives what `action` makes of the contents of a sound handle.
template <typename Handle, typename Action>
ppk_status with(Handle* handle, Action action) noexcept {
    const ppk_status status = checkHandle(handle);
    return status == PPK_OK ? action(contentsOf(handle)) : status;
}

/// `fill` gets empty contents and gives a status. `parent` is the words of a sound handle, or null.
template <typename Handle, typename Fill>
ppk_status openHandle(Handle* handle, const std::uint64_t* parent, Fill fill) noexcept {
    static_assert(sizeof(Contents<Handle>) <= sizeof(Handle) - HeaderWordCount * sizeof(std::uint64_t) &&
                      alignof(Contents<Handle>) <= alignof(Handle),
                  "A larger handle takes a new major version");
    if (checkPointer(handle) != PPK_OK)
        return PPK_BAD_HANDLE;
    std::uint64_t* words = handle->opaque;
    if (isOpen(words))
        return PPK_ALREADY_OPEN;
    Contents<Handle> contents;
    if (const ppk_status status = fill(contents); status != PPK_OK)
        return status;

    new (words + HeaderWordCount) Contents<Handle>(std::move(contents));
    words[SealWord] = sealOf(words);
    words[KindWord] = static_cast<std::uint64_t>(Contents<Handle>::kind);
    ++words[GenerationWord];
    std::memcpy(words + ParentWord, &parent, sizeof parent);
    words[ParentGenerationWord] = parent == nullptr ? 0 : parent[GenerationWord];
    return PPK_OK;
}

/// `fill` gets empty contents and those of the parent, which the new handle then depends on.
template <typename Handle, typename Parent, typename Fill>
ppk_status openChild(Handle* handle, const Parent* parent, Fill fill) noexcept {
    return with(parent, [&](const Contents<Parent>& source) {
        return openHandle(handle, parent->opaque, [&](Contents<Handle>& contents) { return fill(contents, source); });
    });
}

/// It does not look at the parent, so handles may be closed, and their memory freed, in any order.
template <typename Handle>
ppk_status closeHandle(Handle* handle) noexcept {
    return ifValid({checkOpen(handle)}, [&] {
        std::destroy_at(&contentsOf(handle));
        handle->opaque[SealWord] = 0;
    });
}

/// As `with`, for the calls that make no sense without bones.
template <typename Action>
ppk_status withSkeleton(const ppk_pack* pack, Action action) noexcept {
    return with(pack, [&](const Contents<ppk_pack>& open) {
        return open.pack.skeleton().boneCount() == 0 ? PPK_OTHER_CONTENT : action(open.pack.skeleton());
    });
}

} // namespace posepress::c_api
