#include "app/cli/subcommands.h"

#include "app/cli/clips/profile_build.h"
#include "app/cli/common/build.h"
#include "codec/io/sprites/sprite_folder.h"

#include <array>

namespace posepress::cli {
namespace {

bool namesCutout(const BuildOptions& options) {
    if (!options.inputs.empty()) {
        const auto isAtlasImage = [](const Path& input) { return input.stem().string().ends_with("_tex"); };
        return kindOfInputs(options.inputs).kind == AssetKind::Cutout ||
               (std::ranges::all_of(options.inputs, isAtlasImage) && lowerCaseExtension(options.inputs[0]) == ".png");
    }
    try {
        return options.settingsFile && kindOfInputs({&*options.settingsFile, 1}).kind == AssetKind::Cutout;
    } catch (const Error&) {
        // Reading it as settings gives the better message.
        return false;
    }
}

/// One of the kinds that a subcommand serves.
struct Candidate {
    explicit Candidate(AssetKind kind) : commands(commandsOf(kind)), build(commands.makeBuild()) {
        build->declare(list);
    }

    KindCommands commands;
    std::shared_ptr<Build> build;
    OptionList list;
    /// Those that were given, and are not among its own.
    std::vector<std::string> foreignFlags;
};

/// The option as both kinds take it.
Option sharedBy(std::array<Candidate, 2>& candidates, Option option) {
    option.take = [&candidates, names = option.names](const std::string& text) {
        for (Candidate& candidate : candidates) {
            const auto own = std::ranges::find(candidate.list.options, names, &Option::names);
            own == candidate.list.options.end() ? candidate.foreignFlags.push_back(names) : own->take(text);
        }
    };
    return option;
}

struct BuildCommandOptions : BuildOptions {
    ProfileChoice profiles;
};

void declareBuild(OptionList& list, BuildCommandOptions& options) {
    list.addPath("settings", options.settingsFile, "A settings file of any kind").isRequired = true;
    list.addPath(
        "-o,--output", options.destination.output,
        "The .ppk to write (default: beside the settings), or a .glb of clips; for sprites, FOLDER/sprites.ppk");
    list.addRepeated("--profile", "NAME", options.profiles.names, "Write this profile's files in place of the pack");
    list.addFlag("--all-profiles", options.profiles.takesAll, "Write the files of every profile in place of the pack");
    list.addPath("--depfile", options.depfile, "Also list all that was read, as a rule for Make or Ninja");
}

void buildSettings(const BuildCommandOptions& options, OutputFormat format) {
    const Path& settingsFile = options.settingsFile.value();
    const InputKind input = kindOfInputs({&settingsFile, 1});
    if (!input.isSettingsFile)
        throw Error(settingsFile.string() +
                    ": not a Posepress settings file; the studio and --save-settings write those");
    if (options.profiles.takesAll || !options.profiles.names.empty()) {
        if (input.kind != AssetKind::Clips)
            throw Error(settingsFile.string() + ": only the settings of 3D clips have profiles");
        return buildProfiles(options, options.profiles, format);
    }
    const bool isGlb = input.kind == AssetKind::Clips && lowerCaseExtension(options.destination.output) == ".glb";
    const std::shared_ptr<Build> build = isGlb ? makeGlbBuild() : commandsOf(input.kind).makeBuild();
    build->options = options;
    Path& output = build->options.destination.output;
    if (output.empty())
        output = packPathFor(settingsFile);
    if (input.kind == AssetKind::Sprites) {
        if (output.filename() != sprites::packFileName)
            throw UsageError("sprites go into a folder of their own, so the output must be FOLDER/sprites.ppk");
        output = absolute(output).parent_path();
    }
    build->run(format);
}

} // namespace

KindCommands commandsOf(AssetKind kind) {
    // In the order of AssetKind.
    constexpr std::array table{clipCommands, spriteCommands, databaseCommands, cutoutCommands};
    return table.at(static_cast<std::size_t>(kind))();
}

Subcommand commandOfKind(std::string name, std::string help, AssetKind kind) {
    const Candidate only(kind);
    return {std::move(name), std::move(help), only.list,
            [build = only.build](OutputFormat format) { build->run(format); }};
}

Subcommand compressCommand() {
    const auto both = std::make_shared<std::array<Candidate, 2>>(
        std::array{Candidate(AssetKind::Clips), Candidate(AssetKind::Cutout)});
    OptionList list{{}, both->front().list.footer};
    for (const Candidate& candidate : *both) {
        for (const Option& option : candidate.list.options) {
            if (std::ranges::count(list.options, option.names, &Option::names) == 0)
                list.options.push_back(sharedBy(*both, option));
        }
    }
    const auto run = [both](OutputFormat format) {
        const bool isCutout = namesCutout(both->front().build->options);
        const Candidate& chosen = both->at(isCutout);
        if (!chosen.foreignFlags.empty())
            throw UsageError(chosen.foreignFlags.front() + " is for " + both->at(!isCutout).commands.subject +
                             ", and has no effect on " + chosen.commands.subject);
        chosen.build->run(format);
    };
    return {"compress", "Compress clips or a 2D rig into a pack, and report size and error", list, run};
}

Subcommand optimizeCommand() {
    const std::shared_ptr<Build> build = makeGlbBuild();
    OptionList list;
    build->declare(list);
    return {"optimize", "Write a character and its clips as a small standard GLB, within a tolerance", list,
            [build](OutputFormat format) { build->run(format); }};
}

Subcommand buildCommand() {
    return makeSubcommand("build", "Build the pack that a settings file describes", declareBuild, buildSettings);
}

} // namespace posepress::cli
