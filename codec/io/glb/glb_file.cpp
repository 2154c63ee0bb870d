#include "codec/io/glb/glb_file.h"

#include <algorithm>
#include <array>
#include <bit>

namespace posepress {
namespace {

constexpr std::array meshoptNames{"KHR_meshopt_compression", "EXT_meshopt_compression"};

std::size_t toWholeWords(std::size_t bytes) {
    return (bytes + 3) / 4 * 4;
}

void listExtension(Json& json, const char* name, bool isUsed) {
    for (const char* key : {"extensionsUsed", "extensionsRequired"}) {
        Json& names = json[key];
        if (!names.is_array())
            names = Json::array();
        names.erase(std::remove(names.begin(), names.end(), name), names.end());
        if (isUsed)
            names.push_back(name);
    }
}

/// Gives each view its place, and returns the binary chunk. Compressed views unpack into a second buffer without data.
Bytes layOutViews(Json& json, const std::vector<std::shared_ptr<const Bytes>>& views) {
    Bytes binary;
    std::size_t unpackedBytes = 0;
    Json fallback = Json::object();
    for (std::size_t index = 0; index < views.size(); ++index) {
        Json& view = json["bufferViews"][index];
        Json* packed = meshoptOf(view);
        (packed ? *packed : view)
            .update({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", views[index]->size()}});
        binary.insert(binary.end(), views[index]->begin(), views[index]->end());
        binary.resize(toWholeWords(binary.size()));
        if (packed == nullptr)
            continue;
        fallback[meshoptNames[view["extensions"].contains(meshoptNames[0]) ? 0 : 1]] = {{"fallback", true}};
        view.update({{"buffer", 1}, {"byteOffset", unpackedBytes}});
        unpackedBytes += toWholeWords(view.at("byteLength").get<std::size_t>());
    }
    for (const char* name : meshoptNames)
        listExtension(json, name, fallback.contains(name));
    json["buffers"] = Json::array();
    if (!binary.empty())
        json["buffers"].push_back({{"byteLength", binary.size()}});
    if (!fallback.empty())
        json["buffers"].push_back({{"byteLength", unpackedBytes}, {"extensions", fallback}});
    return binary;
}

} // namespace

GlbFile::GlbFile() : json{{"asset", {{"version", "2.0"}, {"generator", "Posepress"}}}} {}

GlbFile::GlbFile(const GltfDocument& document) : json(document.json()) {
    // Views may overlap, and each gets a copy.
    std::size_t bytesLeft = 8 * document.totalBytes;
    for (const JsonObject& view : document.bufferViews) {
        const JsonObject place = meshoptExtension(view).value_or(view);
        const auto buffer = gltfItem(document.buffers, requiredIndex(place, "buffer"), "buffer");
        const std::size_t offset = gltfIndex(place, "byteOffset").value_or(0);
        const std::size_t size = requiredIndex(place, "byteLength");
        if (offset + size > buffer.size())
            throw Error("buffer view " + std::to_string(views.size()) + " reaches past the end of its buffer");
        if (size > bytesLeft)
            throw Error("its buffer views repeat its data more than eight times over");
        bytesLeft -= size;
        const auto bytes = buffer.subspan(offset, size);
        views.push_back(std::make_shared<const Bytes>(bytes.begin(), bytes.end()));
    }
}

std::size_t GlbFile::add(const char* list, Json item) {
    json[list].push_back(std::move(item));
    return json[list].size() - 1;
}

std::size_t GlbFile::addView(Bytes bytes, Json view) {
    views.push_back(std::make_shared<const Bytes>(std::move(bytes)));
    return add("bufferViews", std::move(view));
}

Bytes GlbFile::bytes() const {
    Json laidOut = json;
    const Bytes binary = layOutViews(laidOut, views);
    // glTF allows no empty list.
    for (const char* list :
         {"extensionsUsed", "extensionsRequired", "buffers", "bufferViews", "accessors", "animations"}) {
        if (laidOut.contains(list) && laidOut[list].empty())
            laidOut.erase(list);
    }
    std::string text = laidOut.dump();
    text.resize(toWholeWords(text.size()), ' ');

    constexpr std::size_t headerBytes = 12;
    constexpr std::size_t chunkHeaderBytes = 8;
    const std::size_t size =
        headerBytes + chunkHeaderBytes + text.size() + (binary.empty() ? 0 : chunkHeaderBytes + binary.size());
    if (size > std::numeric_limits<std::uint32_t>::max())
        throw Error("it is larger than the 4 GiB that a GLB can hold");
    Bytes glb;
    glb.reserve(size);
    const auto append = [&glb](std::span<const std::uint8_t> bytes) {
        std::ranges::copy(bytes, std::back_inserter(glb));
    };
    const auto appendWord = [&](std::size_t word) {
        append(std::bit_cast<std::array<std::uint8_t, 4>>(static_cast<std::uint32_t>(word)));
    };
    append(asBytes("glTF"));
    appendWord(2);
    appendWord(size);
    appendWord(text.size());
    append(asBytes("JSON"));
    append(asBytes(text));
    if (!binary.empty()) {
        appendWord(binary.size());
        append(std::array<std::uint8_t, 4>{'B', 'I', 'N', 0});
        append(binary);
    }
    return glb;
}

Json* meshoptOf(Json& view) {
    for (const char* name : meshoptNames) {
        if (view.contains("extensions") && view["extensions"].contains(name))
            return &view["extensions"][name];
    }
    return nullptr;
}

void visitJson(Json& json, std::string_view path, const std::function<void(Json&)>& visit) {
    if (path.empty())
        return visit(json);
    const std::string step(path.substr(0, path.find('/')));
    path.remove_prefix(std::min(path.size(), step.size() + 1));
    if (step == "*" && json.is_structured()) {
        for (Json& each : json)
            visitJson(each, path, visit);
    } else if (json.contains(step)) {
        visitJson(json[step], path, visit);
    }
}

} // namespace posepress
