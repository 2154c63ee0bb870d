#include "codec/database/bound_mender.h"

#include "codec/database/symbol_writer.h"

#include <algorithm>
#include <utility>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

/// Of the bound. Errors above it count against a bump, so that one bump also serves the frames that are nearly over.
constexpr float concernShare = 0.85F;
constexpr std::size_t widestReachFrames = (1U << maxResidualWidthLevel) - 1;

using Triple = std::array<Vec3, 3>;

float largestSquare(const Triple& gaps) {
    return std::max({inner(gaps[0], gaps[0]), inner(gaps[1], gaps[1]), inner(gaps[2], gaps[2])});
}

Triple sumOf(const Triple& a, const Triple& b) {
    return {a[0] + b[0], a[1] + b[1], a[2] + b[2]};
}

/// How points on a body move with one of its two channels.
Triple movesOf(const Triple& arms, std::uint32_t channel, const Placement& from, const Placement& to) {
    Triple moves;
    for (std::size_t point = 0; point < moves.size(); ++point) {
        moves[point] = channel % 2 == 0 ? rotated(to.rotation, arms[point]) - rotated(from.rotation, arms[point])
                                        : to.position - from.position;
    }
    return moves;
}

Vec3 narrowed(const Eigen::Vector3d& v) {
    return {static_cast<float>(v.x()), static_cast<float>(v.y()), static_cast<float>(v.z())};
}

} // namespace

BoundMender::BoundMender(const Anatomy& anatomy, const Rig& rig, const Clip& clip, const BodyPaths& original,
                         const BoundRules& rules, std::span<const Residual> residuals)
    : anatomy_(anatomy), rig_(rig), clip_(clip), original_(original), rules_(rules),
      shells_(shells(rig, std::vector(clip.boneCount, shellMetres))), loose_(original),
      turns_(anatomy, clip.frameCount, rules.stepMetres, residuals), gaps_(clip.poses.size()), errors_(clip.frameCount),
      isOver_(clip.frameCount), originalWorld_(clip.boneCount), decodedWorld_(clip.boneCount) {}

void BoundMender::findRiders(std::span<const Transform> pose) {
    const std::vector<Body>& bodies = anatomy_.bodies;
    const BodyPaths placed(anatomy_, pose);
    const auto armOf = [&](std::size_t body, const Eigen::Vector3d& point) {
        return rotated(inverse(placed.at(0, body).rotation),
                       narrowed(point - decodedWorld_[bodies[body].bone].translation()));
    };
    riders_.resize(2 * bodies.size());
    channels_.resize(clip_.boneCount);
    // For each bone, its place among the riders of each of its channels. A body's own channel is the last.
    std::vector<std::vector<std::size_t>> seats(clip_.boneCount);
    for (std::size_t bone = 0, next = 0; bone < clip_.boneCount; ++bone) {
        std::vector<std::uint32_t>& channels = channels_[bone];
        const auto seat = [&](std::size_t channel, const ShellPoints& arms) {
            channels.push_back(static_cast<std::uint32_t>(channel));
            seats[bone].push_back(riders_[channel].size());
            riders_[channel].push_back({arms, {}});
        };
        const bool isBody = next < bodies.size() && bodies[next].bone == bone;
        std::optional<std::size_t> owner;
        if (isBody && bodies[next].translates != 0) {
            seat(2 * next + 1, {});
        } else if (const auto parent = static_cast<std::size_t>(rig_.bones[bone].parent);
                   rig_.bones[bone].parent != noParent && !channels_[parent].empty()) {
            owner = channels_[parent].back() / 2;
            channels.assign(channels_[parent].begin(), channels_[parent].end() - 1);
            seats[bone].assign(seats[parent].begin(), seats[parent].end() - 1);
        }
        const Affine& world = decodedWorld_[bone];
        if (isBody && owner) {
            const Vec3 joint = armOf(*owner, world.translation());
            seat(2 * *owner, {joint, joint, joint});
        }
        if (isBody)
            owner = next++;
        if (owner) {
            const auto armAlong = [&](Eigen::Index axis) {
                return armOf(*owner, world.translation() + world.linear().col(axis) * shells_[bone][axis]);
            };
            seat(2 * *owner, {armAlong(0), armAlong(1), armAlong(2)});
        }
        for (std::size_t index = 0; index < channels.size(); ++index)
            riders_[channels[index]][seats[bone][index]].bones.push_back(bone);
    }
}

