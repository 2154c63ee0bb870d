#include "cutout_entry.h"
#include "cutout_hierarchy.h"

#include <algorithm>
#include <utility>

namespace posepress::runtime {

using namespace format;
using namespace format::cutout;

namespace {

constexpr RigData emptyRig;

bool hasValidRecords(const RigEntry& entry) noexcept {
    const RigHeader& header = entry.header;
    const std::uint32_t choiceCount =
        (header.features & HasSkins) != 0 ? entry.skins.header.displayCount : header.imageCount;
    bool isValid = true;
    for (std::uint32_t index = 0; index < header.boneCount; ++index) {
        const auto bone = load<BoneRecord>(entry.bones, index);
        isValid &= bone.flags <= AllBoneFlags;
        isValid &= bone.parent == rootParent ? bone.flags == IsRoot : bone.parent < index;
    }
    for (std::uint32_t index = 0; index < header.slotCount; ++index) {
        const auto slot = load<SlotRecord>(entry.slots, index);
        isValid &= slot.bone < header.boneCount && (slot.image < choiceCount || slot.image == noImage) &&
                   slot.blend <= static_cast<std::uint16_t>(SlotBlend::Screen);
    }
    for (std::uint32_t index = 0; index < header.imageCount; ++index) {
        const auto image = load<ImageRecord>(entry.images, index);
        isValid &= image.slot < header.slotCount && image.page < header.pageCount;
    }
    for (std::uint32_t index = 0; index < header.markerCount; ++index) {
        const auto marker = load<MarkerRecord>(entry.markers, index);
        isValid &= marker.bone < header.boneCount && marker.kind <= static_cast<std::uint16_t>(MarkerKind::Tracking);
    }
    return isValid;
}

Status readEntry(Bytes bytes, RigEntry& entry) noexcept {
    Cursor cursor(bytes.data, bytes.size);
    RigHeader& header = entry.header;
    if (!cursor.read(header))
        return Status::Malformed;
    if (header.features > AllRigFeatures)
        return Status::NewerVersion;
    entry.bones = cursor.take(header.boneCount * sizeof(BoneRecord));
    entry.slots = cursor.take(header.slotCount * sizeof(SlotRecord));
    entry.images = cursor.take(header.imageCount * sizeof(ImageRecord));
    entry.markers = cursor.take(header.markerCount * sizeof(MarkerRecord));
    if (((header.features & HasMeshes) != 0 && !readMeshes(cursor, entry)) ||
        ((header.features & HasSkins) != 0 && !readSkins(cursor, entry)))
        return Status::Malformed;
    const std::uint32_t nameCount = entry.firstSkinName() + entry.skins.header.skinCount;
    entry.nameEnds = cursor.take(nameCount * sizeof(std::uint32_t));
    entry.names = {reinterpret_cast<const char*>(cursor.next()), static_cast<std::size_t>(cursor.left())};
    if (!entry.bones || !entry.slots || !entry.images || !entry.markers || !entry.nameEnds || header.boneCount == 0 ||
        header.boneCount > maxBones || header.slotCount > maxSlots || !hasValidRecords(entry))
        return Status::Malformed;

    std::uint32_t start = 0;
    for (std::uint32_t index = 0; index < nameCount; ++index) {
        const auto end = load<std::uint32_t>(entry.nameEnds, index);
        if (std::exchange(start, end) > end)
            return Status::Malformed;
    }
    return start == entry.names.size() ? Status::Ok : Status::Malformed;
}

void layOutGroups(const RigEntry& entry, RigData& rig) noexcept {
    std::uint32_t rootCount = 0;
    for (std::uint32_t index = 0; index < rig.boneCount; ++index)
        rootCount += load<BoneRecord>(entry.bones, index).flags & IsRoot;
    const std::uint32_t laneCounts[groupCount] = {rig.boneCount, rig.boneCount, rootCount, rig.slotCount};
    for (std::uint32_t group = 0; group < groupCount; ++group) {
        const std::uint32_t stride = roundUp(laneCounts[group], blockLanes);
        rig.groups[group] = {laneCounts[group], stride, rig.valueCount,
                             roundUp(stride * channelCounts[group], blockValues)};
        rig.valueCount += rig.groups[group].size;
        rig.laneCount += laneCounts[group];
    }
    rig.firstCursor = rig.valueCount;
    // At least one block, since the hierarchy loads a little past the positions.
    rig.valueCount += roundUp(entry.meshes.header.meshCount + 1, blockValues);
}

float& valueOf(float* values, const GroupLayout& group, std::uint32_t channel, std::uint32_t lane) noexcept {
    return values[group.first + channel * group.stride + lane];
}

/// Once all joints are there, and in the order of the bones.
void linkJoints(const RigData& rig, Joint* joints) noexcept {
    const auto world = static_cast<std::uint16_t>(HierarchyMemory::worldIndex(rig));
    for (Joint* joint = joints; joint != joints + rig.boneCount; ++joint) {
        const bool turns = (joint->flags & InheritsRotation) != 0, scales = (joint->flags & InheritsScale) != 0;
        const std::size_t source = turns || scales ? joint->parent : world;
        joint->inherited = static_cast<std::uint16_t>(source * HierarchyMemory::floatsOfAxes + (scales ? 0 : 4));
        joint->carrier = (joint->flags & InheritsTranslation) != 0 ? joint->parent : world;
        const std::int32_t root = rig.bones[joint->bone].root;
        joint->place = root == notFound ? joint->bone : static_cast<std::uint16_t>(world + root);
        if (turns == scales)
            continue;
        joint->irregularity = scales ? Joint::Always : Joint::IfMirrored;
        joints[joint->parent].isFollowed = true;
        // A scale above the parent would stretch its heading.
        if ((joints[joint->parent].flags & InheritsScale) != 0)
            joints[joint->parent].irregularity = Joint::Always;
    }
}

/// Stable, which std::sort is not, and without the memory that std::stable_sort would allocate.
void sortByDepth(Joint* joints, std::uint32_t count) noexcept {
    for (std::uint32_t sorted = 1; sorted < count; ++sorted) {
        for (std::uint32_t at = sorted; at > 0 && joints[at].depth < joints[at - 1].depth; --at)
            std::swap(joints[at], joints[at - 1]);
    }
}

bool unpackBones(const RigEntry& entry, RigData& rig, float* rest, detail::Blocks& memory) noexcept {
    const std::uint32_t paddedCount = HierarchyMemory::worldIndex(rig);
    auto* bones = addArray<CutoutBone>(memory, rig.boneCount);
    auto* joints = addArray<Joint>(memory, rig.boneCount);
    auto* bearings = addArray<float>(memory, 2 * paddedCount);
    auto* rootBones = addArray<std::uint16_t>(memory, rig.groups[Positions].stride);
    if (!bones || !joints || !bearings || !rootBones)
        return false;
    std::fill_n(rootBones, rig.groups[Positions].stride, static_cast<std::uint16_t>(paddedCount));
    std::uint32_t rootCount = 0;
    for (std::uint32_t index = 0; index < rig.boneCount; ++index) {
        const auto record = load<BoneRecord>(entry.bones, index);
        bones[index] = {entry.name(index), record.parent == rootParent ? notFound : record.parent, notFound,
                        record.tipPx};
        Joint& joint = joints[index] = {static_cast<std::uint16_t>(index), record.parent, record.flags};
        if (record.parent != rootParent)
            joint.depth = static_cast<std::uint16_t>(joints[record.parent].depth + 1);
        valueOf(rest, rig.groups[Angles], 0, index) = record.angle;
        valueOf(rest, rig.groups[Angles], 1, index) = record.skew;
        valueOf(rest, rig.groups[Scales], 0, index) = record.scaleX;
        valueOf(rest, rig.groups[Scales], 1, index) = record.scaleY;
        bearings[index] = 1;
        if ((record.flags & IsRoot) != 0) {
            valueOf(rest, rig.groups[Positions], 0, rootCount) = record.x;
            valueOf(rest, rig.groups[Positions], 1, rootCount) = record.y;
            rootBones[rootCount] = joint.bone;
            bones[index].root = static_cast<std::int32_t>(rootCount++);
        } else if (const float length = restLength(record.x, record.y); length > 0) {
            valueOf(rest, rig.groups[Angles], 2, index) = length;
            bearings[index] = record.x / length;
            bearings[paddedCount + index] = record.y / length;
        }
    }
    rig.bones = bones;
    rig.bearings = bearings;
    linkJoints(rig, joints);
    for (std::uint32_t index = 0; index < rig.boneCount; ++index)
        rig.irregularities |= joints[index].irregularity;
    sortByDepth(joints, rig.boneCount);
    rig.joints = joints;
    rig.rootBones = rootBones;
    rig.isSolvedInCrowds = CrowdMemory::suits(rig);
    return true;
}

bool unpackSlots(const RigEntry& entry, RigData& rig, float* rest, detail::Blocks& memory) noexcept {
    auto* slots = addArray<CutoutSlot>(memory, rig.slotCount);
    auto* colours = addArray<SlotColour>(memory, rig.slotCount);
    auto* row = addArray<std::uint16_t>(memory, 2 * rig.slotCount);
    if (!slots || !colours || !row)
        return false;
    for (std::uint32_t index = 0; index < rig.slotCount; ++index) {
        const auto record = load<SlotRecord>(entry.slots, index);
        slots[index] = {entry.name(rig.boneCount + index), record.bone, static_cast<SlotBlend>(record.blend)};
        colours[index] = record.colour;
        row[index] = record.image;
        row[rig.slotCount + index] = static_cast<std::uint16_t>(index);
        for (std::uint32_t channel = 0; channel < channelCounts[Colours]; ++channel)
            valueOf(rest, rig.groups[Colours], channel, index) = colourChannel(record.colour, channel);
    }
    rig.slots = slots;
    rig.restColours = colours;
    rig.restSlotRow = row;
    return true;
}

bool unpackImagesAndMarkers(const RigEntry& entry, RigData& rig, detail::Blocks& memory) noexcept {
    auto* images = addArray<CutoutImage>(memory, rig.imageCount);
    auto* markers = addArray<NamedMarker>(memory, rig.markerCount);
    auto* pages = addArray<std::string_view>(memory, rig.pageCount);
    if (!images || !markers || !pages)
        return false;
    std::uint32_t name = rig.boneCount + rig.slotCount;
    for (std::uint32_t index = 0; index < rig.imageCount; ++index) {
        const auto [slot, page, x, y, width, height, toBone] = load<ImageRecord>(entry.images, index);
        images[index] = {entry.name(name++), slot, page, x, y, width, height, toBone};
    }
    for (std::uint32_t index = 0; index < rig.markerCount; ++index) {
        const auto [bone, kind, offset] = load<MarkerRecord>(entry.markers, index);
        markers[index] = {entry.name(name++), {bone, static_cast<MarkerKind>(kind), fromPlane(offset)}};
    }
    for (std::uint32_t index = 0; index < rig.pageCount; ++index)
        pages[index] = entry.name(name++);
    rig.images = images;
    rig.markers = markers;
    rig.pages = pages;
    return (entry.header.features & HasMeshes) == 0 || unpackMeshes(entry, rig, images, memory);
}

bool unpackRig(RigEntry entry, RigData& rig, detail::Blocks& memory) noexcept {
    rig.boneCount = entry.header.boneCount;
    rig.slotCount = entry.header.slotCount;
    rig.imageCount = entry.header.imageCount;
    rig.markerCount = entry.header.markerCount;
    rig.pageCount = entry.header.pageCount;
    layOutGroups(entry, rig);
    auto* rest = addArray<float>(memory, rig.valueCount);
    rig.restValues = rest;
    return rest != nullptr && copyText(entry.names, memory, entry.names) && unpackBones(entry, rig, rest, memory) &&
           unpackSlots(entry, rig, rest, memory) && unpackImagesAndMarkers(entry, rig, memory) &&
           unpackSkins(entry, rig, memory);
}

template <typename Named>
std::int32_t findNamed(const Named* all, std::uint32_t count, std::string_view name) noexcept {
    for (std::uint32_t index = 0; index < count; ++index) {
        if (all[index].name == name)
            return static_cast<std::int32_t>(index);
    }
    return notFound;
}

} // namespace

CutoutRig::CutoutRig() noexcept : data_(&emptyRig) {}

CutoutRig::CutoutRig(CutoutRig&& other) noexcept
    : memory_(std::move(other.memory_)), data_(std::exchange(other.data_, &emptyRig)) {}

CutoutRig& CutoutRig::operator=(CutoutRig&& other) noexcept {
    memory_ = std::move(other.memory_);
    data_ = std::exchange(other.data_, &emptyRig);
    return *this;
}

LoadStatus CutoutRig::open(const Pack& pack, const Allocator& allocator) noexcept {
    const EntryList rigs(pack, EntryKind::CutoutRig);
    const EntryList entries(pack, EntryKind::CutoutAnimation);
    Bytes bytes;
    RigEntry entry;
    if (const Status status = rigs.readOnlyEntry(bytes); status != Status::Ok)
        return status;
    if (const Status status = readEntry(bytes, entry); status != Status::Ok)
        return status;

    detail::Blocks memory(allocator);
    auto* rig = addArray<RigData>(memory, 1);
    auto* animations = addArray<CutoutAnimation>(memory, entries.count());
    auto* data = addArray<AnimationData>(memory, entries.count());
    if (!rig || !animations || !data || !copyText(rigs.name(0), memory, rig->name) || !unpackRig(entry, *rig, memory) ||
        !findDrawLimits(*rig, allocator))
        return LoadFailure::OutOfMemory;
    for (std::uint32_t index = 0; index < entries.count(); ++index) {
        if (!entries.isIntact(index))
            return Status::ChecksumMismatch;
        if (const LoadStatus status = unpackAnimation(entries.data(index), *rig, data[index], memory, allocator);
            !status)
            return status;
        if (!copyText(entries.name(index), memory, data[index].name))
            return LoadFailure::OutOfMemory;
        animations[index].data_ = &data[index];
    }
    rig->animationCount = entries.count();
    rig->animations = animations;
    if (const EntryList events(pack, EntryKind::CutoutEvents); events.count() > 0) {
        if (const Status status = events.readOnlyEntry(bytes); status != Status::Ok)
            return status;
        if (const LoadStatus status = unpackEvents(bytes, *rig, data, memory); !status)
            return status;
    }
    memory_ = std::move(memory);
    data_ = rig;
    return {};
}

std::string_view CutoutRig::name() const noexcept {
    return data_->name;
}

std::uint32_t CutoutRig::boneCount() const noexcept {
    return data_->boneCount;
}

std::uint32_t CutoutRig::rootCount() const noexcept {
    return data_->groups[Positions].laneCount;
}

const CutoutBone& CutoutRig::bone(std::uint32_t index) const noexcept {
    return data_->bones[index];
}

std::int32_t CutoutRig::findBone(std::string_view name) const noexcept {
    return findNamed(data_->bones, data_->boneCount, name);
}

std::uint32_t CutoutRig::slotCount() const noexcept {
    return data_->slotCount;
}

const CutoutSlot& CutoutRig::slot(std::uint32_t index) const noexcept {
    return data_->slots[index];
}

std::int32_t CutoutRig::findSlot(std::string_view name) const noexcept {
    return findNamed(data_->slots, data_->slotCount, name);
}

std::uint32_t CutoutRig::imageCount() const noexcept {
    return data_->imageCount;
}

const CutoutImage& CutoutRig::image(std::uint32_t index) const noexcept {
    return data_->images[index];
}

std::uint32_t CutoutRig::pageCount() const noexcept {
    return data_->pageCount;
}

std::string_view CutoutRig::pageName(std::uint32_t index) const noexcept {
    return data_->pages[index];
}

bool CutoutRig::isPagePremultiplied(std::uint32_t index) const noexcept {
    return data_->arePagesPremultiplied != nullptr && data_->arePagesPremultiplied[index] != 0;
}

std::uint32_t CutoutRig::skinCount() const noexcept {
    return data_->skinCount;
}

std::string_view CutoutRig::skinName(std::uint32_t index) const noexcept {
    return data_->skins[index].name;
}

std::int32_t CutoutRig::findSkin(std::string_view name) const noexcept {
    return findNamed(data_->skins, data_->skinCount, name);
}

bool CutoutRig::isSkinWorn(std::uint32_t index) const noexcept {
    return data_->skins[index].isWorn;
}

std::uint32_t CutoutRig::markerCount() const noexcept {
    return data_->markerCount;
}

const Marker& CutoutRig::marker(std::uint32_t index) const noexcept {
    return data_->markers[index].marker;
}

std::string_view CutoutRig::markerName(std::uint32_t index) const noexcept {
    return data_->markers[index].name;
}

const Marker* CutoutRig::findMarker(std::string_view name) const noexcept {
    const std::int32_t index = findNamed(data_->markers, data_->markerCount, name);
    return index == notFound ? nullptr : &data_->markers[index].marker;
}

std::uint32_t CutoutRig::animationCount() const noexcept {
    return data_->animationCount;
}

const CutoutAnimation& CutoutRig::animation(std::uint32_t index) const noexcept {
    return data_->animations[index];
}

const CutoutAnimation* CutoutRig::findAnimation(std::string_view name) const noexcept {
    for (std::uint32_t index = 0; index < data_->animationCount; ++index) {
        if (data_->animations[index].name() == name)
            return &data_->animations[index];
    }
    return nullptr;
}

} // namespace posepress::runtime
