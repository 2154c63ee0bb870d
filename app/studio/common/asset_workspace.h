#pragma once

#include "app/studio/common/workspace.h"

#include <filesystem>

namespace posepress {

class BuiltDocument;
class Notice;

/// A workspace on a BuiltDocument. It opens files, and says above the views when they do not show the settings as they
/// are now, and why.
class AssetWorkspace : public Workspace {
    Q_OBJECT

public:
    void open(const QStringList& paths) override;
    [[nodiscard]] bool isSettled() const override;
    [[nodiscard]] QList<Job*> jobs() override;

protected:
    AssetWorkspace(const char* id, BuiltDocument& document, QWidget* parent);

    /// Puts the views in the middle, under the notices.
    void setViews(QWidget* views);
    void setWarnings(const std::vector<std::string>& warnings);
    /// Asks where the pack goes, and exports it with its settings beside it.
    void askToExportPack(const QString& title);

private:
    void exportPack(const std::filesystem::path& packFile);
    void showBuildState();

    BuiltDocument& document_;
    Notice* buildFailure_;
    Notice* outOfDate_;
    Notice* warnings_;
};

} // namespace posepress
