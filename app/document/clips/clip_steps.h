#pragma once

#include "codec/pipeline/clips/clip_pipeline.h"

namespace posepress {

/// A recipe as one clip sees it. An edit says what the clip should be like, and this finds the steps to change for it,
/// or the place where a new one does what an animator means.
class ClipSteps {
public:
    /// `clips` is what the recipe gives, and must outlive this.
    ClipSteps(Recipe recipe, const PreparedClips& clips, std::size_t clip);

    [[nodiscard]] const Recipe& recipe() const { return recipe_; }

    /// Whether a step of this kind names the clip, so that remove() can take it back.
    template <typename Kind>
    [[nodiscard]] bool has() const {
        return !own<Kind>().empty();
    }
    /// Whether its loop was closed, and not cut since.
    [[nodiscard]] bool isClosed() const;
    /// Its own, or one for all clips. Null for none.
    [[nodiscard]] const ExtractRootMotion* rootMotion() const;
    /// Those that are cut from it as it is now.
    [[nodiscard]] std::vector<SplitClip> parts() const;
    /// The step that gave it its name.
    [[nodiscard]] std::optional<std::size_t> namingStep() const;

    /// Other clips that such a step names keep it.
    template <typename Kind>
    void remove() {
        removeFrom(own<Kind>());
    }
    /// A closed loop is closed again.
    void trim(double fromSeconds, std::optional<double> toSeconds);
    void leaveOut();
    /// Its mirror images follow these.
    void markLooping();
    void closeLoop();
    /// Ahead of any closing of a loop, which would take the travel away. For all clips, it replaces every other.
    void setRootMotion(const std::string& bone, RootAxes axes, bool isForAll);
    void removeRootMotion();
    /// The rest pose, without a reference.
    void makeAdditive(std::optional<ClipRef> reference, std::optional<double> poseSeconds);
    /// Without `before` it adds, and without `after` it removes. Clips that are made from this one follow.
    void changeEvent(const std::optional<ClipEvent>& before, const std::optional<ClipEvent>& after);
    void addFootEvents();
    /// Also forgets which of these events were removed one by one.
    void removeFootEvents(std::span<const ClipEvent> contacts);

private:
    template <typename Kind>
    [[nodiscard]] std::vector<std::size_t> own() const {
        std::vector<std::size_t> steps;
        for (std::size_t step = 0; step < recipe_.size(); ++step) {
            if (std::holds_alternative<Kind>(recipe_[step]) && isOwn(step))
                steps.push_back(step);
        }
        return steps;
    }
    /// The place behind the last such step that changes the clip, or else the first place where the clip exists.
    template <typename... Kinds>
    [[nodiscard]] std::size_t behind() const;
    /// The first such step of its own from `place` on, or else the end of the edits.
    template <typename... Kinds>
    [[nodiscard]] std::size_t aheadOf(std::size_t place) const;

    void traceNames();
    [[nodiscard]] bool means(std::size_t step, const ClipRef& ref) const;
    [[nodiscard]] bool isOwn(std::size_t step) const;
    [[nodiscard]] std::optional<std::size_t> rootMotionStep() const;
    [[nodiscard]] std::size_t placeForEvents() const;
    [[nodiscard]] ClipRef refAt(std::size_t place) const;
    void insert(std::size_t place, Step step);
    void removeFrom(std::vector<std::size_t> steps);

    Recipe recipe_;
    const Library& library_;
    std::size_t clip_;
    Recipe failedSteps_;
    /// Before each step, and after the last. Empty before the clip is made.
    std::vector<std::string> names_;
};

} // namespace posepress
