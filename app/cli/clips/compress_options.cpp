#include "app/cli/clips/compress_options.h"

#include "app/cli/subcommands.h"
#include "codec/clip/input_limits.h"
#include "codec/io/import.h"
#include "codec/cutout/compress.h"

namespace posepress::cli {
namespace {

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

void addCodecOptions(OptionList& list, ProjectOptions& options) {
    const CompressionSettings defaults;
    const std::string bitChoices =
        std::to_string(minBits) + " to " + std::to_string(maxPackedBits) + ", or " + std::to_string(floatBits);
    list.addValue("--codec", options.codec, entryOf(codecs(), findCodec),
                  "One of the codecs below (default: " + std::string(codecInfo(defaults.codec).name) + ")");
    list.addValue("--preset", options.preset, entryOf(presets(), findPreset), "One of the presets below");
    list.addValue("--tolerance-mm", options.toleranceMm, numberFrom(minToleranceMm, maxToleranceMm),
                  "The error that no bone may pass (default: " + shortNumber(defaults.toleranceMm) + ")");
    list.addValue("--shell-cm", options.shellCm, numberFrom(minShellCm, maxShellCm),
                  "How far from each joint error is measured (default: " + shortNumber(defaults.shellCm) + ")");
    for (std::size_t i = 0; i < bitsFlags.size(); ++i)
        list.addValue(std::string(bitsFlags[i].name), options.bits[i],
                      wholeNumber<int>(bitChoices,
                                       [](std::int64_t bits) {
                                           return bits >= 0 && bits <= floatBits &&
                                                  isValidBitCount(static_cast<int>(bits));
                                       }),
                      "Bits a component: " + bitChoices + " for floats");
    list.addFlag(
        "--keep-still-tracks", [&] { options.stillTracks = StillTracks::KeepEveryKey; },
        "Store every key of tracks that never move");
    list.footer = summarize("Codecs", codecs()) + "\n" + summarize("Presets", presets());
}

void declare(OptionList& list, CompressOptions& options) {
    const std::vector<std::string> extensions(importExtensions().begin(), importExtensions().end());
    list.addInputs(options.project.inputs, "Files that share a skeleton, or folders of them: " +
                                               listed(extensions, "or") + "; or a 2D rig's NAME_ske.json");
    list.addPath("-o,--output", options.output, "The .ppk to write").isRequired = true;
    addCodecOptions(list, options.project);
    list.addFlag(
        "--shell-from-mesh", [&] { options.takesShellsFromMesh = true; },
        "Measure each bone as far out as its vertices are");
    list.addValue("--budget-bytes", options.project.budgetBytes,
                  wholeNumber<std::size_t>("a whole number above 0", [](std::int64_t n) { return n > 0; }),
                  "Choose the tolerance or bits with the least error that fit the pack into this size");
    list.addValue("--fail-above-mm", options.failAboveMm, numberFrom(0, limits::magnitude),
                  "Write no pack, and exit with 1, if a clip has a larger error");
    list.addFps(options.project.fps);
    list.addUnit(options.project.metresPerUnit);
    list.addClips(options.project.clips);
    list.addPath("--settings", options.project.settingsFile, "Start from a settings file; flags override it");
    list.addPath("--save-settings", options.saveSettings, "Also write the settings that rebuild this pack");
    list.addPath("--mesh", options.project.mesh, "Borrow this file's mesh for sources that have none");
    list.addPath("--preview", options.previewGlb, "Also write the decoded clips, with the mesh, as a .glb");
    list.addRepeated("--report", "FILE", options.reports, "Also write a .csv or .html report");
    list.addFlag(
        "--curves", [&] { options.measuresCurves = true; },
        "Also measure size against error for every codec, which is slow");
    list.addValue("--armature", options.project.armature,
                  ValueKind<std::string>{"NAME", "a name", [](const std::string& name) { return name; }},
                  "For a 2D rig: which to take (default: the one with most animations)");
    list.addValue(
        "--tolerance-px", options.project.tolerancePx, numberFrom(cutout::minTolerancePx, cutout::maxTolerancePx),
        "For a 2D rig: the error that no bone may pass (default: " + shortNumber(cutout::Settings().tolerancePx) +
            ")");
    list.addThreads(options.threads);
}

} // namespace

Subcommand compressCommand() {
    return makeSubcommand("compress", "Compress clips or a 2D rig into a pack, and report size and error", declare,
                          compress);
}

} // namespace posepress::cli
