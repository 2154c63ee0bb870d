#pragma once

#include "codec/pipeline/packs/clip_set.h"

namespace posepress {

/// What to compare. Each side is what a ClipSet reads.
struct DiffProject {
    Paths a;
    /// Empty to look at the first by itself.
    Paths b = {};
    /// Its mesh is the skin that errors are measured on.
    std::optional<Path> character = std::nullopt;
    /// For sources.
    std::optional<double> metresPerUnit = std::nullopt;
    std::optional<UpAxis> up = std::nullopt;
    /// Empty for all.
    std::vector<std::string> clips = {};
};

/// A pack and whatever comes with it, two packs and perhaps a character, or two sources. Throws Error for others.
[[nodiscard]] DiffProject diffProjectOf(const Paths& inputs);

/// Where the vertices that are measured come from.
enum class Skin : std::uint8_t { Character, Sources, StandIn };

/// What a clip may differ in besides its poses.
enum class ClipChange : std::uint8_t { Length, FrameRate, Events, Looping, RootMotion, Additive };
/// "length", "frame rate" and so on.
[[nodiscard]] std::string_view titleOf(ClipChange change);

/// The clips of one name. At least one side has it.
struct ClipMatch {
    std::string name;
    std::optional<std::size_t> reference = std::nullopt;
    std::optional<std::size_t> candidate = std::nullopt;
    std::vector<ClipChange> changes = {};

    [[nodiscard]] bool isInBoth() const { return reference && candidate; }
    /// "length, events". Empty for none.
    [[nodiscard]] std::string changesText() const;
    [[nodiscard]] bool has(ClipChange change) const { return std::ranges::count(changes, change) > 0; }
};

/// Two sides with their clips and bones matched by name. Errors are measured on the reference's skeleton and frames.
struct PackDiff {
    /// The sources if one side is a pack and the other is not, and otherwise the first.
    ClipSet reference;
    std::optional<ClipSet> candidate = std::nullopt;
    bool isReferenceFirst = true;

    /// In the reference's order, and then those that only the candidate has.
    std::vector<ClipMatch> clips = {};
    /// Bones and morph targets.
    std::vector<std::string> rowsOnlyInReference = {};
    std::vector<std::string> rowsOnlyInCandidate = {};

    Skin skin = Skin::StandIn;
    /// Empty for the stand-in.
    Path skinFile = {};
    /// Of the files, and one for each kind of thing that only one side has.
    std::vector<std::string> warnings = {};

    [[nodiscard]] std::vector<std::string> clipsOnlyInReference() const;
    [[nodiscard]] std::vector<std::string> clipsOnlyInCandidate() const;
};

/// Throws Error, naming the file and the cause; also for sides that have no bone in common.
[[nodiscard]] PackDiff readDiff(const DiffProject& project, InputLog& log, const Work& work);

/// It is negative for what has shrunk.
struct Growth {
    std::int64_t bytes = 0;
    double percent = 0;
};
/// Nothing unless both have a size.
[[nodiscard]] std::optional<Growth> growthOf(std::optional<std::size_t> fromBytes, std::optional<std::size_t> toBytes);

/// "2 clips ('Run' and 'Walk')", cut short for many.
[[nodiscard]] std::string countedNames(std::span<const std::string> names, std::string_view noun);

} // namespace posepress
