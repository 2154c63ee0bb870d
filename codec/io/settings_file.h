#pragma once

#include "codec/io/json.h"
#include "codec/io/project.h"

namespace posepress {

class JsonObject;
class SettingsFolder;

/// Source paths come back usable from the current directory. Throws Error, naming the file and the cause.
[[nodiscard]] Project readSettingsFile(const std::filesystem::path& file);

/// The JSON of a project that is to be saved as `file`, with source paths relative to it.
[[nodiscard]] std::string settingsFileText(const Project& project, const std::filesystem::path& file);

/// One member of "sources", for every kind of settings file that is built from clips.
[[nodiscard]] Source readSource(const JsonObject& object, const SettingsFolder& folder);
[[nodiscard]] Json sourceJson(const Source& source, const SettingsFolder& folder);

} // namespace posepress
