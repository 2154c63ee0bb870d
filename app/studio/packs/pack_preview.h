#pragma once

#include "app/document/clips/results.h"
#include "app/document/packs/pack_document.h"

namespace posepress {

class ErrorGrid;

/// The clip of a pack that is looked at, decoded and measured in the background whenever the choice or the files
/// change.
class PackPreview : public QObject {
    Q_OBJECT

public:
    /// These belong together.
    struct Shown {
        std::shared_ptr<const PackDiff> diff;
        std::size_t clip = 0;
        ClipPair pair;
        /// The pair's first, as the panes want it.
        SampledClip sampled = {};
        /// Null unless both sides have the clip.
        std::shared_ptr<const ErrorGrid> errors = nullptr;

        [[nodiscard]] const ClipMatch& match() const { return diff->clips[clip]; }
    };

    explicit PackPreview(const PackDocument& document, QObject* parent = nullptr);

    /// Among the clips of the document's diff.
    [[nodiscard]] std::size_t chosenClip() const { return chosen_; }
    void chooseClip(std::size_t clip);

    /// Null at first. It stays in place while the next is being made.
    [[nodiscard]] const std::shared_ptr<const Shown>& shown() const { return shown_; }
    [[nodiscard]] bool isSettled() const { return !job_.isRunning(); }

signals:
    /// Also when the document has read its files again.
    void choiceChanged();
    void shownChanged();
    void activityChanged();
    void failed(const QString& message);

private:
    void start();
    void show(std::shared_ptr<const Shown> shown);

    const PackDocument& document_;
    std::size_t chosen_ = 0;
    /// Clips come and go with the files, so the choice is kept by name.
    std::string chosenName_;
    std::shared_ptr<const Shown> shown_;
    Job job_;
};

/// "A" and "B" for two packs, and otherwise "Source" and "Pack".
[[nodiscard]] QString titleOfSide(const PackDiff& diff, const ClipSet& side);

} // namespace posepress
