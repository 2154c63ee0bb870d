#include "codec/io/collada/collada_nodes.h"

#include "codec/core/error.h"
#include "codec/io/scene/depth_first.h"
#include "codec/io/text.h"

#include <algorithm>
#include <set>

namespace posepress {
namespace {

/// What a node, a step or a joint counts as against the limit on numbers.
constexpr std::size_t numbersPerNode = 128;

NodeRole roleOfElement(pugi::xml_node node) {
    if (node.attribute("type").value() == std::string_view("JOINT"))
        return NodeRole::Joint;
    if (node.child("instance_geometry") || node.child("instance_controller"))
        return NodeRole::Geometry;
    return node.child("instance_camera") || node.child("instance_light") ? NodeRole::Accessory : NodeRole::Empty;
}

class ColladaNodeReader {
public:
    ColladaNodeReader(ColladaDocument& document, Scene& scene) : document_(document), scene_(scene) {}

    ColladaNodes read() && {
        const pugi::xml_node chosen = document_.root().child("scene").child("instance_visual_scene");
        pugi::xml_node top = document_.find(chosen.attribute("url").value(), "visual_scene");
        if (!top)
            top = document_.root().child("library_visual_scenes").child("visual_scene");
        visitDepthFirst(childrenOf(top), [this](pugi::xml_node element, int parent) {
            addNode(element, parent);
            return childrenOf(element);
        });
        for (std::size_t node = ends_.size(); node-- > 0;)
            if (const int parent = scene_.nodes[node].parent; parent != noParent)
                ends_[static_cast<std::size_t>(parent)] =
                    std::max(ends_[static_cast<std::size_t>(parent)], ends_[node]);

        for (std::size_t node = 0; node < nodes_.elements.size(); ++node)
            for (const char* tag : {"instance_geometry", "instance_controller"})
                for (const pugi::xml_node instance : nodes_.elements[node].children(tag))
                    addInstance(node, instance);
        if (!missing_.empty())
            scene_.warnings.push_back("left out " + counted(missing_.size(), "instance") +
                                      " of nodes or meshes that are not in the file, such as " +
                                      inQuotes(*missing_.begin()));
        return std::move(nodes_);
    }

private:
    /// Rising indices of nodes, by the value of one of their attributes.
    using NodeIndex = std::map<std::string_view, std::vector<std::size_t>>;

    std::vector<pugi::xml_node> childrenOf(pugi::xml_node element) {
        std::vector<pugi::xml_node> children;
        for (const pugi::xml_node child : element.children()) {
            document_.spend(4);
            if (child.name() == std::string_view("node"))
                children.push_back(child);
            if (child.name() != std::string_view("instance_node"))
                continue;
            if (const pugi::xml_node node = document_.find(child.attribute("url").value(), "node"))
                children.push_back(node);
            else
                missing_.insert(child.attribute("url").value());
        }
        return children;
    }

    void addNode(pugi::xml_node element, int parent) {
        const std::string name = colladaName(element);
        int depth = 1;
        for (int above = parent; above != noParent; above = scene_.nodes[static_cast<std::size_t>(above)].parent) {
            if (nodes_.elements[static_cast<std::size_t>(above)] == element)
                throw Error("node " + inQuotes(name) + " holds an instance of itself");
            checkColladaDepth(++depth);
        }
        const std::size_t node = scene_.nodes.size();
        nodes_.elements.push_back(element);
        const std::vector<ColladaStep>& steps = nodes_.steps.emplace_back(readColladaSteps(element));
        document_.spend(numbersPerNode * (1 + steps.size()) + name.size());
        const ColladaPose rest = colladaPoseOf(steps);
        scene_.nodes.push_back({name, parent, roleOfElement(element), rest.local});
        if (rest.isSheared)
            scene_.warnings.push_back("node " + inQuotes(name) +
                                      " is sheared, which is left out; apply its transform and export again");
        ends_.push_back(node + 1);
        byId_[element.attribute("id").value()].push_back(node);
        bySid_[element.attribute("sid").value()].push_back(node);
        byName_[element.attribute("name").value()].push_back(node);
    }

    /// Follows the controllers down to the geometry.
    void addInstance(std::size_t node, pugi::xml_node element) {
        ColladaInstance instance;
        instance.node = node;
        instance.bindings = element.child("bind_material");
        std::string_view url = element.attribute("url").value();
        if (element.name() == std::string_view("instance_controller")) {
            instance.skin = document_.find(url, "controller").child("skin");
            if (instance.skin)
                url = instance.skin.attribute("source").value();
            instance.morph = document_.find(url, "controller").child("morph");
            if (instance.morph)
                url = instance.morph.attribute("source").value();
        }
        instance.geometry = document_.find(url, "geometry");
        document_.spend(numbersPerNode);
        if (instance.skin)
            findJoints(instance, element);
        if (!instance.geometry) {
            missing_.insert(url);
            return;
        }
        if (instance.morph)
            addMorphs(instance);
        nodes_.instances.push_back(std::move(instance));
    }

