#include "app/studio/common/settings_form.h"

#include <QRadioButton>
#include <QScrollBar>

namespace posepress {

SettingsForm::SettingsForm(Document& document, int widthInCharacters)
    : form_(new QFormLayout(new QWidget)), edited_(document), widthInCharacters_(widthInCharacters) {
    form_->setContentsMargins(10, 6, 10, 4);
    form_->setVerticalSpacing(4);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    setWidget(form_->parentWidget());
    setWidgetResizable(true);
    connect(&document, &Document::changed, this, &SettingsForm::showProject);
}

QSize SettingsForm::sizeHint() const {
    return {widthInCharacters_ * fontMetrics().averageCharWidth(), widget()->sizeHint().height()};
}

void SettingsForm::addRow(const QString& id, const QString& label, QWidget* control, const QString& toolTip) {
    QLabel* name = plainLabel(label, TextStyle::Muted);
    name->setToolTip(toolTip);
    control->setObjectName(id);
    control->setToolTip(toolTip);
    control->setAccessibleName(label);
    form_->addRow(name, control);
    if (const auto* slider = qobject_cast<ValueSlider*>(control))
        mergeDrags(*slider, edited_);
}

void SettingsForm::addMethod(const QString& id, const QString& title, const QString& toolTip,
                             std::function<void()> choose, std::function<bool()> isChosen) {
    auto* choice = new QRadioButton(title);
    choice->setObjectName(id);
    choice->setToolTip(toolTip);
    choice->setStyleSheet("QRadioButton { font-weight: bold; }");
    form_->addRow(choice);
    connect(choice, &QRadioButton::clicked, this, std::move(choose));
    bind([choice, isChosen = std::move(isChosen)] { choice->setChecked(isChosen()); });
}

void SettingsForm::addRule() {
    auto* rule = new QFrame;
    rule->setFrameStyle(QFrame::HLine | QFrame::Plain);
    rule->setForegroundRole(QPalette::Button);
    rule->setFixedHeight(5);
    form_->addRow(rule);
}

void SettingsForm::keepWide() {
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setMinimumWidth(widget()->minimumSizeHint().width() + verticalScrollBar()->sizeHint().width());
}

void SettingsForm::showProject() {
    if (!edited_.isOpen())
        return;
    for (const std::function<void()>& show : bindings_)
        show();
}

void mergeDrags(const ValueSlider& slider, Document& document) {
    QObject::connect(&slider, &ValueSlider::dragStarted, &document, &Document::beginDrag);
    QObject::connect(&slider, &ValueSlider::dragFinished, &document, &Document::endDrag);
}

} // namespace posepress
