#include "app/document/cutout/cutout_document.h"

#include "codec/io/files.h"
#include "codec/cutout/loaded_cutout.h"

#include <QImageReader>

namespace posepress {
namespace {

void readPage(const std::filesystem::path& file, CutoutSource& source) {
    const auto [page, isNew] = source.pages.try_emplace(file);
    if (!isNew)
        return;
    QImageReader reader(QString::fromStdString(file.string()));
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored))
        page->second = reader.read().convertToFormat(QImage::Format_ARGB32_Premultiplied);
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
        return &file.choose(project.armature);
    } catch (const Error&) {
        return nullptr;
    }
}

std::vector<QImage> CutoutSource::pagesOf(const ImportedArmature& armature) const {
    std::vector<QImage> images;
    images.reserve(armature.pageFiles.size());
    for (const std::filesystem::path& page : armature.pageFiles)
        images.push_back(pages.at(page));
    return images;
}

CutoutSource CutoutKind::load(const Project& project, const Work& work) {
    CutoutSource source{readDragonBones(project.skeletonFile)};
    for (const ImportedArmature& armature : source.file.armatures) {
        work.throwIfCancelled();
        for (const Path& page : armature.pageFiles)
            readPage(page, source);
        source.props.push_back(source.file.armatures.size() > 1 ? propOf(armature, work.quiet()) : nullptr);
    }
    return source;
}

std::filesystem::path CutoutKind::write(const Project& project, const Source& /*source*/, const Result& result,
                                        const Path& packFile, const Work& /*work*/) {
    exportCutout(project, result.bytes, packFile, settingsPathFor(packFile));
    return settingsPathFor(packFile);
}

} // namespace posepress
