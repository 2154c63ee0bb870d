#include "codec/io/gltf/glb_animation.h"

#include "codec/clip/root_path.h"
#include "codec/clip/track_samples.h"
#include "codec/io/gltf/glb_buffer.h"
#include "codec/io/text.h"
#include "codec/skeletal/gltf/channel_keys.h"

#include <algorithm>

namespace posepress {
namespace {

struct ChannelFormat {
    const char* path;
    int type;
};

ChannelFormat formatOf(Channel channel) {
    if (channel == Channel::Rotation)
        return {"rotation", TINYGLTF_TYPE_VEC4};
    if (channel == Channel::Weight)
        return {"weights", TINYGLTF_TYPE_SCALAR};
    return {channel == Channel::Scale ? "scale" : "translation", TINYGLTF_TYPE_VEC3};
}

constexpr const char* rootMotionNodeName = "posepress_root_motion";

/// The scene's first node holds all bones. This puts another above it, once.
int rootMotionNode(tinygltf::Model& model, const Rig& rig) {
    int& top = model.scenes.front().nodes.front();
    if (const auto index = static_cast<std::size_t>(top);
        index < rig.bones.size() || model.nodes[index].name != rootMotionNodeName) {
        tinygltf::Node node;
        node.name = rootMotionNodeName;
        node.children = {top};
        top = addItem(model.nodes, std::move(node));
    }
    return top;
}

Curve rootMotionCurve(std::span<const RootKey> keys, Channel channel) {
    Curve curve{{channel, 0}, Interpolation::Linear, {}, {}};
    for (const RootKey& key : keys) {
        const TrackValue value = channelOf(toTransform(key), channel);
        curve.timesSeconds.push_back(key.seconds);
        curve.values.insert(curve.values.end(), value.begin(), value.begin() + componentCount(channel));
    }
    return curve;
}

tinygltf::Value extrasOf(std::span<const ClipEvent> events) {
    using tinygltf::Value;
    Value::Array list;
    for (const auto& [name, seconds] : events)
        list.emplace_back(Value::Object{{"name", Value(name)}, {"seconds", Value(seconds)}});
    return Value(Value::Object{{"events", Value(std::move(list))}});
}

class AnimationWriter {
public:
    AnimationWriter(tinygltf::Model& model, const Rig& rig, const UnpackedClip& clip)
        : model_(model), rig_(rig), clip_(clip.frames), keyedCurves_(clip.keyedCurves), rootMotion_(clip.rootMotion) {
        if (!clip.events.empty())
            animation_.extras = extrasOf(clip.events);
    }

    void write(const MorphsByNode& morphs) && {
        for (const Track track : allTracks(rig_))
            if (track.channel != Channel::Weight)
                addUnlessAtRest(static_cast<int>(track.target), {track});
        for (const auto& [node, targets] : morphs) {
            std::vector<Track> weights;
            for (const std::size_t target : targets)
                weights.push_back({Channel::Weight, target});
            addUnlessAtRest(node, weights);
        }
        if (!rootMotion_.empty()) {
            for (const Channel channel : {Channel::Rotation, Channel::Translation})
                addChannel(rootMotionNode(model_, rig_), {rootMotionCurve(rootMotion_, channel)});
        }
        // An animation needs a channel, and has no other way to state its length.
        if (animation_.channels.empty())
            addChannel(0, {curveOf({Channel::Translation, 0})});
        animation_.name = clip_.name;
        model_.animations.push_back(std::move(animation_));
    }

private:
    /// Frames that never change give one key.
    [[nodiscard]] Curve curveOf(Track track) const {
        if (const auto keyed = std::ranges::find(keyedCurves_, track, &Curve::track); keyed != keyedCurves_.end())
            return *keyed;
        std::vector<TrackValue> samples = samplesOf(clip_, track);
        if (std::ranges::adjacent_find(samples, std::not_equal_to()) == samples.end())
            samples.resize(1);
        Curve curve{track, isStepped(clip_, track) ? Interpolation::Step : Interpolation::Linear, {}, {}};
        for (std::size_t frame = 0; frame < samples.size(); ++frame) {
            curve.timesSeconds.push_back(clip_.frameSeconds(frame));
            curve.values.insert(curve.values.end(), samples[frame].begin(),
                                samples[frame].begin() + componentCount(track.channel));
        }
        return curve;
    }

    void addUnlessAtRest(int node, const std::vector<Track>& tracks) {
        std::vector<Curve> curves(tracks.size());
        std::ranges::transform(tracks, curves.begin(), [this](Track track) { return curveOf(track); });
        const auto isAtRest = [this](const Curve& curve) {
            const TrackValue rest = restValue(rig_, curve.track);
            return std::ranges::equal(curve.values, std::span(rest).first(componentCount(curve.track.channel)));
        };
        if (!std::ranges::all_of(curves, isAtRest))
            addChannel(node, curves);
    }

    void addChannel(int node, const std::vector<Curve>& curves) {
        const Channel kind = curves.front().track.channel;
        ChannelKeys keys = channelKeysOf(curves, clip_.durationSeconds());
        const auto [times, isNew] = accessorsOfTimes_.try_emplace(std::move(keys.timesSeconds));
        if (isNew)
            times->second = addAccessor(model_, times->first, TINYGLTF_TYPE_SCALAR, AccessorUse::KeyTimes);

        tinygltf::AnimationSampler sampler;
        sampler.input = times->second;
        sampler.output = addAccessor(model_, keys.values, formatOf(kind).type, AccessorUse::KeyValues);
        sampler.interpolation = keys.interpolation == Interpolation::Cubic  ? "CUBICSPLINE"
                                : keys.interpolation == Interpolation::Step ? "STEP"
                                                                            : "LINEAR";
        tinygltf::AnimationChannel channel;
        channel.sampler = addItem(animation_.samplers, std::move(sampler));
        channel.target_node = node;
        channel.target_path = formatOf(kind).path;
        animation_.channels.push_back(std::move(channel));
    }

    tinygltf::Model& model_;
    const Rig& rig_;
    const Clip& clip_;
    std::span<const Curve> keyedCurves_;
    std::span<const RootKey> rootMotion_;
    tinygltf::Animation animation_;
    std::map<std::vector<float>, int> accessorsOfTimes_;
};

} // namespace

void addAnimation(tinygltf::Model& model, const Rig& rig, const MorphsByNode& morphs, const UnpackedClip& clip) {
    AnimationWriter(model, rig, clip).write(morphs);
}

} // namespace posepress
