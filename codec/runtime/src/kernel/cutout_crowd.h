// The hierarchy of several poses of one 2D rig at once, a pose in each lane. No bone then waits for its parent, and
// each follows cutout_matrices.h operation for operation.

/// One bone in every lane. Until it is placed, it is in its parent's space.
struct LaneBones {
    Directions x, y, origin;
};

struct LaneMemory {
    /// The world comes after them, as in HierarchyMemory.
    LaneBones* bones;
    Directions* headings;
};

/// Compilers may copy whole structs in halves, which a later load of a vector would have to wait for.
inline void put(Directions& place, const Directions& directions) noexcept {
    store(&place.x, directions.x);
    store(&place.y, directions.y);
}
inline Directions taken(const Directions& place) noexcept {
    return {loadFloats(&place.x), loadFloats(&place.y)};
}

inline Directions through(const Directions& x, const Directions& y, const Directions& vector) noexcept {
    return {x.x * vector.x + y.x * vector.y, x.y * vector.x + y.y * vector.y};
}

inline Directions turnedBy(const Directions& turn, const Directions& vector) noexcept {
    return through(turn, {turn.y ^ each<0x80000000>(), turn.x}, vector);
}

/// Under a mirrored parent a bone turns the other way, but its skew does not.
inline void mirrorUnder(const LaneBones& parent, bool inheritsReflection, LocalAxes& local) noexcept {
    const Ints flip = signOf((parent.x.x * parent.y.y - parent.x.y * parent.y.x) + eachFloat(0));
    if (!isAnyNegative(flip))
        return;
    const Ints areMirrored = isGreater(eachInt(0), flip);
    const Ints reflection = inheritsReflection ? flip : eachInt(0);
    local.x.y = local.x.y ^ flip;
    local.heading.y = local.heading.y ^ flip;
    const Directions y = turnedBy(local.heading, turnedBy(local.heading, local.y));
    local.y = {withBits(select(areMirrored, bitsOf(y.x), bitsOf(local.y.x)) ^ reflection),
               withBits(select(areMirrored, bitsOf(y.y), bitsOf(local.y.y)) ^ reflection)};
}

inline void placeLaneBones(const cutout::Joint joint, const LaneMemory memory, std::size_t world,
                           bool mayMirror) noexcept {
    LaneBones* bones = memory.bones;
    const LaneBones& carrier = bones[joint.carrier];
    LocalAxes local{taken(bones[joint.bone].x), taken(bones[joint.bone].y), taken(memory.headings[joint.bone])};
    const Directions moved = through(carrier.x, carrier.y, bones[joint.bone].origin);
    put(bones[joint.bone].origin, {moved.x + carrier.origin.x, moved.y + carrier.origin.y});
    if (joint.irregularity == cutout::Joint::IfMirrored) {
        const Directions turn = taken(memory.headings[joint.parent]);
        if (mayMirror)
            mirrorUnder(bones[joint.parent], (joint.flags & cutout::InheritsReflection) != 0, local);
        put(bones[joint.bone].x, turnedBy(turn, local.x));
        put(bones[joint.bone].y, turnedBy(turn, local.y));
        if (joint.isFollowed)
            put(memory.headings[joint.bone], turnedBy(turn, local.heading));
    } else {
        const LaneBones& parent = bones[(joint.flags & cutout::InheritsScale) != 0 ? joint.parent : world];
        put(bones[joint.bone].x, through(parent.x, parent.y, local.x));
        put(bones[joint.bone].y, through(parent.x, parent.y, local.y));
    }
}

/// `width` numbers at a time, whichever bones they belong to. The last ones may overlap those before.
inline void writeLaneBones(const LaneBones* bones, std::size_t boneCount, Matrix2* const* matrices) noexcept {
    POSEPRESS_UNROLL
    for (std::size_t lane = 0; lane < width; lane += 4) {
        const float* numbers = reinterpret_cast<const float*>(bones) + lane;
        const auto numbersOf = [=](std::size_t index) { return reinterpret_cast<float*>(matrices[lane + index]); };
        float* const outputs[] = {numbersOf(0), numbersOf(1), numbersOf(2), numbersOf(3)};
        for (std::size_t next = 0, count = 6 * boneCount; next < count; next += width) {
            const std::size_t first = std::min(next, count - width);
            const Quats rows = gather([=](std::size_t index) { return numbers + (first + index) * width; });
            store(outputs[0] + first, rows.x);
            store(outputs[1] + first, rows.y);
            store(outputs[2] + first, rows.z);
            store(outputs[3] + first, rows.w);
        }
    }
}

/// Four values of every pose, a vector for each.
struct FourValues {
    Floats of[4];

