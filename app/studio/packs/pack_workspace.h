#pragma once

#include "app/studio/common/asset_workspace.h"
#include "app/studio/common/dialogs.h"
#include "app/studio/packs/pack_preview.h"
#include "widgets/heat_scale.h"

namespace posepress {

class HeatLegend;
class PackPanes;
class PackTimeline;
class SkeletonTree;

/// The workspace that plays a pack, and compares it with another or with its sources.
class PackWorkspace : public AssetWorkspace {
    Q_OBJECT

public:
    /// `openAction` heads the toolbar.
    PackWorkspace(PackDocument& document, QAction* openAction, QWidget* parent = nullptr);

    /// One file that may have a mesh becomes the character.
    [[nodiscard]] bool takeDrop(const QStringList& paths) override;
    [[nodiscard]] bool isSettled() const override;
    /// The worst of all clips.
    void goToWorst() override;
    [[nodiscard]] ActionGroups fileActions() const override;
    [[nodiscard]] QStringList facts() const override;
    [[nodiscard]] QString activity() const override;

    [[nodiscard]] PackDocument& document() const { return document_; }
    [[nodiscard]] const PackPreview& preview() const { return preview_; }

protected:
    void showOpenFailure(const QString& message) override;

private:
    void makeActions();
    void makeDocks();
    void makeMenus();
    void fillToolBar(QToolBar& bar);
    void askForFiles(const QString& title, const QStringList& filters, OpenChoice choice,
                     const std::function<void(const Paths&)>& chosen);

    void selectRow(std::optional<std::size_t> row);
    /// Without one, the colours are fitted to each clip.
    void fixScale(const std::optional<HeatScale>& scale);
    void showSides();
    /// Gives a heatmap room, and takes it back from a ruler.
    void fitTimeline();
    void showClip();
    void showColours();

    PackDocument& document_;
    PackPreview preview_;
    std::optional<HeatScale> fixedScale_;
    std::optional<std::size_t> selectedRow_;
    std::string shownClip_;
    bool isComparing_ = false;
    /// Whether to go to the chosen clip's worst once it is shown.
    bool awaitsWorst_ = false;
    /// The character that is being read was dropped, perhaps to be opened.
    bool wasDropped_ = false;

    PackPanes* panes_;
    PackTimeline* timeline_;
    SkeletonTree* skeleton_;
    HeatLegend* legend_;
    Notice* standIn_;
    QAction* compare_ = nullptr;
    QAction* compareFolder_ = nullptr;
    QAction* swap_ = nullptr;
    QAction* stopComparing_ = nullptr;
    QAction* chooseCharacter_ = nullptr;
    QAction* removeCharacter_ = nullptr;
    QAction* goToWorst_ = nullptr;
    /// They only show in a comparison.
    QList<QAction*> errorActions_;
};

} // namespace posepress
