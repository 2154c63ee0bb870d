#include "codec/io/sprites/sprite_export.h"

#include "codec/io/sprites/image_file.h"
#include "codec/io/sprites/sprite_import.h"
#include "codec/io/sprites/sprite_json.h"
#include "codec/io/text.h"
#include "codec/sprites/pack_writer.h"

#include <list>

namespace posepress::sprites {
namespace {

namespace fs = std::filesystem;

bool isPageName(const std::string& name) {
    const std::size_t start = name.find('-') + 1;
    const std::optional<double> number = parseNumber(name.substr(start, name.find('.') - start));
    return number && *number >= 0 && *number < maxPageCount && name == pageFileName(static_cast<std::size_t>(*number));
}

/// Zero if there is no pack of sprites that can be read.
std::size_t pagesOfEarlierExport(const fs::path& folder) {
    try {
        return Atlas(LoadedPack(readFile(folder / packFileName)), {}).sprites.pageCount();
    } catch (const Error&) {
        return 0;
    }
}

void refuseToOverwriteAny(std::span<const fs::path> inputs, const fs::path& output) {
    if (std::error_code ignored; !fs::exists(output, ignored))
        return;
    for (const fs::path& input : inputs)
        refuseToOverwrite(input, output);
}

void checkPaths(std::span<const fs::path> inputs, const fs::path& folder, std::size_t pageCount,
                const std::optional<fs::path>& settingsFile) {
    if (std::error_code ignored; fs::exists(folder, ignored) && !fs::is_directory(folder, ignored))
        throw Error(folder.string() + ": is a file, and the output is a folder");
    std::vector<fs::path> outputs{folder / packFileName, folder / jsonFileName};
    for (std::size_t page = 0; page < pageCount; ++page)
        outputs.push_back(folder / pageFileName(page));
    for (const fs::path& output : outputs) {
        refuseToOverwriteAny(inputs, output);
        if (settingsFile && isSameFile(*settingsFile, output))
            throw Error(output.string() + ": is part of the output, and cannot hold the settings too");
    }
    if (settingsFile)
        refuseToOverwriteAny(inputs, *settingsFile);
}

} // namespace

std::size_t SpriteExport::pageFileBytes() const {
    std::size_t bytes = 0;
    for (const Bytes& file : pageFiles)
        bytes += file.size();
    return bytes;
}

SpriteExport buildExport(const SpriteProject& project, const SpriteSet& set, const Work& work) {
    return namingFile(project.import.sources.front().path, [&] {
        Compressed compressed = compress(set, project.settings, work);
        Atlas& atlas = compressed.atlas;
        std::vector<Bytes> files(atlas.pages.size());
        parallelFor(files.size(), work.quiet(), [&](std::size_t page, const Work&) {
            files[page] = encodePng(atlas.pages[page]);
            atlas.pages[page] = std::move(ImageFile(files[page]).decode().front());
        });
        std::vector<int> errors = measureErrors(set, atlas, project.settings, work.quiet());
        const runtime::Sprites sprites = atlas.sprites;
        return SpriteExport{std::move(atlas),        std::move(files),   spritesJsonText(sprites), compressed.strategy,
                            compressed.trimmedBytes, figuresOf(sprites), std::move(errors)};
    });
}

void checkExportPaths(const SpriteProject& project, const fs::path& folder,
                      const std::optional<fs::path>& settingsFile) {
    checkPaths(filesRead(project.import), folder, 1, settingsFile);
}

void writeExport(const SpriteProject& project, const SpriteExport& built, const fs::path& folder,
                 const std::optional<fs::path>& settingsFile) {
    const std::vector<fs::path> inputs = filesRead(project.import);
    checkPaths(inputs, folder, built.pageFiles.size(), settingsFile);
    std::error_code problem;
    if (fs::create_directories(folder, problem); problem)
        throw Error(folder.string() + ": the folder cannot be made: " + problem.message());
    const std::size_t earlierPages = std::min(pagesOfEarlierExport(folder), maxPageCount);

    std::list<StagedFile> staged;
    for (std::size_t page = 0; page < built.pageFiles.size(); ++page)
        staged.emplace_back(folder / pageFileName(page), built.pageFiles[page]);
    staged.emplace_back(folder / jsonFileName, asBytes(built.json));
    staged.emplace_back(folder / packFileName, built.atlas.pack.bytes());
    if (settingsFile)
        staged.emplace_back(*settingsFile, asBytes(spriteSettingsText(project, *settingsFile)));
    for (StagedFile& file : staged)
        file.commit();

    for (std::size_t page = built.pageFiles.size(); page < earlierPages; ++page) {
        const fs::path stale = folder / pageFileName(page);
        if (std::ranges::none_of(inputs, [&](const fs::path& input) { return isSameFile(input, stale); }))
            fs::remove(stale, problem);
    }
}

bool isExportedPage(const fs::path& file) {
    std::error_code ignored;
    return isPageName(file.filename().string()) && fs::exists(file.parent_path() / packFileName, ignored);
}

} // namespace posepress::sprites
