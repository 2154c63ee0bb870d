#pragma once

#include <posepress/pack.h>

#include <memory>
#include <span>
#include <vector>

namespace posepress {

/// A pack's bytes, with the runtime's views of them. Copies share the bytes.
class LoadedPack {
public:
    /// Opens every clip. Throws Error with the cause, for the caller to put the file's name in front.
    explicit LoadedPack(std::vector<std::uint8_t> bytes);

    [[nodiscard]] std::span<const std::uint8_t> bytes() const { return *bytes_; }
    [[nodiscard]] const runtime::Pack& pack() const { return pack_; }
    [[nodiscard]] const runtime::Skeleton& skeleton() const { return pack_.skeleton(); }
    [[nodiscard]] const std::vector<runtime::Clip>& clips() const { return clips_; }

private:
    std::shared_ptr<const std::vector<std::uint8_t>> bytes_;
    runtime::Pack pack_;
    std::vector<runtime::Clip> clips_;
};

} // namespace posepress
