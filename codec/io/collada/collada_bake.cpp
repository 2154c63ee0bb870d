#include "codec/io/collada/collada_bake.h"

#include "codec/clip/geometry.h"
#include "codec/clip/resample.h"
#include "codec/clip/track_samples.h"
#include "codec/io/text.h"

#include <algorithm>
#include <numbers>
#include <set>

namespace posepress {
namespace {

using Side = ColladaSampler::Side;

/// How closely keys follow the curves. The first is for rotations in radians, and for scales and weights as a share.
constexpr double followedShare = 2e-5;
constexpr double followedMetres = 1e-5;

struct PoseKey {
    double seconds = 0;
    Transform local;
};

/// Evaluates the steps of one node.
class StepBaker {
public:
    /// The drivers' steps and first values point into `steps`.
    StepBaker(ColladaDocument& document, std::vector<ColladaStep> steps, std::span<const ColladaDriver> drivers,
              double followedUnits)
        : document_(document), steps_(std::move(steps)), drivers_(drivers), followedUnits_(followedUnits) {}

    /// A jump is two keys at one time.
    std::vector<PoseKey> bake(const ColladaClip& clip) {
        // Mixing two matrices number by number shrinks and shears them, so like all players we blend their parts.
        const bool isBakedToMatrices = std::ranges::all_of(drivers_, [this](const ColladaDriver& driver) {
            return steps_[driver.step.value()].kind == ColladaStep::Kind::Matrix && !driver.sampler->hasCurves();
        });
        std::vector<ColladaStep> stepsAtLastKey;
        for (const double seconds : keyTimesAround(clip)) {
            setSteps(seconds, Side::Before);
            const std::vector<ColladaStep> arriving = steps_;
            const PoseKey key = keyAt(seconds);
            if (!keys_.empty() && !isBakedToMatrices && !isWrap(stepsAtLastKey, key))
                fillUpTo(key, 0);
            keys_.push_back(key);
            setSteps(seconds, Side::After);
            if (!std::ranges::equal(arriving, steps_, {}, &ColladaStep::values, &ColladaStep::values))
                keys_.push_back(keyAt(seconds));
            stepsAtLastKey = steps_;
        }
        return std::move(keys_);
    }

    [[nodiscard]] bool isSheared() const { return isSheared_; }
    [[nodiscard]] bool isTooFast() const { return isTooFast_; }

private:
    /// Those within the clip, and the nearest beyond each of its ends.
    std::vector<double> keyTimesAround(const ColladaClip& clip) {
        std::vector<double> all;
        for (const ColladaDriver& driver : drivers_) {
            const std::vector<double>& times = driver.sampler->timesSeconds();
            const auto afterStart = std::ranges::upper_bound(times, clip.startSeconds);
            const auto first = afterStart == times.begin() ? afterStart : afterStart - 1;
            const auto last = std::lower_bound(first, times.end() - 1, clip.endSeconds);
            const std::size_t known = all.size();
            all.insert(all.end(), first, last + 1);
            document_.spend(all.size() - known);
        }
        std::ranges::sort(all);
        all.erase(std::unique(all.begin(), all.end()), all.end());
        return all;
    }

    void setSteps(double seconds, Side side) {
        document_.spend(1 + steps_.size() + drivers_.size());
        for (const ColladaDriver& driver : drivers_) {
            ColladaStep& step = steps_[driver.step.value()];
            driver.sampler->evaluate(seconds, side, driver.firstColumn,
                                     std::span(step.values).subspan(driver.firstValue, driver.valueCount));
        }
    }

    PoseKey keyAt(double seconds) {
        const ColladaPose pose = colladaPoseOf(steps_);
        isSheared_ = isSheared_ || pose.isSheared;
        return {seconds, pose.local};
    }

    PoseKey between(const PoseKey& from, const PoseKey& to, double share) {
        const double seconds = std::lerp(from.seconds, to.seconds, share);
        setSteps(seconds, Side::After);
        return {seconds, colladaPoseOf(steps_).local};
    }

    /// Baked angles leap from 179 to -179 degrees between two frames, or all three by half a turn, and the node hardly
    /// turns. No spin is meant.
    [[nodiscard]] bool isWrap(std::span<const ColladaStep> stepsBefore, const PoseKey& key) const {
        constexpr double leapDegrees = 120;
        const PoseKey& before = keys_.back();
        if (key.seconds - before.seconds > longestFrameSeconds ||
            toEigen(before.local.rotation).angularDistance(toEigen(key.local.rotation)) > std::numbers::pi / 3)
            return false;
        return !std::ranges::equal(stepsBefore, steps_, [](const ColladaStep& a, const ColladaStep& b) {
            return a.kind != ColladaStep::Kind::Rotate || std::abs(a.values[3] - b.values[3]) < leapDegrees;
        });
    }

