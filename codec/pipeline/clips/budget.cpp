#include "codec/pipeline/clips/budget.h"

#include "codec/core/error.h"
#include "codec/core/text.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace posepress {
namespace {

struct Trial {
    CompressionSettings shared;
    std::size_t bytes = 0;
    double maxErrorMm = 0;
    /// Without the loss of a forced rate, which no setting changes and which would hide what they do.
    double codecErrorMm = 0;
    /// The finest tolerance that floats hold, if this one is finer.
    std::optional<double> attainableMm;
};

/// Compresses the pack with one shared setting after another, and keeps the best.
class Trials {
public:
    Trials(PackPlan plan, std::size_t budgetBytes, ResultCache& cache, const Work& work)
        : plan_(std::move(plan)), budgetBytes_(budgetBytes), cache_(cache), work_(work) {}

    [[nodiscard]] std::size_t budgetBytes() const { return budgetBytes_; }
    [[nodiscard]] bool fits(const Trial& trial) const { return trial.bytes <= budgetBytes_; }

    Trial run(const CompressionSettings& shared) {
        Work step = work_.quiet();
        if (work_.progress) {
            // The number of trials is not known ahead, so each takes a share of what is left.
            step.progress = [this](double share) { work_.progress(1 - std::pow(0.8, count_ + share)); };
        }
        plan_.shared = shared;
        const CompressedPack pack = compressPack(plan_, cache_, step);
        ++count_;

        Trial trial{shared, pack.bytes.size(), pack.maxErrorMm(), pack.worst(&ClipFigures::codecErrorMm), std::nullopt};
        for (std::size_t place = 0; place < pack.clips.size(); ++place) {
            const ClipFigures& clip = pack.clips[place];

            // A finer tolerance that a clip or bone sets for itself is not the search's to mend.
            const bool followsShared = plan_.settingsOf(plan_.clips[place]).toleranceMm == shared.toleranceMm;
            if (clip.shortfall && followsShared && clip.shortfall->attainableMm > shared.toleranceMm)
                trial.attainableMm = std::max(trial.attainableMm.value_or(0), clip.shortfall->attainableMm);
        }
        // By the seen measure a pack that falls short is written all the same.
        if ((!trial.attainableMm || shared.measure == Measure::Seen) && (!best_ || isBetter(trial, *best_)))
            best_ = trial;
        return trial;
    }

    [[nodiscard]] BudgetFit best() const {
        const Trial& trial = best_.value();
        return {trial.shared, trial.bytes, trial.maxErrorMm, fits(trial)};
    }
    [[nodiscard]] bool hasResult() const { return best_.has_value(); }

private:
    bool isBetter(const Trial& a, const Trial& b) const {
        if (!fits(a) || !fits(b))
            return a.bytes < b.bytes;
        if (a.attainableMm.has_value() != b.attainableMm.has_value())
            return !a.attainableMm;
        // An override can set the worst error, while all other bones still gain from a finer tolerance.
        if (codecInfo(a.shared.codec).usesTolerance)
            return a.shared.toleranceMm < b.shared.toleranceMm;
        return std::pair(a.codecErrorMm, a.bytes) < std::pair(b.codecErrorMm, b.bytes);
    }

    PackPlan plan_;
    std::size_t budgetBytes_;
    ResultCache& cache_;
    const Work& work_;
    int count_ = 0;
    std::optional<Trial> best_;
};

/// A number that reads well in a settings file.
double withThreeDigits(double value) {
    const double scale = std::pow(10.0, std::max(0.0, 2 - std::floor(std::log10(value))));
    return std::round(value * scale) / scale;
}

/// Size falls about linearly with the logarithm of the tolerance, so interpolating there closes in quickly.
void searchTolerance(Trials& trials, CompressionSettings shared) {
    constexpr int mostTrials = 24;
    constexpr double fullEnough = 0.99;
    const auto budget = static_cast<double>(trials.budgetBytes());
    std::optional<Trial> tooLarge;
    std::optional<Trial> fitting;
    double finestMm = minToleranceMm;
    // The same start whatever the settings were, so that a budget always gives the same result.
    shared.toleranceMm = CompressionSettings().toleranceMm;
    for (int count = 0; count < mostTrials; ++count) {
        const Trial trial = trials.run(shared);
        if (trial.attainableMm) {
            // If what was said to be attainable was not, small steps could use up the trials.
            finestMm = std::max(*trial.attainableMm, finestMm > minToleranceMm ? 2 * finestMm : 0);
            if (shared.toleranceMm >= maxToleranceMm)
                return;
            shared.toleranceMm = std::min(finestMm, maxToleranceMm);
            continue;
        }
        (trials.fits(trial) ? fitting : tooLarge) = trial;
        if (fitting && static_cast<double>(fitting->bytes) >= fullEnough * budget)
            return;

        double nextMm = shared.toleranceMm * (fitting ? 0.1 : 10);
        if (fitting && tooLarge) {
            const auto largeBytes = static_cast<double>(tooLarge->bytes);
            const double share =
                (largeBytes - budget * (1 + fullEnough) / 2) / (largeBytes - static_cast<double>(fitting->bytes));
            nextMm = tooLarge->shared.toleranceMm *
                     std::pow(fitting->shared.toleranceMm / tooLarge->shared.toleranceMm, std::clamp(share, 0.1, 0.9));
        }
        shared.toleranceMm = std::clamp(withThreeDigits(nextMm), finestMm, maxToleranceMm);
        if ((fitting && shared.toleranceMm == fitting->shared.toleranceMm) ||
            (tooLarge && shared.toleranceMm == tooLarge->shared.toleranceMm))
            return;
    }
}

constexpr std::array channels{&BitBudget::rotation, &BitBudget::translation, &BitBudget::scale, &BitBudget::weight};

/// Each bit of a channel costs the same bytes and halves its error, so one trial a channel predicts all budgets.
class BitSearch {
public:
    BitSearch(Trials& trials, CompressionSettings shared, std::size_t boneCount)
        : trials_(trials), shared_(std::move(shared)), boneCount_(static_cast<int>(boneCount)) {}

