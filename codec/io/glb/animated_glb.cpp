#include "codec/io/glb/animated_glb.h"

#include "codec/clip/track_samples.h"
#include "codec/io/glb/key_accessors.h"
#include "codec/io/glb/other_channels.h"
#include "codec/io/glb/replace_animations.h"
#include "codec/io/glb/scene_glb.h"

#include <algorithm>

namespace posepress {
namespace {

void addMarks(const SourceClip& clip, Json& animation) {
    Json marks = Json::object();
    for (const auto& [name, seconds] : clip.events)
        marks["events"].push_back({{"name", name}, {"seconds", seconds}});
    if (clip.isLooping)
        marks["looping"] = true;
    if (clip.additive) {
        const std::optional<double> seconds = clip.additive->poseSeconds;
        marks["additive"] = {{"clip", clip.additive->clipName.empty() ? Json() : Json(clip.additive->clipName)},
                             {"seconds", seconds ? Json(*seconds) : Json()}};
    }
    if (marks.empty())
        return;
    Json& extras = animation["extras"];
    if (!extras.is_object() && !extras.is_null())
        extras = {{"value", extras}};
    extras.update(marks);
}

class GlbAnimator {
public:
    GlbAnimator(const GlbCharacter& character, std::span<const GlbAnimation> animations, GltfPacking packing)
        : character_(character), animations_(animations), file_(character.file), accessors_(file_, packing),
          others_(character, file_), own_(character.file.json.value("animations", Json::array())) {}

    AnimatedGlb write() && {
        const std::size_t accessorCount = file_.json["accessors"].size();
        const std::size_t viewCount = file_.views.size();
        findMovingChannels();
        addTimesLongestFirst();

        // Extensions may know an animation by its number, so the character's own keep their order.
        AnimatedGlb glb{{}, std::vector<std::size_t>(animations_.size())};
        Json written = Json::array();
        for (std::size_t index = 0; !animations_.empty() && index <= own_.size(); ++index) {
            for (std::size_t place = 0; place < animations_.size(); ++place) {
                if (animations_[place].origin.value_or(FileAnimation{own_.size()}).index != index)
                    continue;
                glb.places[place] = written.size();
                written.push_back(animationOf(animations_[place]));
            }
            const auto isDriven = [this](const Json& channel) { return character_.isDriven(channel); };
            if (index < own_.size() && std::ranges::none_of(own_[index].at("channels"), isDriven)) {
                otherChannelCount_ += own_[index]["channels"].size();
                written.push_back(own_[index]);
            }
        }
        accessors_.finish();
        replaceAnimations(file_, std::move(written), accessorCount, viewCount);
        glb.bytes = file_.bytes();
        glb.otherChannelCount = otherChannelCount_;
        return glb;
    }

private:
    static const FittedChannel* fittedOf(const GlbAnimation& animation, Track track) {
        const auto found = std::ranges::find(animation.channels, track, &FittedChannel::track);
        return found == animation.channels.end() ? nullptr : &*found;
    }

    void findMovingChannels() {
        moving_ = allChannels(character_.rig);
        std::erase_if(moving_, [this](Track track) {
            return std::ranges::none_of(animations_,
                                        [track](const GlbAnimation& each) { return fittedOf(each, track); });
        });
    }

    void addTimesLongestFirst() {
        std::vector<const std::vector<float>*> lists;
        for (const GlbAnimation& animation : animations_) {
            for (const FittedChannel& channel : animation.channels)
                lists.push_back(&channel.keys.timesSeconds);
        }
        std::ranges::stable_sort(lists, std::greater(), &std::vector<float>::size);
        for (const std::vector<float>* seconds : lists)
            accessors_.times(*seconds);
    }

    [[nodiscard]] std::size_t nodeOf(Track track) const {
        const Rig& rig = character_.rig;
        return character_.nodeOfBone[track.channel == Channel::Weight ? rig.morphs[track.target].bone : track.target];
    }

    [[nodiscard]] StoredKeys restKeys(Track channel) const {
        std::vector<float> values;
        for (const Track track : tracksOfChannel(character_.rig, channel)) {
            const TrackValue rest = restValue(character_.rig, track);
            values.insert(values.end(), rest.begin(), rest.begin() + componentCount(track.channel));
        }
        return {Interpolation::Linear, KeyNumbers::Floats, {0}, storeNumbers(values, {})};
    }

