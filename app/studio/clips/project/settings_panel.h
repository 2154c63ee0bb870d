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

    /// Chooses the codec of a slider that is moved, so that the heatmap shows what that does. If it is chosen already,
    /// the selected clips that have another keep theirs.
    void takeCodecOfSlider(const CodecInfo& codec, CompressionSettings& settings) const;
    /// Colours the control's label while the current clip, or a selected one, has that setting of its own.
    void markWhereOwn(QWidget* control, std::function<bool(const ClipOverride&)> isOwn);

    ClipDocument& document_;
};

} // namespace posepress
