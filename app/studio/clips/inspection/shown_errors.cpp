#include "app/studio/clips/inspection/shown_errors.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/comparison.h"
#include "app/document/clips/results.h"
#include "codec/analysis/error_modes.h"

#include <algorithm>
#include <thread>

namespace posepress {
namespace {

/// A turn of 0.1° moves the end of a 57 cm limb by 1 mm, so the two get the same colour.
constexpr double degreesPerMm = 0.1;

/// The codecs are measured side by side, and the window needs a share of the cores too.
unsigned threadsPerCodec() {
    return std::max(1U, std::thread::hardware_concurrency() / static_cast<unsigned>(codecs().size()));
}

std::shared_ptr<const std::vector<float>> measure(const DecodedClip& clip, ErrorMode mode, const Work& work) {
    using Errors = const std::vector<float>;
    if (mode == ErrorMode::Rotation)
        return std::make_shared<Errors>(measureRotationError(clip.decoding(), work).errorsDegrees);
    if (mode == ErrorMode::Skin)
        return std::make_shared<Errors>(measureSkinError(clip.decoding(), work).errorsMm);
    return {clip.result(), &clip.result()->compressed.errors.errorsMm};
}

} // namespace

void ShownErrors::Lane::clear() {
    job.abandon();
    source.reset();
    grid.reset();
}

ShownErrors::ShownErrors(const ClipDocument& document, const Comparison& comparison, QObject* parent)
    : QObject(parent), document_(document), comparison_(comparison) {
    for (const ClipMethodInfo& info : clipMethods()) {
        connect(&lanes_[info.method].job, &Job::failed, this, [this, method = info.method](const QString& message) {
            lanes_.at(method).grid.reset();
            emit failed(message);
            emit changed();
        });
    }
    connect(&comparison, &Comparison::clipChanged, this, &ShownErrors::restart);
    connect(&document, &ClipDocument::changed, this, [this] {
        measureOutdated();
        if (std::exchange(announcedScale_, scale()) != scale())
            emit changed();
    });
    connect(&comparison, &Comparison::resultChanged, this, [this](ClipMethod method) {
        measureOutdated();
        if (!comparison_.result(method))
            emit changed();
    });
}

bool ShownErrors::isAvailable(ErrorMode mode) const {
    return mode != ErrorMode::Skin || (comparison_.sampled() && !comparison_.sampled()->mesh().indices.empty());
}

void ShownErrors::setMode(ErrorMode mode) {
    if (mode == mode_)
        return;
    mode_ = mode;
    restart();
    emit changed();
}

HeatScale ShownErrors::scale() const {
    const bool isAngle = mode_ == ErrorMode::Rotation;
    if (fixedScale_)
        return isAngle ? HeatScale{fixedScale_->lowest * degreesPerMm, ErrorUnit::Degrees} : *fixedScale_;
    const ErrorUnit unit = isAngle ? ErrorUnit::Degrees : ErrorUnit::Millimetres;
    const ErrorGrid* shown = grid(document_.shownMethod()).get();
    if (!shown)
        return lastFitted_.unit == unit ? lastFitted_ : HeatScale{.unit = unit};
    // The colours begin with the chosen codec's errors, unless those hardly use the cool ones. They end at the worst in
    // any pane.
    const ErrorGrid* adaptive = grid(Codec::Adaptive).get();
    if (!isAngle && adaptive && shown->lowError() > document_.settings().toleranceMm)
        shown = adaptive;
    float worst = 0;
    for (const auto& [method, lane] : lanes_)
        worst = std::max(worst, lane.grid ? lane.grid->at(lane.grid->worst()) : 0);
    return lastFitted_ = HeatScale::fitted(shown->lowError(), worst, unit,
                                           isAngle ? std::nullopt : std::optional(document_.settings().toleranceMm));
}

HeatScale ShownErrors::distanceScale() const {
    if (fixedScale_ || mode_ != ErrorMode::Rotation)
        return fixedScale_.value_or(scale());
    const CodecResult* result = comparison_.result(document_.shownMethod()).get();
    const double worstMm = result ? result->compressed.figures.error.maxMm : 0;
    return HeatScale::fitted(worstMm / 10, worstMm, ErrorUnit::Millimetres, document_.settings().toleranceMm);
}

void ShownErrors::fixDistanceScale(const std::optional<HeatScale>& scale) {
    fixedScale_ = scale;
    emit changed();
}

bool ShownErrors::isSettled() const {
    return std::ranges::none_of(lanes_, [](const auto& entry) { return entry.second.job.isRunning(); });
}

void ShownErrors::restart() {
    if (!isAvailable(mode_))
        mode_ = ErrorMode::Measured;
    for (auto& [method, lane] : lanes_)
        lane.clear();
    measureOutdated();
}

void ShownErrors::measureOutdated() {
    for (auto& entry : lanes_) {
        Lane& lane = entry.second;
        const std::shared_ptr<const CodecResult>& result = comparison_.result(entry.first);
        // The raw codec has no pane.
        if (!result || (!methodInfo(entry.first).isLossy && document_.shownMethod() != entry.first)) {
            lane.clear();
            continue;
        }
        if (lane.source.lock() == result)
            continue;
        lane.source = result;
        lane.job.start(
            tr("Measuring"),
            [clip = DecodedClip(comparison_.sampled(), result), mode = mode_](const Work& work) {
                return ErrorGrid(clip.result()->compressed.errors.rowCount,
                                 measure(clip, mode, {threadsPerCodec(), work.cancelled}), clip.sampled().isBoneIdle);
            },
            [this, &lane](ErrorGrid grid) {
                lane.grid = std::make_shared<const ErrorGrid>(std::move(grid));
                emit changed();
            });
    }
}

} // namespace posepress
