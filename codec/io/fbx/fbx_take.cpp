#include "codec/io/fbx/fbx_take.h"

#include "codec/clip/input_limits.h"
#include "codec/clip/resample.h"
#include "codec/core/error.h"
#include "codec/io/fbx/fbx_curve.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

constexpr std::string_view bakingAdvice = "; export with baked animation";

/// One number of a property in one take.
struct Driver {
    double restingValue = 0;
    const FbxCurve* curve = nullptr;
};

struct ModelDriver : Driver {
    const FbxPoseProperty* property = nullptr;
    std::size_t axis = 0;
};

/// The rate that the file states, by its TimeMode.
double statedFps(const FbxProperties& settings) {
    constexpr double usual = 30;
    constexpr double ntsc = 1000.0 / 1001;
    const double custom = settings.number("CustomFrameRate", usual);
    // Modes 0 and 12, "default" and "milliseconds", say nothing about frames.
    const std::array<double, 19> rates{usual, 120, 100,   60,        50,     48, 30, 30,        30 * ntsc, 30 * ntsc,
                                       25,    24,  usual, 24 * ntsc, custom, 96, 72, 60 * ntsc, 120 * ntsc};
    const double mode = settings.number("TimeMode", 0);
    const double fps = mode >= 0 && mode < rates.size() ? rates[static_cast<std::size_t>(mode)] : usual;
    return fps >= limits::minFps && fps <= limits::maxFps ? snapFrameRate(fps) : usual;
}

/// The rate of keys that are evenly spaced and so many that they were baked; otherwise zero.
double bakedFps(std::span<const double> keySeconds) {
    constexpr std::size_t fewestKeys = 8;
    if (keySeconds.size() < fewestKeys || keySeconds.back() == keySeconds.front())
        return 0;
    const double fps = static_cast<double>(keySeconds.size() - 1) / (keySeconds.back() - keySeconds.front());
    for (std::size_t key = 0; key < keySeconds.size(); ++key)
        if (std::abs((keySeconds[key] - keySeconds.front()) * fps - static_cast<double>(key)) > 0.01)
            return 0;
    return std::min(snapFrameRate(fps), limits::maxFps);
}

void append(Curve& curve, std::initializer_list<float> values) {
    curve.values.insert(curve.values.end(), values);
}

void append(std::array<Curve, 3>& curves, const Transform& local) {
    append(curves[0], {local.rotation.x, local.rotation.y, local.rotation.z, local.rotation.w});
    append(curves[1], {local.translation.x, local.translation.y, local.translation.z});
    append(curves[2], {local.scale.x, local.scale.y, local.scale.z});
}

/// Keeps one key of a curve whose keys are all the same.
void dropRepeats(Curve& curve) {
    const auto width = static_cast<std::ptrdiff_t>(componentCount(curve.track.channel));
    if (std::equal(curve.values.begin() + width, curve.values.end(), curve.values.begin())) {
        curve.values = std::vector(curve.values.begin(), curve.values.begin() + width);
        curve.timesSeconds = {0};
    }
}

class TakeBaker {
public:
    TakeBaker(const FbxDocument& document, const FbxObject& take, const FbxTargets& targets)
        : document_(document), take_(take), targets_(targets), modelDrivers_(targets.models.size()) {
        findDrivers(chooseLayer());
        findMovers();
    }

    [[nodiscard]] bool hasKeys() const { return !keySeconds_.empty(); }

    /// How many keys baking makes. Throws Error past the limit for one clip.
    [[nodiscard]] double keyCount() {
        const SourceClip clip = emptyClip();
        return (clip.durationSeconds * clip.fps + 1) * static_cast<double>(movers_.size() + morphDrivers_.size());
    }

    SourceClip bake(FbxPoser& poser) {
        SourceClip clip = emptyClip();
        for (std::size_t frame = 0; static_cast<double>(frame) + 1e-3 < clip.durationSeconds * clip.fps; ++frame)
            frameSeconds_.push_back(static_cast<double>(frame) / clip.fps);
        frameSeconds_.push_back(clip.durationSeconds);

        bakeModels(poser, clip);
        for (const auto& [morph, driver] : morphDrivers_) {
            const bool isStepped = driver.curve && driver.curve->isStepped();
            Curve curve{
                {Channel::Weight, morph}, isStepped ? Interpolation::Step : Interpolation::Linear, frameSeconds_, {}};
            for (const double seconds : frameSeconds_)
                append(curve, {static_cast<float>(valueAt(driver, seconds) / 100)});
            dropRepeats(curve);
            clip.curves.push_back(std::move(curve));
        }
        return clip;
    }

