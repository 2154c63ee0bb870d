#pragma once

#include "codec/io/cutout/dragonbones_file.h"
#include "codec/io/json_object.h"

#include <numbers>
#include <set>

/// What the parts of the DragonBones importer share. Their Errors do not name the file.
namespace posepress::dragonbones {

inline constexpr double turn = 2 * std::numbers::pi;
inline constexpr double radiansPerDegree = turn / 360;

struct Region {
    std::size_t page = 0;
    double x = 0, y = 0, width = 0, height = 0;
    /// Stored a quarter turn clockwise.
    bool isRotated = false;
    /// The untrimmed picture, from the upright region's top left.
    double frameX = 0, frameY = 0, frameWidth = 0, frameHeight = 0;
    /// The rig's pixels for one of the atlas's.
    double scale = 1;
};

struct Atlas {
    struct Page {
        std::string name;
        std::filesystem::path file;
    };

    std::vector<Page> pages;
    std::map<std::string, Region> regions;
};

/// What is not supported, by kind, so that each kind makes one warning.
class Omissions {
public:
    /// `what` is followed by the names: "meshes are not supported, and are not drawn".
    void add(const std::string& what, const std::string& name);
    [[nodiscard]] std::vector<std::string> warnings(const std::string& prefix) const;

private:
    std::map<std::string, std::set<std::string>> names_;
};

/// An armature, with what its animations need to refer to its parts.
struct Reading {
    cutout::Armature armature;
    double framesPerSecond = 24;
    std::map<std::string, std::size_t> bones = {}, imageSlots = {};
    /// For each slot, the image of each of its displays.
    std::vector<std::vector<std::uint16_t>> displays = {};
    std::vector<std::filesystem::path> pageFiles = {};
    Omissions omissions = {};
    /// Slots in all keys of the draw order, which a few bytes of JSON each can make many.
    std::size_t drawOrderCells = 0;
};

struct Placement {
    double x = 0, y = 0, angle = 0, skew = 0, scaleX = 1, scaleY = 1;
};

/// Throws Error past cutout::limits::magnitude.
[[nodiscard]] double readNumber(const JsonObject& object, const std::string& key, double fallback = 0);
[[nodiscard]] std::vector<double> readNumbers(const JsonObject& object, const std::string& key);
/// Older exporters write 0 and 1.
[[nodiscard]] bool readFlag(const JsonObject& object, const std::string& key, bool fallback);
/// The object's "transform".
[[nodiscard]] Placement readPlacement(const JsonObject& object);
[[nodiscard]] runtime::SlotColour readColour(const std::optional<JsonObject>& json, const std::string& slot,
                                             Omissions& omissions);
/// The same direction, above minus half a turn and up to half a turn.
[[nodiscard]] double shortestTurn(double radians);
void checkCount(std::size_t count, std::size_t limit, const std::string& what);

[[nodiscard]] std::uint16_t imageOf(const Reading& reading, std::size_t slot, double displayIndex);
[[nodiscard]] Reading readArmature(const JsonObject& armature, const Atlas& atlas, double framesPerSecond);
[[nodiscard]] cutout::Animation readAnimation(const JsonObject& animation, Reading& reading);

} // namespace posepress::dragonbones
