#pragma once

#include "app/document/clips/results.h"
#include "app/document/common/delay.h"
#include "app/document/common/job.h"

#include <map>

namespace posepress {

class ClipDocument;
class GlbPreviewer;

/// Keeps a result for every codec up to date with a document, off the UI thread.
///
/// While settings keep changing, an encode that is under way runs to its end and is shown, and the next one takes the
/// newest settings. So the picture follows a drag however slow the codec is. Once the settings rest, an encode of
/// older ones is dropped. A result for another clip is never shown.
class Comparison : public QObject {
    Q_OBJECT

public:
    explicit Comparison(const ClipDocument& document, QObject* parent = nullptr);

    /// The clip that the results belong to. Null before the first, and if the current clip cannot be sampled.
    [[nodiscard]] const std::shared_ptr<const SampledClip>& sampled() const { return sampled_; }
    /// Null until the codec has a result for sampled(). A GLB only gets one while it is previewed.
    [[nodiscard]] const std::shared_ptr<const CodecResult>& result(ClipMethod method) const {
        return lanes_.at(method).result;
    }
    /// The document's, with the method's codec.
    [[nodiscard]] CompressionSettings settingsFor(ClipMethod method) const;
    /// Whether every result is that of the document as it is now.
    [[nodiscard]] bool isSettled() const;

signals:
    /// sampled() is another, and the results are gone.
    void clipChanged();
    void resultChanged(posepress::ClipMethod method);
    /// An encode has started or stopped.
    void activityChanged();
    void failed(const QString& message);

private:
    struct Lane {
        Job job;
        /// The settings of the last encode to start, whether it is running, done or has failed.
        std::optional<CompressionSettings> attempted;
        GlbSettings attemptedGlb;
        std::shared_ptr<const CodecResult> result;
    };

    void update();
    void sample(const ClipChoice& choice);
    void setSampled(std::shared_ptr<const SampledClip> sampled);
    [[nodiscard]] bool isOutdated(ClipMethod method) const;
    void encode(ClipMethod method);
    void setResult(ClipMethod method, std::shared_ptr<const CodecResult> result);
    void restartOutdated();

    const ClipDocument& document_;
    ClipChoice choice_;
    std::shared_ptr<GlbPreviewer> glb_;
    Job samplingJob_;
    std::shared_ptr<const SampledClip> sampled_;
    std::map<ClipMethod, Lane> lanes_;
    /// Longer than the pauses within a drag.
    Delay restTimer_{std::chrono::milliseconds(250), [this] { restartOutdated(); }};
};

} // namespace posepress
