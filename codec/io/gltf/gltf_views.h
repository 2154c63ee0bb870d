#pragma once

#include "codec/io/files.h"

#include <map>

namespace posepress {

class GltfDocument;

/// The bytes of a document's buffer views. Those that meshopt has compressed are unpacked when first asked for.
class GltfViews {
public:
    explicit GltfViews(const GltfDocument& document);

    /// Throws Error for a view that points outside the file's data, is damaged, or claims to be huge.
    [[nodiscard]] std::span<const std::uint8_t> bytes(std::size_t view);

private:
    const GltfDocument& document_;
    std::map<std::size_t, Bytes> unpacked_;
    std::size_t bytesLeft_;
};

} // namespace posepress
