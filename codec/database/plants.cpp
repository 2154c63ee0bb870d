#include "codec/database/plants.h"

#include "codec/database/planted_spans.h"

#include <algorithm>

namespace posepress::database {

using namespace runtime::format::motion;

namespace {

constexpr std::int32_t coarsestLevel = 12;
constexpr std::int32_t finestLevel = -8;

using Channels = std::array<std::vector<float>, plantChannels>;

/// The orthonormal DCT-II.
class CosineBasis {
public:
    explicit CosineBasis(std::size_t count) : count_(count), cosines_(4 * count) {
        for (std::size_t index = 0; index < cosines_.size(); ++index)
            cosines_[index] = std::cos(pi * static_cast<float>(index) / static_cast<float>(2 * count));
    }

    [[nodiscard]] float at(std::size_t term, std::size_t frame) const {
        return cosines_[term * (2 * frame + 1) % cosines_.size()] *
               std::sqrt((term == 0 ? 1.0F : 2.0F) / static_cast<float>(count_));
    }

    [[nodiscard]] std::vector<float> transform(std::span<const float> values) const {
        std::vector<float> terms(count_);
        for (std::size_t term = 0; term < count_; ++term) {
            const float norm = std::sqrt((term == 0 ? 1.0F : 2.0F) / static_cast<float>(count_));
            for (std::size_t frame = 0, index = term; frame < count_; ++frame) {
                terms[term] += values[frame] * cosines_[index];
                index += 2 * term;
                index -= index >= cosines_.size() ? cosines_.size() : 0;
            }
            terms[term] *= norm;
        }
        return terms;
    }

