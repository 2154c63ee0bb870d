#include "app/cli/subcommands.h"

#include "app/cli/packs/diff.h"
#include "codec/clip/input_limits.h"
#include "codec/io/output_set.h"
#include "codec/io/unpack.h"

namespace posepress::cli {
namespace {

AssetKind kindOf(runtime::Content content) {
    return content == runtime::Content::Sprites          ? AssetKind::Sprites
           : content == runtime::Content::MotionDatabase ? AssetKind::MotionDatabase
           : content == runtime::Content::CutoutRig      ? AssetKind::Cutout
                                                         : AssetKind::Clips;
}

template <typename Options>
void runOnPack(const std::filesystem::path& file, PackCommand<Options> KindCommands::*command, const Options& options,
               OutputFormat format) {
    const LoadedPack pack = readPack(file);
    const KindCommands commands = commandsOf(kindOf(pack.pack().content()));
    if (!(commands.*command))
        throw Error(file.string() + ": it holds " + commands.subject + ", for which this subcommand has no meaning");
    (commands.*command)(pack, options, format);
}

void inspect(const InspectOptions& options, OutputFormat format) {
    const std::string spaceFlag = options.metresPerUnit ? "--unit" : options.up ? "--up" : "";
    if (lowerCaseExtension(options.file) == ".ppk") {
        if (!spaceFlag.empty())
            throw UsageError(spaceFlag + " has no effect on a pack");
        return runOnPack(options.file, &KindCommands::inspect, options, format);
    }
    const InputKind input = kindOfInputs({&options.file, 1});
    if (input.isSettingsFile)
        throw Error(options.file.string() + ": this is a settings file; inspect its sources, or what it builds");
    if (!spaceFlag.empty() && input.kind != AssetKind::Clips)
        throw UsageError(spaceFlag + " has no effect on what is measured in pixels");
    commandsOf(input.kind).inspectSource(options, format);
}

void decode(const DecodeOptions& options, OutputFormat format) {
    checkOutputs({&options.output, 1}, {&options.pack, 1});
    if (lowerCaseExtension(options.output) != ".glb")
        throw UsageError("the output is binary glTF, so its name must end in .glb");
    runOnPack(options.pack, &KindCommands::decode, options, format);
}

void pose(const PoseOptions& options, OutputFormat format) {
    runOnPack(options.pack, &KindCommands::pose, options, format);
}

void bench(const BenchOptions& options, OutputFormat format) {
    runOnPack(options.pack, &KindCommands::bench, options, format);
}

void declare(OptionList& list, InspectOptions& options) {
    list.addPath("file", options.file, "A source file or a .ppk").isRequired = true;
    list.addUnit(options.metresPerUnit);
    list.addUpAxis(options.up);
}

void declare(OptionList& list, DecodeOptions& options) {
    list.addPath("pack", options.pack, "The .ppk to decode").isRequired = true;
    list.addPath("-o,--output", options.output, "The .glb to write").isRequired = true;
    list.addClips(options.clips);
    list.addValue("--fps", options.fps, numberFrom(limits::minFps, limits::maxFps),
                  "Sample at this rate instead of each clip's own");
}

void declare(OptionList& list, PoseOptions& options) {
    list.addPath("pack", options.pack, "The .ppk to sample").isRequired = true;
    list.addValue("--clip", options.clip, anyName(), "Needed if the pack has several clips");
    list.addValue("--time", options.seconds, ValueKind<double>{"SECONDS", "a number", parseNumber},
                  "From the clip's start")
        .isRequired = true;
    list.addFlag("--loop", options.loops, "Wrap a time outside the clip, not clamp it");
}

void declare(OptionList& list, BenchOptions& options) {
    list.addPath("pack", options.pack, "The .ppk to time").isRequired = true;
    list.addClips(options.clips);
}

} // namespace

std::vector<Subcommand> subcommands() {
    return {makeSubcommand("inspect", "Describe a source file or a pack", declare, inspect),
            compressCommand(),
            optimizeCommand(),
            commandOfKind("database", "Compress a library of motions together, and keep their feet planted",
                          AssetKind::MotionDatabase),
            commandOfKind("sprites", "Cut sprite frames into shared chunks, and pack them into an atlas",
                          AssetKind::Sprites),
            buildCommand(),
            diffCommand(),
            makeSubcommand("decode", "Write what the runtime decodes from a pack as a GLB", declare, decode),
            makeSubcommand("pose", "Print the pose of a clip at one time", declare, pose),
            makeSubcommand("bench", "Time how long the runtime takes for one pose", declare, bench)};
}

} // namespace posepress::cli
