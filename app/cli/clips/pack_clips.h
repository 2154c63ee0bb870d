#pragma once

#include "app/cli/common/kind_commands.h"
#include "codec/io/json.h"
#include "codec/io/unpacked_clip.h"

/// What the subcommands do alike for clips and for the motions of a database.
namespace posepress::cli {

[[nodiscard]] std::vector<std::string> clipNames(const LoadedPack& pack);

/// The indices of the wanted clips among all, in the pack's order; all of them for no names. Throws Error, naming
/// `file`, for an unknown name and for a pack without clips.
[[nodiscard]] std::vector<std::uint32_t>
selectClips(std::span<const std::string> all, std::span<const std::string> wanted, const std::filesystem::path& file);
/// Also throws UsageError if there are several and none is named.
[[nodiscard]] std::uint32_t selectClip(std::span<const std::string> all, const PoseOptions& options);

struct SampledPose {
    std::string clipName;
    /// Among frames at the clip's rate.
    runtime::Playhead playhead;
    std::vector<Transform> local;
    std::vector<float> weights;
    std::optional<Transform> rootMotion = std::nullopt;
    bool isAdditive = false;
};
void printPose(const runtime::Skeleton& skeleton, const SampledPose& pose, double seconds, OutputFormat format);

/// Writes the selected clips as a GLB, and says so.
void writeDecoded(const runtime::Skeleton& skeleton, std::span<const std::string> names,
                  const std::function<UnpackedClip(std::uint32_t)>& unpack, const DecodeOptions& options,
                  OutputFormat format);

[[nodiscard]] Json rigJson(const Rig& rig);
void printRig(const Rig& rig);

void decodeClips(const LoadedPack& pack, const DecodeOptions& options, OutputFormat format);
void poseClips(const LoadedPack& pack, const PoseOptions& options, OutputFormat format);
void benchClips(const LoadedPack& pack, const BenchOptions& options, OutputFormat format);

} // namespace posepress::cli
