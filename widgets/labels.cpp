#include "widgets/labels.h"

namespace posepress {

QLabel* plainLabel(const QString& text, TextStyle style) {
    auto* label = new QLabel;
    label->setTextFormat(Qt::PlainText);
    label->setText(text);
    label->setForegroundRole(style == TextStyle::Muted ? QPalette::PlaceholderText : QPalette::WindowText);

    QFont font = label->font();
    font.setBold(style == TextStyle::Strong);
    if (style == TextStyle::Heading || style == TextStyle::Title)
        font.setPointSizeF(font.pointSizeF() * (style == TextStyle::Title ? 2.6 : 1.25));
    label->setFont(font);
    return label;
}

} // namespace posepress
