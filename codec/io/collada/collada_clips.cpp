#include "codec/io/collada/collada_clips.h"

#include "codec/io/text.h"

#include <algorithm>
#include <limits>
#include <set>

namespace posepress {
namespace {

using Drivers = std::vector<const ColladaDriver*>;

ColladaClip clipOverKeys(std::string name, Drivers drivers) {
    constexpr double never = std::numeric_limits<double>::infinity();
    ColladaClip clip{std::move(name), std::move(drivers), never, -never};
    for (const ColladaDriver* driver : clip.drivers) {
        clip.startSeconds = std::min(clip.startSeconds, driver->sampler->timesSeconds().front());
        clip.endSeconds = std::max(clip.endSeconds, driver->sampler->timesSeconds().back());
    }
    return clip;
}

void takeStatedRange(pugi::xml_node element, ColladaClip& clip) {
    const auto seconds = [&](const char* key, double fallback) {
        const std::vector<double> numbers = colladaNumbers(element.attribute(key).value(), element);
        return numbers.empty() ? fallback : numbers.front();
    };
    const double start = seconds("start", element.attribute("end") ? 0 : clip.startSeconds);
    const double end = seconds("end", clip.endSeconds);
    // A range beside all of the keys is on another timeline than they are, unless they are one pose.
    const bool isPose = clip.startSeconds == clip.endSeconds;
    if (start < end && (isPose || (start < clip.endSeconds && end > clip.startSeconds))) {
        clip.startSeconds = start;
        clip.endSeconds = end;
    }
}

std::vector<ColladaClip> readListedClips(const ColladaDocument& document, const ColladaChannels& channels,
                                         std::vector<std::string>& warnings) {
    std::vector<ColladaClip> clips;
    std::vector<std::string> faults;
    std::set<const ColladaDriver*> used;
    for (const pugi::xml_node library : document.root().children("library_animation_clips")) {
        for (const pugi::xml_node element : library.children("animation_clip")) {
            const std::string prefix = "clip " + inQuotes(colladaName(element)) + ": ";
            std::set<const ColladaDriver*> drivers;
            for (const pugi::xml_node instance : element.children("instance_animation")) {
                const pugi::xml_node animation = document.find(instance.attribute("url").value(), "animation");
                if (!animation)
                    faults.push_back(prefix + "its animation " + inQuotes(instance.attribute("url").value()) +
                                     " is not in the file");
                std::ranges::copy(channels.driversOf(animation), std::inserter(drivers, drivers.end()));
            }
            if (drivers.empty()) {
                faults.push_back(prefix + "left out, because it animates no bone or morph target");
                continue;
            }
            used.insert(drivers.begin(), drivers.end());
            takeStatedRange(element,
                            clips.emplace_back(clipOverKeys(colladaName(element), {drivers.begin(), drivers.end()})));
        }
    }
    if (clips.empty() && !faults.empty() && channels.driverCount() > 0) {
        warnings.emplace_back("its list of clips cannot be followed, so its animations are read without it");
        return clips;
    }
    warnings.insert(warnings.end(), faults.begin(), faults.end());
    if (!clips.empty() && used.size() < channels.driverCount())
        warnings.push_back("left out " + counted(channels.driverCount() - used.size(), "channel") +
                           " that none of the file's clips lists");
    return clips;
}

/// Which sampler sets each value, for animations that play together.
class DrivenValues {
public:
    /// A copy of a channel is no rival to it.
    [[nodiscard]] bool competesWith(const Drivers& drivers) const {
        return std::ranges::any_of(drivers, [this](const ColladaDriver* driver) {
            return std::ranges::any_of(valuesOf(*driver), [&](const Value& value) {
                const auto known = samplers_.find(value);
                return known != samplers_.end() && (known->second->timesSeconds() != driver->sampler->timesSeconds() ||
                                                    known->second->keyValues() != driver->sampler->keyValues());
            });
        });
    }

    void add(const Drivers& drivers) {
        for (const ColladaDriver* driver : drivers)
            for (const Value& value : valuesOf(*driver))
                samplers_[value] = driver->sampler;
    }

private:
    using Value = std::tuple<std::size_t, std::optional<std::size_t>, std::size_t>;

