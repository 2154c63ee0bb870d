#include "app/studio/sprites/sprite_lists.h"

#include "widgets/labels.h"
#include "widgets/text.h"

#include <QFormLayout>
#include <QHeaderView>
#include <QKeyEvent>

namespace posepress {
namespace {

constexpr int listWidthInCharacters = 34;

QString bytesText(std::int64_t bytes) {
    return formatBytes(static_cast<std::size_t>(bytes));
}

QString meanAndMaxText(const sprites::MeanAndMax& counts) {
    return SpriteFigures::tr("%1 (max %L2)").arg(counts.mean, 0, 'f', counts.mean < 100 ? 1 : 0).arg(counts.max);
}

} // namespace

QString formatDecibels(std::optional<double> decibels) {
    return decibels ? SpriteFigures::tr("%1 dB").arg(*decibels, 0, 'f', 1) : SpriteFigures::tr("Exact");
}

SpriteList::SpriteList(const char* id, const QString& nameHeading, const QString& figureHeading) {
    setObjectName(id);
    setHeaderLabels({nameHeading, figureHeading});
    headerItem()->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (const QList<QTreeWidgetItem*> picked = selectedItems(); !picked.isEmpty())
            emit rowPicked(static_cast<std::size_t>(indexOfTopLevelItem(picked.front())));
    });
}

void SpriteList::setRows(const std::vector<Row>& rows) {
    const QSignalBlocker quiet(this);
    clear();
    QList<QTreeWidgetItem*> items;
    for (const Row& row : rows) {
        QTreeWidgetItem* item = items.emplace_back(new QTreeWidgetItem({row.name, row.figure}));
        item->setToolTip(0, plainToolTip(row.name));
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    }
    addTopLevelItems(items);
}

void SpriteList::markRow(int row) {
    const QSignalBlocker quiet(this);
    setCurrentItem(topLevelItem(row));
}

QSize SpriteList::sizeHint() const {
    return {listWidthInCharacters * fontMetrics().averageCharWidth(), QTreeWidget::sizeHint().height()};
}

void SpriteList::keyPressEvent(QKeyEvent* event) {
    // Typing would search the names, and pick a row by surprise.
    if (event->text().isEmpty())
        QTreeWidget::keyPressEvent(event);
    else
        event->ignore();
}

SpriteFigures::SpriteFigures() : form_(new QFormLayout(this)) {
    using Result = SpriteKind::Result;
    form_->setContentsMargins(10, 6, 8, 4);
    form_->setVerticalSpacing(3);
    addFigure("memoryBefore", tr("Memory before"), tr("Video memory for every frame whole, at four bytes a pixel"),
              [](const Result& result) { return bytesText(result.figures.frameBytes); });
    addFigure("memoryTrimmed", tr("If only trimmed"), tr("Video memory with one trimmed quad for each different frame"),
              [](const Result& result) { return result.trimmedBytes > 0 ? bytesText(result.trimmedBytes) : "–"; });
    addFigure(
        "memoryAfter", tr("Memory after"), tr("Video memory for the atlas's pages, with their mip levels"),
        [](const Result& result) {
            const sprites::Figures& figures = result.figures;
            const double share = static_cast<double>(figures.textureBytes) / static_cast<double>(figures.frameBytes);
            return tr("%1 · %2%").arg(bytesText(figures.textureBytes)).arg(100 * share, 0, 'f', share < 0.1 ? 1 : 0);
        });
    addFigure("diskSize", tr("On disk"), tr("The pages and sprites.ppk"),
              [](const Result& result) { return formatBytes(result.diskBytes()); });
    addFigure("quads", tr("Quads a frame"), tr("The mean over all frames"),
              [](const Result& result) { return meanAndMaxText(result.figures.quads); });
    addFigure("changedQuads", tr("Redrawn"),
              tr("Quads that differ from those of the frame before, over all animations"),
              [](const Result& result) { return meanAndMaxText(result.figures.changedQuads); });
    addFigure("largestError", tr("Largest error"),
              tr("In any channel of any pixel of any frame. With ASTC it is the step on screen, over black or white."),
              [](const Result& result) {
                  return result.largestError() == 0 ? tr("None") : tr("%1 of 255").arg(result.largestError());
              });
    addFigure("mergeError", tr("From merging"),
              tr("The largest error before the pages are put into blocks, which the tolerance bounds"),
              [](const Result& result) {
                  return result.hasBlocks() && result.largestMergeError > 0
                             ? tr("%1 of 255").arg(result.largestMergeError)
                             : QString();
              });
    addFigure(
        "psnr", tr("PSNR"),
        tr("Over the visible pixels of all frames, as they look over black and over white. Higher is better."),
        [](const Result& result) { return result.psnrDecibels() ? formatDecibels(result.psnrDecibels()) : QString(); });
}

void SpriteFigures::addFigure(const char* id, const QString& label, const QString& toolTip,
                              std::function<QString(const SpriteKind::Result&)> text) {
    QLabel* name = plainLabel(label, TextStyle::Muted);
    QLabel* value = plainLabel({}, std::string_view(id) == "memoryAfter" ? TextStyle::Strong : TextStyle::Normal);
    value->setObjectName(id);
    value->setAlignment(Qt::AlignRight);
    // A longer figure must not push the views aside.
    value->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    value->setMinimumWidth(value->fontMetrics().horizontalAdvance("88.8 MB · 8.8%"));
    for (QLabel* each : {name, value})
        each->setToolTip(toolTip);
    form_->addRow(name, value);
    figures_.emplace_back(value, std::move(text));
}

void SpriteFigures::showResult(const SpriteKind::Result* result) {
    for (const auto& [label, text] : figures_) {
        label->setText(result ? text(*result) : QString());
        // A figure that says nothing of this result gives up its row.
        if (result)
            form_->setRowVisible(label, !label->text().isEmpty());
    }
}

} // namespace posepress
