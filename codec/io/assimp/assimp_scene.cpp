#include "codec/io/assimp/assimp_scene.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <QProcess>

#include <algorithm>
#include <filesystem>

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

QByteArray runWorker(std::string_view file) {
    QProcess worker;
    worker.start(QString::fromStdString(workerPath().string()), {assimp::meshesArgument});
    if (!worker.waitForStarted(-1))
        throw Error("Assimp cannot be started: " + worker.errorString().toStdString());
    worker.write(file.data(), std::ssize(file));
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
    require(mesh.uvs.empty() || mesh.uvs.size() == mesh.positions.size());
    std::ranges::for_each(mesh.indices, requireVertex);
    for (const assimp::Joint& joint : mesh.joints)
        std::ranges::for_each(joint.weights, requireVertex, &assimp::Joint::Weight::vertex);
}

} // namespace

std::vector<assimp::Node> readWithAssimp(std::string_view collada, std::size_t nodeCount) {
    const QByteArray bytes = runWorker(collada);
    Answer answer{{bytes.data(), static_cast<std::size_t>(bytes.size())}};
    std::vector<assimp::Node> nodes;
    assimp::transfer(answer, nodes);
    require(nodes.size() == nodeCount);
    for (const assimp::Node& node : nodes)
        std::ranges::for_each(node.meshes, checkMesh);
    return nodes;
}

} // namespace posepress
