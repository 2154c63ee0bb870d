#include "app/studio/packs/pack_clip_table.h"

#include "app/studio/common/qt_strings.h"
#include "app/studio/packs/pack_preview.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QLineEdit>
#include <QSortFilterProxyModel>
#include <QTreeView>

namespace posepress {
namespace {

constexpr int sortRole = Qt::UserRole;
constexpr int tableColumnCount = 5;

struct TableCell {
    QString text;
    /// What has no value sorts below all that has.
    QVariant order = -HUGE_VAL;
};

struct TableHeading {
    QString text;
    QString toolTip;
    /// A text that is as wide as any in the column.
    QString widest = {};
};

TableCell countCell(std::size_t count) {
    return {count == 0 ? QString() : QString("%L1").arg(count), static_cast<double>(count)};
}

TableCell bytesCell(std::optional<std::size_t> bytes) {
    return bytes ? TableCell{formatBytes(*bytes), static_cast<double>(*bytes)} : TableCell();
}

/// A source has no size of its own, and counts as floats at every frame.
std::optional<std::size_t> comparedBytes(const ClipSet& side, std::optional<std::size_t> clip) {
    if (!clip)
        return std::nullopt;
    const ClipFacts& facts = side.clips()[*clip];
    const Rig& rig = side.rigOf(*clip);
    return facts.bytes.value_or(facts.timing.frameCount *
                                (rig.bones.size() * sizeof(Transform) + rig.morphs.size() * sizeof(float)));
}

} // namespace

class PackClipTable::Model : public QAbstractTableModel {
public:
    Model(const PackDocument& document, QWidget* table)
        : QAbstractTableModel(table), document_(document), table_(*table) {}

    [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
        return diff_ && !parent.isValid() ? static_cast<int>(diff_->clips.size()) : 0;
    }
    [[nodiscard]] int columnCount(const QModelIndex& parent) const override {
        return parent.isValid() ? 0 : tableColumnCount;
    }

