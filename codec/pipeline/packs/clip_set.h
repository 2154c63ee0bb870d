#pragma once

#include "codec/clip/seen/seen_error.h"
#include "codec/pipeline/clips/clip_pipeline.h"

#include <posepress/clip_marks.h>

namespace posepress {

namespace database {
class LoadedDatabase;
}

/// By its name.
[[nodiscard]] bool isPackFile(const Path& path);

/// What an additive clip is a difference from, as a pack says it.
struct AdditiveMark {
    runtime::AdditiveBase base = runtime::AdditiveBase::None;
    std::string clip = {};
    double seconds = 0;

    [[nodiscard]] bool isAdditive() const { return base != runtime::AdditiveBase::None; }
    bool operator==(const AdditiveMark&) const = default;
};

/// What can be said of a clip without playing it.
struct ClipFacts {
    std::string name;
    /// Its frames at its own rate, whichever frames a pack stores.
    FrameTiming timing{1, 30, 1};
    /// Its place in the set's library.
    std::size_t inLibrary = 0;
    /// Its own share of a pack. Sources have none.
    std::optional<std::size_t> bytes = std::nullopt;
    /// Nor have the motions of a database.
    std::optional<Codec> codec = std::nullopt;
    std::vector<ClipEvent> events = {};
    bool isLooping = false;
    std::vector<RootKey> rootKeys = {};
    AdditiveMark additive = {};
};

/// Where a clip's root is at a time in seconds.
using RootPlayer = std::function<Transform(double)>;

/// The 3D clips of a pack or of sources, to be played alike. A pack's are decoded by the runtime. Copies share the
/// data, and so do the players that it gives.
class ClipSet {
public:
    enum class Kind : std::uint8_t { Pack, Database, Sources };

    /// One pack, one settings file, or source files and folders. The unit and the up axis are for sources. Throws
    /// Error, naming the file and the cause; also for sprites and 2D rigs.
    ClipSet(const Paths& paths, std::optional<double> metresPerUnit, std::optional<UpAxis> up, InputLog& log,
            const Work& work);

    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] const Paths& paths() const { return paths_; }
    /// For messages.
    [[nodiscard]] std::string name() const { return nameOfSources(paths_); }
    /// Of the whole file. Sources have neither.
    [[nodiscard]] std::optional<std::size_t> bytes() const;
    [[nodiscard]] std::optional<std::uint32_t> formatVersion() const;

    /// There is at least one.
    [[nodiscard]] const std::vector<ClipFacts>& clips() const { return clips_; }
    [[nodiscard]] std::optional<std::size_t> find(const std::string& clipName) const;
    /// It has the rigs and meshes. For a pack its clips are empty.
    [[nodiscard]] const std::shared_ptr<const Library>& library() const { return library_; }
    /// All clips have the same bones, but each has its own rest pose.
    [[nodiscard]] const Rig& rigOf(std::size_t clip) const { return library_->assetOf(clips_[clip].inLibrary).rig; }
    [[nodiscard]] const Mesh& meshOf(std::size_t clip) const { return library_->meshOf(clips_[clip].inLibrary); }
    /// As a settings file has them, or else the default ones.
    [[nodiscard]] CompressionSettings settingsOf(std::size_t clip) const;

    /// Puts the character's mesh in place of any other. Throws Error if it has none, or no bone matches.
    void wear(const Asset& character);

    /// As it is stored: in place, and as differences if it is additive.
    [[nodiscard]] Playing playing(std::size_t clip) const;
    /// Empty for a clip without root motion.
    [[nodiscard]] RootPlayer rootPlayer(std::size_t clip) const;
    /// What an additive clip is applied to. Empty if that is a clip which the set lacks.
    [[nodiscard]] PosePlayer basePlayer(std::size_t clip) const;
    /// One of this set's clips as such a base. Empty if it has none of that name, or only an additive one.
    [[nodiscard]] PosePlayer playerAsBase(const AdditiveMark& mark) const;

private:
    void takePack(const Path& file);
    void takeSources(const ClipProject& project, InputLog& log, const Work& work);

    Kind kind_ = Kind::Sources;
    Paths paths_;
    std::vector<ClipFacts> clips_;
    std::map<std::string, std::size_t> byName_;
    std::shared_ptr<const Library> library_;
    std::shared_ptr<const LoadedPack> pack_;
    std::shared_ptr<const database::LoadedDatabase> database_;
    /// It is only asked for settings, and so has no library.
    PackPlan plan_;
};

} // namespace posepress
