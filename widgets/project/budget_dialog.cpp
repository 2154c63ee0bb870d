#include "widgets/project/budget_dialog.h"

#include "widgets/labels.h"
#include "widgets/text.h"

#include <QDialogButtonBox>
#include <QDoubleSpinBox>
#include <QFormLayout>
#include <QPushButton>
#include <QRadioButton>

#include <cmath>

namespace posepress {
namespace {

constexpr double bytesPerKilobyte = 1000;
constexpr double mostKilobytes = 2'000'000;
/// Offered while the size is not known.
constexpr std::size_t usualBytes = 100'000;
constexpr int longestNamePixels = 220;

QString withSize(const QString& text, std::optional<std::size_t> bytes) {
    return bytes ? BudgetDialog::tr("%1 (now %2)").arg(text, formatBytes(*bytes)) : text;
}

} // namespace

BudgetDialog::BudgetDialog(const Facts& facts, QWidget* parent)
    : QDialog(parent), pack_(new QRadioButton(withSize(tr("The whole &pack"), facts.packBytes))),
      kilobytes_(new QDoubleSpinBox) {
    setWindowTitle(tr("Fit to Budget"));
    const QString name = plainButtonText(fontMetrics().elidedText(facts.clip, Qt::ElideMiddle, longestNamePixels));
    auto* clip = new QRadioButton(withSize(tr("&Only %1").arg(name), facts.clipBytes));
    pack_->setObjectName("budgetForPack");
    clip->setObjectName("budgetForClip");
    kilobytes_->setDecimals(3);
    kilobytes_->setRange(1 / bytesPerKilobyte, mostKilobytes);
    kilobytes_->setSuffix(tr(" KB"));
    kilobytes_->setButtonSymbols(QAbstractSpinBox::NoButtons);
    kilobytes_->setToolTip(tr("A kilobyte is 1000 bytes"));
    QLabel* hint = plainLabel(
        tr("Finds the least error that fits with the chosen codec. Settings that bones have of their own stay, and so "
           "do those of clips in a pack."),
        TextStyle::Muted);
    hint->setWordWrap(true);

    auto* buttons = new QDialogButtonBox(QDialogButtonBox::Cancel);
    buttons->addButton(tr("&Fit"), QDialogButtonBox::AcceptRole)->setObjectName("primary");
    if (facts.packBudgetBytes) {
        QPushButton* remove = buttons->addButton(tr("&Remove Budget"), QDialogButtonBox::ResetRole);
        connect(remove, &QPushButton::clicked, this, &BudgetDialog::removalRequested);
        connect(remove, &QPushButton::clicked, this, &QDialog::reject);
    }
    connect(buttons, &QDialogButtonBox::accepted, this, &QDialog::accept);
    connect(buttons, &QDialogButtonBox::rejected, this, &QDialog::reject);

    auto* form = new QFormLayout(this);
    form->setSizeConstraint(QLayout::SetFixedSize);
    form->addRow(tr("Fit"), pack_);
    form->addRow(QString(), clip);
    form->addRow(tr("&Into"), kilobytes_);
    form->addRow(hint);
    form->addRow(buttons);

    const auto offerSize = [this, facts] {
        const auto packBytes = facts.packBudgetBytes ? facts.packBudgetBytes : facts.packBytes;
        const auto bytes = (isForPack() ? packBytes : facts.clipBytes).value_or(usualBytes);
        kilobytes_->setValue(static_cast<double>(bytes) / bytesPerKilobyte);
        kilobytes_->setFocus();
        kilobytes_->selectAll();
    };
    (facts.startsWithClip ? clip : pack_)->setChecked(true);
    offerSize();
    connect(pack_, &QRadioButton::toggled, this, offerSize);
}

bool BudgetDialog::isForPack() const {
    return pack_->isChecked();
}

std::size_t BudgetDialog::bytes() const {
    kilobytes_->interpretText();
    return static_cast<std::size_t>(std::llround(kilobytes_->value() * bytesPerKilobyte));
}

} // namespace posepress
