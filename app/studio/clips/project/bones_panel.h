#pragma once

#include "codec/skeletal/settings.h"

#include <QWidget>

#include <functional>

class QCheckBox;
class QFormLayout;
class QLabel;

namespace posepress {

class ClipDocument;

/// The settings that the selected bones have in place of those for all, in the document's scope. A morph target can
/// have a tolerance.
class BonesPanel : public QWidget {
    Q_OBJECT

public:
    explicit BonesPanel(ClipDocument& document, QWidget* parent = nullptr);

    /// Bones and morph targets. Names that the rig lacks are passed over.
    void setSelection(std::vector<std::string> names);

private:
    template <typename Value>
    using Setting = std::optional<Value> BoneOverride::*;

    void addSelection();
    void addDistances();
    void addBits(const char* name, const QString& label, Setting<int> setting, int BitBudget::*channel);
    void addButtons();
    /// `inherited` gives the value of a bone without this override. `names` is the member that lists those it is for.
    template <typename Slider, typename Value>
    void addRow(const char* name, const QString& label, Slider* slider, Setting<Value> setting,
                const std::function<Value(const CompressionSettings&)>& inherited,
                const std::vector<std::string>& names);

    void editBones(const QString& what, const std::vector<std::string>& names,
                   const std::function<void(BoneOverride&)>& edit);
    void takeShellsFromMesh();
    void findBones();
    void refresh();

    ClipDocument& document_;
    std::vector<std::string> selected_;
    /// Those that are edited: the selected ones, perhaps with their children.
    std::vector<std::string> bones_;
    /// The same, and the selected morph targets.
    std::vector<std::string> bonesAndMorphs_;
    QFormLayout* form_;
    QLabel* heading_;
    QCheckBox* withChildren_;
    /// Each shows one control's part of the document.
    std::vector<std::function<void()>> views_;
};

} // namespace posepress
