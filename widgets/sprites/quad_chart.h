#pragma once

#include "widgets/time_view.h"

namespace posepress {

/// A bar for each step of a sprite animation: its quads, and the part of them that changed since the step before.
class QuadChart : public TimeView {
    Q_OBJECT

public:
    struct Step {
        QString name;
        std::uint32_t quads = 0;
        std::uint32_t changedQuads = 0;
        /// It draws from the selected chunk.
        bool isMarked = false;
    };

    explicit QuadChart(QWidget* parent = nullptr);

    void setSteps(std::vector<Step> steps);
    [[nodiscard]] const std::vector<Step>& steps() const { return steps_; }

protected:
    void paintPicture(QPainter& painter) const override;
    [[nodiscard]] QString describe(QPoint position) const override;

private:
    std::vector<Step> steps_;
};

} // namespace posepress
