#pragma once

#include "codec/clip/asset.h"
#include "codec/clip/clip.h"

namespace posepress {

/// The clips of several files that share one skeleton, and so can go into one pack.
class Library {
public:
    /// Puts every asset's bones in the order of the first, and makes clip names unique by putting the file's name in
    /// front of equal ones. Throws Error when a file has another skeleton.
    explicit Library(std::vector<Asset> assets);

    [[nodiscard]] const std::vector<Asset>& assets() const { return assets_; }

    [[nodiscard]] std::size_t clipCount() const { return places_.size(); }
    [[nodiscard]] const SourceClip& source(std::size_t clip) const;
    /// The clip's file. Its rig has the same bones as every other, but its own rest pose.
    [[nodiscard]] const Asset& assetOf(std::size_t clip) const;
    /// That of the clip's file, or else the lent one. It may be empty.
    [[nodiscard]] const Mesh& meshOf(std::size_t clip) const;
    /// Fits the donor's mesh to these bones by their names, for the files that have none. Vertices on a bone that is
    /// missing here follow its nearest ancestor, with a warning. Throws Error if no bone matches.
    void borrowMesh(const Asset& donor);
    /// The warnings of every file, and of the lent mesh.
    [[nodiscard]] std::vector<std::string> warnings() const;

    /// Like resample, with the file's name in any error.
    [[nodiscard]] Clip sample(std::size_t clip, std::optional<double> fps) const;

    /// The indices of the named clips in library order; all of them for no names. Throws Error for an unknown name.
    [[nodiscard]] std::vector<std::size_t> select(std::span<const std::string> names) const;

private:
    struct Place {
        std::size_t asset;
        std::size_t clip;
    };

    void makeClipNamesUnique();

    std::vector<Asset> assets_;
    std::vector<Place> places_;
    Mesh lentMesh_;
    std::vector<std::string> lentMeshWarnings_;
};

} // namespace posepress
