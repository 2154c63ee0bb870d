#include "resources/samples/loft.h"
#include "resources/samples/puppet.h"
#include "resources/samples/samples.h"

namespace posepress::samples {
namespace {

constexpr int linkCount = 48;
constexpr double linkLength = 0.035;
constexpr double length = linkCount * linkLength;

enum Morph : std::uint8_t { SwellLow, SwellHigh };

std::string link(int index) {
    return "Link" + std::string(index < 10 ? "0" : "") + std::to_string(index);
}

double radiusAt(double height) {
    const double toTip = 1 - height / length;
    return 0.012 + 0.095 * std::pow(toTip, 1.3) + 0.10 * std::pow(toTip, 18);
}

Rig tentacleRig() {
    Rig rig;
    addBone(rig, link(0), "", {0, 0, 0});
    for (int i = 1; i < linkCount; ++i)
        addBone(rig, link(i), link(i - 1), {0, linkLength, 0});
    addBone(rig, "Lure", link(linkCount - 1), {0, linkLength, 0});
    rig.morphs = {{"SwellLow"}, {"SwellHigh"}};
    return rig;
}

Loft body() {
    Loft loft{.space = link(0),
              .axis = Loft::Axis::Up,
              .sections = {},
              .domes = {0.001, 0.01},
              .firstBone = link(0),
              .handovers = {},
              .ringsPerSection = 1};
    for (int i = 0; i <= linkCount; ++i) {
        const double height = i * linkLength;
        loft.sections.push_back({height, radiusAt(height), radiusAt(height)});
        if (i > 0 && i < linkCount)
            loft.handovers.push_back({link(i), height, linkLength});
    }
    return loft;
}

/// A cup on the inner side of a link, in one of two rows.
Loft sucker(int index) {
    const double radius = radiusAt(index * linkLength);
    const double size = 0.004 + radius * 0.22;
    const double across = radius * (index % 2 == 0 ? 0.36 : -0.36);
    return {
        .space = link(index),
        .axis = Loft::Axis::Forward,
        .sections = {{radius * 0.75, size * 0.8, size * 0.8, 0, across}, {radius + size * 0.4, size, size, 0, across}},
        .domes = {0.001, -size * 0.4},
        .firstBone = link(index),
        .handovers = {},
        .sides = 9,
        .ringsPerSection = 1};
}

Loft lure() {
    return {.space = "Lure",
            .axis = Loft::Axis::Up,
            .sections = {{0.032, 0.035, 0.035}},
            .domes = {0.04, 0.045},
            .firstBone = "Lure",
            .handovers = {}};
}

/// Pushes the skin outwards around one height.
std::vector<MorphOffset> swelling(const Mesh& mesh, double centreHeight) {
    constexpr double halfLength = 0.3;
    std::vector<MorphOffset> offsets;
    for (std::uint32_t i = 0; i < mesh.vertices.size(); ++i) {
        const Vec3& position = mesh.vertices[i].position;
        if (const double amount = 0.7 * ease(halfLength, 0, std::abs(position.y - centreHeight)); amount > 0)
            offsets.push_back({i, toVec3(Vector3d(position.x, 0, position.z) * amount), {}});
    }
    return offsets;
}

Mesh tentacleMesh(const Rig& rig) {
    Mesh mesh = bindToRest(rig);
    addLoft(mesh, rig, body());
    addLoft(mesh, rig, lure());
    for (int i = 5; i < linkCount - 2; ++i)
        addLoft(mesh, rig, sucker(i));
    mesh.morphOffsets = {swelling(mesh, 0.45), swelling(mesh, 0.85)};
    return mesh;
}

/// Waves run up the chain, while `curl` rolls its end up.
void writhe(Puppet& puppet, double turns, double curl) {
    for (int i = 1; i < linkCount; ++i) {
        const double place = static_cast<double>(i) / linkCount;
        const double suppleness = ease(0, 0.15, place) * (0.45 + place);
        const double forward =
            4 * std::sin(tau * (turns - 1.2 * place)) * suppleness + curl * (26 * std::pow(place, 3) - 1.2);
        puppet.turn(link(i), {forward, 0, 4.5 * std::cos(tau * (turns - place)) * suppleness});
    }
}

void blink(Puppet& puppet, bool isLit) {
    const float size = isLit ? 1.5F : 1;
    puppet.bone("Lure").scale = {size, size, size};
}

void sway(Puppet& puppet, double share) {
    writhe(puppet, share, 0.35);
    puppet.weights()[SwellLow] = static_cast<float>(0.2 - 0.2 * std::cos(2 * tau * share));
    blink(puppet, static_cast<int>(share * 8) % 2 == 1);
}

/// It rolls up its catch, and swallows it.
void gulp(Puppet& puppet, double share) {
    const auto pulse = [&](double centre) { return static_cast<float>(ease(0.2, 0, std::abs(share - centre))); };
    writhe(puppet, share, 0.35 + 0.75 * (ease(0.1, 0.35, share) - ease(0.6, 1, share)));
    puppet.weights()[SwellHigh] = pulse(0.52);
    puppet.weights()[SwellLow] = pulse(0.72);
    blink(puppet, share < 0.3 && static_cast<int>(share * 20) % 2 == 1);
}

} // namespace

Sample makeTentacle() {
    const Rig rig = tentacleRig();
    std::vector<Clip> clips{recordLoop(rig, "Sway", 120, sway), recordLoop(rig, "Gulp", 120, gulp)};
    for (Clip& clip : clips)
        clip.steppedTracks = {{Channel::Scale, boneIndex(rig, "Lure")}};
    return {rig, tentacleMesh(rig), clips};
}

} // namespace posepress::samples