    [[nodiscard]] bool isOnLine(const Transform& from, const Transform& to, double share, const Transform& at) const {
        const auto isNear = [share](const Vec3& a, const Vec3& b, const Vec3& value, double slack, double slackShare) {
            const Eigen::Vector3d mixed = toEigen(a) + share * (toEigen(b) - toEigen(a));
            return !((mixed - toEigen(value)).norm() > slack + slackShare * mixed.norm());
        };
        constexpr double floatRounding = 3e-7;
        const Eigen::Quaterniond turned = toEigen(from.rotation).slerp(share, toEigen(to.rotation));
        return !(turned.angularDistance(toEigen(at.rotation)) > followedShare) &&
               isNear(from.translation, to.translation, at.translation, followedUnits_, floatRounding) &&
               isNear(from.scale, to.scale, at.scale, followedShare / 100, followedShare);
    }

    /// Adds keys between the last one and this one. Whole turns look like none at simple shares, hence the odd ones.
    void fillUpTo(const PoseKey& to, int halvings) {
        constexpr int mostHalvings = 16;
        const PoseKey from = keys_.back();
        const PoseKey middle = between(from, to, 0.5);
        const auto fitsAt = [&](double share) {
            return isOnLine(from.local, to.local, share, between(from, to, share).local);
        };
        // Near half a turn, rounding decides which way round a blend goes.
        constexpr double widestTurnRadians = 2.5;
        if (toEigen(from.local.rotation).angularDistance(toEigen(to.local.rotation)) < widestTurnRadians &&
            isOnLine(from.local, to.local, 0.5, middle.local) && fitsAt(0.2113) && fitsAt(0.7907))
            return;
        if (halvings == mostHalvings) {
            // An upright handle never looks straight, but by now it matters no more.
            isTooFast_ = isTooFast_ || toEigen(from.local.rotation).angularDistance(toEigen(to.local.rotation)) > 0.1;
            return;
        }
        fillUpTo(middle, halvings + 1);
        keys_.push_back(middle);
        fillUpTo(to, halvings + 1);
    }

    ColladaDocument& document_;
    std::vector<ColladaStep> steps_;
    std::span<const ColladaDriver> drivers_;
    double followedUnits_;
    std::vector<PoseKey> keys_;
    bool isSheared_ = false;
    bool isTooFast_ = false;
};

/// A track that changes only by jumps is stepped, and has keys only there.
Curve curveThrough(std::span<const PoseKey> keys, Track track, double startSeconds) {
    const Channel channel = track.channel == Channel::Weight ? Channel::Translation : track.channel;
    const auto valueAt = [&](std::size_t key) { return channelOf(keys[key].local, channel); };
    const auto changesAt = [&](std::size_t key) {
        return !std::ranges::equal(valueAt(key - 1), valueAt(key), [](float a, float b) {
            return std::abs(a - b) <= 1e-12F + std::numeric_limits<float>::epsilon() * std::abs(a);
        });
    };
    bool glides = false;
    for (std::size_t key = 1; key < keys.size() && !glides; ++key)
        glides = keys[key].seconds > keys[key - 1].seconds && changesAt(key);

    Curve curve{track, Interpolation::Linear, {}, {}};
    for (std::size_t key = 0; key < keys.size(); ++key) {
        if (key > 0 && (!glides || keys[key].seconds == keys[key - 1].seconds) && !changesAt(key))
            continue;
        curve.timesSeconds.push_back(keys[key].seconds - startSeconds);
        std::copy_n(valueAt(key).begin(), componentCount(track.channel), std::back_inserter(curve.values));
    }
    if (!glides && curve.timesSeconds.size() > 1)
        curve.interpolation = Interpolation::Step;
    return curve;
}

class ColladaBaker {
public:
    ColladaBaker(ColladaDocument& document, const ColladaNodes& nodes, Scene& scene)
        : document_(document), nodes_(nodes), scene_(scene) {
        for (const SceneNode& node : scene.nodes) {
            const auto parent = static_cast<std::size_t>(node.parent);
            metresPerUnit_.push_back(node.parent == noParent
                                         ? scene.metresPerUnit
                                         : metresPerUnit_[parent] *
                                               toEigen(scene.nodes[parent].rest.scale).cwiseAbs().maxCoeff());
        }
    }

