#pragma once

#include "app/document/sprites/sprite_document.h"
#include "app/studio/common/settings_form.h"

#include <QAbstractButton>
#include <QSpinBox>

namespace posepress {

class SpriteForm : public SettingsForm {
protected:
    explicit SpriteForm(SpriteDocument& document) : SettingsForm(document, 46), document_(document) {}

    SpriteDocument& document_;
};

/// The fields share the width.
[[nodiscard]] inline QWidget* inRow(std::initializer_list<QWidget*> widgets) {
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins({});
    for (QWidget* widget : widgets)
        row->addWidget(widget, qobject_cast<QLabel*>(widget) || qobject_cast<QAbstractButton*>(widget) ? 0 : 1);
    return row->parentWidget();
}

/// A field that kept the focus would swallow Undo and Play.
template <typename Field>
Field* releasingFocus(Field* field) {
    field->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    QObject::connect(field, &Field::editingFinished, field, &QWidget::clearFocus);
    return field;
}

template <typename Box = QSpinBox>
Box* numberBox(const char* id, sprites::IntRange range, const QString& suffix = {}) {
    auto* box = releasingFocus(new Box);
    box->setObjectName(id);
    box->setRange(range.min, range.max);
    box->setSuffix(suffix);
    box->setKeyboardTracking(false);
    box->setButtonSymbols(QAbstractSpinBox::NoButtons);
    box->setAlignment(Qt::AlignRight);
    return box;
}

template <typename Box, typename Value>
void showQuietly(Box* box, Value value) {
    const QSignalBlocker quiet(box);
    box->setValue(value);
}

} // namespace posepress
