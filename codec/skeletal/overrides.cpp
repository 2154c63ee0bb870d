#include "codec/skeletal/overrides.h"

#include "codec/clip/error_map.h"

#include <algorithm>

namespace posepress {
namespace {

template <typename Overrides>
auto placeOf(Overrides& overrides, const std::string& bone) {
    return std::lower_bound(overrides.begin(), overrides.end(), bone,
                            [](const BoneOverride& override, const std::string& name) { return override.bone < name; });
}

/// Calls `visit` with each member of an override and the setting that it stands in for.
template <typename Visit>
void forEachSetting(Visit visit) {
    visit(&ClipOverride::codec, &CompressionSettings::codec);
    visit(&ClipOverride::quantizedBits, &CompressionSettings::quantizedBits);
    visit(&ClipOverride::smallestThreeBits, &CompressionSettings::smallestThreeBits);
    visit(&ClipOverride::stillTracks, &CompressionSettings::stillTracks);
    visit(&ClipOverride::toleranceMm, &CompressionSettings::toleranceMm);
    visit(&ClipOverride::shellCm, &CompressionSettings::shellCm);
}

} // namespace

BoneOverride boneOverride(const CompressionSettings& settings, const std::string& bone) {
    const auto place = placeOf(settings.bones, bone);
    return place != settings.bones.end() && place->bone == bone ? *place : BoneOverride{bone};
}

void setBoneOverride(CompressionSettings& settings, BoneOverride override) {
    auto place = placeOf(settings.bones, override.bone);
    if (place != settings.bones.end() && place->bone == override.bone)
        place = settings.bones.erase(place);
    if (!override.isEmpty())
        settings.bones.insert(place, std::move(override));
}

std::vector<double> shellDistancesMetres(const Rig& rig, const CompressionSettings& settings) {
    std::vector<double> distances;
    distances.reserve(rig.bones.size());
    for (const Bone& bone : rig.bones)
        distances.push_back(boneOverride(settings, bone.name).shellCm.value_or(settings.shellCm) / 100);
    return distances;
}

std::vector<double> tolerancesMm(const Rig& rig, const CompressionSettings& settings) {
    std::vector<double> tolerances(rig.bones.size() + rig.morphs.size());
    for (std::size_t row = 0; row < tolerances.size(); ++row)
        tolerances[row] = boneOverride(settings, rowName(rig, row)).toleranceMm.value_or(settings.toleranceMm);
    return tolerances;
}

std::vector<double> limitsMm(const Rig& rig, const CompressionSettings& settings, const MorphedBones& morphedBones) {
    std::vector<double> limits = tolerancesMm(rig, settings);
    for (std::size_t morph = 0; morph < morphedBones.size(); ++morph) {
        for (const std::size_t bone : morphedBones[morph])
            limits[bone] += std::max(0.0, limits[rig.bones.size() + morph] - settings.toleranceMm);
    }
    return limits;
}

CompressionSettings withOverride(CompressionSettings shared, const ClipOverride& override) {
    forEachSetting([&](auto own, auto setting) { shared.*setting = (override.*own).value_or(shared.*setting); });
    for (const BoneOverride& bone : override.bones)
        setBoneOverride(shared, bone);
    return shared;
}

ClipOverride overrideBetween(const CompressionSettings& shared, const CompressionSettings& wanted) {
    ClipOverride override;
    forEachSetting([&](auto own, auto setting) {
        if (wanted.*setting != shared.*setting)
            override.*own = wanted.*setting;
    });
    for (const BoneOverride& bone : wanted.bones) {
        if (bone != boneOverride(shared, bone.bone))
            override.bones.push_back(bone);
    }
    for (const BoneOverride& bone : shared.bones) {
        if (boneOverride(wanted, bone.bone).isEmpty())
            override.bones.insert(placeOf(override.bones, bone.bone), {bone.bone});
    }
    return override;
}

} // namespace posepress
