#include "codec/io/sprites/sprite_folder.h"

#include "codec/io/text.h"
#include "codec/sprites/compress.h"
#include "codec/sprites/pack_writer.h"

#include <QCryptographicHash>

#include <sstream>

namespace posepress::sprites {
namespace {

namespace fs = std::filesystem;

bool isPageName(const std::string& name) {
    const std::size_t start = name.find('-') + 1;
    const std::optional<double> number = parseNumber(name.substr(start, name.find('.') - start));
    const auto isNamedFor = [&](TextureFormat format) {
        return name == pageFileName(static_cast<std::size_t>(*number), format);
    };
    return number && *number >= 0 && *number < maxPageCount &&
           (isNamedFor(TextureFormat::Png) || isNamedFor(TextureFormat::Astc));
}

/// None if there is no pack of sprites that can be read.
std::vector<std::string> pagesOfEarlierExport(const fs::path& folder) {
    try {
        const Atlas atlas(LoadedPack(readFile(folder / packFileName)), {});
        std::vector<std::string> names;
        for (std::uint32_t page = 0; page < atlas.sprites.pageCount(); ++page)
            names.emplace_back(atlas.sprites.page(page).fileName);
        return names;
    } catch (const Error&) {
        return {};
    }
}

std::string checksumOf(std::span<const std::uint8_t> bytes) {
    return QCryptographicHash::hash(asText(bytes), QCryptographicHash::Sha256).toHex().toStdString();
}

} // namespace

OutputSet folderOf(const fs::path& folder, std::span<const std::uint8_t> pack, std::string_view json,
                   std::span<const Bytes> pages, TextureFormat format) {
    OutputSet set{.folder = folder};
    set.add(folder / packFileName, pack);
    set.add(folder / jsonFileName, asBytes(json));
    for (std::size_t page = 0; page < pages.size(); ++page)
        set.add(folder / pageFileName(page, format), pages[page]);
    for (const std::string& name : pagesOfEarlierExport(folder)) {
        if (isPageName(name) && std::ranges::count(set.files, folder / name, &OutputFile::path) == 0)
            set.obsolete.push_back(folder / name);
    }

    std::string checksums;
    for (const OutputFile& file : set.files)
        checksums += checksumOf(file.bytes) + "  " + file.path.filename().string() + "\n";
    // Last here, and so the first to be replaced: an export that is killed at any later point leaves a mismatch.
    set.add(folder / checksumFileName, asBytes(checksums));
    return set;
}

std::vector<std::string> findForeignFiles(const fs::path& folder) {
    std::vector<std::string> foreign;
    const auto contentsOf = [&](const std::string& name) {
        return namingFile(folder / name, [&] { return readFile(folder / name); });
    };
    std::istringstream lines(isFile(folder / checksumFileName) ? std::string(asText(contentsOf(checksumFileName)))
                                                               : "");
    for (std::string checksum, name; lines >> checksum >> name;) {
        const bool isOurs = name == packFileName || name == jsonFileName || isPageName(name);
        if (isOurs && isFile(folder / name) && checksumOf(contentsOf(name)) != checksum)
            foreign.push_back(name);
    }
    return foreign;
}

bool isExportedPage(const fs::path& file) {
    return isPageName(file.filename().string()) && isFile(file.parent_path() / packFileName);
}

} // namespace posepress::sprites
