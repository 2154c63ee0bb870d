#pragma once

#include <QDir>
#include <QMainWindow>

class QLineEdit;
class QTreeWidget;

namespace posepress {

class ManualBrowser;
class Notice;

/// The manual in a window of its own: its pages at the left, a history, and a search within the page.
class ManualWindow : public QMainWindow {
    Q_OBJECT

public:
    static constexpr const char* frontPage = "README.md";

    ManualWindow(const QDir& folder, QWidget* parent);

    /// A path within the folder, perhaps with an anchor. It also brings the window to the front.
    void showPage(const QString& page);

private:
    void listPages();
    void makeToolBar();
    void markPage(const QUrl& page);
    void search(bool isBackward);

    QDir folder_;
    QTreeWidget* pages_;
    ManualBrowser* browser_;
    QLineEdit* searchBox_;
    Notice* notice_;
};

} // namespace posepress
