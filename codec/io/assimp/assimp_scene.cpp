#include "codec/io/assimp/assimp_scene.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <QProcess>

#include <algorithm>

namespace posepress {
namespace {

namespace fs = std::filesystem;

/// It lies at the same place relative to the programs in a build as in an installation. Tests are one folder deeper.
fs::path workerPath() {
    std::error_code problem;
    const fs::path programs = fs::read_symlink("/proc/self/exe", problem).parent_path();
    for (const fs::path& root : {programs.parent_path(), programs.parent_path().parent_path()}) {
        if (fs::exists(root / POSEPRESS_ASSIMP_WORKER, problem))
            return root / POSEPRESS_ASSIMP_WORKER;
    }
    throw Error("Posepress is not installed whole: " + (programs.parent_path() / POSEPRESS_ASSIMP_WORKER).string() +
                " is missing");
}

QByteArray runWorker(const SourceFile& file, assimp::Task task) {
    QProcess worker;
    worker.start(QString::fromStdString(workerPath().string()), {QString(QChar(static_cast<char>(task)))});
    if (!worker.waitForStarted(-1))
        throw Error("Assimp cannot be started: " + worker.errorString().toStdString());
    worker.write(reinterpret_cast<const char*>(file.bytes.data()), std::ssize(file.bytes));
    worker.closeWriteChannel();
    // It limits its own time.
    worker.waitForFinished(-1);
    if (worker.exitStatus() == QProcess::CrashExit)
        throw Error("Assimp crashed on it, or did not finish; the file is probably damaged");
    if (worker.exitCode() != 0)
        throw Error("Assimp cannot read it: " + worker.readAllStandardError().trimmed().toStdString());
    return worker.readAllStandardOutput();
}

/// Assimp may have damaged its own memory before it answered.
void require(bool holds,
             const char* otherwise = "Assimp's reading of it makes no sense; the file is probably damaged") {
    if (!holds)
        throw Error(otherwise);
}

struct Answer {
    std::span<const char> left;

    void bytes(void* address, std::size_t size) {
        require(size <= left.size());
        std::copy_n(left.data(), size, static_cast<char*>(address));
        left = left.subspan(size);
    }
    std::size_t count(std::size_t size) {
        bytes(&size, sizeof size);
        require(size <= left.size());
        return size;
    }
};

void checkMesh(const assimp::Triangles& mesh) {
    const auto requireVertex = [&](std::uint32_t vertex) {
        require(vertex < mesh.positions.size(), "a mesh refers to a vertex that does not exist");
    };
    require(mesh.indices.size() % 3 == 0 && (mesh.normals.empty() || mesh.normals.size() == mesh.positions.size()));
    std::ranges::for_each(mesh.indices, requireVertex);
    for (const assimp::Joint& joint : mesh.joints)
        std::ranges::for_each(joint.weights, requireVertex, &assimp::Joint::Weight::vertex);
    for (const assimp::Shape& shape : mesh.shapes)
        std::ranges::for_each(shape.offsets, requireVertex, &MorphOffset::vertex);
}

void checkModel(const assimp::Model& model) {
    for (const assimp::Node& node : model.nodes) {
        require(node.parent >= noParent && node.parent < &node - model.nodes.data());
        require(std::ranges::all_of(node.meshes, [&](std::uint32_t mesh) { return mesh < model.meshes.size(); }));
    }
    std::ranges::for_each(model.meshes, checkMesh);
    for (const assimp::Animation& animation : model.animations) {
        for (const assimp::Keys& keys : animation.tracks)
            require(keys.channel < Channel::Weight && !keys.timesSeconds.empty() &&
                    keys.values.size() == keys.timesSeconds.size() * componentCount(keys.channel));
    }
}

void readShapes(const assimp::Triangles& mesh, std::span<const SceneMorph> morphs, MeshPart& part) {
    for (std::size_t morph = 0; morph < morphs.size(); ++morph) {
        // In-between shapes share the morph's name, and the last is the one at full weight.
        const auto full =
            std::ranges::find(mesh.shapes.rbegin(), mesh.shapes.rend(), morphs[morph].name, &assimp::Shape::name);
        if (morphs[morph].node == part.node && full != mesh.shapes.rend())
            part.shapes.push_back({morph, full->offsets});
    }
}

} // namespace

void checkAssimpDepth(int depth) {
    constexpr int maxDepth = 1024;
    if (depth > maxDepth)
        throw Error("its nodes are nested more than " + std::to_string(maxDepth) + " deep");
}

AssimpScene::AssimpScene(const SourceFile& file, assimp::Task task) {
    const QByteArray bytes = runWorker(file, task);
    Answer answer{{bytes.data(), static_cast<std::size_t>(bytes.size())}};
    assimp::transfer(answer, model_);
    checkModel(model_);
    for (std::size_t node = 0; node < model_.nodes.size(); ++node)
        nodesByName_[model_.nodes[node].name].push_back(node);
}

std::size_t AssimpScene::findNode(const std::string& name) const {
    const auto found = nodesByName_.find(name);
    if (found == nodesByName_.end())
        throw Error("the file refers to a node " + inQuotes(name) + ", which does not exist");
    if (found->second.size() > 1)
        throw Error(counted(found->second.size(), "node") + " are named " + inQuotes(name) +
                    "; give each its own name");
    return found->second.front();
}

std::vector<MeshPart> AssimpScene::meshParts(std::span<const SceneMorph> morphs) const {
    std::vector<MeshPart> parts;
    for (std::size_t node = 0; node < model_.nodes.size(); ++node) {
        for (const std::uint32_t index : model_.nodes[node].meshes) {
            const assimp::Triangles& mesh = model_.meshes[index];
            MeshPart& part = parts.emplace_back(MeshPart{node, mesh.positions, mesh.normals, mesh.indices, {}, {}, {}});
            for (const assimp::Joint& joint : mesh.joints) {
                for (const auto& [vertex, weight] : joint.weights)
                    part.influences.push_back({vertex, static_cast<std::uint32_t>(part.joints.size()), weight});
                part.joints.push_back({findNode(joint.node), joint.inverseBind});
            }
            readShapes(mesh, morphs, part);
        }
    }
    return parts;
}

} // namespace posepress
