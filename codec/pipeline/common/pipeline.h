#pragma once

#include "codec/io/file_stamps.h"
#include "codec/io/output_set.h"
#include "codec/pipeline/common/result_cache.h"

#include <algorithm>
#include <concepts>

namespace posepress {

using Path = std::filesystem::path;
using Paths = std::vector<Path>;

/// What an encoder has at hand.
struct Encoding {
    ResultCache& cache;
    /// Of the files that the source was loaded from.
    Digest content;
    Work work;
};

/// The way of one kind of asset from its files to its output. The studio and the command line know no other. Errors
/// name the file and the cause.
template <typename P>
concept Pipeline = requires(const typename P::Project& project, const typename P::Source& source,
                            const typename P::Result& result, const Path& path, const Paths& inputs, InputLog& log,
                            const Encoding& encoding) {
    // All that decides the output. A settings file holds one.
    requires std::regular<typename P::Project>;
    { P::projectOf(inputs) } -> std::same_as<typename P::Project>;
    { P::readSettings(path) } -> std::same_as<typename P::Project>;
    { P::settingsText(project, path) } -> std::same_as<std::string>;
    { P::sourcePaths(project) } -> std::same_as<Paths>;
    { P::loadsSame(project, project) } -> std::same_as<bool>;

    // Reads the sources, and prepares them.
    { P::load(project, log, encoding.work) } -> std::same_as<typename P::Source>;
    // Encodes, and measures what the runtime makes of the bytes.
    { P::encode(project, source, encoding) } -> std::same_as<typename P::Result>;
    { P::memoryBytes(result) } -> std::same_as<std::size_t>;
    // Refuses a result that misses what the project asks for.
    { P::files(project, source, result, path) } -> std::same_as<OutputSet>;
};

template <typename Source>
struct Loaded {
    std::shared_ptr<const Source> source;
    /// The files and folders as they were when they were read.
    FileStamps inputs = {};
    Digest content = {};
};

/// Where an export goes.
struct Destination {
    Path output;
    /// For the settings that rebuild it.
    std::optional<Path> settingsFile = std::nullopt;
};

/// Of their paths and bytes.
[[nodiscard]] Digest digestOfFiles(const FileStamps& files, const Work& work);

/// `log` tells what was read, also if this throws.
template <Pipeline P>
[[nodiscard]] Loaded<typename P::Source> loadSources(const typename P::Project& project, InputLog& log,
                                                     const Work& work) {
    auto source = std::make_shared<const typename P::Source>(P::load(project, log, work));
    return {std::move(source), log.stamps(), digestOfFiles(log.stamps(), work)};
}

template <Pipeline P>
[[nodiscard]] std::shared_ptr<const typename P::Result>
encodeOnce(const typename P::Project& project, const typename P::Source& source, const Encoding& encoding) {
    return encoding.cache.get<typename P::Result>(
        encoding.content, project, encoding.work, [&] { return P::encode(project, source, encoding); }, P::memoryBytes);
}

template <Pipeline P>
[[nodiscard]] OutputSet exportedFiles(const typename P::Project& project, const typename P::Source& source,
                                      const typename P::Result& result, const Destination& destination) {
    OutputSet set = P::files(project, source, result, destination.output);
    if (const std::optional<Path>& file = destination.settingsFile)
        set.add(*file, asBytes(P::settingsText(project, *file)));
    return set;
}

template <typename Source>
[[nodiscard]] Paths pathsOfSources(const std::vector<Source>& sources) {
    Paths paths(sources.size());
    std::ranges::transform(sources, paths.begin(), &Source::path);
    return paths;
}

/// "walk.bvh and 2 other files", for messages about a whole pack.
[[nodiscard]] std::string nameOfSources(std::span<const Path> paths);

} // namespace posepress
