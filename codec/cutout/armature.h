#pragma once

#include <posepress/cutout.h>

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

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
inline constexpr std::size_t animations = 10'000;
inline constexpr std::size_t frames = 1'000'000;
/// Key poses times bones and slots, and also frames times bones, over all animations.
inline constexpr std::size_t cells = 8'000'000;
/// No position, scale or angle in degrees may be larger.
inline constexpr double magnitude = 1e6;
} // namespace limits

struct Bone {
    std::string name;
    /// An earlier bone.
    std::optional<std::size_t> parent = std::nullopt;
    float x = 0, y = 0, angle = 0, skew = 0, scaleX = 1, scaleY = 1;
    float tipPx = 0;
    bool inheritsTranslation = true, inheritsRotation = true, inheritsScale = true, inheritsReflection = true;
};

struct Slot {
    std::string name;
    std::size_t bone = 0;
    std::uint16_t image = noImage;
    runtime::SlotBlend blend = runtime::SlotBlend::Normal;
    runtime::SlotColour colour = {};
};

/// As runtime::CutoutImage.
struct Image {
    std::string name;
    std::size_t slot = 0;
    std::size_t page = 0;
    float x = 0, y = 0, width = 0, height = 0;
    Matrix2 toBone = {};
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

struct CurvePoint {
    double time = 0, blend = 0;
};

/// The way from a key to the next.
struct Easing {
    enum class Kind : std::uint8_t { Step, Linear, Bezier };

    Kind kind = Kind::Linear;
    /// Cubic segments that share their ends, from (0, 0) to (1, 1): 4, 7, 10... points. Time never runs backwards.
    std::vector<CurvePoint> points = {};
};

/// A property uses the first few.
using Values = std::array<float, 8>;

struct Key {
    double frame = 0;
    Values values = {};
    Easing easing = {};
};

/// In order of time. Without keys a property is at rest. It holds before its first and after its last.
using Keys = std::vector<Key>;

struct BoneTimelines {
    /// Angle, skew, and what is added to the length from the parent's joint, unless the bone is a root.
    Keys angle;
    Keys scale;
    Keys position;
};

template <typename Value>
struct Switch {
    double frame = 0;
    Value value = {};
};

struct SlotTimelines {
    /// Alpha, red, green and blue to multiply by, and then to add, all in levels of 255.
    Keys colour;
    std::vector<Switch<std::uint16_t>> image;
};

struct Animation {
    std::string name;
    float framesPerSecond = 24;
    std::uint32_t durationFrames = 0;
    /// Zero for ever.
    std::uint16_t playCount = 1;
    std::map<std::size_t, BoneTimelines> bones = {};
    std::map<std::size_t, SlotTimelines> imageSlots = {};
    /// Every slot from back to front, or none for the order at rest.
    std::vector<Switch<std::vector<std::uint16_t>>> drawOrder = {};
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
};

} // namespace posepress::cutout