    [[nodiscard]] std::vector<float> restore(std::span<const float> terms) const {
        std::vector<float> values(count_);
        for (std::size_t term = 0; term < count_; ++term) {
            const float height = terms[term] * std::sqrt((term == 0 ? 1.0F : 2.0F) / static_cast<float>(count_));
            for (std::size_t frame = 0, index = term; frame < count_; ++frame) {
                values[frame] += height * cosines_[index];
                index += 2 * term;
                index -= index >= cosines_.size() ? cosines_.size() : 0;
            }
        }
        return values;
    }

private:
    std::size_t count_;
    std::vector<float> cosines_;
};

/// Gives what the decoder reads back.
Vec3 writeVector(Context context, const Vec3& v, float stepMetres, Symbols& symbols) {
    const auto write = [&](float metres) {
        return static_cast<float>(symbols.emplace_back(Symbol{context, toSymbol(metres / stepMetres)}).value) *
               stepMetres;
    };
    return Vec3{write(v.x), write(v.y), write(v.z)};
}

/// Up to the last term that is worth the zeros before it.
std::vector<std::int32_t> quantize(std::span<const float> terms, float step) {
    constexpr float termPrice = 0.3F;
    std::vector<std::int32_t> values;
    std::size_t count = 0;
    float gain = 0;
    for (const float term : terms) {
        const float steps = term / step;
        const auto value =
            static_cast<float>(values.emplace_back(toSymbol(std::copysign(std::floor(std::abs(steps) + 0.4F), steps))));
        gain += steps * steps - (steps - value) * (steps - value) - (value == 0 ? termPrice / 3 : termPrice);
        if (gain > 0) {
            count = values.size();
            gain = 0;
        }
    }
    values.resize(count);
    return values;
}

/// The furthest that quantizing moves any point of the foot in any frame.
float worstErrorMetres(const Channels& terms, const CosineBasis& basis, float step) {
    // A turn is stored at half the foot's lever.
    constexpr float reachPerLever = 2;
    std::vector<std::array<float, plantChannels>> errors(terms[0].size());
    for (std::size_t channel = 0; channel < plantChannels; ++channel) {
        std::vector<float> lost = terms[channel];
        const std::vector<std::int32_t> values = quantize(lost, step);
        for (std::size_t term = 0; term < values.size(); ++term)
            lost[term] -= static_cast<float>(values[term]) * step;
        const std::vector<float> inFrames = basis.restore(lost);
        for (std::size_t frame = 0; frame < errors.size(); ++frame)
            errors[frame][channel] = inFrames[frame];
    }
    float worstMetres = 0;
    for (const auto& v : errors)
        worstMetres = std::max(worstMetres, length({v[0], v[1], v[2]}) + reachPerLever * length({v[3], v[4], v[5]}));
    return worstMetres;
}

/// The coarsest at which the path keeps to the rules.
std::int32_t chooseLevel(const Channels& terms, const CosineBasis& basis, const PlantRules& rules) {
    const float allowedSquares = rules.toleranceMetres * rules.toleranceMetres * static_cast<float>(terms[0].size());
    const auto squaresAt = [&](std::span<const std::vector<float>> channels, float step) {
        float squares = 0;
        for (const std::vector<float>& channel : channels) {
            const std::vector<std::int32_t> values = quantize(channel, step);
            for (std::size_t term = 0; term < channel.size(); ++term) {
                const float error =
                    channel[term] - (term < values.size() ? static_cast<float>(values[term]) * step : 0);
                squares += error * error;
            }
        }
        return squares;
    };
    std::int32_t level = coarsestLevel;
    for (; level > finestLevel; --level) {
        const float step = plantStep(rules.stepMetres, level);
        if (squaresAt(std::span(terms).first(3), step) <= allowedSquares &&
            squaresAt(std::span(terms).last(3), step) <= 4 * allowedSquares &&
            (!rules.worstMetres || worstErrorMetres(terms, basis, step) <= *rules.worstMetres))
            break;
    }
    return level;
}

CodedPlant codePlant(const Leg& leg, const BodyPaths& paths, const Vec3& origin, FrameSpan frames,
                     const PlantRules& rules) {
    CodedPlant plant;
    plant.frames = frames;
    for (const Context context : {GapContext, DriftContext, GapContext, DriftContext})
        plant.edges.insert(plant.edges.end(), plantChannels, {context, 0});
    const std::size_t count = frames.last - frames.first + 1;
    const Placement& middle = paths.at(frames.first + count / 2, leg.foot);
    const Vec3 position = origin + writeVector(PlantPositionContext, middle.position - origin,
                                               rules.stepMetres * referenceSteps, plant.path);
    const Quat rotation = rotationOf(writeVector(PlantRotationContext, turnOf(middle.rotation) * leg.footLeverMetres,
                                                 rules.stepMetres * referenceSteps, plant.path) *
                                     (1 / leg.footLeverMetres));

    Channels terms;
    for (std::size_t frame = frames.first; frame <= frames.last; ++frame) {
        const Placement& foot = paths.at(frame, leg.foot);
        const Vec3 shift = foot.position - position;
        const Vec3 turn = turnOf(product(foot.rotation, inverse(rotation))) * leg.footLeverMetres;
        std::size_t channel = 0;
        for (const float value : {shift.x, shift.y, shift.z, turn.x, turn.y, turn.z})
            terms[channel++].push_back(value);
    }
    const CosineBasis basis(count);
    for (std::vector<float>& channel : terms)
        channel = basis.transform(channel);

    const std::int32_t level = chooseLevel(terms, basis, rules);
    const float step = plantStep(rules.stepMetres, level);
    plant.path.push_back({PlantLevelContext, level});
    const std::array<std::size_t, 4> endFrames{0, 1, count - 2, count - 1};
    std::array<std::array<float, plantChannels>, endFrames.size()> ends = {};
    for (std::size_t channel = 0; channel < plantChannels; ++channel) {
        const std::vector<std::int32_t> values = quantize(terms[channel], step);
        plant.path.push_back({CosineCountContext, static_cast<std::int32_t>(values.size())});
        CosineModel model;
        for (std::size_t term = 0; term < values.size(); ++term) {
            plant.path.push_back({model.context(), values[term]});
            model.note(values[term]);
            for (std::size_t end = 0; end < ends.size(); ++end)
                ends[end][channel] += static_cast<float>(values[term]) * step * basis.at(term, endFrames[end]);
        }
    }
    const auto placementOf = [&](const std::array<float, plantChannels>& v) {
        return Placement{product(rotationOf(Vec3{v[3], v[4], v[5]} * (1 / leg.footLeverMetres)), rotation),
                         position + Vec3{v[0], v[1], v[2]}};
    };
    plant.start = {placementOf(ends[0]), placementOf(ends[1])};
    plant.end = {placementOf(ends[2]), placementOf(ends[3])};
    return plant;
}

} // namespace

std::vector<CodedPlant> codePlants(const Anatomy& anatomy, const BodyPaths& paths, const Vec3& origin, std::size_t leg,
                                   std::vector<FrameSpan> spans, const PlantRules& rules) {
    std::vector<CodedPlant> plants;
    for (const FrameSpan& span : mergedSpans(std::move(spans))) {
        const std::size_t frameCount = span.last - span.first;
        const std::size_t pieceCount = (frameCount + maxPlantFrames - 1) / maxPlantFrames;
        for (std::size_t piece = 0; piece < pieceCount; ++piece) {
            const FrameSpan frames{span.first + frameCount * piece / pieceCount,
                                   span.first + frameCount * (piece + 1) / pieceCount};
            plants.push_back(codePlant(anatomy.legs[leg], paths, origin, frames, rules));
            plants.back().leg = leg;
        }
    }
    return plants;
}

void codeEdges(const Anatomy& anatomy, float stepMetres,
               const std::function<Placement(std::size_t, std::size_t)>& footAt, std::span<CodedPlant> plants) {
    const auto joins = [&](std::size_t index) {
        return index > 0 && index < plants.size() && plants[index - 1].leg == plants[index].leg &&
               plants[index - 1].frames.last == plants[index].frames.first;
    };
    for (std::size_t index = 0; index < plants.size(); ++index) {
        CodedPlant& plant = plants[index];
        using Nudge = std::array<Vec3, 2>;
        const auto between = [&](const Placement& from, const Placement& to) {
            return Nudge{to.position - from.position, turnOf(product(to.rotation, inverse(from.rotation))) *
                                                          anatomy.legs[plant.leg].footLeverMetres};
        };
        const auto gapsOf = [&](const std::array<Placement, 2>& path, std::size_t frame) {
            return std::array{between(footAt(plant.leg, frame), path[0]),
                              between(footAt(plant.leg, frame + 1), path[1])};
        };
        const auto writeEdge = [&](const Nudge& gap, const std::array<Nudge, 2>& gaps) {
            for (const Vec3& part : gap)
                writeVector(GapContext, part, stepMetres, plant.edges);
            for (std::size_t part = 0; part < gap.size(); ++part)
                writeVector(DriftContext, gaps[1][part] - gaps[0][part], stepMetres, plant.edges);
        };
        plant.edges.clear();
        const auto opening = joins(index) ? std::array<Nudge, 2>() : gapsOf(plant.start, plant.frames.first);
        writeEdge(joins(index) ? between(plants[index - 1].end[1], plant.start[0]) : opening[0], opening);
        const auto closing = joins(index + 1) ? std::array<Nudge, 2>() : gapsOf(plant.end, plant.frames.last - 1);
        writeEdge(closing[1], closing);
    }
}

} // namespace posepress::database
