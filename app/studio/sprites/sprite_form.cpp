#include "app/studio/sprites/sprite_form.h"

#include "widgets/labels.h"

#include <QAbstractButton>
#include <QFormLayout>

namespace posepress {
namespace {

constexpr int widthInCharacters = 46;

} // namespace

QWidget* inRow(std::initializer_list<QWidget*> widgets) {
    auto* holder = new QWidget;
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins({});
    for (QWidget* widget : widgets)
        row->addWidget(widget, qobject_cast<QLabel*>(widget) || qobject_cast<QAbstractButton*>(widget) ? 0 : 1);
    return holder;
}

SpriteForm::SpriteForm(SpriteDocument& document) : document_(document), form_(new QFormLayout(new QWidget)) {
    form_->setContentsMargins(10, 8, 10, 4);
    form_->setVerticalSpacing(4);
    form_->setFieldGrowthPolicy(QFormLayout::AllNonFixedFieldsGrow);
    setWidget(form_->parentWidget());
    setWidgetResizable(true);
    connect(&document, &Document::changed, this, &SpriteForm::showProject);
}

QSize SpriteForm::sizeHint() const {
    return {widthInCharacters * fontMetrics().averageCharWidth(), widget()->sizeHint().height()};
}

void SpriteForm::addRow(const char* id, const QString& label, QWidget* control, const QString& toolTip) {
    QLabel* name = plainLabel(label, TextStyle::Muted);
    name->setToolTip(toolTip);
    control->setObjectName(id);
    control->setToolTip(toolTip);
    control->setAccessibleName(label);
    form_->addRow(name, control);
}

void SpriteForm::addRule() {
    auto* rule = new QFrame;
    rule->setForegroundRole(QPalette::Button);
    rule->setFrameStyle(QFrame::HLine | QFrame::Plain);
    form_->addRow(rule);
}

void SpriteForm::bind(std::function<void()> show) {
    bindings_.push_back(std::move(show));
}

void SpriteForm::showProject() {
    if (!document_.isOpen())
        return;
    for (const std::function<void()>& show : bindings_)
        show();
}

} // namespace posepress
