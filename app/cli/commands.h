#pragma once

#include "app/cli/project_options.h"

/// The subcommands. Each prints its result on standard output, and throws Error or UsageError.
namespace posepress::cli {

enum class OutputFormat : std::uint8_t { Table, Json };

struct InspectOptions {
    std::filesystem::path file;
    std::optional<double> metresPerUnit;
};
void inspect(const InspectOptions& options, OutputFormat format);

struct CompressOptions {
    ProjectOptions project;
    std::filesystem::path output;
    std::optional<std::filesystem::path> saveSettings;
    std::vector<std::filesystem::path> reports;
    std::optional<std::filesystem::path> previewGlb;
    std::optional<double> failAboveMm;
    bool takesShellsFromMesh = false;
    bool measuresCurves = false;
    unsigned threads = 0;
};
void compress(const CompressOptions& options, OutputFormat format);

struct DecodeOptions {
    std::filesystem::path pack;
    std::filesystem::path output;
    std::vector<std::string> clips;
    std::optional<double> fps;
};
void decode(const DecodeOptions& options, OutputFormat format);

struct PoseOptions {
    std::filesystem::path pack;
    std::optional<std::string> clip;
    double seconds = 0;
    runtime::Playback playback = runtime::Playback::Clamp;
};
void pose(const PoseOptions& options, OutputFormat format);

struct BenchOptions {
    std::filesystem::path pack;
    std::vector<std::string> clips;
};
void bench(const BenchOptions& options, OutputFormat format);

} // namespace posepress::cli
