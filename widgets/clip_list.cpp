#include "widgets/clip_list.h"

#include "widgets/layouts.h"
#include "widgets/project/marks.h"
#include "widgets/text.h"

#include <QAction>
#include <QHeaderView>
#include <QLineEdit>
#include <QScrollBar>
#include <QTreeWidget>

#include <cmath>

namespace posepress {
namespace {

/// A list of clips ends before the last.
enum Column { Name, Size, MaxError, RmsError };

constexpr std::size_t fewestClipsToFilter = 10;
constexpr int cellPaddingPixels = 7;

/// The column has room for four decimals.
QString errorText(double mm) {
    return mm > 0 && mm < 0.01 ? QString::number(mm, 'f', 4) : formatNumber(mm);
}

/// A name that does not fit its column takes a second line.
class NameDelegate : public MarkDelegate {
public:
    explicit NameDelegate(QTreeWidget* list) : MarkDelegate(list), list_(*list) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        return {0, (isLong(index) ? 2 : 1) * option.fontMetrics.height() + 4};
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        MarkDelegate::initStyleOption(option, index);
        option->features.setFlag(QStyleOptionViewItem::WrapText, isLong(index));
        if (isLong(index))
            option->text = breakable(option->text);
    }

private:
    [[nodiscard]] bool isLong(const QModelIndex& index) const {
        const QString text = withMark(index.data().toString(), static_cast<Mark>(index.data(markRole).toInt()));
        return index.column() == Name &&
               list_.fontMetrics().horizontalAdvance(text) + cellPaddingPixels > list_.columnWidth(Name);
    }

    const QTreeWidget& list_;
};

} // namespace

class ClipList::Row : public QTreeWidgetItem {
public:
    Row(QTreeWidget* list, std::size_t clip, const ClipEntry& entry)
        : QTreeWidgetItem(list, {entry.name}), clip_(clip),
          description_(
              tr("%1\n%2 s, from %3").arg(entry.name, QString::number(entry.durationSeconds, 'f', 1), entry.file)) {
        for (const Column column : {Size, MaxError, RmsError})
            setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
        if (entry.isLeftOut) {
            QFont struck = list->font();
            struck.setStrikeOut(true);
            setFont(Name, struck);
            setForeground(Name, list->palette().placeholderText());
            description_ += '\n' + tr("Left out of the pack");
            setData(Name, Qt::AccessibleDescriptionRole, tr("Left out of the pack"));
        }
        showStatus();
    }

    [[nodiscard]] std::size_t clip() const { return clip_; }
    [[nodiscard]] bool hasOwnSettings() const { return status_.hasOwnSettings; }

    void setStatus(const ClipStatus& status) {
        if (std::exchange(status_, status) != status)
            showStatus();
    }

    bool operator<(const QTreeWidgetItem& item) const override {
        const auto& other = static_cast<const Row&>(item);
        switch (treeWidget()->header()->sortIndicatorSection()) {
        case Name:
            return text(Name).compare(other.text(Name), Qt::CaseInsensitive) < 0;
        case Size:
            return status_.bytes < other.status_.bytes;
        case MaxError:
            return badnessMm() < other.badnessMm();
        case RmsError:
            return status_.rmsErrorMm < other.status_.rmsErrorMm;
        default:
            return clip_ < other.clip_;
        }
    }

private:
    [[nodiscard]] double badnessMm() const { return status_.failure.isEmpty() ? status_.maxErrorMm : HUGE_VAL; }

    void showStatus() {
        const bool hasFailed = !status_.failure.isEmpty();
        setText(Size, status_.bytes ? formatBytes(*status_.bytes) : QString());
        setText(MaxError, hasFailed ? tr("failed") : status_.bytes ? errorText(status_.maxErrorMm) : "…");
        setText(RmsError, status_.bytes ? errorText(status_.rmsErrorMm) : QString());
        const bool isOver = (hasFailed || status_.isOverTolerance) && !status_.isOutdated;
        setData(Name, MarkDelegate::markRole, int(status_.hasOwnSettings ? Mark::OwnSettings : Mark::None));
        setData(MaxError, MarkDelegate::markRole, int(isOver ? Mark::OverLimit : Mark::None));

        QStringList lines{description_};
        if (status_.hasOwnSettings)
            lines.append(tr("● Has settings of its own"));
        if (isOver)
            lines.append(hasFailed ? status_.failure : tr("▲ A bone is over its tolerance"));
        const QPalette& palette = treeWidget()->palette();
        for (const Column column : {Name, Size, MaxError, RmsError}) {
            setToolTip(column, plainToolTip(lines.join('\n')));
            if (column != Name)
                setForeground(column, status_.isOutdated ? palette.midlight() : palette.placeholderText());
        }
    }

