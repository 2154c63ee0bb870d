#include "widgets/comparison_table.h"

#include "widgets/text.h"

#include <QHeaderView>

namespace posepress {
namespace {

constexpr int cellPadding = 10;

} // namespace

ComparisonTable::ComparisonTable(QWidget* parent) : QTreeWidget(parent) {
    const std::pair<QString, QString> headings[ColumnCount] = {
        {tr("Codec"), tr("Click a row to choose the codec for the heatmap and for export")},
        {tr("Size"), tr("The clip's bytes in a pack, without the skeleton")},
        {tr("Ratio"), tr("Against 40 bytes for every bone at every frame")},
        {tr("Ratio,\nmoving"), tr("Against plain floats for only those tracks that move")},
        {tr("Max\nerror, mm"), tr("The worst bone at the worst time, by the chosen measure")},
        {tr("Mean\nerror, mm"), tr("The mean over all bones and frames")},
        {tr("99%\nerror, mm"), tr("99% of all bones and frames are within this error")},
        {{}, tr("The worst error by the other measure, which tolerances do not go by")},
        {tr("Encode"), tr("The time to encode the clip")},
        {tr("Decode\na pose"), tr("The time for the runtime to sample one whole pose")}};
    setColumnCount(ColumnCount);
    for (int column = 0; column < ColumnCount; ++column) {
        headerItem()->setText(column, headings[column].first);
        headerItem()->setToolTip(column, headings[column].second);
        headerItem()->setTextAlignment(column, (column == Title ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignBottom);
    }
    header()->setSectionsMovable(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    header()->setSectionResizeMode(Title, QHeaderView::ResizeToContents);
    header()->setMinimumSectionSize(fontMetrics().horizontalAdvance("0.000000") + cellPadding);
    setAccessibleName(tr("Codecs compared"));
    setRootIsDecorated(false);
    setAllColumnsShowFocus(true);
    setAlternatingRowColors(true);

    connect(this, &QTreeWidget::currentItemChanged, this, [this](QTreeWidgetItem* item) {
        if (item)
            emit rowChosen(indexOfTopLevelItem(item));
    });
}

void ComparisonTable::nameMeasures(const QString& chosen, const QString& other) {
    headerItem()->setText(MaxError, tr("Max\n%1, mm").arg(chosen));
    headerItem()->setText(MeanError, tr("Mean\n%1, mm").arg(chosen));
    headerItem()->setText(Percentile99Error, tr("99%\n%1, mm").arg(chosen));
    headerItem()->setText(OtherMaxError, tr("Max\n%1, mm").arg(other));
}

void ComparisonTable::addCodec(const QString& title, const QString& summary) {
    auto* item = new QTreeWidgetItem(this, {title});
    item->setToolTip(Title, plainToolTip(summary));
    item->setSizeHint(Title,
                      {fontMetrics().horizontalAdvance(title) + cellPadding, fontMetrics().height() + cellPadding});
    for (int column = Size; column < ColumnCount; ++column)
        item->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
}

void ComparisonTable::setFigures(int row, const std::optional<CodecFigures>& figures) {
    QTreeWidgetItem* item = topLevelItem(row);
    if (!figures) {
        for (int column = Size; column < ColumnCount; ++column)
            item->setText(column, "–");
        item->setToolTip(Size, {});
        return;
    }
    item->setText(Size, formatBytes(figures->bytes));
    item->setToolTip(Size, tr("%L1 bytes").arg(figures->bytes));
    item->setText(Ratio, formatRatio(figures->ratio));
    item->setText(MovingRatio, formatRatio(figures->movingRatio));
    item->setText(MaxError, formatNumber(figures->maxErrorMm));
    item->setText(MeanError, formatNumber(figures->meanErrorMm));
    item->setText(Percentile99Error, formatNumber(figures->percentile99ErrorMm));
    item->setText(OtherMaxError, formatNumber(figures->otherMaxErrorMm));
    item->setText(Encode, formatDuration(figures->encodeSeconds));
    item->setText(Decode, figures->decodePoseSeconds ? formatDuration(*figures->decodePoseSeconds) : "–");
}

void ComparisonTable::setChosenRow(int row) {
    const QSignalBlocker quiet(this);
    setCurrentItem(topLevelItem(row));
}

QSize ComparisonTable::sizeHint() const {
    return {sizeHintForColumn(Title) + (ColumnCount - 1) * (header()->minimumSectionSize() + 2),
            header()->sizeHint().height() + topLevelItemCount() * sizeHintForRow(0)};
}

} // namespace posepress
