#include "codec/database/rivals.h"

#include "codec/database/measure.h"
#include "codec/skeletal/compress.h"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace posepress::database {
namespace {

constexpr double mostFramesSkipped = 1024;

Clip everyNthFrame(const Clip& clip, std::size_t n) {
    Clip kept = clip;
    kept.origin.source = nullptr;
    kept.poses.clear();
    kept.weights.clear();
    kept.frameCount = (clip.frameCount + n - 2) / n + 1;
    kept.fps = clip.fps / static_cast<float>(n);
    if (kept.frameCount > 1)
        kept.lastIntervalFrames =
            (static_cast<float>((clip.frameCount - 2) % n) + clip.lastIntervalFrames) / static_cast<float>(n);
    for (std::size_t index = 0; index < kept.frameCount; ++index) {
        const std::size_t frame = std::min(index * n, clip.frameCount - 1);
        std::ranges::copy(clip.pose(frame), std::back_inserter(kept.poses));
        std::ranges::copy(std::span(clip.weights).subspan(frame * clip.morphCount, clip.morphCount),
                          std::back_inserter(kept.weights));
    }
    return kept;
}

CompressedClip compressWith(Method rival, double setting, const Rig& rig, const Clip& clip, const Work& work) {
    // A database is judged at its frames, so its rivals are given no more to hold.
    CompressionSettings settings{.measure = Measure::Shell};
    if (rival == Method::Adaptive) {
        settings.codec = Codec::Adaptive;
        settings.toleranceMm = setting;
        return compressClip(rig, clip, settings, work);
    }
    settings.codec = Codec::Raw;
    return compressClip(rig, everyNthFrame(clip, static_cast<std::size_t>(setting)), settings, work);
}

struct Bracket {
    /// The points nearest to an error, with no more than it and with more.
    const MethodPoint* below = nullptr;
    const MethodPoint* above = nullptr;

    Bracket(Method method, std::span<const MethodPoint> known, double rmsMm) {
        const auto errorOf = [](const MethodPoint* point) {
            return std::pair(point->errors.rmsMm.value(), point->setting);
        };
        for (const MethodPoint& point : known) {
            if (point.method != method)
                continue;
            if (point.errors.rmsMm.value() <= rmsMm)
                below = !below || errorOf(&point) > errorOf(below) ? &point : below;
            else
                above = !above || errorOf(&point) < errorOf(above) ? &point : above;
        }
    }
};

std::string withOneDecimal(double value) {
    std::array<char, 320> text{};
    return {text.data(), std::to_chars(text.begin(), text.end(), value, std::chars_format::fixed, 1).ptr};
}

} // namespace

std::string_view titleOf(Method method) {
    return method == Method::Database   ? "Motion database"
           : method == Method::Adaptive ? "Adaptive codec"
                                        : "Frame subsampling";
}

MethodPoint pointOf(const CompressedDatabase& database) {
    return {Method::Database, database.used.rmsMm, database.bytes.total(), database.errors};
}

MethodPoint measureRival(const MotionSource& source, const LoadedDatabase& database, Method rival, double setting,
                         const Work& work) {
    std::vector<MethodPoint> motions(source.motionCount());
    source.forEach(work, [&](std::size_t index, const Clip& clip) {
        const CompressedClip compressed =
            compressWith(rival, setting, source.rigOf(index), clip, {1, work.cancelled, nullptr});
        std::vector<Transform> decoded(clip.poses.size());
        for (std::size_t frame = 0; frame < clip.frameCount; ++frame)
            compressed.player().samplePose(compressed.player().locate(clip.frameSeconds(frame)),
                                           &decoded[frame * clip.boneCount]);
        motions[index].bytes = compressed.figures.bytes;
        motions[index].errors =
            measureMotion(source.rigOf(index), clip, decoded,
                          plantedBones(database.database(), database.motions()[index]), source.outline().meshOf(index))
                .errors;
        motions[index].errors.worstMotion = index;
    });

    MethodPoint all{rival, setting, packOverheadBytes(source.outline(), source.outline().packedClips()), {}};
    for (const MethodPoint& motion : motions) {
        all.bytes += motion.bytes;
        all.errors.add(motion.errors);
    }
    return all;
}

std::optional<double> nextSetting(Method rival, std::span<const MethodPoint> known, double rmsMm) {
    const bool isAdaptive = rival == Method::Adaptive;
    const double least = isAdaptive ? minToleranceMm : 1;
    const double most = isAdaptive ? maxToleranceMm : mostFramesSkipped;
    std::vector<double> settings;
    for (const MethodPoint& point : known) {
        if (point.method == rival)
            settings.push_back(point.setting);
    }
    // The RMS error of the adaptive codec is about half of its tolerance.
    if (settings.empty())
        return isAdaptive ? std::clamp(2 * rmsMm, least, most) : 4;
    const Bracket bracket(rival, known, rmsMm);
    if (!bracket.below && std::ranges::min(settings) > least)
        return std::max(std::ranges::min(settings) / 2, least);
    if (!bracket.above && std::ranges::max(settings) < most)
        return std::min(std::ranges::max(settings) * 2, most);
    return std::nullopt;
}

std::optional<SizeAtError> sizeAt(Method method, std::span<const MethodPoint> known, double rmsMm) {
    const auto [below, above] = Bracket(method, known, rmsMm);
    if (!below)
        return std::nullopt;
    // Nothing lies between every frame and every second one.
    if (!above || below->errors.rmsMm.value() < rmsMm / 100)
        return SizeAtError{below->bytes, !above};
    const double share = std::log(rmsMm / below->errors.rmsMm.value()) /
                         std::log(above->errors.rmsMm.value() / below->errors.rmsMm.value());
    const double factor = static_cast<double>(above->bytes) / static_cast<double>(below->bytes);
    return SizeAtError{static_cast<std::size_t>(static_cast<double>(below->bytes) * std::pow(factor, share)), false};
}

std::string describeWinner(const MethodPoint& database, std::span<const MethodPoint> known) {
    const double rmsMm = database.errors.rmsMm.value();
    std::vector<std::pair<std::size_t, std::string>> sizes{{database.bytes, "the motion database"}};
    for (const auto& [rival, name] :
         {std::pair{Method::Adaptive, "the adaptive codec"}, {Method::Subsampling, "frame subsampling"}}) {
        if (nextSetting(rival, known, rmsMm))
            return {};
        if (const std::optional<SizeAtError> size = sizeAt(rival, known, rmsMm))
            sizes.emplace_back(size->bytes, name);
    }
    std::ranges::stable_sort(sizes, {}, &std::pair<std::size_t, std::string>::first);
    std::string text = "At " + withOneDecimal(rmsMm) + " mm RMS, " + sizes.front().second + " wins";
    for (std::size_t place = 1; place < sizes.size(); ++place) {
        const double factor = static_cast<double>(sizes[place].first) / static_cast<double>(sizes.front().first);
        text += (place == 1 ? ": " : ", and ") + sizes[place].second + (place == 1 ? " is " : " ") +
                withOneDecimal(factor) + " times as large";
    }
    return text + ".";
}

} // namespace posepress::database
