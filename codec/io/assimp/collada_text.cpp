#include "codec/io/assimp/collada_text.h"

#include "codec/core/error.h"
#include "codec/io/assimp/assimp_scene.h"
#include "codec/io/text.h"

#include <QByteArray>

namespace posepress {
namespace {

void checkDepth(std::string_view xml) {
    int depth = 0;
    for (std::size_t open = xml.find('<'); open != std::string_view::npos; open = xml.find('<', open + 1)) {
        const std::string_view rest = xml.substr(open + 1);
        if (rest.starts_with("/node"))
            --depth;
        else if (rest.starts_with("node") && !rest.substr(0, rest.find('>')).ends_with('/'))
            checkAssimpDepth(++depth);
    }
}

/// Assimp sets memory aside for as many values as a list claims.
void checkCounts(std::string_view xml) {
    constexpr std::string_view attribute = " count=\"";
    for (std::size_t at = xml.find(attribute); at != std::string_view::npos; at = xml.find(attribute, at + 1)) {
        const std::string_view rest = xml.substr(at + attribute.size());
        const std::string_view count = rest.substr(0, rest.find('"'));
        if (parseNumber(count).value_or(0) > static_cast<double>(xml.size()))
            throw Error("the file is damaged: a list claims " + inQuotes(count) +
                        " values, more than the file can hold");
    }
}

/// Looks are not imported, so a fault in them should do no harm.
std::string withoutLooks(std::string xml) {
    for (const std::string library : {"effects", "materials", "images", "lights", "cameras"}) {
        const std::string closing = "</library_" + library + ">";
        const std::size_t end = xml.find(closing);
        const std::size_t start = xml.rfind("<library_" + library, end);
        if (end != std::string::npos && start != std::string::npos)
            xml.erase(start, end + closing.size() - start);
    }
    return xml;
}

/// Assimp misreads numbers that have white space between them and their tags.
std::string withoutPadding(std::string_view xml) {
    const auto isSpace = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    std::string trimmed;
    for (const char c : xml) {
        while (c == '<' && !trimmed.empty() && isSpace(trimmed.back()))
            trimmed.pop_back();
        if (!isSpace(c) || !trimmed.ends_with('>'))
            trimmed += c;
    }
    return trimmed;
}

} // namespace

std::string prepareCollada(std::string_view xml) {
    checkDepth(xml);
    checkCounts(xml);
    return withoutLooks(withoutPadding(xml));
}

std::string withClipsAsLibraries(std::string xml) {
    constexpr std::string_view closing = "</library_animation_clips>";
    const std::size_t end = xml.find(closing);
    const std::size_t start = xml.rfind("<library_animation_clips", end);
    if (end == std::string::npos || start == std::string::npos)
        return xml;
    const std::size_t first = std::min(xml.find('>', start) + 1, end);
    const QByteArray clips = QByteArray::fromStdString(xml.substr(first, end - first))
                                 .replace("<animation_clip", "<library_animation_clips")
                                 .replace("</animation_clip", "</library_animation_clips");
    return xml.replace(start, end + closing.size() - start, clips.toStdString());
}

} // namespace posepress
