#pragma once

#include <QWidget>

#include <optional>
#include <vector>

class QLabel;
class QTreeWidget;

namespace posepress {

struct ProblemEntry {
    /// Of its group.
    QString title;
    QString clip;
    /// The bone and frame.
    QString place;
    QString advice;
    double sizeMm = 0;

    bool operator==(const ProblemEntry&) const = default;
};

/// Problems in groups of one title, both in the order given, with the advice for the selected one below.
class ProblemList : public QWidget {
    Q_OBJECT

public:
    explicit ProblemList(QWidget* parent = nullptr);

    /// Keeps the selection on the problem with the same title and clip, and closed groups closed.
    void setProblems(std::vector<ProblemEntry> problems);
    [[nodiscard]] const std::vector<ProblemEntry>& problems() const { return problems_; }

signals:
    void problemChosen(std::size_t problem);

private:
    /// A group stands for its first.
    [[nodiscard]] std::optional<std::size_t> selectedProblem() const;
    void showAdvice();

    std::vector<ProblemEntry> problems_;
    QTreeWidget* list_;
    QLabel* advice_;
};

} // namespace posepress
