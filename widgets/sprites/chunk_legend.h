#pragma once

#include "widgets/theme.h"

#include <QWidget>

namespace posepress {

enum class ChunkOverlay : std::uint8_t { None, Kinds, UseCounts, Changes, Errors };

/// What the colours of an overlay on sprite chunks mean.
class ChunkLegend : public QWidget {
    Q_OBJECT

public:
    static constexpr QColor uniqueColor = series::orange;
    static constexpr QColor reusedColor = series::blue;
    static constexpr QColor changedColor = series::pink;
    static constexpr QColor keptColor = series::green;
    /// The heat ramp has a colour for 1, 4, 16, 64 and 256 uses.
    [[nodiscard]] static QRgb colorOfUses(double uses);
    /// For an error of 1 to 255.
    [[nodiscard]] static QRgb colorOfError(int step);

    explicit ChunkLegend(QWidget* parent = nullptr);

    void setOverlay(ChunkOverlay overlay);
    [[nodiscard]] QSize sizeHint() const override;

protected:
    void paintEvent(QPaintEvent* event) override;

private:
    ChunkOverlay overlay_ = ChunkOverlay::None;
};

} // namespace posepress
