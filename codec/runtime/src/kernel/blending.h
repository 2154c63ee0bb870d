// One layer into a pose.

/// The bones of a full batch.
struct Run {
    std::size_t first;

    std::size_t operator[](std::size_t lane) const noexcept { return first + lane; }
    Floats weights(const float* mask) const noexcept { return loadFloats(mask + first); }
};

/// Lanes past the last bone stand for it again, and come to the same result.
struct ShortRun {
    std::size_t first, last;

    std::size_t operator[](std::size_t lane) const noexcept { return std::min(first + lane, last); }
    Floats weights(const float* mask) const noexcept {
        float listed[width];
        for (std::size_t lane = 0; lane < width; ++lane)
            listed[lane] = mask[(*this)[lane]];
        return loadFloats(listed);
    }
};

/// Four floats of each bone's transform, from one of its values.
template <std::uint32_t Value, typename Byte, typename Bones>
struct ValuesOf {
    Byte* pose;
    Bones bones;

    Byte* operator()(std::size_t lane) const noexcept {
        return pose + bones[lane] * sizeof(Transform) + Value * sizeof(float);
    }
};

template <std::uint32_t Value, typename Bones>
inline Quats gatherValues(const Transform* pose, const Bones& bones) noexcept {
    return gather(ValuesOf<Value, const std::uint8_t, Bones>{reinterpret_cast<const std::uint8_t*>(pose), bones});
}

/// Exporters leave components such as 1e-20 in rotations. Their products are denormal, which can take ten times as
/// long.
inline Floats withoutDust(Floats component) noexcept {
    constexpr std::uint32_t dustBits = (127U - 31U) << 23U;
    return component & isGreater(bitsOf(component) & each<0x7FFFFFFF>(), each<dustBits>());
}

template <typename Bones>
inline Quats gatherRotations(const Transform* pose, const Bones& bones) noexcept {
    const Quats turn = gatherValues<0>(pose, bones);
    return {withoutDust(turn.x), withoutDust(turn.y), withoutDust(turn.z), withoutDust(turn.w)};
}

template <std::uint32_t Value, typename Bones>
inline void scatterValues(const Quats& values, Transform* pose, const Bones& bones) noexcept {
    scatter(values, ValuesOf<Value, std::uint8_t, Bones>{reinterpret_cast<std::uint8_t*>(pose), bones});
}

/// A transform's last six floats are two overlapping fours: from translation.x, and from this, which is translation.z.
inline constexpr std::uint32_t lastFourValues = scaleValue - 1;

template <typename Bones>
inline Floats weightsOf(const Layer& layer, const Bones& bones) noexcept {
    return layer.mask == nullptr ? eachFloat(layer.weight) : eachFloat(layer.weight) * bones.weights(layer.mask);
}

/// A mean is built up as it goes: each layer takes its share of all the weight so far.
template <typename Bones>
inline Floats sharesOf(const BlendStep& step, const Bones& bones) noexcept {
    const Floats own = weightsOf(*step.layer, bones);
    if (step.layer->mode != LayerMode::Blend)
        return step.layer->mode == LayerMode::Override ? smaller(own, eachFloat(1)) : own;
    Floats total = own;
    for (const Layer* before = step.first; before != step.layer; ++before) {
        if (before->mode == LayerMode::Blend && before->weight > 0)
            total = total + weightsOf(*before, bones);
    }
    return own / withBits(select(isGreater(bitsOf(total), each<0>()), bitsOf(total), bitsOf(eachFloat(1))));
}

template <typename Bones>
inline Quats mixedRotations(const BlendStep& step, Floats share, const Transform* pose, const Transform* other,
                            const Bones& bones) noexcept {
    const Quats before = gatherRotations(pose, bones);
    const Quats added = gatherRotations(other, bones);
    const Quats sum = weightedSum(before, eachFloat(1) - share, added, share ^ signOf(dot(before, added)));
    return step.normalizes ? normalized(sum) : sum;
}

