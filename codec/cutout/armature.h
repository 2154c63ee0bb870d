#pragma once

#include "codec/cutout/constraints.h"
#include "codec/cutout/timelines.h"

#include <posepress/cutout.h>

#include <map>
#include <optional>
#include <set>

/// A 2D rig as its author thinks of it: animation, bone, property, timeline. It is in pixels with y down, and radians.
namespace posepress::cutout {

using runtime::MarkerKind;
using runtime::Matrix2;
using runtime::noImage;

/// Well above real use. They keep a small file that claims to be huge from exhausting memory or time.
namespace limits {
inline constexpr std::size_t bones = 4096;
inline constexpr std::size_t imageSlots = 4096;
inline constexpr std::size_t images = 65'534;
inline constexpr std::size_t markers = 65'535;
inline constexpr std::size_t skins = 4096;
inline constexpr std::size_t constraints = 1024;
inline constexpr std::size_t meshVertices = 65'535;
/// Weights, and also indices, over all meshes and paths.
inline constexpr std::size_t meshElements = 2'000'000;
/// Deform keys times their meshes' weights, over all animations.
inline constexpr std::size_t deformCells = 16'000'000;
inline constexpr std::size_t animations = 10'000;
inline constexpr std::size_t frames = 1'000'000;
/// Key poses times bones and slots, and also frames times bones, over all animations.
inline constexpr std::size_t cells = 8'000'000;
/// No position, scale or angle in degrees may be larger.
inline constexpr double magnitude = 1e6;
} // namespace limits

/// What a bone's axes take from its parent's.
enum class Inherit : std::uint8_t { ByFlags, OnlyTranslation, NoRotationOrReflection, NoScale, NoScaleOrReflection };

struct Bone {
    std::string name;
    /// An earlier bone.
    std::optional<std::size_t> parent = std::nullopt;
    float x = 0, y = 0, angle = 0, skew = 0, scaleX = 1, scaleY = 1;
    float tipPx = 0;
    bool inheritsTranslation = true, inheritsRotation = true, inheritsScale = true, inheritsReflection = true;
    /// The part of `angle` that is the shear of its x axis, which constraints tell apart from its rotation.
    float shearX = 0;
    Inherit inherit = Inherit::ByFlags;
};

struct Slot {
    std::string name;
    std::size_t bone = 0;
    /// With skins, this and the keys of SlotTimelines are displays.
    std::uint16_t image = noImage;
    runtime::SlotBlend blend = runtime::SlotBlend::Normal;
    runtime::SlotColour colour = {};
    /// Its colour curves give what white becomes, where others give what to multiply by. What they add is the same.
    bool hasTwoTones = false;
};

/// As runtime::CutoutImage.
struct Image {
    std::string name;
    std::size_t slot = 0;
    std::size_t page = 0;
    float x = 0, y = 0, width = 0, height = 0;
    /// For a mesh, from its u and v to the page's pixels.
    Matrix2 toBone = {};
    std::optional<std::size_t> mesh = std::nullopt;
    std::array<std::uint8_t, 4> tint = {255, 255, 255, 255};
};

struct Mesh {
    /// A vertex is the sum, over its weights, of `share` times this point of the bone's space.
    struct Weight {
        std::size_t bone = 0;
        float x = 0, y = 0, share = 1;
    };
    struct Vertex {
        float u = 0, v = 0;
        /// Its weights start where those of the vertex before end. It has at least one.
        std::size_t weightEnd = 0;
    };

    std::vector<Vertex> vertices = {};
    std::vector<Weight> weights = {};
    std::vector<std::uint16_t> indices = {};

