#pragma once

#include "app/studio/cutout/cutout_stage.h"

#include <QWidget>

class QComboBox;
class QDoubleSpinBox;
class QFormLayout;
class QLineEdit;
class QPushButton;
class QTreeWidget;

namespace posepress {

/// Lists, adds and edits the rig's markers, which go into the pack, and hangs props from them, which do not.
class MarkersPanel : public QWidget {
    Q_OBJECT

public:
    explicit MarkersPanel(CutoutDocument& document, QWidget* parent = nullptr);

    [[nodiscard]] const PropChoices& props() const { return props_; }
    [[nodiscard]] std::optional<QString> selectedMarker() const;
    void selectMarker(const QString& name);
    /// The bone that a new marker goes on.
    void setSelectedBone(std::optional<std::size_t> bone) { selectedBone_ = bone; }

signals:
    void propsChanged();
    void selectionChanged();

private:
    [[nodiscard]] QWidget* makeForm();
    void addNumber(QFormLayout& form, const char* id, const QString& label, const QString& suffix,
                   double cutout::Marker::*member);
    [[nodiscard]] const ImportedArmature* armature() const;
    [[nodiscard]] const cutout::Marker* selected() const;
    [[nodiscard]] bool isFromSource(const std::string& name) const;

    void showChoices();
    void showMarkers();
    void showSelected();

    void addMarker();
    void removeMarker();
    void rename(const std::string& name);
    void chooseProp(int index);
    void editSelected(const QString& what, const std::function<void(cutout::Marker&)>& change);

    CutoutDocument& document_;
    std::vector<cutout::Marker> markers_;
    std::optional<std::string> selectedName_;
    std::optional<std::size_t> selectedBone_;
    PropChoices props_;

    QTreeWidget* list_;
    QPushButton* add_;
    QPushButton* remove_;
    QLineEdit* name_;
    QComboBox* bone_;
    QComboBox* kind_;
    QComboBox* prop_;
    std::vector<std::pair<QDoubleSpinBox*, double cutout::Marker::*>> numbers_;
    QWidget* form_;
};

} // namespace posepress
