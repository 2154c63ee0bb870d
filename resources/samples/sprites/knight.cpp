#include "resources/samples/sprites/knight.h"

#include <array>
#include <cmath>
#include <numbers>

namespace posepress::samples {
namespace {

using namespace sprites;

constexpr Size frameSize{128, 256};
constexpr Point ground{56, 244};
constexpr float turn = 2 * std::numbers::pi_v<float>;

struct Material {
    std::array<float, 3> colour;
    float gloss;
};

constexpr Material steel{{170, 182, 200}, 110};
constexpr Material darkSteel{{104, 114, 134}, 60};
constexpr Material blade{{222, 230, 240}, 120};
constexpr Material gold{{226, 176, 62}, 100};
constexpr Material cloth{{44, 92, 178}, 8};
constexpr Material crimson{{196, 48, 56}, 12};
constexpr Material leather{{112, 74, 46}, 16};
constexpr Material shadow{{22, 24, 34}, 0};

/// From a point, at an angle in turns: 0 is down, and a quarter is forward.
Point toward(Point from, float turns, float length) {
    return {from.x + length * std::sin(turns * turn), from.y + length * std::cos(turns * turn)};
}

Point moved(Point from, float x, float y) {
    return {from.x + x, from.y + y};
}

class Canvas {
public:
    explicit Canvas(int variant) : tint_(static_cast<float>(3 * variant)) {}

    /// A lit, tapering rod with round ends and a soft, dark edge.
    void rod(Point a, Point b, float radiusA, float radiusB, const Material& material) {
        const float reach = std::max(radiusA, radiusB) + 1;
        const auto whole = [](float value) { return static_cast<int>(value); };
        const Rect area = Rect{whole(std::min(a.x, b.x) - reach), whole(std::min(a.y, b.y) - reach),
                               whole(std::max(a.x, b.x) + reach) + 1, whole(std::max(a.y, b.y) + reach) + 1}
                              .within(image_.rect());
        const Point along{b.x - a.x, b.y - a.y};
        const float lengthSquared = std::max(along.x * along.x + along.y * along.y, 1e-6F);
        for (int y = area.top; y < area.bottom; ++y) {
            for (int x = area.left; x < area.right; ++x) {
                const Point from{static_cast<float>(x) + 0.5F - a.x, static_cast<float>(y) + 0.5F - a.y};
                const float share = std::clamp((from.x * along.x + from.y * along.y) / lengthSquared, 0.0F, 1.0F);
                const float radius = std::lerp(radiusA, radiusB, share);
                const Point out{(from.x - share * along.x) / radius, (from.y - share * along.y) / radius};
                const float depth = radius * (1 - std::sqrt(out.x * out.x + out.y * out.y));
                if (depth > -0.5F)
                    shade(image_.row(y)[x], out, depth, material);
            }
        }
    }

    void ball(Point centre, float radius, const Material& material) { rod(centre, centre, radius, radius, material); }
    Image take() && { return std::move(image_); }

private:
    void shade(Pixel& pixel, Point normal, float depth, const Material& material) const {
        const float facing = std::sqrt(std::max(0.0F, 1 - normal.x * normal.x - normal.y * normal.y));
        const float light = std::max(0.0F, 0.4F * normal.x - 0.55F * normal.y + 0.73F * facing);
        const float fourth = light * light * light * light;
        const float outline = std::clamp(0.35F + 0.55F * depth, 0.35F, 1.0F);
        const float cover = std::min(1.0F, depth + 0.5F);
        const float under = static_cast<float>(alphaOf(pixel)) / 255 * (1 - cover);
        const auto mixed = [&](int channel) {
            const float lit = material.colour[static_cast<std::size_t>(channel)] * (0.45F + 0.6F * light) +
                              material.gloss * fourth * fourth * fourth + tint_;
            const float sum =
                std::min(lit * outline, 255.0F) * cover + static_cast<float>(channelOf(pixel, channel)) * under;
            return static_cast<unsigned>(std::lround(sum / (cover + under)));
        };
        if (const auto alpha = static_cast<unsigned>(std::lround(255 * (cover + under))); alpha > 0)
            pixel = makePixel(mixed(0), mixed(1), mixed(2), alpha);
    }

