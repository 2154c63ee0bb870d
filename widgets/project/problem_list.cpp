#include "widgets/project/problem_list.h"

#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>
#include <QTreeWidget>

namespace posepress {
namespace {

constexpr QMargins padding{4, 3, 8, 3};
constexpr int adviceLineCount = 3;
/// Holds an item's place among the problems.
constexpr int problemRole = Qt::UserRole;

/// A group has its title and count. A problem has its clip, and below that where and how large it is.
class ProblemDelegate : public QStyledItemDelegate {
public:
    ProblemDelegate(const std::vector<ProblemEntry>& problems, QObject* parent)
        : QStyledItemDelegate(parent), problems_(problems) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const int lineHeight = option.fontMetrics.height();
        return QSize(0, index.parent().isValid() ? 2 * lineHeight : lineHeight + padding.top()).grownBy(padding);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const ProblemEntry& problem = problems_[index.data(problemRole).toUInt()];
        const bool isGroup = !index.parent().isValid();
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        if (isSelected)
            painter->fillRect(option.rect, option.palette.highlight());

        QFont font = option.font;
        font.setBold(isGroup);
        painter->setFont(font);
        const QRect area = option.rect.marginsRemoved(padding);
        const auto write = [&](const QString& text, Qt::Alignment corner, int width, QPalette::ColorRole role) {
            painter->setPen(option.palette.color(isSelected ? QPalette::HighlightedText : role));
            painter->drawText(area, static_cast<int>(corner) | Qt::TextSingleLine,
                              painter->fontMetrics().elidedText(text, Qt::ElideMiddle, width));
        };
        const QString figure = isGroup ? QString::number(index.model()->rowCount(index)) : formatMm(problem.sizeMm);
        const int restWidth = area.width() - painter->fontMetrics().horizontalAdvance(figure) - padding.right();
        if (isGroup) {
            write(problem.title, Qt::AlignVCenter | Qt::AlignLeft, restWidth, QPalette::Text);
            write(figure, Qt::AlignVCenter | Qt::AlignRight, area.width(), QPalette::PlaceholderText);
            return;
        }
        write(problem.clip, Qt::AlignTop | Qt::AlignLeft, area.width(), QPalette::Text);
        write(problem.place, Qt::AlignBottom | Qt::AlignLeft, restWidth, QPalette::PlaceholderText);
        write(figure, Qt::AlignBottom | Qt::AlignRight, area.width(), QPalette::Text);
    }

private:
    const std::vector<ProblemEntry>& problems_;
};

} // namespace

ProblemList::ProblemList(QWidget* parent)
    : QWidget(parent), list_(new QTreeWidget), advice_(plainLabel({}, TextStyle::Muted)) {
    list_->setAccessibleName(tr("Problems"));
    list_->setItemDelegate(new ProblemDelegate(problems_, list_));
    list_->setHeaderHidden(true);
    list_->setIndentation(12);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    advice_->setObjectName("advice");
    advice_->setWordWrap(true);
    advice_->setAlignment(Qt::AlignTop);
    advice_->setContentsMargins(10, 4, 8, 4);
    advice_->setMinimumHeight(adviceLineCount * fontMetrics().lineSpacing() + 8);

    stackIn(this, {list_, advice_}, list_);

    const auto choose = [this] {
        showAdvice();
        if (const std::optional<std::size_t> problem = selectedProblem())
            emit problemChosen(*problem);
    };
    // The click is for going back to the problem that is selected already.
    connect(list_, &QTreeWidget::itemSelectionChanged, this, choose);
    connect(list_, &QTreeWidget::itemClicked, this, choose);
    showAdvice();
}

void ProblemList::setProblems(std::vector<ProblemEntry> problems) {
    if (problems == problems_)
        return;
    const QSignalBlocker quiet(list_);
    const int scrolled = list_->verticalScrollBar()->value();
    const std::optional<std::size_t> place = selectedProblem();
    const ProblemEntry selected = place ? problems_[*place] : ProblemEntry();
    QStringList closedTitles;
    for (int group = 0; group < list_->topLevelItemCount(); ++group) {
        if (!list_->topLevelItem(group)->isExpanded())
            closedTitles.append(list_->topLevelItem(group)->text(0));
    }
    list_->clear();
    problems_ = std::move(problems);
    QHash<QString, QTreeWidgetItem*> groups;
    for (uint index = 0; const ProblemEntry& problem : problems_) {
        QTreeWidgetItem*& group = groups[problem.title];
        if (!group) {
            group = new QTreeWidgetItem(list_, {problem.title});
            group->setData(0, problemRole, index);
        }
        auto* item =
            new QTreeWidgetItem(group, {problem.clip + ", " + problem.place + ", " + formatMm(problem.sizeMm)});
        item->setData(0, problemRole, index++);
        item->setToolTip(0, plainToolTip(problem.clip + '\n' + problem.place));
        if (problem.title == selected.title && problem.clip == selected.clip)
            list_->setCurrentItem(item);
    }
    for (QTreeWidgetItem* group : groups)
        group->setExpanded(!closedTitles.contains(group->text(0)));
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    showAdvice();
}

std::optional<std::size_t> ProblemList::selectedProblem() const {
    const QTreeWidgetItem* item = list_->selectedItems().value(0);
    return item ? std::optional<std::size_t>(item->data(0, problemRole).toUInt()) : std::nullopt;
}

void ProblemList::showAdvice() {
    const std::optional<std::size_t> problem = selectedProblem();
    advice_->setText(problem ? problems_[*problem].advice
                             : tr("Click a problem to go to its clip, bone and frame, and to see what cures it."));
}

} // namespace posepress
