#pragma once

#include "app/studio/common/workspace.h"

#include <filesystem>

namespace posepress {

struct Command;
struct ExportReport;
class Notice;

/// It opens and exports files, and says above the views when they do not show the settings as they
/// are now, and why.
class AssetWorkspace : public Workspace {
    Q_OBJECT

public:
    void open(const QStringList& paths) override;
    [[nodiscard]] bool isSettled() const override;
    [[nodiscard]] QList<Job*> jobs() override;

    /// It is disabled while an export is under way.
    [[nodiscard]] QAction* makeExportAction(const Command& command, std::function<void()> triggered);

protected:
    AssetWorkspace(const char* id, Document& document, QWidget* parent);

    /// Puts the views in the middle, under the notices.
    void setViews(QWidget* views);
    void setWarnings(const std::vector<std::string>& warnings);

    virtual void showOpenFailure(const QString& message) { emit failed(message); }
    /// Asks where the pack goes, and exports it with its settings beside it.
    void askToExportPack(const QString& title);

private:
    void announceExport(const ExportReport& report);
    void showBuildState();

    Document& document_;
    Notice* buildFailure_;
    Notice* outOfDate_;
    Notice* warnings_;
    Notice* exportWarnings_;
};

} // namespace posepress
