#pragma once

#include "codec/skeletal/settings.h"

#include <QScrollArea>

#include <functional>

class QFormLayout;

namespace posepress {

class ClipDocument;
class ValueSlider;
struct ClipOverride;
struct CodecInfo;

/// The controls for everything in a project. Those of the codecs are made from the codec and preset tables.
/// A control only asks the document for a change, and shows what the document then holds in its scope.
class SettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit SettingsPanel(ClipDocument& document, QWidget* parent = nullptr);

    /// Opens the list of units.
    void offerUnits();

    [[nodiscard]] QSize sizeHint() const override;

private:
    void addPresets();
    void addCodec(const CodecInfo& codec);
    ValueSlider* addBits(const CodecInfo& codec, int BitBudget::*channel, const QString& label);
    void addFinerBones(const CodecInfo& codec);
    void addTolerance(const CodecInfo& codec);
    void addShell();
    void addStillTracks();
    void addSampleRate();
    void addUnit();

    void addRule();
    void addRow(const QString& label, QWidget* control, const QString& toolTip);
    void addSlider(const QString& label, ValueSlider* slider, const QString& toolTip);
    /// Calls `show` whenever the document has changed.
    void bind(std::function<void()> show);
    /// Colours the control's label while the current clip has that setting of its own.
    void markWhereOwn(QWidget* control, std::function<bool(const ClipOverride&)> isOwn);

    ClipDocument& document_;
    QFormLayout* form_;
};

} // namespace posepress
