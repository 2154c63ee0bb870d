#pragma once

#include <QFrame>

class QLabel;
class QPushButton;

namespace posepress {

/// A banner that says something without stopping the user. It is hidden while it has nothing to say.
class Notice : public QFrame {
    Q_OBJECT

public:
    enum class Severity : std::uint8_t { Info, Warning, Error };

    explicit Notice(Severity severity, QWidget* parent = nullptr);

    /// Shows the first message, and the others on request. The same messages again stay closed once the user has
    /// closed them.
    void setMessages(const QStringList& messages);
    void clear() { setMessages({}); }
    [[nodiscard]] const QStringList& messages() const { return messages_; }

    /// Adds a button for putting the matter right.
    QPushButton* addRemedy(const QString& text);

private:
    void showAllMessages();

    QStringList messages_;
    QLabel* label_;
    QPushButton* more_;
};

} // namespace posepress
