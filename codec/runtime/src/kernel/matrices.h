// From local transforms to world and skinning matrices. It follows transform.cpp operation for operation.

/// A ShortRun of a list of bones.
struct ListedRun {
    const std::uint16_t* list;
    ShortRun places;

    std::size_t operator[](std::size_t lane) const noexcept { return list[places[lane]]; }
};

template <typename Bones>
struct ColumnOf {
    Matrix* matrices;
    Bones bones;
    std::size_t column;

    float* operator()(std::size_t lane) const noexcept { return matrices[bones[lane]].m + 4 * column; }
};

/// The first three columns of each bone's matrix.
template <typename Bones>
inline void writeLocalAxes(const Transform* local, const Bones& bones, Matrix* matrices) noexcept {
    const Quats q = gatherRotations(local, bones);
    const Quats last = gatherValues<lastFourValues>(local, bones);
    const Floats x2 = q.x + q.x, y2 = q.y + q.y, z2 = q.z + q.z;
    const Floats xx = q.x * x2, yy = q.y * y2, zz = q.z * z2;
    const Floats xy = q.x * y2, xz = q.x * z2, yz = q.y * z2;
    const Floats xw = q.w * x2, yw = q.w * y2, zw = q.w * z2;
    const Floats one = eachFloat(1), zero = eachFloat(0);
    scatter({(one - (yy + zz)) * last.y, (xy + zw) * last.y, (xz - yw) * last.y, zero},
            ColumnOf<Bones>{matrices, bones, 0});
    scatter({(xy - zw) * last.z, (one - (xx + zz)) * last.z, (yz + xw) * last.z, zero},
            ColumnOf<Bones>{matrices, bones, 1});
    scatter({(xz + yw) * last.w, (yz - xw) * last.w, (one - (xx + yy)) * last.w, zero},
            ColumnOf<Bones>{matrices, bones, 2});
}

/// A group for each column. Only three floats of each of the child's count, and the result may take their place.
inline void multiplyInto(const Matrix& parent, const float* axes, const void* position, Matrix& result) noexcept {
    const Quats above{eachGroup(parent.m), eachGroup(parent.m + 4), eachGroup(parent.m + 8), eachGroup(parent.m + 12)};
    POSEPRESS_UNROLL
    for (std::size_t first = 0; first < 16; first += width) {
        const bool isLast = first + width == 16;
        const Floats columns =
            isLast ? loadGroups(width == 4 ? position : axes + first, position) : loadFloats(axes + first);
        const Floats sum = above.x * splat<0>(columns) + above.y * splat<1>(columns) + above.z * splat<2>(columns);
        store(result.m + first, isLast ? sum + withBits(without(bitsOf(above.w), firstLanes(width - 4))) : sum);
    }
}

inline void placeUnderParent(const std::uint8_t* parents, std::size_t bone, const Transform* local,
                             Matrix* world) noexcept {
    static constexpr Matrix identity;
    const auto parent = load<std::uint16_t>(parents, bone);
    multiplyInto(parent == rootParent ? identity : world[parent], world[bone].m, &local[bone].translation, world[bone]);
}

inline POSEPRESS_FLATTEN void localToWorld(const std::uint8_t* parents, BoneSubset subset, const Transform* local,
                                           Matrix* world) noexcept {
    const std::size_t count = subset.count;
    std::size_t first = 0;
    if (subset.bones != nullptr) {
        for (; first < count; first += width)
            writeLocalAxes(local, ListedRun{subset.bones, {first, count - 1}}, world);
        for (std::size_t index = 0; index < count; ++index)
            placeUnderParent(parents, subset.bones[index], local, world);
        return;
    }
    // The last batch overlaps the one before, if there is one.
    if (count >= width) {
        for (; first < count; first += width)
            writeLocalAxes(local, Run{std::min(first, count - width)}, world);
    } else if (count > 0) {
        writeLocalAxes(local, ShortRun{0, count - 1}, world);
    }
    for (std::size_t bone = 0; bone < count; ++bone)
        placeUnderParent(parents, bone, local, world);
}

inline POSEPRESS_FLATTEN void skinningMatrices(const Skin& skin, const Matrix* world, Matrix* skinning) noexcept {
    const Skin joints = skin;
    for (std::size_t joint = 0; joint < joints.jointCount; ++joint) {
        const float* bind = joints.inverseBinds[joint].m;
        multiplyInto(world[joints.bones == nullptr ? joint : joints.bones[joint]], bind, bind + 12, skinning[joint]);
    }
}
