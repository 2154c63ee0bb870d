#pragma once

#include <QStringList>

namespace posepress {

class ClipDocument;
class ProjectPanels;
class Workspace;
struct SampledClip;

/// What the status bar says about the clip that is shown.
[[nodiscard]] QStringList describeClip(const SampledClip& sampled);

/// Has the workspace announce exports, fitted budgets and reloaded files.
void announceOutcomes(Workspace& workspace, const ClipDocument& document, const ProjectPanels& project);

} // namespace posepress
