#pragma once

#include "app/cli/common/options.h"
#include "codec/core/loaded_pack.h"

/// What the subcommands do for each kind of asset.
namespace posepress::cli {

struct InspectOptions {
    std::filesystem::path file;
    std::optional<double> metresPerUnit;
    std::optional<UpAxis> up;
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
    bool loops = false;

    [[nodiscard]] runtime::Playback playback() const {
        return loops ? runtime::Playback::Loop : runtime::Playback::Clamp;
    }
};

struct BenchOptions {
    std::filesystem::path pack;
    std::vector<std::string> clips;
};

template <typename Options>
using PackCommand = void (*)(const LoadedPack&, const Options&, OutputFormat);

class Build;

struct KindCommands {
    /// Completes "it holds " and "this flag is for ".
    const char* subject;
    std::shared_ptr<Build> (*makeBuild)();
    void (*inspectSource)(const InspectOptions&, OutputFormat);
    /// Null for a subcommand that has no meaning for such a pack.
    PackCommand<InspectOptions> inspect = nullptr;
    PackCommand<DecodeOptions> decode = nullptr;
    PackCommand<PoseOptions> pose = nullptr;
    PackCommand<BenchOptions> bench = nullptr;
};

/// Each pair is in the folder of its kind.
[[nodiscard]] KindCommands clipCommands();
[[nodiscard]] std::shared_ptr<Build> makeClipBuild();
[[nodiscard]] KindCommands spriteCommands();
[[nodiscard]] std::shared_ptr<Build> makeSpriteBuild();
[[nodiscard]] KindCommands databaseCommands();
[[nodiscard]] std::shared_ptr<Build> makeDatabaseBuild();
[[nodiscard]] KindCommands cutoutCommands();
[[nodiscard]] std::shared_ptr<Build> makeCutoutBuild();
/// For clips as a standard GLB.
[[nodiscard]] std::shared_ptr<Build> makeGlbBuild();

} // namespace posepress::cli
