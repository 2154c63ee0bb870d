#pragma once

#include "codec/clip/process/step.h"
#include "codec/core/error.h"
#include "codec/core/text.h"

#include <algorithm>

namespace posepress {

/// Like the unit, it changes how files are read.
struct SetUp {
    static constexpr StepInfo info{"up",  "Up Axis",     "The sources' up axis, in place of the stated or guessed one",
                                   "y|z", upAxisChoices, Stage::Reading,
                                   false};

    UpAxis axis = UpAxis::Y;
    /// Places among the sources. Empty for all.
    std::vector<std::size_t> sources = {};

    static std::optional<SetUp> parse(std::string_view text) {
        const std::optional<UpAxis> axis = parseUpAxis(text);
        return axis ? std::optional(SetUp{*axis}) : std::nullopt;
    }
    [[nodiscard]] std::string text() const {
        return describeAxis(axis) + (sources.empty() ? "" : " in " + counted(sources.size(), "file"));
    }
    void visitFields(auto& visit) {
        std::string name = axisName(axis);
        visit("axis", name);
        const std::optional<UpAxis> named = parseUpAxis(name);
        if (!named)
            throw Error("the up axis must be " + std::string(upAxisChoices));
        axis = *named;
    }
    void apply(std::vector<Source>& all) const {
        for (std::size_t source = 0; source < all.size(); ++source) {
            if (sources.empty() || std::ranges::binary_search(sources, source))
                all[source].up = axis;
        }
    }
    bool operator==(const SetUp&) const = default;
};

} // namespace posepress
