#pragma once

#include "app/cli/common/options.h"
#include "codec/database/rivals.h"

namespace posepress::cli {

struct DatabaseOutcome {
    const database::MotionSource& source;
    const database::CompressedDatabase& result;
    /// Empty unless methods were compared. The database's own is the first.
    std::span<const database::MethodPoint> points;
    std::span<const std::string> warnings;
    std::filesystem::path output;
};

void printDatabase(const DatabaseOutcome& outcome, OutputFormat format);

} // namespace posepress::cli
