#include "app/document/cutout/cutout_document.h"

#include "codec/cutout/loaded_cutout.h"
#include "codec/io/files.h"

#include <QImageReader>

namespace posepress {
namespace {

void readPage(const std::filesystem::path& file, bool isPremultiplied, CutoutSource& source) {
    const auto [page, isNew] = source.pages.try_emplace(file);
    if (!isNew)
        return;
    QImageReader reader(QString::fromStdString(file.string()));
    if (isFile(file))
        page->second = reader.read().convertToFormat(QImage::Format_ARGB32);
    if (isPremultiplied)
        page->second.reinterpretAsFormat(QImage::Format_ARGB32_Premultiplied);
    page->second.convertTo(QImage::Format_ARGB32_Premultiplied);
    if (page->second.isNull())
        source.warnings.push_back(file.string() +
                                  ": the image is missing or cannot be read, so its parts are drawn as outlines. The "
                                  "pack does not depend on it.");
}

std::shared_ptr<const runtime::CutoutRig> propOf(const ImportedArmature& imported, const Work& work) {
    if (!imported.failure.empty() || imported.armature.images.empty())
        return nullptr;
    cutout::Armature armature = imported.armature;
    armature.animations.resize(std::min<std::size_t>(armature.animations.size(), 1));
    try {
        return std::make_shared<const runtime::CutoutRig>(cutout::openCutout(packExactly(std::move(armature), work)));
    } catch (const Error&) {
        // It is past a limit, which choosing it as the rig reports.
        return nullptr;
    }
}

} // namespace

const ImportedArmature* CutoutSource::armatureOf(const CutoutProject& project) const {
    try {
        return &choose(project.armature);
    } catch (const Error&) {
        return nullptr;
    }
}

CutoutSource CutoutKind::load(const Project& project, InputLog& log, const Work& work) {
    CutoutSource source{CutoutPipeline::load(project, log, work)};
    for (const ImportedArmature& armature : source.armatures) {
        work.throwIfCancelled();
        for (std::size_t page = 0; page < armature.pageFiles.size(); ++page)
            readPage(armature.pageFiles[page], armature.armature.premultipliedPages.contains(page), source);
        source.props.push_back(source.armatures.size() > 1 ? propOf(armature, work.quiet()) : nullptr);
    }
    return source;
}

} // namespace posepress