    std::size_t clip_;
    QString description_;
    ClipStatus status_;
};

ClipList::ClipList(QWidget* parent) : QWidget(parent), filter_(new QLineEdit), list_(new QTreeWidget) {
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setClearButtonEnabled(true);
    filter_->setAccessibleName(tr("Filter the clips"));
    list_->setItemDelegate(new NameDelegate(list_));
    list_->setRootIsDecorated(false);
    list_->setAccessibleName(tr("Clips"));
    list_->setAllColumnsShowFocus(true);
    list_->setTextElideMode(Qt::ElideMiddle);
    list_->setSelectionMode(QAbstractItemView::ExtendedSelection);
    setUpColumns();

    stackIn(this, {filter_, list_});

    connect(list_->header(), &QHeaderView::sectionResized, list_, &QTreeWidget::doItemsLayout, Qt::QueuedConnection);
    connect(filter_, &QLineEdit::textChanged, this, &ClipList::applyFilter);
    connect(list_, &QTreeWidget::itemSelectionChanged, this, &ClipList::selectionChanged);
    connect(list_, &QTreeWidget::currentItemChanged, this, [this] {
        if (const auto clip = currentClip())
            emit clipChosen(*clip);
    });
    connect(list_->header(), &QHeaderView::sortIndicatorChanged, this, [this] {
        showHeadings();
        sortRows();
        list_->scrollToTop();
    });
}

void ClipList::listMotions() {
    list_->setSelectionMode(QAbstractItemView::SingleSelection);
    list_->setColumnCount(RmsError + 1);
    QTreeWidgetItem* headings = list_->headerItem();
    headings->setToolTip(Size, tr("The motion's own bytes, without the bases that all share. Click to sort."));
    headings->setToolTip(MaxError, tr("The worst error of any bone at any frame, in mm. Click to sort."));
    headings->setToolTip(RmsError, tr("The RMS error over all bones and frames, in mm. Click to sort."));
    setUpFigureColumn(RmsError, "↓ RMS ");
    setUpFigureColumn(MaxError, "↓ Worst ");
    list_->header()->swapSections(MaxError, RmsError);
    showHeadings();
}

void ClipList::setErrorHeading(const QString& heading) {
    errorHeading_ = heading;
    showHeadings();
}

void ClipList::setClips(std::span<const ClipEntry> clips) {
    const QSignalBlocker quiet(list_);
    list_->clear();
    rows_.clear();
    filter_->clear();
    filter_->setVisible(clips.size() >= fewestClipsToFilter);
    for (const ClipEntry& clip : clips)
        rows_.push_back(new Row(list_, rows_.size(), clip));
    sortRows();
}

void ClipList::updateClips(std::span<const ClipEntry> clips) {
    const QString filter = filter_->text();
    const int scrolled = list_->verticalScrollBar()->value();
    setClips(clips);
    if (!filter_->isHidden())
        filter_->setText(filter);
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
}

void ClipList::setStatuses(std::span<const ClipStatus> statuses) {
    const bool changesMarks = std::ranges::any_of(
        rows_, [&](const Row* row) { return row->hasOwnSettings() != statuses[row->clip()].hasOwnSettings; });
    {
        // One repaint for all rows.
        const QSignalBlocker quiet(list_->model());
        for (Row* row : rows_)
            row->setStatus(statuses[row->clip()]);
    }
    if (changesMarks)
        list_->doItemsLayout();
    list_->viewport()->update();
    if (list_->header()->sortIndicatorSection() <= Name)
        return;
    // At the top the user watches the ranking, and further down a clip.
    const bool followsCurrent = list_->verticalScrollBar()->value() > 0 &&
                                list_->viewport()->rect().intersects(list_->visualRect(list_->currentIndex()));
    sortRows();
    if (followsCurrent)
        list_->scrollTo(list_->currentIndex());
}

