#pragma once

#include "codec/io/cutout/rig_file.h"
#include "tests/codec/io/cutout/rig_testing.h"
#include "tests/codec/io/file_testing.h"

namespace posepress::testing {

inline constexpr std::string_view plainAtlas = "page.png\nplain\nbounds: 3, 4, 40, 20\nother\nbounds: 50, 4, 40, 20\n";

/// `members` are those after "skeleton".
inline ImportedArmature importSpine(const std::string& members, const std::string& version = "4.2.10",
                                    std::string_view atlas = plainAtlas) {
    const ScratchFolder folder;
    folder.write("a.atlas", std::string(atlas));
    const std::string text = "{'skeleton': {'spine': '" + version + "'}, " + members + "}";
    return readRigFile(folder.write("a.json", doubleQuoted(text))).choose(std::nullopt);
}

inline PlayedRig playSpine(const std::string& members, const std::string& version = "4.2.10",
                           std::string_view atlas = plainAtlas) {
    return PlayedRig(importSpine(members, version, atlas).armature);
}

} // namespace posepress::testing
