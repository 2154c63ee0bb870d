#include "app/studio/manual/manual_page.h"

#include <QFontDatabase>
#include <QHash>
#include <QPalette>
#include <QTextCursor>
#include <QTextTable>

namespace posepress {
namespace {

constexpr int paragraphGapPixels = 10;
constexpr int lineHeightPercent = 120;

/// `uses` numbers the headings that are alike.
QString anchorOf(const QString& heading, QHash<QString, int>& uses) {
    QString anchor;
    for (const QChar letter : heading.toLower()) {
        if (letter.isLetterOrNumber() || letter == '-' || letter == '_' || letter == ' ')
            anchor += letter == ' ' ? QChar('-') : letter;
    }
    const int before = uses[anchor]++;
    return before == 0 ? anchor : anchor + '-' + QString::number(before);
}

bool isCodeBlock(const QTextBlock& block) {
    return block.isValid() && (block.blockFormat().hasProperty(QTextFormat::BlockCodeLanguage) ||
                               block.blockFormat().hasProperty(QTextFormat::BlockCodeFence));
}

void styleFragments(const QTextBlock& block, const QFont& font, const QPalette& palette) {
    // A change of format joins and splits fragments, so they are listed first.
    for (const QTextLayout::FormatRange& range : block.textFormats()) {
        QTextCharFormat change;
        if (range.format.fontFixedPitch() || isCodeBlock(block) ||
            range.format.fontFamilies().toStringList().contains(
                QFontDatabase::systemFont(QFontDatabase::FixedFont).family())) {
            change.setFontFamilies({QFontDatabase::systemFont(QFontDatabase::FixedFont).family(), "monospace"});
            change.setForeground(palette.highlightedText());
            if (block.blockFormat().headingLevel() == 0)
                change.setFontPointSize(font.pointSizeF() * 0.95);
        }
        if (range.format.isAnchor())
            change.setForeground(palette.link());
        if (change.isEmpty())
            continue;
        QTextCursor cursor(block);
        cursor.setPosition(block.position() + range.start);
        cursor.setPosition(block.position() + range.start + range.length, QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(change);
    }
}

void styleBlock(const QTextBlock& block, const QPalette& palette, QHash<QString, int>& anchorUses) {
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    const bool hasPicture = block.text().contains(QChar::ObjectReplacementCharacter);
    format.setTopMargin(0);
    format.setBottomMargin(cursor.currentTable() ? 0 : block.textList() ? paragraphGapPixels / 2 : paragraphGapPixels);
    if (isCodeBlock(block)) {
        format.setBackground(palette.shadow());
        format.setTextIndent(paragraphGapPixels);
        format.setBottomMargin(isCodeBlock(block.next()) ? 0 : paragraphGapPixels);
        // A long line must not make the whole page scroll sideways.
        format.setNonBreakableLines(false);
    } else if (!hasPicture && !cursor.currentTable()) {
        format.setLineHeight(lineHeightPercent, QTextBlockFormat::ProportionalHeight);
    }
    if (format.headingLevel() > 0) {
        format.setTopMargin(format.headingLevel() > 1 ? 2 * paragraphGapPixels : 0);
        QTextCharFormat anchor;
        anchor.setAnchor(true);
        anchor.setAnchorNames({anchorOf(block.text(), anchorUses)});
        QTextCursor first(block);
        first.movePosition(QTextCursor::NextCharacter, QTextCursor::KeepAnchor);
        first.mergeCharFormat(anchor);
    }
    cursor.setBlockFormat(format);
}

void styleTable(QTextTable& table, const QPalette& palette) {
    constexpr int cellPaddingPixels = 5;
    QTextTableFormat format = table.format();
    format.setBorder(1);
    format.setBorderCollapse(true);
    format.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    format.setBorderBrush(palette.light());
    format.setCellSpacing(0);
    format.setCellPadding(cellPaddingPixels);
    format.setTopMargin(paragraphGapPixels);
    format.setBottomMargin(1.5 * paragraphGapPixels);
    table.setFormat(format);
    for (int row = 0; row < table.rows(); ++row) {
        for (int column = 0; column < table.columns(); ++column) {
            QTextTableCell cell = table.cellAt(row, column);
            QTextTableCellFormat look = cell.format().toTableCellFormat();
            look.setBorder(1);
            look.setBorderStyle(QTextFrameFormat::BorderStyle_Solid);
            look.setBorderBrush(palette.button());
            if (row == 0)
                look.setBackground(palette.window());
            cell.setFormat(look);
        }
    }
}

} // namespace

QString manualHtml(const QString& markdown, const QFont& font, const QPalette& palette) {
    QTextDocument page;
    page.setUndoRedoEnabled(false);
    page.setDefaultFont(font);
    // Qt would show the backslash of a bar that is escaped in a table's code.
    constexpr QChar barStandIn(0xE000);
    page.setMarkdown(QString(markdown).replace("\\|", barStandIn),
                     QTextDocument::MarkdownFeatures(QTextDocument::MarkdownDialectGitHub) |
                         QTextDocument::MarkdownNoHTML);
    QHash<QString, int> anchorUses;
    for (QTextBlock block = page.begin(); block.isValid(); block = block.next()) {
        styleFragments(block, font, palette);
        styleBlock(block, palette, anchorUses);
    }
    for (QTextFrame* frame : page.rootFrame()->childFrames()) {
        if (auto* table = qobject_cast<QTextTable*>(frame))
            styleTable(*table, palette);
    }
    return page.toHtml().replace(barStandIn, '|');
}

} // namespace posepress
