#include "codec/cutout/bake/bake.h"

#include "codec/core/error.h"
#include "codec/core/text.h"
#include "codec/cutout/bake/baked_writer.h"
#include "codec/cutout/bake/vertex_gauge.h"

namespace posepress::cutout {
namespace {

using Role = SampledColumn::Role;

/// The step of the raw codec, and how closely samples follow the source unless the tolerance asks for more.
constexpr double finestStepPx = 0.002;
/// The rest is left for what lies between the samples.
constexpr double usedShareOfTolerance = 0.94;
/// With the rounding in the runtime, this keeps a colour within one level.
constexpr double colourStep = 0.5;

/// For each bone, and then for each mesh, the pixels that the levers turn into the steps of its values.
using StepsPx = std::vector<double>;

/// Writes an animation with any steps. It remembers fits, since a search changes few steps at a time.
class Baker {
public:
    Baker(const BakedRig& rig, const Animation& animation, double flatnessPx, const Work& work)
        : rig_(rig), animation_(animation), work_(work), samples_(takeSamples(rig, animation, flatnessPx, work)),
          fits_(samples_.columns.size()) {
        for (const SampledColumn& column : samples_.columns)
            ranges_.push_back(std::ranges::minmax(column.values));
    }

    [[nodiscard]] const Samples& samples() const { return samples_; }
    [[nodiscard]] StepsPx evenSteps(double stepPx) const {
        StepsPx steps(rig_.source.bones.size() + rig_.source.meshes.size(), stepPx);
        return steps;
    }

    /// `widen(role, range)` may make a step larger, given how far its values spread.
    template <typename Widen>
    PackEntry write(const StepsPx& stepsPx, const Widen& widen) {
        std::vector<const FittedColumn*> fits;
        std::vector<double> offsetSteps;
        for (std::size_t index = 0; index < samples_.columns.size(); ++index) {
            const SampledColumn& column = samples_.columns[index];
            double step = colourStep;
            if (column.role == Role::Cursor) {
                const double stepPx = stepsPx[rig_.source.bones.size() + column.owner];
                const double offsetStep =
                    std::max(stepPx / column.offsetLever,
                             widen(Role::X, 2.0 * animation_.curves.meshes.at(column.owner).largestOffset()));
                offsetSteps.push_back(offsetStep);
                // A power of two lands on every shape.
                step =
                    std::exp2(std::floor(std::log2(std::min(offsetStep * column.offsetLever / column.lever / 2, 0.5))));
            } else if (column.role != Role::Colour) {
                step = std::max(stepsPx[column.owner] / column.lever,
                                widen(column.role, double{ranges_[index].max} - ranges_[index].min));
            }
            fits.push_back(&fitOf(index, step));
        }
        return writeBaked(rig_, animation_, samples_, fits, offsetSteps);
    }

    PackEntry write(const StepsPx& stepsPx) {
        return write(stepsPx, [](Role, double) { return 0.0; });
    }

private:
    const FittedColumn& fitOf(std::size_t index, double step) {
        const SampledColumn& column = samples_.columns[index];
        const std::uint32_t code = stepCodeFor(
            step, std::max({-double{ranges_[index].min}, double{ranges_[index].max}, std::abs(column.restValue)}));
        const auto [fit, isNew] = fits_[index].try_emplace(code);
        work_.throwIfCancelled();
        if (isNew)
            fit->second = fitColumn(samples_, column, code);
        return fit->second;
    }

    const BakedRig& rig_;
    const Animation& animation_;
    const Work& work_;
    Samples samples_;
    std::vector<std::ranges::minmax_result<float>> ranges_;
    /// For each column, by the code of the step.
    std::vector<std::map<std::uint32_t, FittedColumn>> fits_;
};

class StepSearch {
public:
    StepSearch(Baker& baker, const VertexGauge& gauge, const std::vector<Bone>& bones, double tolerancePx)
        : baker_(baker), gauge_(gauge), bones_(bones), limitPx_(tolerancePx * usedShareOfTolerance) {}

    struct Trial {
        StepsPx stepsPx;
        PackEntry entry = {};
        VertexGauge::Reading reading = {};
    };

