#include "widgets/value_sliders.h"

#include "widgets/trimmed_spin_box.h"

#include "widgets/layouts.h"

#include <QEvent>
#include <QSlider>
#include <QSpinBox>

#include <algorithm>
#include <cmath>

namespace posepress {
namespace {

constexpr int positionsPerDecade = 20;

int positionOf(double value) {
    return qRound(std::log10(value) * positionsPerDecade);
}

double valueAt(int position) {
    const double exact = std::pow(10.0, position / double{positionsPerDecade});
    return QString::number(exact, 'g', 2).toDouble();
}

/// The word stands at zero, below the real range, so that any number that is typed is a change.
template <typename SpinBox>
void showAsMixed(SpinBox& spinBox) {
    const QSignalBlocker quiet(spinBox);
    spinBox.setSpecialValueText(ValueSlider::tr("Mixed"));
    spinBox.setMinimum(0);
    spinBox.setValue(0);
}

QList<int> everyNumber(int lowest, int highest) {
    QList<int> numbers;
    for (int number = lowest; number <= highest; ++number)
        numbers.append(number);
    return numbers;
}

} // namespace

ValueSlider::ValueSlider(QAbstractSpinBox* spinBox, QWidget* parent)
    : QWidget(parent), slider_(new QSlider(Qt::Horizontal)), number_(spinBox) {
    slider_->installEventFilter(this);
    spinBox->setButtonSymbols(QAbstractSpinBox::NoButtons);
    spinBox->setAlignment(Qt::AlignRight);
    spinBox->setKeyboardTracking(false);
    setWidestText("0.001 mm");
    // A spin box that kept the focus would swallow Undo and Play.
    connect(spinBox, &QAbstractSpinBox::editingFinished, this, [this, spinBox] {
        if (spinBox->hasFocus())
            slider_->setFocus();
    });

    rowOf({slider_, spinBox}, nullptr, {}, this);
    setFocusProxy(slider_);
}

void ValueSlider::setWidestText(const QString& text) {
    number_->setFixedWidth(fontMetrics().horizontalAdvance(text) + 10);
}

bool ValueSlider::event(QEvent* event) {
    // The focus is always on one of the two.
    if (event->type() == QEvent::Polish) {
        slider_->setAccessibleName(accessibleName());
        number_->setAccessibleName(accessibleName());
    }
    return QWidget::event(event);
}

bool ValueSlider::eventFilter(QObject* /*watched*/, QEvent* event) {
    // QSlider's own signals miss the jump that a press on the groove makes.
    if (event->type() == QEvent::MouseButtonPress || event->type() == QEvent::MouseButtonDblClick)
        emit dragStarted();
    else if (event->type() == QEvent::MouseButtonRelease)
        emit dragFinished();
    return false;
}

BitsSlider::BitsSlider(BitChoices choices, QWidget* parent) : BitsSlider(choices, new QSpinBox, parent) {}

BitsSlider::BitsSlider(BitChoices choices, QSpinBox* spinBox, QWidget* parent)
    : ValueSlider(spinBox, parent), choices_(choices), spinBox_(spinBox) {
    slider().setRange(choices.fewest, choices.mostPacked + 1);
    slider().setPageStep(2);
    spinBox_->setRange(choices.fewest, choices.floats);
    setBits(choices.fewest);
    connect(&slider(), &QSlider::valueChanged, this,
            [this](int position) { edit(position > choices_.mostPacked ? choices_.floats : position); });
    connect(spinBox_, &QSpinBox::valueChanged, this, [this](int typed) {
        // A number in the gap crosses it, so that the arrow keys work both ways.
        const bool isInGap = typed > choices_.mostPacked && typed < choices_.floats;
        const int beyondGap = bits_ == choices_.floats ? choices_.mostPacked : choices_.floats;
        edit(isInGap ? beyondGap : std::max(typed, choices_.fewest));
    });
}

void BitsSlider::setBits(int bits) {
    const QSignalBlocker quietSlider(slider());
    const QSignalBlocker quietSpinBox(spinBox_);
    bits_ = bits;
    slider().setValue(bits);
    spinBox_->setSpecialValueText({});
    spinBox_->setMinimum(choices_.fewest);
    spinBox_->setValue(bits);
    spinBox_->setSuffix(bits == choices_.floats ? tr(" float") : tr(" bits"));
}

void BitsSlider::showMixed() {
    showAsMixed(*spinBox_);
}

void BitsSlider::edit(int bits) {
    setBits(bits);
    emit bitsEdited(bits);
}

CountSlider::CountSlider(QList<int> stops, const QString& suffix, QWidget* parent) : CountSlider(new QSpinBox, parent) {
    stops_ = std::move(stops);
    slider().setRange(0, static_cast<int>(stops_.size()) - 1);
    slider().setPageStep(std::max(2, slider().maximum() / 10));
    spinBox_->setRange(stops_.front(), stops_.back());
    spinBox_->setSuffix(suffix);
    connect(&slider(), &QSlider::valueChanged, this, [this](int position) { edit(stops_.at(position)); });
    connect(spinBox_, &QSpinBox::valueChanged, this, &CountSlider::edit);
}

CountSlider::CountSlider(int lowest, int highest, const QString& suffix, const QString& lowestText)
    : CountSlider(everyNumber(lowest, highest), suffix) {
    spinBox_->setSpecialValueText(lowestText);
}

CountSlider::CountSlider(QSpinBox* spinBox, QWidget* parent) : ValueSlider(spinBox, parent), spinBox_(spinBox) {}

void CountSlider::setValue(int value) {
    const QSignalBlocker quietSlider(slider());
    const QSignalBlocker quietSpinBox(spinBox_);
    slider().setValue(static_cast<int>(std::lower_bound(stops_.cbegin(), stops_.cend(), value) - stops_.cbegin()));
    spinBox_->setValue(value);
}

void CountSlider::edit(int value) {
    setValue(value);
    emit valueEdited(value);
}

LogSlider::LogSlider(ValueRange sliderRange, ValueRange typedRange, const QString& unit, QWidget* parent)
    : LogSlider(new TrimmedSpinBox, parent) {
    lowest_ = typedRange.low;
    slider().setRange(positionOf(sliderRange.low), positionOf(sliderRange.high));
    slider().setPageStep(positionsPerDecade / 2);
    spinBox_->setDecimals(std::max(0, qRound(-std::log10(typedRange.low))));
    spinBox_->setRange(typedRange.low, typedRange.high);
    spinBox_->setStepType(QAbstractSpinBox::AdaptiveDecimalStepType);
    spinBox_->setSuffix(' ' + unit);
    connect(&slider(), &QSlider::valueChanged, this, [this](int position) { edit(valueAt(position)); });
    connect(spinBox_, &QDoubleSpinBox::valueChanged, this, &LogSlider::edit);
}

LogSlider::LogSlider(QDoubleSpinBox* spinBox, QWidget* parent) : ValueSlider(spinBox, parent), spinBox_(spinBox) {}

void LogSlider::setValue(double value) {
    const QSignalBlocker quietSlider(slider());
    const QSignalBlocker quietSpinBox(spinBox_);
    slider().setValue(positionOf(value));
    spinBox_->setSpecialValueText({});
    spinBox_->setMinimum(lowest_);
    spinBox_->setValue(value);
}

void LogSlider::showMixed() {
    showAsMixed(*spinBox_);
}

void LogSlider::edit(double value) {
    setValue(value);
    emit valueEdited(value);
}

} // namespace posepress
