#pragma once

#include "cutout_hierarchy.h"
#include "rest_pose.h"
#include "version1.h"

#include <posepress/decoder.h>
#include <posepress/layers.h>
#include <posepress/skinning.h>

#include <algorithm>
#include <optional>
#include <type_traits>
#include <utility>

#if (defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)) && !defined(_M_ARM64EC)
#define POSEPRESS_X86
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define POSEPRESS_NEON
#elif defined(__wasm_simd128__)
#define POSEPRESS_WASM
#endif

// The folder builds without special flags: only the code between these marks uses further instructions, and it is only
// called once the processor is known to have them. MSVC takes any intrinsic anywhere.
#define POSEPRESS_PRAGMA(words) _Pragma(#words)
#if defined(__clang__)
#define POSEPRESS_BEGIN_TARGET(name)                                                                                   \
    POSEPRESS_PRAGMA(clang attribute push(__attribute__((target(name))), apply_to = function))
#define POSEPRESS_END_TARGET POSEPRESS_PRAGMA(clang attribute pop)
#elif defined(__GNUC__)
#define POSEPRESS_BEGIN_TARGET(name) POSEPRESS_PRAGMA(GCC push_options) POSEPRESS_PRAGMA(GCC target(name))
#define POSEPRESS_END_TARGET POSEPRESS_PRAGMA(GCC pop_options)
#else
#define POSEPRESS_BEGIN_TARGET(name)
#define POSEPRESS_END_TARGET
#endif

// Vectors only stay in registers if calls are inlined and short loops unrolled, whatever the game's flags are.
#if defined(__GNUC__) || defined(__clang__)
#define POSEPRESS_FLATTEN __attribute__((flatten))
#define POSEPRESS_UNROLL POSEPRESS_PRAGMA(GCC unroll 8)
#define POSEPRESS_UNROLL_BY_FOUR POSEPRESS_PRAGMA(GCC unroll 4)
#else
#define POSEPRESS_FLATTEN
#define POSEPRESS_UNROLL
#define POSEPRESS_UNROLL_BY_FOUR
#endif

namespace posepress::runtime::format {

/// One step of blending: `layer` goes into `pose`. The layers before it are those from `first`.
struct BlendStep {
    const Layer* first;
    const Layer* layer;
    /// Rotations are left as plain sums until the last layer of a mean, so that its order does not matter.
    bool normalizes;
};

/// All that is done in vectors. The folder `kernel` has it once, and each lanes_*.cpp compiles that for a processor.
struct Kernel {
    const char* instructionSet;

    void (*copyRestBones)(const detail::RestPose& pose, std::uint32_t boneCount, Transform* local) noexcept;
    void (*readLanes)(const Part& part, Playhead playhead, LaneSamples& lanes) noexcept;
    /// `values` has the whole part, which changes what is already there.
    void (*samplePart)(const Part& part, Playhead playhead, std::uint8_t* values) noexcept;
    void (*sampleVersion1)(const detail::AdaptiveTracksV1& tracks, Playhead playhead, ValueRange range) noexcept;

    void (*blend)(BlendStep step, const Transform* other, std::uint32_t boneCount, Transform* pose) noexcept;
    /// Without a list, the subset is the first bones.
    void (*localToWorld)(const std::uint8_t* parents, BoneSubset subset, const Transform* local,
                         Matrix* world) noexcept;
    void (*skinningMatrices)(const Skin& skin, const Matrix* world, Matrix* skinning) noexcept;

    void (*mixKeyPoses)(const cutout::AnimationData& animation, Playhead playhead,
                        const cutout::PoseMemory& pose) noexcept;
    void (*solveRig)(const cutout::RigData& rig, const float* values, float* scratch, Matrix2* bones) noexcept;
    /// As CrowdMemory has it, for a rig that it suits.
    void (*solveRigs)(const cutout::RigData& rig, const float* values, float* scratch, Matrix2* const* bones) noexcept;
};

/// Only those for the processor that is compiled for exist.
extern const Kernel avx2Kernel, sse41Kernel, neonKernel, wasmKernel, scalarKernel;

const Kernel& kernelFor(Decoder decoder) noexcept;

} // namespace posepress::runtime::format
