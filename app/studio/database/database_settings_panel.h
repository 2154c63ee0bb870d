#pragma once

#include "app/document/database/database_document.h"

#include <QScrollArea>

class QFormLayout;
class QMenu;

namespace posepress {

class ValueSlider;

/// All that decides a database's bytes, but for the stretches that are planted on the timeline.
class DatabaseSettingsPanel : public QScrollArea {
    Q_OBJECT

public:
    explicit DatabaseSettingsPanel(DatabaseDocument& document, QWidget* parent = nullptr);

    [[nodiscard]] QList<QAction*> meshActions() const { return {borrowMesh_, returnMesh_}; }
    [[nodiscard]] QList<QAction*> contactActions() const { return {toggleContact_, findAllPlants_}; }
    void setSelectedBone(std::optional<std::size_t> bone);
    [[nodiscard]] QSize sizeHint() const override;

private:
    struct Row {
        /// Never translated. It names the control, and with "Auto" its check box.
        const char* id;
        QString label;
        QString toolTip;
    };

    void addQuality();
    /// A setting that the encoder chooses while its Auto box is checked. `least` is the lowest that the slider can
    /// show.
    template <typename Slider, typename Value>
    void addAutomatic(const Row& row, Slider* slider, std::optional<Value> database::Settings::*setting, Value least);
    void addContacts();
    void addPlantsByHand();
    void addUnit();
    void addMesh();
    void addHeading(const QString& text);
    void addRow(const Row& row, QWidget* control);
    void prepare(ValueSlider& slider);
    [[nodiscard]] int autoBoxWidth() const;
    /// Calls `show` whenever the project, its sources or its result are different.
    void bind(const std::function<void()>& show);

    [[nodiscard]] const Rig& rig() const { return document_.source()->rigOf(0); }
    /// Those set by hand, or else those that were found.
    [[nodiscard]] std::vector<std::string> contacts() const;
    /// Null for a bone that the encoder would refuse, and until it has seen the sources.
    [[nodiscard]] const database::ContactChoice* contactChoice(std::size_t bone) const;
    void fillContactMenu(QMenu& menu);
    void toggleContact(std::size_t bone);
    void showSelectedBone();

    DatabaseDocument& document_;
    QFormLayout* form_;
    std::optional<std::size_t> selectedBone_;
    QAction* toggleContact_ = nullptr;
    QAction* findAllPlants_ = nullptr;
    QAction* borrowMesh_ = nullptr;
    QAction* returnMesh_ = nullptr;
};

} // namespace posepress
