#include "app/studio/clips/clip_status.h"

#include "app/document/clips/budget_fitter.h"
#include "app/document/clips/source_watcher.h"
#include "app/document/clips/results.h"
#include "app/studio/clips/project/project_panels.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/common/workspace.h"
#include "widgets/text.h"

namespace posepress {
namespace {

QString tr(const char* text) {
    return Workspace::tr(text);
}

} // namespace

QStringList describeClip(const SampledClip& sampled) {
    const Clip& clip = sampled.clip;
    QStringList facts{fileNameOf(sampled.asset().file), toQString(clip.name),
                      formatCount(clip.frameCount, tr("frame"), tr("frames")),
                      formatCount(clip.boneCount, tr("bone"), tr("bones"))};
    if (clip.morphCount > 0)
        facts.append(formatCount(clip.morphCount, tr("morph target"), tr("morph targets")));
    const std::size_t triangleCount = sampled.choice.library->meshOf(sampled.choice.index).indices.size() / 3;
    facts.append(triangleCount > 0 ? formatCount(triangleCount, tr("triangle"), tr("triangles")) : tr("no mesh"));
    return facts;
}

void announceOutcomes(Workspace& workspace, const ClipDocument& document, const ProjectPanels& project) {
    QObject::connect(&document, &ClipDocument::exported, &workspace, [&workspace](const ExportReport& report) {
        emit workspace.announced(tr("Exported %1 to %2 (%3, max error %4), with the settings in %5")
                                     .arg(formatCount(report.clipCount, tr("clip"), tr("clips")),
                                          fileNameOf(report.packFile), formatBytes(report.packBytes),
                                          formatMm(report.maxErrorMm), fileNameOf(report.settingsFile)));
    });
    QObject::connect(&document, &ClipDocument::fileExported, &workspace,
                     [&workspace](const std::filesystem::path& file) {
                         emit workspace.announced(tr("Exported %1").arg(fileNameOf(file)));
                     });
    QObject::connect(&project.fitter(), &BudgetFitter::finished, &workspace,
                     [&workspace](Budget budget, const BudgetFit& fit) {
                         if (!fit.fits)
                             return;
                         emit workspace.announced(
                             tr("Fitted into %1: it takes %2, with a max error of %3")
                                 .arg(formatBytes(budget.bytes), formatBytes(fit.bytes), formatMm(fit.maxErrorMm)));
                     });
    QObject::connect(&project.watcher(), &SourceWatcher::reloaded, &workspace,
                     [&workspace](const std::filesystem::path& file) {
                         emit workspace.announced(tr("Reloaded %1").arg(fileNameOf(file)));
                     });
}

} // namespace posepress
