#include "codec/io/gltf/gltf_reader.h"

#include "codec/io/files.h"
#include "codec/io/gltf/gltf_accessor.h"
#include "codec/io/gltf/gltf_document.h"
#include "codec/io/gltf/gltf_primitive.h"
#include "codec/io/scene/depth_first.h"
#include "codec/io/scene/selection.h"
#include "codec/io/scene/space.h"
#include "codec/io/text.h"

#include <algorithm>
#include <bit>

namespace posepress {
namespace {

/// What a part, a morph or a curve counts as against the limit on numbers, besides those that it holds.
constexpr std::size_t numbersPerItem = 32;

Interpolation interpolationOf(const tinygltf::AnimationSampler& sampler) {
    if (sampler.interpolation == "LINEAR")
        return Interpolation::Linear;
    if (sampler.interpolation == "STEP")
        return Interpolation::Step;
    if (sampler.interpolation == "CUBICSPLINE")
        return Interpolation::Cubic;
    throw Error("the interpolation " + inQuotes(sampler.interpolation) + " is unknown");
}

std::optional<Channel> channelOf(const std::string& path) {
    static const std::map<std::string, Channel> channels{{"rotation", Channel::Rotation},
                                                         {"translation", Channel::Translation},
                                                         {"scale", Channel::Scale},
                                                         {"weights", Channel::Weight}};
    const auto found = channels.find(path);
    return found == channels.end() ? std::nullopt : std::optional(found->second);
}

/// A property of a node as a struct of floats, or `fallback` where the node leaves it out.
template <typename Floats>
Floats nodeProperty(const tinygltf::Node& node, const std::vector<double>& numbers, const Floats& fallback) {
    std::array<float, sizeof(Floats) / sizeof(float)> floats{};
    if (numbers.empty())
        return fallback;
    if (numbers.size() != floats.size())
        throw Error("the transform of node " + inQuotes(node.name) + " has the wrong number of values");
    std::ranges::transform(numbers, floats.begin(), [](double number) { return static_cast<float>(number); });
    return std::bit_cast<Floats>(floats);
}

/// Target names are not in the specification, but exporters agree on where to put them.
std::string morphName(const tinygltf::Mesh& mesh, std::size_t target) {
    const tinygltf::Value& extras = mesh.extras.Has("targetNames") ? mesh.extras : mesh.primitives.front().extras;
    if (!extras.Has("targetNames") || target >= extras.Get("targetNames").ArrayLen())
        return {};
    return extras.Get("targetNames").Get(static_cast<int>(target)).Get<std::string>();
}

class GltfReader {
public:
    GltfReader(const tinygltf::Model& model, std::size_t fileBytes, std::vector<std::string> warnings)
        : model_(model), accessors_(model, fileBytes) {
        scene_.warnings = std::move(warnings);
    }

    Scene read() && {
        readNodes();
        for (const tinygltf::Skin& skin : model_.skins)
            skins_.push_back(readSkin(skin));
        for (std::size_t i = 0; i < model_.nodes.size(); ++i)
            if (model_.nodes[i].mesh != -1)
                readMorphs(model_.nodes[i], places_[i]);
        for (const tinygltf::Animation& animation : model_.animations)
            readAnimation(animation);
        try {
            readMeshes();
        } catch (const Error& error) {
            if (!accessors_.isOverspent())
                throw;
            scene_.parts.clear();
            scene_.warnings.push_back(std::string("the mesh is left out, which does not affect the clips: ") +
                                      error.what());
        }
        return std::move(scene_);
    }

private:
    /// Where a node of the file, and its morphs, are in the scene.
    struct Place {
        std::size_t node = 0;
        std::size_t firstMorph = 0;
        std::size_t morphCount = 0;
    };

