#include "app/studio/clips/prepare/step_editor.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/step_edits.h"
#include "app/studio/clips/prepare/step_dialog.h"
#include "app/studio/common/qt_strings.h"

#include <QDialogButtonBox>
#include <QInputDialog>
#include <QPushButton>

namespace posepress {
namespace {

/// Fills a blank step with what the user most likely means.
struct LikelyFields {
    const Library& library;
    std::size_t clip;

    void operator()(const char* /*key*/, ClipRef& ref) const { ref = library.refOf(clip); }
    void operator()(const char* /*key*/, std::vector<ClipRef>& refs) const { refs = {library.refOf(clip)}; }
    void operator()(const char* key, std::string& text) const {
        text = std::string_view(key) == "bone" ? likelyRootMotionBone(library) : freeClipName(library, "new");
    }
    void operator()(const char* /*key*/, const auto&... /*other*/) const {}
};

} // namespace

MirrorClip mirrorOfCurrent(const ClipDocument& document) {
    const Library& library = *document.library();
    const std::string swapped = withSidesSwapped(document.currentClipName());
    return {freeClipName(library, library.find({swapped}).empty() ? swapped : document.currentClipName() + "_mirrored"),
            library.refOf(document.currentClip())};
}

SplitClip splitOfCurrent(const ClipDocument& document, double fromSeconds, std::optional<double> toSeconds) {
    const Library& library = *document.library();
    return {freeClipName(library, document.currentClipName() + "_part"), library.refOf(document.currentClip()),
            fromSeconds, toSeconds};
}

StepEditor::StepEditor(ClipDocument& document, QWidget* parent) : QObject(parent), document_(document), owner_(parent) {
    connect(&document, &Document::opened, &job_, &Job::abandon);
}

void StepEditor::add(const StepKind& kind) {
    if (kind.info.stage != Stage::Editing)
        return askForText(kind, std::nullopt);
    Step step = kind.blank;
    const LikelyFields likely{*document_.library(), document_.currentClip()};
    std::visit([&](auto& each) { each.visitFields(likely); }, step);
    add(step);
}

void StepEditor::add(const Step& step, std::function<void()> added) {
    openDialog(endOfEdits(document_.project().recipe), step, std::move(added));
}

void StepEditor::edit(std::size_t index) {
    const Step& step = document_.project().recipe[index];
    if (infoOf(step).stage == Stage::Editing || infoOf(step).stage == Stage::Choosing)
        openDialog(index, std::nullopt, nullptr);
    else
        askForText(stepKinds()[step.index()], index);
}

void StepEditor::askForText(const StepKind& kind, std::optional<std::size_t> replaced) {
    auto* dialog = new QInputDialog(owner_->window());
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setWindowTitle(toQString(kind.info.title));
    dialog->setLabelText(tr("%1.\nType %2:").arg(toQString(kind.info.summary), toQString(kind.info.choices)));
    dialog->open();
    const auto check = [dialog, &kind](const QString& text) {
        dialog->findChild<QDialogButtonBox*>()
            ->button(QDialogButtonBox::Ok)
            ->setEnabled(!text.isEmpty() && kind.parse(text.toStdString()));
    };
    check({});
    connect(dialog, &QInputDialog::textValueChanged, dialog, check);
    connect(dialog, &QInputDialog::textValueSelected, this, [this, &kind, replaced](const QString& text) {
        const std::optional<Step> step = kind.parse(text.toStdString());
        if (!step)
            return;
        document_.edit(toQString(kind.info.title), [&](ClipProject& project) {
            if (replaced && *replaced < project.recipe.size())
                retypeStep(project.recipe[*replaced], *step);
            else
                addStep(project.recipe, *step);
            pinClips(project, *document_.library(), project.sources);
        });
    });
}

void StepEditor::openDialog(std::size_t index, const std::optional<Step>& added, std::function<void()> accepted) {
    const Recipe recipe = document_.project().recipe;
    const auto open = [this, index, added, recipe,
                       accepted = std::move(accepted)](std::shared_ptr<const Library> before) {
        if (document_.project().recipe != recipe)
            return;
        auto* dialog = new StepDialog(document_, index, added, std::move(before), owner_->window());
        const auto show = [this, isNew = added.has_value()](const Step& step) { showClipOf(step, isNew); };
        show(added ? *added : recipe[index]);
        connect(dialog, &StepDialog::stepChanged, this, show);
        if (accepted)
            connect(dialog, &QDialog::accepted, this, accepted);
        dialog->open();
    };
    if (added && document_.isSourceCurrent())
        return open(document_.library());
    job_.start(
        tr("Preparing the clips"),
        [source = document_.source(),
         ahead = Recipe(recipe.begin(), recipe.begin() + static_cast<std::ptrdiff_t>(index))](const Work& /*work*/) {
            return std::make_shared<const Library>(PreparedClips(source->imported, ahead).library);
        },
        open);
}

void StepEditor::showClipOf(const Step& step, bool isNew) {
    const std::optional<ClipRef> taken = clipTakenBy(step);
    const std::optional<std::string> made = nameGivenBy(step);
    // A take stays in view while it is cut up, with each new part on its timeline.
    if (made && !(isNew && std::holds_alternative<SplitClip>(step)))
        document_.showClip({*made});
    else if (taken)
        document_.showClip(*taken);
}

} // namespace posepress
