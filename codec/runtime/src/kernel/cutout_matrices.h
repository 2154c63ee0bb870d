// From a 2D rig's values to its matrices: the axes of `width` bones at a time, and then parents before children.

struct Directions {
    Floats x, y;
};

/// The cosines and sines, to a few roundings of a float. Each step is taken for all before the next, since a processor
/// does not look far enough ahead to overlap such long chains by itself.
template <std::size_t Count>
inline void findDirections(const Floats (&angles)[Count], Directions (&directions)[Count]) noexcept {
    const auto of = [](float value) { return eachFloat(value); };
    const auto forAll = [](const auto& step) {
        POSEPRESS_UNROLL
        for (std::size_t i = 0; i < Count; ++i)
            step(i);
    };
    // Adding this leaves the nearest whole number in the low bits.
    const Floats rounder = of(0x1.8p23F);
    Ints halfTurns[Count];
    Floats x[Count], xx[Count];
    forAll([&](std::size_t i) { halfTurns[i] = bitsOf(angles[i] * of(0.318309886F) + rounder) - bitsOf(rounder); });
    // Pi in two parts, of which the first multiplies without rounding.
    forAll([&](std::size_t i) {
        x[i] = (angles[i] - toFloats(halfTurns[i]) * of(3.140625F)) - toFloats(halfTurns[i]) * of(9.67653590e-4F);
    });
    forAll([&](std::size_t i) { xx[i] = x[i] * x[i]; });
    forAll([&](std::size_t i) {
        const Floats x4 = xx[i] * xx[i];
        const Floats cosine = (of(1) - xx[i] * of(0.499999323F)) +
                              x4 * ((of(4.16639895e-2F) - xx[i] * of(1.38559272e-3F)) + x4 * of(2.31943865e-5F));
        const Floats sine = x[i] + x[i] * xx[i] *
                                       ((xx[i] * of(8.33301729e-3F) - of(0.166666571F)) +
                                        x4 * (xx[i] * of(2.60005477e-6F) - of(1.98066152e-4F)));
        store(&directions[i].x, cosine ^ shiftLeft<31>(halfTurns[i]));
        store(&directions[i].y, sine ^ shiftLeft<31>(halfTurns[i]));
    });
}

/// A bone's axes in its parent's space, and the direction of its x axis.
struct LocalAxes {
    Directions x, y, heading;
};

/// `across` is the direction of the angle with the skew.
inline LocalAxes localAxesOf(const Directions& along, const Directions& across, Floats scaleX, Floats scaleY) noexcept {
    // A scale of -0 does not turn the heading round.
    const Ints sign = signOf(scaleX + eachFloat(0));
    return {{along.x * scaleX, along.y * scaleX},
            {(across.y ^ each<0x80000000>()) * scaleY, across.x * scaleY},
            {along.x ^ sign, along.y ^ sign}};
}

/// Gives whether any bone may be mirrored.
inline bool findLocalAxes(const cutout::RigData& rig, const float* values,
                          const cutout::HierarchyMemory memory) noexcept {
    const std::size_t stride = rig.groups[cutout::Angles].stride, boneCount = rig.boneCount;
    const float* scales = values + rig.groups[cutout::Scales].first;
    const float *bearingsX = rig.bearings, *bearingsY = bearingsX + cutout::HierarchyMemory::worldIndex(rig);
    Ints mirrors = eachInt(0);
    for (std::size_t first = 0; first < boneCount; first += width) {
        const Floats angle = loadFloats(values + first);
        const Floats scaleX = loadFloats(scales + first), scaleY = loadFloats(scales + stride + first);
        Directions axes[2];
        findDirections({angle, angle + loadFloats(values + stride + first)}, axes);
        const LocalAxes local = localAxesOf(axes[0], axes[1], scaleX, scaleY);
        const Ints signs = bitsOf(scaleX) | bitsOf(scaleY) | bitsOf(axes[0].x * axes[1].x + axes[0].y * axes[1].y);
        // Lanes past the last bone hold other values.
        mirrors = mirrors | (signs & firstLanes(std::min(boneCount - first, width)));
        cutout::BoneAxes* bones = memory.bones + first;
        scatter({local.x.x, local.y.x, local.x.y, local.y.y}, [bones](std::size_t lane) { return bones[lane].axes; });
        scatter({local.heading.x, local.heading.y ^ each<0x80000000>(), local.heading.y, local.heading.x},
                [bones](std::size_t lane) { return bones[lane].turn; });
        const Floats length = loadFloats(values + 2 * stride + first);
        store(memory.placesX + first, length * loadFloats(bearingsX + first));
        store(memory.placesY + first, length * loadFloats(bearingsY + first));
    }
    return isAnyNegative(mirrors);
}

