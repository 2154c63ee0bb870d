#include "widgets/project/problem_list.h"

#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"

#include <QListWidget>
#include <QPainter>
#include <QScrollBar>
#include <QStyledItemDelegate>

namespace posepress {
namespace {

constexpr QMargins padding{10, 4, 8, 4};
constexpr int adviceLineCount = 3;

/// Two lines: what and how large, and then where.
class ProblemDelegate : public QStyledItemDelegate {
public:
    ProblemDelegate(const std::vector<ProblemEntry>& problems, QObject* parent)
        : QStyledItemDelegate(parent), problems_(problems) {}

    [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override {
        return QSize(0, 2 * option.fontMetrics.height()).grownBy(padding);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
        const ProblemEntry& problem = problems_[static_cast<std::size_t>(index.row())];
        const bool isSelected = option.state.testFlag(QStyle::State_Selected);
        if (isSelected)
            painter->fillRect(option.rect, option.palette.highlight());

        const QRect area = option.rect.marginsRemoved(padding);
        const auto write = [&](const QString& text, Qt::Alignment corner, int width, QPalette::ColorRole role) {
            painter->setPen(option.palette.color(isSelected ? QPalette::HighlightedText : role));
            painter->drawText(area, static_cast<int>(corner) | Qt::TextSingleLine,
                              option.fontMetrics.elidedText(text, Qt::ElideMiddle, width));
        };
        const QString size = formatMm(problem.sizeMm);
        const int titleWidth = area.width() - option.fontMetrics.horizontalAdvance(size) - padding.right();
        write(problem.title, Qt::AlignTop | Qt::AlignLeft, titleWidth, QPalette::Text);
        write(size, Qt::AlignTop | Qt::AlignRight, area.width(), QPalette::Text);
        // The clip's name gives way first, since the clip list shows it after a click.
        const QString place = " · " + problem.place;
        const int clipWidth = std::max(area.width() - option.fontMetrics.horizontalAdvance(place), area.width() / 3);
        write(option.fontMetrics.elidedText(problem.clip, Qt::ElideMiddle, clipWidth - 1) + place,
              Qt::AlignBottom | Qt::AlignLeft, area.width(), QPalette::PlaceholderText);
    }

private:
    const std::vector<ProblemEntry>& problems_;
};

} // namespace

ProblemList::ProblemList(QWidget* parent)
    : QWidget(parent), list_(new QListWidget), advice_(plainLabel({}, TextStyle::Muted)) {
    list_->setItemDelegate(new ProblemDelegate(problems_, list_));
    list_->setUniformItemSizes(true);
    list_->setAlternatingRowColors(true);
    list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    advice_->setObjectName("advice");
    advice_->setWordWrap(true);
    advice_->setAlignment(Qt::AlignTop);
    advice_->setContentsMargins(padding);
    advice_->setMinimumHeight(adviceLineCount * fontMetrics().lineSpacing() + padding.top() + padding.bottom());

    stackIn(this, {list_, advice_}, list_);

    const auto choose = [this] {
        showAdvice();
        if (!list_->selectedItems().isEmpty())
            emit problemChosen(static_cast<std::size_t>(list_->currentRow()));
    };
    // The click is for going back to the problem that is selected already.
    connect(list_, &QListWidget::itemSelectionChanged, this, choose);
    connect(list_, &QListWidget::itemClicked, this, choose);
    showAdvice();
}

void ProblemList::setProblems(std::vector<ProblemEntry> problems) {
    if (problems == problems_)
        return;
    const QSignalBlocker quiet(list_);
    const int scrolled = list_->verticalScrollBar()->value();
    const ProblemEntry selected =
        list_->selectedItems().isEmpty() ? ProblemEntry() : problems_[static_cast<std::size_t>(list_->currentRow())];
    list_->clear();
    problems_ = std::move(problems);
    for (const ProblemEntry& problem : problems_) {
        auto* item = new QListWidgetItem(problem.title, list_);
        item->setToolTip(plainToolTip(problem.clip + '\n' + problem.place));
        if (problem.title == selected.title && problem.clip == selected.clip)
            list_->setCurrentItem(item);
    }
    list_->doItemsLayout();
    list_->verticalScrollBar()->setValue(scrolled);
    showAdvice();
}

void ProblemList::showAdvice() {
    advice_->setText(list_->selectedItems().isEmpty()
                         ? tr("Click a problem to go to its clip, bone and frame, and to see what cures it.")
                         : problems_[static_cast<std::size_t>(list_->currentRow())].advice);
}

} // namespace posepress
