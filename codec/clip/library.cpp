#include "codec/clip/library.h"

#include "codec/clip/mesh_transfer.h"
#include "codec/clip/resample.h"
#include "codec/core/error.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

namespace posepress {
namespace {

[[noreturn]] void refuseSkeleton(const Asset& asset, const Asset& first, const std::string& difference) {
    throw Error(asset.file + ": its skeleton is not that of " + first.file + " (" + difference +
                "), so the two cannot share a pack");
}

/// For each of `items`, the index of the one with the same name among `wanted`.
template <typename Item>
std::vector<std::size_t> matchByName(const std::vector<Item>& items, const std::vector<Item>& wanted,
                                     const std::string& noun, const Asset& asset, const Asset& first) {
    std::map<std::string_view, std::size_t> unmatched;
    for (std::size_t index = 0; index < wanted.size(); ++index)
        unmatched[wanted[index].name] = index;
    std::vector<std::size_t> matches;
    for (const Item& item : items) {
        const auto match = unmatched.find(item.name);
        if (match == unmatched.end())
            refuseSkeleton(asset, first, "it has an extra " + noun + " '" + item.name + "'");
        matches.push_back(match->second);
        unmatched.erase(match);
    }
    if (!unmatched.empty())
        refuseSkeleton(asset, first, "it lacks the " + noun + " '" + std::string(unmatched.begin()->first) + "'");
    return matches;
}

template <typename Item>
void moveTo(std::vector<Item>& items, const std::vector<std::size_t>& newIndices) {
    std::vector<Item> moved(items.size());
    for (std::size_t index = 0; index < items.size(); ++index)
        moved[newIndices[index]] = std::move(items[index]);
    items = std::move(moved);
}

void adoptOrder(Asset& asset, const Asset& first) {
    const auto newBone = matchByName(asset.rig.bones, first.rig.bones, "bone", asset, first);
    const auto newMorph = matchByName(asset.rig.morphs, first.rig.morphs, "morph target", asset, first);
    for (std::size_t index = 0; index < newBone.size(); ++index) {
        Bone& bone = asset.rig.bones[index];
        if (bone.parent != noParent)
            bone.parent = static_cast<int>(newBone[static_cast<std::size_t>(bone.parent)]);
        if (bone.parent != first.rig.bones[newBone[index]].parent)
            refuseSkeleton(asset, first, "the bone '" + bone.name + "' has another parent");
    }
    for (MorphTarget& morph : asset.rig.morphs)
        morph.bone = newBone[morph.bone];
    for (SkinJoint& joint : asset.mesh.joints)
        joint.bone = newBone[joint.bone];
    for (SourceClip& clip : asset.clips) {
        for (Curve& curve : clip.curves)
            curve.track.target = (curve.track.channel == Channel::Weight ? newMorph : newBone)[curve.track.target];
    }
    moveTo(asset.rig.bones, newBone);
    moveTo(asset.rig.morphs, newMorph);
    moveTo(asset.mesh.morphOffsets, newMorph);
}

} // namespace

Library::Library(std::vector<Asset> assets) : assets_(std::move(assets)) {
    for (std::size_t asset = 0; asset < assets_.size(); ++asset) {
        if (asset > 0)
            adoptOrder(assets_[asset], assets_.front());
        for (std::size_t clip = 0; clip < assets_[asset].clips.size(); ++clip)
            places_.push_back({asset, clip});
    }
    makeClipNamesUnique();
}

void Library::makeClipNamesUnique() {
    std::map<std::string, std::size_t> uses;
    for (std::size_t clip = 0; clip < clipCount(); ++clip)
        ++uses[source(clip).name];
    std::set<std::string> taken;
    for (const auto& [name, count] : uses) {
        if (count == 1)
            taken.insert(name);
    }
    for (const Place& place : places_) {
        std::string& name = assets_[place.asset].clips[place.clip].name;
        if (uses[name] == 1)
            continue;
        const std::string prefixed = std::filesystem::path(assets_[place.asset].file).stem().string() + "/" + name;
        name = prefixed;
        for (int number = 2; !taken.insert(name).second; ++number)
            name = prefixed + "." + std::to_string(number);
    }
}

const SourceClip& Library::source(std::size_t clip) const {
    return assetOf(clip).clips[places_[clip].clip];
}

const Asset& Library::assetOf(std::size_t clip) const {
    return assets_[places_[clip].asset];
}

const Mesh& Library::meshOf(std::size_t clip) const {
    return assetOf(clip).mesh.vertices.empty() ? lentMesh_ : assetOf(clip).mesh;
}

void Library::borrowMesh(const Asset& donor) {
    auto [mesh, missingBones] = transferMesh(donor, assets_.front().rig);
    lentMesh_ = std::move(mesh);
    lentMeshWarnings_.clear();
    if (missingBones.empty())
        return;
    const std::string others =
        missingBones.size() > 1 ? " and " + std::to_string(missingBones.size() - 1) + " more" : "";
    lentMeshWarnings_.push_back(donor.file + ": its mesh is bound to bones that the clips lack ('" +
                                missingBones.front() + "'" + others + "), so those parts follow the bone above");
}

std::vector<std::string> Library::warnings() const {
    std::vector<std::string> all;
    for (const Asset& asset : assets_)
        all.insert(all.end(), asset.warnings.begin(), asset.warnings.end());
    all.insert(all.end(), lentMeshWarnings_.begin(), lentMeshWarnings_.end());
    return all;
}

Clip Library::sample(std::size_t clip, std::optional<double> fps) const {
    try {
        return resample(assetOf(clip).rig, source(clip), fps);
    } catch (const Error& error) {
        throw Error(assetOf(clip).file + ": " + error.what());
    }
}

std::vector<std::size_t> Library::select(std::span<const std::string> names) const {
    std::set<std::string_view> missing(names.begin(), names.end());
    std::vector<std::size_t> selected;
    for (std::size_t clip = 0; clip < clipCount(); ++clip) {
        if (names.empty() || missing.erase(source(clip).name) > 0)
            selected.push_back(clip);
    }
    if (missing.empty())
        return selected;

    constexpr std::size_t mostListed = 8;
    std::string message = assets_.size() == 1 ? assets_.front().file + ": there is" : "the inputs have";
    message += " no clip named '" + std::string(*missing.begin()) + "'";
    for (std::size_t clip = 0; clip < std::min(clipCount(), mostListed); ++clip)
        message += (clip == 0 ? "; the clips are '" : ", '") + source(clip).name + "'";
    if (clipCount() > mostListed)
        message += " and " + std::to_string(clipCount() - mostListed) + " more";
    throw Error(message);
}

} // namespace posepress
