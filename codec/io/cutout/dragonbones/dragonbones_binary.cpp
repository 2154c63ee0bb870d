// A .dbbin is a JSON header, and arrays that its meshes and timelines point into.
#include "codec/io/cutout/dragonbones/dragonbones_reader.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

#include <posepress/format/bytes.h>

namespace posepress::dragonbones {
namespace {

/// Timelines may share their data, so a small file can stand for any number of values. A key counts as 20.
constexpr std::size_t maxSpelledNumbers = 32'000'000;

enum TimelineType : std::uint8_t {
    BoneAll = 10,
    BoneTranslate = 11,
    BoneRotate = 12,
    BoneScale = 13,
    SlotDisplay = 20,
    SlotColour = 21,
    SlotDeform = 22,
    IkWeight = 30
};

template <typename Element>
struct Array {
    std::span<const std::uint8_t> bytes;

    Element operator[](std::size_t index) const {
        if (index >= bytes.size() / sizeof(Element))
            throw Error("it is damaged: it points past the end of its data");
        return runtime::format::load<Element>(bytes.data(), index);
    }
};

/// Places and counts are unsigned, although DragonBones writes them as signed.
struct Shorts : Array<std::uint16_t> {
    [[nodiscard]] int withSign(std::size_t index) const { return static_cast<std::int16_t>((*this)[index]); }
};

std::size_t placeIn(const Json& value) {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > 1U << 30U)
        throw Error("it is damaged: its header has " + inQuotes(value.dump()) + " for a place in its data");
    return value.get<std::size_t>();
}

/// A list that may be missing.
Json& listIn(Json& object, const char* key) {
    if (!object.is_object() || !(object[key].is_array() || object[key].is_null()))
        throw Error("it is damaged: its header has no list for " + inQuotes(key));
    return object[key];
}

class Speller {
public:
    Speller(Json& header, std::span<const std::uint8_t> data) {
        const Json& places = listIn(header, "offset");
        const auto array = [&](std::size_t index) {
            const bool isListed = 2 * index + 1 < places.size();
            const std::size_t first = isListed ? placeIn(places[2 * index]) : 0;
            const std::size_t size = isListed ? placeIn(places[2 * index + 1]) : 0;
            if (first + size > data.size())
                throw Error("the file is cut short");
            return data.subspan(first, size);
        };
        ints_ = {{array(0)}};
        floats_ = {array(1)};
        frameInts_ = {{array(2)}};
        frameFloats_ = {array(3)};
        frames_ = {{array(4)}};
        timelines_ = {{array(5)}};
        colours_ = array(6).empty() ? ints_ : Shorts{{array(6)}};
    }

    void spellArmature(Json& armature) {
        meshes_.clear();
        for (Json& skin : listIn(armature, "skin"))
            for (Json& slot : listIn(skin, "slot"))
                for (Json& display : listIn(slot, "display"))
                    if (display.contains("offset") && (display["type"] == "mesh" || display["type"] == 2)) {
                        const std::size_t place = placeIn(display["offset"]);
                        spellMesh(place, display);
                        meshes_[place & 0xFFFFU] = {{"skin", skin.value("name", Json())}, {"name", display["name"]}};
                    }
        const Json actions = listIn(armature, "actions");
        for (Json& animation : listIn(armature, "animation"))
            spellAnimation(animation, actions);
    }

private:
    /// A key, by its count from the first, and where its record starts in the frames.
    using SpellKey = std::function<Json(std::size_t index, std::size_t frame)>;

    void count(std::size_t numbers) {
        checkCount(spelledCount_ += numbers, maxSpelledNumbers, "numbers in its keys and meshes");
    }

    void spellMesh(std::size_t place, Json& mesh) {
        const std::size_t vertexCount = ints_[place], cornerCount = 3 * std::size_t{ints_[place + 1]};
        const std::size_t firstFloat = ints_[place + 2], weightsPlace = ints_[place + 3];
        count(4 * vertexCount + cornerCount);
        Json points, uvs, triangles, weights;
        for (std::size_t i = 0; i < cornerCount; ++i)
            triangles.push_back(ints_[place + 4 + i]);
        for (std::size_t i = 0; i < 2 * vertexCount; ++i) {
            uvs.push_back(floats_[firstFloat + 2 * vertexCount + i]);
            if (weightsPlace == 0xFFFF)
                points.push_back(floats_[firstFloat + i]);
        }
        if (weightsPlace != 0xFFFF) {
            std::size_t nextInt = weightsPlace + 2 + ints_[weightsPlace], nextFloat = ints_[weightsPlace + 1];
            for (std::size_t vertex = 0; vertex < vertexCount; ++vertex) {
                const std::size_t boneCount = ints_[nextInt++];
                count(4 * boneCount);
                weights.push_back(boneCount);
                for (std::size_t bone = 0; bone < boneCount; ++bone) {
                    weights.push_back(ints_[weightsPlace + 2 + ints_[nextInt++]]);
                    weights.push_back(floats_[nextFloat++]);
                    points.push_back(floats_[nextFloat++]);
                    points.push_back(floats_[nextFloat++]);
                }
            }
        }
        mesh.update({{"vertices", points}, {"uvs", uvs}, {"triangles", triangles}, {"weights", weights}});
    }

