#include "app/studio/clips/project/problems_panel.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/project_survey.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/project/problem_list.h"
#include "widgets/text.h"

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
    const bool isLargest = problem.kind == ProblemKind::LargestError;
    return {.title = isLargest && problem.isOverTolerance ? ProblemsPanel::tr("Passes its tolerance")
                                                          : toQString(info.title),
            .clip = toQString(library.source(found.clip).name),
            .place = ProblemsPanel::tr("%1 · frame %2").arg(toQString(row), QString::number(problem.playhead.frame)),
            .advice = toQString(info.advice),
            .sizeMm = problem.sizeMm};
}

} // namespace

ProblemsPanel::ProblemsPanel(const ClipDocument& document, const ProjectSurvey& survey, QWidget* parent)
    : QWidget(parent), document_(document), survey_(survey), onlyThisClip_(new QCheckBox(tr("This clip"))),
      kind_(new QComboBox), note_(plainLabel({}, TextStyle::Muted)), list_(new ProblemList), nothing_(plainLabel({})) {
    onlyThisClip_->setObjectName("problemsOfThisClip");
    kind_->setObjectName("problemKind");
    kind_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    kind_->addItem(tr("All kinds"));
    for (int kind = 0; kind <= static_cast<int>(ProblemKind::LargestError); ++kind)
        kind_->addItem(toQString(problemInfo(static_cast<ProblemKind>(kind)).title), kind);
    kind_->setAccessibleName(tr("Kind of problem"));
    note_->setContentsMargins(10, 0, 10, 6);
    nothing_->setObjectName("noProblems");
    nothing_->setWordWrap(true);
    nothing_->setAlignment(Qt::AlignTop);
    nothing_->setMargin(10);
    nothing_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Expanding);
    stackIn(this, {rowOf({kind_, onlyThisClip_}, kind_, {10, 6, 10, 6}), note_, nothing_, list_}, list_);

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
            if (problem.matters() && (kind.isNull() || kind.toInt() == static_cast<int>(problem.kind)))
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

    const bool isMeasuring =
        onlyThisClip_->isChecked() ? !survey_.isUpToDate(document_.currentClip()) : survey_.pendingCount() > 0;
    if (isMeasuring)
        note_->setText(tr("Measuring…"));
    else if (entries.size() < ranked_.size())
        note_->setText(tr("The largest %1 of %2").arg(entries.size()).arg(ranked_.size()));
    else
        note_->setText(formatCount(entries.size(), tr("problem"), tr("problems")));
    const bool hasNothing = !isMeasuring && entries.empty();
    nothing_->setText(hasNothing ? nothingText() : QString());
    nothing_->setVisible(hasNothing);
    note_->setVisible(!hasNothing);
    list_->setVisible(!hasNothing);
    list_->setProblems(std::move(entries));
}

QString ProblemsPanel::nothingText() const {
    const std::size_t current = document_.currentClip();
    for (std::size_t clip = 0; clip < document_.library()->clipCount(); ++clip) {
        if ((clip == current || !onlyThisClip_->isChecked()) && !survey_.result(clip)->failure.isEmpty())
            return tr("%1 cannot be measured: %2")
                .arg(toQString(document_.library()->source(clip).name), survey_.result(clip)->failure);
    }
    if (kind_->currentIndex() > 0)
        return tr("Nothing of this kind.");
    return (onlyThisClip_->isChecked() ? tr("No problems in this clip.") : tr("No problems.")) + "\n\n" +
           tr("Every bone keeps its tolerance, and nothing is off, slides, jitters or pops by as much as %1: one "
              "pixel, when the character fills a 1080p screen.")
               .arg(formatMm(survey_.result(current)->visibleMm));
}

} // namespace posepress
