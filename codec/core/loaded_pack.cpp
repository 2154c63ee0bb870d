#include "codec/core/loaded_pack.h"

#include "codec/core/error.h"

#include <string>

namespace posepress {

LoadedPack::LoadedPack(std::vector<std::uint8_t> bytes)
    : bytes_(std::make_shared<const std::vector<std::uint8_t>>(std::move(bytes))) {
    using runtime::Status;
    if (const Status status = pack_.open(bytes_->data(), bytes_->size()); status != Status::Ok)
        throw Error(std::string("cannot read the pack: ") + describe(status));
    clips_.resize(pack_.clipCount());
    for (std::uint32_t clip = 0; clip < pack_.clipCount(); ++clip) {
        if (const Status status = pack_.openClip(clip, clips_[clip]); status != Status::Ok)
            throw Error("cannot read the clip '" + std::string(pack_.clipName(clip)) + "': " + describe(status));
    }
}

} // namespace posepress
