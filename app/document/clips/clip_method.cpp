#include "app/document/clips/clip_method.h"

#include <algorithm>

namespace posepress {

std::span<const ClipMethodInfo> clipMethods() {
    static const std::vector<ClipMethodInfo> table = [] {
        std::vector<ClipMethodInfo> all;
        for (const CodecInfo& info : codecs())
            all.push_back({info.codec, info.name, info.title, info.summary, info.bits || info.usesTolerance});
        all.push_back({StandardGlb(), "glb", "Standard GLB",
                       "Ordinary glTF animation within the tolerance, which any engine opens. Its size is what this "
                       "clip alone adds to the character's file."});
        return all;
    }();
    return table;
}

const ClipMethodInfo& methodInfo(const ClipMethod& method) {
    return *std::ranges::find(clipMethods(), method, &ClipMethodInfo::method);
}

} // namespace posepress
