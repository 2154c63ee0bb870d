#pragma once

#include "app/document/clips/profile_survey.h"

#include <QTreeWidget>

namespace posepress {

/// A row for the project and for each profile. Why one is refused stands in a line below it.
class ProfileTable : public QTreeWidget {
    Q_OBJECT

public:
    enum Column { Name, Overrides, Size, Ratio, SeenError, Cause, Outputs, ColumnCount };

    explicit ProfileTable(QWidget* parent = nullptr);

    void showRows(const ClipProject& project, std::span<const ProfileSurvey::Row> rows);
    /// Among the survey's rows.
    [[nodiscard]] std::size_t currentRow() const;
    void setCurrentRow(std::size_t row) { setCurrentItem(topLevelItem(static_cast<int>(row))); }

private:
    void showOutcome(QTreeWidgetItem& item, const ProfileSurvey::Row& row);
};

} // namespace posepress
