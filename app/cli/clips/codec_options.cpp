#include "app/cli/clips/codec_options.h"

#include <algorithm>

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

ValueKind<Measure> anyMeasure() {
    return {"NAME", listed(std::vector<std::string>(measureNames.begin(), measureNames.end()), "or"),
            [](const std::string& text) {
                const auto* name = std::ranges::find(measureNames, text);
                return name == measureNames.end() ? std::nullopt
                                                  : std::optional(static_cast<Measure>(name - measureNames.begin()));
            }};
}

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

void refuseBesideBudget(std::string_view flag, const CodecOptions& options) {
    if (options.budgetBytes)
        throw UsageError(std::string(flag) +
                         " has no effect beside --budget-bytes, which chooses it; --fail-above-mm sets a limit");
}

void chooseCodec(const CodecOptions& options, CompressionSettings& settings) {
    if (options.preset && options.codec && options.preset->codec != options.codec->codec)
        throw UsageError("--preset " + std::string(options.preset->name) + " is for the " +
                         std::string(codecInfo(options.preset->codec).name) + " codec, not for " +
                         std::string(options.codec->name));
    if (options.preset)
        settings = withPreset(settings, *options.preset);
    if (options.codec)
        settings.codec = options.codec->codec;
}

void tuneCodec(const CodecOptions& options, CompressionSettings& settings) {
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
    if (options.keepsStillTracks) {
        requireCodec("--keep-still-tracks", chosen, [](const CodecInfo& codec) { return !codec.usesTolerance; });
        settings.stillTracks = StillTracks::KeepEveryKey;
    }
    if (options.toleranceMm) {
        requireCodec("--tolerance-mm", chosen, [](const CodecInfo& codec) { return codec.usesTolerance; });
        refuseBesideBudget("--tolerance-mm", options);
        settings.toleranceMm = *options.toleranceMm;
    }
}

void chooseMeasure(const CodecOptions& options, CompressionSettings& settings) {
    // Scripts that set the shells mean the shell measure.
    const bool setsShells = options.shellCm || options.takesShellsFromMesh;
    settings.measure = options.measure.value_or(setsShells ? Measure::Shell : settings.measure);
    settings.shellCm = options.shellCm.value_or(settings.shellCm);
}

} // namespace

ValueKind<const CodecInfo*> anyCodec() {
    return entryOf(codecs(), findCodec);
}

ValueKind<int> anyBitCount() {
    return wholeNumber<int>(
        std::to_string(minBits) + " to " + std::to_string(maxPackedBits) + ", or " + std::to_string(floatBits),
        [](std::int64_t bits) { return bits >= 0 && bits <= floatBits && isValidBitCount(static_cast<int>(bits)); });
}

void CodecOptions::declare(OptionList& list) {
    const CompressionSettings defaults;

    list.addValue("--codec", codec, anyCodec(),
                  "One of the codecs below (default: " + std::string(codecInfo(defaults.codec).name) + ")");
    list.addValue("--preset", preset, entryOf(presets(), findPreset), "One of the presets below");
    list.addValue(
        "--measure", measure, anyMeasure(),
        "What errors stand for: seen, the skin at any time (default); or shell, points near joints at frames");
    list.addValue("--tolerance-mm", toleranceMm, numberFrom(minToleranceMm, maxToleranceMm),
                  "The error that nothing may pass (default: " + shortNumber(defaults.toleranceMm) + ")");
    list.addValue("--shell-cm", shellCm, numberFrom(minShellCm, maxShellCm),
                  "How far from each joint the shell is (default: " + shortNumber(defaults.shellCm) +
                      "); implies --measure shell");
    list.addFlag("--shell-from-mesh", takesShellsFromMesh,
                 "Put each bone's shell as far out as its vertices are; implies --measure shell");
    for (std::size_t i = 0; i < bitsFlags.size(); ++i)
        list.addValue(std::string(bitsFlags[i].name), bits[i], anyBitCount(),
                      "Bits a component: " + anyBitCount().choices + " for floats");
    list.addFlag("--keep-still-tracks", keepsStillTracks, "Store every key of tracks that never move");
    list.addValue("--budget-bytes", budgetBytes,
                  wholeNumber<std::size_t>("a whole number above 0", [](std::int64_t n) { return n > 0; }),
                  "Choose the tolerance or bits with the least error that fit the pack into this size");
    list.footer = summarize("Codecs", codecs()) + "\n" + summarize("Presets", presets());
}

void CodecOptions::applyTo(CompressionSettings& settings) const {
    chooseCodec(*this, settings);
    tuneCodec(*this, settings);
    chooseMeasure(*this, settings);
}

} // namespace posepress::cli
