#include "kernel.h"

#include <algorithm>
#include <utility>

namespace posepress::runtime {

using namespace format::cutout;

namespace {

template <typename Level>
void blendLevel(Level& level, Level target, float share) noexcept {
    level = static_cast<Level>(std::lround(static_cast<float>(level) + static_cast<float>(target - level) * share));
}

/// A slot that shows what its display stands for does so in this frame's skins. An image set by code is taken as it is.
void takeSlots(const RigData& rig, const FrameMemory& frame, const FrameMemory& target) noexcept {
    std::copy_n(target.slotRow, 2 * rig.slotCount, frame.slotRow);
    for (std::uint32_t slot = 0; rig.skinCount > 0 && slot < rig.slotCount; ++slot) {
        const std::uint16_t display = frame.displays[slot] = target.displays[slot];
        if (display != noImage && target.slotRow[slot] == target.wardrobe[display])
            frame.slotRow[slot] = frame.wardrobe[display];
    }
}

} // namespace

void format::cutout::blendPoses(const RigData& rig, const PoseMemory& pose, const PoseMemory& target,
                                float share) noexcept {
    constexpr float turn = 6.28318531F;
    const std::uint32_t angleCount = 2 * rig.groups[Angles].stride;
    for (std::uint32_t value = 0; value < rig.groups[Colours].first; ++value) {
        const float change = target.values[value] - pose.values[value];
        pose.values[value] += (value < angleCount ? change - turn * std::floor(change / turn + 0.5F) : change) * share;
    }
    for (std::uint32_t offset = 0; offset < rig.offsetCount; ++offset)
        pose.frame.offsets[offset] += (target.frame.offsets[offset] - pose.frame.offsets[offset]) * share;
    for (std::uint32_t slot = 0; slot < rig.slotCount; ++slot) {
        SlotColour& colour = pose.frame.colours[slot];
        for (std::uint32_t component = 0; component < 4; ++component) {
            blendLevel(colour.multiply[component], target.frame.colours[slot].multiply[component], share);
            blendLevel(colour.add[component], target.frame.colours[slot].add[component], share);
        }
    }
    if (share >= 0.5F && &target != &pose)
        takeSlots(rig, pose.frame, target.frame);
}

std::string_view CutoutAnimation::name() const noexcept {
    return data_->name;
}

double CutoutAnimation::durationSeconds() const noexcept {
    return data_->durationSeconds;
}

float CutoutAnimation::framesPerSecond() const noexcept {
    return data_->framesPerSecond;
}

Playback CutoutAnimation::playback() const noexcept {
    return data_->playback;
}

std::uint32_t CutoutAnimation::packedBytes() const noexcept {
    return data_->packedBytes;
}

std::uint32_t CutoutAnimation::keyPoseCount() const noexcept {
    return data_->poseCount;
}

float CutoutAnimation::keyPoseFrame(std::uint32_t keyPose) const noexcept {
    return data_->frames[std::min(keyPose, data_->poseCount - 1)];
}

Playhead CutoutAnimation::locate(double seconds, Playback playback) const noexcept {
    return format::cutout::locate(*data_, seconds, playback);
}

bool CutoutAnimation::samplePose(Playhead playhead, CutoutPose& pose) const noexcept {
    if (pose.rig_ != data_->rig)
        return false;
    sampleAnimation(*data_, playhead, *pose.pose_);
    return true;
}

bool CutoutPose::create(const CutoutRig& rig, const Allocator& allocator) noexcept {
    const RigData& data = *rig.data_;
    if (data.boneCount == 0)
        return false;
    detail::Blocks memory(allocator);
    auto* pose = addArray<PoseMemory>(memory, 1);
    auto* values = addArray<float>(memory, data.valueCount + data.scratchCount());
    void* frame = memory.add(FrameMemory::sizeBytes(data));
    if (!pose || !values || !frame)
        return false;
    *pose = {FrameMemory::at(frame, data), values, values + data.valueCount};
    std::copy_n(data.restValues, data.valueCount, values);
    startFrame(data, pose->frame);
    format::kernelFor(Decoder::Fastest).solveRig(data, values, pose->scratch, pose->frame.bones);
    memory_ = std::move(memory);
    rig_ = &data;
    pose_ = pose;
    return true;
}

float* CutoutPose::values(BoneValue value) noexcept {
    return const_cast<float*>(std::as_const(*this).values(value));
}

const float* CutoutPose::values(BoneValue value) const noexcept {
    auto channel = static_cast<std::uint32_t>(value);
    std::uint32_t group = 0;
    while (channel >= channelCounts[group])
        channel -= channelCounts[group++];
    return pose_->values + rig_->groups[group].first + channel * rig_->groups[group].stride;
}

std::uint16_t* CutoutPose::images() noexcept {
    return pose_->frame.slotRow;
}

SlotColour* CutoutPose::colours() noexcept {
    return pose_->frame.colours;
}

bool CutoutPose::setSkin(std::uint32_t skin) noexcept {
    return wearSkin(*rig_, skin, Dressing::Instead, pose_->frame);
}

bool CutoutPose::addSkin(std::uint32_t skin) noexcept {
    return wearSkin(*rig_, skin, Dressing::Over, pose_->frame);
}

bool CutoutPose::blendTowards(const CutoutPose& other, float share) noexcept {
    if (other.rig_ != rig_)
        return false;
    blendPoses(*rig_, *pose_, *other.pose_, share > 0 ? std::min(share, 1.0F) : 0);
    return true;
}

CutoutFrame CutoutPose::solve() noexcept {
    format::kernelFor(Decoder::Fastest).solveRig(*rig_, pose_->values, pose_->scratch, pose_->frame.bones);
    return pose_->frame.view(*rig_);
}

} // namespace posepress::runtime
