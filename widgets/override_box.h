#pragma once

#include "widgets/value_sliders.h"

#include <QComboBox>

#include <optional>
#include <vector>

namespace posepress {

/// Chooses a number that is automatic unless overridden: by a common value, or by any other that is typed.
class OverrideBox : public QComboBox {
    Q_OBJECT

public:
    struct Choice {
        QString label;
        double value = 0;
    };

    struct Spec {
        std::vector<Choice> choices;
        /// Labels any other value: "%1 fps".
        QString pattern;
        /// Asks for any other value.
        QString prompt;
        ValueRange range;
    };

    explicit OverrideBox(Spec spec, QWidget* parent = nullptr);

    void setValue(std::optional<double> value, const QString& automaticLabel);
    [[nodiscard]] QString labelOf(double value) const;

signals:
    void valueEdited(std::optional<double> value);

private:
    void choose(int index);
    void askForValue();

    Spec spec_;
    /// For each item but the last, which asks.
    std::vector<std::optional<double>> itemValues_;
    int shownIndex_ = 0;
};

} // namespace posepress
