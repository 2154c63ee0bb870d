#pragma once

#include "app/document/clips/clip_steps.h"

#include <QObject>

#include <deque>

namespace posepress {

class ClipDocument;

/// Edits a document's recipe on behalf of its current clip. An edit waits until the one before it has been applied,
/// since it goes by the clip's name and steps as they then are.
class Preparation : public QObject {
    Q_OBJECT

public:
    explicit Preparation(ClipDocument& document, QObject* parent = nullptr);

    [[nodiscard]] ClipDocument& document() const { return document_; }
    [[nodiscard]] bool isSettled() const { return waiting_.empty(); }
    /// Whether the document's library is that of its recipe, with no edit waiting.
    [[nodiscard]] bool isCurrent() const;
    /// Of the current clip. Ask only while isCurrent().
    [[nodiscard]] ClipSteps steps() const;
    [[nodiscard]] const SourceClip& clip() const;

    /// An undo step. `what` follows "Undo" in the menu.
    void edit(const QString& what, const std::function<void(ClipSteps&)>& change);
    void rename(const std::string& name);
    /// Puts it behind the other edits.
    void add(const Step& step);

signals:
    /// The recipe or the current clip may be another. It is only sent while isCurrent().
    void changed();

private:
    struct Edit {
        QString what;
        ClipRef clip;
        std::function<void(ClipProject&, ClipSteps&)> change;
    };

    void enqueue(const QString& what, std::function<void(ClipProject&, ClipSteps&)> change);
    void applyWaiting();
    void announce();

    ClipDocument& document_;
    std::deque<Edit> waiting_;
};

} // namespace posepress
