#include "app/cli/pack_clips.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress::cli {

std::vector<std::uint32_t> selectClips(const LoadedPack& pack, std::span<const std::string> names,
                                       const std::filesystem::path& file) {
    if (pack.clips().empty())
        throw Error(file.string() + ": the pack has no clips");
    for (const std::string& name : names)
        if (pack.pack().findClip(name) == runtime::notFound)
            throw Error(file.string() + ": there is no clip named " + inQuotes(name) + "; it has " + listClips(pack));

    std::vector<std::uint32_t> selected;
    for (std::uint32_t clip = 0; clip < pack.pack().clipCount(); ++clip)
        if (names.empty() || std::ranges::count(names, pack.pack().clipName(clip)) > 0)
            selected.push_back(clip);
    return selected;
}

std::string listClips(const LoadedPack& pack) {
    constexpr std::uint32_t mostListed = 8;
    const std::uint32_t count = pack.pack().clipCount();
    std::vector<std::string> names;
    for (std::uint32_t clip = 0; clip < std::min(count, mostListed); ++clip)
        names.push_back(inQuotes(pack.pack().clipName(clip)));
    if (count > mostListed)
        names.push_back(std::to_string(count - mostListed) + " more");
    return listed(names);
}

} // namespace posepress::cli