    [[nodiscard]] std::span<const Weight> weightsOf(std::size_t vertex) const {
        const std::size_t first = vertex == 0 ? 0 : vertices[vertex - 1].weightEnd;
        return std::span(weights).subspan(first, vertices[vertex].weightEnd - first);
    }
    /// The bone with the largest share.
    [[nodiscard]] std::size_t boneOf(std::size_t vertex) const {
        return std::ranges::max(weightsOf(vertex), {}, &Weight::share).bone;
    }
};

/// A Bézier spline for path constraints. It is not drawn.
struct Spline {
    /// Three vertices for each of at least two knots: the handle before it, itself, and the handle after it.
    Mesh points;
    bool isClosed = false;
    /// Without it, a position goes by `restLengthsPx`, and evenly through each curve's parameter.
    bool hasConstantSpeed = true;
    /// From the start to the end of each curve.
    std::vector<double> restLengthsPx = {};
};

/// Slots name displays, and a skin says what those are.
struct Skin {
    std::string name;
    std::map<std::uint16_t, std::uint16_t> images = {};
    std::map<std::uint16_t, std::size_t> splines = {};
    std::set<std::size_t> constraints = {};
    bool isWorn = false;
};

struct Marker {
    std::string name;
    std::string bone;
    MarkerKind kind = MarkerKind::Attachment;
    double x = 0, y = 0;
    /// From the bone's x axis, or for a tracking marker from the world's.
    double angleDegrees = 0;

    bool operator==(const Marker&) const = default;
};

struct BoneTimelines {
    /// Angle, skew, and what is added to the length from the parent's joint, unless the bone is a root.
    Keys angle;
    Keys scale;
    Keys position;
};

struct SlotTimelines {
    /// Alpha, red, green and blue to multiply by, and then to add, all in levels of 255.
    Keys colour;
    std::vector<Switch<std::uint16_t>> image;
};

/// A bone's own values, whole and not as changes to its rest pose. `Inheritance` steps through values of Inherit.
enum BoneChannel : std::uint8_t { X, Y, Rotation, ScaleX, ScaleY, ShearX, ShearY, Inheritance };

/// What only baking can turn into a pack. Each is by the index of what it moves.
struct Curves {
    std::map<std::size_t, Channels> bones;
    /// In the order of a colour key's values.
    std::map<std::size_t, Channels> colours;
    std::map<std::size_t, Channels> constraints;
    std::map<std::size_t, Deform> meshes, splines;
};

/// As runtime::CutoutEvent.
struct Event {
    std::string name;
    double frame = 0;
    runtime::CutoutEventKind kind = runtime::CutoutEventKind::Frame;
    std::optional<std::size_t> bone = std::nullopt, slot = std::nullopt;
    std::int32_t integer = 0;
    float number = 0;
    std::string text = {}, audio = {};
    float volume = 1, balance = 0;
};

struct Animation {
    std::string name;
    float framesPerSecond = 24;
    double durationFrames = 0;
    /// Zero for ever.
    std::uint16_t playCount = 1;
    std::map<std::size_t, BoneTimelines> bones = {};
    std::map<std::size_t, SlotTimelines> imageSlots = {};
    /// Every slot from back to front, or none for the order at rest.
    std::vector<Switch<std::vector<std::uint16_t>>> drawOrder = {};
    Curves curves = {};
    std::vector<Event> events = {};
};

struct Armature {
    std::string name;
    std::vector<Bone> bones = {};
    /// From back to front.
    std::vector<Slot> imageSlots = {};
    std::vector<Image> images = {};
    std::vector<std::string> pages = {};
    std::vector<Marker> markers = {};
    std::vector<Animation> animations = {};

    std::vector<Mesh> meshes = {};
    std::vector<Spline> splines = {};
    /// In the order in which they work.
    std::vector<Constraint> constraints = {};
    /// None, or the default first, which is always worn.
    std::vector<Skin> skins = {};
    std::size_t displayCount = 0;
    std::set<std::size_t> premultipliedPages = {};
    /// Its motion is not all in timelines that key poses can hold as they are.
    bool hasFreeCurves = false;

    [[nodiscard]] bool needsBaking() const { return hasFreeCurves || !meshes.empty() || !constraints.empty(); }
};

} // namespace posepress::cutout
