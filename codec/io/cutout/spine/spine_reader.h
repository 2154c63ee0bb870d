#pragma once

#include "codec/io/cutout/rig_reading.h"

/// What the parts of the Spine importer share. Spine has y up and counts degrees anticlockwise, so ys and angles are
/// negated as they are read. Only readSkeleton() names the file in its Errors.
namespace posepress::spine {

using cutout::Matrix2;
using rigs::checkCount;
using rigs::narrow;
using rigs::readFlag;
using rigs::readNumber;
using rigs::readNumbers;

/// From Spine's degrees to the rig's radians.
inline constexpr double angleFactor = -rigs::radiansPerDegree;

struct Region {
    std::size_t page = 0;
    /// The size is that of the trimmed picture, upright.
    double x = 0, y = 0, width = 0, height = 0;
    /// Anticlockwise, as it lies on the page.
    int quarterTurns = 0;
    /// What was trimmed away at the left and the bottom, and the size before.
    double trimLeft = 0, trimBottom = 0, fullWidth = 0, fullHeight = 0;
};

struct Atlas {
    std::vector<rigs::Page> pages;
    std::map<std::string, Region> regions;
};

/// What a slot's timelines call an attachment, whichever skin has it.
struct Placeholder {
    /// A sequence has a display for each of its frames.
    std::uint16_t firstDisplay = 0;
    std::size_t frameCount = 1, restFrame = 0;

    [[nodiscard]] std::uint16_t display(std::size_t frame) const {
        return static_cast<std::uint16_t>(firstDisplay + std::min(frame, frameCount - 1));
    }
};

/// Skin, slot and name.
using AttachmentName = std::tuple<std::string, std::size_t, std::string>;

/// An armature, with what its animations need to refer to its parts.
struct Reading : rigs::Reading {
    /// From 4.0 on, each value has a curve of its own, with handles in seconds and in the value's units.
    bool hasOwnHandles = true;
    double framesPerSecond = 30;
    /// By kind ("ik", "transform" or "path") and name.
    std::map<std::pair<std::string, std::string>, std::size_t> constraints = {};
    /// Those that are only there while a skin that lists them is worn.
    std::set<std::size_t> bonesOfSkins = {};
    /// By slot and name.
    std::map<std::pair<std::size_t, std::string>, Placeholder> placeholders = {};
    std::map<AttachmentName, std::size_t> meshes = {}, splines = {};
    std::map<std::string, cutout::Event> events = {};
};

[[nodiscard]] bool isSkeleton(const Json& json);
[[nodiscard]] RigFile readSkeleton(const Json& json, const std::filesystem::path& skeletonFile);

[[nodiscard]] bool isAtlas(const std::filesystem::path& file);
/// Those in its folder, in order.
[[nodiscard]] std::vector<std::filesystem::path> filesBeside(const std::filesystem::path& file);
/// The one whose name is the longest start of the skeleton's, or else the only one. Empty for none.
[[nodiscard]] std::filesystem::path atlasOf(const std::filesystem::path& skeletonFile);
[[nodiscard]] Atlas parseAtlas(std::string_view text, const std::filesystem::path& folder);
[[nodiscard]] Atlas readAtlas(const std::filesystem::path& file);
/// The atlas and its images.
void addAtlasFiles(const std::filesystem::path& skeletonFile, std::vector<std::filesystem::path>& files);

/// Calls `visit(holder, name)` for each member of an object's object, in the file's order.
void forMembers(const JsonObject& object, const std::string& key,
                const std::function<void(const JsonObject&, const std::string&)>& visit);
/// What a member names. Throws Error if that is not among `known`.
[[nodiscard]] std::size_t readReference(const JsonObject& object, const std::string& key,
                                        const std::map<std::string, std::size_t>& known, std::string_view what);
/// Its place among `words`, which are in lower case. 0 if it is missing.
[[nodiscard]] std::size_t readWord(const JsonObject& object, const std::string& key,
                                   std::span<const std::string_view> words);
[[nodiscard]] cutout::Inherit readInherit(const JsonObject& object, const std::string& key);
/// Red, green, blue and alpha. White if it is missing.
[[nodiscard]] std::array<std::uint8_t, 4> readColour(const JsonObject& object, const std::string& key);
/// The values that the object has, over those of `event`.
[[nodiscard]] cutout::Event readEventValues(const JsonObject& object, cutout::Event event);
void noteDarkTint(const std::array<std::uint8_t, 4>& light, const std::array<std::uint8_t, 4>& dark,
                  const std::string& slot, Reading& reading);

/// From a constraint or a key of one, by the kind's channels.
[[nodiscard]] cutout::Constraint::Values readIkValues(const JsonObject& object);
[[nodiscard]] cutout::Constraint::Values readMixes(const JsonObject& object);

void readConstraints(const JsonObject& root, Reading& reading);
void readSkins(const JsonObject& root, const Atlas& atlas, Reading& reading);
[[nodiscard]] cutout::Animation readAnimation(const std::string& name, const JsonObject& json, Reading& reading);

} // namespace posepress::spine
