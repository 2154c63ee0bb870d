#pragma once

#include <posepress/clip.h>

#include <QObject>

#include <optional>
#include <vector>

class QAction;
class QWidget;

namespace posepress {

class ClipDocument;
class ClipList;
class Comparison;
class DocumentNotices;
class ExportActions;
class SettingsPanel;
class SkeletonPanel;
struct HeatScale;

/// The panels and commands that edit and ship a project. A workspace docks them around its viewport.
class ProjectPanels : public QObject {
    Q_OBJECT

public:
    /// The panels of one place are tabs, with the first in front. Its size hint gives their width.
    enum class Place : std::uint8_t { UpperLeft, LowerLeft, Right };

    struct Panel {
        /// Never translated. It names the dock in a saved layout.
        const char* id;
        QString title;
        QWidget* content;
    };

    ProjectPanels(ClipDocument& document, const Comparison& comparison, QWidget* workspace);

    /// The workspace takes these widgets over.
    [[nodiscard]] std::vector<Panel> panels(Place place) const;
    [[nodiscard]] QWidget* notices() const;

    [[nodiscard]] QList<QAction*> exportActions() const;
    [[nodiscard]] const QList<QAction*>& editActions() const { return editActions_; }

    /// Call it when the comparison has another clip.
    void showClip();
    void setSelectedRow(std::optional<std::size_t> row);
    void setHeatScale(const HeatScale& scale);

signals:
    void rowPicked(std::optional<std::size_t> row);
    /// A place in the clip that is shown.
    void visitRequested(std::size_t row, posepress::runtime::Playhead playhead);

private:
    ClipList* clips_;
    SkeletonPanel* skeleton_;
    SettingsPanel* settings_;
    DocumentNotices* notices_;
    ExportActions* exportActions_;
    QList<QAction*> editActions_;
};

} // namespace posepress
