#include "app/studio/clips/document_notices.h"

#include "app/document/clips/budget_fitter.h"
#include "app/document/clips/comparison.h"
#include "app/studio/common/qt_strings.h"
#include "codec/pipeline/clips/result_warnings.h"
#include "widgets/text.h"

#include <QPushButton>
#include <QVBoxLayout>

namespace posepress {

DocumentNotices::DocumentNotices(ClipDocument& document, const Comparison& comparison, QWidget* parent)
    : QWidget(parent), document_(document), comparison_(comparison) {
    auto* layout = new QVBoxLayout(this);
    layout->setContentsMargins({});
    layout->setSpacing(1);
    failure_ = addNotice("encodeFailure", Notice::Severity::Error);
    importWarnings_ = addNotice("importWarnings", Notice::Severity::Warning);
    strayOverrides_ = addNotice("strayOverrides", Notice::Severity::Warning);
    stepFaults_ = addNotice("stepFaults", Notice::Severity::Warning);
    leadIns_ = addNotice("leadIns", Notice::Severity::Info);
    shortfall_ = addNotice("shortfall", Notice::Severity::Warning);
    resampling_ = addNotice("resampling", Notice::Severity::Warning);
    guessedUnit_ = addNotice("guessedUnit", Notice::Severity::Info);
    addOverruledNotice();

    connect(guessedUnit_->addRemedy(tr("Change Unit")), &QPushButton::clicked, this,
            &DocumentNotices::unitChangeRequested);
    connect(stepFaults_->addRemedy(tr("Show the Step")), &QPushButton::clicked, this,
            &DocumentNotices::recipeRequested);
    QPushButton* trim = leadIns_->addRemedy(tr("Trim Lead-In"));
    trim->setObjectName("trimLeadIn");
    connect(trim, &QPushButton::clicked, this, [this, trim] {
        leadIns_->clear();
        document_.edit(trim->text(), [](ClipProject& project) { addStep(project.recipe, TrimLeadIn{}); });
    });
    connect(&document, &ClipDocument::changed, this, &DocumentNotices::showLeadIns);
    QPushButton* ownRate = resampling_->addRemedy(tr("Use the Source's Rate"));
    connect(ownRate, &QPushButton::clicked, this, [this] { document_.changeSampleRate(std::nullopt); });
    connect(&document, &ClipDocument::changed, ownRate,
            [this, ownRate] { ownRate->setVisible(!document_.shownProfile()); });
    connect(&document, &ClipDocument::opened, this, [this] {
        for (Notice* notice : findChildren<Notice*>())
            notice->clear();
    });
    connect(&document, &ClipDocument::changed, this, &DocumentNotices::showSourceNotices);
    connect(&comparison, &Comparison::failed, this,
            [this](const QString& message) { failure_->setMessages({message}); });
    connect(&comparison, &Comparison::clipChanged, this, &DocumentNotices::showShortfalls);
    connect(&comparison, &Comparison::resultChanged, this, &DocumentNotices::showShortfalls);
    connect(&comparison, &Comparison::clipChanged, this, &DocumentNotices::showResampling);
    connect(&comparison, &Comparison::resultChanged, this, &DocumentNotices::showResampling);
}

void DocumentNotices::follow(BudgetFitter& fitter) {
    Notice* notice = addNotice("budgetNotice", Notice::Severity::Warning);
    connect(&fitter.job(), &Job::started, notice, &Notice::clear);
    connect(&fitter, &BudgetFitter::interrupted, notice,
            [notice] { notice->setMessages({tr("The fit was stopped, since the project changed while it ran.")}); });
    connect(&fitter, &BudgetFitter::finished, notice, [notice](Budget budget, const BudgetFit& fit) {
        if (fit.fits)
            return;
        const QString text =
            budget.scope == Scope::AllClips ? tr("The pack cannot fit into %1.") : tr("The clip cannot fit into %1.");
        notice->setMessages({text.arg(formatBytes(budget.bytes)) + ' ' +
                             tr("Its smallest with the %1 codec is %2 (%L3 bytes). Nothing has changed.")
                                 .arg(toQString(codecInfo(fit.shared.codec).title), formatBytes(fit.bytes))
                                 .arg(fit.bytes)});
    });
}

Notice* DocumentNotices::addNotice(const char* name, Notice::Severity severity) {
    auto* notice = new Notice(severity);
    notice->setObjectName(name);
    layout()->addWidget(notice);
    return notice;
}

void DocumentNotices::addOverruledNotice() {
    Notice* notice = addNotice("overruled", Notice::Severity::Info);
    connect(notice->addRemedy(tr("Edit This Clip")), &QPushButton::clicked, this,
            [this] { document_.setScope(Scope::ThisClip); });
    connect(&document_, &ClipDocument::changeOverruled, notice, [this, notice] {
        overruledClip_ = document_.currentClipName();
        notice->setMessages({tr("%1 keeps its own setting, so this change is for the other clips only.")
                                 .arg(toQString(overruledClip_))});
    });
    connect(&document_, &ClipDocument::changed, notice, [this, notice] {
        if (document_.scope() == Scope::ThisClip || document_.currentClipName() != overruledClip_ ||
            !document_.ownSettings(document_.currentClip()))
            notice->clear();
    });
}

void DocumentNotices::showSourceNotices() {
    const Library& library = *document_.library();
    QStringList warnings = toQStrings(library.warnings());
    // The folder says nothing here, and would crowd out the rest.
    if (const std::optional<Source>& lender = document_.project().meshSource)
        warnings.replaceInStrings(toQString(lender->path.string()), fileNameOf(lender->path));
    QStringList guesses;
    for (const Asset& asset : library.assets()) {
        const QString name = fileNameOf(asset.file);
        warnings.replaceInStrings(toQString(asset.file), name);
        if (asset.unitOrigin == UnitOrigin::Guessed) {
            guesses.append(tr("%1 states no unit. Going by the skeleton's size, one unit is taken to be %2 cm.")
                               .arg(name, QString::number(asset.metresPerUnit * 100)));
        }
        if (asset.upOrigin == UnitOrigin::Guessed && asset.up == UpAxis::Z)
            guesses.append(tr("%1 states no up axis. Going by how the figure stands, it is taken to be Z.").arg(name));
    }
    importWarnings_->setMessages(warnings);
    strayOverrides_->setMessages(toQStrings(overrideWarnings(document_.project(), document_.source()->library)));
    QStringList faults;
    for (const StepFault& fault : document_.source()->faults) {
        faults.append(tr("Nothing can be exported until the recipe is mended: %1.").arg(toQString(fault.cause)));
        for (const Asset& asset : library.assets())
            faults.back().replace(toQString(asset.file), fileNameOf(asset.file));
    }
    stepFaults_->setMessages(faults);
    guessedUnit_->setMessages(guesses);
}

void DocumentNotices::showLeadIns() {
    if (!document_.isSourceCurrent())
        return;
    const Library& library = *document_.library();
    const std::vector<std::size_t> clips = clipsWithLeadIn(library);
    if (clips.empty())
        return leadIns_->clear();
    const SourceClip& first = library.source(clips.front());
    leadIns_->setMessages(
        {clips.size() == 1
             ? tr("%1 stands still until its first key at %2, which makes a loop hitch.")
                   .arg(toQString(first.name), formatDuration(leadInSeconds(first)))
             : tr("%1 clips stand still until their first key, which makes loops hitch.").arg(clips.size())});
}

void DocumentNotices::showShortfalls() {
    QStringList messages;
    bool hasEveryResult = true;
    for (const CodecInfo& info : codecs()) {
        const CodecResult* result = comparison_.result(info.codec).get();
        hasEveryResult = hasEveryResult && result;
        if (!result || !result->compressed.figures.shortfall)
            continue;
        const Rig& rig = comparison_.sampled()->asset().rig;
        const ClipFigures& figures = result->compressed.figures;
        if (const std::optional<std::string> warning = shortfallWarning(rig, figures))
            messages.append(toQString(info.title) + tr(" falls short: ") + toQString(*warning));
        else
            messages.append(toQString(info.title) + tr(" cannot be exported: ") +
                            toQString(describe(rig, *figures.shortfall)));
    }
    shortfall_->setMessages(messages);
    if (hasEveryResult)
        failure_->clear();
}

void DocumentNotices::showResampling() {
    // It is the same for every codec, and the raw one's result comes first.
    const CodecResult* raw = comparison_.result(Codec::Raw).get();
    const std::optional<std::string> warning =
        raw ? resamplingWarning(raw->compressed.figures, document_.settings()) : std::nullopt;
    resampling_->setMessages(warning ? QStringList{tr("In this clip, %1.").arg(toQString(*warning))} : QStringList());
}

} // namespace posepress
