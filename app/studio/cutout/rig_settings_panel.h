#pragma once

#include "app/document/cutout/cutout_document.h"

#include <QScrollArea>

class QFormLayout;

namespace posepress {

class ValueSlider;

/// Chooses the armature and how precisely it is stored, and says what the whole pack then takes.
class RigSettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit RigSettingsPanel(CutoutDocument& document, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

private:
    void addArmatures();
    void addPrecision(keyposes::Precision precision, const char* id, const QString& title, const QString& toolTip);
    void addBits(int keyposes::Settings::*bits, const char* id, const QString& label);
    void addTolerance();
    void addSlider(const char* id, const QString& label, ValueSlider* slider, const QString& toolTip);
    void addFigure(const QString& label, const QString& toolTip, QString (*textOf)(const keyposes::CompressedRig&));
    void addRule();

    CutoutDocument& document_;
    QFormLayout* form_;
};

} // namespace posepress