    void addClip(const ColladaClip& clip) {
        SourceClip baked{clip.name, clip.endSeconds - clip.startSeconds, rateOf(clip), {}};
        std::map<std::size_t, std::vector<ColladaDriver>> driversOfNode;
        std::map<std::size_t, const ColladaDriver*> driverOfMorph;
        for (const ColladaDriver* driver : clip.drivers) {
            noteDoubts(*driver, clip);
            if (driver->step)
                driversOfNode[driver->target].push_back(*driver);
            else
                driverOfMorph[driver->target] = driver;
        }
        for (const auto& [node, drivers] : driversOfNode)
            bakeNode(node, drivers, clip, baked);
        for (const auto& [morph, driver] : driverOfMorph)
            baked.curves.push_back(bakeMorph(*driver, clip));
        scene_.clips.push_back(std::move(baked));
    }

private:
    /// From the file's own keys, since those that are added in between lie on no frames.
    double rateOf(const ColladaClip& clip) {
        std::vector<Curve> curves;
        for (const ColladaDriver* driver : clip.drivers) {
            const std::vector<double>& times = driver->sampler->timesSeconds();
            auto first = std::ranges::lower_bound(times, clip.startSeconds - longestFrameSeconds);
            auto last = std::ranges::upper_bound(times, clip.endSeconds + longestFrameSeconds);
            if (first == last)
                continue;
            document_.spend(static_cast<std::size_t>(last - first));
            std::transform(first, last, std::back_inserter(curves.emplace_back().timesSeconds),
                           [&](double seconds) { return seconds - clip.startSeconds; });
        }
        return inferFrameRate(curves);
    }

    void bakeNode(std::size_t node, std::span<const ColladaDriver> drivers, const ColladaClip& clip,
                  SourceClip& baked) {
        const double followedUnits = metresPerUnit_[node] > 0 ? followedMetres / metresPerUnit_[node] : followedMetres;
        StepBaker baker(document_, nodes_.steps[node], drivers, followedUnits);
        const std::vector<PoseKey> keys = baker.bake(clip);
        for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale})
            baked.curves.push_back(curveThrough(keys, {channel, node}, clip.startSeconds));
        if (baker.isSheared())
            warnOnce("node ", scene_.nodes[node].name, " is sheared by its keys; the shear is left out");
        else if (baker.isTooFast())
            warnOnce("node ", scene_.nodes[node].name, " turns too often between two keys to be followed");
    }

    /// The weight takes the place of a position along X.
    Curve bakeMorph(const ColladaDriver& driver, const ColladaClip& clip) {
        ColladaDriver asPosition = driver;
        asPosition.step = 0;
        StepBaker baker(document_, {ColladaStep{}}, {&asPosition, 1}, followedShare);
        return curveThrough(baker.bake(clip), {Channel::Weight, driver.target}, clip.startSeconds);
    }

    void noteDoubts(const ColladaDriver& driver, const ColladaClip& clip) {
        if (const std::string& kind = driver.sampler->straightenedKind(); !kind.empty())
            warnOnce("the keys of ", driver.address,
                     " are joined by straight lines, since their " + inQuotes(kind) +
                         " curves have no tangents to follow; export with baked animation");
        if (driver.sampler->areTangentsRelative())
            warnOnce("the tangents of ", driver.address,
                     " have no times, and are taken as distances from their keys; export with baked animation");
        if (driver.sampler->runsOnWithin(clip.startSeconds, clip.endSeconds))
            warnOnce("the curve of ", driver.address,
                     " repeats or runs on past its keys, and is held still instead; export with baked animation");
    }

    /// The first of a kind stands for all.
    void warnOnce(std::string_view lead, std::string_view subject, const std::string& fault) {
        if (reported_.insert(fault).second)
            scene_.warnings.push_back(std::string(lead) + inQuotes(subject) + fault);
    }

    ColladaDocument& document_;
    const ColladaNodes& nodes_;
    Scene& scene_;
    /// For each node, of its translation.
    std::vector<double> metresPerUnit_;
    std::set<std::string> reported_;
};

} // namespace

void bakeColladaClips(ColladaDocument& document, const ColladaNodes& nodes, std::span<const ColladaClip> clips,
                      Scene& scene) {
    ColladaBaker baker(document, nodes, scene);
    for (const ColladaClip& clip : clips)
        baker.addClip(clip);
}

} // namespace posepress
