#include "tests/codec/cutout/generated_armatures.h"

#include <functional>
#include <numeric>
#include <random>

namespace posepress::testing {
namespace {

using namespace cutout;

class Maker {
public:
    explicit Maker(unsigned seed) : random_(seed) {}

    Armature make(std::size_t boneCount, std::size_t animationCount) {
        Armature rig{.name = "random", .pages = {"page.png"}};
        for (std::size_t index = 0; index < boneCount; ++index)
            addBone(rig, index);
        rig.markers = {{"grip", rig.bones.back().name, MarkerKind::Attachment, 12, -4, 30},
                       {"label", rig.bones.back().name, MarkerKind::Tracking, 0, -20, 90}};
        for (std::size_t index = 0; index < animationCount; ++index)
            rig.animations.push_back(makeAnimation(rig, "move" + std::to_string(index)));
        return rig;
    }

private:
    std::size_t below(std::size_t count) { return random_() % count; }
    bool oneIn(std::size_t count) { return below(count) == 0; }
    float within(float low, float high) { return low + (high - low) * static_cast<float>(below(4096)) / 4095; }

    void addBone(Armature& rig, std::size_t index) {
        rig.bones.push_back(
            {"bone" + std::to_string(index), index == 0 || oneIn(12) ? std::nullopt : std::optional(below(index)),
             within(5, 60), within(-30, 30), within(-3, 3), oneIn(3) ? within(-0.5, 0.5) : 0, within(0.8F, 1.2F),
             oneIn(6) ? -1 : within(0.8F, 1.2F), within(0, 50), !oneIn(8), !oneIn(4), !oneIn(2), !oneIn(3)});
        if (index % 3 == 2)
            return;
        rig.imageSlots.push_back(
            {"slot" + std::to_string(index), index, static_cast<std::uint16_t>(rig.images.size())});
        for (const char* name : {"front", "back"})
            rig.images.push_back(
                {name, rig.imageSlots.size() - 1, 0, 0, 0, within(10, 90), within(10, 40), {1, 0, 0, 1, -5, -9}});
    }

    Easing makeEasing() {
        const auto handle = [this](float from, float to) { return CurvePoint{within(from, to), within(-0.6F, 1.6F)}; };
        switch (below(6)) {
        case 0:
            return {Easing::Kind::Step};
        case 1:
            return {Easing::Kind::Bezier, {{0, 0}, {0.4, 0}, {0.6, 1}, {1, 1}}};
        case 2:
            return {Easing::Kind::Bezier, {{0, 0}, handle(0.1F, 0.9F), handle(0.1F, 0.9F), {1, 1}}};
        case 3:
            // The first segment comes back to where it began.
            return {Easing::Kind::Bezier,
                    {{0, 0}, {0.1, 0.5}, {0.3, 0.5}, {0.4, 0}, handle(0.5F, 0.9F), handle(0.5F, 0.9F), {1, 1}}};
        default:
            return {};
        }
    }

    Keys makeKeys(std::uint32_t durationFrames, const std::function<Values()>& makeValues) {
        Keys keys;
        for (std::size_t frame = oneIn(8) ? 2 : 0; keys.empty() || keys.back().frame < durationFrames;
             frame += 1 + below(12)) {
            keys.push_back({static_cast<double>(frame), makeValues(), makeEasing()});
            if (oneIn(10))
                break;
        }
        return keys;
    }

    void addBoneKeys(const Bone& rest, std::uint32_t frames, bool mayTranslate, BoneTimelines& keys) {
        const bool stretches = !mayTranslate && rest.parent && oneIn(2);
        const float reach = oneIn(8) ? 9 : 0.8F;
        keys.angle = makeKeys(frames, [&] {
            return Values{rest.angle + within(-reach, reach), rest.skew + (oneIn(4) ? within(-0.3F, 0.3F) : 0),
                          stretches ? within(0, 20) : 0};
        });
        if (const bool flips = oneIn(4); oneIn(2))
            keys.scale = makeKeys(frames, [&] {
                return Values{rest.scaleX * within(0.6F, 1.4F) * (flips && oneIn(2) ? -1.0F : 1.0F),
                              rest.scaleY * within(0.6F, 1.4F)};
            });
        if (mayTranslate)
            keys.position = makeKeys(frames, [&] { return Values{rest.x + within(-40, 40), rest.y + within(-9, 9)}; });
    }

    Animation makeAnimation(const Armature& rig, const std::string& name) {
        const auto frames = static_cast<std::uint32_t>(10 + below(20));
        Animation animation{name, 24, static_cast<double>(frames), static_cast<std::uint16_t>(below(2))};
        for (std::size_t bone = 0; bone < rig.bones.size(); ++bone)
            if (!oneIn(6))
                addBoneKeys(rig.bones[bone], frames, bone % 3 == 0, animation.bones[bone]);
        for (std::size_t slot = 0; slot < rig.imageSlots.size(); slot += 1 + below(3)) {
            const auto level = [this](std::size_t count) { return static_cast<float>(below(count)); };
            if (oneIn(2))
                animation.imageSlots[slot].colour =
                    makeKeys(frames, [&] { return Values{level(256), 255, level(256), 255, 0, level(511) - 255}; });
            animation.imageSlots[slot].image = {{2, static_cast<std::uint16_t>(2 * slot + 1)},
                                                {5.0 + level(4), noImage}};
        }
        std::vector<std::uint16_t> reversed(rig.imageSlots.size());
        std::iota(reversed.rbegin(), reversed.rend(), std::uint16_t{0});
        animation.drawOrder = {{3, reversed}, {7, {}}};
        return animation;
    }

    std::mt19937 random_;
};

} // namespace

Armature randomRig(unsigned seed, std::size_t boneCount, std::size_t animationCount) {
    return Maker(seed).make(boneCount, animationCount);
}

Armature turningArm(const Keys& keys) {
    Animation turn{"turn", 10, keys.back().frame};
    turn.bones[0].angle = keys;
    return {.name = "arm", .bones = {{.name = "arm", .tipPx = 100}}, .animations = {turn}};
}

} // namespace posepress::testing
