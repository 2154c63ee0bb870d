#pragma once

#include "codec/io/collada/collada_document.h"

namespace posepress {

/// A <sampler>: keys of one or more numbers each, and the curves between them.
class ColladaSampler {
public:
    /// Throws Error for keys that are damaged or out of order.
    ColladaSampler(ColladaDocument& document, pugi::xml_node sampler);

    [[nodiscard]] const std::vector<double>& timesSeconds() const { return times_.numbers; }
    [[nodiscard]] const std::vector<double>& keyValues() const { return values_.numbers; }
    [[nodiscard]] std::size_t width() const { return values_.width; }
    [[nodiscard]] bool hasCurves() const { return hasCurves_; }
    /// The kind of curve, if any, in whose place keys that lie far apart are joined by straight lines.
    [[nodiscard]] const std::string& straightenedKind() const { return straightenedKind_; }
    /// Whether its tangents seem to be of a kind that the specification does not have, and are read so.
    [[nodiscard]] bool areTangentsRelative() const { return areTangentsRelative_; }
    /// Whether the file has it repeat or run on at some time in this range. It is held still instead.
    [[nodiscard]] bool runsOnWithin(double startSeconds, double endSeconds) const;

    /// A step has one value as a time is reached, and another from then on.
    enum class Side : std::uint8_t { Before, After };
    /// Writes as many numbers as fit, from `firstColumn` on. There must be a key.
    void evaluate(double seconds, Side side, std::size_t firstColumn, std::span<double> values) const;

private:
    enum class Segment : std::uint8_t { Linear, Step, Bezier, Hermite };
    struct Handle {
        /// Of the time to the key at the segment's other end.
        double share;
        double value;
    };

    void readSegments(const ColladaSource& kinds);
    [[nodiscard]] bool hasRelativeTangents() const;
    [[nodiscard]] Handle handleOf(std::size_t key, std::size_t otherKey, std::size_t column) const;

    ColladaSource times_, values_, inTangents_, outTangents_;
    /// From each key to the next.
    std::vector<Segment> segments_;
    std::string straightenedKind_;
    bool hasCurves_ = false;
    bool areTangentsRelative_ = false;
    bool runsOnBefore_ = false;
    bool runsOnAfter_ = false;
};

/// Keys no further apart than this are the frames of a baked clip.
inline constexpr double longestFrameSeconds = 0.05;

} // namespace posepress
