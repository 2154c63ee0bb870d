#include "widgets/override_box.h"

#include <QInputDialog>

#include <algorithm>

namespace posepress {

OverrideBox::OverrideBox(Spec spec, QWidget* parent) : QComboBox(parent), spec_(std::move(spec)) {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    connect(this, &QComboBox::activated, this, &OverrideBox::choose);
}

void OverrideBox::setValue(std::optional<double> value, const QString& automaticLabel) {
    itemValues_ = {std::nullopt};
    for (const Choice& choice : spec_.choices)
        itemValues_.emplace_back(choice.value);
    shownIndex_ = static_cast<int>(std::find(itemValues_.begin(), itemValues_.end(), value) - itemValues_.begin());
    if (shownIndex_ == std::ssize(itemValues_))
        itemValues_.push_back(value);

    clear();
    for (const std::optional<double>& item : itemValues_)
        addItem(item ? labelOf(*item) : automaticLabel);
    addItem(tr("Other…"));
    setCurrentIndex(shownIndex_);
}

QString OverrideBox::labelOf(double value) const {
    for (const Choice& choice : spec_.choices) {
        if (qFuzzyCompare(choice.value, value))
            return choice.label;
    }
    return spec_.pattern.arg(value);
}

void OverrideBox::choose(int index) {
    // The box keeps showing the value in force until its owner sets the new one, which may yet fail.
    setCurrentIndex(shownIndex_);
    if (index < std::ssize(itemValues_))
        emit valueEdited(itemValues_[static_cast<std::size_t>(index)]);
    else
        askForValue();
}

void OverrideBox::askForValue() {
    auto* dialog = new QInputDialog(this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setLabelText(spec_.prompt);
    dialog->setDoubleDecimals(6);
    dialog->setDoubleRange(spec_.range.low, spec_.range.high);
    dialog->setDoubleValue(itemValues_[static_cast<std::size_t>(shownIndex_)].value_or(spec_.choices.front().value));
    connect(dialog, &QInputDialog::doubleValueSelected, this, [this](double value) { emit valueEdited(value); });
    dialog->open();
}

} // namespace posepress
