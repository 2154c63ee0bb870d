#pragma once

#include "codec/io/cutout/spine/spine_reader.h"

namespace posepress::spine {

/// A list of keys, each with a time and perhaps a curve to the next.
class Timeline {
public:
    using ReadValue = std::function<double(const JsonObject& key)>;

    /// From a value as the file has it to the rig's.
    struct Units {
        double factor = 1, offset = 0;
    };

    /// Throws Error for times that run backwards, or past the limit.
    Timeline(const JsonObject& holder, const std::string& name, const Reading& reading);

    [[nodiscard]] std::size_t size() const { return keys_.size(); }
    [[nodiscard]] const JsonObject& key(std::size_t index) const { return keys_[index]; }
    [[nodiscard]] float frame(std::size_t index) const { return frames_[index]; }

    /// One of the values that keys have. `place` counts them as their curves do.
    [[nodiscard]] cutout::Curve curve(std::size_t place, const ReadValue& readValue, Units units) const;
    [[nodiscard]] cutout::Curve steps(const ReadValue& readValue) const;
    /// For a timeline whose curves run from 0 to 1.
    [[nodiscard]] cutout::Easing easing(std::size_t index) const;

private:
    /// Of the curve that leaves a key, with the time as a share of the way. Nothing for a line or a step.
    [[nodiscard]] std::optional<std::array<cutout::CurvePoint, 2>> handles(std::size_t index, std::size_t place) const;
    [[nodiscard]] bool isStepped(std::size_t index) const;

    const Reading& reading_;
    std::vector<JsonObject> keys_;
    std::vector<float> frames_;
};

/// When a sequence shows which of its frames, up to `endFrame`.
[[nodiscard]] std::vector<cutout::Switch<std::size_t>> playSequence(const Timeline& timeline, std::size_t frameCount,
                                                                    double endFrame, Reading& reading);

} // namespace posepress::spine
