// From two key poses of a 2D rig to the values between them.

/// `blendAt` gives the blends of the values from an index on.
template <typename BlendAt>
inline void mixGroup(const cutout::GroupKeys keys, std::size_t fromPose, std::size_t toPose, const BlendAt& blendAt,
                     float* values) noexcept {
    const std::size_t count = keys.movingCount;
    if (keys.codes != nullptr) {
        const auto* from = reinterpret_cast<const std::uint8_t*>(keys.codes + fromPose * count);
        const auto* to = reinterpret_cast<const std::uint8_t*>(keys.codes + toPose * count);
        for (std::size_t i = 0; i < count; i += width) {
            const Ints first = loadWidened<std::uint16_t>(from + 2 * i);
            const Floats change = toFloats(loadWidened<std::uint16_t>(to + 2 * i) - first);
            store(values + i,
                  loadFloats(keys.bases + i) + loadFloats(keys.steps + i) * (toFloats(first) + change * blendAt(i)));
        }
        return;
    }
    for (std::size_t i = 0; i < count; i += width) {
        const Floats start = loadFloats(keys.floats + fromPose * count + i);
        store(values + i, start + (loadFloats(keys.floats + toPose * count + i) - start) * blendAt(i));
    }
}

/// The playhead is within its animation.
inline POSEPRESS_FLATTEN void mixKeyPoses(const cutout::AnimationData& animation, Playhead playhead,
                                          const cutout::PoseMemory& pose) noexcept {
    const cutout::RigData& rig = *animation.rig;
    const std::uint32_t toPose = std::min(playhead.frame + 1, animation.poseCount - 1);
    const cutout::KeyPose& key = animation.poses[playhead.frame];
    const float sharedBlends[] = {0, playhead.blend};
    POSEPRESS_UNROLL
    for (std::uint32_t group = 0; group < cutout::groupCount; ++group) {
        const cutout::GroupKeys keys = animation.groups[group];
        if (group == cutout::Colours && keys.movingCount == 0)
            break;
        const cutout::GroupLayout layout = rig.groups[group];
        float* values = pose.values + layout.first;
        if (key.curves[group] < cutout::curvePerLane) {
            const Floats blend = eachFloat(sharedBlends[key.curves[group]]);
            mixGroup(
                keys, playhead.frame, toPose, [&blend](std::size_t) { return blend; }, values);
        } else {
            const float* blends = pose.scratch + layout.first;
            mixGroup(
                keys, playhead.frame, toPose, [blends](std::size_t i) { return loadFloats(blends + i); }, values);
        }
        for (std::size_t i = keys.movingCount; group != cutout::Colours && i < layout.size; i += width)
            store(values + i, loadFloats(keys.bases + i));
    }
}
