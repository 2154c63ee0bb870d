#pragma once

#include "app/studio/sprites/sprite_form.h"

class QComboBox;

namespace posepress {

/// How the sources become frames and animations.
class SpriteSourcePanel : public SpriteForm {
    Q_OBJECT

public:
    explicit SpriteSourcePanel(SpriteDocument& document);

    /// Guesses grids, which takes reading the image.
    [[nodiscard]] Job& job() { return job_; }
    [[nodiscard]] QAction* addSourcesAction() const { return addSources_; }

signals:
    /// By its place among the project's sources.
    void sourceChosen(std::size_t source);
    void refused(const QString& message);

private:
    [[nodiscard]] std::size_t chosen() const;
    [[nodiscard]] const std::optional<sprites::SheetGrid>& grid() const;
    void editGrid(const QString& what, const std::function<void(sprites::SheetGrid&)>& change);
    void guessGrid();
    void askForSources();

    void addSources();
    void addGridSwitch();
    void addGridNumbers();
    void addColourKey();
    void addTiming();
    void addPivot();
    void addAnimations();

    QComboBox* sources_;
    QAction* addSources_;
    Job job_;
};

} // namespace posepress
