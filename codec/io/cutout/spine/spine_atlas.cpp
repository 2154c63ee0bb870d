#include "codec/io/cutout/spine/spine_reader.h"
#include "codec/io/files.h"
#include "codec/io/text.h"

#include <cmath>

namespace posepress::spine {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t maxRegions = 1'000'000;

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r";
    const std::size_t first = text.find_first_not_of(blanks);
    return first == std::string_view::npos ? "" : text.substr(first, text.find_last_not_of(blanks) + 1 - first);
}

/// Unity wants ".txt" after it. Nothing for another kind of file.
std::optional<std::string> stemOfAtlas(const fs::path& file) {
    const std::string name = lowerCase(file.filename().string());
    for (const std::string_view ending : {".atlas", ".atlas.txt"})
        if (name.ends_with(ending))
            return name.substr(0, name.size() - ending.size());
    return std::nullopt;
}

void readFields(std::string_view text, std::initializer_list<double*> fields) {
    for (double* field : fields) {
        const std::size_t end = std::min(text.find(','), text.size());
        const std::optional<double> number = parseNumber(trimmed(text.substr(0, end)));
        if (!number || std::abs(*number) > cutout::limits::magnitude ||
            (end == text.size()) != (field == *std::rbegin(fields)))
            throw Error("expected " + counted(fields.size(), "number"));
        *field = *number;
        text.remove_prefix(std::min(end + 1, text.size()));
    }
}

/// Before 4.0 a region had more lines, with fewer numbers each. Others, such as "index", make no difference.
void readProperty(std::string_view key, std::string_view value, Region& region) {
    if (key == "bounds") {
        readFields(value, {&region.x, &region.y, &region.width, &region.height});
    } else if (key == "offsets") {
        readFields(value, {&region.trimLeft, &region.trimBottom, &region.fullWidth, &region.fullHeight});
    } else if (key == "xy") {
        readFields(value, {&region.x, &region.y});
    } else if (key == "size") {
        readFields(value, {&region.width, &region.height});
    } else if (key == "offset") {
        readFields(value, {&region.trimLeft, &region.trimBottom});
    } else if (key == "orig") {
        readFields(value, {&region.fullWidth, &region.fullHeight});
    } else if (key == "rotate") {
        static constexpr std::array<std::string_view, 6> words{"0", "90", "180", "270", "false", "true"};
        const auto found = std::ranges::find(words, lowerCase(value));
        if (found == words.end())
            throw Error("a region can only be rotated by quarter turns");
        region.quarterTurns = static_cast<int>(found - words.begin()) % 4;
    }
}

} // namespace

bool isAtlas(const fs::path& file) {
    return stemOfAtlas(file).has_value();
}

std::vector<fs::path> filesBeside(const fs::path& file) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry(file.has_parent_path() ? file.parent_path() : ".", error), end;
         !error && entry != end; entry.increment(error))
        if (const fs::path name = entry->path().filename(); !name.string().starts_with('.'))
            files.push_back(file.parent_path() / name);
    std::ranges::sort(files);
    return files;
}

fs::path atlasOf(const fs::path& skeletonFile) {
    std::vector<fs::path> atlases = filesBeside(skeletonFile);
    std::erase_if(atlases, [](const fs::path& file) { return !isAtlas(file); });
    const auto likeness = [name = lowerCase(skeletonFile.stem().string())](const fs::path& atlas) {
        const std::string stem = stemOfAtlas(atlas).value_or("");
        return name.starts_with(stem) ? stem.size() : 0;
    };
    const auto best = std::ranges::max_element(atlases, {}, likeness);
    return best != atlases.end() && (atlases.size() == 1 || likeness(*best) > 0) ? *best : fs::path();
}

Atlas parseAtlas(std::string_view text, const fs::path& folder) {
    Atlas atlas;
    Region repeated;
    Region* region = nullptr;
    bool followsGap = true;
    for (std::size_t number = 1; !text.empty(); ++number) {
        const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
        const std::string_view line = trimmed(text.substr(0, end));
        text.remove_prefix(std::min(end + (text.substr(end).starts_with("\r\n") ? 2 : 1), text.size()));
        if (const std::size_t colon = line.find(':'); colon != std::string_view::npos) {
            const std::string key = lowerCase(trimmed(line.substr(0, colon)));
            const std::string_view value = trimmed(line.substr(colon + 1));
            if (region)
                namingFile("line " + std::to_string(number), [&] { readProperty(key, value, *region); });
            else if (key == "pma" && !atlas.pages.empty())
                atlas.pages.back().isPremultiplied = lowerCase(value) == "true";
        } else if (!line.empty() && (atlas.pages.empty() || (followsGap && fs::path(line).has_extension()))) {
            atlas.pages.push_back({std::string(line), folder / line});
            region = nullptr;
        } else if (!line.empty()) {
            const auto [added, isNew] = atlas.regions.try_emplace(std::string(line), Region{atlas.pages.size() - 1});
            checkCount(atlas.regions.size(), maxRegions, "regions");
            region = isNew ? &added->second : &repeated;
        }
        followsGap = line.empty();
    }
    if (atlas.regions.empty())
        throw Error("not a Spine atlas: it has no regions");
    for (auto& [name, own] : atlas.regions) {
        if (!(own.width > 0 && own.height > 0))
            throw Error("the region " + inQuotes(name) + " has no size");
        if (!(own.fullWidth >= 1 && own.fullHeight >= 1))
            std::tie(own.fullWidth, own.fullHeight) = std::pair(std::max(own.width, 1.0), std::max(own.height, 1.0));
    }
    return atlas;
}

Atlas readAtlas(const fs::path& file) {
    return namingFile(file, [&] {
        const Bytes bytes = readFile(file);
        refuseLfsPointer(asText(bytes));
        std::string storage;
        return parseAtlas(decodeText(asText(bytes), storage), file.parent_path());
    });
}

void addAtlasFiles(const fs::path& skeletonFile, std::vector<fs::path>& files) {
    const fs::path file = atlasOf(skeletonFile);
    if (file.empty())
        return;
    files.push_back(file);
    for (const rigs::Page& page : readAtlas(file).pages)
        files.push_back(page.file);
}

} // namespace posepress::spine
