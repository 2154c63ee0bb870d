#include "codec/pipeline/packs/pack_diff.h"

#include "codec/io/import.h"
#include "codec/io/text.h"
#include "codec/pipeline/packs/rig_match.h"

#include <posepress/format/clip_extras.h>

namespace posepress {
namespace {

/// Whether the two differ by no more than a pack rounds them.
bool isSameRootKey(const RootKey& a, const RootKey& b) {
    const std::array gaps{a.seconds - b.seconds, a.positionMetres[0] - b.positionMetres[0],
                          a.positionMetres[1] - b.positionMetres[1], a.positionMetres[2] - b.positionMetres[2],
                          a.headingRadians - b.headingRadians};
    return std::ranges::equal(gaps, runtime::format::rootFieldUnits,
                              [](double gap, double unit) { return std::abs(gap) <= unit; });
}

std::vector<ClipChange> changesBetween(const ClipFacts& a, const ClipFacts& b) {
    // Rates and times are stored as floats.
    constexpr double roundingSeconds = 5e-4;
    const std::array<std::pair<ClipChange, bool>, 6> checks{{
        {ClipChange::Length, std::abs(a.timing.durationSeconds() - b.timing.durationSeconds()) > roundingSeconds},
        {ClipChange::FrameRate, a.timing.framesPerSecond != b.timing.framesPerSecond},
        {ClipChange::Events, a.events != b.events},
        {ClipChange::Looping, a.isLooping != b.isLooping},
        {ClipChange::RootMotion, !std::ranges::equal(a.rootKeys, b.rootKeys, isSameRootKey)},
        {ClipChange::Additive, a.additive != b.additive},
    }};
    std::vector<ClipChange> changes;
    for (const auto& [change, differs] : checks) {
        if (differs)
            changes.push_back(change);
    }
    return changes;
}

void matchClips(PackDiff& diff, std::span<const std::string> wanted) {
    const ClipSet& reference = diff.reference;
    for (const ClipFacts& facts : reference.clips()) {
        ClipMatch match{facts.name, diff.clips.size(),
                        diff.candidate ? diff.candidate->find(facts.name) : std::nullopt};
        if (match.candidate)
            match.changes = changesBetween(facts, diff.candidate->clips()[*match.candidate]);
        diff.clips.push_back(std::move(match));
    }
    for (std::size_t clip = 0; diff.candidate && clip < diff.candidate->clips().size(); ++clip) {
        if (const std::string& name = diff.candidate->clips()[clip].name; !reference.find(name))
            diff.clips.push_back({name, std::nullopt, clip});
    }
    for (const std::string& name : wanted) {
        if (std::ranges::count(diff.clips, name, &ClipMatch::name) == 0)
            throw Error(reference.name() + ": there is no clip named " + inQuotes(name) +
                        (diff.candidate ? ", nor in " + diff.candidate->name() : ""));
    }
    std::erase_if(diff.clips, [&](const ClipMatch& match) {
        return !wanted.empty() && std::ranges::count(wanted, match.name) == 0;
    });
}

std::vector<std::string> unmatchedRows(const Rig& rig, const BoneMatches& matches) {
    std::vector<std::string> names;
    for (std::size_t row = 0; row < matches.size(); ++row) {
        if (!matches[row])
            names.push_back(rowName(rig, row));
    }
    return names;
}

void matchSkeletons(PackDiff& diff) {
    const Rig& reference = diff.reference.rigOf(0);
    const Rig& candidate = diff.candidate->rigOf(0);
    if (matchCount(matchNames(reference, candidate)) == 0)
        throw Error(diff.candidate->name() + ": none of its bones has the name of one in " + diff.reference.name() +
                    ", so they cannot be compared");
    const BoneMatches matches = matchRows(reference, candidate);
    diff.rowsOnlyInReference = unmatchedRows(reference, matches);
    diff.rowsOnlyInCandidate =
        unmatchedRows(candidate, inverted(matches, candidate.bones.size() + candidate.morphs.size()));
}

void dress(PackDiff& diff, const std::optional<Asset>& character) {
    if (character) {
        diff.warnings = character->warnings;
        diff.reference.wear(*character);
        diff.skin = Skin::Character;
        diff.skinFile = character->file;
    } else if (!diff.reference.meshOf(0).vertices.empty()) {
        diff.skin = Skin::Sources;
        const Library& library = *diff.reference.library();
        const Asset& first = library.assetOf(diff.reference.clips().front().inLibrary);
        diff.skinFile = first.mesh.vertices.empty() ? library.characterFile().path : first.file;
    }
}

void warnOfSide(const ClipSet& side, const ClipSet* other, std::vector<std::string>& warnings) {
    for (const std::string& warning : side.library()->warnings()) {
        if (std::ranges::count(warnings, warning) == 0)
            warnings.push_back(warning);
    }
    std::vector<std::string> baseless;
    for (std::size_t clip = 0; clip < side.clips().size(); ++clip) {
        const ClipFacts& facts = side.clips()[clip];
        if (!facts.additive.isAdditive() || side.basePlayer(clip))
            continue;
        const std::optional<std::size_t> twin = other ? other->find(facts.name) : std::nullopt;
        const bool isLent =
            other && (other->playerAsBase(facts.additive) ||
                      (twin && other->clips()[*twin].additive == facts.additive && other->basePlayer(*twin)));
        if (!isLent)
            baseless.push_back(facts.name);
    }
    if (!baseless.empty())
        warnings.push_back(side.name() + ": it lacks the base of " + countedNames(baseless, "additive clip") +
                           ", so the rest pose stands in");
}

void addWarnings(PackDiff& diff) {
    std::vector<std::string> unmatched;
    const auto add = [&](const ClipSet& side, std::span<const std::string> names, std::string_view noun) {
        if (!names.empty())
            unmatched.push_back(side.name() + " has " + countedNames(names, noun) + " that the other side lacks");
    };
    warnOfSide(diff.reference, diff.candidate ? &*diff.candidate : nullptr, diff.warnings);
    if (!diff.candidate)
        return;
    warnOfSide(*diff.candidate, &diff.reference, diff.warnings);
    add(diff.reference, diff.clipsOnlyInReference(), "clip");
    add(*diff.candidate, diff.clipsOnlyInCandidate(), "clip");
    add(diff.reference, diff.rowsOnlyInReference, "bone");
    add(*diff.candidate, diff.rowsOnlyInCandidate, "bone");
    diff.warnings.insert(diff.warnings.begin(), unmatched.begin(), unmatched.end());
}

std::vector<std::string> clipsWithout(std::span<const ClipMatch> clips, std::optional<std::size_t> ClipMatch::*side) {
    std::vector<std::string> names;
    for (const ClipMatch& match : clips) {
        if (!(match.*side))
            names.push_back(match.name);
    }
    return names;
}

} // namespace

DiffProject diffProjectOf(const Paths& inputs) {
    Paths packs;
    Paths others;
    for (const Path& input : inputs)
        (isPackFile(input) ? packs : others).push_back(input);
    if (packs.size() == 1)
        return isPackFile(inputs.front()) ? DiffProject{packs, others} : DiffProject{others, packs};
    if (packs.size() == 2 && others.size() <= 1)
        return {{packs[0]}, {packs[1]}, others.empty() ? std::nullopt : std::optional(others.front())};
    if (packs.empty() && others.size() == 2)
        return {{others[0]}, {others[1]}};
    throw Error(nameOfSources(inputs) + ": a comparison takes two packs, or one pack and its sources");
}

std::string_view titleOf(ClipChange change) {
    constexpr std::array<std::string_view, 6> titles{"length",  "frame rate",  "events",
                                                     "looping", "root motion", "additive"};
    return titles.at(static_cast<std::size_t>(change));
}

std::string ClipMatch::changesText() const {
    std::string text;
    for (const ClipChange change : changes)
        text.append(text.empty() ? "" : ", ").append(titleOf(change));
    return text;
}

std::vector<std::string> PackDiff::clipsOnlyInReference() const {
    return candidate ? clipsWithout(clips, &ClipMatch::candidate) : std::vector<std::string>();
}

std::vector<std::string> PackDiff::clipsOnlyInCandidate() const {
    return clipsWithout(clips, &ClipMatch::reference);
}

PackDiff readDiff(const DiffProject& project, InputLog& log, const Work& work) {
    PackDiff diff{ClipSet(project.a, project.metresPerUnit, project.up, log, stageOf(work, 0, 0.5))};
    if (!project.b.empty()) {
        ClipSet& second =
            diff.candidate.emplace(project.b, project.metresPerUnit, project.up, log, stageOf(work, 0.5, 1));
        diff.isReferenceFirst = !diff.reference.bytes() || second.bytes();
        if (!diff.isReferenceFirst)
            std::swap(diff.reference, second);
        matchSkeletons(diff);
    }
    work.throwIfCancelled();
    matchClips(diff, project.clips);
    const std::optional<Asset> character =
        project.character ? std::optional(importAsset(*project.character, std::nullopt, &log)) : std::nullopt;
    dress(diff, character);
    addWarnings(diff);
    // The clips that it alone has are shown on the character too. Nothing is measured there, so it needs no warnings.
    if (character && !diff.clipsOnlyInCandidate().empty())
        diff.candidate->wear(*character);
    return diff;
}

std::optional<Growth> growthOf(std::optional<std::size_t> fromBytes, std::optional<std::size_t> toBytes) {
    if (!fromBytes || !toBytes)
        return std::nullopt;
    const std::int64_t bytes = static_cast<std::int64_t>(*toBytes) - static_cast<std::int64_t>(*fromBytes);
    return Growth{bytes, 100 * static_cast<double>(bytes) / static_cast<double>(std::max<std::size_t>(*fromBytes, 1))};
}

std::string countedNames(std::span<const std::string> names, std::string_view noun) {
    constexpr std::size_t mostListed = 6;
    std::vector<std::string> quoted;
    std::ranges::transform(names.first(std::min(names.size(), mostListed)), std::back_inserter(quoted), inQuotes);
    if (names.size() > mostListed)
        quoted.push_back(std::to_string(names.size() - mostListed) + " more");
    return counted(names.size(), noun) + " (" + listed(quoted) + ")";
}

} // namespace posepress
