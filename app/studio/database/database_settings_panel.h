#pragma once

#include "app/document/database/database_document.h"

#include "app/studio/common/settings_form.h"

class QCheckBox;
class QMenu;

namespace posepress {

/// All that decides a database's bytes, but for the stretches that are planted on the timeline.
class DatabaseSettingsPanel : public SettingsForm {
    Q_OBJECT

public:
    explicit DatabaseSettingsPanel(DatabaseDocument& document);

    [[nodiscard]] QList<QAction*> meshActions() const { return {borrowMesh_, returnMesh_}; }
    [[nodiscard]] QList<QAction*> contactActions() const { return {toggleContact_, findAllPlants_}; }
    void setSelectedBone(std::optional<std::size_t> bone);

private:
    void addQuality();
    void addBound();
    /// A setting that the encoder chooses while its Auto box is checked. `least` is the lowest that the slider can
    /// show. The box is named `id` and "Auto".
    template <typename Slider, typename Value>
    void addAutomatic(const QString& id, const QString& label, const QString& toolTip, Slider* slider,
                      std::optional<Value> database::Settings::*setting, Value least);
    void addContacts();
    void addWobble();
    void addPlantsByHand();
    void addUnit();
    void addUpAxis();
    void addMesh();
    void addHeading(const QString& text);
    void prepare(ValueSlider& slider);
    [[nodiscard]] QCheckBox* makeAutoBox(const QString& id, const QString& toolTip) const;
    [[nodiscard]] int autoBoxWidth() const;

    [[nodiscard]] const Rig& rig() const { return document_.source()->rigOf(0); }
    /// Those set by hand, or else those that were found.
    [[nodiscard]] std::vector<std::string> contacts() const;
    /// Null for a bone that the encoder would refuse, and until it has seen the sources.
    [[nodiscard]] const database::ContactChoice* contactChoice(std::size_t bone) const;
    void fillContactMenu(QMenu& menu);
    void toggleContact(std::size_t bone);
    void showSelectedBone();

    DatabaseDocument& document_;
    std::optional<std::size_t> selectedBone_;
    QAction* toggleContact_ = nullptr;
    QAction* findAllPlants_ = nullptr;
    QAction* borrowMesh_ = nullptr;
    QAction* returnMesh_ = nullptr;
};

} // namespace posepress
