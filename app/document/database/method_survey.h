#pragma once

#include "app/document/database/database_document.h"
#include "codec/database/rivals.h"

namespace posepress {

/// Measures the whole library with the database's rivals, and with the database at other qualities, once the document's
/// result is current. Points are kept for as long as they hold: the rivals' until the sources are read again.
class MethodSurvey : public QObject {
    Q_OBJECT

public:
    explicit MethodSurvey(DatabaseDocument& document, QObject* parent = nullptr);

    /// Those that go with the document's latest result, its own among them, by method and then by setting.
    [[nodiscard]] std::vector<database::MethodPoint> points() const;
    /// Empty until the rivals have been measured at the result's error.
    [[nodiscard]] std::string verdict() const;

    /// Otherwise it measures only what the verdict needs.
    void setFillsCurves(bool fills);
    [[nodiscard]] Job& job() { return job_; }
    [[nodiscard]] bool isRunning() const { return job_.isRunning(); }
    /// Cancelled, or failed. It stays so until resume().
    [[nodiscard]] bool isPaused() const { return isPaused_; }
    [[nodiscard]] const QString& failure() const { return failure_; }
    void resume();

signals:
    void changed();

private:
    struct Known {
        /// What a point of the database was made with.
        database::Settings settings;
        database::MethodPoint point;
    };

    void takeResult();
    void keep(const database::Settings& settings, const database::MethodPoint& point);
    void start();
    void giveWay();

    DatabaseDocument& document_;
    std::weak_ptr<const database::MotionSource> source_;
    std::vector<Known> known_;
    bool fillsCurves_ = false;
    bool isPaused_ = false;
    /// The job has started, and has neither delivered nor been given up.
    bool isAwaited_ = false;
    QString failure_;
    /// Last, since its task posts to this object until it has been waited for.
    Job job_;
};

} // namespace posepress
