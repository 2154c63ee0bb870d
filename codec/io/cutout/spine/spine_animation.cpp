#include "codec/io/cutout/spine/spine_timeline.h"
#include "codec/io/text.h"

#include <cmath>

namespace posepress::spine {
namespace {

using cutout::BoneChannel;
using cutout::Channels;
using ReadValue = Timeline::ReadValue;

ReadValue member(const char* key, double fallback = 0) {
    return [=](const JsonObject& json) { return readNumber(json, key, fallback); };
}

/// Before 4.0, a bone went from one key to the next by the shorter turn.
ReadValue shortestTurns() {
    return [reached = 0.0](const JsonObject& key) mutable {
        const double change = readNumber(key, "angle") - reached;
        return reached += change - 360 * std::floor(change / 360 + 0.5);
    };
}

/// Keys are changes to the rest pose.
Timeline::Units unitsOf(BoneChannel channel, const cutout::Bone& rest) {
    const std::array<Timeline::Units, 7> units{{{1, rest.x},
                                                {-1, rest.y},
                                                {angleFactor, double{rest.angle} - rest.shearX},
                                                {rest.scaleX, 0},
                                                {rest.scaleY, 0},
                                                {angleFactor, rest.shearX},
                                                {angleFactor, double{rest.skew} + rest.shearX}}};
    return units.at(channel);
}

/// Spine does not say which animations repeat. One whose bones end as they start is taken to.
bool endsAsItStarts(const cutout::Animation& animation) {
    for (const auto& [bone, channels] : animation.curves.bones) {
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            const cutout::Curve& curve = channels[channel];
            const double change = curve.empty() ? 0 : curve.back().value - curve.front().value;
            if (std::abs(channel == cutout::Rotation ? std::remainder(change, rigs::turn) : change) >
                (channel <= cutout::Y ? 0.5 : 0.02))
                return false;
        }
    }
    return animation.durationFrames > 0;
}

class AnimationReader {
public:
    AnimationReader(const std::string& name, Reading& reading)
        : reading_(reading), animation_{name, narrow(reading.framesPerSecond)} {}

    cutout::Animation read(const JsonObject& json) && {
        forOwners(json, "bones", reading_.bones, &AnimationReader::readBone);
        forOwners(json, "slots", reading_.imageSlots, &AnimationReader::readSlot);
        for (const char* kind : {"ik", "transform", "path"})
            forMembers(json, kind, [&](const JsonObject& holder, const std::string& name) {
                if (const auto found = reading_.constraints.find({kind, name}); found != reading_.constraints.end())
                    readConstraint(holder, name, found->second);
            });
        for (const char* key : {"deform", "attachments"})
            forMembers(json, key, [&](const JsonObject& bySkin, const std::string& skin) {
                skin_ = skin;
                forOwners(bySkin, skin, reading_.imageSlots, &AnimationReader::readAttachment);
            });
        // Physics is left out, but its keys count towards the length.
        forMembers(json, "physics", [&](const JsonObject& byName, const std::string& name) {
            forMembers(byName, name,
                       [&](const JsonObject& holder, const std::string& kind) { timeline(holder, kind); });
        });
        readDrawOrder(timeline(json, json.find("draworder") ? "draworder" : "drawOrder"));
        readEvents(timeline(json, "events"));
        for (const auto& [slot, shown] : shown_)
            showAttachments(slot, shown);
        animation_.playCount = endsAsItStarts(animation_) ? 0 : 1;
        return std::move(animation_);
    }

private:
    using ReadMember = void (AnimationReader::*)(const JsonObject& holder, const std::string& name, std::size_t owner);

    /// What is keyed about a slot's attachments.
    struct Shown {
        /// Null for none.
        std::vector<cutout::Switch<const Placeholder*>> placeholders;
        std::map<const Placeholder*, Timeline> sequences;
    };

    Timeline timeline(const JsonObject& holder, const std::string& name) {
        Timeline keys(holder, name, reading_);
        if (keys.size() > 0)
            animation_.durationFrames = std::max<double>(animation_.durationFrames, keys.frame(keys.size() - 1));
        return keys;
    }

    void omitTimeline(const std::string& kind) {
        reading_.omissions.add(inQuotes(kind) + " timelines are not supported, and are left out of the animations",
                               animation_.name);
    }

    void forOwners(const JsonObject& json, const std::string& key, const std::map<std::string, std::size_t>& known,
                   ReadMember readMember) {
        forMembers(json, key, [&](const JsonObject& owners, const std::string& name) {
            const auto owner = known.find(name);
            if (owner == known.end())
                return reading_.omissions.add("timelines of bones and slots that are not there are left out", name);
            forMembers(owners, name, [&](const JsonObject& holder, const std::string& kind) {
                (this->*readMember)(holder, kind, owner->second);
            });
        });
    }

