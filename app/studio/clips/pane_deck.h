#pragma once

#include "app/document/clips/clip_method.h"
#include "app/studio/clips/character_panes.h"

namespace posepress {

class ClipDocument;
class Comparison;
class Drafts;
class ShownErrors;

/// The viewport for clips: a pane for the original and one for each lossy method.
class PaneDeck : public CharacterPanes {
    Q_OBJECT

public:
    PaneDeck(ClipDocument& document, const Comparison& comparison, const ShownErrors& errors,
             const PlaybackClock& clock, QWidget* parent = nullptr);

    /// Each shows or hides a pane.
    [[nodiscard]] QList<QAction*> paneActions() const;
    [[nodiscard]] const Drafts& drafts() const { return *drafts_; }
    /// All but the GLB's, which takes time to keep up to date.
    void showUsualPanes();

protected:
    [[nodiscard]] const SampledClip* sampled() const override;
    [[nodiscard]] Measure measure() const override;
    [[nodiscard]] std::vector<PanePicture> pictures(const PanePicture& original) const override;
    void updateCaptions() override;

private:
    struct Pane {
        /// Nothing for the original.
        std::optional<ClipMethod> method;
        PaneCaption* caption;
        QAction* toggle;
    };

    void addPane(std::optional<ClipMethod> method, const QString& title, const QString& summary);
    [[nodiscard]] PanePicture pictureFor(const Pane& pane, const PanePicture& original) const;
    void updatePanes();
    void updateBars();

    ClipDocument& document_;
    const Comparison& comparison_;
    const ShownErrors& errors_;
    Drafts* drafts_;
    std::vector<Pane> panes_;
};

} // namespace posepress
