#pragma once

#include "codec/database/encode.h"

namespace posepress::database {

/// Ways to store a library, to be compared at equal error.
enum class Method : std::uint8_t { Database, Adaptive, Subsampling };

[[nodiscard]] std::string_view titleOf(Method method);

/// One pack of the whole library, decoded by the runtime.
struct MethodPoint {
    Method method = Method::Database;
    /// The RMS or the tolerance that was asked for in millimetres, or the n of every nth frame.
    double setting = 0;
    std::size_t bytes = 0;
    /// Feet count as planted where the database has them planted.
    Errors errors;
};

[[nodiscard]] MethodPoint pointOf(const CompressedDatabase& database);

/// The adaptive codec at a tolerance, or raw floats of every nth frame.
[[nodiscard]] MethodPoint measureRival(const MotionSource& source, const LoadedDatabase& database, Method rival,
                                       double setting, const Work& work = {});

/// The setting to measure next so that the rival's points come to lie on both sides of an error. Nothing once they do,
/// or cannot.
[[nodiscard]] std::optional<double> nextSetting(Method rival, std::span<const MethodPoint> known, double rmsMm);

/// What a method takes for an RMS error.
struct SizeAtError {
    std::size_t bytes = 0;
    /// Even its smallest pack has less error, and `bytes` is the size of that.
    bool isItsSmallest = false;
};

/// Between the method's two nearest points, on logarithmic axes. Nothing if all of them have more error.
[[nodiscard]] std::optional<SizeAtError> sizeAt(Method method, std::span<const MethodPoint> known, double rmsMm);

/// Which method is smallest at the database's error, and by how much, in a sentence or two. Empty while a rival lacks
/// the points for it.
[[nodiscard]] std::string describeWinner(const MethodPoint& database, std::span<const MethodPoint> known);

} // namespace posepress::database