    void readBone(const JsonObject& holder, const std::string& kind, std::size_t bone) {
        const Timeline keys = timeline(holder, kind);
        Channels& channels = animation_.curves.bones[bone];
        const auto read = [&](int channel, std::size_t place, const ReadValue& value) {
            channels.at(static_cast<std::size_t>(channel)) =
                keys.curve(place, value, unitsOf(static_cast<BoneChannel>(channel), reading_.armature.bones[bone]));
        };
        if (kind == "rotate")
            return read(cutout::Rotation, 0, reading_.hasOwnHandles ? member("value") : shortestTurns());
        if (kind == "inherit") {
            channels[cutout::Inheritance] =
                keys.steps([](const JsonObject& key) { return static_cast<int>(readInherit(key, "inherit")); });
            return;
        }
        for (const auto& [name, x] : {std::pair<std::string, int>("translate", cutout::X),
                                      {"scale", cutout::ScaleX},
                                      {"shear", cutout::ShearX}}) {
            const double unchanged = x == cutout::ScaleX ? 1 : 0;
            if (kind == name + "x" || kind == name + "y")
                return read(kind.back() == 'x' ? x : x + 1, 0, member("value", unchanged));
            if (kind == name) {
                read(x, 0, member("x", unchanged));
                return read(x + 1, 1, member("y", unchanged));
            }
        }
        omitTimeline(kind);
    }

    void readSlot(const JsonObject& holder, const std::string& kind, std::size_t slot) {
        const Timeline keys = timeline(holder, kind);
        if (kind == "attachment") {
            for (std::size_t index = 0; index < keys.size(); ++index) {
                const auto found = reading_.placeholders.find({slot, keys.key(index).string("name").value_or("")});
                shown_[slot].placeholders.push_back(
                    {keys.frame(index), found == reading_.placeholders.end() ? nullptr : &found->second});
            }
            return;
        }
        const bool hasDark = kind == "twoColor" || kind == "rgba2" || kind == "rgb2";
        const bool hasAlpha = kind == "twoColor" || kind == "rgba2" || kind == "color" || kind == "rgba";
        if (!hasDark && !hasAlpha && kind != "rgb" && kind != "alpha")
            return omitTimeline(kind);
        Channels& channels = animation_.curves.colours[slot];
        constexpr Timeline::Units levels{255, 0};
        std::size_t place = 0;
        // A colour's channels start with alpha, and have those to add after those to multiply by.
        const auto read = [&](const char* key, std::size_t componentCount, std::size_t firstChannel) {
            for (std::size_t component = 0; component < componentCount; ++component)
                channels[firstChannel + (component + 1) % 4] = keys.curve(
                    place++, [=](const JsonObject& json) { return readColour(json, key)[component] / 255.0; }, levels);
        };
        if (kind == "alpha")
            channels[0] = keys.curve(0, member("value"), levels);
        else
            read(hasDark ? "light" : "color", hasAlpha ? 4 : 3, 0);
        if (hasDark)
            read("dark", 3, 4);
        for (std::size_t index = 0; hasDark && index < keys.size(); ++index)
            noteDarkTint(readColour(keys.key(index), "light"), readColour(keys.key(index), "dark"),
                         reading_.armature.imageSlots[slot].name, reading_);
    }

    void readConstraint(const JsonObject& holder, const std::string& name, std::size_t index) {
        using Path = cutout::PathConstraint;
        Channels& channels = animation_.curves.constraints[index];
        const auto read = [&](const Timeline& keys, auto readValues, std::size_t curveCount, std::size_t count) {
            for (std::size_t channel = 0; channel < count; ++channel) {
                const ReadValue value = [=](const JsonObject& key) { return readValues(key)[channel]; };
                channels[channel] = channel < curveCount ? keys.curve(channel, value, {}) : keys.steps(value);
            }
        };
        const auto& own = reading_.armature.constraints[index].kind;
        if (std::holds_alternative<cutout::IkConstraint>(own))
            return read(timeline(holder, name), readIkValues, 2, 5);
        if (std::holds_alternative<cutout::TransformConstraint>(own))
            return read(timeline(holder, name), readMixes, 6, 6);
        forMembers(holder, name, [&](const JsonObject& ofPath, const std::string& kind) {
            if (kind == "mix")
                read(timeline(ofPath, kind), readMixes, 3, 3);
            else if (kind == "position" || kind == "spacing")
                channels[kind == "position" ? Path::Position : Path::Spacing] =
                    timeline(ofPath, kind).curve(0, member(reading_.hasOwnHandles ? "value" : kind.c_str()), {});
            else
                omitTimeline(kind);
        });
    }

