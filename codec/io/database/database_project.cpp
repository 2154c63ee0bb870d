#include "codec/io/database/database_project.h"

#include "codec/clip/resample.h"
#include "codec/io/database/database_file.h"
#include "codec/io/export_target.h"
#include "codec/io/files.h"
#include "codec/io/import.h"
#include "codec/io/text.h"
#include "codec/io/units.h"

#include <algorithm>
#include <map>

namespace posepress {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t mostFilesNamed = 20;

std::vector<Source> filesOf(const DatabaseProject& project) {
    std::vector<Source> files;
    for (const Source& source : project.sources) {
        for (const fs::path& file : expandFolders({&source.path, 1}))
            files.push_back({file, source.metresPerUnit});
    }
    return files;
}

/// Each bone's name with its parent's.
using Hierarchy = std::map<std::string, std::string>;

Hierarchy hierarchyOf(const Rig& rig) {
    Hierarchy hierarchy;
    for (const Bone& bone : rig.bones)
        hierarchy[bone.name] = bone.parent == noParent ? "" : rig.bones[static_cast<std::size_t>(bone.parent)].name;
    return hierarchy;
}

std::string differenceOf(const Hierarchy& odd, const Hierarchy& usual) {
    for (const auto& [bone, parent] : usual) {
        if (!odd.contains(bone))
            return "it lacks the bone " + inQuotes(bone);
        if (odd.at(bone) != parent)
            return "the bone " + inQuotes(bone) + " has another parent";
    }
    const auto extra = std::ranges::find_if(odd, [&](const auto& bone) { return !usual.contains(bone.first); });
    return "it has an extra bone " + inQuotes(extra->first);
}

/// In a library of hundreds, the odd files are those that differ from most, and they are best found all at once.
void refuseOtherSkeletons(std::span<const Asset> assets) {
    std::map<Hierarchy, std::vector<std::size_t>> groups;
    for (std::size_t asset = 0; asset < assets.size(); ++asset)
        groups[hierarchyOf(assets[asset].rig)].push_back(asset);
    if (groups.size() == 1)
        return;
    const auto& [usual, members] = *std::ranges::max_element(groups, {}, [&](const auto& group) {
        return std::pair(group.second.size(), assets.size() - group.second.front());
    });

    const std::size_t oddCount = assets.size() - members.size();
    std::string message = "a motion database has one skeleton, but " + counted(oddCount, "file") +
                          (oddCount == 1 ? " has" : " have") + " another than " + assets[members.front()].file +
                          (members.size() > 1 ? " and " + std::to_string(members.size() - 1) + " more" : "") + ":";
    for (std::size_t asset = 0, named = 0; asset < assets.size() && named < mostFilesNamed; ++asset) {
        if (!std::ranges::binary_search(members, asset)) {
            message += "\n  " + assets[asset].file + ": " + differenceOf(hierarchyOf(assets[asset].rig), usual);
            ++named;
        }
    }
    throw Error(message +
                (oddCount > mostFilesNamed ? "\n  and " + std::to_string(oddCount - mostFilesNamed) + " more" : ""));
}

/// Reads a file again, and gives its clips the bone order that it has in the outline.
std::vector<Clip> readClips(const Source& source, const Rig& rig) {
    Asset asset = importAsset(source.path, source.metresPerUnit);
    return namingFile(source.path, [&] {
        const auto indexIn = [](const auto& items, const std::string& name) {
            const auto found = std::ranges::find_if(items, [&](const auto& item) { return item.name == name; });
            if (found == items.end())
                throw Error("the file has changed since it was first read");
            return static_cast<std::size_t>(found - items.begin());
        };
        std::vector<Clip> clips;
        for (SourceClip& clip : asset.clips) {
            for (Curve& curve : clip.curves) {
                std::size_t& target = curve.track.target;
                target = curve.track.channel == Channel::Weight ? indexIn(rig.morphs, asset.rig.morphs[target].name)
                                                                : indexIn(rig.bones, asset.rig.bones[target].name);
            }
            clips.push_back(resample(rig, clip));
        }
        return clips;
    });
}

} // namespace

database::MotionSource loadMotions(const DatabaseProject& project, const Work& work, std::size_t budgetBytes) {
    std::vector<Source> files = filesOf(project);
    std::vector<Asset> assets = importSources(files, work, [](Asset& asset) {
        for (SourceClip& clip : asset.clips)
            clip.curves = std::vector<Curve>();
    });
    refuseOtherSkeletons(assets);
    const auto read = [files = std::move(files)](const Library& outline, std::size_t asset) {
        return readClips(files[asset], outline.assets()[asset].rig);
    };
    return {libraryOf(std::move(assets), project.meshSource), read, budgetBytes};
}

std::vector<fs::path> filesReadFor(const DatabaseProject& project) {
    Project files;
    files.sources = filesOf(project);
    files.meshSource = project.meshSource;
    std::vector<fs::path> paths = filesReadFor(files);
    // A folder's time changes when a file is added to it.
    for (const Source& source : project.sources) {
        std::error_code problem;
        if (fs::is_directory(source.path, problem))
            paths.push_back(source.path);
        for (fs::recursive_directory_iterator entry(source.path, problem), end; !problem && entry != end;
             entry.increment(problem)) {
            if (entry->path().filename().string().starts_with('.'))
                entry.disable_recursion_pending();
            else if (std::error_code ignored; entry->is_directory(ignored))
                paths.push_back(*entry);
        }
    }
    return paths;
}

std::vector<std::string> warningsOf(const database::MotionSource& source) {
    std::vector<std::string> warnings = source.outline().warnings();
    std::map<double, std::vector<const Asset*>> guesses;
    for (const Asset& asset : source.outline().assets()) {
        if (asset.unitOrigin == UnitOrigin::Guessed)
            guesses[asset.metresPerUnit].push_back(&asset);
    }
    for (const auto& [metresPerUnit, assets] : guesses)
        warnings.push_back(assets.front()->file +
                           (assets.size() > 1 ? " and " + std::to_string(assets.size() - 1) + " more" : "") +
                           ": the unit is guessed to be " + describeUnit(metresPerUnit) + " from the skeleton's size");
    return warnings;
}

std::string describeShortfall(const DatabaseProject& project, const database::CompressedDatabase& result) {
    const database::Settings& settings = project.settings;
    const std::string cause =
        settings.thresholdMm ? "the threshold of " + shortNumber(*settings.thresholdMm) + " mm leaves out too much"
        : !result.warnings.empty()
            ? "see the warnings for what a database cannot hold"
            : "the motion is too abrupt for cubics at this precision; the adaptive codec has no such limit";
    return "an RMS error of " + shortNumber(settings.rmsMm) + " mm cannot be met, and the least found is " +
           shortNumber(result.errors.rmsMm.value(), 3) + " mm: " + cause;
}

void checkExportPaths(const DatabaseProject& project, const fs::path& packFile,
                      const std::optional<fs::path>& settingsFile) {
    ExportTarget{packFile, settingsFile}.check([&] { return filesReadFor(project); });
}

void exportDatabase(const DatabaseProject& project, const database::CompressedDatabase& result,
                    const fs::path& packFile, const std::optional<fs::path>& settingsFile) {
    checkExportPaths(project, packFile, settingsFile);
    ExportTarget{packFile, settingsFile}.write(result.loaded.pack().bytes(),
                                               [&](const auto& file) { return databaseFileText(project, file); });
}

} // namespace posepress
