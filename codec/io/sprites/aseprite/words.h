#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

/// Names are compared by their words, since frames and tags may be named with different separators.
namespace posepress::sprites::aseprite {

[[nodiscard]] constexpr bool isDigit(char letter) {
    return letter >= '0' && letter <= '9';
}

struct TextRange {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string_view in(std::string_view text) const { return text.substr(begin, end - begin); }
};

/// Runs of letters, and runs of digits.
[[nodiscard]] std::vector<TextRange> wordsIn(std::string_view text);

/// " hero run 2 " for "Hero_run2". One text mentions another if its words contain the other's.
[[nodiscard]] std::string wordsOf(std::string_view text);

/// What is left has one of the separators that were around the range, or none at an end.
[[nodiscard]] std::string without(std::string_view text, TextRange range);

class Vocabulary {
public:
    struct Match {
        std::string name;
        TextRange range;
    };

    void add(const std::string& name);
    [[nodiscard]] bool has(const std::string& name) const;
    /// The name with these words. Of several, the longest that `text` spells out.
    [[nodiscard]] std::optional<std::string> spelling(const std::string& words, std::string_view text) const;
    /// The name of most words, and of those the last. One that `others` has too gives way to one of as many words.
    [[nodiscard]] std::optional<Match> findIn(std::string_view text, const Vocabulary* others = nullptr) const;

private:
    std::map<std::string, std::set<std::string>> names_;
    std::size_t mostWords_ = 0;
};

} // namespace posepress::sprites::aseprite