    void run() {
        if (!trials_.fits(tryBits({minBits, minBits, minBits, minBits})) ||
            trials_.fits(tryBits({floatBits, floatBits, floatBits, floatBits})))
            return;
        measureChannels();

        // From the fewest bits, buy whichever bit takes away the most error for its bytes, until one is too dear.
        BitBudget bits{minBits, minBits, minBits, minBits};
        std::optional<std::size_t> next;
        while ((next = bestBuy(bits, Price::Any)) && predictedBytes(oneMore(bits, *next)) <= budget())
            bits = oneMore(bits, *next);
        spendTheRest(bits);
        // The rest may be better spent on other channels than on a part of a rotation bit.
        while ((next = bestBuy(bits, Price::Affordable)))
            bits = oneMore(bits, *next);
        spendTheRest(bits);
    }

private:
    enum class Price : std::uint8_t { Any, Affordable };
    static constexpr int probeBits = 8;

    double budget() const { return static_cast<double>(trials_.budgetBytes()); }

    Trial tryBits(const BitBudget& bits) {
        shared_.*codecInfo(shared_.codec).bits = bits;
        return trials_.run(shared_);
    }

    void measureChannels() {
        const BitBudget finest{maxPackedBits, maxPackedBits, maxPackedBits, maxPackedBits};
        finestBytes_ = static_cast<double>(tryBits(finest).bytes);
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            BitBudget bits = finest;
            bits.*channels[channel] = probeBits;
            const Trial trial = tryBits(bits);
            bytesPerBit_[channel] = (finestBytes_ - static_cast<double>(trial.bytes)) / (maxPackedBits - probeBits);
            probeErrorsMm_[channel] = trial.codecErrorMm;
        }
    }

    static BitBudget oneMore(BitBudget bits, std::size_t channel) {
        ++(bits.*channels[channel]);
        return bits;
    }

    double predictedBytes(const BitBudget& bits) const {
        double bytes = finestBytes_;
        for (std::size_t channel = 0; channel < channels.size(); ++channel)
            bytes -= bytesPerBit_[channel] * (maxPackedBits - bits.*channels[channel]);
        return bytes;
    }

    std::optional<std::size_t> bestBuy(const BitBudget& bits, Price price) const {
        std::optional<std::size_t> best;
        double bestGain = 0;
        for (std::size_t channel = 0; channel < channels.size(); ++channel) {
            const int count = bits.*channels[channel];
            if (count >= maxPackedBits ||
                (price == Price::Affordable && predictedBytes(oneMore(bits, channel)) > budget()))
                continue;
            // A channel without moving tracks is free, and gets the usual bits for the day that it has some.
            const bool isFree = bytesPerBit_[channel] <= 0;
            const double gain = isFree ? (count < BitBudget().*channels[channel] ? HUGE_VAL : 0)
                                       : std::ldexp(probeErrorsMm_[channel], probeBits - count) / bytesPerBit_[channel];
            if (gain > bestGain) {
                best = channel;
                bestGain = gain;
            }
        }
        return best;
    }

    /// Finds the most bones that can have one more rotation bit. Padding can put a prediction a little over the budget,
    /// so the search starts a whole bit lower.
    void spendTheRest(BitBudget bits) {
        const int lowestRotation = std::max(minBits, bits.rotation - 1);
        int low = 0;
        int high = (std::min(bits.rotation + 1, maxPackedBits) - lowestRotation) * boneCount_;
        while (low <= high) {
            const int middle = (low + high) / 2;
            bits.rotation = lowestRotation + middle / boneCount_;
            bits.finerBones = middle % boneCount_;
            if (trials_.fits(tryBits(bits)))
                low = middle + 1;
            else
                high = middle - 1;
        }
    }

    Trials& trials_;
    CompressionSettings shared_;
    int boneCount_;
    double finestBytes_ = 0;
    std::array<double, channels.size()> bytesPerBit_{};
    std::array<double, channels.size()> probeErrorsMm_{};
};

} // namespace

BudgetFit fitBudget(PackPlan plan, std::size_t budgetBytes, ResultCache& cache, const Work& work) {
    const CompressionSettings shared = plan.shared;
    const std::size_t boneCount = plan.library->assets().front().rig.bones.size();
    Trials trials(std::move(plan), budgetBytes, cache, work);
    if (codecInfo(shared.codec).usesTolerance)
        searchTolerance(trials, shared);
    else if (codecInfo(shared.codec).bits != nullptr)
        BitSearch(trials, shared, boneCount).run();
    else
        trials.run(shared);
    if (!trials.hasResult())
        throw Error("the clips go so far from the origin that floats can hold no tolerance");
    return trials.best();
}

std::string describeMiss(const BudgetFit& fit, std::size_t budgetBytes) {
    return "the pack does not fit into " + counted(budgetBytes, "byte") + "; the smallest that the " +
           std::string(codecInfo(fit.shared.codec).name) + " codec can make is " + counted(fit.bytes, "byte");
}

} // namespace posepress
