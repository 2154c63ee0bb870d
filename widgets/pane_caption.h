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

    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    /// Only setChecked() changes the state, so that it always mirrors the document.
    void nextCheckState() override {}

private:
    QString setup_;
    QString figures_;
};

} // namespace posepress
