#pragma once

#include "app/document/common/asset_document.h"
#include "codec/pipeline/cutout/cutout_pipeline.h"

#include <QImage>

namespace posepress {

/// A skeleton file, with what the studio needs to draw it.
struct CutoutSource : RigFile {
    /// A page that cannot be read is null, and has a warning.
    std::map<std::filesystem::path, QImage> pages = {};
    std::vector<std::string> warnings = {};
    /// For each armature, a pack of its first animation as the runtime has opened it. Null if it cannot be a prop.
    std::vector<std::shared_ptr<const runtime::CutoutRig>> props = {};

    /// Null if the project names an armature that is not there, or cannot be used.
    [[nodiscard]] const ImportedArmature* armatureOf(const CutoutProject& project) const;
};

struct CutoutKind : CutoutPipeline {
    using Source = CutoutSource;

    static Source load(const Project& project, InputLog& log, const Work& work);
};

using CutoutDocument = AssetDocument<CutoutKind>;

} // namespace posepress
