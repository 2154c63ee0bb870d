#include "codec/pipeline/glb/glb_pipeline.h"

#include "codec/io/import.h"

namespace posepress {

ClipsAndCharacter GlbPipeline::load(const Project& project, InputLog& log, const Work& work) {
    try {
        return {ClipPipeline::load(project, log, work), project.glb, log};
    } catch (const LoneMesh& mesh) {
        if (project.glb.hasAnimation)
            throw Error(mesh.file.string() +
                        ": the file has no animation; add files of clips, or write it alone with --no-animation");
        const std::vector<posepress::Source> sources = sourcesOf(project);
        const auto own = std::ranges::find(sources, mesh.file, &posepress::Source::path);
        return {PreparedClips(Library({importAsset(own->path, own->metresPerUnit, &log, own->up)}), {}), project.glb,
                log};
    }
}

OptimizedGlb GlbPipeline::encode(const Project& project, const Source& source, const Encoding& encoding) {
    const PackPlan plan =
        source.library.clipCount() == 0 ? PackPlan{&source.library, {}} : requirePlan(project, source);
    return optimizeGlb(source.character, plan, project.glb, encoding.work);
}

} // namespace posepress
