#include "app/cli/pack_commands.h"

#include "app/cli/subcommands.h"
#include "codec/io/asset_kind.h"
#include "codec/io/files.h"
#include "codec/io/unpack.h"

namespace posepress::cli {
namespace {

PackCommands commandsFor(runtime::Content content) {
    switch (content) {
    case runtime::Content::Sprites:
        return spritePackCommands();
    case runtime::Content::MotionDatabase:
        return databasePackCommands();
    case runtime::Content::CutoutRig:
        return cutoutPackCommands();
    case runtime::Content::Clips:
        break;
    }
    return {"clips", inspectClips, decodeClips, poseClips, benchClips};
}

template <typename Options>
void runOnPack(const std::filesystem::path& file, PackCommand<Options> PackCommands::*command, const Options& options,
               OutputFormat format) {
    const LoadedPack pack = readPack(file);
    const PackCommands commands = commandsFor(pack.pack().content());
    if (!(commands.*command))
        throw Error(file.string() + ": it holds " + commands.subject + ", for which this subcommand has no meaning");
    (commands.*command)(pack, options, format);
}

void inspect(const InspectOptions& options, OutputFormat format) {
    if (lowerCaseExtension(options.file) == ".ppk") {
        if (options.metresPerUnit)
            throw UsageError("--unit has no effect on a pack");
        return runOnPack(options.file, &PackCommands::inspect, options, format);
    }
    const InputKind input = kindOfInputs({&options.file, 1});
    if (input.isSettingsFile)
        throw Error(options.file.string() + ": this is a settings file; inspect its sources, or what it builds");
    if (input.kind == AssetKind::Clips)
        return inspectClipSource(options, format);
    if (options.metresPerUnit)
        throw UsageError("--unit has no effect on what is measured in pixels");
    (input.kind == AssetKind::Sprites ? inspectSpriteSource : inspectCutoutSource)(options.file, format);
}

void decode(const DecodeOptions& options, OutputFormat format) {
    refuseToOverwrite(options.pack, options.output);
    if (lowerCaseExtension(options.output) != ".glb")
        throw UsageError("the output is binary glTF, so its name must end in .glb");
    runOnPack(options.pack, &PackCommands::decode, options, format);
}

void pose(const PoseOptions& options, OutputFormat format) {
    runOnPack(options.pack, &PackCommands::pose, options, format);
}

void bench(const BenchOptions& options, OutputFormat format) {
    runOnPack(options.pack, &PackCommands::bench, options, format);
}

void declare(OptionList& list, InspectOptions& options) {
    list.addPath("file", options.file, "A source file or a .ppk").isRequired = true;
    list.addUnit(options.metresPerUnit);
}

void declare(OptionList& list, DecodeOptions& options) {
    list.addPath("pack", options.pack, "The .ppk to decode").isRequired = true;
    list.addPath("-o,--output", options.output, "The .glb to write").isRequired = true;
    list.addClips(options.clips);
    list.addFps(options.fps);
}

void declare(OptionList& list, PoseOptions& options) {
    list.addPath("pack", options.pack, "The .ppk to sample").isRequired = true;
    list.addValue("--clip", options.clip,
                  ValueKind<std::string>{"NAME", "a name", [](const std::string& name) { return name; }},
                  "Needed if the pack has several clips");
    list.addValue("--time", options.seconds, ValueKind<double>{"SECONDS", "a number", parseNumber},
                  "From the clip's start")
        .isRequired = true;
    list.addFlag(
        "--loop", [&] { options.playback = runtime::Playback::Loop; }, "Wrap a time outside the clip, not clamp it");
}

void declare(OptionList& list, BenchOptions& options) {
    list.addPath("pack", options.pack, "The .ppk to time").isRequired = true;
    list.addClips(options.clips);
}

} // namespace

Subcommand inspectCommand() {
    return makeSubcommand("inspect", "Describe a source file or a pack", declare, inspect);
}

Subcommand decodeCommand() {
    return makeSubcommand("decode", "Write what the runtime decodes from a pack as a GLB", declare, decode);
}

Subcommand poseCommand() {
    return makeSubcommand("pose", "Print the pose of a clip at one time", declare, pose);
}

Subcommand benchCommand() {
    return makeSubcommand("bench", "Time how long the runtime takes for one pose", declare, bench);
}

} // namespace posepress::cli