void ClipList::select(std::span<const std::size_t> clips, std::size_t current) {
    QSignalBlocker quiet(list_);
    list_->setCurrentItem(rows_[current], Name, QItemSelectionModel::Clear);
    for (const std::size_t clip : clips)
        rows_[clip]->setSelected(true);
    quiet.unblock();
    emit selectionChanged();
}

std::optional<std::size_t> ClipList::currentClip() const {
    const auto* row = static_cast<const Row*>(list_->currentItem());
    return row ? std::optional(row->clip()) : std::nullopt;
}

std::vector<std::size_t> ClipList::selectedClips() const {
    std::vector<std::size_t> clips;
    for (const Row* row : rows_) {
        if (row->isSelected())
            clips.push_back(row->clip());
    }
    if (const auto current = currentClip(); current && clips.empty())
        clips.push_back(*current);
    return clips;
}

QList<QAction*> ClipList::sortActions() {
    QList<QAction*> actions;
    for (const auto& [column, text] : {std::pair<int, QString>{-1, tr("As in the Files")},
                                       {Name, tr("By Name")},
                                       {Size, tr("Largest First")},
                                       {MaxError, tr("Worst First")}}) {
        QAction* action = actions.emplace_back(new QAction(text, this));
        connect(action, &QAction::triggered, this, [this, column = column] {
            list_->header()->setSortIndicator(column, column > Name ? Qt::DescendingOrder : Qt::AscendingOrder);
        });
    }
    return actions;
}

void ClipList::setUpColumns() {
    list_->setColumnCount(RmsError);
    QTreeWidgetItem* headings = list_->headerItem();
    headings->setToolTip(Size, tr("The clip's own bytes in a pack. Click to sort."));
    headings->setToolTip(MaxError, tr("The worst error of any bone at any frame. Click to sort."));
    QHeaderView* header = list_->header();
    header->setStretchLastSection(false);
    header->setSectionsMovable(false);
    header->setSectionResizeMode(Name, QHeaderView::Stretch);
    setUpFigureColumn(Size, "88.8 KB");
    setUpFigureColumn(MaxError, "▲ 0.0888");
    // A third click goes back to the order of the files.
    header->setSectionsClickable(true);
    header->setSortIndicatorClearable(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    showHeadings();
}

void ClipList::setUpFigureColumn(int column, const QString& widest) {
    list_->headerItem()->setTextAlignment(column, Qt::AlignRight | Qt::AlignVCenter);
    list_->headerItem()->setData(column, Qt::InitialSortOrderRole, Qt::DescendingOrder);
    list_->header()->setSectionResizeMode(column, QHeaderView::Fixed);
    list_->header()->resizeSection(column, fontMetrics().horizontalAdvance(widest) + cellPaddingPixels);
}

void ClipList::showHeadings() {
    // The style's own arrow would cover a heading that is aligned to the right.
    QStringList headings = list_->columnCount() > RmsError
                               ? QStringList{tr("Motion"), tr("Size"), tr("Worst"), tr("RMS")}
                               : QStringList{tr("Clip"), tr("Size"), errorHeading_};
    const QHeaderView* header = list_->header();
    if (const int column = header->sortIndicatorSection(); column >= 0)
        headings[column].prepend(header->sortIndicatorOrder() == Qt::AscendingOrder ? "↑ " : "↓ ");
    list_->setHeaderLabels(headings);
}

void ClipList::sortRows() {
    const QHeaderView* header = list_->header();
    list_->model()->sort(Name, header->sortIndicatorSection() < 0 ? Qt::AscendingOrder : header->sortIndicatorOrder());
}

void ClipList::applyFilter(const QString& text) {
    for (Row* row : rows_)
        row->setHidden(!row->text(Name).contains(text, Qt::CaseInsensitive));
}

} // namespace posepress
