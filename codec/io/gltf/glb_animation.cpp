#include "codec/io/gltf/glb_animation.h"

#include "codec/clip/track_samples.h"
#include "codec/io/gltf/glb_buffer.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

/// A key shows `frame`, except that stepped tracks show `steppedFrame`.
struct Key {
    float seconds;
    std::size_t frame;
    std::size_t steppedFrame;
};

enum class KeyPlan : std::uint8_t {
    Ends,
    EveryFrame,
    /// One channel holds all weights of a mesh, with one interpolation. If only some are stepped, it is linear and has
    /// a further key just before each frame, up to which those hold.
    EveryFrameAndBefore,
};

std::vector<Key> planKeys(const Clip& clip, KeyPlan plan) {
    std::vector<Key> keys;
    const std::size_t step = plan == KeyPlan::Ends ? std::max<std::size_t>(clip.frameCount - 1, 1) : 1;
    for (std::size_t frame = 0; frame < clip.frameCount; frame += step) {
        const auto seconds = static_cast<float>(clip.frameSeconds(frame));
        // Times must rise, but as floats the end can fall on the frame before it.
        if (!keys.empty() && keys.back().seconds >= seconds)
            keys.pop_back();
        const float justBefore = std::nextafter(seconds, 0.0F);
        if (plan == KeyPlan::EveryFrameAndBefore && !keys.empty() && keys.back().seconds < justBefore)
            keys.push_back({justBefore, frame, frame - 1});
        keys.push_back({seconds, frame, frame});
    }
    return keys;
}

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

class AnimationWriter {
public:
    AnimationWriter(tinygltf::Model& model, const Rig& rig, const Clip& clip) : model_(model), rig_(rig), clip_(clip) {}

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
        // An animation needs a channel, and has no other way to state its length.
        if (animation_.channels.empty())
            addChannel(0, {{Channel::Translation, 0}});
        animation_.name = clip_.name;
        model_.animations.push_back(std::move(animation_));
    }

private:
    [[nodiscard]] bool staysAt(Track track, const TrackValue& value) const {
        for (std::size_t frame = 0; frame < clip_.frameCount; ++frame)
            if (valueAt(clip_, track, frame) != value)
                return false;
        return true;
    }

    void addUnlessAtRest(int node, const std::vector<Track>& tracks) {
        if (!std::ranges::all_of(tracks, [&](Track track) { return staysAt(track, restValue(rig_, track)); }))
            addChannel(node, tracks);
    }

    void addChannel(int node, const std::vector<Track>& tracks) {
        std::vector<bool> stepped;
        bool hasSteps = false;
        bool hasSlopes = false;
        for (const Track track : tracks) {
            stepped.push_back(isStepped(clip_, track));
            if (!staysAt(track, valueAt(clip_, track, 0)))
                (stepped.back() ? hasSteps : hasSlopes) = true;
        }
        const KeyPlan plan = hasSteps && hasSlopes   ? KeyPlan::EveryFrameAndBefore
                             : hasSteps || hasSlopes ? KeyPlan::EveryFrame
                                                     : KeyPlan::Ends;
        const Timeline& timeline = timelineFor(plan);

        const Channel kind = tracks.front().channel;
        std::vector<float> values;
        for (const Key& key : timeline.keys) {
            for (std::size_t i = 0; i < tracks.size(); ++i) {
                const TrackValue value = valueAt(clip_, tracks[i], stepped[i] ? key.steppedFrame : key.frame);
                values.insert(values.end(), value.begin(), value.begin() + componentCount(kind));
            }
        }

        tinygltf::AnimationSampler sampler;
        sampler.input = timeline.accessor;
        sampler.output = addAccessor(model_, values, formatOf(kind).type, AccessorUse::KeyValues);
        sampler.interpolation = hasSteps && !hasSlopes ? "STEP" : "LINEAR";
        tinygltf::AnimationChannel channel;
        channel.sampler = addItem(animation_.samplers, std::move(sampler));
        channel.target_node = node;
        channel.target_path = formatOf(kind).path;
        animation_.channels.push_back(std::move(channel));
    }

    struct Timeline {
        std::vector<Key> keys;
        int accessor = -1;
    };

    const Timeline& timelineFor(KeyPlan plan) {
        Timeline& timeline = timelines_[plan];
        if (timeline.keys.empty()) {
            timeline.keys = planKeys(clip_, plan);
            std::vector<float> times(timeline.keys.size());
            std::ranges::transform(timeline.keys, times.begin(), &Key::seconds);
            timeline.accessor = addAccessor(model_, times, TINYGLTF_TYPE_SCALAR, AccessorUse::KeyTimes);
        }
        return timeline;
    }

    tinygltf::Model& model_;
    const Rig& rig_;
    const Clip& clip_;
    tinygltf::Animation animation_;
    std::map<KeyPlan, Timeline> timelines_;
};

} // namespace

void addAnimation(tinygltf::Model& model, const Rig& rig, const MorphsByNode& morphs, const Clip& clip) {
    AnimationWriter(model, rig, clip).write(morphs);
}

} // namespace posepress
