#pragma once

#include "widgets/heat_scale.h"

#include <QWidget>

namespace posepress {

/// The heat ramp with its errors, and the tolerance marked on it.
class HeatLegend : public QWidget {
    Q_OBJECT

public:
    explicit HeatLegend(QWidget* parent = nullptr);

    void setScale(const HeatScale& scale);
    [[nodiscard]] const HeatScale& scale() const { return scale_; }
    [[nodiscard]] QSize sizeHint() const override;
    [[nodiscard]] QSize minimumSizeHint() const override { return {sizeHint().width() * 3 / 4, sizeHint().height()}; }

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    HeatScale scale_;
};

} // namespace posepress
