#pragma once

#include "codec/clip/process/step.h"

namespace posepress {

struct TrimClip {
    static constexpr StepInfo info{"trim", "Trim", "Keep only this range of a clip, in seconds", "CLIP:FROM-[TO]",
                                   "CLIP:FROM-TO, in seconds"};

    ClipRef clip;
    double fromSeconds = 0;
    /// The clip's end, if there is none.
    std::optional<double> toSeconds = std::nullopt;

    static std::optional<TrimClip> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("clip", clip);
        visit("from", fromSeconds, 0.0, latestStepSeconds);
        visit("to", toSeconds, 0.0, latestStepSeconds);
    }
    void apply(Library& library) const;
    bool operator==(const TrimClip&) const = default;
};

/// The time of the clip's first key, for which it stands still. Blender starts at frame 1, and a loop then hitches.
[[nodiscard]] double leadInSeconds(const SourceClip& clip);
/// The clips of the pack that have a lead-in.
[[nodiscard]] std::vector<std::size_t> clipsWithLeadIn(const Library& library);

struct TrimLeadIn {
    static constexpr StepInfo info{"trim-lead-in", "Trim Lead-In", "Start a clip at its first key", "CLIP|*",
                                   "a clip's name, or * for all"};

    /// Empty for all.
    std::vector<ClipRef> clips = {};

    static std::optional<TrimLeadIn> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("clips", clips); }
    void apply(Library& library) const;
    bool operator==(const TrimLeadIn&) const = default;
};

/// The clip that it is cut from is left out of the pack, and can be split again.
struct SplitClip {
    static constexpr StepInfo info{"split", "Split",
                                   "Make a new clip of this range in seconds, and leave the whole out",
                                   "NAME=CLIP:FROM-[TO]", "NAME=CLIP:FROM-TO, in seconds"};

    std::string name;
    ClipRef clip;
    double fromSeconds = 0;
    /// The clip's end, if there is none.
    std::optional<double> toSeconds = std::nullopt;

    static std::optional<SplitClip> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("name", name);
        visit("clip", clip);
        visit("from", fromSeconds, 0.0, latestStepSeconds);
        visit("to", toSeconds, 0.0, latestStepSeconds);
    }
    void apply(Library& library) const;
    bool operator==(const SplitClip&) const = default;
};

struct RenameClip {
    static constexpr StepInfo info{"rename", "Rename", "Give a clip another name", "NAME=CLIP", "NAME=CLIP"};

    std::string name;
    ClipRef clip;

    static std::optional<RenameClip> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) {
        visit("name", name);
        visit("clip", clip);
    }
    void apply(Library& library) const;
    bool operator==(const RenameClip&) const = default;
};

/// Later steps can still make other clips from it.
struct LeaveOutClip {
    static constexpr StepInfo info{"leave-out", "Leave Out", "Leave a clip out of the pack", "CLIP", "a clip's name"};

    ClipRef clip;

    static std::optional<LeaveOutClip> parse(std::string_view text);
    [[nodiscard]] std::string text() const;
    void visitFields(auto& visit) { visit("clip", clip); }
    void apply(Library& library) const;
    bool operator==(const LeaveOutClip&) const = default;
};

} // namespace posepress
