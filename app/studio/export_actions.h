#pragma once

#include <QObject>

#include <string>
#include <vector>

class QAction;
class QWidget;

namespace posepress {

class ClipDocument;
class ClipList;

/// The two export commands, and the dialog that asks where the pack goes.
class ExportActions : public QObject {
    Q_OBJECT

public:
    ExportActions(ClipDocument& document, const ClipList& clips, QWidget* owner);

    [[nodiscard]] QList<QAction*> actions() const { return {exportSelected_, exportAll_}; }

private:
    void updateActions();
    [[nodiscard]] std::vector<std::string> selectedNames() const;
    /// All clips for no names.
    void askForFile(std::vector<std::string> clipNames);

    ClipDocument& document_;
    const ClipList& clips_;
    QWidget* owner_;
    QAction* exportSelected_;
    QAction* exportAll_;
    /// Where the open project was last exported to.
    QString folder_;
};

} // namespace posepress
