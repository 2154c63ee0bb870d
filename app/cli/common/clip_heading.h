#pragma once

#include "app/cli/common/table.h"
#include "codec/io/json.h"

#include <posepress/clip.h>

namespace posepress::cli {

/// What every report says about a clip first, in the same columns and under the same keys.
struct ClipHeading {
    std::string name;
    std::size_t frameCount = 0;
    double fps = 0;
    double durationSeconds = 0;

    [[nodiscard]] static ClipHeading of(std::string_view name, const runtime::Clip& clip);

    [[nodiscard]] static Table table(const std::vector<Table::Column>& furtherColumns);
    [[nodiscard]] std::vector<std::string> row(const std::vector<std::string>& furtherCells) const;
    [[nodiscard]] Json json(const Json& furtherMembers) const;
};

} // namespace posepress::cli
