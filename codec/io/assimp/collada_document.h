#pragma once

#include <pugixml.hpp>

#include <cstdint>
#include <span>
#include <string>

namespace posepress {

/// A Collada file without what is not imported, and without what Assimp would misread.
class ColladaDocument {
public:
    /// Throws Error with the cause; also for what would exhaust Assimp.
    explicit ColladaDocument(std::span<const std::uint8_t> bytes);

    [[nodiscard]] pugi::xml_node root() const { return document_.document_element(); }
    [[nodiscard]] std::string text() const;
    /// Assimp takes a library of clips for one clip, and finds nothing in it. So here each clip becomes a library.
    [[nodiscard]] std::string textWithClipsAsLibraries() const;

private:
    pugi::xml_document document_;
};

} // namespace posepress
