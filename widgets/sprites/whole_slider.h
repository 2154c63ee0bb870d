#pragma once

#include "widgets/value_sliders.h"

namespace posepress {

/// For a whole number on an even scale.
class WholeSlider : public ValueSlider {
    Q_OBJECT

public:
    /// `lowestText`, if given, is shown in place of the lowest number.
    WholeSlider(int lowest, int highest, const QString& suffix = {}, const QString& lowestText = {});

    void setValue(int value);

signals:
    void valueEdited(int value);

private:
    explicit WholeSlider(QSpinBox* spinBox);

    QSpinBox* spinBox_;
};

} // namespace posepress
