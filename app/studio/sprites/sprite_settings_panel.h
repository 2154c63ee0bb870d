#pragma once

#include "app/studio/sprites/sprite_form.h"

namespace posepress {

/// How frames are cut, and pages are made.
class SpriteSettingsPanel : public SpriteForm {
    Q_OBJECT

public:
    explicit SpriteSettingsPanel(SpriteDocument& document);

private:
    void addCut(const char* id, sprites::Method method, const QString& title, const QString& toolTip);
    void addSlider(const char* id, const QString& label, CountSlider* slider, int sprites::Settings::*setting,
                   const QString& toolTip);
    template <typename Enum>
    void addChoice(const char* id, const QString& label, const QStringList& items, Enum sprites::Settings::*setting,
                   const QString& toolTip);
    void addChunkSize();
    void addPageSize();
};

} // namespace posepress
