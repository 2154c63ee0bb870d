#include "codec/clip/process/ignore_meshes.h"

#include "codec/clip/process/step_support.h"

namespace posepress {

std::string IgnoreMeshes::text() const {
    return steps::listedBriefly(meshes);
}

void IgnoreMeshes::apply(Library& library) const {
    SubmeshNames ignored = library.ignoredSubmeshes();
    ignored.insert(meshes.begin(), meshes.end());
    SubmeshNames known;
    for (std::size_t clip = 0; clip < library.clipCount(); ++clip) {
        const Mesh& mesh = library.meshOf(clip);
        for (const Submesh& submesh : mesh.submeshes)
            known.insert(submesh.name);
        const auto isIgnored = [&](const Submesh& submesh) { return ignored.contains(submesh.name); };
        if (!mesh.submeshes.empty() && std::ranges::all_of(mesh.submeshes, isIgnored))
            throw Error(mesh.file + ": every mesh is ignored, so nothing is left to measure the seen error on");
    }
    for (const std::string& name : ignored) {
        if (known.contains(name))
            continue;
        std::vector<std::string> choices;
        std::ranges::transform(known, std::back_inserter(choices), steps::quote);
        throw Error(library.characterFile().path + ": there is no mesh named " + steps::quote(name) + " to ignore" +
                    (choices.empty() ? "" : "; the meshes are " + steps::listedBriefly(choices)));
    }
    library.ignoreSubmeshes(ignored);
}

} // namespace posepress
