#pragma once

#include <QWidget>

class QLabel;
class QProgressBar;

namespace posepress {

/// The progress of one task and a button to cancel it, for a status bar. It is hidden between tasks.
class ProgressStrip : public QWidget {
    Q_OBJECT

public:
    explicit ProgressStrip(QWidget* parent = nullptr);

    /// Shows a busy bar until there is a share to show. hide() ends it.
    void begin(const QString& task);
    void setShare(double share);

signals:
    void cancelRequested();

private:
    QLabel* label_;
    QProgressBar* bar_;
};

} // namespace posepress
