#include "app/document/clips/method.h"

#include <algorithm>

namespace posepress {

std::span<const MethodInfo> methods() {
    static const std::vector<MethodInfo> table = [] {
        std::vector<MethodInfo> all;
        for (const CodecInfo& info : codecs())
            all.push_back({info.codec, info.name, info.title, info.summary, info.bits || info.usesTolerance});
        all.push_back({StandardGlb(), "glb", "Standard GLB",
                       "Ordinary glTF animation within the tolerance, which any engine opens. Its size is what this "
                       "clip alone adds to the character's file."});
        return all;
    }();
    return table;
}

const MethodInfo& methodInfo(const Method& method) {
    return *std::ranges::find(methods(), method, &MethodInfo::method);
}

} // namespace posepress
