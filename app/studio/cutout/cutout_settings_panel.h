#pragma once

#include "app/document/cutout/cutout_document.h"

#include <QScrollArea>

class QFormLayout;

namespace posepress {

class ValueSlider;

/// Chooses the armature and how precisely it is stored, and says what the whole pack then takes.
class CutoutSettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit CutoutSettingsPanel(CutoutDocument& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

private:
    void addArmatures();
    void addPrecision(cutout::Precision precision, const char* id, const QString& title, const QString& toolTip);
    void addBits(int cutout::Settings::*bits, const char* id, const QString& label);
    void addTolerance();
    void addSlider(const char* id, const QString& label, ValueSlider* slider, const QString& toolTip);
    void addFigure(const QString& label, const QString& toolTip, QString (*textOf)(const cutout::CompressedCutout&));
    void addRule();

    CutoutDocument& document_;
    QFormLayout* form_;
};

} // namespace posepress
