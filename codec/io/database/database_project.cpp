#include "codec/io/database/database_project.h"

#include "codec/io/sources.h"

namespace posepress {
namespace {

using namespace database;

constexpr int newestVersion = 2;

constexpr const char* noBound = "none";

void readPlant(const JsonObject& object, PlantOverrides& plants) {
    object.allowOnly({"motion", "bone", "frames"});

    const auto isSpan = [](const Json& span) {
        return span.is_array() && span.size() == 2 && span[0].is_number_unsigned() && span[1].is_number_unsigned() &&
               span[0] < span[1];
    };
    const Json* frames = object.find("frames");
    if (!frames || !frames->is_array() || !std::all_of(frames->begin(), frames->end(), isSpan))
        object.refuse("frames", "a list of pairs, each a first frame and a later last one");
    std::vector<FrameSpan>& spans =
        plants[object.need("motion", object.string("motion"))][object.need("bone", object.string("bone"))];
    for (const Json& span : *frames)
        spans.push_back({span[0].get<std::size_t>(), span[1].get<std::size_t>()});
}

void readBound(const JsonObject& root, Settings& settings) {
    const Json* bound = root.find("max_mm");
    if (!bound || bound->is_number())
        settings.maxMm = root.number("max_mm", minBoundMm, maxBoundMm);
    else if (*bound == noBound)
        settings.boundsWorst = false;
    else
        root.refuse("max_mm", "a number, or \"none\"");
}

DatabaseProject readProject(const JsonObject& root, const SettingsFolder& folder) {
    const std::string versionKey = settingsVersionKey(AssetKind::MotionDatabase);
    const bool isVersion1 = root.integer(versionKey) == 1;
    std::vector<std::string> keys{versionKey, "sources",       "mesh",
                                  "rms_mm",   "window_frames", "threshold_mm",
                                  "clusters", "contact_bones", "plant_speed_m_per_s",
                                  "plants"};
    if (!isVersion1)
        keys.insert(keys.end(), {"max_mm", "wobble_seconds"});
    root.allowOnly(keys);
    DatabaseProject project;
    for (const JsonObject& source : root.objects("sources"))
        project.sources.push_back(readSource(source, folder));
    if (const std::optional<JsonObject> mesh = root.object("mesh"))
        project.meshSource = readSource(*mesh, folder);

    Settings& settings = project.settings;
    settings.rmsMm = root.number("rms_mm", minRmsMm, maxRmsMm).value_or(settings.rmsMm);
    settings.windowFrames = root.integer("window_frames", minWindowFrames, maxWindowFrames);
    settings.thresholdMm = root.number("threshold_mm", minThresholdMm, maxThresholdMm);
    settings.clusterCount = root.integer("clusters", 1, maxClusterCount);
    settings.plantSpeedMetresPerSecond = root.number("plant_speed_m_per_s", 0.0, maxPlantSpeedMetresPerSecond);
    if (root.find("contact_bones"))
        settings.contactBones = root.strings("contact_bones");
    for (const JsonObject& plant : root.objects("plants"))
        readPlant(plant, settings.plants);
    settings.wobbleSeconds = root.number("wobble_seconds", 0.0, maxWobbleSeconds).value_or(settings.wobbleSeconds);
    readBound(root, settings);
    if (isVersion1)
        settings = asVersion1(settings);
    return project;
}

} // namespace

DatabaseProject readDatabaseSettings(const std::filesystem::path& file) {
    DatabaseProject project;
    readSettingsJson(
        file, AssetKind::MotionDatabase, newestVersion,
        [&](const JsonObject& root, const SettingsFolder& folder) { project = readProject(root, folder); });
    return project;
}

std::string databaseSettingsText(const DatabaseProject& project, const std::filesystem::path& file) {
    const SettingsFolder folder(file);
    const Settings& settings = project.settings;
    // The oldest version that can hold the settings, so that a file stays as it was when it is saved again.
    const bool isVersion1 = settings == asVersion1(settings);
    Json document{{settingsVersionKey(AssetKind::MotionDatabase), isVersion1 ? 1 : newestVersion},
                  {"sources", Json::array()}};
    for (const Source& source : project.sources)
        document["sources"].push_back(sourceJson(source, folder));
    if (project.meshSource)
        document["mesh"] = sourceJson(*project.meshSource, folder);
    document["rms_mm"] = settings.rmsMm;
    const auto write = [&document](const char* key, const auto& value) {
        if (value)
            document[key] = *value;
    };
    if (settings.boundsWorst)
        write("max_mm", settings.maxMm);
    else if (!isVersion1)
        document["max_mm"] = noBound;
    write("window_frames", settings.windowFrames);
    write("threshold_mm", settings.thresholdMm);
    write("clusters", settings.clusterCount);
    write("contact_bones", settings.contactBones);
    write("plant_speed_m_per_s", settings.plantSpeedMetresPerSecond);
    if (!isVersion1)
        document["wobble_seconds"] = settings.wobbleSeconds;
    for (const auto& [motion, bones] : settings.plants) {
        for (const auto& [bone, spans] : bones) {
            Json frames = Json::array();
            for (const FrameSpan& span : spans)
                frames.push_back({span.first, span.last});
            document["plants"].push_back({{"motion", motion}, {"bone", bone}, {"frames", frames}});
        }
    }
    return document.dump(2) + "\n";
}

} // namespace posepress
