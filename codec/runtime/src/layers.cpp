#include "kernel.h"

namespace posepress::runtime {
namespace {

/// The layers of one call, and where they go.
class LayerStack {
public:
    LayerStack(const Skeleton& skeleton, const Layer* layers, std::uint32_t count, Decoder decoder) noexcept
        : skeleton_(skeleton), first_(layers), end_(layers + count), decoder_(decoder) {}

    bool fitsSkeleton() const noexcept {
        return std::all_of(first_, end_, [this](const Layer& layer) {
            if (layer.clip == nullptr)
                return layer.pose != nullptr || !(layer.weight > 0);
            return layer.clip->boneCount() == skeleton_.boneCount() &&
                   layer.clip->morphCount() == skeleton_.morphCount() &&
                   layer.clip->restPoseIndex() < skeleton_.restPoseCount();
        });
    }

    void blendBones(Transform* pose, Transform* scratch) const noexcept {
        const Layer* layer = nextBlending(first_);
        if (layer != end_ && layer->clip != nullptr && layer->mask == nullptr) {
            layer->clip->samplePose(layer->playhead, pose, decoder_);
            layer = nextBlending(layer + 1);
        } else {
            skeleton_.restPose(restPoseIndex(), pose);
        }
        const auto apply = [&](const Layer* each, bool normalizes) {
            if (each->clip != nullptr)
                each->clip->samplePose(each->playhead, scratch, decoder_);
            format::kernelFor(decoder_).blend({first_, each, normalizes}, each->clip != nullptr ? scratch : each->pose,
                                              skeleton_.boneCount(), pose);
        };
        while (layer != end_) {
            const Layer* next = nextBlending(layer + 1);
            apply(layer, next == end_);
            layer = next;
        }
        for (layer = first_; layer != end_; ++layer) {
            if (layer->weight > 0 && layer->mode != LayerMode::Blend)
                apply(layer, true);
        }
    }

    void blendMorphs(float* weights, float* scratch) const noexcept {
        skeleton_.restWeights(restPoseIndex(), weights);
        for (const bool blends : {true, false}) {
            for (const Layer* layer = first_; layer != end_; ++layer) {
                if (!hasMorphs(*layer) || (layer->mode == LayerMode::Blend) != blends)
                    continue;
                if (layer->clip != nullptr)
                    layer->clip->sampleWeights(layer->playhead, scratch, decoder_);
                const float* added = layer->clip != nullptr ? scratch : layer->weights;
                for (std::uint32_t morph = 0; morph < skeleton_.morphCount(); ++morph) {
                    const float share = shareOfMorph(layer, morph);
                    const float kept = layer->mode == LayerMode::Additive ? 1 : 1 - share;
                    weights[morph] = weights[morph] * kept + added[morph] * share;
                }
            }
        }
    }

private:
    const Layer* nextBlending(const Layer* layer) const noexcept {
        while (layer != end_ && !(layer->weight > 0 && layer->mode == LayerMode::Blend))
            ++layer;
        return layer;
    }

    /// An additive clip's rest pose is no pose of the character.
    std::uint32_t restPoseIndex() const noexcept {
        const Layer* layer = std::find_if(
            first_, end_, [](const Layer& each) { return each.clip != nullptr && each.mode != LayerMode::Additive; });
        return layer == end_ ? 0 : layer->clip->restPoseIndex();
    }

    static bool hasMorphs(const Layer& layer) noexcept {
        return layer.weight > 0 && (layer.clip != nullptr || layer.weights != nullptr);
    }

    /// A mean is built up as it goes: each layer takes its share of all the weight so far.
    float shareOfMorph(const Layer* layer, std::uint32_t morph) const noexcept {
        const auto weightOf = [morph](const Layer& each) {
            return each.morphMask == nullptr ? each.weight : each.weight * each.morphMask[morph];
        };
        const float own = weightOf(*layer);
        if (layer->mode != LayerMode::Blend)
            return layer->mode == LayerMode::Override ? std::min(own, 1.0F) : own;
        float total = own;
        for (const Layer* before = first_; before != layer; ++before)
            total += before->mode == LayerMode::Blend && hasMorphs(*before) ? weightOf(*before) : 0;
        return total > 0 ? own / total : 0;
    }

    const Skeleton& skeleton_;
    const Layer* first_;
    const Layer* end_;
    Decoder decoder_;
};

} // namespace

bool blendLayers(const Skeleton& skeleton, const Layer* layers, std::uint32_t layerCount, PoseBuffer pose,
                 PoseBuffer scratch, Decoder decoder) noexcept {
    const LayerStack stack(skeleton, layers, layerCount, decoder);
    if (!stack.fitsSkeleton())
        return false;
    stack.blendBones(pose.local, scratch.local);
    if (pose.weights != nullptr && skeleton.morphCount() > 0)
        stack.blendMorphs(pose.weights, scratch.weights);
    return true;
}

void setBranch(const Skeleton& skeleton, std::uint32_t bone, float value, float* mask) noexcept {
    for (std::uint32_t other = bone; other < skeleton.boneCount(); ++other) {
        if (other == bone || skeleton.isBelow(other, bone))
            mask[other] = value;
    }
}

} // namespace posepress::runtime
