#pragma once

#include "widgets/value_sliders.h"

namespace posepress {

/// For one of some named choices that have an order. A name can be typed, with x for ×.
class ChoiceSlider : public ValueSlider {
    Q_OBJECT

public:
    explicit ChoiceSlider(const QStringList& names, QWidget* parent = nullptr);

    void setChoice(int index);

signals:
    void choiceEdited(int index);

private:
    ChoiceSlider(QSpinBox* spinBox, QWidget* parent);
    void edit(int index);

    QSpinBox* spinBox_;
};

} // namespace posepress
