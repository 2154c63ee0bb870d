#pragma once

#include "app/document/clips/clip_document.h"
#include "app/document/common/delay.h"

namespace posepress {

/// What came of building a profile.
struct ProfileOutcome {
    /// Null if it was refused.
    std::shared_ptr<const BuiltProfile> built;
    QString failure = {};
};

/// Builds the project and each of its profiles in the background, one after another, while anyone is looking.
class ProfileSurvey : public QObject {
    Q_OBJECT

public:
    struct Row {
        /// The first row is the project itself: a profile without a name or any override.
        Profile profile;
        std::optional<ProfileOutcome> outcome = std::nullopt;
        /// Otherwise the outcome is for earlier settings or sources.
        bool isUpToDate = false;
    };

    explicit ProfileSurvey(const ClipDocument& document, QObject* parent = nullptr);

    [[nodiscard]] const std::vector<Row>& rows() const { return rows_; }
    void setWanted(bool isWanted);
    [[nodiscard]] bool isBusy() const { return job_.isRunning() || restTimer_.isActive(); }
    /// Its job has been cancelled. It goes on with resume(), or once there is something else to measure.
    [[nodiscard]] bool isPaused() const { return isPaused_; }
    void resume();
    [[nodiscard]] Job& job() { return job_; }

signals:
    void changed();

private:
    void followDocument();
    void measureNext();
    void store(const ProfileOutcome& outcome);
    void stop();

    const ClipDocument& document_;
    /// What the rows are for. The project is without its profiles.
    ClipProject project_;
    std::shared_ptr<const PreparedClips> source_;
    std::vector<Row> rows_;
    /// What the job is building.
    std::optional<Profile> measured_;
    bool isWanted_ = false;
    bool isPaused_ = false;
    /// A slider that is dragged must not start a whole pack at every step.
    Delay restTimer_{std::chrono::milliseconds(300), [this] { measureNext(); }};
    Job job_;
};

} // namespace posepress
