#pragma once

#include "codec/database/encode.h"
#include "tests/support/walker.h"

namespace posepress::testing {

inline database::MotionSource sourceOf(std::vector<Asset> assets) {
    return database::MotionSource(Library(std::move(assets)));
}

/// Each with its own seed, and named "walk1", "walk2" and so on.
inline std::vector<Asset> walkers(unsigned count, std::size_t frameCount = 360) {
    std::vector<Asset> assets;
    for (unsigned seed = 1; seed <= count; ++seed)
        assets.push_back(walker({"walk" + std::to_string(seed), frameCount, 120, seed}));
    return assets;
}

inline database::Settings withRms(double rmsMm) {
    database::Settings settings;
    settings.rmsMm = rmsMm;
    return settings;
}

inline std::vector<std::uint8_t> bytesOf(const database::CompressedDatabase& result) {
    return {result.loaded.pack().bytes().begin(), result.loaded.pack().bytes().end()};
}

} // namespace posepress::testing
