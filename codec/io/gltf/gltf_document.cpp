#include "codec/io/gltf/gltf_document.h"

#include "codec/clip/library.h"
#include "codec/io/file_stamps.h"
#include "codec/io/text.h"

#include <QByteArray>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <set>

namespace posepress {
namespace {

namespace fs = std::filesystem;

struct Chunks {
    std::string_view json;
    std::string_view binary;
};

Chunks splitGlb(std::string_view glb) {
    constexpr std::size_t headerBytes = 12;
    constexpr std::size_t chunkHeaderBytes = 8;
    const auto require = [&](std::size_t size) {
        if (size > glb.size())
            throw Error("the file is cut short: it has " + counted(glb.size(), "byte") + " and needs " +
                        std::to_string(size));
    };
    const auto wordAt = [&](std::size_t offset) -> std::size_t {
        std::uint32_t word = 0;
        require(offset + sizeof word);
        std::memcpy(&word, glb.data() + offset, sizeof word);
        return word;
    };

    if (const std::size_t version = wordAt(4); version != 2)
        throw Error("this is glTF " + std::to_string(version) + "; export it as glTF 2.0");
    const std::size_t length = wordAt(8);
    require(length);
    const std::size_t jsonBytes = wordAt(headerBytes);
    const std::size_t jsonEnd = headerBytes + chunkHeaderBytes + jsonBytes;
    require(jsonEnd);
    Chunks chunks{glb.substr(headerBytes + chunkHeaderBytes, jsonBytes), {}};
    if (jsonEnd < length) {
        require(jsonEnd + chunkHeaderBytes + wordAt(jsonEnd));
        if (glb.substr(jsonEnd + 4).starts_with("BIN"))
            chunks.binary = glb.substr(jsonEnd + chunkHeaderBytes, wordAt(jsonEnd));
    }
    return chunks;
}

/// Whether an extension is read, or concerns only what is not imported.
bool canHonour(std::string_view extension) {
    constexpr std::array prefixes{"KHR_mesh_quantization",
                                  "KHR_draco_mesh_compression",
                                  "KHR_meshopt_compression",
                                  "EXT_meshopt_compression",
                                  "KHR_materials_",
                                  "KHR_texture_",
                                  "EXT_texture_",
                                  "MSFT_texture_",
                                  "KHR_lights_",
                                  "EXT_lights_",
                                  "VRM"};
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

void checkVersionAndExtensions(const Json& document) {
    const bool hasVersion = document.contains("asset") && document["asset"].contains("version");
    const Json version = hasVersion ? document["asset"]["version"] : Json();
    const std::string stated = version.is_string() ? version.get<std::string>() : version.dump();
    if (!version.is_null() && !stated.starts_with("2"))
        throw Error("this is glTF " + inQuotes(stated) + "; export it as glTF 2.0");
    if (version.is_null())
        throw Error(document.contains("asset") ? "this is glTF from before 2.0; export it as glTF 2.0"
                                               : "not a glTF file: it has no 'asset'");
    for (const std::string& extension : JsonObject(document, "").strings("extensionsRequired"))
        if (!canHonour(extension))
            throw Error("the file requires the glTF extension " + inQuotes(extension) +
                        ", which is not supported; export without it");
}

/// The buffers that compressed views name for readers without meshopt, and that nothing else uses.
std::set<std::size_t> findFallbackBuffers(std::span<const JsonObject> views) {
    std::set<std::size_t> fallbacks;
    for (const JsonObject& view : views)
        if (meshoptExtension(view))
            fallbacks.insert(requiredIndex(view, "buffer"));
    if (!fallbacks.empty())
        for (const JsonObject& view : views)
            fallbacks.erase(requiredIndex(meshoptExtension(view).value_or(view), "buffer"));
    return fallbacks;
}

} // namespace

fs::path findLinkedFile(const fs::path& folder, std::string uri) {
    const auto unescaped = [](const std::string& text) {
        return QByteArray::fromPercentEncoding(QByteArray::fromStdString(text)).toStdString();
    };
    std::ranges::replace(uri, '\\', '/');
    std::string asForm = uri;
    std::ranges::replace(asForm, '+', ' ');
    for (const std::string& name : {unescaped(uri), uri, unescaped(asForm)})
        if (std::error_code problem; fs::exists(folder / name, problem))
            return folder / name;
    return folder / unescaped(uri);
}

Bytes decodeDataUri(std::string_view uri) {
    constexpr std::string_view marker = ";base64,";
    const std::size_t start = uri.find(marker);
    const std::string_view digits = start == std::string_view::npos ? uri : uri.substr(start + marker.size());
    const auto result = QByteArray::fromBase64Encoding(QByteArray::fromRawData(digits.data(), std::ssize(digits)),
                                                       QByteArray::AbortOnBase64DecodingErrors);
    if (!result)
        throw Error("its embedded data is not valid base64");
    return {result.decoded.begin(), result.decoded.end()};
}

GltfDocument::GltfDocument(const SourceFile& file) : totalBytes(file.bytes.size()) {
    const std::string_view contents = asText(file.bytes);
    std::string storage;
    const Chunks chunks = contents.starts_with("glTF") ? splitGlb(contents) : Chunks{decodeText(contents, storage), {}};
    json_ = parseJson(storedName(chunks.json), RepeatedKeys::Allowed);
    checkVersionAndExtensions(json_);

    const JsonObject root(json_, "");
    nodes = root.objects("nodes");
    skins = root.objects("skins");
    meshes = root.objects("meshes");
    animations = root.objects("animations");
    accessors = root.objects("accessors");
    bufferViews = root.objects("bufferViews");
    const std::set<std::size_t> fallbacks = findFallbackBuffers(bufferViews);
    for (const JsonObject& buffer : root.objects("buffers")) {
        if (fallbacks.contains(buffers.size())) {
            buffers.emplace_back();
            continue;
        }
        const std::string uri = buffer.string("uri").value_or("");
        std::string name = "buffer " + std::to_string(buffers.size());
        try {
            const auto data =
                !uri.empty() ? loadBuffer(uri, file, name) : asBytes(buffers.empty() ? chunks.binary : "");
            if (const double needed = buffer.number("byteLength").value_or(0);
                static_cast<double>(data.size()) < needed)
                throw Error("it is cut short: it has " + counted(data.size(), "byte") + " and needs " +
                            shortNumber(needed, 15));
            buffers.push_back(data);
        } catch (const Error& error) {
            throw Error(name + ": " + error.what());
        }
    }
    totalBytes += chunks.binary.size();
    for (const auto& [place, bytes] : loaded_)
        totalBytes += bytes.size();
}

std::span<const std::uint8_t> GltfDocument::loadBuffer(const std::string& uri, const SourceFile& file,
                                                       std::string& name) {
    if (uri.starts_with("data:"))
        return loaded_[name] = decodeDataUri(uri);
    const fs::path path = findLinkedFile(file.path.parent_path(), uri);
    name = "its buffer " + path.string();
    if (file.log)
        file.log->note(path);
    Bytes& bytes = loaded_[canonicalPath(path)];
    if (bytes.empty())
        bytes = readFile(path);
    refuseLfsPointer(asText(bytes));
    return bytes;
}

} // namespace posepress
