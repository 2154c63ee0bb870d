#include "codec/io/files.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>
#include <fstream>

namespace posepress {

namespace fs = std::filesystem;

std::string lowerCaseExtension(const fs::path& file) {
    return lowerCase(file.extension().string());
}

std::filesystem::path settingsPathFor(const std::filesystem::path& packFile) {
    return std::filesystem::path(packFile).replace_extension(".posepress.json");
}

fs::path packPathFor(const fs::path& settingsFile) {
    fs::path pack = fs::path(settingsFile).replace_extension();
    return pack.extension() == ".posepress" ? pack.replace_extension(".ppk") : pack += ".ppk";
}

Bytes readFile(const fs::path& file) {
    std::error_code problem;
    const fs::file_status status = fs::status(file, problem);
    if (status.type() == fs::file_type::not_found)
        throw Error("no such file");
    if (problem)
        throw Error("cannot be read: " + problem.message());
    if (!fs::is_regular_file(status))
        throw Error(fs::is_directory(status) ? "is a folder, not a file" : "is not a regular file");

    const std::uintmax_t size = fs::file_size(file, problem);
    if (size == 0)
        throw Error("the file is empty");
    if (size > maxFileBytes)
        throw Error("the file is larger than the limit of " + std::to_string(maxFileBytes >> 30) + " GiB");

    Bytes bytes(size);
    std::ifstream input(file, std::ios::binary);
    if (!input.read(reinterpret_cast<char*>(bytes.data()), static_cast<std::streamsize>(size)))
        throw Error("cannot be read: " + std::generic_category().message(errno));
    return bytes;
}

bool isSameFile(const fs::path& a, const fs::path& b) {
    std::error_code problem;
    if (fs::equivalent(a, b, problem))
        return true;
    const auto resolved = [&](const fs::path& path) {
        return fs::weakly_canonical(fs::absolute(path, problem), problem);
    };
    const fs::path first = resolved(a);
    return !first.empty() && first == resolved(b);
}

FolderListing::FolderListing(const fs::path& folder) : folders{folder} {
    for (std::size_t next = 0; next < folders.size(); ++next) {
        std::error_code problem;
        for (fs::directory_iterator entry(folders[next], problem), end; !problem && entry != end;
             entry.increment(problem)) {
            if (entry->path().filename().native().starts_with('.'))
                continue;
            // A link to a folder may lead round in a circle.
            if (std::error_code ignored; !entry->is_directory(ignored))
                files.push_back(*entry);
            else if (!entry->is_symlink(ignored))
                folders.push_back(*entry);
        }
        if (problem)
            problem_ = folders[next].string() + ": the folder cannot be read: " + problem.message();
    }
    std::sort(files.begin(), files.end());
}

void FolderListing::requireWhole() const {
    if (!problem_.empty())
        throw Error(problem_);
}

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

bool hasExtension(const fs::path& file, std::span<const std::string_view> extensions) {
    return std::ranges::count(extensions, lowerCaseExtension(file)) > 0;
}

} // namespace posepress
