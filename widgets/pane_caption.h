#pragma once

#include <QAbstractButton>

#include <optional>

namespace posepress {

/// A figure over a bar whose length can be compared with those of other panes.
struct CaptionBar {
    QString text;
    /// At the right end, where there is room.
    QString note;
    /// Of the bar's greatest length, as is the limit.
    double share = 0;
    std::optional<double> limitShare = std::nullopt;
    bool isOverLimit = false;
    bool isOutdated = false;
};

/// The title and figures beside a pane. The chosen codec's caption is checked.
class PaneCaption : public QAbstractButton {
    Q_OBJECT

public:
    explicit PaneCaption(const QString& title, QWidget* parent = nullptr);

    /// `setup` goes beside the title, and `figures` below it.
    void setDetails(const QString& setup, const QString& figures);
    [[nodiscard]] const QString& figures() const { return figures_; }
    /// They are drawn in place of the figures, a line each.
    void setBars(std::vector<CaptionBar> bars);
    [[nodiscard]] const std::vector<CaptionBar>& bars() const { return bars_; }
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

    void paintBar(QPainter& painter, const CaptionBar& bar, const QRect& area) const;

    std::vector<CaptionBar> bars_;
    QString setup_;
    QString figures_;
    QString badge_;
};

} // namespace posepress
