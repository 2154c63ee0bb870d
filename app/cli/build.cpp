// Builds whatever a settings file describes, so that a build system needs one rule for every kind.

#include "app/cli/subcommands.h"
#include "codec/io/asset_kind.h"
#include "codec/io/cutout/cutout_project.h"
#include "codec/io/database/database_file.h"
#include "codec/io/files.h"
#include "codec/io/settings_file.h"
#include "codec/io/sprites/sprite_import.h"

#include <algorithm>
#include <set>

namespace posepress::cli {
namespace {

namespace fs = std::filesystem;

struct BuildOptions {
    fs::path settingsFile;
    fs::path output;
    std::optional<fs::path> depfile;
};

void declare(OptionList& list, BuildOptions& options) {
    list.addPath("settings", options.settingsFile, "A settings file of any kind").isRequired = true;
    list.addPath("-o,--output", options.output, "The .ppk to write; for sprites, FOLDER/sprites.ppk").isRequired = true;
    list.addPath("--depfile", options.depfile, "Also list all that was read, as a rule for Make or Ninja");
}

std::vector<fs::path> sourcesOf(AssetKind kind, const fs::path& settingsFile) {
    switch (kind) {
    case AssetKind::Sprites:
        return sprites::filesRead(sprites::readSpriteSettings(settingsFile).import);
    case AssetKind::MotionDatabase:
        return filesReadFor(readDatabaseFile(settingsFile));
    case AssetKind::Cutout:
        return dragonBonesFiles(readCutoutSettings(settingsFile).skeletonFile);
    case AssetKind::Clips:
        break;
    }
    return filesReadFor(readSettingsFile(settingsFile));
}

std::string escapedForMake(const fs::path& path) {
    std::string text;
    for (const char letter : fs::absolute(path).lexically_normal().string()) {
        if (letter == '\n' || letter == '\r')
            throw Error(path.string() + ": a depfile cannot hold a path with a line break");
        text += letter == '$' ? "$" : letter == ' ' || letter == '#' ? "\\" : "";
        text += letter;
    }
    return text;
}

std::string ruleFor(const BuildOptions& options, AssetKind kind) {
    std::set<fs::path> inputs{options.settingsFile};
    std::ranges::copy(sourcesOf(kind, options.settingsFile), std::inserter(inputs, inputs.end()));
    refuseToOverwrite(options.output, *options.depfile);
    std::string rule = escapedForMake(options.output) + ":";
    for (const fs::path& input : inputs) {
        refuseToOverwrite(input, *options.depfile);
        // One that is missing would make the rule run every time.
        if (std::error_code ignored; fs::exists(input, ignored))
            rule += " \\\n  " + escapedForMake(input);
    }
    return rule + "\n";
}

void give(const Subcommand& command, const std::string& option, const fs::path& value) {
    std::ranges::find(command.options.options, option, &Option::names)->take(value.string());
}

void build(const BuildOptions& options, OutputFormat format) {
    const InputKind input = kindOfInputs({&options.settingsFile, 1});
    if (!input.isSettingsFile)
        throw Error(options.settingsFile.string() +
                    ": not a Posepress settings file; the studio and --save-settings write those");
    const bool isSprites = input.kind == AssetKind::Sprites;
    if (isSprites && options.output.filename() != "sprites.ppk")
        throw UsageError("sprites go into a folder of their own, so the output must be FOLDER/sprites.ppk");
    const std::string rule = options.depfile ? ruleFor(options, input.kind) : "";

    const Subcommand command = isSprites                                 ? spritesCommand()
                               : input.kind == AssetKind::MotionDatabase ? databaseCommand()
                                                                         : compressCommand();
    give(command, "--settings", options.settingsFile);
    give(command, "-o,--output", isSprites ? fs::absolute(options.output).parent_path() : options.output);
    command.run(format);
    if (options.depfile)
        writeFile(*options.depfile, asBytes(rule));
}

} // namespace

Subcommand buildCommand() {
    return makeSubcommand("build", "Build the pack that a settings file describes", declare, build);
}

} // namespace posepress::cli