    void addMorphs(ColladaInstance& instance) {
        const pugi::xml_node inputs = instance.morph.child("targets");
        instance.firstMorph = scene_.morphs.size();
        instance.morphWeights = document_.inputOf(inputs, "MORPH_WEIGHT", instance.morph);
        const std::vector<double> weights = document_.read(instance.morphWeights).numbers;
        const ColladaSource targets = document_.read(document_.inputOf(inputs, "MORPH_TARGET", instance.morph));
        document_.spend(numbersPerNode * targets.names.size());
        for (std::size_t i = 0; i < targets.names.size(); ++i) {
            const pugi::xml_node target = document_.find(targets.names[i], "geometry");
            instance.morphTargets.push_back(target);
            scene_.morphs.push_back({target ? colladaName(target) : std::string(targets.names[i]), instance.node,
                                     i < weights.size() ? static_cast<float>(weights[i]) : 0});
        }
    }

    [[nodiscard]] std::optional<std::size_t> findWithin(const NodeIndex& index, std::string_view key,
                                                        std::size_t top) const {
        const auto entry = index.find(key);
        if (entry == index.end())
            return std::nullopt;
        const auto found = std::ranges::lower_bound(entry->second, top);
        return found != entry->second.end() && *found < ends_[top] ? std::optional(*found) : std::nullopt;
    }

    /// Of several, such as the joints of two instances of a character, the closest relative of a node.
    [[nodiscard]] std::optional<std::size_t> findNearest(const NodeIndex& index, std::string_view key,
                                                         std::size_t node) const {
        const auto entry = index.find(key);
        if (entry == index.end())
            return std::nullopt;
        for (int top = static_cast<int>(node); top != noParent;
             top = scene_.nodes[static_cast<std::size_t>(top)].parent)
            if (const auto found = findWithin(index, key, static_cast<std::size_t>(top)))
                return found;
        return entry->second.front();
    }

    /// Autodesk's exporter leaves the spaces in "Bip01 L Hand", and a list of names is divided at spaces. So each name
    /// is taken to be the longest run of words that a node has.
    [[nodiscard]] std::vector<std::string> jointNamesOf(const ColladaSource& joints) const {
        constexpr std::size_t mostWords = 8;
        std::vector<std::string> names;
        for (std::size_t first = 0; joints.words.size() > joints.count && first < joints.words.size();) {
            std::string run(joints.words[first]);
            names.push_back(run);
            const std::size_t end = std::min(first + mostWords, joints.words.size());
            for (std::size_t word = ++first; word < end; ++word) {
                run.append(" ").append(joints.words[word]);
                if (bySid_.contains(run) || byId_.contains(run) || byName_.contains(run)) {
                    names.back() = run;
                    first = word + 1;
                }
            }
        }
        if (names.size() != joints.count)
            names.assign(joints.names.begin(), joints.names.end());
        return names;
    }

    /// A skin names its joints by scoped IDs below its <skeleton> nodes. Exporters use IDs and names as well.
    void findJoints(ColladaInstance& instance, pugi::xml_node element) {
        std::vector<std::size_t> roots;
        for (const pugi::xml_node skeleton : element.children("skeleton")) {
            const char* id = document_.find(skeleton.child_value(), "node").attribute("id").value();
            if (const auto root = *id != '\0' ? findNearest(byId_, id, instance.node) : std::nullopt)
                roots.push_back(*root);
        }
        const ColladaSource joints =
            document_.read(document_.inputOf(instance.skin.child("joints"), "JOINT", instance.skin));
        document_.spend((numbersPerNode + roots.size()) * joints.names.size());
        for (const std::string& name : jointNamesOf(joints)) {
            std::optional<std::size_t> joint;
            for (const std::size_t root : roots)
                if (!joint && !joints.hasIds)
                    joint = findWithin(bySid_, name, root);
            for (const NodeIndex* index : {joints.hasIds ? &byId_ : &bySid_, &byId_, &byName_})
                if (!joint)
                    joint = findNearest(*index, name, roots.empty() ? instance.node : roots.front());
            instance.joints.push_back({name, joint});
            if (joint)
                scene_.nodes[*joint].role = NodeRole::Joint;
        }
    }

    ColladaDocument& document_;
    Scene& scene_;
    ColladaNodes nodes_;
    /// For each node, the first one that is not it or below it.
    std::vector<std::size_t> ends_;
    NodeIndex byId_, bySid_, byName_;
    std::set<std::string_view> missing_;
};

} // namespace

ColladaNodes readColladaNodes(ColladaDocument& document, Scene& scene) {
    return ColladaNodeReader(document, scene).read();
}

} // namespace posepress
