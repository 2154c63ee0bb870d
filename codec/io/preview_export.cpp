#include "codec/io/preview_export.h"

#include "codec/core/error.h"
#include "codec/io/gltf/glb_writer.h"
#include "codec/io/pack_export.h"
#include "codec/io/unpack.h"

namespace posepress {

void writeDecodedGlb(const PackPlan& recipe, const CompressedPack& compressed, const std::filesystem::path& file,
                     const Work& work) {
    const LoadedPack pack(compressed.bytes);
    Bytes glb;
    try {
        std::vector<Clip> clips;
        for (std::uint32_t clip = 0; clip < pack.pack().clipCount(); ++clip) {
            work.throwIfCancelled();
            clips.push_back(unpackClip(pack, clip));
        }
        glb = toGlb(recipe.library->assetOf(recipe.clips.front()).rig, clips,
                    recipe.library->meshOf(recipe.clips.front()));
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
    work.throwIfCancelled();
    writeFile(file, glb);
}

void exportDecodedGlb(const Project& project, const Library& library, const std::filesystem::path& file,
                      const Work& work) {
    refuseToOverwriteSources(project, file);
    const PackPlan recipe = recipeOf(project, library);
    writeDecodedGlb(recipe, compressPack(recipe, work), file, work);
}

} // namespace posepress
