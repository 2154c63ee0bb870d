#pragma once

#include "codec/database/draft.h"
#include "codec/database/loaded_database.h"

namespace posepress::database {

/// A draft's windows with one step, from which motions are decoded before they are in a pack. What it is given must
/// outlive it.
class Trial {
public:
    Trial(const Task& task, const Draft& draft, const CodedWindows& windows);

    /// Adds what depends on how the windows decode: residuals, and the edges of the plants. Gives the motion's errors
    /// as the runtime then plays it.
    [[nodiscard]] Errors finishMotion(std::size_t index, const Clip& clip, CodedMotion& motion, const Work& work) const;

private:
    class Player;

    void codePlantEdges(CodedMotion& motion) const;
    [[nodiscard]] Errors keepWithinBound(std::size_t index, const Clip& clip, const BodyPaths& original,
                                         CodedMotion& motion, const Work& work) const;

    const Task& task_;
    Tolerances tolerances_;
    DatabaseWriter writer_;
    LoadedDatabase shared_;
};

} // namespace posepress::database
