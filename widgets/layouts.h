#pragma once

#include <QBoxLayout>

namespace posepress {

/// Lays the parts out in `holder`, one below the other and without gaps. `wide` takes the room that is left.
inline QWidget* stackIn(QWidget* holder, std::initializer_list<QWidget*> parts, const QWidget* wide = nullptr) {
    auto* column = new QVBoxLayout(holder);
    column->setContentsMargins({});
    column->setSpacing(0);
    for (QWidget* part : parts)
        column->addWidget(part, part == wide ? 1 : 0);
    return holder;
}

[[nodiscard]] inline QWidget* stacked(QWidget* top, QWidget* rest) {
    return stackIn(new QWidget, {top, rest}, rest);
}

/// The same side by side, with the usual gaps.
inline QWidget* rowOf(std::initializer_list<QWidget*> parts, const QWidget* wide, QMargins margins = {},
                      QWidget* holder = new QWidget) {
    auto* row = new QHBoxLayout(holder);
    row->setContentsMargins(margins);
    for (QWidget* part : parts)
        row->addWidget(part, part == wide ? 1 : 0);
    return holder;
}

} // namespace posepress
