#pragma once

#include "codec/database/figures.h"
#include "codec/database/plants.h"
#include "codec/database/residuals.h"
#include "codec/database/window_coder.h"

namespace posepress::database {

using runtime::format::motion::MotionHeader;

struct CodedMotion {
    std::string name;
    /// Its rest pose is one of the figure's.
    MotionHeader header{};
    std::vector<FrameSpan> windows;
    /// Where its windows start among those of all motions.
    std::size_t firstWindow = 0;
    std::vector<CodedPlant> plants;
    std::vector<Residual> residuals;
};

/// The steps that do not depend on how the windows are quantized.
struct Steps {
    float placeMetres = 0;
    float residualMetres = 0;
    float plantMetres = 0;
};

/// Writes a database with the probabilities that suit these motions. What it is given must outlive it.
class DatabaseWriter {
public:
    DatabaseWriter(const Anatomy& anatomy, const Bases& bases, const CodedWindows& windows, const Steps& steps,
                   std::span<const CodedMotion> motions);

    /// The data of a motion's entry. It need not be one of those given before.
    [[nodiscard]] std::vector<std::uint8_t> motionBytes(const CodedMotion& motion, ByteShares* shares = nullptr) const;
    [[nodiscard]] std::vector<std::uint8_t> pack(std::span<const CodedMotion> motions,
                                                 ByteShares* shares = nullptr) const;

private:
    [[nodiscard]] std::vector<std::uint8_t> sharedBytes(ByteShares& shares) const;

    const Anatomy& anatomy_;
    const Bases& bases_;
    const CodedWindows& windows_;
    Steps steps_;
    Probabilities probabilities_;
};

} // namespace posepress::database
