#pragma once

#include <QStatusBar>

class QLabel;

namespace posepress {

class BudgetFitter;
class ClipDocument;
class Comparison;
class Job;
class SourceWatcher;
struct ExportReport;

/// Says what is open, what is running, and what has been done.
class StatusBar : public QStatusBar {
    Q_OBJECT

public:
    StatusBar(const ClipDocument& document, const Comparison& comparison, QWidget* parent = nullptr);

    /// Shows the job's progress, with a button to cancel it, whenever it runs.
    void track(Job& job);
    void follow(BudgetFitter& fitter);
    void follow(SourceWatcher& watcher);
    /// Shows the message for a while.
    void announce(const QString& message);

private:
    void describeClip();
    void describeExport(const ExportReport& report);

    const Comparison& comparison_;
    QLabel* clip_;
};

} // namespace posepress
