#pragma once

#include "codec/clip/asset.h"
#include "codec/clip/clip.h"
#include "codec/clip/submeshes.h"
#include "codec/core/digest.h"

#include <functional>
#include <memory>

namespace posepress {

/// How settings name a clip. Its name changes when a namesake joins or leaves, and then its file still tells which.
struct ClipRef {
    std::string name;
    /// From canonicalPath. Empty where it is not known.
    std::string file = {};

    bool operator==(const ClipRef&) const = default;
    bool operator<(const ClipRef& other) const { return name != other.name ? name < other.name : file < other.file; }
};

/// The one spelling of a path, whether or not the file exists.
[[nodiscard]] std::string canonicalPath(const std::string& path);

/// The clips of several files that share one skeleton, and so can go into one pack. A copy shares the files' data.
class Library {
public:
    /// Puts every asset's bones in the order of the first, and makes clip names unique by putting the file's name in
    /// front of equal ones. Throws Error when a file has another skeleton.
    explicit Library(std::vector<Asset> assets);

    [[nodiscard]] const std::vector<Asset>& assets() const { return *assets_; }
    [[nodiscard]] std::size_t clipCount() const { return clips_.size(); }
    [[nodiscard]] const SourceClip& source(std::size_t clip) const { return *clips_[clip].source; }
    /// The clip's file. Its rig has the same bones as every other, but its own rest pose.
    [[nodiscard]] const Asset& assetOf(std::size_t clip) const { return assets()[clips_[clip].asset]; }
    /// That of the clip's file, or else the lent one. It may be empty.
    [[nodiscard]] const Mesh& meshOf(std::size_t clip) const;
    /// Fits the donor's mesh to these bones by their names, and to each file's scale and axes, for the files that have
    /// none. Vertices on a bone that is missing here follow its nearest ancestor, with a warning. Throws Error if no
    /// bone matches.
    void borrowMesh(const Asset& donor);
    /// The parts of meshes that errors are not measured on.
    [[nodiscard]] const SubmeshNames& ignoredSubmeshes() const { return ignoredSubmeshes_; }
    /// The file that stands for the character: the one whose mesh is lent, or else the first.
    struct CharacterFile {
        std::string path;
        double metresPerUnit = 1;
        /// Only if it is not what the file states.
        std::optional<UpAxis> up;
    };
    [[nodiscard]] const CharacterFile& characterFile() const { return characterFile_; }
    /// The warnings of every file, and of the lent mesh.
    [[nodiscard]] std::vector<std::string> warnings() const;

    [[nodiscard]] ClipRef refOf(std::size_t clip) const { return {source(clip).name, files_[clips_[clip].asset]}; }
    /// The clips that it may stand for. There are several if it has no file, and namesakes have joined since.
    [[nodiscard]] std::vector<std::size_t> find(const ClipRef& ref) const;
    /// Throws Error unless it stands for just one.
    [[nodiscard]] std::size_t require(const ClipRef& ref) const;

    /// Like resample, with its origin, and with the file's name in any error.
    [[nodiscard]] Clip sample(std::size_t clip) const;
    [[nodiscard]] std::optional<double> forcedFps(std::size_t clip) const { return clips_[clip].fps; }
    /// Gives the keys of the largest clip. Throws Error if together they are past the limits on sampling.
    std::size_t checkSize(std::span<const std::size_t> clips) const;
    /// Of all that an encoder gets of the clip, but for its name.
    [[nodiscard]] Digest digestOf(std::size_t clip) const;
    [[nodiscard]] std::vector<std::size_t> packedClips() const;

    /// For the steps of a recipe.
    void setSource(std::size_t clip, std::shared_ptr<const SourceClip> source);
    void setFps(std::size_t clip, double fps) { clips_[clip].fps = fps; }
    void leaveOutOfPack(std::size_t clip) { clips_[clip].isPacked = false; }
    /// Puts a clip last. It has the file of the one that it is made from.
    void addClip(std::size_t madeFrom, std::shared_ptr<const SourceClip> source);
    /// Calls `change` with the rig and mesh of each file, and with the lent mesh. Every clip then needs a new source.
    void changeRigs(const std::function<void(Rig&, Mesh&)>& change);
    void ignoreSubmeshes(SubmeshNames names);
    void addWarning(std::string warning) { stepWarnings_.push_back(std::move(warning)); }
    /// Whether a step has taken this name from a clip.
    [[nodiscard]] bool isFormerName(const std::string& name) const;

private:
    struct Entry {
        std::size_t asset = 0;
        std::string nameInFile;
        std::shared_ptr<const SourceClip> source = nullptr;
        Digest content = {};
        std::optional<double> fps = std::nullopt;
        bool isPacked = true;
        std::vector<std::string> formerNames = {};
    };

    /// A file's body, made when it is first needed.
    struct LazyBody;

    void findBodies();

    std::shared_ptr<const std::vector<Asset>> assets_;
    /// For each asset.
    std::vector<std::shared_ptr<LazyBody>> bodies_;
    /// For each asset, its canonical path.
    std::vector<std::string> files_;
    std::vector<Entry> clips_;
    std::vector<std::string> stepWarnings_;
    /// For each asset. Files whose bones have the same size and axes share one.
    std::vector<std::shared_ptr<const Mesh>> lentMeshes_;
    std::vector<std::string> lentMeshWarnings_;
    SubmeshNames ignoredSubmeshes_;
    CharacterFile characterFile_;
};

} // namespace posepress