    Json spellKeys(std::size_t timeline, const SpellKey& spellKey) {
        const std::size_t keyCount = timelines_[timeline + 2];
        count(20 * keyCount);
        const auto frameOf = [&](std::size_t index) { return firstFrame_ + timelines_[timeline + 5 + index]; };
        Json keys = Json::array();
        for (std::size_t index = 0; index < keyCount; ++index) {
            Json key = spellKey(index, frameOf(index));
            if (index + 1 < keyCount)
                key["duration"] = frames_[frameOf(index + 1)] - frames_[frameOf(index)];
            keys.push_back(std::move(key));
        }
        return keys;
    }

    /// A curve is kept as evenly spaced samples. A negative count says that those include its ends.
    Json spellCurve(std::size_t frame) {
        const int sampleCount = frames_.withSign(frame + 2);
        std::vector<double> blends;
        for (std::size_t i = 0; i < static_cast<std::size_t>(std::abs(sampleCount)); ++i)
            blends.push_back(frames_.withSign(frame + 3 + i) / 10'000.0);
        if (sampleCount >= 0 || blends.size() < 2) {
            blends.insert(blends.begin(), 0);
            blends.push_back(1);
        }
        count(6 * blends.size());
        Json points;
        const std::size_t lastPoint = 3 * (blends.size() - 1);
        for (std::size_t point = 1; point < lastPoint; ++point) {
            points.push_back(static_cast<double>(point) / static_cast<double>(lastPoint));
            points.push_back(std::lerp(blends[point / 3], blends[point / 3 + 1], static_cast<double>(point % 3) / 3));
        }
        return points;
    }

    /// `spellValues` gets the key's count from the first, and where the timeline's values start.
    Json spellTweens(std::size_t timeline, const SpellKey& spellValues) {
        enum Tween : std::uint8_t { None, Line, Curve, SlowStart, SlowEnd, SlowBoth };
        return spellKeys(timeline, [&](std::size_t index, std::size_t frame) {
            Json key = spellValues(index, timelines_[timeline + 4]);
            const int tween = frames_[frame + 1];
            const double strength = tween > Curve ? frames_.withSign(frame + 2) / 100.0 : 0;
            if (tween == Curve)
                key["curve"] = spellCurve(frame);
            else if (tween != None)
                key["tweenEasing"] = tween == SlowStart ? -strength : tween == SlowBoth ? 1 + strength : strength;
            return key;
        });
    }

    void spellBone(std::size_t type, std::size_t timeline, Json& bone) {
        struct Part {
            TimelineType type;
            const char *list, *first, *second;
            double factor;
        };
        static constexpr std::array<Part, 3> parts{{{BoneTranslate, "translateFrame", "x", "y", 1},
                                                    {BoneRotate, "rotateFrame", "rotate", "skew", 1 / radiansPerDegree},
                                                    {BoneScale, "scaleFrame", "x", "y", 1}}};
        for (std::size_t part = 0; part < parts.size(); ++part) {
            const Part& own = parts[part];
            if (type == BoneAll || type == own.type)
                bone[own.list] = spellTweens(timeline, [&](std::size_t index, std::size_t values) {
                    const std::size_t at = firstFloat_ + values + (type == BoneAll ? 6 * index + 2 * part : 2 * index);
                    return Json{{own.first, frameFloats_[at] * own.factor},
                                {own.second, frameFloats_[at + 1] * own.factor}};
                });
        }
    }

    Json spellColour(std::size_t place) const {
        Json colour;
        for (const char* channel : {"aM", "rM", "gM", "bM", "aO", "rO", "gO", "bO"})
            colour[channel] = colours_.withSign(place++);
        return {{"value", colour}};
    }

    /// Only a run of the offsets has keys. Those before and after it never change, and are kept once.
    Json spellDeform(std::size_t timeline, const std::string& slot) {
        const std::size_t layout = firstInt_ + timelines_[timeline + 3];
        const std::size_t allCount = frameInts_[layout + 1], keyedCount = frameInts_[layout + 2];
        const std::size_t firstKeyed = frameInts_[layout + 3], constants = firstFloat_ + frameInts_[layout + 4];
        Json deform = meshes_[frameInts_[layout]];
        deform["slot"] = slot;
        deform["frame"] = spellTweens(timeline, [&](std::size_t index, std::size_t values) {
            count(allCount);
            Json offsets;
            for (std::size_t i = 0; i < allCount; ++i)
                offsets.push_back(frameFloats_[i < firstKeyed ? constants + i
                                               : i >= firstKeyed + keyedCount
                                                   ? constants + i - keyedCount
                                                   : firstFloat_ + values + index * keyedCount + i - firstKeyed]);
            return Json{{"vertices", offsets}};
        });
        return deform;
    }

    void spellTimeline(std::size_t type, std::size_t timeline, Json& owner, Json& deforms) {
        if (type == SlotDisplay)
            owner["displayFrame"] = spellKeys(timeline, [&](std::size_t, std::size_t frame) {
                return Json{{"value", frames_.withSign(frame + 1)}};
            });
        else if (type == SlotColour)
            owner["colorFrame"] = spellTweens(timeline, [&](std::size_t index, std::size_t values) {
                return spellColour(frameInts_[firstInt_ + values + index]);
            });
        else if (type == SlotDeform)
            deforms.push_back(spellDeform(timeline, owner["name"].get<std::string>()));
        else if (type == IkWeight)
            owner["frame"] = spellTweens(timeline, [&](std::size_t index, std::size_t values) {
                const std::size_t at = firstInt_ + values + 2 * index;
                return Json{{"bendPositive", frameInts_[at] != 0}, {"weight", frameInts_.withSign(at + 1) / 100.0}};
            });
        else if (type >= BoneAll && type <= BoneScale)
            spellBone(type, timeline, owner);
        else
            hasOtherTimelines_ = true;
        // In hundredths. They are only there to be warned about.
        if (timelines_[timeline] != 100 || timelines_[timeline + 1] != 0)
            owner.update({{"scale", timelines_[timeline] / 100.0}, {"offset", timelines_[timeline + 1] / 100.0}});
    }

    /// By name, each owner has pairs of a type and a place.
    Json spellOwners(const Json& listed, Json& deforms) {
        Json owners;
        for (const auto& [name, pairs] : listed.items()) {
            Json owner{{"name", name}};
            for (std::size_t i = 0; pairs.is_array() && i + 1 < pairs.size(); i += 2)
                spellTimeline(placeIn(pairs[i]), placeIn(pairs[i + 1]), owner, deforms);
            owners.push_back(std::move(owner));
        }
        return owners;
    }

    void spellAnimation(Json& animation, const Json& actions) {
        const Json places = listIn(animation, "offset");
        if (places.size() != 3)
            throw Error("it is damaged: an animation does not say where its data is");
        firstInt_ = placeIn(places[0]);
        firstFloat_ = placeIn(places[1]);
        firstFrame_ = placeIn(places[2]);
        hasOtherTimelines_ = false;
        Json deforms;
        for (const auto& [from, to] : {std::pair("bone", "bone"), {"slot", "slot"}, {"constraint", "ik"}})
            animation[to] = spellOwners(animation.value(from, Json()), deforms);
        animation["ffd"] = std::move(deforms);
        if (hasOtherTimelines_)
            animation["timeline"] = Json::array({Json::object()});
        if (animation.contains("zOrder"))
            animation["zOrder"] = {
                {"frame", spellKeys(placeIn(animation["zOrder"]), [&](std::size_t, std::size_t frame) {
                     Json moves;
                     count(2 * std::size_t{frames_[frame + 1]});
                     for (int place = 0; place < frames_[frame + 1]; ++place) {
                         const int slot = frames_[frame + 2 + static_cast<std::size_t>(place)];
                         moves.push_back(slot);
                         moves.push_back(place - slot);
                     }
                     return Json{{"zOrder", moves}};
                 })}};
        if (animation.contains("action"))
            animation["frame"] = spellKeys(placeIn(animation["action"]), [&](std::size_t, std::size_t frame) {
                Json named;
                for (std::size_t i = 0; i < frames_[frame + 1]; ++i) {
                    if (frames_[frame + 2 + i] >= actions.size())
                        throw Error("it is damaged: a key names an action that is not there");
                    named.push_back(actions[frames_[frame + 2 + i]]);
                    count(20 + named.back().dump().size());
                }
                return Json{{"actions", named}};
            });
    }

    Shorts ints_, frameInts_, frames_, timelines_, colours_;
    Array<float> floats_, frameFloats_;
    /// Where the data of the animation in hand starts.
    std::size_t firstInt_ = 0, firstFloat_ = 0, firstFrame_ = 0;
    bool hasOtherTimelines_ = false;
    /// By its place in the ints, the skin and the name of each mesh.
    std::map<std::size_t, Json> meshes_;
    std::size_t spelledCount_ = 0;
};

} // namespace

Json binaryAsJson(std::span<const std::uint8_t> bytes) {
    constexpr std::size_t headerStart = 12;
    refuseLfsPointer(asText(bytes));
    if (!asText(bytes).starts_with("DBDT"))
        throw Error("not a binary DragonBones skeleton: it does not start with 'DBDT'");
    const std::size_t headerBytes =
        bytes.size() < headerStart ? 0 : runtime::format::load<std::uint32_t>(bytes.data(), 2);
    if (headerStart + headerBytes > bytes.size())
        throw Error("the file is cut short");
    Json header = parseJson(asText(bytes.subspan(headerStart, headerBytes)));
    Speller speller(header, bytes.subspan(headerStart + headerBytes));
    for (Json& armature : listIn(header, "armature"))
        speller.spellArmature(armature);
    return header;
}

} // namespace posepress::dragonbones
