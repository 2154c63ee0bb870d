#include "codec/clip/library.h"

#include "codec/clip/additive.h"
#include "codec/clip/match/shared_skeleton.h"
#include "codec/clip/mesh_transfer.h"
#include "codec/clip/resample.h"
#include "codec/clip/seen/body.h"
#include "codec/core/error.h"

#include <algorithm>
#include <filesystem>
#include <map>
#include <mutex>
#include <set>

namespace posepress {
namespace {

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

std::string withFileName(const Asset& asset, const std::string& clipName) {
    return std::filesystem::path(asset.file).stem().string() + "/" + clipName;
}

void makeClipNamesUnique(std::span<Asset> assets) {
    std::map<std::string, std::size_t> uses;
    for (const Asset& asset : assets) {
        for (const SourceClip& clip : asset.clips)
            ++uses[clip.name];
    }
    std::set<std::string> taken;
    for (const auto& [name, count] : uses) {
        if (count == 1)
            taken.insert(name);
    }
    for (Asset& asset : assets) {
        for (SourceClip& clip : asset.clips) {
            if (uses[clip.name] == 1)
                continue;
            const std::string prefixed = withFileName(asset, clip.name);
            clip.name = prefixed;
            for (int number = 2; !taken.insert(clip.name).second; ++number)
                clip.name = prefixed + "." + std::to_string(number);
        }
    }
}

Digest digestOfContent(const Rig& rig, const SourceClip& source) {
    Digest digest;
    for (const Bone& bone : rig.bones) {
        digest.addAll(bone.name);
        digest.add(bone.parent, bone.rest);
    }
    for (const MorphTarget& morph : rig.morphs)
        digest.add(morph.bone, morph.restWeight, morph.reachMetres);
    digest.add(source.durationSeconds, source.fps);
    for (const Curve& curve : source.curves) {
        digest.add(curve.track.channel, curve.track.target, curve.interpolation);
        digest.addAll(curve.timesSeconds);
        digest.addAll(curve.values);
    }
    if (source.additive)
        digest.add(digestOfContent(rig, *source.additive->motion));
    return digest;
}

Digest digestOfMesh(const Mesh& mesh) {
    Digest digest;
    digest.addAll(mesh.vertices);
    for (const SkinJoint& joint : mesh.joints)
        digest.add(joint.bone, joint.inverseBind);
    for (const std::vector<MorphOffset>& offsets : mesh.morphOffsets)
        digest.addAll(offsets);
    for (const auto& [vertex, joint, weight] : mesh.furtherInfluences)
        digest.add(vertex, joint, weight);
    return digest;
}

Library::CharacterFile asCharacterFile(const Asset& asset) {
    return {asset.file, asset.metresPerUnit,
            asset.upOrigin == UnitOrigin::File ? std::nullopt : std::optional(asset.up)};
}

} // namespace

struct Library::LazyBody {
    std::shared_ptr<const Mesh> mesh;
    Digest digest;
    std::once_flag isMade;
    std::shared_ptr<const Body> body;
};

std::string canonicalPath(const std::string& path) {
    std::error_code problem;
    const auto real = std::filesystem::weakly_canonical(std::filesystem::absolute(path, problem), problem);
    return problem ? path : real.string();
}

Library::Library(std::vector<Asset> assets) {
    for (std::size_t asset = 0; asset < assets.size(); ++asset) {
        if (asset > 0)
            adoptOrder(assets[asset], assets.front());
        files_.push_back(canonicalPath(assets[asset].file));
        for (const SourceClip& clip : assets[asset].clips)
            clips_.push_back({asset, clip.name});
    }
    makeClipNamesUnique(assets);
    if (!assets.empty())
        characterFile_ = asCharacterFile(assets.front());
    assets_ = std::make_shared<const std::vector<Asset>>(std::move(assets));
    std::size_t clip = 0;
    for (const Asset& asset : *assets_) {
        for (const SourceClip& source : asset.clips)
            setSource(clip++, {assets_, &source});
    }
    lentMeshes_.assign(assets_->size(), std::make_shared<const Mesh>());
    findBodies();
}

void Library::findBodies() {
    std::map<const Mesh*, Digest> meshDigests;
    bodies_.clear();
    for (const Asset& asset : assets()) {
        const std::shared_ptr<const Mesh>& lent = lentMeshes_[bodies_.size()];
        LazyBody& lazy = *bodies_.emplace_back(std::make_shared<LazyBody>());
        lazy.mesh = asset.mesh.vertices.empty() ? lent : std::shared_ptr<const Mesh>(assets_, &asset.mesh);
        if (!meshDigests.contains(lazy.mesh.get()))
            meshDigests[lazy.mesh.get()] = digestOfMesh(*lazy.mesh);
        lazy.digest = meshDigests[lazy.mesh.get()];
        for (const Bone& bone : asset.rig.bones)
            lazy.digest.add(bone.rest, bone.tip.value_or(Vec3{}));
        for (const Submesh& submesh : lazy.mesh->submeshes) {
            if (ignoredSubmeshes_.contains(submesh.name))
                lazy.digest.add(submesh.firstVertex, submesh.vertexCount);
        }
        // A folder of clips for one character has one body.
        const auto same = std::ranges::find(bodies_, lazy.digest, &LazyBody::digest);
        bodies_.back() = *same;
    }
}

const Mesh& Library::meshOf(std::size_t clip) const {
    return assetOf(clip).mesh.vertices.empty() ? *lentMeshes_[clips_[clip].asset] : assetOf(clip).mesh;
}

void Library::borrowMesh(const Asset& donor) {
    LentMeshes lent = lendMesh(donor, assets());
    lentMeshes_ = std::move(lent.meshes);
    lentMeshWarnings_ = std::move(lent.warnings);
    characterFile_ = asCharacterFile(donor);
    findBodies();
}

std::vector<std::string> Library::warnings() const {
    std::vector<std::string> all;
    for (const Asset& asset : assets())
        all.insert(all.end(), asset.warnings.begin(), asset.warnings.end());
    all.insert(all.end(), lentMeshWarnings_.begin(), lentMeshWarnings_.end());
    for (const std::string& warning : stepWarnings_) {
        if (std::ranges::count(all, warning) == 0)
            all.push_back(warning);
    }
    return all;
}

std::vector<std::size_t> Library::find(const ClipRef& ref) const {
    // Where the file has gone, another has taken its place, and the name must do.
    const bool knowsFile = !ref.file.empty() && std::ranges::count(files_, ref.file) > 0;
    std::vector<std::size_t> found;
    for (std::size_t clip = 0; clip < clipCount(); ++clip) {
        const Entry& entry = clips_[clip];
        if (knowsFile && files_[entry.asset] != ref.file)
            continue;
        if (entry.source->name == ref.name)
            return {clip};
        if (!entry.formerNames.empty() && (std::ranges::count(entry.formerNames, ref.name) > 0 ||
                                           ref.name == withFileName(assetOf(clip), entry.source->name))) {
            found.push_back(clip);
            continue;
        }
        if (ref.name.find(entry.nameInFile) == std::string::npos)
            continue;
        const std::string prefixed = withFileName(assetOf(clip), entry.nameInFile);
        const bool wasNumbered = knowsFile && ref.name.substr(0, ref.name.rfind('.')) == prefixed;
        if (ref.name == entry.nameInFile || ref.name == prefixed || wasNumbered)
            found.push_back(clip);
    }
    return found;
}

std::size_t Library::require(const ClipRef& ref) const {
    const std::vector<std::size_t> found = find(ref);
    if (found.size() == 1)
        return found.front();

    constexpr std::size_t mostListed = 8;
    const std::size_t offered = found.empty() ? clipCount() : found.size();
    std::string message = assets().size() == 1 ? assets().front().file + ": there is" : "the inputs have";
    message += (found.empty() ? " no clip named '" : " more than one clip named '") + ref.name + "'";
    for (std::size_t i = 0; i < std::min(offered, mostListed); ++i)
        message += (i == 0 ? "; the clips are '" : ", '") + source(found.empty() ? i : found[i]).name + "'";
    if (offered > mostListed)
        message += " and " + std::to_string(offered - mostListed) + " more";
    throw Error(message);
}

Clip Library::sample(std::size_t clip) const {
    checkSize({&clip, 1});
    const Rig& rig = assetOf(clip).rig;
    const std::optional<AdditiveReference>& additive = source(clip).additive;
    std::shared_ptr<const SourceClip> stored = clips_[clip].source;
    Clip sampled = namingFile(assetOf(clip).file, [&] {
        if (!additive)
            return resample(rig, *stored, clips_[clip].fps);
        stored = std::make_shared<const SourceClip>(differencesOf(rig, *stored));
        return resample(withNeutralRest(rig), *stored, clips_[clip].fps);
    });
    LazyBody& lazy = *bodies_[clips_[clip].asset];
    std::call_once(lazy.isMade, [&] { lazy.body = std::make_shared<const Body>(rig, lazy.mesh, ignoredSubmeshes_); });
    sampled.origin = {stored, lazy.body, clips_[clip].fps.has_value(), additive ? additive->motion : nullptr};
    return sampled;
}

std::size_t Library::checkSize(std::span<const std::size_t> clips) const {
    SampleAllowance allowance;
    for (const std::size_t clip : clips)
        namingFile(assetOf(clip).file, [&] { allowance.take(assetOf(clip).rig, source(clip), clips_[clip].fps); });
    return allowance.largestClipKeys();
}

Digest Library::digestOf(std::size_t clip) const {
    Digest digest = clips_[clip].content;
    digest.add(clips_[clip].fps.value_or(0), bodies_[clips_[clip].asset]->digest);
    return digest;
}

std::vector<std::size_t> Library::packedClips() const {
    std::vector<std::size_t> packed;
    for (std::size_t clip = 0; clip < clipCount(); ++clip) {
        if (clips_[clip].isPacked)
            packed.push_back(clip);
    }
    return packed;
}

void Library::setSource(std::size_t clip, std::shared_ptr<const SourceClip> source) {
    clips_[clip].content = digestOfContent(assetOf(clip).rig, *source);
    if (clips_[clip].source && clips_[clip].source->name != source->name)
        clips_[clip].formerNames.push_back(clips_[clip].source->name);
    clips_[clip].source = std::move(source);
}

void Library::addClip(std::size_t madeFrom, std::shared_ptr<const SourceClip> source) {
    clips_.push_back({clips_[madeFrom].asset, source->name});
    setSource(clips_.size() - 1, std::move(source));
}

void Library::changeRigs(const std::function<void(Rig&, Mesh&)>& change) {
    std::map<std::shared_ptr<const Mesh>, std::shared_ptr<Mesh>> changedMeshes;
    for (std::size_t asset = 0; asset < lentMeshes_.size(); ++asset) {
        std::shared_ptr<Mesh>& lent = changedMeshes[lentMeshes_[asset]];
        if (!lent) {
            Rig rig = assets()[asset].rig;
            lent = std::make_shared<Mesh>(*lentMeshes_[asset]);
            change(rig, *lent);
        }
        lentMeshes_[asset] = lent;
    }
    std::vector<Asset> changed = assets();
    for (Asset& asset : changed) {
        change(asset.rig, asset.mesh);
        // They number the bones as before.
        for (SourceClip& clip : asset.clips)
            clip.curves = std::vector<Curve>();
    }
    assets_ = std::make_shared<const std::vector<Asset>>(std::move(changed));
    findBodies();
}

void Library::ignoreSubmeshes(SubmeshNames names) {
    ignoredSubmeshes_ = std::move(names);
    findBodies();
}

bool Library::isFormerName(const std::string& name) const {
    return std::ranges::any_of(clips_,
                               [&](const Entry& entry) { return std::ranges::count(entry.formerNames, name) > 0; });
}

} // namespace posepress
