#include "codec/io/gltf/gltf_document.h"

#include "codec/io/files.h"
#include "codec/io/gltf/gltf_json.h"
#include "codec/io/text.h"

#include <QByteArray>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace posepress {
namespace {

namespace fs = std::filesystem;
using Document = nlohmann::json;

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
    constexpr std::array<std::string_view, 7> prefixes{
        "KHR_mesh_quantization", "KHR_materials_", "KHR_texture_", "EXT_texture_",
        "MSFT_texture_",         "KHR_lights_",    "EXT_lights_"};
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

void checkVersionAndExtensions(const Document& document) {
    const Document version = document.value(Document::json_pointer("/asset/version"), Document());
    const std::string stated = version.is_string() ? version.get<std::string>() : version.dump();
    if (!version.is_null() && !stated.starts_with("2"))
        throw Error("this is glTF " + inQuotes(stated) + "; export it as glTF 2.0");
    if (version.is_null())
        throw Error(document.contains("asset") ? "this is glTF from before 2.0; export it as glTF 2.0"
                                               : "not a glTF file: it has no 'asset'");
    for (const std::string& extension : document.value("extensionsRequired", std::vector<std::string>()))
        if (!canHonour(extension))
            throw Error("the file requires the glTF extension " + inQuotes(extension) +
                        ", which is not supported; export without it");
}

/// Exporters escape a path as a URI, or as a web form, or not at all.
fs::path findBufferFile(const fs::path& folder, std::string uri) {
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

void loadBuffers(const Document& buffers, const fs::path& folder, std::string_view binaryChunk, tinygltf::Model& model,
                 GltfLoadLog& log) {
    // A file that several buffers name is held once.
    std::map<fs::path, std::size_t> holderOfFile;
    std::vector<std::size_t> holders;
    for (const Document& buffer : buffers) {
        const std::string uri =
            buffer.contains("uri") && buffer["uri"].is_string() ? buffer["uri"].get<std::string>() : "";
        std::string name = "buffer " + std::to_string(holders.size());
        Bytes& data = model.buffers.emplace_back().data;
        std::size_t holder = holders.size();
        try {
            if (uri.starts_with("data:")) {
                data = decodeDataUri(uri);
            } else if (!uri.empty()) {
                const fs::path file = log.bufferFiles.emplace_back(findBufferFile(folder, uri));
                name = "its buffer " + toUtf8(file.string());
                std::error_code problem;
                holder = holderOfFile.try_emplace(fs::weakly_canonical(file, problem), holder).first->second;
                if (holder == holders.size())
                    data = readFile(file);
                refuseLfsPointer(asText(data));
            } else if (holder == 0) {
                data.assign(binaryChunk.begin(), binaryChunk.end());
            }
            const std::size_t size = model.buffers[holder].data.size();
            if (const double needed = buffer.value("byteLength", 0.0); static_cast<double>(size) < needed)
                throw Error("it is cut short: it has " + counted(size, "byte") + " and needs " +
                            shortNumber(needed, 15));
        } catch (const Error& error) {
            throw Error(name + ": " + error.what());
        }
        holders.push_back(holder);
    }
    for (tinygltf::BufferView& view : model.bufferViews)
        if (view.buffer >= 0 && view.buffer < std::ssize(holders))
            view.buffer = static_cast<int>(holders[static_cast<std::size_t>(view.buffer)]);
}

/// The parsers' messages span lines, and may quote a whole embedded buffer.
std::string describeFailure(std::string message) {
    constexpr std::size_t maxLength = 240;
    if (message.find("unexpected end of input") != std::string::npos ||
        message.find("missing closing quote") != std::string::npos)
        return "the file is cut short inside its JSON";
    if (message.starts_with("[json.exception"))
        message.erase(0, message.find(']') + 2);
    message.erase(message.find_last_not_of('\n') + 1);
    std::ranges::replace(message, '\n', ' ');
    if (message.size() > maxLength)
        message = message.substr(0, maxLength) + "...";
    return "cannot be read as glTF: " + toUtf8(message);
}

/// tinygltf leaves out a channel that it cannot parse, says so, and still reports success.
void checkDroppedChannels(const std::string& messages, std::vector<std::string>& warnings) {
    const auto mentions = [&](std::string_view text) { return messages.find(text) != std::string::npos; };
    if (mentions("`sampler` field is missing") || mentions("`path` field is missing"))
        throw Error("an animation channel has no sampler or no path");
    if (mentions("`node` field is missing"))
        warnings.emplace_back("animation channels that do not target a node (KHR_animation_pointer) are left out");
}

} // namespace

tinygltf::Model loadGltfDocument(const SourceFile& file, GltfLoadLog& log) {
    const std::string_view contents = asText(file.bytes);
    std::string storage;
    const Chunks chunks = contents.starts_with("glTF") ? splitGlb(contents) : Chunks{decodeText(contents, storage), {}};
    checkJsonDepth(chunks.json);
    try {
        Document document = Document::parse(toUtf8(chunks.json));
        if (!document.is_object())
            throw Error("not a glTF file: it is no JSON object");
        checkVersionAndExtensions(document);
        document = importedPart(std::move(document));
        const Document buffers = std::move(document["buffers"]);
        document.erase("buffers");

        const std::string json = document.dump();
        tinygltf::Model model;
        std::string errors;
        std::string imageWarnings;
        if (!tinygltf::TinyGLTF().LoadASCIIFromString(&model, &errors, &imageWarnings, json.data(),
                                                      static_cast<unsigned>(json.size()), ""))
            throw Error(describeFailure(errors));
        checkDroppedChannels(errors, log.warnings);
        loadBuffers(buffers, file.path.parent_path(), chunks.binary, model, log);
        return model;
    } catch (const Document::exception& exception) {
        throw Error(describeFailure(exception.what()));
    }
}

} // namespace posepress
