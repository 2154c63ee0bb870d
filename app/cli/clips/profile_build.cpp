#include "app/cli/clips/profile_build.h"

#include "app/cli/clips/source_options.h"
#include "app/cli/common/json_or_null.h"
#include "app/cli/common/table.h"
#include "codec/io/clips/compression_json.h"
#include "codec/pipeline/clips/profiles/profile_files.h"

#include <nlohmann/json.hpp>

#include <iostream>

namespace posepress::cli {
namespace {

Json profileFileJson(const ProfileExport::File& file) {
    Json json{{"kind", nameOf(file.output)}, {"output", file.path.string()}, {"bytes", file.bytes}};
    if (const std::optional<ProfileFigures>& figures = file.figures) {
        json.update({{"ratio", figures->ratio},
                     {"seen_error_mm", figures->seenErrorMm},
                     {"worst_clip", figures->worstClip},
                     {"codec_error_mm", figures->codecErrorMm},
                     {"resampling_error_mm", jsonOrNull(figures->resamplingErrorMm)},
                     {"dropping_error_mm", jsonOrNull(figures->droppingErrorMm)}});
    }
    return json;
}

std::vector<std::string> profileFileRow(const std::string& profile, const ProfileExport::File& file) {
    const std::optional<ProfileFigures>& figures = file.figures;
    if (!figures)
        return {profile, std::to_string(file.bytes), "", "", "", "", "", "", file.path.string()};
    const auto orDash = [](const std::optional<double>& mm) { return mm ? withDecimals(*mm, 4) : "-"; };
    return {profile,
            std::to_string(file.bytes),
            withDecimals(figures->ratio, 1),
            withDecimals(figures->seenErrorMm, 4),
            withDecimals(figures->codecErrorMm, 4),
            orDash(figures->resamplingErrorMm),
            orDash(figures->droppingErrorMm),
            figures->worstClip,
            file.path.string()};
}

class ProfileBuild : public Build {
public:
    explicit ProfileBuild(ProfileChoice choice) : choice_(std::move(choice)) {}

    void declare(OptionList& /*list*/) override {}

    void run(OutputFormat format) override {
        const Path settingsFile = options.settingsFile.value();
        if (choice_.takesAll && !choice_.names.empty())
            throw UsageError("--profile has no effect with --all-profiles");
        if (!options.destination.output.empty() && choice_.names.size() != 1)
            throw UsageError("-o names one file, so it goes with one --profile");
        project_ = ClipPipeline::readSettings(settingsFile);
        const std::vector<Profile> profiles = namingFile(settingsFile, [&] { return choose(settingsFile); });

        InputLog log;
        const Loaded<PreparedClips> loaded =
            withProgress("Reading", [&](const Work& work) { return loadSources<ClipPipeline>(project_, log, work); });
        checkPaths(loaded.inputs);
        addWarnings(sourceWarnings(project_, loaded.source->library));
        OutputSet set;
        const std::vector<ProfileExport> exports = namingFile(settingsFile, [&] {
            return withProgress("Compressing", [&](const Work& work) {
                return exportProfiles(project_, profiles, loaded.source, settingsFile, log,
                                      {cache_, loaded.content, work}, set);
            });
        });
        for (const ProfileExport& made : exports)
            addWarnings(made.warnings);
        // A GLB may have read textures too.
        checkPaths(log.stamps());
        write(std::move(set), paths_.size());
        format == OutputFormat::Json ? printJson(exports) : printTable(exports);
    }

private:
    /// In the order of the file. It also settles where their files go.
    std::vector<Profile> choose(const Path& settingsFile) {
        if (project_.sources.empty())
            throw Error("it names no sources");
        if (choice_.takesAll && project_.profiles.empty())
            throw Error("it has no profiles");
        std::vector<const Profile*> named;
        for (const std::string& name : choice_.names)
            named.push_back(&requireProfile(project_, name));
        std::vector<Profile> chosen;
        for (Profile& profile : project_.profiles) {
            if (!choice_.takesAll && std::ranges::count(named, &profile) == 0)
                continue;
            if (const Path& output = options.destination.output; !output.empty())
                profile.outputs[lowerCaseExtension(output) == ".glb" ? ProfileOutput::Glb : ProfileOutput::Pack] =
                    output;
            chosen.push_back(profile);
        }
        // Profiles that are built one by one must not replace each other's files either.
        std::ignore = requireProfilePaths(project_.profiles, settingsFile);
        paths_ = requireProfilePaths(chosen, settingsFile);
        options.destination.output = paths_.front();
        return chosen;
    }

    /// Each has had its extension checked, and a GLB among the inputs is refused anyway.
    [[nodiscard]] bool isNamedLikeSource(const Path& /*output*/) const override { return false; }
    [[nodiscard]] Paths furtherOutputs() const override { return {paths_.begin() + 1, paths_.end()}; }

    void printJson(std::span<const ProfileExport> exports) const {
        Json profiles = Json::array();
        for (const ProfileExport& made : exports) {
            Json files = Json::array();
            for (const ProfileExport::File& file : made.files)
                files.push_back(profileFileJson(file));
            profiles.push_back({{"name", made.name}, {"compression", toJson(made.settings)}, {"outputs", files}});
        }
        print({{"profiles", profiles}, {"warnings", warnings_}});
    }

    void printTable(std::span<const ProfileExport> exports) const {
        Table table({{"Profile", Align::Left},
                     {"Bytes"},
                     {"Ratio"},
                     {"Seen mm"},
                     {"Codec mm"},
                     {"Rate mm"},
                     {"Bones mm"},
                     {"Worst clip", Align::Left},
                     {"File", Align::Left}});
        for (const ProfileExport& made : exports) {
            for (const ProfileExport::File& file : made.files)
                table.addRow(profileFileRow(made.name, file));
        }
        table.print();
        std::cout << "\nWrote " << counted(paths_.size(), "file") << " for " << counted(exports.size(), "profile")
                  << '\n';
    }

    ProfileChoice choice_;
    ClipProject project_;
    Paths paths_;
};

} // namespace

void buildProfiles(const BuildOptions& options, const ProfileChoice& choice, OutputFormat format) {
    ProfileBuild build(choice);
    build.options = options;
    build.run(format);
}

} // namespace posepress::cli