    /// The result is over the limit only if no steps keep it.
    Trial run() {
        constexpr std::size_t quickSampleCount = 400;
        constexpr int growthRounds = 2;
        // Samples come in fours, and an odd stride meets all places among them.
        const std::size_t stride = baker_.samples().instants.size() / quickSampleCount | 1U;
        if (baker_.samples().columns.empty())
            return refined(baker_.evenSteps(limitPx_), 1);
        Trial best = refined(baker_.evenSteps(limitPx_ / 2), stride);
        for (int round = 0; round < growthRounds && best.reading.worstPx <= limitPx_; ++round) {
            StepsPx steps = best.stepsPx;
            const std::vector<float> loads = loadsOf(best.reading);
            for (std::size_t part = 0; part < steps.size(); ++part)
                steps[part] =
                    std::min(steps[part] * std::clamp(0.95 * limitPx_ / (loads[part] + 1e-9), 1.0, 1.6), limitPx_);
            Trial grown = refined(std::move(steps), stride);
            if (grown.reading.worstPx > limitPx_ || grown.entry.data.size() >= best.entry.data.size())
                break;
            best = std::move(grown);
        }
        return stride == 1 ? best : refined(best.stepsPx, 1);
    }

private:
    /// A bone has a share in the errors of all that it carries.
    [[nodiscard]] std::vector<float> loadsOf(const VertexGauge::Reading& reading) const {
        std::vector<float> loads = reading.sharedPx;
        for (std::size_t bone = bones_.size(); bone-- > 0;)
            if (const std::optional<std::size_t> parent = bones_[bone].parent)
                loads[*parent] = std::max(loads[*parent], loads[bone]);
        return loads;
    }

    /// Makes the steps of all that has a share in a failure finer, and in the end all steps.
    Trial refined(StepsPx stepsPx, std::size_t stride) {
        constexpr int gentleRounds = 16, allRounds = 22;
        Trial trial{std::move(stepsPx)};
        for (int round = 0;; ++round) {
            trial.entry = baker_.write(trial.stepsPx);
            trial.reading = gauge_.measure(trial.entry, stride);
            if (trial.reading.worstPx <= limitPx_ || round == allRounds)
                return trial;
            const std::vector<float> loads = loadsOf(trial.reading);
            for (std::size_t part = 0; part < loads.size(); ++part) {
                if (round >= gentleRounds)
                    trial.stepsPx[part] /= 2;
                else if (loads[part] > limitPx_)
                    trial.stepsPx[part] *= std::clamp(std::pow(limitPx_ / loads[part], 0.7), 0.5, 0.88);
            }
        }
    }

    Baker& baker_;
    const VertexGauge& gauge_;
    const std::vector<Bone>& bones_;
    double limitPx_;
};

double stepForRange(const Settings& settings, Role role, double range) {
    const int bits = role <= Role::Skew     ? settings.rotationBits
                     : role <= Role::ScaleY ? settings.scaleBits
                                            : settings.translationBits;
    return range / (std::ldexp(1, bits) - 1);
}

} // namespace

EncodedAnimation bakeAnimation(const BakedRig& rig, const Animation& animation, const Settings& settings,
                               const Work& work) {
    const bool hasTolerance = settings.precision == Precision::Tolerance;
    Baker baker(rig, animation, std::min(finestStepPx, hasTolerance ? settings.tolerancePx / 50 : finestStepPx), work);
    const VertexGauge gauge(rig, animation, baker.samples(), work);
    const StepsPx finest = baker.evenSteps(finestStepPx);
    EncodedAnimation encoded{baker.write(finest), {}, {}};
    if (!hasTolerance) {
        encoded.chosen =
            settings.precision == Precision::Exact
                ? encoded.exact
                : baker.write(finest, [&](Role role, double range) { return stepForRange(settings, role, range); });
        encoded.errorsPx = gauge.measure(encoded.chosen, 1).errorsPx;
        return encoded;
    }
    StepSearch::Trial found = StepSearch(baker, gauge, rig.source.bones, settings.tolerancePx).run();
    const std::vector<float>& errors = found.reading.errorsPx;
    if (found.reading.worstPx > settings.tolerancePx) {
        const auto worst = static_cast<std::size_t>(std::ranges::max_element(errors) - errors.begin());
        const std::size_t boneCount = rig.source.bones.size();
        throw Error("no pack holds the animation '" + animation.name + "' within " + shortNumber(settings.tolerancePx) +
                    " px: the bone '" + rig.source.bones[worst % boneCount].name + "' stays " +
                    shortNumber(found.reading.worstPx, 3) + " px off at frame " + std::to_string(worst / boneCount));
    }
    return {std::move(encoded.exact), std::move(found.entry), errors};
}

PackEntry bakeExactly(const BakedRig& rig, const Animation& animation, const Work& work) {
    Baker baker(rig, animation, finestStepPx, work);
    return baker.write(baker.evenSteps(finestStepPx));
}

} // namespace posepress::cutout
