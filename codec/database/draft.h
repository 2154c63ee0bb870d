#pragma once

#include "codec/database/database_writer.h"

/// The stages of one try at encoding. encode.cpp searches among tries.
namespace posepress::database {

/// All scale with the wanted error, so that one setting moves them together. `strictness` is 1 at first, and corrects
/// for a library on which that leaves the error far from the wanted one.
struct Tolerances {
    Tolerances(const Settings& settings, double strictness)
        : wantedMetres(static_cast<float>(settings.rmsMm / 1000)),
          aimedMetres(static_cast<float>(settings.rmsMm / 1000 * strictness)),
          // Residuals are dear, so they only close in once nothing else helps.
          glitchMetres(8 * wantedMetres * static_cast<float>(std::min(1.0, 2 * strictness))) {
        // A hair inside, so that rounding cannot take the measured error past it.
        if (const std::optional<double> boundMm = settings.boundMm())
            boundMetres = static_cast<float>(*boundMm / 1000 * 0.9999);
    }

    [[nodiscard]] Steps steps() const {
        return {wantedMetres, std::min(glitchMetres, boundMetres.value_or(INFINITY)) / 6, wantedMetres / 10};
    }
    /// Residuals cannot move a planted foot, so its path keeps well within the bound by itself.
    [[nodiscard]] PlantRules plants() const {
        return {0.16F * wantedMetres, steps().plantMetres,
                boundMetres ? std::optional(*boundMetres / 2) : std::nullopt};
    }
    [[nodiscard]] ResidualRules residuals(float bodyShare) const {
        return {glitchMetres, glitchMetres * bodyShare, steps().residualMetres};
    }

    float wantedMetres;
    float aimedMetres;
    float glitchMetres;
    std::optional<float> boundMetres;
};

/// What stays the same through all attempts.
struct Task {
    const MotionSource& source;
    Survey survey;
    Anatomy anatomy;
    Settings used;
    float typicalFps = 0;

    /// The squared marker error, summed over all frames, that goes with an RMS error.
    [[nodiscard]] double squaresOf(double metres) const {
        return metres * metres * anatomy.mass() * static_cast<double>(survey.frameCount);
    }
};

struct Attempt {
    CodedWindows windows;
    std::vector<CodedMotion> motions;
    double rmsMm = INFINITY;
    double worstMm = INFINITY;
    std::size_t bytes = 0;
};

/// Its windows are cut and its bases found. What is left is the step.
struct Draft {
    Tolerances tolerances;
    int windowFrames = 0;
    std::vector<CodedMotion> motions = {};
    std::unique_ptr<WindowCoder> coder = nullptr;
};

/// Throws Error, naming a file and the cause.
[[nodiscard]] Task makeTask(const MotionSource& source, const Settings& settings, const Work& work);
[[nodiscard]] Draft makeDraft(const Task& task, double strictness, const Work& work);
/// Codes every motion with this step, and measures it as the runtime decodes it.
[[nodiscard]] Attempt attempt(const Task& task, const Draft& draft, float step, const Work& work);
/// The same for every nth motion, and so far sooner. It gives only their RMS error.
[[nodiscard]] double sampleErrorMm(const Task& task, const Draft& draft, float step, std::size_t n, const Work& work);

} // namespace posepress::database
