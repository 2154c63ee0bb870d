#pragma once

#include <QWidget>

#include <vector>

class QLabel;
class QListWidget;

namespace posepress {

struct ProblemEntry {
    QString title;
    QString clip;
    /// The bone and frame.
    QString place;
    QString advice;
    double sizeMm = 0;

    bool operator==(const ProblemEntry&) const = default;
};

/// Problems in the order given, with the advice for the selected one below.
class ProblemList : public QWidget {
    Q_OBJECT

public:
    explicit ProblemList(QWidget* parent = nullptr);

    /// Keeps the selection on the problem with the same title and clip.
    void setProblems(std::vector<ProblemEntry> problems);
    [[nodiscard]] const std::vector<ProblemEntry>& problems() const { return problems_; }

signals:
    void problemChosen(std::size_t problem);

private:
    void showAdvice();

    std::vector<ProblemEntry> problems_;
    QListWidget* list_;
    QLabel* advice_;
};

} // namespace posepress