    void report(std::vector<std::string>& warnings) const {
        const auto warn = [&](const std::string& what) {
            warnings.push_back("clip " + inQuotes(take_.name) + ": " + what + std::string(bakingAdvice));
        };
        if (keyedLayerCount_ > 1)
            warn("only the first of its " + std::to_string(keyedLayerCount_) + " animation layers is read");
        if (doubts_.contains(FbxCurve::Doubt::Tangents))
            warn("its TCB or biased automatic tangents are approximated");
        if (doubts_.contains(FbxCurve::Doubt::Extrapolation))
            warn("curves that repeat or run on past their keys are held still instead");
    }

private:
    /// The curve nodes of the first layer that has keys.
    std::set<const FbxObject*> chooseLayer() {
        std::set<const FbxObject*> chosen;
        for (const FbxObject* layer : take_.inputsOfType("AnimationLayer")) {
            const std::vector<const FbxObject*> nodes = layer->inputsOfType("AnimationCurveNode");
            const bool hasCurves =
                std::ranges::any_of(nodes, [](const FbxObject* node) { return !node->inputs.empty(); });
            if (hasCurves && keyedLayerCount_++ == 0)
                chosen.insert(nodes.begin(), nodes.end());
        }
        return chosen;
    }

    Driver readDriver(const FbxObject& curveNode, const std::string& component, double restingValue) {
        Driver driver{curveNode.properties.number(component, restingValue)};
        for (const auto& [object, property] : curveNode.inputs) {
            if (object->type != "AnimationCurve" || property != component)
                continue;
            const auto [entry, isNew] = curves_.try_emplace(object, document_, *object->record);
            if (entry->second.isEmpty())
                continue;
            driver.curve = &entry->second;
            if (isNew)
                keySeconds_.push_back(driver.curve->keySeconds());
        }
        return driver;
    }

    void findDrivers(const std::set<const FbxObject*>& curveNodes) {
        for (std::size_t i = 0; i < targets_.models.size(); ++i) {
            const FbxModel& model = targets_.models[i];
            for (const auto& [object, name] : model.object->inputs) {
                const auto property = std::ranges::find(fbxPoseProperties, name, &FbxPoseProperty::name);
                if (!curveNodes.contains(object) || property == fbxPoseProperties.end())
                    continue;
                for (std::size_t axis = 0; axis < 3; ++axis)
                    modelDrivers_[i].push_back(
                        {readDriver(*object, std::string("d|") + "XYZ"[axis], (model.rest.*property->value)[axis]),
                         &*property, axis});
            }
        }
        for (std::size_t i = 0; i < targets_.morphs.size(); ++i) {
            const FbxObject& channel = *targets_.morphs[i];
            for (const auto& [object, name] : channel.inputs) {
                if (!curveNodes.contains(object) || name != "DeformPercent")
                    continue;
                const double restingValue = restingPercent(channel);
                if (Driver driver = readDriver(*object, "d|DeformPercent", restingValue);
                    driver.curve || driver.restingValue != restingValue)
                    morphDrivers_[i] = driver;
            }
        }
    }

    void findMovers() {
        std::vector<bool> moves;
        for (const FbxModel& model : targets_.models) {
            const bool followsParent = model.inheritance != FbxInheritance::Matrix && model.parent != noParent &&
                                       moves[static_cast<std::size_t>(model.parent)];
            moves.push_back(followsParent || !modelDrivers_[moves.size()].empty());
            if (moves.back())
                movers_.push_back(moves.size() - 1);
        }
    }

    /// About as many bones and morph targets as the rig will have. The props of a level do not count.
    [[nodiscard]] std::size_t trackedCount() const {
        const auto joints = static_cast<std::size_t>(std::ranges::count_if(
            targets_.models, [](const FbxModel& model) { return model.object->subtype.starts_with("Limb"); }));
        return std::max<std::size_t>(1, std::max(joints, movers_.size()) + morphDrivers_.size());
    }

    SourceClip emptyClip() {
        startSeconds_ = take_.properties.number("LocalStart", 0) / document_.ticksPerSecond();
        double stopSeconds = take_.properties.number("LocalStop", 0) / document_.ticksPerSecond();
        if (!(stopSeconds > startSeconds_)) {
            startSeconds_ = stopSeconds = keySeconds_.front().front();
            for (const std::vector<double>& times : keySeconds_) {
                startSeconds_ = std::min(startSeconds_, times.front());
                stopSeconds = std::max(stopSeconds, times.back());
            }
        }
        SourceClip clip{take_.name, stopSeconds - startSeconds_, statedFps(document_.settings()), {}};
        // Many exporters leave the stated rate at a default, whatever they bake at.
        for (const std::vector<double>& times : keySeconds_)
            if (const double baked = bakedFps(times); baked > 1.01 * clip.fps)
                clip.fps = baked;

        const std::size_t mostFrames = std::min(limits::frames, limits::keys / trackedCount());
        if (!(clip.durationSeconds * clip.fps < static_cast<double>(mostFrames)))
            throw Error("clip " + inQuotes(clip.name) + " passes the limit of " + counted(mostFrames, "frame"));
        return clip;
    }

