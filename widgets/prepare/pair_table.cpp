#include "widgets/prepare/pair_table.h"

#include "widgets/layouts.h"

#include <QComboBox>
#include <QHeaderView>
#include <QPushButton>
#include <QStyledItemDelegate>
#include <QTimer>
#include <QTreeWidget>

namespace posepress {
namespace {

class NameChooser : public QStyledItemDelegate {
public:
    NameChooser(QStringList names, QObject* parent) : QStyledItemDelegate(parent), names_(std::move(names)) {}

    QWidget* createEditor(QWidget* parent, const QStyleOptionViewItem& /*option*/,
                          const QModelIndex& index) const override {
        auto* box = new QComboBox(parent);
        box->setAccessibleName(index.model()->headerData(index.column(), Qt::Horizontal).toString());
        box->addItems(names_);
        box->setCurrentIndex(-1);
        // Typing into a closed list would choose each name on the way, and take it from its own pair.
        QTimer::singleShot(0, box, &QComboBox::showPopup);
        connect(box, &QComboBox::activated, this, [chooser = const_cast<NameChooser*>(this), box] {
            emit chooser->commitData(box);
            emit chooser->closeEditor(box);
        });
        return box;
    }

private:
    QStringList names_;
};

} // namespace

PairTable::PairTable(const QStringList& names, const QList<Pair>& pairs) : table_(new QTreeWidget) {
    table_->setAccessibleName(tr("Left and right pairs"));
    table_->setHeaderLabels({tr("Left"), tr("Right")});
    table_->header()->setSectionResizeMode(QHeaderView::Stretch);
    table_->setRootIsDecorated(false);
    table_->setTextElideMode(Qt::ElideLeft);
    table_->setSelectionBehavior(QAbstractItemView::SelectItems);
    table_->setEditTriggers(QAbstractItemView::DoubleClicked | QAbstractItemView::SelectedClicked |
                            QAbstractItemView::EditKeyPressed | QAbstractItemView::AnyKeyPressed);
    table_->setItemDelegate(new NameChooser(names, this));
    table_->setToolTip(tr("Double-click a name, or press F2, to choose another"));
    for (const Pair& pair : pairs)
        addRow(pair);

    auto* add = new QPushButton(tr("&Add Pair"));
    auto* remove = new QPushButton(tr("&Remove Pair"));
    add->setObjectName("addPair");
    remove->setObjectName("removePair");
    add->setAutoDefault(false);
    remove->setAutoDefault(false);
    remove->setEnabled(false);
    stackIn(this, {table_, rowOf({add, remove}, nullptr, {0, 4, 0, 0})}, table_);

    connect(table_, &QTreeWidget::currentItemChanged, remove,
            [remove](const QTreeWidgetItem* row) { remove->setEnabled(row != nullptr); });
    connect(add, &QPushButton::clicked, this, [this] {
        addRow({});
        table_->setCurrentItem(table_->topLevelItem(table_->topLevelItemCount() - 1));
        table_->editItem(table_->currentItem());
    });
    connect(remove, &QPushButton::clicked, this, [this] {
        delete table_->currentItem();
        emit edited();
    });
    connect(table_, &QTreeWidget::itemChanged, this, [this](QTreeWidgetItem* changed, int side) {
        const QString name = changed->text(side);
        if (name.isEmpty())
            return;
        for (const int column : {0, 1}) {
            for (QTreeWidgetItem* row : table_->findItems(name, Qt::MatchExactly, column)) {
                if (row != changed)
                    row->setText(column, {});
            }
        }
        emit edited();
    });
}

QList<PairTable::Pair> PairTable::pairs() const {
    QList<Pair> whole;
    for (int index = 0; index < table_->topLevelItemCount(); ++index) {
        const QTreeWidgetItem& row = *table_->topLevelItem(index);
        if (!row.text(0).isEmpty() && !row.text(1).isEmpty())
            whole.append({row.text(0), row.text(1)});
    }
    return whole;
}

void PairTable::addRow(const Pair& pair) {
    auto* row = new QTreeWidgetItem(QStringList{pair.first, pair.second});
    row->setFlags(row->flags() | Qt::ItemIsEditable);
    row->setSizeHint(0, {0, fontMetrics().height() + 6});
    table_->addTopLevelItem(row);
}

} // namespace posepress