    FourValues(const float* values, std::size_t poseStride) noexcept {
        const Quats all = gather([=](std::size_t lane) { return values + lane * poseStride; });
        of[0] = all.x, of[1] = all.y, of[2] = all.z, of[3] = all.w;
    }
};

/// Of four bones. What it gives is negative in the lanes where one may be mirrored.
inline Ints findLaneAxes(const float* values, std::size_t stride, const float* scales, std::size_t poseStride,
                         LaneBones* bones, Directions* headings) noexcept {
    Ints mirrors = eachInt(0);
    FourValues angles(values, poseStride);
    const FourValues skews(values + stride, poseStride);
    Directions along[4], across[4];
    findDirections(angles.of, along);
    const Ints anySkew = bitsOf(skews.of[0]) | bitsOf(skews.of[1]) | bitsOf(skews.of[2]) | bitsOf(skews.of[3]);
    POSEPRESS_UNROLL
    for (std::size_t i = 0; i < 4; ++i)
        put(across[i], along[i]);
    if (isAnyNegative(eachInt(0) - without(anySkew, each<0x80000000>()))) {
        POSEPRESS_UNROLL
        for (std::size_t i = 0; i < 4; ++i)
            angles.of[i] = angles.of[i] + skews.of[i];
        findDirections(angles.of, across);
        POSEPRESS_UNROLL
        for (std::size_t i = 0; i < 4; ++i)
            mirrors = mirrors | bitsOf(along[i].x * across[i].x + along[i].y * across[i].y);
    }
    const FourValues scalesX(scales, poseStride), scalesY(scales + stride, poseStride);
    POSEPRESS_UNROLL
    for (std::size_t i = 0; i < 4; ++i) {
        const LocalAxes local = localAxesOf(along[i], across[i], scalesX.of[i], scalesY.of[i]);
        put(bones[i].x, local.x);
        put(bones[i].y, local.y);
        put(headings[i], local.heading);
        mirrors = mirrors | bitsOf(scalesX.of[i]) | bitsOf(scalesY.of[i]);
    }
    return mirrors;
}

inline void solveLanes(const cutout::RigData& rig, const float* values, float* scratch,
                       Matrix2* const* matrices) noexcept {
    const std::size_t poseStride = rig.groups[cutout::Colours].first, boneCount = rig.boneCount;
    const std::size_t stride = rig.groups[cutout::Angles].stride, world = cutout::HierarchyMemory::worldIndex(rig);
    auto* bones = reinterpret_cast<LaneBones*>(scratch);
    const LaneMemory memory{bones, reinterpret_cast<Directions*>(bones + world + 1)};
    const float* scales = values + rig.groups[cutout::Scales].first;
    const cutout::GroupLayout roots = rig.groups[cutout::Positions];
    for (std::size_t first = 0; first < roots.laneCount; first += 4) {
        const FourValues x(values + roots.first + first, poseStride),
            y(values + roots.first + roots.stride + first, poseStride);
        POSEPRESS_UNROLL
        for (std::size_t i = 0; i < 4; ++i)
            put(bones[rig.rootBones[first + i]].origin, {x.of[i], y.of[i]});
    }
    const Floats zero = eachFloat(0), one = eachFloat(1);
    bones[world] = {{one, zero}, {zero, one}, {zero, zero}};

    Ints mirrors = eachInt(0);
    for (std::size_t first = 0; first < boneCount; first += 4)
        mirrors = mirrors | findLaneAxes(values + first, stride, scales + first, poseStride, bones + first,
                                         memory.headings + first);
    for (std::size_t first = 0; first < boneCount && roots.laneCount < boneCount; first += 4) {
        const FourValues lengths(values + 2 * stride + first, poseStride);
        for (std::size_t i = 0, bone = first; i < 4 && bone < boneCount; ++i, ++bone) {
            if (rig.bones[bone].root == notFound)
                put(bones[bone].origin, {lengths.of[i] * eachFloat(rig.bearings[bone]),
                                         lengths.of[i] * eachFloat(rig.bearings[world + bone])});
        }
    }
    const bool mayMirror = isAnyNegative(mirrors);
    for (const cutout::Joint *joint = rig.joints, *end = joint + boneCount; joint != end; ++joint)
        placeLaneBones(*joint, memory, world, mayMirror);
    writeLaneBones(bones, boneCount, matrices);
}

inline POSEPRESS_FLATTEN void solveRigs(const cutout::RigData& rig, const float* values, float* scratch,
                                        Matrix2* const* matrices) noexcept {
    static_assert(sizeof(LaneBones) + sizeof(Directions) <= cutout::CrowdMemory::floatsOfBone * sizeof(float));
    for (std::size_t first = 0; first < cutout::CrowdMemory::poseCount; first += width)
        solveLanes(rig, values + first * rig.groups[cutout::Colours].first, scratch, matrices + first);
}