    [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override {
        const auto clip = static_cast<std::size_t>(index.row());
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(index.column());
        if (role == Qt::SizeHintRole)
            return QSize(0, table_.fontMetrics().height() + 4);
        if (role == Qt::ToolTipRole) {
            const ClipMatch& match = diff_->clips[clip];
            const QString changes = '\n' + tr("Also differs in: %1").arg(toQString(match.changesText()));
            return plainToolTip(toQString(match.name) + (match.changes.empty() ? QString() : changes));
        }
        if (role != Qt::DisplayRole && role != sortRole)
            return {};
        const QString name = toQString(diff_->clips[clip].name);
        const TableCell cell = index.column() == 0 ? TableCell{name, name}
                               : diff_->candidate  ? comparedCell(clip, index.column())
                                                   : storedCell(diff_->reference.clips()[clip], index.column());
        return role == sortRole ? cell.order : cell.text;
    }

    [[nodiscard]] QVariant headerData(int column, Qt::Orientation orientation, int role) const override {
        if (orientation != Qt::Horizontal)
            return {};
        if (role == Qt::TextAlignmentRole)
            return alignmentOf(column);
        if (role == Qt::InitialSortOrderRole)
            return column == 0 ? Qt::AscendingOrder : Qt::DescendingOrder;
        if (role == Qt::ToolTipRole)
            return plainToolTip(heading(column).toolTip + ' ' + tr("Click to sort."));
        const QString arrow = column != sortedColumn_ ? "" : sortOrder_ == Qt::AscendingOrder ? "↑ " : "↓ ";
        return role == Qt::DisplayRole ? arrow + heading(column).text : QVariant();
    }

    [[nodiscard]] TableHeading heading(int column) const {
        const QString size = "88.8 KB";
        const TableHeading name{tr("Clip"), tr("The clip's name.")};
        const QString own = tr("The clip's own bytes, without what all clips share.");
        QList<TableHeading> all{name,
                                {tr("Size"), own, size},
                                {tr("Codec"), tr("How its poses are stored."), tr("Quantized")},
                                {tr("Frames"), tr("At the clip's own rate."), tr("Frames")},
                                {tr("Events"), tr("How many events it has."), tr("Events")}};
        if (isComparing()) {
            const bool arePacks = diff_->reference.bytes().has_value();
            all = {name,
                   arePacks ? TableHeading{tr("A"), own, size}
                            : TableHeading{tr("Raw"), tr("The source's frames as plain floats."), size},
                   {titleOfSide(*diff_, *diff_->candidate), own, size},
                   arePacks ? TableHeading{tr("Change"), tr("How much larger B is than A."), tr("Change")}
                            : TableHeading{tr("Ratio"), tr("How many times smaller the pack has it."), "88.8×"},
                   {tr("mm"), tr("The seen error: the furthest that the skin is off, at any time."), tr("no pack")}};
        }
        return all.at(column);
    }

    [[nodiscard]] bool isComparing() const { return diff_ && diff_->candidate; }

    void reset() {
        beginResetModel();
        diff_ = document_.diff();
        endResetModel();
    }

    void showErrors() {
        if (diff_)
            emit dataChanged(index(0, tableColumnCount - 1), index(rowCount({}) - 1, tableColumnCount - 1));
    }

    /// The style's own arrow would cover a heading that is aligned to the right.
    void markSorted(int column, Qt::SortOrder order) {
        sortedColumn_ = column;
        sortOrder_ = order;
        emit headerDataChanged(Qt::Horizontal, 0, tableColumnCount - 1);
    }

private:
    [[nodiscard]] static QVariant alignmentOf(int column) {
        return static_cast<int>((column == 0 ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
    }

    [[nodiscard]] static TableCell storedCell(const ClipFacts& facts, int column) {
        const QString codec = facts.codec ? toQString(codecInfo(*facts.codec).title) : tr("Database");
        return column == 1   ? bytesCell(facts.bytes)
               : column == 2 ? TableCell{codec, codec}
                             : countCell(column == 3 ? facts.timing.frameCount : facts.events.size());
    }

    [[nodiscard]] TableCell comparedCell(std::size_t clip, int column) const {
        const ClipMatch& match = diff_->clips[clip];
        const bool arePacks = diff_->reference.bytes().has_value();
        const auto before = comparedBytes(diff_->reference, match.reference);
        const auto after = comparedBytes(*diff_->candidate, match.candidate);
        if (column <= 2)
            return bytesCell(column == 1 ? before : after);
        // Most of a database is shared, so a motion's own bytes say nothing beside those of a clip.
        const bool isOneADatabase = (diff_->reference.kind() == ClipSet::Kind::Database) !=
                                    (diff_->candidate->kind() == ClipSet::Kind::Database);
        if (column == 3 && (!match.isInBoth() || isOneADatabase))
            return {};
        if (column == 3 && arePacks) {
            const double percent = growthOf(before, after)->percent;
            return {before == after ? "0%" : QString::asprintf("%+.*f%%", std::abs(percent) < 10 ? 1 : 0, percent),
                    percent};
        }
        if (column == 3) {
            const double ratio = static_cast<double>(*before) / static_cast<double>(*after);
            return {formatRatio(ratio), ratio};
        }
        // A missing clip is worse than any error.
        if (!match.isInBoth())
            return {arePacks ? (match.reference ? tr("only A") : tr("only B"))
                             : (match.reference ? tr("missing") : tr("extra")),
                    HUGE_VAL};
        if (document_.diff() != diff_ || document_.errors().empty())
            return {"…"};
        return {formatNumber(document_.errors()[clip]->maxMm), document_.errors()[clip]->maxMm};
    }

    const PackDocument& document_;
    const QWidget& table_;
    std::shared_ptr<const PackDiff> diff_;
    int sortedColumn_ = -1;
    Qt::SortOrder sortOrder_ = Qt::AscendingOrder;
};

PackClipTable::PackClipTable(const PackDocument& document, PackPreview& preview, QWidget* parent)
    : QWidget(parent), preview_(preview), model_(new Model(document, this)), filter_(new QLineEdit),
      view_(new QTreeView) {
    auto* rows = new QSortFilterProxyModel(this);
    rows->setSourceModel(model_);
    rows->setSortRole(sortRole);
    rows->setSortCaseSensitivity(Qt::CaseInsensitive);
    rows->setFilterCaseSensitivity(Qt::CaseInsensitive);
    filter_->setPlaceholderText(tr("Filter"));
    filter_->setAccessibleName(tr("Filter the clips"));
    filter_->setClearButtonEnabled(true);
    view_->setObjectName("packClips");
    view_->setAccessibleName(tr("Clips"));
    view_->setModel(rows);
    view_->setRootIsDecorated(false);
    view_->setUniformRowHeights(true);
    view_->setAllColumnsShowFocus(true);
    view_->setTextElideMode(Qt::ElideMiddle);
    QHeaderView* header = view_->header();
    header->setStretchLastSection(false);
    header->setSectionsMovable(false);
    header->setSectionsClickable(true);
    header->setSectionResizeMode(0, QHeaderView::Stretch);
    // A third click goes back to the order of the pack.
    header->setSortIndicatorClearable(true);
    header->setSortIndicator(-1, Qt::AscendingOrder);
    stackIn(this, {filter_, view_});
    setFocusProxy(view_);

    connect(header, &QHeaderView::sortIndicatorChanged, this, [this, rows](int column, Qt::SortOrder order) {
        model_->markSorted(column, order);
        rows->sort(column, column < 0 ? Qt::AscendingOrder : order);
        view_->scrollToTop();
    });
    connect(filter_, &QLineEdit::textChanged, this, [this, rows](const QString& text) {
        isUpdating_ = true;
        rows->setFilterFixedString(text);
        showChoice();
    });
    connect(view_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            [this, rows](const QModelIndex& row) {
                if (!isUpdating_ && row.isValid())
                    preview_.chooseClip(static_cast<std::size_t>(rows->mapToSource(row).row()));
            });
    connect(&document, &Document::opened, filter_, &QLineEdit::clear);
    connect(&document, &Document::sourceChanged, this, &PackClipTable::showClips);
    connect(&document, &Document::resultChanged, this, [this] { model_->showErrors(); });
    connect(&preview, &PackPreview::choiceChanged, this, &PackClipTable::showChoice);
}

QSize PackClipTable::sizeHint() const {
    constexpr int widthCharacters = 74;
    return {widthCharacters * fontMetrics().averageCharWidth(), 0};
}

void PackClipTable::resizeEvent(QResizeEvent* /*event*/) {
    fitColumns();
}

void PackClipTable::showClips() {
    constexpr int fewestToFilter = 10;
    model_->reset();
    filter_->setVisible(model_->rowCount({}) >= fewestToFilter || !filter_->text().isEmpty());
    fitColumns();
    showChoice();
}

void PackClipTable::fitColumns() {
    constexpr int cellPaddingPixels = 9;
    constexpr int leastNameCharacters = 25;
    QHeaderView& header = *view_->header();
    header.setSectionResizeMode(0, QHeaderView::Stretch);
    int room = width() - leastNameCharacters * fontMetrics().averageCharWidth();
    // The most wanted first.
    for (const int column : model_->isComparing() ? std::array{4, 2, 3, 1} : std::array{1, 3, 2, 4}) {
        const TableHeading heading = model_->heading(column);
        const int pixels = cellPaddingPixels + std::max(fontMetrics().horizontalAdvance(heading.widest),
                                                        fontMetrics().horizontalAdvance("↓ " + heading.text));
        room -= pixels;
        header.setSectionHidden(column, room < 0);
        header.resizeSection(column, pixels);
    }
}

void PackClipTable::showChoice() {
    isUpdating_ = true;
    const auto* rows = static_cast<const QSortFilterProxyModel*>(view_->model());
    const QModelIndex row = rows->mapFromSource(model_->index(static_cast<int>(preview_.chosenClip()), 0));
    if (row.row() != view_->currentIndex().row())
        view_->setCurrentIndex(row);
    isUpdating_ = false;
}

} // namespace posepress
