#include "app/cli/clips/project_options.h"

#include "app/cli/common/usage_error.h"
#include "codec/io/files.h"
#include "codec/io/settings_file.h"
#include "codec/io/text.h"

#include <algorithm>

namespace posepress::cli {
namespace {

using CodecTest = bool (*)(const CodecInfo&);

void requireCodec(std::string_view flag, const CodecInfo& chosen, CodecTest takesFlag) {
    if (takesFlag(chosen))
        return;
    std::vector<std::string> names;
    for (const CodecInfo& codec : codecs())
        if (takesFlag(codec))
            names.emplace_back(codec.name);
    throw UsageError(std::string(flag) + " has no effect on the " + std::string(chosen.name) +
                     " codec; it needs --codec " + listed(names, "or"));
}

void refuseBesideBudget(std::string_view flag, const ProjectOptions& options) {
    if (options.budgetBytes)
        throw UsageError(std::string(flag) +
                         " has no effect beside --budget-bytes, which chooses it; --fail-above-mm sets a limit");
}

void chooseCodec(const ProjectOptions& options, CompressionSettings& settings) {
    if (options.preset && options.codec && options.preset->codec != options.codec->codec)
        throw UsageError("--preset " + std::string(options.preset->name) + " is for the " +
                         std::string(codecInfo(options.preset->codec).name) + " codec, not for " +
                         std::string(options.codec->name));
    if (options.preset)
        settings = withPreset(settings, *options.preset);
    if (options.codec)
        settings.codec = options.codec->codec;
}

void tuneCodec(const ProjectOptions& options, CompressionSettings& settings) {
    const CodecInfo& chosen = codecInfo(settings.codec);
    for (std::size_t i = 0; i < bitsFlags.size(); ++i) {
        if (const std::optional<int> bits = options.bits[i]) {
            requireCodec(bitsFlags[i].name, chosen, [](const CodecInfo& codec) { return codec.bits != nullptr; });
            settings.*chosen.bits.*bitsFlags[i].bits = *bits;
            refuseBesideBudget(bitsFlags[i].name, options);
            if (bitsFlags[i].bits == &BitBudget::rotation)
                (settings.*chosen.bits).finerBones = 0;
        }
    }
    if (options.stillTracks) {
        requireCodec("--keep-still-tracks", chosen, [](const CodecInfo& codec) { return !codec.usesTolerance; });
        settings.stillTracks = *options.stillTracks;
    }
    if (options.toleranceMm) {
        requireCodec("--tolerance-mm", chosen, [](const CodecInfo& codec) { return codec.usesTolerance; });
        refuseBesideBudget("--tolerance-mm", options);
        settings.toleranceMm = *options.toleranceMm;
    }
    settings.shellCm = options.shellCm.value_or(settings.shellCm);
}

/// An input that the settings file also lists keeps its unit from there.
std::vector<Source> sourcesFor(std::span<const std::filesystem::path> inputs, std::span<const Source> saved) {
    std::vector<Source> sources;
    for (const std::filesystem::path& input : inputs) {
        const auto known = std::ranges::find_if(saved, [&](const Source& old) { return isSameFile(old.path, input); });
        sources.push_back({input, known == saved.end() ? std::nullopt : known->metresPerUnit});
    }
    return sources;
}

} // namespace

Project makeProject(const ProjectOptions& options) {
    if (options.armature || options.tolerancePx)
        throw UsageError(std::string(options.armature ? "--armature" : "--tolerance-px") +
                         " is for a 2D rig (NAME_ske.json), and has no effect on 3D clips");
    Project project = options.settingsFile ? readSettingsFile(*options.settingsFile) : Project();
    if (!options.inputs.empty())
        project.sources = sourcesFor(expandFolders(options.inputs), project.sources);
    if (project.sources.empty())
        throw UsageError("there is nothing to compress: name input files, or a --settings file that lists some");
    if (options.metresPerUnit)
        for (Source& source : project.sources)
            source.metresPerUnit = options.metresPerUnit;
    if (!options.clips.empty())
        project.clips = options.clips;
    if (options.fps)
        project.fps = options.fps;
    if (options.mesh)
        project.meshSource = {*options.mesh};
    if (options.budgetBytes)
        project.budgetBytes = options.budgetBytes;
    chooseCodec(options, project.settings);
    tuneCodec(options, project.settings);
    return project;
}

} // namespace posepress::cli
