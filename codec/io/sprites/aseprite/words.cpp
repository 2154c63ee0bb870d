#include "codec/io/sprites/aseprite/words.h"

#include "codec/core/text.h"

#include <algorithm>

namespace posepress::sprites::aseprite {
namespace {

constexpr std::string_view separators = " _-.:#/\\|,";
constexpr std::size_t maxWords = 24;

bool isLetter(char letter) {
    return (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z') || (letter & 0x80) != 0;
}

} // namespace

std::vector<TextRange> wordsIn(std::string_view text) {
    std::vector<TextRange> words;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (!isDigit(text[at]) && !isLetter(text[at]))
            continue;
        if (words.empty() || words.back().end != at || isDigit(text[at]) != isDigit(text[at - 1]))
            words.push_back({at, at});
        ++words.back().end;
    }
    return words;
}

std::string wordsOf(std::string_view text) {
    std::string words = " ";
    for (const TextRange word : wordsIn(text))
        words.append(word.in(text)).append(" ");
    return lowerCase(words);
}

std::string without(std::string_view text, TextRange range) {
    if (range.begin > 0 && range.end < text.size() && text[range.begin - 1] == '(' && text[range.end] == ')')
        range = {range.begin - 1, range.end + 1};
    const std::string_view before = text.substr(0, range.begin);
    const std::string_view after = text.substr(range.end);
    std::string rest = std::string(before.substr(0, before.find_last_not_of(separators) + 1)).append(after);
    return rest.erase(0, rest.find_first_not_of(separators));
}

void Vocabulary::add(const std::string& name) {
    names_[wordsOf(name)].insert(name);
    mostWords_ = std::min(maxWords, std::max(mostWords_, wordsIn(name).size()));
}

bool Vocabulary::has(const std::string& name) const {
    const auto found = names_.find(wordsOf(name));
    return found != names_.end() && found->second.contains(name);
}

std::optional<std::string> Vocabulary::spelling(const std::string& words, std::string_view text) const {
    const auto found = names_.find(words);
    if (found == names_.end())
        return std::nullopt;
    return *std::ranges::max_element(found->second, {}, [&](const std::string& name) {
        return text.find(name) == std::string_view::npos ? 0 : name.size();
    });
}

std::optional<Vocabulary::Match> Vocabulary::findIn(std::string_view text, const Vocabulary* others) const {
    const std::vector<TextRange> words = wordsIn(text);
    std::optional<Match> shared;
    for (std::size_t count = std::min(mostWords_, words.size()); count > 0 && !shared; --count) {
        for (std::size_t end = words.size(); end >= count; --end) {
            const TextRange range{words[end - count].begin, words[end - 1].end};
            std::optional<std::string> name = spelling(wordsOf(range.in(text)), text);
            if (name && !(others && others->has(*name)))
                return Match{std::move(*name), range};
            if (name && !shared)
                shared = Match{std::move(*name), range};
        }
    }
    return shared;
}

} // namespace posepress::sprites::aseprite
