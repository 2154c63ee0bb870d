#pragma once

#include <QTreeWidget>

#include <optional>

namespace posepress {

/// What one codec makes of a clip.
struct CodecFigures {
    std::size_t bytes = 0;
    double ratio = 0;
    double movingRatio = 0;
    double maxErrorMm = 0;
    double meanErrorMm = 0;
    double percentile99ErrorMm = 0;
    /// By the measure that is not chosen.
    double otherMaxErrorMm = 0;
    double encodeSeconds = 0;
    /// Nothing for what the runtime does not play.
    std::optional<double> decodePoseSeconds = std::nullopt;
};

/// One row of figures for each codec. The chosen codec's row is selected.
class ComparisonTable : public QTreeWidget {
    Q_OBJECT

public:
    enum Column {
        Title,
        Size,
        Ratio,
        MovingRatio,
        MaxError,
        MeanError,
        Percentile99Error,
        OtherMaxError,
        Encode,
        Decode,
        ColumnCount
    };

    explicit ComparisonTable(QWidget* parent = nullptr);

    /// As they read in a heading: "seen".
    void nameMeasures(const QString& chosen, const QString& other);
    void addCodec(const QString& title, const QString& summary);
    void setFigures(int row, const std::optional<CodecFigures>& figures);
    void setChosenRow(int row);

    [[nodiscard]] QSize sizeHint() const override;

signals:
    void rowChosen(int row);
};

} // namespace posepress
