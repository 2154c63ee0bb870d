#pragma once

#include <posepress-c/posepress.h>

#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <string_view>
#include <type_traits>

/// The checks of arguments other than handles. Each gives PPK_OK, or what is wrong.
namespace posepress::c_api {

template <typename T>
ppk_status checkOptional(const T* pointer) noexcept {
    return reinterpret_cast<std::uintptr_t>(pointer) % alignof(T) == 0 ? PPK_OK : PPK_BAD_POINTER;
}

template <typename T>
ppk_status checkPointer(const T* pointer) noexcept {
    return pointer == nullptr ? PPK_BAD_POINTER : checkOptional(pointer);
}

template <typename T>
ppk_status checkArray(const T* array, std::uint32_t length) noexcept {
    return length == 0 ? checkOptional(array) : checkPointer(array);
}

template <typename T>
ppk_status checkRoom(const T* array, std::uint32_t length, std::uint32_t needed) noexcept {
    const ppk_status status = checkArray(array, needed);
    return status == PPK_OK && length < needed ? PPK_TOO_SMALL : status;
}

template <typename T>
ppk_status checkOptionalRoom(const T* array, std::uint32_t length, std::uint32_t needed) noexcept {
    return array == nullptr ? PPK_OK : checkRoom(array, length, needed);
}

inline ppk_status checkThat(bool holds, ppk_status failure) noexcept {
    return holds ? PPK_OK : failure;
}

inline ppk_status checkIndex(std::uint32_t index, std::uint32_t count) noexcept {
    return checkThat(index < count, PPK_BAD_INDEX);
}

/// Constants run from zero without gaps, and so do all combinations of a set of flags.
inline ppk_status checkConstant(std::uint32_t value, std::uint32_t highest) noexcept {
    return checkThat(value <= highest, PPK_BAD_VALUE);
}

inline ppk_status checkTime(double seconds, ppk_playback playback) noexcept {
    return checkThat(std::isfinite(seconds) && playback <= PPK_LOOP, PPK_BAD_VALUE);
}

inline ppk_status checkAllocator(const ppk_allocator* allocator) noexcept {
    if (allocator == nullptr || checkOptional(allocator) != PPK_OK)
        return checkOptional(allocator);
    return checkThat(allocator->allocate != nullptr && allocator->release != nullptr, PPK_BAD_POINTER);
}

/// All of the checks have run by then, so none of them may rely on another.
inline ppk_status firstFailure(std::initializer_list<ppk_status> checks) noexcept {
    for (const ppk_status status : checks) {
        if (status != PPK_OK)
            return status;
    }
    return PPK_OK;
}

/// Runs `action` if all checks pass. It may give a status of its own.
template <typename Action>
ppk_status ifValid(std::initializer_list<ppk_status> checks, Action action) noexcept {
    if (const ppk_status status = firstFailure(checks); status != PPK_OK)
        return status;
    if constexpr (std::is_void_v<decltype(action())>) {
        action();
        return PPK_OK;
    } else {
        return action();
    }
}

/// `find` takes the name, and gives its index or a negative number.
template <typename Find>
ppk_status findByName(const char* name, std::uint32_t length, std::uint32_t* index, Find find) noexcept {
    return ifValid({checkArray(name, length), checkPointer(index)}, [&] {
        const std::int32_t found = find(std::string_view(name, length));
        if (found >= 0)
            *index = static_cast<std::uint32_t>(found);
        return checkThat(found >= 0, PPK_NOT_FOUND);
    });
}

} // namespace posepress::c_api