    static std::vector<Value> valuesOf(const ColladaDriver& driver) {
        std::vector<Value> values;
        for (std::size_t i = 0; i < driver.valueCount; ++i)
            values.emplace_back(driver.target, driver.step, driver.firstValue + i);
        return values;
    }

    std::map<Value, const ColladaSampler*> samplers_;
};

/// The first driver that sets a value which an earlier one sets differently.
const ColladaDriver* findRival(const Drivers& drivers) {
    DrivenValues values;
    for (const ColladaDriver* driver : drivers) {
        if (values.competesWith({driver}))
            return driver;
        values.add({driver});
    }
    return nullptr;
}

/// The outermost animations that can each play as a whole.
void collectPlayable(pugi::xml_node parent, const ColladaChannels& channels, std::vector<ColladaClip>& playable) {
    for (const pugi::xml_node animation : parent.children("animation")) {
        Drivers drivers = channels.driversOf(animation);
        if (!animation.child("channel") && findRival(drivers))
            collectPlayable(animation, channels, playable);
        else if (!drivers.empty())
            playable.push_back(clipOverKeys(colladaName(animation), std::move(drivers)));
    }
}

bool movesSeveralNodes(const ColladaClip& animation) {
    return std::ranges::any_of(animation.drivers, [&](const ColladaDriver* driver) {
        return driver->step && driver->target != animation.drivers.front()->target;
    });
}

/// For several takes that are saved bone by bone, or property by property. Each animation joins the first clip that
/// leaves its values free, and if it can one that is as long as itself.
std::vector<ColladaClip> sortIntoTakes(ColladaDocument& document, std::span<const ColladaClip> animations) {
    std::vector<ColladaClip> takes;
    std::vector<DrivenValues> values;
    for (const ColladaClip& animation : animations) {
        document.spend(takes.size() * animation.drivers.size() * sizeof(ColladaDriver));
        std::size_t chosen = takes.size();
        const auto isAsLong = [&](std::size_t take) {
            return take < takes.size() && takes[take].endSeconds == animation.endSeconds;
        };
        for (std::size_t take = 0; take < takes.size() && !isAsLong(chosen); ++take)
            if ((chosen == takes.size() || isAsLong(take)) && !values[take].competesWith(animation.drivers))
                chosen = take;
        if (chosen == takes.size()) {
            takes.push_back(animation);
            values.emplace_back();
        } else {
            ColladaClip& take = takes[chosen];
            take.name.clear();
            take.drivers.insert(take.drivers.end(), animation.drivers.begin(), animation.drivers.end());
            take.startSeconds = std::min(take.startSeconds, animation.startSeconds);
            take.endSeconds = std::max(take.endSeconds, animation.endSeconds);
        }
        values[chosen].add(animation.drivers);
    }
    return takes;
}

std::vector<ColladaClip> groupAnimations(ColladaDocument& document, const ColladaChannels& channels,
                                         std::vector<std::string>& warnings) {
    std::vector<ColladaClip> animations;
    for (const pugi::xml_node library : document.root().children("library_animations"))
        collectPlayable(library, channels, animations);
    Drivers all;
    for (const ColladaClip& animation : animations)
        all.insert(all.end(), animation.drivers.begin(), animation.drivers.end());
    if (all.empty())
        return {};
    const ColladaDriver* rival = findRival(all);
    if (!rival)
        return {clipOverKeys("", std::move(all))};
    if (2 * static_cast<std::size_t>(std::ranges::count_if(animations, movesSeveralNodes)) >= animations.size())
        return animations;

    std::vector<ColladaClip> takes = sortIntoTakes(document, animations);
    if (takes.size() < animations.size())
        warnings.push_back("it lists no clips, and more than one animation sets " + inQuotes(rival->address) +
                           ", so they are sorted into " + counted(takes.size(), "clip") + " by their order and length");
    return takes;
}

} // namespace

std::vector<ColladaClip> findColladaClips(ColladaDocument& document, const ColladaChannels& channels,
                                          std::vector<std::string>& warnings) {
    std::vector<ColladaClip> clips = readListedClips(document, channels, warnings);
    if (clips.empty())
        clips = groupAnimations(document, channels, warnings);
    for (const ColladaClip& clip : clips)
        if (const ColladaDriver* rival = findRival(clip.drivers))
            warnings.push_back("more than one channel of a clip sets " + inQuotes(rival->address) +
                               "; the last is read");
    return clips;
}

} // namespace posepress
