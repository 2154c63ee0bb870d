#pragma once

#include "app/studio/common/asset_workspace.h"

namespace posepress {

class ClipDocument;
class ClipList;

/// For the selected clips, for all, and for each format in the table of outputs. The workspace owns them.
[[nodiscard]] QList<QAction*> makeExportActions(ClipDocument& document, const ClipList& clips,
                                                AssetWorkspace& workspace);

} // namespace posepress
