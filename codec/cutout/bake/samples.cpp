#include "codec/cutout/bake/samples.h"

#include "codec/core/error.h"
#include "codec/cutout/levers.h"
#include "codec/cutout/solve/posed_rig.h"

namespace posepress::cutout {
namespace {

using Role = SampledColumn::Role;
using Rank = SampledKnot::Rank;

/// From one sample to the next. More could hide the worst of an error that turns with its bone.
constexpr double largestTurn = 0.2;

struct Shot {
    Instant instant;
    std::vector<double> values = {};
    std::vector<Matrix2> worlds = {};
    std::vector<double> slacksPx = {};
};

using FiveShots = std::array<Shot*, 5>;

/// The time near the middle that has fewest bits.
float middleOf(float from, float to) {
    const double unit = std::exp2(std::floor(std::log2((double{to} - from) / 4)));
    return static_cast<float>(std::round((double{from} + to) / 2 / unit) * unit);
}

/// What to multiply some shots' values by for a difference of their order, as if their times were evenly spaced.
std::array<double, 5> differenceWeights(const FiveShots& shots, std::size_t first, std::size_t count) {
    const double gap = (double{shots[4]->instant.frame} - shots[0]->instant.frame) / 4;
    std::array<double, 5> weights{};
    for (std::size_t own = first; own < first + count; ++own) {
        weights[own] = count == 4 ? 6 : 24;
        for (std::size_t other = first; other < first + count; ++other)
            if (other != own)
                weights[own] *= gap / (double{shots[own]->instant.frame} - shots[other]->instant.frame);
    }
    return weights;
}

/// A limb that is straight in all shots may still bend between two, if its slack curves enough to reach zero there.
bool mayBendUnseen(const FiveShots& shots) {
    // The bend that this hides is too slight to see in a limb of any length.
    constexpr double leastCurvingPx = 1e-7;
    for (std::size_t limb = 0; limb < shots[0]->slacksPx.size(); ++limb) {
        const auto slackAt = [&](std::size_t shot) { return shots[shot]->slacksPx[limb]; };
        const auto slopeAt = [&](std::size_t shot) {
            return (slackAt(shot + 1) - slackAt(shot)) / (shots[shot + 1]->instant.frame - shots[shot]->instant.frame);
        };
        const double curvingPx = (slopeAt(0) - slopeAt(3)) * (shots[4]->instant.frame - shots[0]->instant.frame) / 12;
        const double mostPx = std::max({slackAt(0), slackAt(1), slackAt(2), slackAt(3), slackAt(4)});
        if (curvingPx > leastCurvingPx && std::abs(mostPx) < curvingPx)
            return true;
    }
    return false;
}

class Sampler {
public:
    Sampler(const BakedRig& rig, const Animation& animation, double flatnessPx, const Work& work)
        : rig_(rig), animation_(animation), flatnessPx_(flatnessPx), work_(work),
          posed_(rig.source), samples_{.columns = columnsOf(rig, animation, work)} {}

    Samples take() && {
        const std::vector<float> keyFrames = keyFramesOf(animation_);
        Shot from = shoot({0});
        Shot rest;
        for (const SampledColumn& column : samples_.columns)
            rest.values.push_back(column.restValue);
        unwind(from, rest);
        addKnot(from, from, Rank::Key);
        const std::vector<float> frames = withWholeFrames(keyFrames);
        for (const float frame : std::span(frames).subspan(1)) {
            const bool isKey = std::ranges::binary_search(keyFrames, frame);
            Shot arriving = shoot({frame, true});
            Shot leaving = isKey ? shoot({frame}) : arriving;
            cover(from, shoot({middleOf(from.instant.frame, frame)}), arriving);
            addKnot(arriving, leaving, isKey ? Rank::Key : Rank::Frame);
            from = std::move(leaving);
        }
        return std::move(samples_);
    }

private:
    Shot shoot(Instant instant) {
        work_.throwIfCancelled();
        posed_.pose(animation_, instant);
        Shot shot{instant, {}, posed_.matrices(), posed_.slacksPx()};
        poses_.clear();
        for (std::size_t bone = 0; bone < rig_.bases.size(); ++bone)
            poses_.push_back(packedPose(posed_, bone, rig_.bases[bone]));
        shot.values.reserve(samples_.columns.size());
        for (const SampledColumn& column : samples_.columns)
            if (!(std::abs(shot.values.emplace_back(valueOf(column, instant))) < 1e12))
                throw Error("the animation '" + animation_.name + "' moves a bone further than a pack can hold");
        return shot;
    }

    [[nodiscard]] double levelOf(const SampledColumn& column, Instant instant) const {
        const Channels& channels = animation_.curves.colours.at(column.owner);
        const Slot& slot = rig_.source.imageSlots[column.owner];
        if (!slot.hasTwoTones || column.channel >= 4)
            return valueAt(channels[column.channel], instant, column.restValue);
        const double restAdded = format::colourChannel(slot.colour, column.channel + 4);
        return valueAt(channels[column.channel], instant, column.restValue + restAdded) -
               valueAt(channels[column.channel + 4], instant, restAdded);
    }

    [[nodiscard]] double valueOf(const SampledColumn& column, Instant instant) const {
        if (column.role == Role::Cursor)
            return valueAt(animation_.curves.meshes.at(column.owner).cursor, instant, 0);
        if (column.role == Role::Colour)
            return levelOf(column, instant);
        const LocalPose& pose = poses_[column.owner];
        const std::array values{pose.rotation + pose.shearX, pose.shearY - pose.shearX, pose.scaleX, pose.scaleY,
                                pose.position.x(),           pose.position.y()};
        return values[static_cast<std::size_t>(column.role)];
    }

