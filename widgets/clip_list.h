#pragma once

#include <QWidget>

#include <span>
#include <vector>

class QLineEdit;
class QTreeWidget;

namespace posepress {

struct ClipEntry {
    QString name;
    QString file;
    double durationSeconds = 0;
};

/// One clip is current and shown. Several can be selected, for export. Long lists get a filter.
class ClipList : public QWidget {
    Q_OBJECT

public:
    explicit ClipList(QWidget* parent = nullptr);

    void setClips(std::span<const ClipEntry> clips);
    void select(std::span<const std::size_t> clips, std::size_t current);
    /// In list order. The current clip if none is selected.
    [[nodiscard]] std::vector<std::size_t> selectedClips() const;

signals:
    void clipChosen(std::size_t clip);
    void selectionChanged();

private:
    void applyFilter(const QString& text);

    QLineEdit* filter_;
    QTreeWidget* list_;
};

} // namespace posepress
