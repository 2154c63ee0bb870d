#include "codec/clip/process/sides.h"

#include "codec/clip/process/step_support.h"

#include <set>

namespace posepress {
namespace {

/// `other` in place of the first `length` letters of the word, in the case that those have.
std::string withWordStart(std::string name, std::size_t start, std::size_t length, std::string other) {
    for (std::size_t letter = 0; letter < other.size(); ++letter) {
        if (name[start + std::min(letter, length - 1)] <= 'Z')
            other[letter] = static_cast<char>(other[letter] - 'a' + 'A');
    }
    return name.replace(start, length, other);
}

/// What the name may be on the right, if it is on the left. Only a namesake makes a pair, so guesses do no harm.
std::vector<std::string> rightNamesOf(const std::string& name) {
    std::vector<std::string> guesses;
    const std::vector<steps::Word> words = steps::wordsOf(name);
    if (steps::hasWord(name, {"left", "l", "lf", "lt"}))
        guesses.push_back(withSidesSwapped(name));
    const std::string lower = lowerCase(name);
    if (const std::size_t start = lower.find("left"); start != std::string::npos)
        guesses.push_back(withWordStart(name, start, 4, "right"));
    for (const auto& [text, start] : words) {
        if (text == "lf")
            guesses.push_back(withWordStart(name, start, 2, "rt"));
        if (text.front() == 'l')
            guesses.push_back(withWordStart(name, start, 1, "r"));
    }
    if (lower.ends_with('l'))
        guesses.push_back(withWordStart(name, name.size() - 1, 1, "r"));
    return guesses;
}

template <typename Item>
void addSidePairs(const std::vector<Item>& items, std::vector<SidePair>& pairs) {
    std::set<std::string> unpaired;
    for (const Item& item : items)
        unpaired.insert(item.name);
    for (const Item& item : items) {
        for (const std::string& right : rightNamesOf(item.name)) {
            if (right != item.name && unpaired.contains(item.name) && unpaired.erase(right) > 0) {
                unpaired.erase(item.name);
                pairs.push_back({item.name, right});
            }
        }
    }
}

} // namespace

std::vector<SidePair> findSidePairs(const Rig& rig) {
    std::vector<SidePair> pairs;
    addSidePairs(rig.bones, pairs);
    addSidePairs(rig.morphs, pairs);
    return pairs;
}

std::string withSidesSwapped(const std::string& name) {
    std::string swapped = name;
    const std::vector<steps::Word> words = steps::wordsOf(name);
    for (std::size_t index = words.size(); index-- > 0;) {
        const std::string& text = words[index].text;
        const std::string other = text == "left"    ? "right"
                                  : text == "right" ? "left"
                                  : text == "l"     ? "r"
                                  : text == "r"     ? "l"
                                                    : "";
        if (!other.empty())
            swapped = withWordStart(swapped, words[index].start, text.size(), other);
    }
    return swapped;
}

} // namespace posepress