    [[nodiscard]] std::vector<int> findRoots() const {
        std::vector<bool> isChild(model_.nodes.size());
        for (const tinygltf::Node& node : model_.nodes) {
            for (const int child : node.children) {
                const std::string& name = gltfItem(model_.nodes, child, "node").name;
                if (isChild[static_cast<std::size_t>(child)])
                    throw Error("node " + inQuotes(name) + " has more than one parent");
                isChild[static_cast<std::size_t>(child)] = true;
            }
        }
        std::vector<int> roots;
        for (std::size_t i = 0; i < isChild.size(); ++i)
            if (!isChild[i])
                roots.push_back(static_cast<int>(i));
        return roots;
    }

    void readNodes() {
        places_.resize(model_.nodes.size());
        visitDepthFirst(findRoots(), [&](int index, int parent) {
            const tinygltf::Node& node = gltfItem(model_.nodes, index, "node");
            places_[static_cast<std::size_t>(index)].node = scene_.nodes.size();
            scene_.nodes.push_back(
                {node.name, parent, node.mesh == -1 ? NodeRole::Empty : NodeRole::Geometry, readRest(node)});
            return node.children;
        });
        if (scene_.nodes.size() != model_.nodes.size())
            throw Error("some nodes are their own ancestors");
    }

    Transform readRest(const tinygltf::Node& node) {
        if (!node.matrix.empty())
            return restFromMatrix(nodeProperty(node, node.matrix, Matrix{}), node.name, scene_.warnings);
        return {nodeProperty(node, node.rotation, Quat{}), nodeProperty(node, node.translation, Vec3{}),
                nodeProperty(node, node.scale, Vec3{1, 1, 1})};
    }

    std::vector<MeshPart::Joint> readSkin(const tinygltf::Skin& skin) {
        std::vector<MeshPart::Joint> joints;
        for (const int joint : skin.joints) {
            joints.push_back({gltfItem(places_, joint, "node").node, {}});
            scene_.nodes[joints.back().node].role = NodeRole::Joint;
        }
        if (skin.inverseBindMatrices != -1) {
            const std::vector<float> matrices = accessors_.floats(skin.inverseBindMatrices, 16);
            if (matrices.size() < joints.size() * 16)
                throw Error("a skin has fewer inverse bind matrices than joints");
            for (std::size_t i = 0; i < joints.size(); ++i)
                std::copy_n(&matrices[i * 16], 16, joints[i].inverseBind.m);
        }
        return joints;
    }

    /// Scenery is not read, since it is no part of the preview and a level can repeat it any number of times.
    void readMeshes() {
        const Selection selection = selectRig(scene_);
        std::vector<bool> isCarried;
        for (const SceneNode& node : scene_.nodes)
            isCarried.push_back(selection.boneOfNode[isCarried.size()] ||
                                (node.parent != noParent && isCarried[static_cast<std::size_t>(node.parent)]));

        for (std::size_t i = 0; i < model_.nodes.size(); ++i) {
            const tinygltf::Node& node = model_.nodes[i];
            if (node.mesh == -1 || (node.skin == -1 && !isCarried[places_[i].node]))
                continue;
            std::span<const MeshPart::Joint> skin;
            if (node.skin != -1)
                skin = gltfItem(skins_, node.skin, "skin");
            for (const tinygltf::Primitive& primitive : gltfItem(model_.meshes, node.mesh, "mesh").primitives) {
                accessors_.spend(1 + primitive.targets.size(), numbersPerItem);
                if (std::optional<MeshPart> part = readPrimitive(accessors_, primitive, skin, places_[i].firstMorph)) {
                    part->node = places_[i].node;
                    scene_.parts.push_back(std::move(*part));
                }
            }
        }
    }

    void readMorphs(const tinygltf::Node& node, Place& place) {
        const tinygltf::Mesh& mesh = gltfItem(model_.meshes, node.mesh, "mesh");
        place.firstMorph = scene_.morphs.size();
        for (const tinygltf::Primitive& primitive : mesh.primitives)
            place.morphCount = std::max(place.morphCount, primitive.targets.size());
        accessors_.spend(mesh.primitives.size() + place.morphCount * numbersPerItem, 1);
        const std::vector<double>& weights = node.weights.empty() ? mesh.weights : node.weights;
        for (std::size_t i = 0; i < place.morphCount; ++i)
            scene_.morphs.push_back(
                {morphName(mesh, i), place.node, i < weights.size() ? static_cast<float>(weights[i]) : 0});
    }

