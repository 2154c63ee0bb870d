#include "app/cli/clips/pack_clips.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress::cli {
namespace {

/// "'Idle', 'Run' and 'Walk'", cut short for a pack with many.
std::string listClips(std::span<const std::string> all) {
    constexpr std::size_t mostListed = 8;
    std::vector<std::string> names;
    std::ranges::transform(all.first(std::min(all.size(), mostListed)), std::back_inserter(names), inQuotes);
    if (all.size() > mostListed)
        names.push_back(std::to_string(all.size() - mostListed) + " more");
    return listed(names);
}

} // namespace

std::vector<std::string> clipNames(const LoadedPack& pack) {
    std::vector<std::string> names;
    for (std::uint32_t clip = 0; clip < pack.pack().clipCount(); ++clip)
        names.emplace_back(pack.pack().clipName(clip));
    return names;
}

std::vector<std::uint32_t> selectClips(std::span<const std::string> all, std::span<const std::string> wanted,
                                       const std::filesystem::path& file) {
    if (all.empty())
        throw Error(file.string() + ": the pack has no clips");
    for (const std::string& name : wanted)
        if (std::ranges::count(all, name) == 0)
            throw Error(file.string() + ": there is no clip named " + inQuotes(name) + "; it has " + listClips(all));

    std::vector<std::uint32_t> selected;
    for (std::uint32_t clip = 0; clip < all.size(); ++clip)
        if (wanted.empty() || std::ranges::count(wanted, all[clip]) > 0)
            selected.push_back(clip);
    return selected;
}

std::uint32_t selectClip(std::span<const std::string> all, const PoseOptions& options) {
    const std::vector<std::string> wanted = options.clip ? std::vector{*options.clip} : std::vector<std::string>();
    const std::vector<std::uint32_t> selected = selectClips(all, wanted, options.pack);
    if (selected.size() > 1)
        throw UsageError("choose a clip with --clip: " + options.pack.string() + " has " + listClips(all));
    return selected.front();
}

} // namespace posepress::cli
