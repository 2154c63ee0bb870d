#pragma once

#include "app/cli/common/options.h"
#include "codec/core/loaded_pack.h"

/// The subcommands that read a pack. What they do depends on what it holds.
namespace posepress::cli {

struct InspectOptions {
    std::filesystem::path file;
    std::optional<double> metresPerUnit;
};

struct DecodeOptions {
    std::filesystem::path pack;
    std::filesystem::path output;
    std::vector<std::string> clips;
    std::optional<double> fps;
};

struct PoseOptions {
    std::filesystem::path pack;
    std::optional<std::string> clip;
    double seconds = 0;
    runtime::Playback playback = runtime::Playback::Clamp;
};

struct BenchOptions {
    std::filesystem::path pack;
    std::vector<std::string> clips;
};

template <typename Options>
using PackCommand = void (*)(const LoadedPack&, const Options&, OutputFormat);

/// Null for a subcommand that has no meaning for such a pack.
struct PackCommands {
    /// Completes "it holds ".
    const char* subject;
    PackCommand<InspectOptions> inspect = nullptr;
    PackCommand<DecodeOptions> decode = nullptr;
    PackCommand<PoseOptions> pose = nullptr;
    PackCommand<BenchOptions> bench = nullptr;
};

[[nodiscard]] PackCommands spritePackCommands();
[[nodiscard]] PackCommands databasePackCommands();
[[nodiscard]] PackCommands cutoutPackCommands();

void inspectClips(const LoadedPack& pack, const InspectOptions& options, OutputFormat format);
void decodeClips(const LoadedPack& pack, const DecodeOptions& options, OutputFormat format);
void poseClips(const LoadedPack& pack, const PoseOptions& options, OutputFormat format);
void benchClips(const LoadedPack& pack, const BenchOptions& options, OutputFormat format);

/// What `inspect` says of a file that is no pack.
void inspectClipSource(const InspectOptions& options, OutputFormat format);
void inspectSpriteSource(const std::filesystem::path& file, OutputFormat format);
void inspectCutoutSource(const std::filesystem::path& file, OutputFormat format);

} // namespace posepress::cli
