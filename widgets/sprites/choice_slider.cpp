#include "widgets/sprites/choice_slider.h"

#include <QSlider>
#include <QSpinBox>

namespace posepress {
namespace {

class NameSpinBox : public QSpinBox {
public:
    explicit NameSpinBox(QStringList names) : names_(std::move(names)) {
        setRange(0, static_cast<int>(names_.size()) - 1);
    }

protected:
    [[nodiscard]] QString textFromValue(int value) const override { return names_.value(value); }
    [[nodiscard]] int valueFromText(const QString& text) const override {
        return static_cast<int>(names_.indexOf(text.trimmed().replace("x", "×", Qt::CaseInsensitive)));
    }
    QValidator::State validate(QString& text, int& /*position*/) const override {
        return valueFromText(text) >= 0 ? QValidator::Acceptable : QValidator::Intermediate;
    }

private:
    QStringList names_;
};

} // namespace

ChoiceSlider::ChoiceSlider(const QStringList& names, QWidget* parent) : ChoiceSlider(new NameSpinBox(names), parent) {}

ChoiceSlider::ChoiceSlider(QSpinBox* spinBox, QWidget* parent) : ValueSlider(spinBox, parent), spinBox_(spinBox) {
    slider().setRange(0, spinBox->maximum());
    slider().setPageStep(2);
    connect(&slider(), &QSlider::valueChanged, this, &ChoiceSlider::edit);
    connect(spinBox, &QSpinBox::valueChanged, this, &ChoiceSlider::edit);
}

void ChoiceSlider::setChoice(int index) {
    const QSignalBlocker quietSlider(slider());
    const QSignalBlocker quietSpinBox(spinBox_);
    slider().setValue(index);
    spinBox_->setValue(index);
}

void ChoiceSlider::edit(int index) {
    setChoice(index);
    emit choiceEdited(index);
}

} // namespace posepress