    /// A weights channel interleaves all of a node's morphs; each gets a curve of its own.
    void splitWeights(const Curve& interleaved, const Place& place, std::vector<Curve>& curves) {
        if (interleaved.values.size() % place.morphCount != 0)
            throw Error("a weights channel does not fit the number of morph targets");
        accessors_.spend(interleaved.timesSeconds.size() + numbersPerItem, place.morphCount);
        for (std::size_t morph = 0; morph < place.morphCount; ++morph) {
            Curve curve{
                {Channel::Weight, place.firstMorph + morph}, interleaved.interpolation, interleaved.timesSeconds, {}};
            for (std::size_t i = morph; i < interleaved.values.size(); i += place.morphCount)
                curve.values.push_back(interleaved.values[i]);
            curves.push_back(std::move(curve));
        }
    }

    /// Returns false for a channel that animates nothing in a rig.
    bool readChannel(const tinygltf::Animation& animation, const tinygltf::AnimationChannel& channel,
                     std::vector<Curve>& curves) {
        const std::optional<Channel> kind = channelOf(channel.target_path);
        if (!kind)
            return false;
        const Place& place = gltfItem(places_, channel.target_node, "node");
        if (kind == Channel::Weight && place.morphCount == 0)
            return false;

        const tinygltf::AnimationSampler& sampler = gltfItem(animation.samplers, channel.sampler, "sampler");
        const std::vector<float> times = accessors_.floats(sampler.input, 1);
        Curve curve{{*kind, place.node},
                    interpolationOf(sampler),
                    {times.begin(), times.end()},
                    accessors_.floats(sampler.output, componentCount(*kind))};
        if (kind == Channel::Weight)
            splitWeights(curve, place, curves);
        else
            curves.push_back(std::move(curve));
        return true;
    }

    void readAnimation(const tinygltf::Animation& animation) {
        const std::string prefix = "clip " + inQuotes(animation.name) + ": ";
        SourceClip clip{animation.name, 0, unstatedFps, {}};
        std::size_t leftOut = 0;
        try {
            for (const tinygltf::AnimationChannel& channel : animation.channels)
                leftOut += readChannel(animation, channel, clip.curves) ? 0 : 1;
        } catch (const Error& error) {
            throw Error(prefix + error.what());
        }
        if (clip.curves.empty()) {
            scene_.warnings.push_back(prefix + "left out, because it animates no bone or morph target");
            return;
        }
        if (leftOut > 0)
            scene_.warnings.push_back(prefix + "left out " + counted(leftOut, "channel") +
                                      " without a bone or morph target");

        double firstSeconds = 0;
        for (const Curve& curve : clip.curves) {
            for (const double seconds : curve.timesSeconds) {
                firstSeconds = std::min(firstSeconds, seconds);
                clip.durationSeconds = std::max(clip.durationSeconds, seconds);
            }
        }
        if (firstSeconds < 0)
            scene_.warnings.push_back(prefix + "the part before 0 s is left out; move its keys to start at 0");
        scene_.clips.push_back(std::move(clip));
    }

    const tinygltf::Model& model_;
    GltfAccessors accessors_;
    Scene scene_;
    std::vector<std::vector<MeshPart::Joint>> skins_;
    std::vector<Place> places_;
};

} // namespace

Scene readGltf(const SourceFile& file) {
    GltfLoadLog log;
    const tinygltf::Model model = loadGltfDocument(file, log);
    return GltfReader(model, file.bytes.size(), std::move(log.warnings)).read();
}

std::vector<std::filesystem::path> gltfBufferFiles(const std::filesystem::path& file) {
    GltfLoadLog log;
    try {
        std::ignore = loadGltfDocument({file, readFile(file)}, log);
    } catch (const Error&) {
        // Reporting it is left to the import.
    }
    return log.bufferFiles;
}

} // namespace posepress
