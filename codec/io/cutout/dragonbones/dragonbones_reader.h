#pragma once

#include "codec/io/cutout/rig_reading.h"

/// What the parts of the DragonBones importer share. Only readSkeleton() names the file in its Errors.
namespace posepress::dragonbones {

using cutout::Matrix2;
using rigs::checkCount;
using rigs::narrow;
using rigs::Omissions;
using rigs::radiansPerDegree;
using rigs::readFlag;
using rigs::readNumber;
using rigs::readNumbers;
using rigs::turn;

/// JSON that was made from a .dbbin has whole turns in its angles, and polylines for curves.
enum class Origin : std::uint8_t { Text, Binary };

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
    std::vector<rigs::Page> pages;
    std::map<std::string, Region> regions;
};

struct Placement {
    double x = 0, y = 0, angle = 0, skew = 0, scaleX = 1, scaleY = 1;

    [[nodiscard]] Matrix2 matrix() const;
    bool operator==(const Placement&) const = default;
};

/// A mesh of the armature, with how deform keys reach it.
struct MeshUse {
    /// Which pair of a key moves a weight, and from which space.
    struct Link {
        std::size_t pair = 0;
        Matrix2 toBone = {};
    };

    std::size_t mesh = 0;
    Placement placement = {};
    bool deforms = true;
    std::size_t pairCount = 0;
    std::vector<Link> links = {};
};

/// An armature, with what its animations need to refer to its parts.
struct Reading : rigs::Reading {
    Origin origin = Origin::Text;
    double framesPerSecond = 24;
    /// The armature's bones, in the file's order.
    std::vector<std::size_t> listedBones = {};
    std::map<std::string, std::size_t> constraints = {};
    /// For each slot, what its timelines name by each display index.
    std::vector<std::vector<std::uint16_t>> displays = {};
    /// By skin, slot and name, which of the file's geometries a mesh has.
    std::map<std::tuple<std::string, std::size_t, std::string>, std::size_t> geometries = {};
    /// By geometry and slot.
    std::map<std::pair<std::size_t, std::size_t>, std::vector<MeshUse>> meshUses = {};
};

[[nodiscard]] RigFile readSkeleton(const Json& json, const std::filesystem::path& skeletonFile, Origin origin);
/// The atlases and their images.
void addAtlasFiles(const std::filesystem::path& skeletonFile, std::vector<std::filesystem::path>& files);
/// A .dbbin, with its arrays spelled out as JSON files have them.
[[nodiscard]] Json binaryAsJson(std::span<const std::uint8_t> bytes);

/// The object's "transform".
[[nodiscard]] Placement readPlacement(const JsonObject& object);
[[nodiscard]] runtime::SlotColour readColour(const std::optional<JsonObject>& json, const std::string& slot,
                                             Omissions& omissions);
/// A member that is a word, or its place among `words`.
[[nodiscard]] std::string readWord(const JsonObject& object, const std::string& key,
                                   std::span<const std::string_view> words);
/// A skin without a name is "default".
[[nodiscard]] std::string readSkinName(const JsonObject& object, const std::string& key);
/// The same direction, above minus half a turn and up to half a turn.
[[nodiscard]] double shortestTurn(double radians);

[[nodiscard]] std::uint16_t imageOf(const Reading& reading, std::size_t slot, double displayIndex);
[[nodiscard]] Reading readArmature(const JsonObject& armature, const Atlas& atlas, double framesPerSecond,
                                   Origin origin);
void readSkins(const JsonObject& armature, const Atlas& atlas, Reading& reading);
/// Fills in all of `use` but its placement, and whether it deforms.
void readMesh(const JsonObject& geometry, std::size_t slot, MeshUse& use, Reading& reading);
void readConstraints(const JsonObject& armature, Reading& reading);
[[nodiscard]] cutout::Animation readAnimation(const JsonObject& animation, Reading& reading);
/// The events, sounds and actions of a key. `place` has its frame, bone and slot.
void readEvents(const JsonObject& key, const cutout::Event& place, Reading& reading,
                std::vector<cutout::Event>& events);

} // namespace posepress::dragonbones
