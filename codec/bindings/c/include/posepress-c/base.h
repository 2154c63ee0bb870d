/// What all of the C API shares.
///
/// - A handle is a struct of yours. It starts as zeros, and must not move from its opening to its closing. A handle
///   that it was opened on must stay in place for as long as it is used.
/// - Only the calls that take a ppk_allocator allocate. There is no global state.
/// - Any number of threads may use a handle through a const pointer. Any other pointer needs the handle to itself.
/// - An array comes with its length, in elements. It may be null where none of it is needed.
/// - A call that fails has written nothing, unless it says otherwise.
/// - Within one major version, no struct, value or function ever changes. What is new gets a new name.
#pragma once

#include <stddef.h>
#include <stdint.h>

// Calls into a DLL need no dllimport, so one header serves the shared and the static library.
#if !defined(PPK_EXPORTS)
#define PPK_VISIBLE
#elif defined(_WIN32)
#define PPK_VISIBLE __declspec(dllexport)
#else
#define PPK_VISIBLE __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
#define PPK_API extern "C" PPK_VISIBLE
#else
#define PPK_API extern PPK_VISIBLE
#endif

/// The major version is that of the library's soname. The minor version grows when something is added.
#define PPK_ABI_MAJOR 1
#define PPK_ABI_MINOR 1
#define PPK_ABI_VERSION (PPK_ABI_MAJOR * 0x10000U + PPK_ABI_MINOR)

/// In place of an index: no parent, no bone, no frame.
#define PPK_NONE 0xFFFFFFFFU

/// Every kind of handle has this many 64-bit words, 512 bytes, on every platform.
#define PPK_HANDLE_WORDS 64

typedef int32_t ppk_status;
enum {
    PPK_OK = 0,

    PPK_NOT_A_PACK = 1,
    PPK_NEWER_VERSION = 2,
    PPK_CUT_SHORT = 3,
    PPK_CHECKSUM_MISMATCH = 4,
    PPK_MALFORMED = 5,
    /// Nothing has that name.
    PPK_NOT_FOUND = 6,
    /// The pack holds another kind of animation, or has no skeleton.
    PPK_OTHER_CONTENT = 7,
    PPK_OUT_OF_MEMORY = 8,
    PPK_UNREADABLE = 9,

    /// Null, misaligned, never opened, closed, or a copy of an open one.
    PPK_BAD_HANDLE = 10,
    /// Open, but of another kind.
    PPK_WRONG_HANDLE = 11,
    /// What it was opened on has been closed since. It can only be closed.
    PPK_STALE_HANDLE = 12,
    PPK_ALREADY_OPEN = 13,
    /// Null where something is needed, or not aligned for its type.
    PPK_BAD_POINTER = 14,
    PPK_BAD_INDEX = 15,
    /// An unknown constant, a time that is not finite, or another value that the call rules out.
    PPK_BAD_VALUE = 16,
    /// An array or a workspace.
    PPK_TOO_SMALL = 17,
    /// Two arguments belong to different skeletons, databases or rigs.
    PPK_MISMATCH = 18
};

/// UTF-8 that does not end in a zero byte. It lasts until the pack or the rig that it is from is closed.
typedef struct ppk_text {
    const char* bytes;
    uint32_t length;
} ppk_text;

/// Where memory comes from. Wherever one is taken, null stands for the C++ library's own. It is copied, and `context`
/// must outlive the handle.
typedef struct ppk_allocator {
    /// Null when there is no memory. The size is never 0, and the alignment is a power of two up to 64.
    void* (*allocate)(void* context, size_t size, size_t alignment);
    void (*release)(void* context, void* memory, size_t size, size_t alignment);
    void* context;
} ppk_allocator;

/// Space is right-handed, Y up, in metres.
typedef struct ppk_vec3 {
    float x, y, z;
} ppk_vec3;

typedef struct ppk_quat {
    float x, y, z, w;
} ppk_quat;

/// A bone relative to its parent: scaled first, then rotated, then moved.
typedef struct ppk_transform {
    ppk_quat rotation;
    ppk_vec3 translation;
    ppk_vec3 scale;
} ppk_transform;

/// Affine and column-major: m[12], m[13], m[14] is the position.
typedef struct ppk_matrix {
    float m[16];
} ppk_matrix;

/// What happens to a time outside an animation.
typedef uint32_t ppk_playback;
enum { PPK_CLAMP = 0, PPK_LOOP = 1 };

/// `blend` of the way, from 0 up to 1, from a stored frame to the next. One past the end gives the last frame.
typedef struct ppk_playhead {
    uint32_t frame;
    float blend;
} ppk_playhead;

/// The library's PPK_ABI_VERSION. It serves a program whose major version is the same, and whose minor is no higher.
PPK_API uint32_t ppk_abi_version(void);
/// A phrase in English, for any number. It ends in a zero byte, and is never freed.
PPK_API const char* ppk_describe(ppk_status status);
/// "AVX2", "SSE4.1", "NEON", "WebAssembly SIMD" or "scalar". All give the same bits.
PPK_API const char* ppk_instruction_set(void);

PPK_API ppk_status ppk_transform_to_matrix(const ppk_transform* transform, ppk_matrix* matrix);
/// `product` may be either of the others.
PPK_API ppk_status ppk_matrix_multiply(const ppk_matrix* parent, const ppk_matrix* child, ppk_matrix* product);
