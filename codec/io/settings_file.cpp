#include "codec/io/settings_file.h"

#include "codec/clip/error.h"
#include "codec/clip/input_limits.h"
#include "codec/io/files.h"
#include "codec/io/json_object.h"
#include "codec/io/text.h"
#include "codec/io/units.h"
#include "codec/skeletal/codecs.h"

#include <algorithm>

namespace posepress {
namespace {

namespace fs = std::filesystem;
using Keys = std::vector<std::string>;

constexpr int settingsVersion = 1;

struct BitsKey {
    const char* name;
    int BitBudget::*bits;
};

constexpr std::array<BitsKey, 4> bitsKeys{{{"rotation", &BitBudget::rotation},
                                           {"translation", &BitBudget::translation},
                                           {"scale", &BitBudget::scale},
                                           {"weight", &BitBudget::weight}}};

/// With links resolved, because ".." leads out of the real folder and not out of a link to it.
fs::path realFolderOf(const fs::path& file) {
    std::error_code problem;
    const fs::path folder = fs::absolute(file, problem).parent_path();
    const fs::path real = fs::weakly_canonical(folder, problem);
    return problem ? folder : real;
}

void checkVersion(const JsonObject& root) {
    const std::optional<int> version = root.integer("posepress_settings");
    if (!version)
        throw Error("not a Posepress settings file: it has no 'posepress_settings' version");
    if (*version > settingsVersion)
        throw Error("saved by a newer Posepress: its version is " + std::to_string(*version) +
                    ", and this one reads up to " + std::to_string(settingsVersion));
    if (*version < 1)
        root.refuse("posepress_settings", "1 or more");
}

Source readSource(const JsonObject& object, const fs::path& folder) {
    object.allowOnly(Keys{"path", "unit"});
    std::string path = object.string("path").value_or("");
    // As typed on Windows.
    std::ranges::replace(path, '\\', '/');
    if (path.empty() || path.find('\0') != std::string::npos)
        object.refuse("path", "a file's path");

    Source source{(folder / path).lexically_normal()};
    if (const Json* unit = object.find("unit")) {
        source.metresPerUnit = parseUnit(unit->is_string() ? unit->get<std::string>() : unit->dump());
        if (!source.metresPerUnit)
            object.refuse("unit", unitChoices);
    }
    return source;
}

void readBitBudget(const JsonObject& object, BitBudget& budget) {
    Keys keys;
    for (const auto& [name, bits] : bitsKeys) {
        keys.emplace_back(name);
        budget.*bits = object.integer(name).value_or(budget.*bits);
        if (!isValidBitCount(budget.*bits))
            object.refuse(name, "from " + std::to_string(minBits) + " to " + std::to_string(maxPackedBits) + ", or " +
                                    std::to_string(floatBits));
    }
    object.allowOnly(keys);
}

void readBits(const JsonObject& object, CompressionSettings& settings) {
    Keys keys;
    for (const CodecInfo& codec : codecs()) {
        if (!codec.bits)
            continue;
        keys.emplace_back(codec.name);
        if (const std::optional<JsonObject> budget = object.object(keys.back()))
            readBitBudget(*budget, settings.*codec.bits);
    }
    object.allowOnly(keys);
}

Codec readCodec(const JsonObject& object, Codec fallback) {
    const std::optional<std::string> name = object.string("codec");
    if (!name)
        return fallback;
    if (const CodecInfo* codec = findCodec(*name))
        return codec->codec;
    Keys names;
    for (const CodecInfo& codec : codecs())
        names.emplace_back(codec.name);
    object.refuse("codec", listed(names, "or"));
}

CompressionSettings readCompression(const JsonObject& object) {
    object.allowOnly(Keys{"codec", "tolerance_mm", "shell_cm", "keep_still_tracks", "bits"});
    CompressionSettings settings;
    settings.codec = readCodec(object, settings.codec);
    settings.toleranceMm = object.number("tolerance_mm").value_or(settings.toleranceMm);
    settings.shellCm = object.number("shell_cm").value_or(settings.shellCm);
    if (object.boolean("keep_still_tracks").value_or(false))
        settings.stillTracks = StillTracks::KeepEveryKey;
    if (const std::optional<JsonObject> bits = object.object("bits"))
        readBits(*bits, settings);
    validate(settings);
    return settings;
}

Project readProject(const JsonObject& root, const fs::path& folder) {
    // First, because a newer file will have keys that are unknown here.
    checkVersion(root);
    root.allowOnly(Keys{"posepress_settings", "sources", "clips", "fps", "compression"});

    Project project;
    for (const JsonObject& source : root.objects("sources"))
        project.sources.push_back(readSource(source, folder));
    project.clips = root.strings("clips");
    project.fps = root.number("fps");
    if (project.fps && (*project.fps < limits::minFps || *project.fps > limits::maxFps))
        root.refuse("fps", "from " + shortNumber(limits::minFps) + " to " + shortNumber(limits::maxFps));
    if (const std::optional<JsonObject> compression = root.object("compression"))
        project.settings = readCompression(*compression);
    return project;
}

Json sourceJson(const Source& source, const fs::path& folder) {
    // A link to the file itself is kept, since clips can be named after it.
    const std::string path =
        (realFolderOf(source.path) / source.path.filename()).lexically_proximate(folder).generic_string();
    if (toUtf8(path) != path || path.find('\\') != std::string::npos)
        throw Error(source.path.string() +
                    ": a settings file cannot hold this path, which has a backslash or is not UTF-8");

    Json json{{"path", path}};
    if (source.metresPerUnit) {
        const std::string_view name = unitName(*source.metresPerUnit);
        json["unit"] = name.empty() ? Json(*source.metresPerUnit) : Json(name);
    }
    return json;
}

Json compressionJson(const CompressionSettings& settings) {
    Json json{{"codec", codecInfo(settings.codec).name},
              {"tolerance_mm", settings.toleranceMm},
              {"shell_cm", settings.shellCm},
              {"keep_still_tracks", settings.stillTracks == StillTracks::KeepEveryKey}};
    for (const CodecInfo& codec : codecs())
        if (codec.bits)
            for (const auto& [name, bits] : bitsKeys)
                json["bits"][std::string(codec.name)][name] = settings.*codec.bits.*bits;
    return json;
}

} // namespace

Project readSettingsFile(const fs::path& file) {
    try {
        const Json document = parseJson(asText(readFile(file)));
        return readProject(JsonObject(document, ""), realFolderOf(file));
    } catch (const Error& error) {
        throw Error(file.string() + ": " + error.what());
    }
}

std::string settingsFileText(const Project& project, const fs::path& file) {
    const fs::path folder = realFolderOf(file);
    Json document{{"posepress_settings", settingsVersion}, {"sources", Json::array()}};
    for (const Source& source : project.sources)
        document["sources"].push_back(sourceJson(source, folder));
    if (!project.clips.empty())
        document["clips"] = project.clips;
    if (project.fps)
        document["fps"] = *project.fps;
    document["compression"] = compressionJson(project.settings);
    return document.dump(2) + "\n";
}

} // namespace posepress
