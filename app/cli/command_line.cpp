// All options are declared here, apart from what the subcommands do, because CLI11 is slow to compile.
#include "app/cli/command_line.h"

#include "app/cli/commands.h"
#include "app/cli/usage_error.h"
#include "codec/clip/input_limits.h"
#include "codec/io/import.h"
#include "codec/io/text.h"
#include "codec/io/units.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>

#include <charconv>

namespace posepress::cli {
namespace {

/// Turns the text of an option into its value, or into nothing if it is not among `choices`.
template <typename Value>
struct ValueKind {
    std::string placeholder;
    std::string choices;
    std::function<std::optional<Value>(const std::string&)> parse;
};

template <typename Target, typename Value>
CLI::Option* addValue(CLI::App& command, const std::string& flag, Target& target, const ValueKind<Value>& kind,
                      const std::string& help) {
    const auto assign = [&target, flag, kind](const std::string& text) {
        const std::optional<Value> value = kind.parse(text);
        if (!value)
            throw UsageError(flag + " must be " + kind.choices + ", not " + inQuotes(text));
        target = *value;
    };
    return command.add_option_function<std::string>(flag, assign, help)->type_name(kind.placeholder);
}

ValueKind<double> numberFrom(double min, double max) {
    return {"X", "a number from " + shortNumber(min) + " to " + shortNumber(max), [=](const std::string& text) {
                const std::optional<double> value = parseNumber(text);
                return value && *value >= min && *value <= max ? value : std::nullopt;
            }};
}

template <typename Integer>
ValueKind<Integer> wholeNumber(const std::string& choices, bool (*isValid)(Integer)) {
    return {"N", choices, [=](const std::string& text) {
                Integer value = 0;
                const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
                const bool isWhole = problem == std::errc() && end == text.data() + text.size();
                return isWhole && isValid(value) ? std::optional(value) : std::nullopt;
            }};
}

/// An entry of the table of codecs or of presets.
template <typename Entry>
ValueKind<const Entry*> entryOf(std::span<const Entry> table, const Entry* (*find)(std::string_view)) {
    std::vector<std::string> names;
    for (const Entry& entry : table)
        names.emplace_back(entry.name);
    return {"NAME", listed(names, "or"), [=](const std::string& text) {
                const Entry* entry = find(text);
                return entry ? std::optional(entry) : std::nullopt;
            }};
}

template <typename Entry>
std::string summarize(const std::string& heading, std::span<const Entry> table) {
    constexpr std::size_t nameWidth = 16;
    std::string text = heading + ":\n";
    for (const Entry& entry : table) {
        std::string name(entry.name);
        name.resize(std::max(nameWidth, name.size() + 1), ' ');
        text += "  " + name + std::string(entry.summary) + "\n";
    }
    return text;
}

template <typename Target>
CLI::Option* addPath(CLI::App& command, const std::string& flag, Target& target, const std::string& help) {
    const auto parse = [](const std::string& text) { return text.empty() ? std::nullopt : std::optional(text); };
    return addValue(command, flag, target, ValueKind<std::string>{"FILE", "a path", parse}, help);
}

void addUnit(CLI::App& command, std::optional<double>& metresPerUnit) {
    addValue(command, "--unit", metresPerUnit,
             ValueKind<double>{"m|cm|mm|in|METRES", std::string(unitChoices), parseUnit},
             "The sources' unit, in place of the stated or guessed one");
}

void addClips(CLI::App& command, std::vector<std::string>& clips) {
    command.add_option("--clip", clips, "Take only this clip; may be repeated")
        ->type_name("NAME")
        ->allow_extra_args(false);
}

void addFps(CLI::App& command, std::optional<double>& fps) {
    addValue(command, "--fps", fps, numberFrom(limits::minFps, limits::maxFps),
             "Sample at this rate instead of each clip's own");
}

void addCodecOptions(CLI::App& command, ProjectOptions& options) {
    const CompressionSettings defaults;
    const std::string bitChoices =
        std::to_string(minBits) + " to " + std::to_string(maxPackedBits) + ", or " + std::to_string(floatBits);
    addValue(command, "--codec", options.codec, entryOf(codecs(), findCodec),
             "One of the codecs below (default: " + std::string(codecInfo(defaults.codec).name) + ")");
    addValue(command, "--preset", options.preset, entryOf(presets(), findPreset), "One of the presets below");
    addValue(command, "--tolerance-mm", options.toleranceMm, numberFrom(minToleranceMm, maxToleranceMm),
             "The error that no bone may pass (default: " + shortNumber(defaults.toleranceMm) + ")");
    addValue(command, "--shell-cm", options.shellCm, numberFrom(minShellCm, maxShellCm),
             "How far from each joint error is measured (default: " + shortNumber(defaults.shellCm) + ")");
    for (std::size_t i = 0; i < bitsFlags.size(); ++i)
        addValue(command, std::string(bitsFlags[i].name), options.bits[i], wholeNumber(bitChoices, isValidBitCount),
                 "Bits a component: " + bitChoices + " for floats");
    command.add_flag_callback(
        "--keep-still-tracks", [&] { options.stillTracks = StillTracks::KeepEveryKey; },
        "Store every key of tracks that never move");
    command.footer(summarize("Codecs", codecs()) + "\n" + summarize("Presets", presets()));
}

void declare(CLI::App& command, InspectOptions& options) {
    addPath(command, "file", options.file, "A source file or a .ppk")->required();
    addUnit(command, options.metresPerUnit);
}

void declare(CLI::App& command, CompressOptions& options) {
    constexpr unsigned maxThreads = 1024;
    const std::vector<std::string> extensions(importExtensions().begin(), importExtensions().end());
    command
        .add_option_function<std::vector<std::string>>(
            "inputs",
            [&](const std::vector<std::string>& files) { options.project.inputs.assign(files.begin(), files.end()); },
            "Files that share a skeleton, or folders of them: " + listed(extensions, "or"))
        ->type_name("FILE");
    addPath(command, "-o,--output", options.output, "The .ppk to write")->required();
    addCodecOptions(command, options.project);
    command.add_flag("--shell-from-mesh", options.takesShellsFromMesh,
                     "Measure each bone as far out as its vertices are");
    addValue(command, "--budget-bytes", options.project.budgetBytes,
             wholeNumber<std::size_t>("a whole number above 0", [](std::size_t n) { return n > 0; }),
             "Choose the tolerance or bits with the least error that fit the pack into this size");
    addValue(command, "--fail-above-mm", options.failAboveMm, numberFrom(0, limits::magnitude),
             "Write no pack, and exit with 1, if a clip has a larger error");
    addFps(command, options.project.fps);
    addUnit(command, options.project.metresPerUnit);
    addClips(command, options.project.clips);
    addPath(command, "--settings", options.project.settingsFile, "Start from a settings file; flags override it");
    addPath(command, "--save-settings", options.saveSettings, "Also write the settings that rebuild this pack");
    addPath(command, "--mesh", options.project.mesh, "Borrow this file's mesh for sources that have none");
    addPath(command, "--preview", options.previewGlb, "Also write the decoded clips, with the mesh, as a .glb");
    command
        .add_option_function<std::vector<std::string>>(
            "--report",
            [&](const std::vector<std::string>& files) { options.reports.assign(files.begin(), files.end()); },
            "Also write a .csv or .html report; may be repeated")
        ->type_name("FILE")
        ->allow_extra_args(false);
    command.add_flag("--curves", options.measuresCurves,
                     "Also measure size against error for every codec, which is slow");
    addValue(command, "--threads", options.threads,
             wholeNumber<unsigned>("0 to " + std::to_string(maxThreads), [](unsigned n) { return n <= maxThreads; }),
             "Threads to use (default: 0, for one a core)");
}

void declare(CLI::App& command, DecodeOptions& options) {
    addPath(command, "pack", options.pack, "The .ppk to decode")->required();
    addPath(command, "-o,--output", options.output, "The .glb to write")->required();
    addClips(command, options.clips);
    addFps(command, options.fps);
}

void declare(CLI::App& command, PoseOptions& options) {
    addPath(command, "pack", options.pack, "The .ppk to sample")->required();
    command
        .add_option_function<std::string>(
            "--clip", [&](const std::string& name) { options.clip = name; }, "Needed if the pack has several clips")
        ->type_name("NAME");
    addValue(command, "--time", options.seconds, ValueKind<double>{"SECONDS", "a number", parseNumber},
             "From the clip's start")
        ->required();
    command.add_flag_callback(
        "--loop", [&] { options.playback = runtime::Playback::Loop; }, "Wrap a time outside the clip, not clamp it");
}

void declare(CLI::App& command, BenchOptions& options) {
    addPath(command, "pack", options.pack, "The .ppk to time")->required();
    addClips(command, options.clips);
}

template <typename Options>
void addCommand(CLI::App& app, const std::string& name, const std::string& help,
                void (*run)(const Options&, OutputFormat)) {
    CLI::App& command = *app.add_subcommand(name, help);
    const auto options = std::make_shared<Options>();
    declare(command, *options);
    const CLI::Option* json = command.add_flag("--json")->description("Print one JSON object instead of tables");
    command.callback([=] { run(*options, json->count() > 0 ? OutputFormat::Json : OutputFormat::Table); });
}

} // namespace

void runCommandLine(int argc, const char* const* argv) {
    CLI::App app("Compresses skeletal animation into packs that a small runtime plays.", "posepress");
    app.set_version_flag("--version", "posepress " POSEPRESS_VERSION, "Print the version and exit");
    app.require_subcommand(0, 1);
    addCommand(app, "inspect", "Describe a source file or a pack", inspect);
    addCommand(app, "compress", "Compress clips into a pack, and report their size and error", compress);
    addCommand(app, "decode", "Write what the runtime decodes from a pack as a GLB", decode);
    addCommand(app, "pose", "Print the pose of a clip at one time", pose);
    addCommand(app, "bench", "Time how long the runtime takes for one pose", bench);

    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        app.exit(helpOrVersion);
        return;
    } catch (const CLI::ParseError& error) {
        throw UsageError(error.what());
    }
    if (app.get_subcommands().empty()) {
        std::vector<std::string> names;
        for (const CLI::App* command : app.get_subcommands(nullptr))
            names.push_back(command->get_name());
        throw UsageError("name a subcommand: " + listed(names, "or"));
    }
}

} // namespace posepress::cli
