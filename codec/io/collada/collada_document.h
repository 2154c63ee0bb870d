#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace posepress {

/// A <source>, as its accessor sees it. It holds numbers or names.
struct ColladaSource {
    std::size_t count = 0;
    /// Values to an element.
    std::size_t width = 1;
    std::vector<double> numbers;
    std::vector<std::string_view> names;
    /// Every word of a list of names. There are more than names if those have spaces, as no valid ones do.
    std::vector<std::string_view> words;
    /// The names are IDs, which mean the same all over the file.
    bool hasIds = false;
};

/// A Collada file's elements, and the ways in which they refer to each other.
class ColladaDocument {
public:
    /// Throws Error with the cause.
    explicit ColladaDocument(std::span<const std::uint8_t> bytes);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }

    /// The element that "#id" or "id" names, or a null one. Exporters repeat IDs, so its tag is given too. Of equal
    /// ones, a child of `owner` is preferred.
    [[nodiscard]] pugi::xml_node find(std::string_view url, std::string_view tag, pugi::xml_node owner = {}) const;

    /// The <source> of the <input> of `user` that has this meaning.
    [[nodiscard]] pugi::xml_node inputOf(pugi::xml_node user, const char* semantic, pugi::xml_node owner) const;
    /// Empty for a null element. Throws Error for one that is damaged.
    [[nodiscard]] ColladaSource read(pugi::xml_node source);

    /// Counts numbers that are about to be made. Throws Error once they are out of all proportion to the file, as
    /// references and curves can make them.
    void spend(std::size_t numbers);

private:
    pugi::xml_document document_;
    /// By ID, tag and parent. The first of an ID and tag is also there without a parent.
    std::map<std::tuple<std::string_view, std::string_view, pugi::xml_node>, pugi::xml_node> elements_;
    std::size_t numbersLeft_;
};

/// Throws Error for a depth of nodes or other elements that is past the limit.
void checkColladaDepth(int depth);

/// Its name, or else its ID or its scoped ID.
[[nodiscard]] std::string colladaName(pugi::xml_node element);

/// The numbers of a text, with decimal points or commas. Throws Error, naming the element, for anything else.
[[nodiscard]] std::vector<double> colladaNumbers(std::string_view text, pugi::xml_node element);

} // namespace posepress
