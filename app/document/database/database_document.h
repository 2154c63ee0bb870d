#pragma once

#include "app/document/common/asset_document.h"
#include "codec/pipeline/database/database_pipeline.h"

namespace posepress {

using DatabaseDocument = AssetDocument<DatabasePipeline>;

} // namespace posepress
