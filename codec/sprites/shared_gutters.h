#pragma once

#include "codec/sprites/page_layout.h"

namespace posepress::sprites {

/// As layOutPages, but where one patch ends with the very gutter that another begins with, as transparent ones do, the
/// two may overlap by it.
[[nodiscard]] PageLayout layOutSharingGutters(std::span<const Image> patches, const Settings& settings,
                                              const Work& work);

} // namespace posepress::sprites