/// `placeIrregular` gives false for a bone whose axes it leaves to this.
template <typename PlaceIrregular>
inline void placeBones(const cutout::RigData& rig, const cutout::HierarchyMemory memory,
                       const PlaceIrregular& placeIrregular, Matrix2* bones) noexcept {
    for (const cutout::Joint *next = rig.joints, *end = next + rig.boneCount; next != end; ++next) {
        const cutout::Joint joint = *next;
        const float* above = memory.bones[joint.carrier].axes;
        const Floats origin = (eachPair(above) * eachFloat(memory.placesX[joint.place]) +
                               eachPair(above + 2) * eachFloat(memory.placesY[joint.place])) +
                              eachPair(memory.origins + 2 * std::size_t{joint.carrier});
        storePair(memory.origins + 2 * std::size_t{joint.bone}, origin);
        storePair(&bones[joint.bone].x, origin);
        if (placeIrregular(*next))
            continue;
        const float* inherited = reinterpret_cast<const float*>(memory.bones) + joint.inherited;
        const Floats x = eachPair(inherited), y = eachPair(inherited + 2);
        auto* own = reinterpret_cast<float*>(memory.bones + joint.bone);
        POSEPRESS_UNROLL
        for (std::size_t first = 0; first < cutout::HierarchyMemory::floatsOfAxes; first += width) {
            const Floats rows = loadFloats(own + first);
            store(own + first, x * interleaveLow(rows, rows) + y * interleaveHigh(rows, rows));
        }
    }
    for (std::size_t bone = 0, count = rig.boneCount; bone < count; ++bone)
        std::memcpy(static_cast<void*>(bones + bone), memory.bones[bone].axes, sizeof(cutout::BoneAxes::axes));
}

inline POSEPRESS_FLATTEN void solveRig(const cutout::RigData& rig, const float* values, float* scratch,
                                       Matrix2* bones) noexcept {
    const cutout::HierarchyMemory memory = cutout::HierarchyMemory::at(scratch, rig);
    const std::size_t world = cutout::HierarchyMemory::worldIndex(rig);
    const cutout::GroupLayout roots = rig.groups[cutout::Positions];
    const bool mayMirror = findLocalAxes(rig, values, memory);
    for (std::size_t root = 0; root < roots.laneCount; root += width) {
        store(memory.placesX + world + root, loadFloats(values + roots.first + root));
        store(memory.placesY + world + root, loadFloats(values + roots.first + roots.stride + root));
    }
    memory.bones[world] = {{1, 0, 0, 1}, {1, 0, 0, 1}};
    storePair(memory.origins + 2 * world, eachFloat(0));

    const unsigned irregular = rig.irregularities & (mayMirror ? ~0U : unsigned{cutout::Joint::Always});
    if (irregular == 0)
        return placeBones(
            rig, memory, [](const cutout::Joint&) { return false; }, bones);
    const auto placeIrregular = [&](const cutout::Joint& joint) {
        if ((joint.irregularity & irregular) != 0)
            cutout::placeIrregularAxes(joint, values + rig.groups[cutout::Scales].first, memory.bones);
        return (joint.irregularity & irregular) != 0;
    };
    placeBones(rig, memory, placeIrregular, bones);
}
