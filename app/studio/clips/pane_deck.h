#pragma once

#include "app/studio/clips/character_panes.h"
#include "codec/skeletal/settings.h"

namespace posepress {

class ClipDocument;
class Comparison;
class ShownErrors;

/// The viewport for clips: a pane for the original and one for each lossy codec.
class PaneDeck : public CharacterPanes {
    Q_OBJECT

public:
    PaneDeck(ClipDocument& document, const Comparison& comparison, const ShownErrors& errors,
             const PlaybackClock& clock, QWidget* parent = nullptr);

    /// Each shows or hides a pane.
    [[nodiscard]] QList<QAction*> paneActions() const;

protected:
    [[nodiscard]] const SampledClip* sampled() const override;
    [[nodiscard]] Measure measure() const override;
    [[nodiscard]] std::vector<PanePicture> pictures(const PanePicture& original) const override;
    void updateCaptions() override;

private:
    struct Pane {
        /// Nothing for the original.
        std::optional<Codec> codec;
        PaneCaption* caption;
        QAction* toggle;
    };

    void addPane(std::optional<Codec> codec, const QString& title, const QString& summary);
    [[nodiscard]] PanePicture pictureFor(const Pane& pane, const PanePicture& original) const;
    void updatePanes();

    ClipDocument& document_;
    const Comparison& comparison_;
    const ShownErrors& errors_;
    std::vector<Pane> panes_;
};

} // namespace posepress
