#pragma once

#include "codec/io/glb/glb_file.h"
#include "codec/skeletal/gltf/stored_keys.h"

#include <tuple>

namespace posepress {

/// Gives a file an accessor for each different list of keys. Those of one kind share a view.
class KeyAccessors {
public:
    KeyAccessors(GlbFile& file, GltfPacking packing) : file_(file), packing_(packing) {}

    /// Times that begin like others share their data, if the longest come first.
    std::size_t times(const std::vector<float>& seconds);
    /// `type` is glTF's, such as "VEC3".
    std::size_t values(const StoredKeys& keys, const std::string& type);
    /// Puts the data into the file. Nothing can be added after that.
    void finish();

private:
    struct ViewKind {
        bool holdsTimes;
        KeyNumbers numbers;
        std::size_t keyBytes;

        bool operator<(const ViewKind& other) const {
            return std::tie(holdsTimes, numbers, keyBytes) < std::tie(other.holdsTimes, other.numbers, other.keyBytes);
        }
    };
    struct View {
        std::size_t place = 0;
        Bytes bytes;
    };

    View& viewOf(ViewKind kind);
    std::size_t addAccessor(const View& view, const Json& accessor, std::size_t offset);

    GlbFile& file_;
    GltfPacking packing_;
    std::map<ViewKind, View> views_;
    struct Times {
        std::size_t accessor;
        std::size_t offset;
    };
    std::map<std::vector<float>, Times> times_;
    std::map<std::tuple<std::string, KeyNumbers, Bytes>, std::size_t> values_;
};

} // namespace posepress
