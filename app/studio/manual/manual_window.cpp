#include "app/studio/manual/manual_window.h"

#include "app/studio/common/commands.h"
#include "app/studio/manual/manual_browser.h"
#include "widgets/layouts.h"
#include "widgets/notice.h"

#include <QLineEdit>
#include <QScreen>
#include <QSplitter>
#include <QToolBar>
#include <QTreeWidget>

namespace posepress {
namespace {

constexpr QSize manualSize{1120, 820};
constexpr int pageListWidthPixels = 240;
constexpr int pageFileRole = Qt::UserRole;

/// Named by its first heading.
QTreeWidgetItem* makePageItem(const QString& path) {
    QFile file(path);
    const QString line = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readLine()) : QString();
    const QString title =
        line.startsWith("# ") ? line.mid(2).trimmed().remove('`') : QFileInfo(path).completeBaseName();
    auto* item = new QTreeWidgetItem({title});
    item->setData(0, pageFileRole, path);
    item->setToolTip(0, title);
    return item;
}

/// The pages of a folder that is named like a page go under that page.
QList<QTreeWidgetItem*> makePageItems(const QDir& folder) {
    QList<QTreeWidgetItem*> items;
    for (const QFileInfo& file : folder.entryInfoList({"*.md"}, QDir::Files)) {
        items << makePageItem(file.filePath());
        items.back()->addChildren(makePageItems(folder.filePath(file.completeBaseName())));
    }
    std::ranges::sort(items, {}, [](const QTreeWidgetItem* item) { return item->text(0).toLower(); });
    return items;
}

} // namespace

ManualWindow::ManualWindow(const QDir& folder, QWidget* parent)
    : QMainWindow(parent), folder_(folder), pages_(new QTreeWidget), browser_(new ManualBrowser),
      searchBox_(new QLineEdit), notice_(new Notice(Notice::Severity::Info)) {
    setWindowTitle(tr("Manual"));
    auto* splitter = new QSplitter;
    splitter->addWidget(pages_);
    splitter->addWidget(stacked(notice_, browser_));
    splitter->setStretchFactor(1, 1);
    splitter->setCollapsible(1, false);
    setCentralWidget(splitter);
    listPages();
    makeToolBar();
    resize(manualSize.boundedTo(screen()->availableSize() * 0.9));
    splitter->setSizes({pageListWidthPixels, width() - pageListWidthPixels});

    connect(browser_, &QTextBrowser::sourceChanged, this, &ManualWindow::markPage);
    connect(browser_, &ManualBrowser::linkMissed, this, [this](const QString& fileName) {
        notice_->clear();
        notice_->setMessages(
            {tr("%1 is not part of the manual. It comes with Posepress's source code.").arg(fileName)});
    });
    connect(pages_, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item)
            browser_->setSource(QUrl::fromLocalFile(item->data(0, pageFileRole).toString()));
    });
}

void ManualWindow::showPage(const QString& page) {
    // First, since pictures and anchors go by the window's size.
    setWindowState(windowState() & ~Qt::WindowMinimized);
    show();
    browser_->setSource(QUrl::fromLocalFile(folder_.path() + '/').resolved(QUrl(page)));
    browser_->setFocus();
    raise();
    activateWindow();
}

void ManualWindow::listPages() {
    pages_->setAccessibleName(tr("Pages"));
    pages_->setHeaderHidden(true);
    pages_->setIndentation(fontMetrics().height());
    pages_->setStyleSheet("QTreeView { background: palette(dark); } QTreeView::item { padding: 3px 0; }");
    pages_->addTopLevelItem(makePageItem(folder_.filePath(frontPage)));

    // Those in the front page's table of contents come first, in its order. The others are for looking things up.
    QFile front(folder_.filePath(frontPage));
    const QString contents = front.open(QFile::ReadOnly) ? QString(front.readAll()).section("\n## ", -1) : QString();
    QList<QTreeWidgetItem*> items = makePageItems(folder_.filePath("docs"));
    std::ranges::stable_sort(items, {}, [&](const QTreeWidgetItem* item) {
        const qsizetype place = contents.indexOf(folder_.relativeFilePath(item->data(0, pageFileRole).toString()));
        return place < 0 ? contents.size() : place;
    });
    pages_->addTopLevelItems(items);
}

void ManualWindow::makeToolBar() {
    QToolBar* bar = addToolBar(tr("Tools"));
    bar->setObjectName("mainToolBar");
    bar->setMovable(false);
    bar->toggleViewAction()->setVisible(false);
    QAction* back =
        makeAction({"manualBack", tr("‹ Back"), {QKeySequence::Back}}, this, [this] { browser_->backward(); });
    QAction* forward =
        makeAction({"manualForward", tr("Forward ›"), {QKeySequence::Forward}}, this, [this] { browser_->forward(); });
    back->setEnabled(false);
    forward->setEnabled(false);
    connect(browser_, &QTextBrowser::backwardAvailable, back, &QAction::setEnabled);
    connect(browser_, &QTextBrowser::forwardAvailable, forward, &QAction::setEnabled);
    bar->addActions({back, forward});

    searchBox_->setAccessibleName(tr("Find in this page"));
    searchBox_->setPlaceholderText(searchBox_->accessibleName());
    searchBox_->setFixedWidth(pageListWidthPixels);
    auto* gap = new QWidget;
    bar->addWidget(rowOf({gap, searchBox_}, gap));
    gap->parentWidget()->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    connect(searchBox_, &QLineEdit::returnPressed, this, [this] { search(false); });
    connect(searchBox_, &QLineEdit::textEdited, this, [this] {
        // A longer text may still match at the same place.
        QTextCursor cursor = browser_->textCursor();
        cursor.setPosition(cursor.selectionStart());
        browser_->setTextCursor(cursor);
        search(false);
    });
    const auto startSearch = [this] {
        searchBox_->setFocus();
        searchBox_->selectAll();
    };
    addActions(
        {makeAction({"manualFind", tr("Find"), {QKeySequence::Find}}, this, startSearch),
         makeAction({"manualNext", tr("Find Next"), {Qt::Key_F3}}, this, [this] { search(false); }),
         makeAction({"manualPrevious", tr("Find Previous"), {Qt::SHIFT | Qt::Key_F3}}, this, [this] { search(true); }),
         makeAction({"manualClose", tr("Close"), {Qt::CTRL | Qt::Key_W, Qt::Key_Escape}}, this, [this] { close(); })});
}

void ManualWindow::markPage(const QUrl& page) {
    notice_->clear();
    const QSignalBlocker quiet(pages_);
    QTreeWidgetItemIterator item(pages_);
    while (*item && (*item)->data(0, pageFileRole).toString() != page.toLocalFile())
        ++item;
    pages_->setCurrentItem(*item);
}

void ManualWindow::search(bool isBackward) {
    const QString text = searchBox_->text();
    const QTextDocument::FindFlags flags = isBackward ? QTextDocument::FindBackward : QTextDocument::FindFlags();
    const QTextDocument& page = *browser_->document();
    QTextCursor found = page.find(text, browser_->textCursor(), flags);
    if (found.isNull())
        found = page.find(text, isBackward ? page.characterCount() - 1 : 0, flags);
    if (!found.isNull())
        browser_->setTextCursor(found);
    notice_->setMessages(found.isNull() && !text.isEmpty() ? QStringList{tr("This page has no “%1”.").arg(text)}
                                                           : QStringList());
}

} // namespace posepress
