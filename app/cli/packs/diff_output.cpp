#include "app/cli/packs/diff_output.h"

#include "app/cli/common/clip_heading.h"
#include "app/cli/common/console.h"
#include "app/cli/common/json_or_null.h"
#include "codec/io/text.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {
namespace {

/// A or B, as the user named them.
struct NamedSide {
    const ClipSet& set;
    std::optional<std::size_t> ClipMatch::*clip;
    std::vector<std::string> onlyClips;
    std::vector<std::string> onlyRows;

    [[nodiscard]] const ClipFacts* factsOf(const ClipMatch& match) const {
        return match.*clip ? &set.clips()[*(match.*clip)] : nullptr;
    }
    [[nodiscard]] std::optional<std::size_t> bytesOf(const ClipMatch& match) const {
        return factsOf(match) ? factsOf(match)->bytes : std::nullopt;
    }
};

std::pair<NamedSide, NamedSide> namedSides(const PackDiff& diff) {
    const NamedSide reference{diff.reference, &ClipMatch::reference, diff.clipsOnlyInReference(),
                              diff.rowsOnlyInReference};
    const NamedSide candidate{*diff.candidate, &ClipMatch::candidate, diff.clipsOnlyInCandidate(),
                              diff.rowsOnlyInCandidate};
    return diff.isReferenceFirst ? std::pair(reference, candidate) : std::pair(candidate, reference);
}

const std::string& worstRowName(const PackDiff& diff, const ErrorSummary& error) {
    return rowName(diff.reference.rigOf(0), error.worstRow);
}

std::string growthText(const std::optional<Growth>& growth) {
    return !growth              ? ""
           : growth->bytes == 0 ? "0"
                                : (growth->bytes > 0 ? "+" : "") + withDecimals(growth->percent, 1) + "%";
}

std::string sideText(const ClipSet& set) {
    const std::string clips = counted(set.clips().size(), set.kind() == ClipSet::Kind::Database ? "motion" : "clip");
    return set.name() + ": " + clips + ", " + counted(set.rigOf(0).bones.size(), "bone") +
           (set.bytes() ? ", " + counted(*set.bytes(), "byte") + ", format " + std::to_string(*set.formatVersion())
                        : ", as sources");
}

Json sideJson(const NamedSide& side) {
    constexpr std::array kinds{"pack", "database", "sources"};
    Json files = Json::array();
    for (const Path& path : side.set.paths())
        files.push_back(path.string());
    return {{"files", files},
            {"kind", kinds.at(static_cast<std::size_t>(side.set.kind()))},
            {"bytes", jsonOrNull(side.set.bytes())},
            {"format_version", jsonOrNull(side.set.formatVersion())},
            {"only_clips", side.onlyClips},
            {"only_bones", side.onlyRows}};
}

ClipHeading headingOfFacts(const ClipFacts& facts) {
    return {facts.name, facts.timing.frameCount, facts.timing.framesPerSecond, facts.timing.durationSeconds()};
}

Json clipFactsJson(const ClipFacts* facts) {
    if (!facts)
        return {};
    return headingOfFacts(*facts).json(
        {{"bytes", jsonOrNull(facts->bytes)}, {"codec", facts->codec ? Json(codecInfo(*facts->codec).name) : Json()}});
}

Json growthJson(const std::optional<Growth>& growth) {
    return growth ? Json(growth->bytes) : Json();
}

} // namespace

std::string describeError(const PackDiff& diff, const DiffErrors& errors, std::size_t clip) {
    const ErrorSummary& error = errors[clip].value();
    return shortNumber(error.maxMm, 4) + " mm in clip " + inQuotes(diff.clips[clip].name) + ", on " +
           inQuotes(worstRowName(diff, error)) + " at frame " + std::to_string(error.worstFrame);
}