    /// Solving gives directions, and no count of whole turns.
    void unwind(Shot& shot, const Shot& before) const {
        for (std::size_t i = 0; i < shot.values.size() && samples_.columns[i].role <= Role::Skew; ++i)
            if (rig_.areSolved[samples_.columns[i].owner])
                shot.values[i] -= 2 * halfTurn * std::round((shot.values[i] - before.values[i]) / (2 * halfTurn));
    }

    /// A bone that is scaled to nothing may point anywhere, and nothing shows it.
    [[nodiscard]] static bool isCollapsed(const SampledColumn& column, std::span<Shot* const> shots) {
        return column.role <= Role::Skew && std::ranges::all_of(shots, [&](const Shot* shot) {
                   return largestScale(shot->worlds[column.owner]) < 1e-6;
               });
    }

    /// The fourth difference is what no cubic follows. The third ones show the kinks that it misses.
    [[nodiscard]] bool isSmooth(const FiveShots& shots) const {
        const std::array differences{differenceWeights(shots, 0, 5), differenceWeights(shots, 0, 4),
                                     differenceWeights(shots, 1, 4)};
        for (std::size_t i = 0; i < samples_.columns.size(); ++i) {
            const SampledColumn& column = samples_.columns[i];
            std::array<double, 3> sums{};
            double largestChange = 0;
            for (std::size_t shot = 1; shot < shots.size(); ++shot) {
                for (std::size_t kind = 0; kind < sums.size(); ++kind)
                    sums[kind] += differences[kind][shot] * (shots[shot]->values[i] - shots[0]->values[i]);
                largestChange = std::max(largestChange, std::abs(shots[shot]->values[i] - shots[shot - 1]->values[i]));
            }
            const double bend = std::max({std::abs(sums[0]) / 4, std::abs(sums[1]) / 16, std::abs(sums[2]) / 16});
            if ((bend * column.lever > flatnessPx_ || (column.role <= Role::Skew && largestChange > largestTurn)) &&
                !isCollapsed(column, shots))
                return false;
        }
        return true;
    }

    [[nodiscard]] bool areAlike(Shot& from, Shot& to) const {
        for (std::size_t i = 0; i < samples_.columns.size(); ++i)
            if (std::abs(to.values[i] - from.values[i]) * samples_.columns[i].lever > 4 * flatnessPx_ &&
                !isCollapsed(samples_.columns[i], std::array{&from, &to}))
                return false;
        return true;
    }

    /// Adds all that lies between two shots. `to` becomes what arrives there, which differs if there is a jump.
    void cover(Shot& from, Shot middle, Shot& to) {
        const float start = from.instant.frame, end = to.instant.frame;
        if (end - start < std::max(end, 2.0F) * 0x1p-18F)
            return coverLastBits(from, to);
        Shot early = shoot({middleOf(start, middle.instant.frame)});
        Shot late = shoot({middleOf(middle.instant.frame, end)});
        const FiveShots shots{&from, &early, &middle, &late, &to};
        for (std::size_t shot = 1; shot < shots.size(); ++shot)
            unwind(*shots[shot], *shots[shot - 1]);
        if (isSmooth(shots) && !mayBendUnseen(shots)) {
            for (const Shot* shot : {&early, &middle, &late})
                addSample(*shot, {shot->instant.frame});
            return;
        }
        Shot arriving = middle;
        cover(from, std::move(early), arriving);
        const float sixteenths = middle.instant.frame * 16;
        addKnot(arriving, middle, sixteenths == std::floor(sixteenths) ? Rank::Sixteenth : Rank::Any);
        cover(middle, std::move(late), to);
    }

    /// Where floats have too few times left for five shots. What changes between two neighbours is a jump.
    void coverLastBits(Shot& from, Shot& to) {
        unwind(to, from);
        if (areAlike(from, to))
            return;
        const float frame = (from.instant.frame + to.instant.frame) / 2;
        if (std::min(frame - from.instant.frame, to.instant.frame - frame) < 0x1p-23F) {
            to = {to.instant, from.values, from.worlds, from.slacksPx};
            return;
        }
        Shot middle = shoot({frame});
        Shot arriving = middle;
        coverLastBits(from, arriving);
        addKnot(arriving, middle, Rank::Any);
        coverLastBits(middle, to);
    }

    void addKnot(const Shot& arriving, Shot& leaving, Rank rank) {
        unwind(leaving, arriving);
        const std::size_t first = samples_.instants.size();
        // At a key, a slot may show another mesh on each side.
        if (arriving.values != leaving.values || (rank == Rank::Key && first > 0))
            addSample(arriving, {arriving.instant.frame, true});
        addSample(leaving, {leaving.instant.frame});
        samples_.knots.push_back({first, samples_.instants.size() - 1, rank});
    }

    void addSample(const Shot& shot, Instant instant) {
        samples_.instants.push_back(instant);
        if (samples_.instants.size() * (shot.worlds.size() + shot.values.size() / 8) > limits::cells)
            throw Error("the animation '" + animation_.name + "' needs more than the limit of " +
                        std::to_string(limits::cells) + " samples times bones to be followed; split it up");
        samples_.worlds.insert(samples_.worlds.end(), shot.worlds.begin(), shot.worlds.end());
        for (std::size_t i = 0; i < shot.values.size(); ++i)
            samples_.columns[i].values.push_back(static_cast<float>(shot.values[i]));
    }

    const BakedRig& rig_;
    const Animation& animation_;
    double flatnessPx_;
    const Work& work_;
    PosedRig posed_;
    std::vector<LocalPose> poses_;
    Samples samples_;
};

} // namespace

Samples takeSamples(const BakedRig& rig, const Animation& animation, double flatnessPx, const Work& work) {
    return Sampler(rig, animation, flatnessPx, work).take();
}

} // namespace posepress::cutout
