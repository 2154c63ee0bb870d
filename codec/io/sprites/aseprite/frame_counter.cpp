#include "codec/io/sprites/aseprite/frame_counter.h"

#include <algorithm>
#include <charconv>

namespace posepress::sprites::aseprite {
namespace {

constexpr std::size_t maxCounterDigits = 6;

std::optional<Counter> counterIn(std::string_view name, TextRange word) {
    if (!isDigit(name[word.begin]) || word.end - word.begin > maxCounterDigits)
        return std::nullopt;
    Counter counter{word};
    std::from_chars(name.data() + word.begin, name.data() + word.end, counter.value);
    return counter;
}

/// Numbers with the word before them, such as "Layer 2" and "hit3".
using NumberedWords = std::set<std::string_view>;

NumberedWords numberedWordsOf(std::span<const std::string_view> names) {
    NumberedWords found;
    for (const std::string_view name : names) {
        const std::vector<TextRange> words = wordsIn(name);
        for (std::size_t index = 1; index < words.size(); ++index) {
            if (isDigit(name[words[index].begin]))
                found.insert(TextRange{words[index - 1].begin, words[index].end}.in(name));
        }
    }
    return found;
}

struct Candidate {
    Counter counter;
    /// A tag or layer has it in its name.
    bool isKnown = false;
};

/// "hit20" is the first frame of "hit2", unless it follows "hit19" as a frame of "hit".
std::vector<Candidate> candidatesIn(std::string_view name, const NumberedWords& known, std::string_view nameBefore,
                                    std::span<const Candidate> before) {
    std::vector<Candidate> candidates;
    const std::vector<TextRange> words = wordsIn(name);
    for (std::size_t index = 0; index < words.size(); ++index) {
        TextRange word = words[index];
        if (!isDigit(name[word.begin]))
            continue;
        const auto isKnownUpTo = [&](std::size_t end) {
            return index > 0 && known.contains(TextRange{words[index - 1].begin, end}.in(name));
        };
        const std::optional<Counter> whole = counterIn(name, word);
        const bool countsOn = whole && std::ranges::any_of(before, [&](const Candidate& other) {
                                  return other.counter.digits.begin == word.begin &&
                                         other.counter.value + 1 == whole->value &&
                                         nameBefore.starts_with(name.substr(0, word.begin));
                              });
        for (std::size_t split = std::min(word.end - 1, word.begin + maxCounterDigits);
             !countsOn && !isKnownUpTo(word.end) && split > word.begin; --split) {
            if (isKnownUpTo(split))
                word.begin = split;
        }
        if (const std::optional<Counter> counter = counterIn(name, word))
            candidates.push_back({*counter, isKnownUpTo(word.end)});
    }
    return candidates;
}

/// 2 for a step of one, 1 for a longer one, and 0 if the numbers are not of one kind.
int riseOf(std::string_view nameBefore, const Candidate& before, std::string_view name, const Candidate& here) {
    const TextRange a = before.counter.digits;
    const TextRange b = here.counter.digits;
    const bool beginAlike = nameBefore.substr(0, a.begin) == name.substr(0, b.begin);
    const bool endAlike = nameBefore.substr(a.end) == name.substr(b.end);
    const bool areOfOneKind = before.isKnown || here.isKnown ? beginAlike && endAlike && before.isKnown != here.isKnown
                                                             : beginAlike || endAlike;
    const int rise = here.counter.value - before.counter.value;
    return areOfOneKind ? (rise > 0) + (rise == 1) : 0;
}

struct CounterPlace {
    /// Among a name's numbers. Negative ones count from its end.
    int index = 0;
    bool skipsKnown = false;

    [[nodiscard]] std::optional<Candidate> among(std::vector<Candidate> candidates) const {
        if (skipsKnown)
            std::erase_if(candidates, [](const Candidate& candidate) { return candidate.isKnown; });
        const std::ptrdiff_t at = index < 0 ? std::ssize(candidates) + index : index;
        return at >= 0 && at < std::ssize(candidates) ? std::optional(candidates[static_cast<std::size_t>(at)])
                                                      : std::nullopt;
    }
};

} // namespace

std::optional<Counter> counterAtEnd(std::string_view name) {
    const std::size_t space = name.find_last_not_of("0123456789");
    if (space == std::string_view::npos || name[space] != ' ' || space + 1 == name.size())
        return std::nullopt;
    return counterIn(name, {space + 1, name.size()});
}

std::vector<std::optional<Counter>> countersOf(std::span<const std::string_view> names,
                                               std::span<const std::string_view> knownNames) {
    const NumberedWords known = numberedWordsOf(knownNames);
    std::vector<std::vector<Candidate>> candidates;
    for (std::size_t frame = 0; frame < names.size(); ++frame)
        candidates.push_back(frame == 0 ? candidatesIn(names[frame], known, {}, {})
                                        : candidatesIn(names[frame], known, names[frame - 1], candidates.back()));

    // The place whose number rises most often from one frame to the next. Names that repeat speak against any.
    std::vector<std::optional<Counter>> best(names.size());
    int bestScore = -1;
    for (const bool skipsKnown : {true, false}) {
        for (const int index : {-1, -2, -3, 0}) {
            std::vector<std::optional<Counter>> counters;
            std::optional<Candidate> before;
            int score = skipsKnown ? 0 : -1;
            for (std::size_t frame = 0; frame < names.size(); ++frame) {
                const std::optional<Candidate> here = CounterPlace{index, skipsKnown}.among(candidates[frame]);
                counters.push_back(here ? std::optional(here->counter) : std::nullopt);
                if (here && before && names[frame] == names[frame - 1])
                    --score;
                else if (here && before)
                    score += riseOf(names[frame - 1], *before, names[frame], *here);
                before = here;
            }
            if (score > bestScore) {
                best = std::move(counters);
                bestScore = score;
            }
        }
    }
    return best;
}

} // namespace posepress::sprites::aseprite
