#pragma once

#include <QWidget>

#include <optional>
#include <span>
#include <vector>

class QLineEdit;
class QTreeWidget;
class QTreeWidgetItem;

namespace posepress {

struct ClipEntry {
    QString name;
    QString file;
    double durationSeconds = 0;
    bool isLeftOut = false;

    bool operator==(const ClipEntry&) const = default;
};

/// What a clip's row says about it under the present settings.
struct ClipStatus {
    /// Nothing until it has been measured.
    std::optional<std::size_t> bytes;
    double maxErrorMm = 0;
    /// The figures are for earlier settings.
    bool isOutdated = false;
    bool isOverTolerance = false;
    bool hasOwnSettings = false;
    /// Why the clip cannot be encoded.
    QString failure;
    /// Shown only in a list of motions.
    double rmsErrorMm = 0;

    bool operator==(const ClipStatus&) const = default;
};

/// A table of clips with their size and worst error, sorted by any of them. One clip is current and shown. Several can
/// be selected. Long lists get a filter. Clips are numbered as they were given, whatever the order of the rows.
class ClipList : public QWidget {
    Q_OBJECT

public:
    explicit ClipList(QWidget* parent = nullptr);

    /// Makes it a list of a database's motions: their RMS error gets a column, and only one can be selected.
    void listMotions();
    /// In place of "mm", for errors in another unit.
    void setErrorHeading(const QString& heading);
    void setClips(std::span<const ClipEntry> clips);
    /// The same, but it keeps the filter and the scroll position.
    void updateClips(std::span<const ClipEntry> clips);
    /// One for each clip.
    void setStatuses(std::span<const ClipStatus> statuses);
    void select(std::span<const std::size_t> clips, std::size_t current);
    [[nodiscard]] std::optional<std::size_t> currentClip() const;
    /// In rising order. The current clip if none is selected.
    [[nodiscard]] std::vector<std::size_t> selectedClips() const;
    /// New ones, which do what a click on a heading does.
    [[nodiscard]] QList<QAction*> sortActions();

signals:
    void clipChosen(std::size_t clip);
    void selectionChanged();

private:
    class Row;

    void setUpColumns();
    void setUpFigureColumn(int column, const QString& widest);
    void showHeadings();
    void sortRows();
    void applyFilter(const QString& text);

    QLineEdit* filter_;
    QTreeWidget* list_;
    std::vector<Row*> rows_;
    QString errorHeading_ = tr("mm");
};

} // namespace posepress
