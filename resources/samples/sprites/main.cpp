#include "codec/io/json.h"
#include "codec/io/output_set.h"
#include "codec/io/sprites/image_file.h"
#include "resources/samples/sprites/knight.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace {

using namespace posepress;
using namespace posepress::sprites;

Json rectJson(const Rect& rect) {
    return {{"x", rect.left}, {"y", rect.top}, {"w", rect.width()}, {"h", rect.height()}};
}

/// A grid sheet, and the JSON that Aseprite would write for it.
void writeSheet(const SpriteSet& set, const std::filesystem::path& folder) {
    constexpr int columns = 30;
    const Frame& first = set.frames.front();
    const Size cell = first.image.size();
    const auto count = static_cast<int>(set.frames.size());
    Image sheet({columns * cell.width, (count + columns - 1) / columns * cell.height});
    Json frames = Json::array();
    for (const Frame& frame : set.frames) {
        const auto index = static_cast<int>(frames.size());
        const Rect place = Rect::at(index % columns * cell.width, index / columns * cell.height, cell);
        sheet.paste(frame.image, place.left, place.top);
        frames.push_back(
            {{"filename", frame.name}, {"frame", rectJson(place)}, {"duration", frame.durationMicroseconds / 1000}});
    }
    Json tags = Json::array();
    for (const Animation& animation : set.animations)
        tags.push_back({{"name", animation.name},
                        {"from", animation.frames.front()},
                        {"to", animation.frames.back()},
                        {"direction", directionNames()[static_cast<std::size_t>(animation.direction)]}});
    const Json key{{"frame", 0},
                   {"bounds", rectJson(first.image.rect())},
                   {"pivot", {{"x", first.pivot.x}, {"y", first.pivot.y}}}};
    const Json meta{{"image", "knight.png"},
                    {"size", {{"w", sheet.width()}, {"h", sheet.height()}}},
                    {"frameTags", tags},
                    {"slices", Json::array({{{"name", "feet"}, {"keys", Json::array({key})}}})}};
    writeFile(folder / "knight.png", encodePng(sheet));
    writeFile(folder / "knight.json", asBytes(Json{{"frames", frames}, {"meta", meta}}.dump(1)));
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: posepress_make_sprite_sample FOLDER\n";
        return 2;
    }
    try {
        std::filesystem::create_directories(argv[1]);
        writeSheet(samples::makeKnight(), argv[1]);
        return 0;
    } catch (const std::exception& error) {
        std::cerr << "error: " << error.what() << '\n';
        return 1;
    }
}
