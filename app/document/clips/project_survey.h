#pragma once

#include "app/document/common/delay.h"
#include "app/document/common/job.h"
#include "codec/analysis/problems.h"
#include "codec/skeletal/compress.h"

namespace posepress {

class ClipDocument;
class Comparison;

/// One clip under its own settings.
struct ClipSurvey {
    CompressionSettings settings;
    ClipFigures figures = {};
    std::vector<Problem> problems = {};
    double visibleMm = 0;
    /// Why the clip cannot be encoded, if so. It then has no figures.
    QString failure = {};
};

/// Measures every clip of a document in the background: one at a time, on one thread, and only while the comparison of
/// the current clip rests.
class ProjectSurvey : public QObject {
    Q_OBJECT

public:
    ProjectSurvey(const ClipDocument& document, const Comparison& comparison, QObject* parent = nullptr);

    /// The clip's latest result, which may be for earlier settings. Null before its first.
    [[nodiscard]] const ClipSurvey* result(std::size_t clip) const;
    [[nodiscard]] bool isUpToDate(std::size_t clip) const { return clips_[clip].isUpToDate; }
    [[nodiscard]] std::size_t pendingCount() const;
    /// Of the project's pack. Nothing until all its clips are up to date, or if one cannot be encoded.
    [[nodiscard]] std::optional<std::size_t> packBytes() const;

signals:
    /// Follows each change of the document, and comes a few times a second while results arrive.
    void changed();

private:
    struct Entry {
        std::shared_ptr<const ClipSurvey> latest;
        bool isUpToDate = false;
    };

    void followDocument();
    void lookUp(std::size_t clip);
    [[nodiscard]] std::optional<std::size_t> nextClip() const;
    void measureNext();
    void store(std::size_t clip, std::shared_ptr<const ClipSurvey> result);

    const ClipDocument& document_;
    const Comparison& comparison_;
    std::shared_ptr<const Library> library_;
    /// Why the pack is past the limits, if it is. Its clips are then not measured.
    QString refusal_;
    std::vector<std::size_t> packClips_;
    std::size_t overheadBytes_ = 0;
    std::vector<Entry> clips_;
    /// Longer than the pauses within a drag.
    Delay restTimer_{std::chrono::milliseconds(300), [this] { measureNext(); }};
    Delay reportTimer_{std::chrono::milliseconds(150), [this] { emit changed(); }};
    Job job_;
};

} // namespace posepress
