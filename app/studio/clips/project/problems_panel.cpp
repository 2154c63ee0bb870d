#include "app/studio/clips/project/problems_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/project_survey.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/project/problem_list.h"

#include <QCheckBox>
#include <QComboBox>

namespace posepress {
namespace {

/// Nobody reads further, and the list is rebuilt as results arrive.
constexpr std::size_t mostProblemsShown = 500;

ProblemEntry entryOf(const Library& library, const ClipProblem& found) {
    const Problem& problem = found.problem;
    const std::string& row = rowName(library.assetOf(found.clip).rig, problem.row);
    const ProblemInfo& info = problemInfo(problem.kind);
    return {.title = toQString(info.title),
            .clip = toQString(library.source(found.clip).name),
            .place = ProblemsPanel::tr("%1 · frame %2").arg(toQString(row), QString::number(problem.playhead.frame)),
            .advice = toQString(info.advice),
            .sizeMm = problem.sizeMm};
}

} // namespace

ProblemsPanel::ProblemsPanel(const ClipDocument& document, const ProjectSurvey& survey, QWidget* parent)
    : QWidget(parent), document_(document), survey_(survey), onlyThisClip_(new QCheckBox(tr("This clip"))),
      kind_(new QComboBox), note_(plainLabel({}, TextStyle::Muted)), list_(new ProblemList) {
    onlyThisClip_->setObjectName("problemsOfThisClip");
    kind_->setObjectName("problemKind");
    kind_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    kind_->addItem(tr("All kinds"));
    for (int kind = 0; kind <= static_cast<int>(ProblemKind::LargestError); ++kind)
        kind_->addItem(toQString(problemInfo(static_cast<ProblemKind>(kind)).title), kind);
    note_->setContentsMargins(10, 0, 10, 6);
    stackIn(this, {rowOf({kind_, onlyThisClip_}, kind_, {10, 6, 10, 6}), note_, list_}, list_);

    connect(onlyThisClip_, &QCheckBox::toggled, this, &ProblemsPanel::showProblems);
    connect(kind_, &QComboBox::currentIndexChanged, this, &ProblemsPanel::showProblems);
    connect(&survey, &ProjectSurvey::changed, this, &ProblemsPanel::showProblems);
    connect(list_, &ProblemList::problemChosen, this,
            [this](std::size_t problem) { emit problemChosen(ranked_[problem]); });
}

void ProblemsPanel::showEvent(QShowEvent* /*event*/) {
    showProblems();
}

void ProblemsPanel::rankProblems() {
    ranked_.clear();
    const QVariant kind = kind_->currentData();
    for (std::size_t clip = 0; clip < document_.library()->clipCount(); ++clip) {
        if (!survey_.isUpToDate(clip) || (onlyThisClip_->isChecked() && clip != document_.currentClip()))
            continue;
        for (const Problem& problem : survey_.result(clip)->problems) {
            if (kind.isNull() || kind.toInt() == static_cast<int>(problem.kind))
                ranked_.push_back({clip, problem});
        }
    }
    std::ranges::stable_sort(ranked_, std::greater(), [](const ClipProblem& found) { return found.problem.sizeMm; });
}

void ProblemsPanel::showProblems() {
    if (!document_.isOpen() || !isVisible())
        return;
    rankProblems();
    std::vector<ProblemEntry> entries(std::min(ranked_.size(), mostProblemsShown));
    for (std::size_t rank = 0; rank < entries.size(); ++rank)
        entries[rank] = entryOf(*document_.library(), ranked_[rank]);

    if (onlyThisClip_->isChecked() ? !survey_.isUpToDate(document_.currentClip()) : survey_.pendingCount() > 0)
        note_->setText(tr("Measuring…"));
    else if (entries.size() < ranked_.size())
        note_->setText(tr("The largest %1 of %2").arg(entries.size()).arg(ranked_.size()));
    else
        note_->setText(entries.size() == 1 ? tr("1 problem") : tr("%1 problems").arg(entries.size()));
    list_->setProblems(std::move(entries));
}

} // namespace posepress
