#pragma once

#include "codec/cutout/armature.h"

namespace posepress::testing {

/// Plays a rig the way that it was authored: each bone searches its own timelines and builds its own matrix. It shares
/// no code with the converter or the runtime, and is what their motion and speed are held against.
class TimelineSampler {
public:
    struct Pose {
        std::vector<runtime::Matrix2> bones;
        std::vector<std::uint16_t> images, drawOrder;
        /// In the order of a colour key's values.
        std::vector<cutout::Values> colours;
        /// The angle of each bone in the world, for children that do not take its whole matrix.
        std::vector<float> angles;
        std::vector<float> scalesX;
    };

    explicit TimelineSampler(const cutout::Armature& armature);

    [[nodiscard]] Pose makePose() const;
    void sample(std::size_t index, float frame, Pose& pose) const;

    /// Of the timelines, their keys and their curves.
    [[nodiscard]] std::size_t animationBytes() const;

private:
    template <std::size_t Count>
    struct Key {
        float frame;
        std::array<float, Count> values;
        cutout::Easing::Kind kind;
        std::uint16_t pointCount;
        std::uint32_t firstPoint;
    };
    struct BoneKeys {
        std::vector<Key<3>> angle;
        std::vector<Key<2>> scale, position;
    };
    struct SlotKeys {
        std::vector<Key<8>> colour;
        std::vector<std::pair<float, std::uint16_t>> image;
    };
    struct Animation {
        std::vector<BoneKeys> bones;
        std::vector<SlotKeys> imageSlots;
        std::vector<std::pair<float, std::vector<std::uint16_t>>> drawOrder;
    };

    template <std::size_t Count>
    std::vector<Key<Count>> compact(const cutout::Keys& keys);
    template <std::size_t Count>
    std::array<float, Count> valuesAt(const std::vector<Key<Count>>& keys, float frame,
                                      const std::array<float, Count>& rest) const;
    [[nodiscard]] float ease(std::size_t firstPoint, std::size_t pointCount, float time) const;
    void placeBone(std::size_t index, const BoneKeys& keys, float frame, Pose& pose) const;

    std::vector<cutout::Bone> bones_;
    std::vector<bool> isAngleNeeded_;
    std::vector<cutout::Values> restColours_;
    std::vector<std::uint16_t> restImages_;
    std::vector<Animation> animations_;
    std::vector<std::array<float, 2>> points_;
};

} // namespace posepress::testing
