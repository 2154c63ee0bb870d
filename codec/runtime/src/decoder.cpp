#include "kernel.h"

#if defined(POSEPRESS_X86) && defined(_WIN32)
#include <intrin.h>
#endif

namespace posepress::runtime {
namespace format {

#if defined(POSEPRESS_X86)

namespace {

#if defined(_WIN32)

POSEPRESS_BEGIN_TARGET("xsave")
bool systemSavesWideRegisters() noexcept {
    return (_xgetbv(0) & 6) == 6;
}
POSEPRESS_END_TARGET

const Kernel& findWidestKernel() noexcept {
    constexpr int sse41 = 1 << 19;
    constexpr int avxWithSystemState = 3 << 27;
    constexpr int avx2 = 1 << 5;
    int basic[4] = {};
    int extended[4] = {};
    __cpuidex(basic, 1, 0);
    if ((basic[2] & avxWithSystemState) == avxWithSystemState && systemSavesWideRegisters())
        __cpuidex(extended, 7, 0);
    return (extended[1] & avx2) != 0 ? avx2Kernel : (basic[2] & sse41) != 0 ? sse41Kernel : scalarKernel;
}

const Kernel& widestKernel() noexcept {
    // Asking the processor takes microseconds in a virtual machine, and its answer never changes.
    static const Kernel& widest = findWidestKernel();
    return widest;
}

#else

const Kernel& widestKernel() noexcept {
    return __builtin_cpu_supports("avx2") ? avx2Kernel : __builtin_cpu_supports("sse4.1") ? sse41Kernel : scalarKernel;
}

#endif

} // namespace

const Kernel& kernelFor(Decoder decoder) noexcept {
    const Kernel& widest = widestKernel();
    if (decoder == Decoder::Fastest)
        return widest;
    return decoder == Decoder::Portable || &widest == &scalarKernel ? scalarKernel : sse41Kernel;
}

#else

const Kernel& kernelFor([[maybe_unused]] Decoder decoder) noexcept {
#if defined(POSEPRESS_NEON)
    return decoder == Decoder::Portable ? scalarKernel : neonKernel;
#elif defined(POSEPRESS_WASM)
    return decoder == Decoder::Portable ? scalarKernel : wasmKernel;
#else
    return scalarKernel;
#endif
}

#endif

} // namespace format

const char* instructionSet(Decoder decoder) noexcept {
    return format::kernelFor(decoder).instructionSet;
}

} // namespace posepress::runtime
