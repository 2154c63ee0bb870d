#include "codec/io/clips/compression_json.h"

#include "codec/core/error.h"
#include "codec/io/json_object.h"
#include "codec/io/text.h"
#include "codec/skeletal/codecs.h"

#include <algorithm>

namespace posepress {
namespace {

using Keys = std::vector<std::string>;

struct ChannelKey {
    const char* name;
    int BitBudget::*bits;
    /// Null for a channel that bones do not have.
    std::optional<int> BoneOverride::*boneBits;
};

constexpr std::array<ChannelKey, 4> channelKeys{
    {{"rotation", &BitBudget::rotation, &BoneOverride::rotationBits},
     {"translation", &BitBudget::translation, &BoneOverride::translationBits},
     {"scale", &BitBudget::scale, &BoneOverride::scaleBits},
     {"weight", &BitBudget::weight, nullptr}}};

constexpr std::array<std::pair<Codec, std::optional<BitBudget> ClipOverride::*>, 2> budgetsOfCodecs{
    {{Codec::Quantized, &ClipOverride::quantizedBits}, {Codec::SmallestThree, &ClipOverride::smallestThreeBits}}};

std::optional<int> readBitCount(const JsonObject& object, const std::string& key) {
    const std::optional<int> bits = object.integer(key);
    if (bits && !isValidBitCount(*bits))
        object.refuse(key, "from " + std::to_string(minBits) + " to " + std::to_string(maxPackedBits) + ", or " +
                               std::to_string(floatBits));
    return bits;
}

BitBudget readBitBudget(const JsonObject& object, BitBudget budget) {
    Keys keys{"finer_bones"};
    for (const ChannelKey& channel : channelKeys) {
        keys.emplace_back(channel.name);
        budget.*channel.bits = readBitCount(object, channel.name).value_or(budget.*channel.bits);
    }
    budget.finerBones = object.integer("finer_bones").value_or(0);
    object.allowOnly(keys);
    return budget;
}

void readBits(const JsonObject& object, const CompressionSettings& shared, ClipOverride& override) {
    Keys keys;
    for (const auto& [codec, own] : budgetsOfCodecs) {
        keys.emplace_back(codecInfo(codec).name);
        if (const std::optional<JsonObject> budget = object.object(keys.back()))
            override.*own = readBitBudget(*budget, shared.*codecInfo(codec).bits);
    }
    object.allowOnly(keys);
}

std::optional<Codec> readCodec(const JsonObject& object) {
    const std::optional<std::string> name = object.string("codec");
    if (!name)
        return std::nullopt;
    if (const CodecInfo* codec = findCodec(*name))
        return codec->codec;
    Keys names;
    for (const CodecInfo& codec : codecs())
        names.emplace_back(codec.name);
    object.refuse("codec", listed(names, "or"));
}

BoneOverride readBone(const std::string& name, const JsonObject& object) {
    BoneOverride bone{.bone = name, .toleranceMm = object.number("tolerance_mm"), .shellCm = object.number("shell_cm")};
    Keys keys{"tolerance_mm", "shell_cm"};
    for (const ChannelKey& channel : channelKeys) {
        if (channel.boneBits != nullptr)
            bone.*channel.boneBits = readBitCount(object, keys.emplace_back(channel.name + std::string("_bits")));
    }
    object.allowOnly(keys);
    return bone;
}

template <typename Value>
void setIfGiven(Json& json, const std::string& key, const std::optional<Value>& value) {
    if (value)
        json[key] = *value;
}

Json toJson(const BitBudget& budget) {
    Json json;
    for (const ChannelKey& channel : channelKeys)
        json[channel.name] = budget.*channel.bits;
    if (budget.finerBones > 0)
        json["finer_bones"] = budget.finerBones;
    return json;
}

Json toJson(const BoneOverride& bone) {
    Json json = Json::object();
    setIfGiven(json, "tolerance_mm", bone.toleranceMm);
    setIfGiven(json, "shell_cm", bone.shellCm);
    for (const ChannelKey& channel : channelKeys) {
        if (channel.boneBits != nullptr)
            setIfGiven(json, channel.name + std::string("_bits"), bone.*channel.boneBits);
    }
    return json;
}

/// `keys` are those that the caller reads.
ClipOverride readOverrideBeside(Keys keys, const JsonObject& object, const CompressionSettings& shared) {
    keys.insert(keys.end(), {"codec", "tolerance_mm", "shell_cm", "keep_still_tracks", "bits", "bones"});
    object.allowOnly(keys);
    ClipOverride override{
        .codec = readCodec(object), .toleranceMm = object.number("tolerance_mm"), .shellCm = object.number("shell_cm")};
    if (const std::optional<bool> keeps = object.boolean("keep_still_tracks"))
        override.stillTracks = *keeps ? StillTracks::KeepEveryKey : StillTracks::StoreOnce;
    if (const std::optional<JsonObject> bits = object.object("bits"))
        readBits(*bits, shared, override);
    for (const auto& [name, bone] : object.namedObjects("bones"))
        override.bones.push_back(readBone(name, bone));
    validate(withOverride(shared, override));
    return override;
}

} // namespace

CompressionSettings readSharedSettings(const JsonObject& object) {
    CompressionSettings settings = withOverride({}, readOverrideBeside({"measure"}, object, {}));
    object.readChoice("measure", measureNames, settings.measure);
    return settings;
}

ClipOverride readOverride(const JsonObject& object, const CompressionSettings& shared) {
    return readOverrideBeside({}, object, shared);
}

Json toJson(const ClipOverride& override) {
    Json json = Json::object();
    if (override.codec)
        json["codec"] = codecInfo(*override.codec).name;
    setIfGiven(json, "tolerance_mm", override.toleranceMm);
    setIfGiven(json, "shell_cm", override.shellCm);
    if (override.stillTracks)
        json["keep_still_tracks"] = override.stillTracks == StillTracks::KeepEveryKey;
    for (const auto& [codec, own] : budgetsOfCodecs) {
        if (const std::optional<BitBudget>& budget = override.*own)
            json["bits"][std::string(codecInfo(codec).name)] = toJson(*budget);
    }
    for (const BoneOverride& bone : override.bones)
        json["bones"][bone.bone] = toJson(bone);
    return json;
}

Json toJson(const CompressionSettings& settings) {
    Json json{{"measure", nameOf(settings.measure)}};
    json.update(toJson(ClipOverride{settings.codec, settings.quantizedBits, settings.smallestThreeBits,
                                    settings.stillTracks, settings.toleranceMm, settings.shellCm, settings.bones}));
    return json;
}

} // namespace posepress
