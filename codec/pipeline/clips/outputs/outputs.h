#pragma once

#include "codec/io/output_set.h"
#include "codec/pipeline/clips/outputs/reports.h"

namespace posepress {

/// A file that can be written about a pack of clips. The command line's flags and the studio's Export menu are made
/// from the table of these.
struct ClipOutput {
    enum class Kind : std::uint8_t {
        /// It needs the clips analysed, and is written even when a gate stops the pack, since it shows why.
        Report,
        Copy,
    };

    /// Formats that share a flag are told apart by their extensions.
    std::string_view flag;
    /// The first is the usual one.
    std::vector<std::string_view> extensions;
    std::string_view title;
    /// Keeps a suggested name apart from those of the sources.
    std::string_view nameEnding;
    Kind kind;
    Bytes (*make)(const ReportData&, const std::filesystem::path&, const Work&);
};

[[nodiscard]] std::span<const ClipOutput> clipOutputs();

/// Throws Error, naming the file and the cause.
[[nodiscard]] OutputFile makeOutput(const ClipOutput& format, const ReportData& data, const std::filesystem::path& file,
                                    const Work& work = {});

} // namespace posepress
