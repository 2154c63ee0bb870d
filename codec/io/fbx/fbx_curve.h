#pragma once

#include "codec/io/fbx/fbx_document.h"

namespace posepress {

/// The keys of one number, such as a turn about one axis.
class FbxCurve {
public:
    /// Throws Error for keys that are damaged or out of order.
    FbxCurve(const FbxDocument& document, const FbxRecord& record);

    [[nodiscard]] std::vector<double> keySeconds() const;
    [[nodiscard]] bool isEmpty() const { return keys_.empty(); }
    /// Whether the value changes at all.
    [[nodiscard]] bool moves() const { return moves_; }
    /// Whether it changes only by jumps.
    [[nodiscard]] bool isStepped() const;

    /// Why a value may differ from what the exporting tool shows.
    enum class Doubt : std::uint8_t { None, Tangents, Extrapolation };
    struct Sample {
        double value;
        Doubt doubt = Doubt::None;
    };
    /// The curve must not be empty.
    [[nodiscard]] Sample at(double seconds) const;

private:
    enum class Segment : std::uint8_t { HoldThis, HoldNext, Linear, Cubic };

    /// A Bézier handle: its slope per second, and its share of the time to the neighbouring key.
    struct Handle {
        double slope = 0;
        double weight = 1.0 / 3;
    };

    struct Key {
        double seconds = 0;
        double value = 0;
        std::uint32_t flags = 0;
        Handle in;
        Handle out;
        /// False where the slopes follow a rule that is not known here.
        bool isExact = true;

        [[nodiscard]] Segment segment() const;
    };

    void readAttributes(const FbxDocument& document, const FbxRecord& record);
    void findAutomaticSlope(std::size_t index);
    [[nodiscard]] static double cubic(const Key& from, const Key& to, double share);

    std::vector<Key> keys_;
    bool moves_ = false;
    bool continuesBefore_ = false;
    bool continuesAfter_ = false;
};

} // namespace posepress
