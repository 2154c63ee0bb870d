// The decoder and the pose arithmetic, written once. Each lanes_*.cpp includes this inside its own namespace, after its
// lane type, so no file of this folder has a guard or includes any other. Each builds on those above it.

#include "vectors.h"

#include "lane_reader.h"

#include "part_segment.h"

#include "part_sampler.h"

#include "version1.h"

#include "rest_bones.h"

#include "blending.h"

#include "matrices.h"

#include "cutout_values.h"

#include "cutout_matrices.h"

#include "cutout_crowd.h"

constexpr Kernel kernelNamed(const char* instructionSet) noexcept {
    return {instructionSet, copyRestBones,    readLanes,   samplePart, sampleVersion1, blend,
            localToWorld,   skinningMatrices, mixKeyPoses, solveRig,   solveRigs};
}
