#include "app/document/clips/preparation.h"

#include "app/document/clips/clip_document.h"
#include "app/document/clips/step_edits.h"

namespace posepress {

Preparation::Preparation(ClipDocument& document, QObject* parent) : QObject(parent), document_(document) {
    connect(&document, &Document::opened, this, [this] { waiting_.clear(); });
    connect(&document, &Document::changed, this, &Preparation::announce);
    // Queued, since the job's result only follows.
    connect(&document.buildJob(), &Job::stopped, this, &Preparation::applyWaiting, Qt::QueuedConnection);
}

bool Preparation::isCurrent() const {
    return document_.isSourceCurrent() && waiting_.empty();
}

ClipSteps Preparation::steps() const {
    return {document_.project().recipe, *document_.source(), document_.currentClip()};
}

const SourceClip& Preparation::clip() const {
    return document_.library()->source(document_.currentClip());
}

void Preparation::edit(const QString& what, const std::function<void(ClipSteps&)>& change) {
    enqueue(what, [change](ClipProject& project, ClipSteps& steps) {
        change(steps);
        project.recipe = steps.recipe();
    });
}

void Preparation::rename(const std::string& name) {
    const ClipRef clip = document_.library()->refOf(document_.currentClip());
    enqueue(tr("Rename"), [name, clip](ClipProject& project, const ClipSteps& steps) {
        const std::optional<std::size_t> naming = steps.namingStep();
        if (!naming)
            return setStep(project.recipe, RenameClip{name, clip});
        Step step = project.recipe[*naming];
        if (const auto* before = std::get_if<RenameClip>(&step); before && before->clip.name == name)
            return eraseStep(project, *naming);
        std::visit(
            [&](auto& each) {
                if constexpr (requires { each.name; })
                    each.name = name;
            },
            step);
        replaceStep(project, *naming, step);
    });
}

void Preparation::add(const Step& step) {
    enqueue(QString::fromStdString(std::string(infoOf(step).title)),
            [step](ClipProject& project, const ClipSteps& /*steps*/) { addStep(project.recipe, step); });
}

void Preparation::enqueue(const QString& what, std::function<void(ClipProject&, ClipSteps&)> change) {
    if (!document_.isOpen())
        return;
    waiting_.push_back({what, document_.library()->refOf(document_.currentClip()), std::move(change)});
    applyWaiting();
}

void Preparation::applyWaiting() {
    while (!waiting_.empty() && !document_.buildJob().isRunning()) {
        const Edit next = std::move(waiting_.front());
        waiting_.pop_front();
        const std::vector<std::size_t> clips = document_.library()->find(next.clip);
        ClipSteps steps(document_.project().recipe, *document_.source(),
                        clips.empty() ? document_.currentClip() : clips.front());
        document_.edit(next.what, [&](ClipProject& project) { next.change(project, steps); });
        announce();
    }
}

void Preparation::announce() {
    if (isCurrent())
        emit changed();
}

} // namespace posepress
