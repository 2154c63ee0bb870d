#pragma once

#include <QWidget>

namespace posepress {

class TimeView;

/// A thin strip that lies under a time view and shares its frames, zoom and playhead.
class TimeLane : public QWidget {
    Q_OBJECT

public:
    void setPlayhead(double frame);
    /// The middle of a frame's column.
    [[nodiscard]] double xOf(double frame) const;

signals:
    /// The user is placing something there.
    void framePicked(std::size_t frame);

protected:
    /// The view must outlive it, and have its width.
    TimeLane(const TimeView& view, const QString& title);

    /// The painter is clipped to the frames in view, and a little beyond.
    virtual void paintLane(QPainter& painter) const = 0;
    /// Plain text.
    [[nodiscard]] virtual QString describe(QPoint position) const = 0;

    [[nodiscard]] QRect track() const;
    [[nodiscard]] std::size_t frameAt(int x) const;
    [[nodiscard]] std::size_t frameCount() const;
    [[nodiscard]] double playhead() const { return playheadFrame_; }

    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    const TimeView& view_;
    double playheadFrame_ = 0;
};

} // namespace posepress
