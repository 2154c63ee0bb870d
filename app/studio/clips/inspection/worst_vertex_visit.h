#pragma once

#include "app/document/common/job.h"

class QAction;

namespace posepress {

class CharacterPanes;
class ClipDocument;
class Comparison;
class PlaybackClock;

/// The command that finds the shown method's worst vertex, and takes the clock and the camera there.
class WorstVertexVisit : public QObject {
    Q_OBJECT

public:
    WorstVertexVisit(const ClipDocument& document, const Comparison& comparison, CharacterPanes& panes,
                     PlaybackClock& clock, QObject* parent);

    [[nodiscard]] QAction* action() const { return action_; }
    [[nodiscard]] Job& job() { return job_; }

signals:
    void arrived(std::size_t bone, const QString& description);

private:
    void start();

    const ClipDocument& document_;
    const Comparison& comparison_;
    CharacterPanes& panes_;
    PlaybackClock& clock_;
    QAction* action_;
    Job job_;
};

} // namespace posepress
