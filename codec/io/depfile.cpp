#include "codec/io/depfile.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress {
namespace {

std::string escapedForMake(const std::string& path) {
    std::string text;
    for (const char letter : path) {
        if (letter == '\n' || letter == '\r')
            throw Error(path + ": a depfile cannot hold a path with a line break");
        if (letter == '$')
            text += '$';
        // Make looks for a semicolon twice, and takes off an escape each time.
        text.append(letter == ';' ? 3 : std::string_view(" \t#:|").find(letter) != std::string_view::npos, '\\');
        text += letter;
    }
    return text;
}

} // namespace

Depfile::Depfile(std::span<const std::filesystem::path> outputs, std::span<const std::filesystem::path> inputs) {
    const auto whole = [](const std::filesystem::path& path) { return absolute(path).lexically_normal().string(); };
    std::vector<std::string> paths;
    for (const std::filesystem::path& output : outputs)
        text += (text.empty() ? "" : " ") + escapedForMake(paths.emplace_back(whole(output)));
    text += ':';
    for (const std::filesystem::path& input : inputs) {
        if (std::error_code ignored; exists(input, ignored))
            text += " \\\n  " + escapedForMake(paths.emplace_back(whole(input)));
    }
    text += '\n';

    const auto warnOf = [&](std::span<const std::string> among, std::string_view letters, const char* outcome) {
        for (const std::string& path : among) {
            if (const std::size_t at = path.find_first_of(letters); at != std::string::npos)
                return warnings.push_back(path + ": a depfile has no escape for its " +
                                          (path[at] == '\t' ? "tab" : inQuotes(path.substr(at, 1))) + " that " +
                                          outcome);
        }
    };
    warnOf(paths, "\t;|*?'\"&<>^`", "Ninja reads, so Ninja may build the pack every time");
    warnOf(paths, "=", "Make reads, so Make may miss changes");
    warnOf({paths.data(), outputs.size()}, "%", "Make reads, so Make may miss changes");
}

} // namespace posepress
