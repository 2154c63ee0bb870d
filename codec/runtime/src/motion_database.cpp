#include "motion_state.h"

#include <posepress/format/pack_entries.h>

#include <algorithm>

namespace posepress::runtime {

using namespace format;
using namespace format::motion;

namespace {

bool isPositive(float value) noexcept {
    return std::isnormal(value) && value > 0;
}

bool isValid(const DatabaseHeader& header) noexcept {
    return header.version > 0 && header.legCount <= maxLegs && header.clusterCount > 0 &&
           header.axisCounts[0] <= maxAxes &&
           std::is_sorted(std::rbegin(header.axisCounts), std::rend(header.axisCounts)) &&
           isPositive(header.coefficientStep) && isPositive(header.placeStepMetres) &&
           isPositive(header.residualStepMetres) && isPositive(header.plantStepMetres);
}

bool areBodiesValid(const std::uint8_t* bodies, std::uint32_t count, const Skeleton& skeleton) noexcept {
    for (std::uint32_t index = 0; index < count; ++index) {
        const auto body = load<Body>(bodies, index);
        const bool isInOrder = index == 0 || load<Body>(bodies, index - 1).bone < body.bone;
        if (!isInOrder || body.bone >= skeleton.boneCount() || body.translates > 1 || !isPositive(body.leverMetres) ||
            !std::all_of(std::begin(body.weights), std::end(body.weights), isPositive))
            return false;
    }
    return true;
}

bool areLegsValid(const detail::DatabaseLayout& layout, const DatabaseHeader& header,
                  const Skeleton& skeleton) noexcept {
    const auto isAbove = [&](std::uint32_t upper, std::uint32_t lower) {
        if (upper >= lower || lower >= header.bodyCount)
            return false;
        const std::int32_t wanted = load<Body>(layout.bodies, upper).bone;
        std::int32_t bone = load<Body>(layout.bodies, lower).bone;
        while (bone > wanted)
            bone = skeleton.parent(static_cast<std::uint32_t>(bone));
        return bone == wanted;
    };
    for (std::uint32_t index = 0; index < header.legCount; ++index) {
        const auto leg = load<Leg>(layout.legs, index);
        if (!isAbove(leg.knee, leg.foot) || !isAbove(leg.hip, leg.knee) || !isPositive(leg.lengthMetres) ||
            !isPositive(leg.footLeverMetres))
            return false;
    }
    return true;
}

/// Each vector must be exactly as long as its groups say, and the last must end the entry.
bool openVectors(Cursor& cursor, const DatabaseHeader& header, detail::DatabaseLayout& layout) noexcept {
    std::uint32_t vectorCount = header.firstClusterVector();
    for (std::uint32_t cluster = 0; cluster < header.clusterCount; ++cluster) {
        const auto end = load<std::uint32_t>(layout.clusterEnds, cluster);
        if (end <= vectorCount || end - vectorCount > 1 + header.windowValueCount())
            return false;
        vectorCount = end;
    }
    layout.vectorEnds = cursor.take(std::uint64_t{vectorCount} * sizeof(std::uint32_t));
    layout.vectorScales = cursor.take(std::uint64_t{vectorCount} * sizeof(std::uint16_t));
    layout.vectorSpreads = cursor.take(vectorCount);
    layout.vectorData = cursor.next();
    if (layout.vectorEnds == nullptr || layout.vectorScales == nullptr || layout.vectorSpreads == nullptr)
        return false;

    for (std::uint32_t vector = 0; vector < vectorCount; ++vector) {
        const std::uint32_t groups =
            groupCount(vector < header.firstClusterVector() ? header.markerValueCount() : header.windowValueCount());
        const std::uint8_t* widths = cursor.take((groups + 1) / 2);
        if (widths == nullptr)
            return false;
        std::uint64_t valueBytes = 0;
        for (std::uint32_t group = 0; group < groups; ++group)
            valueBytes += groupBits(widths, group) * groupValues / 8;
        if (cursor.take(valueBytes) == nullptr || static_cast<std::size_t>(cursor.next() - layout.vectorData) !=
                                                      load<std::uint32_t>(layout.vectorEnds, vector))
            return false;
    }
    return cursor.left() == 0;
}

Status openLayout(Bytes bytes, const Skeleton& skeleton, detail::DatabaseLayout& layout) noexcept {
    Cursor cursor(bytes.data, bytes.size);
    DatabaseHeader header{};
    if (!cursor.read(header))
        return Status::Malformed;
    if (header.version > databaseVersion)
        return Status::NewerVersion;
    if (!isValid(header) || skeleton.boneCount() == 0)
        return Status::Malformed;

    constexpr std::uint32_t probabilityCount = ContextCount * slotsPerContext;
    layout.header = bytes.data;
    layout.bodies = cursor.take(header.bodyCount * sizeof(Body));
    layout.legs = cursor.take(header.legCount * sizeof(Leg));
    layout.probabilities = cursor.take(probabilityCount);
    layout.clusterEnds = cursor.take(header.clusterCount * sizeof(std::uint32_t));
    const bool isWhole = layout.bodies != nullptr && layout.legs != nullptr && layout.probabilities != nullptr &&
                         layout.clusterEnds != nullptr;
    const bool isSound = isWhole && areBodiesValid(layout.bodies, header.bodyCount, skeleton) &&
                         areLegsValid(layout, header, skeleton) &&
                         std::count(layout.probabilities, layout.probabilities + probabilityCount, 0) == 0 &&
                         openVectors(cursor, header, layout);
    return isSound ? Status::Ok : Status::Malformed;
}

DatabaseHeader headerOf(const detail::DatabaseLayout& layout) noexcept {
    return layout.header == nullptr ? DatabaseHeader{} : load<DatabaseHeader>(layout.header);
}

} // namespace

Status MotionDatabase::open(const Pack& pack) noexcept {
    *this = MotionDatabase();
    Bytes bytes;
    if (const Status status = EntryList(pack, EntryKind::MotionDatabase).readOnlyEntry(bytes); status != Status::Ok)
        return status;
    detail::DatabaseLayout layout;
    if (const Status status = openLayout(bytes, pack.skeleton(), layout); status != Status::Ok)
        return status;
    pack_ = pack;
    layout_ = layout;
    return Status::Ok;
}

std::uint32_t MotionDatabase::motionCount() const noexcept {
    return EntryList(pack_, EntryKind::Motion).count();
}

std::string_view MotionDatabase::motionName(std::uint32_t index) const noexcept {
    return index < motionCount() ? EntryList(pack_, EntryKind::Motion).name(index) : std::string_view();
}

std::uint32_t MotionDatabase::motionSizeBytes(std::uint32_t index) const noexcept {
    return index < motionCount() ? EntryList(pack_, EntryKind::Motion).data(index).size : 0;
}

std::int32_t MotionDatabase::findMotion(std::string_view name) const noexcept {
    return EntryList(pack_, EntryKind::Motion).find(name);
}

Status MotionDatabase::openMotion(std::uint32_t index, Motion& motion) const noexcept {
    const EntryList motions(pack_, EntryKind::Motion);
    if (index >= motions.count())
        return Status::NoSuchClip;
    if (!motions.isIntact(index))
        return Status::ChecksumMismatch;
    const Bytes bytes = motions.data(index);
    return MotionAccess::open(*this, bytes.data, bytes.size, motion) ? Status::Ok : Status::Malformed;
}

Status MotionDatabase::openMotion(std::string_view name, Motion& motion) const noexcept {
    const std::int32_t index = findMotion(name);
    return index == notFound ? Status::NoSuchClip : openMotion(static_cast<std::uint32_t>(index), motion);
}

std::size_t MotionDatabase::cacheSizeBytes() const noexcept {
    return stateSizeBytes(headerOf(layout_), pack_.skeleton().boneCount());
}

std::uint32_t MotionDatabase::contactCount() const noexcept {
    return headerOf(layout_).legCount;
}

std::uint32_t MotionDatabase::contactBone(std::uint32_t contact) const noexcept {
    return load<Body>(layout_.bodies, load<Leg>(layout_.legs, contact).foot).bone;
}

std::uint32_t MotionDatabase::clusterCount() const noexcept {
    return headerOf(layout_).clusterCount;
}

} // namespace posepress::runtime
