#include "widgets/sprites/whole_slider.h"

#include <QSlider>
#include <QSpinBox>

namespace posepress {

WholeSlider::WholeSlider(QSpinBox* spinBox) : ValueSlider(spinBox, nullptr), spinBox_(spinBox) {}

WholeSlider::WholeSlider(int lowest, int highest, const QString& suffix, const QString& lowestText)
    : WholeSlider(new QSpinBox) {
    slider().setRange(lowest, highest);
    slider().setPageStep(std::max(1, (highest - lowest) / 10));
    spinBox_->setRange(lowest, highest);
    spinBox_->setSuffix(suffix);
    spinBox_->setSpecialValueText(lowestText);
    const auto edit = [this](int value) {
        setValue(value);
        emit valueEdited(value);
    };
    connect(&slider(), &QSlider::valueChanged, this, edit);
    connect(spinBox_, &QSpinBox::valueChanged, this, edit);
}

void WholeSlider::setValue(int value) {
    const QSignalBlocker quietSlider(slider());
    const QSignalBlocker quietSpinBox(spinBox_);
    slider().setValue(value);
    spinBox_->setValue(value);
}

} // namespace posepress
