#include "codec/io/collada/collada_document.h"

#include "codec/core/error.h"
#include "codec/io/text.h"

#include <QByteArray>

#include <algorithm>
#include <functional>

namespace posepress {
namespace {

constexpr std::size_t numbersInAnyCollada = std::size_t{1} << 24;
constexpr std::size_t numbersPerColladaByte = 32;

struct ElementWalk : pugi::xml_tree_walker {
    std::function<void(pugi::xml_node, int)> visit;

    bool for_each(pugi::xml_node& element) override {
        visit(element, depth());
        return true;
    }
};

std::vector<std::string_view> wordsOf(std::string_view text) {
    constexpr std::string_view spaces = " \t\r\n";
    std::vector<std::string_view> words;
    for (std::size_t start = text.find_first_not_of(spaces); start != std::string_view::npos;) {
        const std::size_t end = text.find_first_of(spaces, start);
        words.push_back(text.substr(start, end - start));
        start = text.find_first_not_of(spaces, end);
    }
    return words;
}

/// Which of the values of an element count. A parameter without a name is one to skip, unless none has a name.
std::vector<std::size_t> columnsOf(pugi::xml_node accessor, std::size_t stride) {
    std::vector<std::size_t> columns;
    std::size_t parameterCount = 0;
    for (const pugi::xml_node parameter : accessor.children("param")) {
        if (parameter.attribute("name"))
            columns.push_back(parameterCount);
        ++parameterCount;
    }
    if (columns.empty() || parameterCount != stride) {
        columns.clear();
        for (std::size_t column = 0; column < stride; ++column)
            columns.push_back(column);
    }
    return columns;
}

template <typename Value>
std::vector<Value> accessed(const std::vector<Value>& values, pugi::xml_node array, pugi::xml_node accessor,
                            ColladaSource& source) {
    const std::size_t offset = accessor.attribute("offset").as_uint();
    const std::size_t stride = std::max(1U, accessor.attribute("stride").as_uint());
    source.count = accessor.attribute("count").as_uint(static_cast<unsigned>(values.size() / stride));
    if (array.attribute("count").as_ullong() > values.size() || offset + source.count * stride > values.size())
        throw Error("the file is damaged: the list " + inQuotes(colladaName(array)) + " has only " +
                    counted(values.size(), "value"));
    std::vector<Value> chosen;
    if (source.count == 0)
        return chosen;
    const std::vector<std::size_t> columns = columnsOf(accessor, stride);
    source.width = columns.size();
    for (std::size_t element = 0; element < source.count; ++element)
        for (const std::size_t column : columns)
            chosen.push_back(values[offset + element * stride + column]);
    return chosen;
}

} // namespace

ColladaDocument::ColladaDocument(std::span<const std::uint8_t> bytes)
    : numbersLeft_(numbersInAnyCollada + numbersPerColladaByte * bytes.size()) {
    // Assimp misreads numbers that have white space between them and their tags.
    const pugi::xml_parse_result parsed =
        document_.load_buffer(bytes.data(), bytes.size(), pugi::parse_default | pugi::parse_trim_pcdata);
    ElementWalk walk;
    walk.visit = [&](pugi::xml_node element, int depth) {
        // The nodes of a scene start three levels down.
        checkColladaDepth(depth - 2);
        // Assimp sets memory aside for as many values as a list claims.
        if (const pugi::xml_attribute count = element.attribute("count"); count.as_ullong() > bytes.size())
            throw Error("the file is damaged: a list claims " + inQuotes(count.value()) +
                        " values, more than the file can hold");
        if (const pugi::xml_attribute id = element.attribute("id"))
            for (const pugi::xml_node parent : {element.parent(), pugi::xml_node()})
                elements_.try_emplace({id.value(), element.name(), parent}, element);
    };
    document_.traverse(walk);
    if (root().name() != std::string_view("COLLADA"))
        throw Error("not a Collada file");
    if (!parsed)
        throw Error("the file is cut short or damaged: " + lowerCase(parsed.description()) + " at byte " +
                    std::to_string(parsed.offset));
}

pugi::xml_node ColladaDocument::find(std::string_view url, std::string_view tag, pugi::xml_node owner) const {
    const std::string_view id = url.substr(url.starts_with('#') ? 1 : 0);
    for (const pugi::xml_node parent : {owner, pugi::xml_node()})
        if (const auto found = elements_.find({id, tag, parent}); found != elements_.end())
            return found->second;
    const std::string unescaped = QByteArray::fromPercentEncoding({id.data(), std::ssize(id)}).toStdString();
    const auto found = elements_.find({unescaped, tag, {}});
    return found == elements_.end() ? pugi::xml_node() : found->second;
}

pugi::xml_node ColladaDocument::inputOf(pugi::xml_node user, const char* semantic, pugi::xml_node owner) const {
    const pugi::xml_node input = user.find_child_by_attribute("input", "semantic", semantic);
    return input ? find(input.attribute("source").value(), "source", owner) : input;
}

ColladaSource ColladaDocument::read(pugi::xml_node source) {
    const pugi::xml_node accessor = source.child("technique_common").child("accessor");
    pugi::xml_node array =
        source.find_child([](pugi::xml_node child) { return std::string_view(child.name()).ends_with("_array"); });
    if (!array && accessor)
        array = find(accessor.attribute("source").value(), "float_array");
    const std::string_view text = array.child_value();
    const std::string_view tag = array.name();
    spend(text.size());

    ColladaSource result;
    result.hasIds = tag == "IDREF_array";
    if (tag == "float_array" || tag == "int_array") {
        result.numbers = accessed(colladaNumbers(text, array), array, accessor, result);
    } else {
        result.words = wordsOf(text);
        result.names = accessed(result.words, array, accessor, result);
    }
    return result;
}

void ColladaDocument::spend(std::size_t numbers) {
    if (numbers > numbersLeft_)
        throw Error("its instances and curves come to far more than the file holds; the limit is " +
                    std::to_string(numbersPerColladaByte) + " numbers for each of its bytes");
    numbersLeft_ -= numbers;
}

void checkColladaDepth(int depth) {
    constexpr int maxDepth = 1024;
    if (depth > maxDepth)
        throw Error("its nodes are nested more than " + std::to_string(maxDepth) + " deep");
}

std::string colladaName(pugi::xml_node element) {
    for (const char* key : {"name", "id", "sid"})
        if (const std::string_view name = element.attribute(key).value(); !name.empty())
            return std::string(name);
    return {};
}

std::vector<double> colladaNumbers(std::string_view text, pugi::xml_node element) {
    std::vector<double> numbers;
    for (const std::string_view word : wordsOf(text)) {
        std::optional<double> number = parseNumber(word);
        if (!number) {
            std::string withPoint(word);
            std::ranges::replace(withPoint, ',', '.');
            number = parseNumber(withPoint);
        }
        if (!number)
            throw Error("a <" + std::string(element.name()) + "> of " + inQuotes(colladaName(element.parent())) +
                        " has " + inQuotes(word) + " in place of a finite number");
        numbers.push_back(*number);
    }
    return numbers;
}

} // namespace posepress
