#include "codec/io/assimp/collada_document.h"

#include "codec/core/error.h"
#include "codec/io/assimp/assimp_scene.h"
#include "codec/io/text.h"

#include <sstream>

namespace posepress {
namespace {

struct SizeCheck : pugi::xml_tree_walker {
    std::size_t fileBytes = 0;

    bool for_each(pugi::xml_node& element) override {
        // The nodes of a scene start three levels down.
        checkAssimpDepth(depth() - 2);
        // Assimp sets memory aside for as many values as a list claims.
        if (const pugi::xml_attribute count = element.attribute("count"); count.as_ullong() > fileBytes)
            throw Error("the file is damaged: a list claims " + inQuotes(count.value()) +
                        " values, more than the file can hold");
        return true;
    }
};

std::string textOf(const pugi::xml_document& document) {
    std::ostringstream text;
    document.save(text, "", pugi::format_raw);
    return std::move(text).str();
}

} // namespace

ColladaDocument::ColladaDocument(std::span<const std::uint8_t> bytes) {
    // Assimp misreads numbers that have white space between them and their tags.
    const pugi::xml_parse_result parsed =
        document_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    SizeCheck check;
    check.fileBytes = bytes.size();
    document_.traverse(check);
    if (root().name() != std::string_view("COLLADA"))
        throw Error("not a Collada file");
    if (!parsed)
        throw Error("the file is cut short or damaged: " + lowerCase(parsed.description()) + " at byte " +
                    std::to_string(parsed.offset));
    // Looks are not imported, so a fault in them should do no harm.
    for (const char* looks :
         {"library_effects", "library_materials", "library_images", "library_lights", "library_cameras"}) {
        while (root().remove_child(looks)) {
        }
    }
}

std::string ColladaDocument::text() const {
    return textOf(document_);
}

std::string ColladaDocument::textWithClipsAsLibraries() const {
    pugi::xml_document copy;
    copy.reset(document_);
    pugi::xml_node top = copy.document_element();
    const pugi::xml_node library = top.child("library_animation_clips");
    while (const pugi::xml_node clip = library.child("animation_clip"))
        top.insert_move_before(clip, library).set_name("library_animation_clips");
    top.remove_child(library);
    return textOf(copy);
}

} // namespace posepress
