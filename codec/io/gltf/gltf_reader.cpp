#include "codec/io/scene/readers.h"

#include "codec/io/files.h"
#include "codec/io/gltf/gltf_accessor.h"
#include "codec/io/gltf/gltf_document.h"
#include "codec/io/gltf/gltf_morph_names.h"
#include "codec/io/gltf/gltf_primitive.h"
#include "codec/io/scene/depth_first.h"
#include "codec/io/scene/space.h"
#include "codec/io/scene/to_asset.h"
#include "codec/io/text.h"

#include <algorithm>
#include <bit>

namespace posepress {
namespace {

/// What a part, a morph or a curve counts as against the limit on numbers, besides those that it holds.
constexpr std::size_t numbersPerItem = 32;

Interpolation interpolationOf(const JsonObject& sampler) {
    constexpr std::array<std::string_view, 3> names{"LINEAR", "STEP", "CUBICSPLINE"};
    Interpolation interpolation = Interpolation::Linear;
    sampler.readChoice("interpolation", names, interpolation);
    return interpolation;
}

std::string nameOf(const JsonObject& item) {
    return item.string("name").value_or("");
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
Floats nodeProperty(const JsonObject& node, const char* key, const Floats& fallback) {
    const std::vector<double> numbers = node.numbers(key);
    std::array<float, sizeof(Floats) / sizeof(float)> floats{};
    if (numbers.empty())
        return fallback;
    if (numbers.size() != floats.size())
        throw Error("the transform of node " + inQuotes(nameOf(node)) + " has the wrong number of values");
    std::ranges::transform(numbers, floats.begin(), [](double number) { return static_cast<float>(number); });
    return std::bit_cast<Floats>(floats);
}

NodeRole roleOfNode(const JsonObject& node) {
    if (node.find("mesh"))
        return NodeRole::Geometry;
    const Json* extensions = node.find("extensions");
    const bool isLight = extensions && extensions->contains("KHR_lights_punctual");
    return isLight || node.find("camera") ? NodeRole::Accessory : NodeRole::Empty;
}

class GltfReader {
public:
    GltfReader(const GltfDocument& document, Detail detail) : document_(document), accessors_(document) {
        if (detail == Detail::Looks)
            mappings_ = readGltfMaterials(document, accessors_, scene_);
    }

    Scene read() && {
        readNodes();
        for (const JsonObject& skin : document_.skins)
            skins_.push_back(readSkin(skin));
        for (std::size_t i = 0; i < document_.nodes.size(); ++i)
            if (document_.nodes[i].find("mesh"))
                readMorphs(document_.nodes[i], places_[i]);
        for (std::size_t i = 0; i < document_.animations.size(); ++i)
            readAnimation(i);
        try {
            readMeshes();
        } catch (const Error& error) {
            if (!accessors_.isOverspent() && !isInDracoPrimitive_)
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
        std::vector<bool> isChild(document_.nodes.size());
        for (const JsonObject& node : document_.nodes) {
            for (const int child : node.integers("children")) {
                const std::string name = nameOf(gltfItem(document_.nodes, child, "node"));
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
        places_.resize(document_.nodes.size());
        visitDepthFirst(findRoots(), [&](int index, int parent) {
            const JsonObject& node = gltfItem(document_.nodes, index, "node");
            places_[static_cast<std::size_t>(index)].node = scene_.nodes.size();
            scene_.nodes.push_back({nameOf(node), parent, roleOfNode(node), readRest(node), std::nullopt,
                                    static_cast<std::size_t>(index)});
            return node.integers("children");
        });
        if (scene_.nodes.size() != document_.nodes.size())
            throw Error("some nodes are their own ancestors");
    }

    Transform readRest(const JsonObject& node) {
        if (!node.numbers("matrix").empty())
            return restFromMatrix(nodeProperty(node, "matrix", Matrix{}), nameOf(node), scene_.warnings);
        return {nodeProperty(node, "rotation", Quat{}), nodeProperty(node, "translation", Vec3{}),
                nodeProperty(node, "scale", Vec3{1, 1, 1})};
    }

    std::vector<MeshPart::Joint> readSkin(const JsonObject& skin) {
        std::vector<MeshPart::Joint> joints;
        for (const int joint : skin.integers("joints")) {
            joints.push_back({gltfItem(places_, joint, "node").node, {}});
            scene_.nodes[joints.back().node].role = NodeRole::Joint;
        }
        if (const std::optional<std::size_t> binds = gltfIndex(skin, "inverseBindMatrices")) {
            const std::vector<float> matrices = accessors_.floats(*binds, 16);
            if (matrices.size() < joints.size() * 16)
                throw Error("a skin has fewer inverse bind matrices than joints");
            for (std::size_t i = 0; i < joints.size(); ++i)
                std::copy_n(&matrices[i * 16], 16, joints[i].inverseBind.m);
        }
        return joints;
    }

    /// Scenery is not read, since it is no part of the preview and a level can repeat it any number of times.
    void readMeshes() {
        const std::vector<bool> isCarried = findCarriedNodes(scene_);
        for (std::size_t i = 0; i < document_.nodes.size(); ++i) {
            const JsonObject& node = document_.nodes[i];
            if (!node.find("mesh") || (!node.find("skin") && !isCarried[places_[i].node]))
                continue;
            std::span<const MeshPart::Joint> skin;
            if (node.find("skin"))
                skin = gltfItem(skins_, requiredIndex(node, "skin"), "skin");
            for (const JsonObject& primitive : meshOf(node).objects("primitives")) {
                isInDracoPrimitive_ = gltfExtension(primitive, "KHR_draco_mesh_compression").has_value();
                accessors_.spend(1 + targetCount(primitive), numbersPerItem);
                if (std::optional<MeshPart> part =
                        readPrimitive(accessors_, primitive, skin, places_[i].firstMorph, mappings_)) {
                    part->node = places_[i].node;
                    scene_.parts.push_back(std::move(*part));
                }
            }
        }
    }

    [[nodiscard]] const JsonObject& meshOf(const JsonObject& node) const {
        return gltfItem(document_.meshes, requiredIndex(node, "mesh"), "mesh");
    }

    static std::size_t targetCount(const JsonObject& primitive) { return primitive.objects("targets").size(); }

    void readMorphs(const JsonObject& node, Place& place) {
        const JsonObject& mesh = meshOf(node);
        const std::vector<JsonObject> primitives = mesh.objects("primitives");
        place.firstMorph = scene_.morphs.size();
        for (const JsonObject& primitive : primitives) {
            place.morphCount = std::max(place.morphCount, targetCount(primitive));
            accessors_.spend(1 + targetCount(primitive), 1);
        }
        accessors_.spend(place.morphCount, numbersPerItem);
        if (place.morphCount == 0)
            return;
        const std::vector<double> weights = (node.numbers("weights").empty() ? mesh : node).numbers("weights");
        const std::vector<std::string> names = gltfMorphNames(document_, mesh, place.morphCount);
        for (std::size_t i = 0; i < place.morphCount; ++i)
            scene_.morphs.push_back({names[i], place.node, i < weights.size() ? static_cast<float>(weights[i]) : 0});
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
    bool readChannel(const std::vector<JsonObject>& samplers, const JsonObject& channel, std::vector<Curve>& curves) {
        const std::optional<JsonObject> target = channel.object("target");
        const std::optional<Channel> kind =
            target ? channelOf(target->need("path", target->string("path"))) : std::nullopt;
        if (!kind || !target->find("node"))
            return false;
        const Place& place = gltfItem(places_, requiredIndex(*target, "node"), "node");
        if (kind == Channel::Weight && place.morphCount == 0)
            return false;

        const JsonObject& sampler = gltfItem(samplers, requiredIndex(channel, "sampler"), "sampler");
        const std::vector<float> times = accessors_.floats(requiredIndex(sampler, "input"), 1);
        Curve curve{{*kind, place.node},
                    interpolationOf(sampler),
                    {times.begin(), times.end()},
                    accessors_.floats(requiredIndex(sampler, "output"), componentCount(*kind))};
        if (kind == Channel::Weight)
            splitWeights(curve, place, curves);
        else
            curves.push_back(std::move(curve));
        return true;
    }

    void readAnimation(std::size_t index) {
        const JsonObject& animation = document_.animations[index];
        const std::string prefix = "clip " + inQuotes(nameOf(animation)) + ": ";
        SourceClip clip{nameOf(animation), 0, unstatedFps, {}};
        clip.fileAnimation = {index};
        std::size_t leftOut = 0;
        try {
            const std::vector<JsonObject> samplers = animation.objects("samplers");
            for (const JsonObject& channel : animation.objects("channels"))
                leftOut += readChannel(samplers, channel, clip.curves) ? 0 : 1;
        } catch (const Error& error) {
            throw Error(prefix + error.what());
        }
        if (clip.curves.empty()) {
            scene_.warnings.push_back(prefix + "left out, because it animates no bone or morph target");
            return;
        }
        if (leftOut > 0)
            scene_.warnings.push_back(prefix + "left out " + counted(leftOut, "channel") +
                                      " without a bone or morph target, such as those of KHR_animation_pointer");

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

    const GltfDocument& document_;
    GltfAccessors accessors_;
    Scene scene_;
    std::vector<std::vector<MeshPart::Joint>> skins_;
    std::vector<Place> places_;
    /// For each material, if looks are read.
    std::optional<std::vector<UvMapping>> mappings_;
    /// Draco holds nothing but meshes, so a fault in it says nothing against the clips.
    bool isInDracoPrimitive_ = false;
};

} // namespace

Scene readGltf(const SourceFile& file) {
    const GltfDocument document(file);
    return GltfReader(document, file.detail).read();
}

} // namespace posepress