    double valueAt(const Driver& driver, double seconds) {
        if (!driver.curve)
            return driver.restingValue;
        const FbxCurve::Sample sample = driver.curve->at(startSeconds_ + seconds);
        if (sample.doubt != FbxCurve::Doubt::None)
            doubts_.insert(sample.doubt);
        return sample.value;
    }

    /// Stepped if all that moves the channel is. Through pivots, any property can move the translation.
    [[nodiscard]] Interpolation interpolationOf(Track track) const {
        const FbxPose& rest = targets_.models[track.target].rest;
        const bool hasPivots = rest.rotationPivot != FbxPose::Vector{} || rest.scalingPivot != FbxPose::Vector{};
        bool hasSteps = false;
        for (const ModelDriver& driver : modelDrivers_[track.target]) {
            const bool matters =
                driver.property->channel == track.channel || (hasPivots && track.channel == Channel::Translation);
            if (!matters || !driver.curve || !driver.curve->moves())
                continue;
            if (!driver.curve->isStepped())
                return Interpolation::Linear;
            hasSteps = true;
        }
        return hasSteps ? Interpolation::Step : Interpolation::Linear;
    }

    [[nodiscard]] bool isKeyed(Track track) const {
        return std::ranges::any_of(modelDrivers_[track.target], [&](const ModelDriver& driver) {
            return driver.curve && driver.property->channel == track.channel;
        });
    }

    void bakeModels(FbxPoser& poser, SourceClip& clip) {
        const std::size_t modelCount = targets_.models.size();
        std::vector<std::array<Curve, 3>> atRest(modelCount);
        for (std::size_t i = 0; i < modelCount; ++i)
            append(atRest[i], poser.local(i, targets_.models[i].rest));

        std::vector<std::array<Curve, 3>> baked(modelCount);
        for (const double seconds : frameSeconds_) {
            for (const std::size_t i : movers_) {
                FbxPose pose = targets_.models[i].rest;
                for (const ModelDriver& driver : modelDrivers_[i])
                    (pose.*driver.property->value)[driver.axis] = valueAt(driver, seconds);
                append(baked[i], poser.local(i, pose));
            }
        }

        constexpr std::array channels{Channel::Rotation, Channel::Translation, Channel::Scale};
        for (const std::size_t i : movers_) {
            for (std::size_t k = 0; k < channels.size(); ++k) {
                const Track track{channels[k], i};
                Curve curve{track, interpolationOf(track), frameSeconds_, std::move(baked[i][k].values)};
                dropRepeats(curve);
                if (isKeyed(track) || curve.values != atRest[i][k].values)
                    clip.curves.push_back(std::move(curve));
            }
        }
    }

    const FbxDocument& document_;
    const FbxObject& take_;
    const FbxTargets& targets_;
    std::map<const FbxObject*, FbxCurve> curves_;
    std::vector<std::vector<ModelDriver>> modelDrivers_;
    /// The models whose transform can differ from the one at rest, parents first.
    std::vector<std::size_t> movers_;
    std::map<std::size_t, Driver> morphDrivers_;
    /// The key times of every curve in use.
    std::vector<std::vector<double>> keySeconds_;
    std::size_t keyedLayerCount_ = 0;
    double startSeconds_ = 0;
    std::vector<double> frameSeconds_;
    std::set<FbxCurve::Doubt> doubts_;
};

} // namespace

double restingPercent(const FbxObject& channel) {
    // Blender writes the record alone.
    const FbxRecord& record = channel.record->child("DeformPercent");
    return channel.properties.number("DeformPercent", record.values.empty() ? 0 : record.number(0));
}

std::vector<SourceClip> bakeFbxTakes(const FbxDocument& document, const FbxTargets& targets, FbxPoser& poser,
                                     std::vector<std::string>& warnings) {
    const std::vector<const FbxObject*> takes = document.objectsOfType("AnimationStack");
    double keyCount = 0;
    for (const FbxObject* take : takes) {
        if (TakeBaker baker(document, *take, targets); baker.hasKeys())
            keyCount += baker.keyCount();
        if (keyCount > limits::keysInFile)
            throw Error("its takes together pass the limit of " + std::to_string(limits::keysInFile) +
                        " frames times animated nodes; export them in several files");
    }

    std::vector<SourceClip> clips;
    for (const FbxObject* take : takes) {
        TakeBaker baker(document, *take, targets);
        if (baker.hasKeys())
            clips.push_back(baker.bake(poser));
        baker.report(warnings);
    }
    return clips;
}

} // namespace posepress