    [[nodiscard]] std::vector<FittedChannel> channelsOf(const GlbAnimation& animation) const {
        std::set<std::pair<std::size_t, std::string>> listed;
        for (const Json& channel : animation.origin ? own_.at(animation.origin->index).at("channels") : Json()) {
            if (character_.isDriven(channel))
                listed.emplace(channel["target"]["node"], channel["target"]["path"]);
        }
        std::vector<FittedChannel> channels;
        for (const Track track : moving_) {
            const bool isRootMotion = track.channel != Channel::Weight && track.target == character_.rootMotionBone;
            if (const FittedChannel* fitted = fittedOf(animation, track))
                channels.push_back(*fitted);
            else if (!animation.origin || isRootMotion || listed.contains({nodeOf(track), gltfPathOf(track.channel)}))
                channels.push_back({track, restKeys(track)});
        }
        // An animation needs a channel, and has no other way to state its length.
        if (channels.empty())
            channels.push_back({anyDrivenChannel(), restKeys(anyDrivenChannel())});
        const auto endSeconds = static_cast<float>(animation.source->durationSeconds);
        const auto endOf = [](const FittedChannel& channel) { return channel.keys.timesSeconds.back(); };
        if (StoredKeys& keys = std::ranges::max_element(channels, {}, endOf)->keys;
            keys.timesSeconds.back() < endSeconds) {
            keys.timesSeconds.push_back(endSeconds);
            const Bytes value = keys.bytes;
            keys.bytes.insert(keys.bytes.end(), value.begin(), value.end());
        }
        return channels;
    }

    [[nodiscard]] Track anyDrivenChannel() const {
        for (const Track track : allChannels(character_.rig)) {
            if ((track.channel == Channel::Weight ? character_.drivenMeshes : character_.drivenNodes)
                    .contains(nodeOf(track)))
                return track;
        }
        throw Error("none of its nodes has the name of a bone of the clips");
    }

    Json animationOf(const GlbAnimation& animation) {
        Json json = animation.origin ? own_.at(animation.origin->index) : Json::object();
        json.update({{"name", animation.source->name}, {"channels", Json::array()}, {"samplers", Json::array()}});
        // A sampler for each channel makes the channels of all animations the same text, which gzip rewards.
        for (const auto& [track, keys] : channelsOf(animation)) {
            const std::size_t node = nodeOf(track);
            // An animated node may have no matrix.
            if (track.channel != Channel::Weight && file_.json["nodes"][node].contains("matrix"))
                setNodeTransform(file_.json["nodes"][node], character_.rig.bones[track.target].rest);
            json["channels"].push_back({{"sampler", json["samplers"].size()},
                                        {"target", {{"node", node}, {"path", gltfPathOf(track.channel)}}}});
            const std::size_t width = componentCount(track.channel);
            Json sampler{{"input", accessors_.times(keys.timesSeconds)},
                         {"output", accessors_.values(keys, width == 1 ? "SCALAR" : "VEC" + std::to_string(width))}};
            if (keys.interpolation != Interpolation::Linear)
                sampler["interpolation"] = keys.interpolation == Interpolation::Step ? "STEP" : "CUBICSPLINE";
            json["samplers"].push_back(std::move(sampler));
        }
        const std::size_t drivenCount = json["channels"].size();
        if (animation.origin)
            others_.addTo(json, *animation.origin, *animation.source);
        otherChannelCount_ += json["channels"].size() - drivenCount;
        addMarks(*animation.source, json);
        return json;
    }

    const GlbCharacter& character_;
    std::span<const GlbAnimation> animations_;
    GlbFile file_;
    KeyAccessors accessors_;
    OtherChannels others_;
    /// The character's own animations.
    const Json own_;
    std::vector<Track> moving_;
    std::size_t otherChannelCount_ = 0;
};

} // namespace

AnimatedGlb writeAnimatedGlb(const GlbCharacter& character, std::span<const GlbAnimation> animations,
                             GltfPacking packing) {
    try {
        return GlbAnimator(character, animations, packing).write();
    } catch (const Json::exception& fault) {
        throw Error(std::string("a part of its JSON is not valid glTF: ") + fault.what());
    }
}

} // namespace posepress