/// Where all bones have one share, their other values need not be told apart.
inline void mixBatchEvenly(const BlendStep& step, Floats share, const Transform* other, Run bones,
                           Transform* pose) noexcept {
    const Quats rotations = mixedRotations(step, share, pose, other, bones);
    auto* values = reinterpret_cast<std::uint8_t*>(pose + bones.first);
    const auto* added = reinterpret_cast<const std::uint8_t*>(other + bones.first);
    for (std::size_t byte = 0; byte < width * sizeof(Transform); byte += sizeof(Floats))
        store(values + byte, loadFloats(values + byte) * (eachFloat(1) - share) + loadFloats(added + byte) * share);
    scatterValues<0>(rotations, pose, bones);
}

template <typename Bones>
inline void mixBatch(const BlendStep& step, const Transform* other, const Bones& bones, Transform* pose) noexcept {
    const Floats share = sharesOf(step, bones);
    scatterValues<0>(mixedRotations(step, share, pose, other, bones), pose, bones);

    // The other values need no transposing: each group is one bone's four, with that bone's share in all its lanes.
    const Floats shares[4] = {splat<0>(share), splat<1>(share), splat<2>(share), splat<3>(share)};
    Floats mixed[4][2];
    POSEPRESS_UNROLL
    for (std::size_t lane = 0; lane < 4; ++lane) {
        const Transform& low = pose[bones[lane]];
        const Transform& high = pose[bones[inLastGroup(lane)]];
        const Transform& otherLow = other[bones[lane]];
        const Transform& otherHigh = other[bones[inLastGroup(lane)]];
        const Floats ofPose = eachFloat(1) - shares[lane];
        mixed[lane][0] = loadGroups(&low.translation.x, &high.translation.x) * ofPose +
                         loadGroups(&otherLow.translation.x, &otherHigh.translation.x) * shares[lane];
        mixed[lane][1] = loadGroups(&low.translation.z, &high.translation.z) * ofPose +
                         loadGroups(&otherLow.translation.z, &otherHigh.translation.z) * shares[lane];
    }
    POSEPRESS_UNROLL
    for (std::size_t lane = 0; lane < 4; ++lane) {
        Transform& low = pose[bones[lane]];
        Transform& high = pose[bones[inLastGroup(lane)]];
        storeGroups(&low.translation.x, &high.translation.x, mixed[lane][0]);
        storeGroups(&low.translation.z, &high.translation.z, mixed[lane][1]);
    }
}

template <typename Bones>
inline void addBatch(const BlendStep& step, const Transform* other, const Bones& bones, Transform* pose) noexcept {
    const Floats share = sharesOf(step, bones);
    const Floats kept = eachFloat(1) - share;
    const Quats turn = gatherRotations(other, bones);
    const Floats ofTurn = share ^ signOf(turn.w);
    const Quats eased{turn.x * ofTurn, turn.y * ofTurn, turn.z * ofTurn, kept + turn.w * ofTurn};
    scatterValues<0>(normalized(product(gatherRotations(pose, bones), eased)), pose, bones);

    const Quats at = gatherValues<translationValue>(pose, bones);
    const Quats move = gatherValues<translationValue>(other, bones);
    const Quats size = gatherValues<lastFourValues>(pose, bones);
    const Quats growth = gatherValues<lastFourValues>(other, bones);
    const Quats last{at.z + move.z * share, size.y * (kept + growth.y * share), size.z * (kept + growth.z * share),
                     size.w * (kept + growth.w * share)};
    scatterValues<translationValue>({at.x + move.x * share, at.y + move.y * share, last.x, last.y}, pose, bones);
    scatterValues<lastFourValues>(last, pose, bones);
}

inline POSEPRESS_FLATTEN void blend(BlendStep step, const Transform* other, std::uint32_t boneCount,
                                    Transform* pose) noexcept {
    const bool adds = step.layer->mode == LayerMode::Additive;
    std::size_t first = 0;
    if (!adds && std::all_of(step.first, step.layer + 1, [](const Layer& layer) { return layer.mask == nullptr; })) {
        for (const Floats share = sharesOf(step, Run{0}); first + width <= boneCount; first += width)
            mixBatchEvenly(step, share, other, Run{first}, pose);
    }
    for (; first + width <= boneCount; first += width)
        adds ? addBatch(step, other, Run{first}, pose) : mixBatch(step, other, Run{first}, pose);
    if (const ShortRun rest{first, boneCount - std::size_t{1}}; first < boneCount)
        adds ? addBatch(step, other, rest, pose) : mixBatch(step, other, rest, pose);
}
