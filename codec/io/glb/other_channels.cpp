#include "codec/io/glb/other_channels.h"

#include "codec/clip/curve_edits.h"
#include "codec/skeletal/gltf/channel_keys.h"

#include <algorithm>

namespace posepress {

void OtherChannels::addTo(Json& animation, const FileAnimation& origin, const SourceClip& clip) {
    const Json& own = character_.file.json.at("animations").at(origin.index);
    for (Json channel : own.at("channels")) {
        if (character_.isDriven(channel))
            continue;
        const Json& sampler = own.at("samplers").at(channel.at("sampler").get<std::size_t>());
        channel["sampler"] = animation["samplers"].size();
        animation["samplers"].push_back(
            origin.cutFromSeconds ? cutSampler(sampler, channel, *origin.cutFromSeconds, clip) : sampler);
        animation["channels"].push_back(std::move(channel));
    }
}

Json OtherChannels::cutSampler(Json sampler, const Json& channel, double fromSeconds, const SourceClip& clip) {
    if (!accessors_) {
        bytes_ = character_.file.bytes();
        accessors_.emplace(document_.emplace(SourceFile{character_.path, bytes_}));
    }
    const Json& given = character_.file.json.at("accessors").at(sampler.at("output").get<std::size_t>());
    const std::string type = given.at("type");
    const std::size_t width = type.starts_with("VEC") ? static_cast<std::size_t>(type.back() - '0') : 1;
    constexpr std::array names{"LINEAR", "STEP", "CUBICSPLINE"};
    const auto named = std::ranges::find(names, sampler.value("interpolation", "LINEAR")) - names.begin();
    const ChannelKeys whole{static_cast<Interpolation>(named % 3), accessors_->floats(sampler.at("input"), 1),
                            accessors_->floats(sampler.at("output"), width)};
    const std::size_t slotCount = whole.timesSeconds.size() * (whole.interpolation == Interpolation::Cubic ? 3 : 1);
    if (whole.values.empty() || slotCount == 0 || whole.values.size() % slotCount != 0 ||
        !std::ranges::is_sorted(whole.timesSeconds))
        throw Error("a channel that moves no bone has damaged keys, so it cannot be cut");

    const Json target = channel.value("target", Json::object());
    const std::string pointer = target.value("/extensions/KHR_animation_pointer/pointer"_json_pointer, "");
    const bool isRotation = width == 4 && (target.value("path", "") == "rotation" || pointer.ends_with("/rotation"));
    const std::vector<Track> tracks(isRotation ? 1 : whole.values.size() / slotCount,
                                    {isRotation ? Channel::Rotation : Channel::Weight});
    std::vector<Curve> curves = curvesOf(whole, tracks);
    for (Curve& curve : curves)
        curve = cutCurve(curve, {fromSeconds, fromSeconds + clip.durationSeconds, clip.fps});
    const ChannelKeys cut = channelKeysOf(curves, clip.durationSeconds);

    Json values{{"componentType", GltfComponent::Float}, {"type", type}, {"count", cut.values.size() / width}};
    // A switch, such as whether a node is visible, must stay a byte.
    if (given.at("componentType") == Json(GltfComponent::UnsignedByte) && !given.value("normalized", false)) {
        values["componentType"] = GltfComponent::UnsignedByte;
        sampler["output"] = output_.addAccessor<std::uint8_t>(Bytes(cut.values.begin(), cut.values.end()), values);
    } else {
        sampler["output"] = output_.addAccessor<float>(cut.values, values);
        sampler["interpolation"] = names.at(static_cast<std::size_t>(cut.interpolation));
    }
    sampler["input"] = output_.addAccessor<float>(cut.timesSeconds, {{"componentType", GltfComponent::Float},
                                                                     {"type", "SCALAR"},
                                                                     {"count", cut.timesSeconds.size()},
                                                                     {"min", {cut.timesSeconds.front()}},
                                                                     {"max", {cut.timesSeconds.back()}}});
    return sampler;
}

} // namespace posepress
