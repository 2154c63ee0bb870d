#include "app/studio/common/known_files.h"
#include "app/studio/manual/manual_browser.h"
#include "app/studio/manual/manual_window.h"
#include "tests/app/studio/studio_driver.h"
#include "widgets/notice.h"

#include <QAction>
#include <QDirIterator>
#include <QLineEdit>
#include <QScrollBar>
#include <QTest>
#include <QTextBlock>
#include <QTextTable>
#include <QTreeWidget>

using namespace posepress;
using namespace posepress::testing;

/// The real manual, in the window that Help opens.
class ManualTest : public QObject {
    Q_OBJECT

    std::optional<StudioDriver> studio_;

    [[nodiscard]] ManualWindow& manual() const { return studio_->find<ManualWindow>(); }
    [[nodiscard]] ManualBrowser& browser() const { return studio_->find<ManualBrowser>(); }
    [[nodiscard]] QString page() const {
        return QDir(manualFolder()).relativeFilePath(browser().source().toLocalFile());
    }
    [[nodiscard]] QString topLine() const { return browser().cursorForPosition({40, 8}).block().text(); }

    /// Each run of text in the page, by where it starts.
    [[nodiscard]] QList<std::pair<int, QTextCharFormat>> runs() const {
        QList<std::pair<int, QTextCharFormat>> all;
        for (QTextBlock block = browser().document()->begin(); block.isValid(); block = block.next()) {
            for (const QTextLayout::FormatRange& range : block.textFormats())
                all.append({block.position() + range.start, range.format});
        }
        return all;
    }

    /// Gives how far the page was scrolled to reach it.
    int clickLink(const QString& ending) const {
        const auto all = runs();
        const auto link =
            std::ranges::find_if(all, [&](const auto& run) { return run.second.anchorHref().endsWith(ending); });
        require(link != all.end(), "the page has the link");
        QTextCursor cursor(browser().document());
        cursor.setPosition(link->first + 1);
        browser().setTextCursor(cursor);
        const int scrolled = browser().verticalScrollBar()->value();
        QTest::mouseClick(browser().viewport(), Qt::LeftButton, {}, browser().cursorRect().center());
        return scrolled;
    }

private slots:
    void init() { studio_.emplace().press(Qt::Key_F1); }
    void cleanup() { studio_.reset(); }

    void helpOpensAtTheWorkspaceInView() {
        QVERIFY(manual().isVisible());
        QCOMPARE(page(), "README.md");
        manual().close();
        studio_->open({mannequinPath()});
        studio_->press(Qt::Key_F1);
        QCOMPARE(page(), "docs/studio.md");
        manual().close();
        studio_->open({SAMPLES_DIR "/windup_ske.json"});
        studio_->press(Qt::Key_F1);
        QCOMPARE(page(), "docs/2d-rigs.md");
        QCOMPARE(topLine(), "Studio");
        QCOMPARE(manual().findChild<QTreeWidget*>()->currentItem()->text(0), browser().document()->begin().text());
    }

    void linksLeadOnAndTheHistoryLeadsBack() {
        manual().showPage("docs/studio.md");
        const int scrolled = clickLink("measures.md#error");
        QVERIFY(scrolled > 0);
        QCOMPARE(page(), "docs/measures.md");
        QCOMPARE(topLine(), "Error");
        studio_->find<QAction>("manualBack").trigger();
        QCOMPARE(page(), "docs/studio.md");
        QCOMPARE(browser().verticalScrollBar()->value(), scrolled);
        studio_->find<QAction>("manualForward").trigger();
        QCOMPARE(page(), "docs/measures.md");

        manual().showPage("docs/runtime/c-api.md");
        clickLink("example.c");
        QCOMPARE(page(), "docs/runtime/c-api.md");
        QVERIFY(manual().findChild<Notice*>()->messages().value(0).startsWith("example.c is not part of the manual"));
    }

    void searchingFindsTextOrSaysSo() {
        auto* box = manual().findChild<QLineEdit*>();
        QTest::keyClicks(box, "mit licence");
        QCOMPARE(browser().textCursor().selectedText(), "MIT licence");
        QTest::keyClicks(box, "zz");
        QVERIFY(manual().findChild<Notice*>()->isVisible());
    }

    void picturesFitAndTablesAreTables() {
        manual().showPage("docs/studio.md");
        QVERIFY(qobject_cast<QTextTable*>(browser().document()->rootFrame()->childFrames().back()));
        const auto all = runs();
        const auto picture = std::ranges::find_if(all, [](const auto& run) { return run.second.isImageFormat(); });
        QVERIFY(picture != all.end());
        const auto widthShare = [&] {
            return browser().document()->findBlock(picture->first).layout()->lineAt(0).naturalTextWidth() /
                   browser().viewport()->width();
        };
        for (const int width : {1100, 800}) {
            manual().resize(width, 500);
            QTRY_VERIFY(widthShare() > 0.85 && widthShare() < 1);
            QTRY_COMPARE(browser().horizontalScrollBar()->maximum(), 0);
        }
        const auto colourCount = [&] {
            const QImage view = browser().viewport()->grab().toImage();
            QSet<QRgb> colours;
            for (int x = 0; x < view.width(); ++x)
                colours << view.pixel(x, view.height() * 3 / 4);
            return colours.size();
        };
        QTRY_VERIFY(colourCount() > 20);
        manual().showPage("docs/command-line.md");
        QVERIFY(browser().toPlainText().contains("--up y|z") && !browser().toPlainText().contains("y\\|z"));
    }

    void everyLinkAnchorAndPictureIsThere() {
        QStringList pages{ManualWindow::frontPage};
        for (QDirIterator file(manualFolder() + "/docs/", {"*.md"}, QDir::Files, QDirIterator::Subdirectories);
             file.hasNext();)
            pages << QDir(manualFolder()).relativeFilePath(file.next());
        QSet<QUrl> places;
        QMultiMap<QUrl, QString> links;
        for (const QString& each : pages) {
            manual().showPage(each);
            const QTreeWidgetItem* listed = manual().findChild<QTreeWidget*>()->currentItem();
            QVERIFY2(listed && listed->text(0) == browser().document()->begin().text(), qPrintable(each));
            const QUrl source = browser().source();
            places << source;
            for (const auto& [position, format] : runs()) {
                for (const QString& name : format.anchorNames())
                    places << source.resolved(QUrl('#' + name));
                if (const QUrl link = source.resolved(format.anchorHref());
                    link.isLocalFile() && link.path().endsWith(".md"))
                    links.insert(link, each);
                if (format.isImageFormat())
                    QVERIFY2(!QImage(source.resolved(format.toImageFormat().name()).toLocalFile()).isNull(),
                             qPrintable(each));
            }
        }
        QVERIFY(links.uniqueKeys().size() > 50);
        QStringList broken;
        for (auto link = links.begin(); link != links.end(); ++link) {
            if (link.key().path().startsWith(manualFolder() + "/docs/") && !places.contains(link.key()))
                broken << link.value() + " to " + link.key().toString();
        }
        QVERIFY2(broken.isEmpty(), qPrintable(broken.join('\n')));
    }
};

QTEST_MAIN(ManualTest)
#include "manual_test.moc"
