#include "codec/pipeline/clips/profiles/profile_files.h"

#include "codec/io/text.h"

namespace posepress {
namespace {

std::string titleOfProfile(const Profile& profile) {
    return "profile " + inQuotes(profile.name);
}

ProfileFormat formatAboutPack(ProfileOutput output, std::string_view shortTitle, std::string_view extension) {
    const ClipOutput& format =
        *std::ranges::find(clipOutputs(), extension, [](const ClipOutput& each) { return each.extensions.front(); });
    return {output, format.title, shortTitle, format.nameEnding, format.extensions, &format};
}

ProfileExport exportProfile(const Profile& profile, const BuiltProfile& built, const Path& settingsFile,
                            const Encoding& encoding, OutputSet& set) {
    ProfileExport made{profile.name, built.resolved.project.settings};
    const PackPlan plan = requirePlan(built.resolved.project, *built.resolved.clips);
    std::optional<PackAnalysis> analysis;
    for (const auto& [output, ownPath] : profile.outputs) {
        ProfileExport::File file{output, pathOfOutput(profile, output, settingsFile)};
        if (const ClipOutput* format = formatOf(output).aboutPack) {
            if (!analysis && format->kind == ClipOutput::Kind::Report)
                analysis = analyzePack(plan, encoding.cache, encoding.work);
            const auto write = [&](const PackAnalysis& data) {
                set.files.push_back(makeOutput(*format, {plan, data}, file.path, encoding.work));
            };
            analysis ? write(*analysis) : write({compressPack(plan, encoding.cache, encoding.work), {}});
        } else if (output == ProfileOutput::Character) {
            set.add(file.path, built.character.value());
        } else {
            const BuiltProfile::Encoded& encoded = (output == ProfileOutput::Pack ? built.pack : built.glb).value();
            set.add(file.path, encoded.bytes);
            file.figures = encoded.figures;
        }
        file.bytes = set.files.back().bytes.size();
        made.files.push_back(std::move(file));
    }
    for (const std::string& warning : built.warnings)
        made.warnings.push_back(titleOfProfile(profile) + ": " + warning);
    return made;
}

} // namespace

std::span<const ProfileFormat> profileFormats() {
    using enum ProfileOutput;
    static const std::array<ProfileFormat, profileOutputNames.size()> table{
        ProfileFormat{Pack, "Pack", "pack", "", {".ppk"}},
        ProfileFormat{Glb, "Standard GLB", "GLB", "", {".glb"}},
        ProfileFormat{Character, "Character Alone", "character", "-character", {".glb"}},
        formatAboutPack(Preview, "decoded", ".glb"),
        formatAboutPack(Html, "HTML", ".html"),
        formatAboutPack(Csv, "CSV", ".csv")};
    return table;
}

Path usualPathOf(ProfileOutput output, const std::string& profileName, const Path& settingsFile) {
    const ProfileFormat& format = formatOf(output);
    return packPathFor(settingsFile).replace_extension() +=
           "-" + profileName + std::string(format.nameEnding) + std::string(format.extensions.front());
}

Path pathOfOutput(const Profile& profile, ProfileOutput output, const Path& settingsFile) {
    return profile.outputs.at(output).value_or(usualPathOf(output, profile.name, settingsFile));
}

Paths requireProfilePaths(std::span<const Profile> profiles, const Path& settingsFile) {
    Paths paths;
    std::vector<std::string> writers;
    for (const Profile& profile : profiles) {
        for (const auto& [output, ownPath] : profile.outputs) {
            const Path path = pathOfOutput(profile, output, settingsFile);
            const std::string writer = "the output " + inQuotes(nameOf(output)) + " of " + titleOfProfile(profile);
            const std::vector<std::string_view>& extensions = formatOf(output).extensions;
            if (!hasExtension(path, extensions))
                throw Error(writer + " must end in " + std::string(extensions.front()) + ", unlike " +
                            path.filename().string());
            const auto same = std::ranges::find_if(paths, [&](const Path& other) { return isSameFile(other, path); });
            if (same != paths.end())
                throw Error(writers[static_cast<std::size_t>(same - paths.begin())] + " and " + writer +
                            " would both be written to " + path.string());
            paths.push_back(path);
            writers.push_back(writer);
        }
    }
    return paths;
}

std::vector<ProfileExport> exportProfiles(const ClipProject& project, std::span<const Profile> profiles,
                                          const std::shared_ptr<const PreparedClips>& clips, const Path& settingsFile,
                                          InputLog& log, const Encoding& encoding, OutputSet& set) {
    std::vector<ProfileExport> exports;
    const double share = 1 / static_cast<double>(std::max<std::size_t>(profiles.size(), 1));
    for (const Profile& profile : profiles) {
        const double done = share * static_cast<double>(exports.size());
        exports.push_back(namingFile(titleOfProfile(profile), [&] {
            const BuiltProfile built =
                buildProfile(project, profile, clips, log, encoding.cache, stageOf(encoding.work, done, done + share));
            return exportProfile(profile, built, settingsFile,
                                 {encoding.cache, encoding.content, encoding.work.quiet()}, set);
        }));
    }
    return exports;
}

} // namespace posepress