void BoundMender::notePlayed(std::size_t frame, std::span<const Transform> pose) {
    toWorld(rig_, clip_.pose(frame), originalWorld_);
    toWorld(rig_, pose, decodedWorld_);
    if (riders_.empty())
        findRiders(pose);
    Errors& errors = errors_[frame] = {};
    for (std::size_t bone = 0; bone < clip_.boneCount; ++bone) {
        const double mm = 1000 * shellErrorMetres(originalWorld_[bone], decodedWorld_[bone], shells_[bone]);
        errors.rmsMm.add(mm);
        errors.worstMm = std::max(errors.worstMm, mm);
        const Eigen::Matrix<double, 3, 4> gap = decodedWorld_[bone].matrix() - originalWorld_[bone].matrix();
        const auto gapAlong = [&](Eigen::Index axis) {
            return narrowed(gap.col(3) + gap.col(axis) * shells_[bone][axis]);
        };
        gaps_[frame * clip_.boneCount + bone] = {gapAlong(0), gapAlong(1), gapAlong(2)};
    }
    isOver_[frame] = errors.worstMm > 1000.0 * rules_.boundMetres;
    if (isOver_[frame]) {
        forgiveUnreachable(frame, pose);
        isOver_[frame] = largestSquare(gapsAt(frame, worstBoneAt(frame))) > rules_.boundMetres * rules_.boundMetres;
    }
}

void BoundMender::forgiveUnreachable(std::size_t frame, std::span<const Transform> pose) {
    const BodyPaths played(anatomy_, pose);
    const std::span<ShellPoints> gaps = std::span(gaps_).subspan(frame * clip_.boneCount, clip_.boneCount);
    // What is left with every body just where the original has it.
    std::vector<ShellPoints> least(gaps.begin(), gaps.end());
    for (std::uint32_t channel = 0; channel < riders_.size(); ++channel) {
        for (const Riders& riders : riders_[channel]) {
            const ShellPoints moves =
                movesOf(riders.arms, channel, played.at(0, channel / 2), original_.at(frame, channel / 2));
            for (const std::size_t bone : riders.bones)
                least[bone] = sumOf(least[bone], moves);
        }
    }
    for (std::size_t bone = 0; bone < gaps.size(); ++bone) {
        if (largestSquare(least[bone]) > rules_.boundMetres * rules_.boundMetres)
            gaps[bone] = sumOf(gaps[bone], {least[bone][0] * -1, least[bone][1] * -1, least[bone][2] * -1});
    }
}

Errors BoundMender::errors() const {
    Errors all;
    for (const Errors& errors : errors_)
        all.add(errors);
    return all;
}

std::vector<bool> BoundMender::framesOverBound() const {
    return isOver_;
}

void BoundMender::noteLoose(const std::vector<bool>& isChosen, const LoosePose& looseAt) {
    // A bump's peak may lie a whole width further on.
    constexpr std::size_t aheadFrames = 2 * widestReachFrames + 1;
    std::size_t frame = 0;
    for (std::size_t chosen = 0; chosen < isChosen.size(); ++chosen) {
        if (!isChosen[chosen])
            continue;
        frame = std::max(frame, chosen - std::min(chosen, widestReachFrames));
        for (; frame <= chosen + aheadFrames && frame < isChosen.size(); ++frame)
            std::ranges::copy(BodyPaths(anatomy_, looseAt(static_cast<std::uint32_t>(frame))).placements,
                              &loose_.placements[frame * loose_.bodyCount]);
    }
}

std::size_t BoundMender::worstBoneAt(std::size_t frame) const {
    const auto gaps = std::span(gaps_).subspan(frame * clip_.boneCount, clip_.boneCount);
    return static_cast<std::size_t>(std::ranges::max_element(gaps, {}, largestSquare) - gaps.begin());
}

std::vector<Residual> BoundMender::mendWorstBones(const LoosePose& looseAt) {
    noteLoose(isOver_, looseAt);
    std::vector<Residual> added;
    for (std::size_t frame = 0; frame < clip_.frameCount; ++frame) {
        for (std::size_t count = 0; isOver_[frame] && count < riders_.size(); ++count) {
            const std::size_t bone = worstBoneAt(frame);
            if (!(largestSquare(gapsAt(frame, bone)) > rules_.boundMetres * rules_.boundMetres))
                break;
            // A bump at the peak that this frame leads up to serves the frames beyond it too.
            std::size_t peak = frame;
            while (peak + 1 < clip_.frameCount && peak - frame < widestReachFrames / 2 &&
                   largestSquare(gapsAt(peak + 1, bone)) > largestSquare(gapsAt(peak, bone)))
                ++peak;
            const std::optional<Residual> bump = bestBump(peak, bone);
            if (!bump)
                break;
            apply(added.emplace_back(*bump));
        }
    }
    return added;
}

