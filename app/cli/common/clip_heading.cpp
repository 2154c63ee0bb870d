#include "app/cli/common/clip_heading.h"

#include <nlohmann/json.hpp>

namespace posepress::cli {

ClipHeading ClipHeading::of(std::string_view name, const runtime::Clip& clip) {
    return {std::string(name), clip.frameCount(), clip.framesPerSecond(), clip.durationSeconds()};
}

Table ClipHeading::table(const std::vector<Table::Column>& furtherColumns) {
    std::vector<Table::Column> columns{{"Clip", Align::Left}, {"Frames"}, {"FPS"}, {"Seconds"}};
    columns.insert(columns.end(), furtherColumns.begin(), furtherColumns.end());
    return Table(columns);
}

std::vector<std::string> ClipHeading::row(const std::vector<std::string>& furtherCells) const {
    std::vector<std::string> cells{name, std::to_string(frameCount), shortNumber(fps),
                                   withDecimals(durationSeconds, 3)};
    cells.insert(cells.end(), furtherCells.begin(), furtherCells.end());
    return cells;
}

Json ClipHeading::json(const Json& furtherMembers) const {
    Json object{{"name", name}, {"frame_count", frameCount}, {"fps", fps}, {"duration_seconds", durationSeconds}};
    object.update(furtherMembers);
    return object;
}

} // namespace posepress::cli
