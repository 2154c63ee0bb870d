#pragma once

#include "app/document/database/method_survey.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QPushButton;

namespace posepress {

class TradeoffChart;

/// The library's size against its RMS error, for the database and its rivals, under a sentence that says which wins. A
/// click on one of the database's points applies its quality.
class MethodsPanel : public QWidget {
    Q_OBJECT

public:
    MethodsPanel(DatabaseDocument& document, MethodSurvey& survey, QWidget* parent = nullptr);

    [[nodiscard]] QSize sizeHint() const override;

private:
    void showVerdict();
    void showCurves();
    [[nodiscard]] QString setupOf(const database::MethodPoint& point) const;

    const DatabaseDocument& document_;
    const MethodSurvey& survey_;
    QLabel* verdict_;
    QPushButton* resume_;
    QComboBox* measure_;
    TradeoffChart* chart_;
    /// Of the points on the database's curve.
    std::vector<double> qualitiesMm_;
};

} // namespace posepress
