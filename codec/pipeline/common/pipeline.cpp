#include "codec/pipeline/common/pipeline.h"

#include "codec/core/text.h"

#include <fstream>

namespace posepress {

Digest digestOfFiles(const FileStamps& files, const Work& work) {
    Digest digest;
    std::string block(std::size_t{1} << 20U, '\0');
    for (const FileStamp& file : files) {
        work.throwIfCancelled();
        if (!isFile(file.path))
            continue;
        digest.addAll(file.path.native());
        for (std::ifstream input(file.path, std::ios::binary);
             input.read(block.data(), std::ssize(block)).gcount() > 0;)
            digest.addAll(std::string_view(block.data(), static_cast<std::size_t>(input.gcount())));
        // These are not the bytes that were loaded, so no later load may take the results for its own.
        if (stampOf(file.path) != file)
            digest.add(file.touchedMs);
    }
    return digest;
}

std::string nameOfSources(std::span<const Path> paths) {
    return paths.front().string() + (paths.size() == 1 ? "" : " and " + counted(paths.size() - 1, "other file"));
}

} // namespace posepress
