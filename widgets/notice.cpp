#include "widgets/notice.h"

#include "widgets/labels.h"
#include "widgets/theme.h"

#include <QDialog>
#include <QHBoxLayout>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QToolButton>

namespace posepress {
namespace {

/// A name from a file can be of any length, and the banner must leave room for the work.
constexpr qsizetype maxShownCharacters = 400;

struct Look {
    Icon icon;
    QRgb background;
};

/// In the order of the severities.
constexpr Look looks[] = {{Icon::Info, 0x24344c}, {Icon::Warning, 0x463b20}, {Icon::Error, 0x522a2b}};

} // namespace

Notice::Notice(Severity severity, QWidget* parent)
    : QFrame(parent), label_(plainLabel({})), more_(new QPushButton(tr("More…"))) {
    const Look& look = looks[static_cast<std::size_t>(severity)];
    setStyleSheet(QString("posepress--Notice { background: %1; }").arg(QColor(look.background).name()));
    auto* icon = new QLabel;
    icon->setPixmap(themeIcon(look.icon).pixmap(18));
    label_->setWordWrap(true);
    label_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    label_->setMinimumWidth(1);
    auto* close = new QToolButton;
    close->setIcon(themeIcon(Icon::Close));
    close->setToolTip(tr("Close"));
    close->setAccessibleName(tr("Close the message"));

    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(9, 4, 4, 4);
    layout->addWidget(icon);
    layout->addWidget(label_, 1);
    layout->addWidget(more_);
    layout->addWidget(close);

    connect(close, &QToolButton::clicked, this, &QWidget::hide);
    connect(more_, &QPushButton::clicked, this, &Notice::showAllMessages);
    hide();
}

void Notice::setMessages(const QStringList& messages) {
    if (messages == messages_)
        return;
    messages_ = messages;
    const QString first = messages.value(0);
    const bool isCut = first.size() > maxShownCharacters;
    label_->setText(isCut ? first.left(maxShownCharacters) + "…" : first);
    more_->setText(messages.size() > 1 ? tr("%1 More…").arg(messages.size() - 1) : tr("More…"));
    more_->setVisible(isCut || messages.size() > 1);
    setVisible(!messages.isEmpty());
}

QPushButton* Notice::addRemedy(const QString& text) {
    auto* button = new QPushButton(text);
    static_cast<QHBoxLayout*>(layout())->insertWidget(layout()->indexOf(more_), button);
    return button;
}

void Notice::showAllMessages() {
    auto* text = new QPlainTextEdit(messages_.join("\n\n"));
    text->setReadOnly(true);
    auto* dialog = new QDialog(window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(tr("Messages"));
    (new QHBoxLayout(dialog))->addWidget(text);
    dialog->resize(640, 320);
    dialog->show();
}

} // namespace posepress
