#pragma once

#include "app/studio/common/settings_form.h"
#include "codec/skeletal/settings.h"

namespace posepress {

class ClipDocument;
struct ClipOverride;
struct CodecInfo;

/// The controls for everything in a project. Those of the codecs are made from the codec and preset tables.

class SettingsPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit SettingsPanel(ClipDocument& document);

    /// Opens the list of units.
    void offerUnits();

private:
    void addPresets();
    void addCodec(const CodecInfo& codec);
    ValueSlider* addBits(const CodecInfo& codec, int BitBudget::*channel, const char* id, const QString& label);
    void addFinerBones(const CodecInfo& codec);
    void addTolerance(const CodecInfo& codec);
    void addGlb();
    void addMeasure();
    void addShell();
    void addStillTracks();
    void addSampleRate();
    void addUnit();
    void addUpAxis();

    /// Colours the control's label while the current clip has that setting of its own.
    void markWhereOwn(QWidget* control, std::function<bool(const ClipOverride&)> isOwn);

    ClipDocument& document_;
};

} // namespace posepress
