#include "codec/io/gltf/gltf_document.h"

#include "codec/io/files.h"
#include "codec/io/text.h"

#include <algorithm>
#include <cstring>

namespace posepress {
namespace {

namespace fs = std::filesystem;

/// Checks the lengths in a GLB, of which tinygltf misses one, and returns its JSON chunk.
std::string_view jsonChunk(std::string_view glb) {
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
    require(jsonEnd < length ? jsonEnd + chunkHeaderBytes + wordAt(jsonEnd) : jsonEnd);
    return glb.substr(headerBytes + chunkHeaderBytes, jsonBytes);
}

struct BufferFolder {
    fs::path path;
    std::vector<fs::path>& filesRead;
};

/// Left to itself, tinygltf would take a missing buffer from the current directory, and would read every texture.
tinygltf::FsCallbacks filesIn(BufferFolder& folder) {
    const auto exists = [](const std::string& file, void*) {
        constexpr std::array<std::string_view, 6> images{".png", ".jpg", ".jpeg", ".webp", ".ktx2", ".dds"};
        std::error_code problem;
        return std::ranges::count(images, lowerCaseExtension(file)) == 0 && fs::exists(file, problem);
    };
    const auto resolve = [](const std::string& name, void* context) {
        // tinygltf decodes a URI as if it were a web form, where '+' stands for a space.
        std::string withPlus = name;
        std::ranges::replace(withPlus, ' ', '+');
        const fs::path& directory = static_cast<BufferFolder*>(context)->path;
        std::error_code problem;
        return (directory / (fs::exists(directory / name, problem) ? name : withPlus)).string();
    };
    const auto read = [](Bytes* bytes, std::string* cause, const std::string& file, void* context) {
        static_cast<BufferFolder*>(context)->filesRead.emplace_back(file);
        try {
            *bytes = readFile(file);
            return true;
        } catch (const Error& error) {
            *cause = error.what();
            return false;
        }
    };
    return {exists, resolve, read, nullptr, &folder};
}

bool skipImage(tinygltf::Image*, int, std::string*, std::string*, int, int, const unsigned char*, int, void*) {
    return true;
}

/// Whether an extension is read, or concerns only what is not imported.
bool canHonour(std::string_view extension) {
    constexpr std::array<std::string_view, 7> prefixes{
        "KHR_mesh_quantization", "KHR_materials_", "KHR_texture_", "EXT_texture_",
        "MSFT_texture_",         "KHR_lights_",    "EXT_lights_"};
    return std::ranges::any_of(prefixes, [&](std::string_view prefix) { return extension.starts_with(prefix); });
}

void checkVersionAndExtensions(const tinygltf::Model& model) {
    if (!model.asset.version.empty() && !model.asset.version.starts_with("2."))
        throw Error("this is glTF " + inQuotes(model.asset.version) + "; export it as glTF 2.0");
    for (const std::string& extension : model.extensionsRequired)
        if (!canHonour(extension))
            throw Error("the file requires the glTF extension " + inQuotes(extension) +
                        ", which is not supported; export without it");
}

/// tinygltf's messages span lines, and may quote a whole embedded buffer.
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
    const bool isBinary = contents.starts_with("glTF");
    std::string storage;
    const std::string_view json = isBinary ? jsonChunk(contents) : decodeText(contents, storage);
    checkJsonDepth(json);

    BufferFolder folder{file.path.parent_path(), log.bufferFiles};
    tinygltf::TinyGLTF loader;
    loader.SetFsCallbacks(filesIn(folder));
    loader.SetImageLoader(skipImage, nullptr);

    tinygltf::Model model;
    std::string errors;
    std::string imageWarnings;
    bool isLoaded = false;
    try {
        isLoaded = isBinary ? loader.LoadBinaryFromMemory(&model, &errors, &imageWarnings, file.bytes.data(),
                                                          static_cast<unsigned>(file.bytes.size()))
                            : loader.LoadASCIIFromString(&model, &errors, &imageWarnings, json.data(),
                                                         static_cast<unsigned>(json.size()), "");
    } catch (const std::exception& exception) {
        errors = exception.what();
    }
    // These are parsed first, and are the likely cause of a failure further on.
    checkVersionAndExtensions(model);
    if (!isLoaded)
        throw Error(describeFailure(errors));
    checkDroppedChannels(errors, log.warnings);
    return model;
}

} // namespace posepress
