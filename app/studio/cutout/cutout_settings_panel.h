#pragma once

#include "app/document/cutout/cutout_document.h"

#include "app/studio/common/settings_form.h"

namespace posepress {

/// Chooses the armature, its skins and how precisely it is stored, and says what the whole pack then takes.
class CutoutSettingsPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit CutoutSettingsPanel(CutoutDocument& document);

private:
    void addArmatures();
    void addSkins();
    void addPrecision(cutout::Precision precision, const char* id, const QString& title, const QString& toolTip);
    void addBits(int cutout::Settings::*bits, const char* id, const QString& label);
    void addTolerance();

    void addFigure(const QString& label, const QString& toolTip, QString (*textOf)(const cutout::CompressedCutout&));

    CutoutDocument& document_;
};

} // namespace posepress
