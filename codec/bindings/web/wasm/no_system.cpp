// The C++ library's own versions of these print a message, for which the module would have to import WASI.

#include <cstdlib>
#include <new>

void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t& /*unused*/) noexcept {
    const auto step = static_cast<std::size_t>(alignment);
    const std::size_t rounded = (size + step - 1) / step * step;
    return rounded < size ? nullptr : std::aligned_alloc(step, rounded);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}
