#include <posepress/loading.h>

#include <cstdio>
#include <limits>
#include <new>
#include <utility>

namespace posepress::runtime {
namespace detail {

void* allocateWithNew(void* /*context*/, std::size_t size, std::size_t alignment) noexcept {
    return ::operator new(size, static_cast<std::align_val_t>(alignment), std::nothrow);
}

void releaseWithDelete(void* /*context*/, void* memory, std::size_t /*size*/, std::size_t alignment) noexcept {
    ::operator delete(memory, static_cast<std::align_val_t>(alignment));
}

bool measureWithStdio(void* /*context*/, const char* path, std::size_t& size) noexcept {
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr)
        return false;
    // A folder opens too, and only fails to be read.
    const bool isReadable = std::fgetc(file) != EOF || std::ferror(file) == 0;
    const long end = isReadable && std::fseek(file, 0, SEEK_END) == 0 ? std::ftell(file) : -1;
    std::fclose(file);
    size = static_cast<std::size_t>(end);
    return end >= 0;
}

bool readWithStdio(void* /*context*/, const char* path, void* bytes, std::size_t size) noexcept {
    std::FILE* file = std::fopen(path, "rb");
    if (file == nullptr)
        return false;
    const bool isWhole = std::fread(bytes, 1, size, file) == size;
    std::fclose(file);
    return isWhole;
}

struct alignas(Blocks::alignment) Blocks::Header {
    Header* older;
    std::size_t size;
};

Blocks::Blocks(Blocks&& other) noexcept
    : allocator_(other.allocator_), newest_(std::exchange(other.newest_, nullptr)) {}

Blocks& Blocks::operator=(Blocks&& other) noexcept {
    Blocks taken(std::move(other));
    std::swap(allocator_, taken.allocator_);
    std::swap(newest_, taken.newest_);
    return *this;
}

Blocks::~Blocks() {
    while (newest_ != nullptr) {
        Header* block = std::exchange(newest_, newest_->older);
        allocator_.release(allocator_.context, block, block->size, alignment);
    }
}

void* Blocks::add(std::uint64_t size) noexcept {
    if (size > std::numeric_limits<std::size_t>::max() / 2)
        return nullptr;
    const std::size_t total = sizeof(Header) + static_cast<std::size_t>(size);
    void* memory = allocator_.allocate(allocator_.context, total, alignment);
    if (memory == nullptr)
        return nullptr;
    newest_ = new (memory) Header{newest_, total};
    return newest_ + 1;
}

std::size_t Blocks::sizeBytes() const noexcept {
    std::size_t total = 0;
    for (const Header* block = newest_; block != nullptr; block = block->older)
        total += block->size;
    return total;
}

} // namespace detail

const char* describe(LoadStatus status) noexcept {
    if (status.failure == LoadFailure::OutOfMemory)
        return "there is not enough memory";
    return status.failure == LoadFailure::Unreadable ? "the file is missing or unreadable" : describe(status.pack);
}

LoadStatus PackFile::read(const char* path, const FileReader& reader, const Allocator& allocator) noexcept {
    std::size_t size = 0;
    if (!reader.measure(reader.context, path, size))
        return LoadFailure::Unreadable;
    if (std::uint64_t{size} > std::numeric_limits<std::uint32_t>::max())
        return Status::NotAPack;
    detail::Blocks memory(allocator);
    void* bytes = memory.add(size);
    if (bytes == nullptr)
        return LoadFailure::OutOfMemory;
    if (!reader.read(reader.context, path, bytes, size))
        return LoadFailure::Unreadable;

    Pack pack;
    if (const Status status = pack.open(bytes, size); status != Status::Ok)
        return status;
    memory_ = std::move(memory);
    pack_ = pack;
    return {};
}

} // namespace posepress::runtime
