#pragma once

#include <QDialog>

#include <optional>

class QDoubleSpinBox;
class QRadioButton;

namespace posepress {

/// Asks how many bytes the whole pack or one clip may take.
class BudgetDialog : public QDialog {
    Q_OBJECT

public:
    struct Facts {
        QString clip;
        /// The sizes as they are, where known.
        std::optional<std::size_t> packBytes;
        std::optional<std::size_t> clipBytes;
        std::optional<std::size_t> packBudgetBytes;
        bool startsWithClip = false;
    };

    BudgetDialog(const Facts& facts, QWidget* parent);

    [[nodiscard]] bool isForPack() const;
    [[nodiscard]] std::size_t bytes() const;

signals:
    void removalRequested();

private:
    QRadioButton* pack_;
    QDoubleSpinBox* kilobytes_;
};

} // namespace posepress
