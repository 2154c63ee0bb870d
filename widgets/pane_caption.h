#pragma once

#include <QAbstractButton>

namespace posepress {

/// The title and figures above a pane. The chosen codec's caption is checked.
class PaneCaption : public QAbstractButton {
    Q_OBJECT

public:
    explicit PaneCaption(const QString& title, QWidget* parent = nullptr);

    /// `setup` goes beside the title, and `figures` below it.
    void setDetails(const QString& setup, const QString& figures);
    [[nodiscard]] const QString& figures() const { return figures_; }
    /// A warning that stands out at the right, such as that the picture is exaggerated. Empty for none.
    void setBadge(const QString& badge);
    [[nodiscard]] const QString& badge() const { return badge_; }

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Only setChecked() changes the state, so that it always mirrors the document.
    void nextCheckState() override {}

private:
    /// Returns the width that it takes.
    int paintBadge(QPainter& painter, const QRect& area) const;

    QString setup_;
    QString figures_;
    QString badge_;
};

} // namespace posepress
