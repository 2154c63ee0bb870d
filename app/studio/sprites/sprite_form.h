#pragma once

#include "app/document/sprites/sprite_document.h"

#include <QScrollArea>
#include <QSpinBox>

class QFormLayout;

namespace posepress {

/// Rows of controls that edit a sprite project, and follow it through undo.
class SpriteForm : public QScrollArea {
    Q_OBJECT

public:
    [[nodiscard]] QSize sizeHint() const override;

protected:
    explicit SpriteForm(SpriteDocument& document);

    void addRow(const char* id, const QString& label, QWidget* control, const QString& toolTip);
    void addRule();
    /// `show` runs whenever the project has changed.
    void bind(std::function<void()> show);
    void showProject();

    SpriteDocument& document_;
    QFormLayout* form_;

private:
    std::vector<std::function<void()>> bindings_;
};

[[nodiscard]] QWidget* inRow(std::initializer_list<QWidget*> widgets);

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