void printDiffTable(const PackDiff& diff, const DiffErrors& errors) {
    const auto [a, b] = namedSides(diff);
    std::cout << "A  " << sideText(a.set) << "\nB  " << sideText(b.set) << "\n\n";
    const auto bytesText = [](const NamedSide& side, const ClipMatch& match) {
        return side.bytesOf(match) ? std::to_string(*side.bytesOf(match)) : "-";
    };
    Table table({{"Clip", Align::Left},
                 {"A bytes"},
                 {"B bytes"},
                 {"Change"},
                 {"Seen mm"},
                 {"Worst at", Align::Left},
                 {"Frame"},
                 {"Also differs in", Align::Left}});
    for (std::size_t clip = 0; clip < diff.clips.size(); ++clip) {
        const ClipMatch& match = diff.clips[clip];
        const std::optional<ErrorSummary>& error = errors[clip];
        const bool hasPlace = error && error->maxMm > 0;
        table.addRow({match.name, bytesText(a, match), bytesText(b, match),
                      growthText(growthOf(a.bytesOf(match), b.bytesOf(match))),
                      error              ? withDecimals(error->maxMm, 4)
                      : a.factsOf(match) ? "only in A"
                                         : "only in B",
                      hasPlace ? worstRowName(diff, *error) : "", hasPlace ? std::to_string(error->worstFrame) : "",
                      match.changesText()});
    }
    table.print();

    std::cout << '\n';
    if (const std::optional<Growth> growth = growthOf(a.set.bytes(), b.set.bytes()))
        std::cout << "Size: "
                  << (growth->bytes == 0
                          ? "the same"
                          : "B is " + std::to_string(std::abs(growth->bytes)) + " bytes " +
                                (growth->bytes > 0 ? "larger (" : "smaller (") + growthText(growth) + ")")
                  << '\n';
    const std::optional<std::size_t> worst = worstClipOf(errors);
    std::cout << "Seen error: "
              << (!worst                      ? "no clip is in both"
                  : errors[*worst]->maxMm > 0 ? describeError(diff, errors, *worst)
                                              : "none")
              << "\nSkin: "
              << (diff.skin == Skin::StandIn ? "a stand-in body; --mesh names the real character"
                                             : "the mesh of " + diff.skinFile.string())
              << '\n';
}

void printDiffJson(const PackDiff& diff, const DiffErrors& errors, std::span<const std::string> failures) {
    const auto [a, b] = namedSides(diff);
    Json clips = Json::array();
    for (std::size_t clip = 0; clip < diff.clips.size(); ++clip) {
        const ClipMatch& match = diff.clips[clip];
        const std::optional<ErrorSummary>& error = errors[clip];
        Json changes = Json::array();
        for (const ClipChange change : match.changes) {
            std::string key(titleOf(change));
            std::ranges::replace(key, ' ', '_');
            changes.push_back(key);
        }
        const ClipFacts& facts =
            match.reference ? diff.reference.clips()[*match.reference] : diff.candidate->clips()[*match.candidate];
        clips.push_back(
            headingOfFacts(facts).json({{"a", clipFactsJson(a.factsOf(match))},
                                        {"b", clipFactsJson(b.factsOf(match))},
                                        {"growth_bytes", growthJson(growthOf(a.bytesOf(match), b.bytesOf(match)))},
                                        {"max_error_mm", error ? Json(error->maxMm) : Json()},
                                        {"mean_error_mm", error ? Json(error->meanMm) : Json()},
                                        {"p99_error_mm", error ? Json(error->percentile99Mm) : Json()},
                                        {"worst_bone", error ? Json(worstRowName(diff, *error)) : Json()},
                                        {"worst_frame", error ? Json(error->worstFrame) : Json()},
                                        {"differences", changes}}));
    }
    constexpr std::array skins{"character", "sources", "stand_in"};
    const std::optional<std::size_t> worst = worstClipOf(errors);
    print({{"a", sideJson(a)},
           {"b", sideJson(b)},
           {"skin", skins.at(static_cast<std::size_t>(diff.skin))},
           {"skin_file", diff.skinFile.empty() ? Json() : Json(diff.skinFile.string())},
           {"growth_bytes", growthJson(growthOf(a.set.bytes(), b.set.bytes()))},
           {"max_error_mm", worst ? Json(errors[*worst]->maxMm) : Json()},
           {"worst_clip", worst ? Json(diff.clips[*worst].name) : Json()},
           {"warnings", diff.warnings},
           {"failures", std::vector(failures.begin(), failures.end())},
           {"clips", clips}});
}

} // namespace posepress::cli