    /// Before 4.1 an attachment had only deform keys.
    void readAttachment(const JsonObject& holder, const std::string& name, std::size_t slot) {
        if (const Json* keys = holder.find(name); keys && keys->is_array())
            return readDeform(timeline(holder, name), {skin_, slot, name});
        forMembers(holder, name, [&](const JsonObject& own, const std::string& kind) {
            const Timeline keys = timeline(own, kind);
            const auto placeholder = reading_.placeholders.find({slot, name});
            if (kind == "deform")
                readDeform(keys, {skin_, slot, name});
            else if (kind != "sequence")
                omitTimeline(kind);
            else if (placeholder != reading_.placeholders.end() &&
                     !shown_[slot].sequences.try_emplace(&placeholder->second, keys).second)
                reading_.omissions.add("where several skins key one sequence, all play it as the first does", name);
        });
    }

    void readDeform(const Timeline& keys, const AttachmentName& name) {
        const bool isMesh = reading_.meshes.contains(name);
        if (keys.size() == 0 || (!isMesh && !reading_.splines.contains(name)))
            return;
        const std::size_t index = (isMesh ? reading_.meshes : reading_.splines).at(name);
        const cutout::Mesh& mesh = isMesh ? reading_.armature.meshes[index] : reading_.armature.splines[index].points;
        reading_.countDeformKeys(keys.size(), mesh);
        std::vector<cutout::DeformKey> shapes;
        for (std::size_t key = 0; key < keys.size(); ++key) {
            std::vector<float> offsets = rigs::readOffsets(keys.key(key), 2 * mesh.weights.size());
            for (std::size_t y = 1; y < offsets.size(); y += 2)
                offsets[y] = -offsets[y];
            shapes.push_back({keys.frame(key), std::move(offsets), keys.easing(key)});
        }
        (isMesh ? animation_.curves.meshes : animation_.curves.splines)[index] = deformOf(shapes);
    }

    void readDrawOrder(const Timeline& keys) {
        for (std::size_t index = 0; index < keys.size(); ++index) {
            std::vector<std::pair<long, long>> moves;
            for (const JsonObject& move : keys.key(index).objects("offsets")) {
                const auto slot = static_cast<long>(readReference(move, "slot", reading_.imageSlots, "a slot"));
                moves.emplace_back(slot, slot + std::lround(readNumber(move, "offset")));
            }
            const std::optional<std::vector<std::uint16_t>> order = reading_.drawOrderOf(moves);
            if (!order)
                keys.key(index).refuse("offsets", "moves of different slots to different places");
            animation_.drawOrder.push_back({keys.frame(index), *order});
        }
    }

    void readEvents(const Timeline& keys) {
        for (std::size_t index = 0; index < keys.size(); ++index) {
            const auto event = reading_.events.find(keys.key(index).string("name").value_or(""));
            if (event == reading_.events.end())
                keys.key(index).refuse("name", "the name of an event");
            const cutout::Event& added =
                animation_.events.emplace_back(readEventValues(keys.key(index), event->second));
            checkCount(reading_.switchCells += added.text.size() + added.audio.size(), cutout::limits::cells,
                       "letters in its events");
            animation_.events.back().frame = keys.frame(index);
        }
    }

    /// A display stands for both the attachment and its frame, which have timelines of their own.
    void showAttachments(std::size_t slot, const Shown& shown) {
        std::map<const Placeholder*, std::vector<cutout::Switch<std::size_t>>> played;
        std::set<double> frames;
        const Placeholder* atRest = nullptr;
        for (const auto& [placeholder, keys] : shown.sequences) {
            for (const auto& change :
                 played[placeholder] = playSequence(keys, placeholder->frameCount, animation_.durationFrames, reading_))
                frames.insert(change.frame);
            if (placeholder->display(placeholder->restFrame) == reading_.armature.imageSlots[slot].image)
                atRest = placeholder;
        }
        for (const auto& change : shown.placeholders)
            frames.insert(change.frame);
        for (const double frame : frames) {
            const cutout::Instant instant{narrow(frame)};
            const Placeholder* const* keyed = valueAt(shown.placeholders, instant);
            const Placeholder* placeholder = keyed ? *keyed : atRest;
            std::uint16_t display = keyed ? cutout::noImage : reading_.armature.imageSlots[slot].image;
            if (placeholder) {
                const std::size_t* own = valueAt(played[placeholder], instant);
                display = placeholder->display(own ? *own : placeholder->restFrame);
            }
            animation_.imageSlots[slot].image.push_back({frame, display});
        }
    }

    Reading& reading_;
    cutout::Animation animation_;
    /// Whose attachments are being read.
    std::string skin_;
    std::map<std::size_t, Shown> shown_;
};

} // namespace

cutout::Animation readAnimation(const std::string& name, const JsonObject& json, Reading& reading) {
    return AnimationReader(name, reading).read(json);
}

} // namespace posepress::spine
