#pragma once

#include "codec/io/cutout/rig_file.h"
#include "codec/io/json_object.h"

#include <functional>
#include <numbers>

/// What the importers of 2D rigs share. Their Errors do not name the file.
namespace posepress::rigs {

inline constexpr double turn = 2 * std::numbers::pi;
inline constexpr double radiansPerDegree = turn / 360;

struct Page {
    std::string name;
    std::filesystem::path file;
    bool isPremultiplied = false;
};

/// What is not supported, by kind, so that each kind makes one warning.
class Omissions {
public:
    /// `what` is followed by the names: "surfaces are not supported, and act as plain bones".
    void add(const std::string& what, const std::string& name);
    [[nodiscard]] std::vector<std::string> warnings(const std::string& prefix) const;

private:
    std::map<std::string, std::set<std::string>> names_;
};

/// An armature in the making. What is added through its functions is held to the limits.
struct Reading {
    cutout::Armature armature;
    std::map<std::string, std::size_t> bones = {}, imageSlots = {};
    std::set<std::string> animationNames = {}, markerNames = {};
    std::vector<std::filesystem::path> pageFiles = {};
    Omissions omissions = {};
    /// A few bytes of a file can make many of these.
    std::size_t switchCells = 0, weightCount = 0, indexCount = 0, deformCells = 0;

    /// Sets the image's page.
    std::uint16_t addImage(cutout::Image image, const Page& page);
    std::size_t addMesh(cutout::Mesh mesh);
    void countMesh(const cutout::Mesh& mesh);
    void countDeformKeys(std::size_t keyCount, const cutout::Mesh& mesh);
    /// The first of `count` new displays.
    std::uint16_t addDisplays(std::size_t count);
    /// One of a name that is taken is left out.
    void addMarker(const cutout::Marker& marker);
    /// Throws Error for a name that is taken.
    void addAnimation(cutout::Animation animation);

    /// Slots, each with the place that it moves to. The others fill the gaps in their order. Nothing if the moves do
    /// not take different slots to different places.
    [[nodiscard]] std::optional<std::vector<std::uint16_t>> drawOrderOf(std::span<const std::pair<long, long>> moves);
};

/// An Error from `read` becomes the armature's failure. A rig whose default skin leaves slots bare is given the skin
/// that fills most of them.
[[nodiscard]] ImportedArmature importArmature(const std::filesystem::path& file, const std::string& name,
                                              std::size_t animationCount, const std::function<Reading()>& read);

/// Throws Error past cutout::limits::magnitude.
[[nodiscard]] double readNumber(const JsonObject& object, const std::string& key, double fallback = 0);
[[nodiscard]] std::vector<double> readNumbers(const JsonObject& object, const std::string& key);
/// Older exporters write 0 and 1, or the word in quotes.
[[nodiscard]] bool readFlag(const JsonObject& object, const std::string& key, bool fallback);
/// Nothing unless the number is whole, and from 0 to below `count`.
[[nodiscard]] std::optional<std::size_t> indexBelow(double number, std::size_t count);
/// The object's "triangles".
[[nodiscard]] std::vector<std::uint16_t> readTriangles(const JsonObject& mesh, std::size_t vertexCount);
/// A deform key's "vertices", which start "offset" numbers into a list of `count`. The rest are 0.
[[nodiscard]] std::vector<float> readOffsets(const JsonObject& key, std::size_t count);
void checkCount(std::size_t count, std::size_t limit, const std::string& what);

[[nodiscard]] inline float narrow(double value) {
    return static_cast<float>(value);
}

} // namespace posepress::rigs
