#pragma once

#include "pack.h"

#include <cstddef>
#include <cstdint>

namespace posepress::runtime {

namespace detail {
void* allocateWithNew(void* context, std::size_t size, std::size_t alignment) noexcept;
void releaseWithDelete(void* context, void* memory, std::size_t size, std::size_t alignment) noexcept;
bool measureWithStdio(void* context, const char* path, std::size_t& size) noexcept;
bool readWithStdio(void* context, const char* path, void* bytes, std::size_t size) noexcept;
} // namespace detail

/// Where memory comes from; by default, operator new. Whatever takes one keeps a copy, so `context` must outlive it.
struct Allocator {
    /// Null when there is no memory. The size is never 0, and the alignment is a power of two up to 64.
    void* (*allocate)(void* context, std::size_t size, std::size_t alignment) = detail::allocateWithNew;
    /// Gets the size and alignment that were asked for.
    void (*release)(void* context, void* memory, std::size_t size, std::size_t alignment) = detail::releaseWithDelete;
    void* context = nullptr;
};

/// Where files come from; by default, fopen. Both functions give false on failure.
struct FileReader {
    bool (*measure)(void* context, const char* path, std::size_t& size) = detail::measureWithStdio;
    /// Reads the whole file, whose size measure() gave.
    bool (*read)(void* context, const char* path, void* bytes, std::size_t size) = detail::readWithStdio;
    void* context = nullptr;
};

enum class LoadFailure : std::uint8_t { None, BadPack, OutOfMemory, Unreadable };

/// The result of a call that needs memory or a file as well as a sound pack. It is true on success.
struct LoadStatus {
    LoadFailure failure = LoadFailure::None;
    /// What is wrong with a bad pack.
    Status pack = Status::Ok;

    LoadStatus() = default;
    LoadStatus(LoadFailure cause) noexcept : failure(cause) {}
    LoadStatus(Status status) noexcept
        : failure(status == Status::Ok ? LoadFailure::None : LoadFailure::BadPack), pack(status) {}

    explicit operator bool() const noexcept { return failure == LoadFailure::None; }
};

/// A phrase in English that completes "cannot read the pack: ".
[[nodiscard]] const char* describe(LoadStatus status) noexcept;

namespace detail {

/// Blocks from an allocator that are released together. They stay where they are when this is moved.
class Blocks {
public:
    static constexpr std::size_t alignment = 16;

    Blocks() = default;
    explicit Blocks(const Allocator& allocator) noexcept : allocator_(allocator) {}
    Blocks(Blocks&& other) noexcept;
    Blocks& operator=(Blocks&& other) noexcept;
    ~Blocks();

    /// Null when there is no memory.
    [[nodiscard]] void* add(std::uint64_t size) noexcept;
    [[nodiscard]] std::size_t sizeBytes() const noexcept;

private:
    struct Header;

    Allocator allocator_;
    Header* newest_ = nullptr;
};

} // namespace detail

/// A pack that owns its bytes, for callers who have none in memory yet.
class PackFile {
public:
    /// On failure this is unchanged.
    [[nodiscard]] LoadStatus read(const char* path, const FileReader& reader = {},
                                  const Allocator& allocator = {}) noexcept;

    [[nodiscard]] const Pack& pack() const noexcept { return pack_; }

private:
    detail::Blocks memory_;
    Pack pack_;
};

} // namespace posepress::runtime