    Image image_{frameSize};
    float tint_;
};

/// Angles are in turns.
struct Pose {
    /// Of the walk's cycle, and how much of a stride there is.
    float gait = 0;
    float stride = 0;
    float lean = 0;
    float breath = 0;
    float swordArm = 0.03F;
    float swordElbow = 0.2F;
    float swordWrist = 0.22F;
    float shieldArm = 0;
    float plume = 0;
};

void drawLeg(Canvas& canvas, Point hip, float phase, float stride, const Material& armour) {
    const float swing = stride * 0.065F * std::sin(phase * turn);
    const float bend = stride * 0.13F * std::pow(std::max(0.0F, std::cos((phase + 0.06F) * turn)), 2.0F);
    const Point knee = toward(hip, swing + 0.4F * bend, 37);
    const Point ankle = toward(knee, swing - 0.7F * bend, 37);
    canvas.rod(ankle, toward(ankle, 0.23F + swing - 0.6F * bend, 13), 6, 4, armour);
    canvas.rod(knee, ankle, 7.5F, 5.5F, armour);
    canvas.rod(hip, knee, 10, 7, darkSteel);
    canvas.ball(moved(knee, 1.5F, 0), 6.5F, armour);
}

void drawHead(Canvas& canvas, Point neck, const Pose& pose) {
    const float up = 0.5F - 1.4F * pose.lean;
    const Point head = toward(neck, up, 15);
    Point feather = toward(head, up, 16);
    for (int link = 0; link < 5; ++link) {
        const auto place = static_cast<float>(link);
        const float sway = 0.012F * place * std::sin((pose.plume - 0.12F * place) * turn);
        const Point next = toward(feather, up + 0.07F + 0.085F * place + sway, 8);
        canvas.rod(feather, next, 5.5F - 0.6F * place, 4.9F - 0.6F * place, crimson);
        feather = next;
    }
    canvas.rod(toward(head, up, -4), toward(head, up, 4), 13, 13, steel);
    canvas.rod(toward(head, up - 0.25F, 1), toward(head, up - 0.25F, 11), 2, 2, shadow);
    canvas.ball(toward(head, up - 0.25F, -5), 2.5F, gold);
}

void drawSwordArm(Canvas& canvas, Point shoulder, const Pose& pose) {
    const Point elbow = toward(shoulder, pose.swordArm, 22);
    const Point hand = toward(elbow, pose.swordArm + pose.swordElbow, 19);
    const float aim = pose.swordArm + pose.swordElbow + pose.swordWrist;
    const Point guard = toward(hand, aim, 7);
    canvas.rod(shoulder, elbow, 7, 6, darkSteel);
    canvas.rod(elbow, hand, 6, 5, steel);
    canvas.rod(guard, toward(guard, aim, 44), 3.6F, 1.2F, blade);
    canvas.rod(toward(guard, aim + 0.25F, 8), toward(guard, aim - 0.25F, 8), 2.2F, 2.2F, gold);
    canvas.ball(toward(hand, aim, -8), 3, gold);
    canvas.ball(hand, 5.5F, leather);
    canvas.ball(shoulder, 10.5F, steel);
}

Image draw(const Pose& pose, int variant) {
    Canvas canvas(variant);
    const Point hip = moved(ground, 0, -81 + pose.stride * 2 * (1 - std::cos(2 * pose.gait * turn)));
    const Point chest = toward(hip, 0.5F - pose.lean, 38 + pose.breath);
    const Point hand = toward(moved(chest, 8, -4), 0.13F + pose.shieldArm, 24);
    canvas.rod(moved(chest, 8, -4), hand, 7, 5, darkSteel);
    canvas.rod(moved(hand, 2, -8), moved(hand, 2, 18), 16, 8, gold);
    canvas.rod(moved(hand, 2, -8), moved(hand, 2, 18), 13, 5, crimson);
    drawLeg(canvas, moved(hip, 7 - 4 * pose.stride, 0), pose.gait + 0.5F, pose.stride, darkSteel);
    drawLeg(canvas, moved(hip, -7 + 4 * pose.stride, 0), pose.gait, pose.stride, steel);
    canvas.rod(moved(hip, 0, -8), moved(hip, 0, 4), 15, 18, cloth);
    canvas.rod(moved(hip, 0, -14), chest, 14, 19, cloth);
    canvas.rod(moved(hip, -13, -9), moved(hip, 13, -9), 3.5F, 3.5F, leather);
    canvas.ball(moved(hip, 8, -9), 4, gold);
    drawHead(canvas, toward(chest, 0.5F - pose.lean, 13), pose);
    drawSwordArm(canvas, moved(chest, -9, -5), pose);
    return std::move(canvas).take();
}

/// Rises from 0 to 1 between two times.
float ease(float time, float start, float end) {
    const float share = std::clamp((time - start) / (end - start), 0.0F, 1.0F);
    return share * share * (3 - 2 * share);
}

struct Motion {
    const char* name;
    std::uint32_t frameCount;
    Direction direction;
    Pose (*at)(float time);
};

constexpr Motion motions[] = {
    {"idle", 90, Direction::Forward, [](float t) { return Pose{.plume = t}; }},
    {"walk", 30, Direction::Forward,
     [](float t) {
         return Pose{
             .gait = t, .stride = 1, .lean = 0.008F, .swordArm = 0.03F - 0.03F * std::sin(t * turn), .plume = 2 * t};
     }},
    {"attack", 40, Direction::Forward,
     [](float t) {
         const float raised = ease(t, 0, 0.35F) - ease(t, 0.42F, 0.58F);
         const float struck = ease(t, 0.42F, 0.58F) - ease(t, 0.7F, 1);
         return Pose{.lean = 0.012F * struck - 0.01F * raised,
                     .swordArm = 0.03F + 0.3F * raised - 0.1F * struck,
                     .swordElbow = 0.2F - 0.06F * raised,
                     .swordWrist = 0.22F - 0.05F * raised - 0.16F * struck,
                     .plume = t};
     }},
    {"guard", 40, Direction::Forward,
     [](float t) { return Pose{.shieldArm = 0.17F * (ease(t, 0, 0.3F) - ease(t, 0.7F, 1))}; }},
    {"cheer", 60, Direction::Forward,
     [](float t) {
         const float raised = ease(t, 0, 0.25F) - ease(t, 0.75F, 1);
         return Pose{.swordArm = 0.03F + 0.3F * raised,
                     .swordElbow = 0.2F - 0.08F * raised,
                     .swordWrist = 0.22F - raised * (0.19F + 0.04F * std::sin(4 * t * turn))};
     }},
    {"bow", 40, Direction::PingPong,
     [](float t) { return Pose{.lean = 0.06F * ease(t, 0, 0.8F), .breath = -2 * ease(t, 0, 0.8F)}; }},
};

} // namespace

SpriteSet makeKnight(int variant) {
    SpriteSet set;
    for (const Motion& motion : motions) {
        Animation& animation = set.animations.emplace_back(Animation{motion.name, {}, motion.direction});
        for (std::uint32_t index = 0; index < motion.frameCount; ++index) {
            animation.frames.push_back(static_cast<std::uint32_t>(set.frames.size()));
            const Pose pose = motion.at(static_cast<float>(index) / static_cast<float>(motion.frameCount));
            set.frames.push_back({draw(pose, variant), animation.name + " " + std::to_string(index), 33'000, ground});
        }
    }
    return set;
}

} // namespace posepress::samples
