#pragma once

#include "app/document/database/decoded_motion.h"

namespace posepress {

class ErrorGrid;

/// The motion that is looked at, read and decoded in the background whenever the choice or the result changes.
class MotionPreview : public QObject {
    Q_OBJECT

public:
    /// These belong together. The original comes alone until the document has a result.
    struct Shown {
        std::shared_ptr<const SampledClip> original;
        std::shared_ptr<const DecodedMotion> decoded;
        std::shared_ptr<const ErrorGrid> errors;
    };

    explicit MotionPreview(const DatabaseDocument& document, QObject* parent = nullptr);

    /// The motions that there are to choose from: those of the result, or before it those that were read.
    [[nodiscard]] const std::shared_ptr<const database::MotionSource>& source() const { return source_; }
    [[nodiscard]] std::size_t chosenMotion() const { return chosen_; }
    void chooseMotion(std::size_t motion);
    [[nodiscard]] runtime::Finishing finishing() const { return finishing_; }
    void setFinishing(runtime::Finishing finishing);

    /// It stays in place while the next is being made.
    [[nodiscard]] const Shown& shown() const { return shown_; }
    [[nodiscard]] bool isSettled() const { return !job_.isRunning(); }

signals:
    void sourceChanged();
    void choiceChanged();
    /// `isAnotherOriginal` is false if only the decoding is different.
    void shownChanged(bool isAnotherOriginal);
    void activityChanged();
    void failed(const QString& message);

private:
    void followDocument();
    void start();
    void show(Shown shown);

    const DatabaseDocument& document_;
    std::shared_ptr<const database::MotionSource> source_;
    std::size_t chosen_ = 0;
    runtime::Finishing finishing_;
    Shown shown_;
    Job job_;
};

} // namespace posepress
