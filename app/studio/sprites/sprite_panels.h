#pragma once

#include "app/document/sprites/sprite_document.h"

#include <QScrollArea>

class QComboBox;
class QFormLayout;

namespace posepress {

class WholeSlider;

/// Rows of controls that edit a sprite project, and follow it through undo.
class SpriteForm : public QScrollArea {
    Q_OBJECT

public:
    [[nodiscard]] QSize sizeHint() const override;

protected:
    explicit SpriteForm(SpriteDocument& document);

    void addRow(const char* id, const QString& label, QWidget* control, const QString& toolTip);
    void addRule();
    /// `show` runs whenever the project has changed.
    void bind(std::function<void()> show);
    void showProject();

    SpriteDocument& document_;
    QFormLayout* form_;

private:
    std::vector<std::function<void()>> bindings_;
};

/// How frames are cut, and pages are made.
class SpriteSettingsPanel : public SpriteForm {
    Q_OBJECT

public:
    explicit SpriteSettingsPanel(SpriteDocument& document);

private:
    void addMethod(const char* id, sprites::Method method, const QString& title, const QString& toolTip);
    void addSlider(const char* id, const QString& label, WholeSlider* slider, int sprites::Settings::*setting,
                   const QString& toolTip);
    template <typename Enum>
    void addChoice(const char* id, const QString& label, const QStringList& items, Enum sprites::Settings::*setting,
                   const QString& toolTip);
    void addChunkSize();
    void addPageSize();
};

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
