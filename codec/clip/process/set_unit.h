#pragma once

#include "codec/clip/process/step.h"
#include "codec/clip/units.h"
#include "codec/core/text.h"

#include <algorithm>

namespace posepress {

/// It changes how files are read, since scaling them afterwards would round every position twice.
struct SetUnit {
    static constexpr StepInfo info{"unit",
                                   "Unit",
                                   "The sources' unit, in place of the stated or guessed one",
                                   "m|cm|mm|in|METRES",
                                   unitChoices,
                                   Stage::Reading,
                                   false};

    double metresPerUnit = 1;
    /// Places among the sources. Empty for all.
    std::vector<std::size_t> sources = {};

    static std::optional<SetUnit> parse(std::string_view text) {
        const std::optional<double> metres = parseUnit(text);
        return metres ? std::optional(SetUnit{*metres}) : std::nullopt;
    }
    [[nodiscard]] std::string text() const {
        return describeUnit(metresPerUnit) + (sources.empty() ? "" : " in " + counted(sources.size(), "file"));
    }
    void visitFields(auto& visit) { visit("metres", metresPerUnit, minMetresPerUnit, maxMetresPerUnit); }
    void apply(std::vector<Source>& all) const {
        for (std::size_t source = 0; source < all.size(); ++source) {
            if (sources.empty() || std::ranges::binary_search(sources, source))
                all[source].metresPerUnit = metresPerUnit;
        }
    }
    bool operator==(const SetUnit&) const = default;
};

} // namespace posepress