std::vector<Residual> BoundMender::mendWholePoses(const std::vector<bool>& isChosen, float allowedMetres,
                                                  const LoosePose& looseAt) {
    noteLoose(isChosen, looseAt);
    std::vector<Residual> added;
    mendFrames(anatomy_, original_, loose_, turns_, isChosen, {rules_.boundMetres, allowedMetres, rules_.stepMetres},
               added);
    for (const Residual& bump : added)
        turns_.add(bump);
    return added;
}

std::optional<Residual> BoundMender::bestBump(std::size_t frame, std::size_t bone) const {
    std::optional<Residual> best;
    float bestGain = 0;
    for (const std::uint32_t channel : channels_[bone]) {
        for (std::uint32_t level = 0; level <= maxResidualWidthLevel; ++level) {
            const Residual bump = fitBump({static_cast<std::uint32_t>(frame), level, channel});
            if (bump.values == std::array<std::int32_t, 3>{})
                continue;
            // A narrow bump is a jolt, so it must gain clearly more than a wide one.
            if (const float gain = gainOf(bump) * static_cast<float>(1 + level); gain > bestGain) {
                bestGain = gain;
                best = bump;
            }
        }
    }
    return best;
}

Residual BoundMender::fitBump(Residual bump) const {
    const std::size_t body = bump.channel / 2;
    const FrameSpan frames = bump.framesWithin(clip_.frameCount);
    Vec3 overlap;
    float squares = 0;
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
        const Placement& wanted = original_.at(frame, body);
        const Placement& found = loose_.at(frame, body);
        const float share = bump.shareAt(frame);
        overlap += bump.channel % 2 == 0 ? turns_.missingMetres(frame, body, wanted.rotation, found.rotation) * share
                                         : (wanted.position - found.position) * share;
        squares += share * share;
    }
    const Vec3 steps = overlap * (1 / (squares * rules_.stepMetres));
    bump.values = {toSymbol(steps.x), toSymbol(steps.y), toSymbol(steps.z)};
    return bump;
}

Placement BoundMender::bumped(const Residual& bump, std::size_t frame) const {
    const std::size_t body = bump.channel / 2;
    const Vec3 metres = bump.heightMetres(rules_.stepMetres) * bump.shareAt(frame);
    Placement placement = loose_.at(frame, body);
    if (bump.channel % 2 == 0)
        placement.rotation = turns_.withMore(frame, body, placement.rotation, metres);
    else
        placement.position += metres;
    return placement;
}

float BoundMender::gainOf(const Residual& bump) const {
    const float concernMetres = concernShare * rules_.boundMetres;
    const auto costOf = [concernMetres](const ShellPoints& gaps) {
        return std::max(largestSquare(gaps) - concernMetres * concernMetres, 0.0F);
    };
    const FrameSpan frames = bump.framesWithin(clip_.frameCount);
    float gain = 0;
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
        const Placement to = bumped(bump, frame);
        for (const Riders& riders : riders_[bump.channel]) {
            const ShellPoints moves = movesOf(riders.arms, bump.channel, loose_.at(frame, bump.channel / 2), to);
            for (const std::size_t bone : riders.bones)
                gain += costOf(gapsAt(frame, bone)) - costOf(sumOf(gapsAt(frame, bone), moves));
        }
    }
    return gain;
}

void BoundMender::apply(const Residual& bump) {
    const FrameSpan frames = bump.framesWithin(clip_.frameCount);
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
        const Placement to = bumped(bump, frame);
        const Placement from = std::exchange(loose_.placements[frame * loose_.bodyCount + bump.channel / 2], to);
        for (const Riders& riders : riders_[bump.channel]) {
            const ShellPoints moves = movesOf(riders.arms, bump.channel, from, to);
            for (const std::size_t bone : riders.bones)
                gaps_[frame * clip_.boneCount + bone] = sumOf(gapsAt(frame, bone), moves);
        }
    }
    turns_.add(bump);
}

} // namespace posepress::database
