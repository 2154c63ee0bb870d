#pragma once

#include <QStatusBar>

class QLabel;

namespace posepress {

class Job;

/// Says what is open, what is running, and what has been done.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    explicit StatusBar(QWidget* parent = nullptr);

    /// Shows the job's progress, with a button to cancel it, whenever it runs.
    void track(Job& job);
    /// Shows the message for a while.
    void announce(const QString& message);
    void setStatus(const QStringList& facts, const QString& activity);

private:
    QLabel* facts_;
    QLabel* activity_;
};

} // namespace posepress
