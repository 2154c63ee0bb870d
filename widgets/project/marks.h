#pragma once

#include <QStyledItemDelegate>

/// The two marks that mean the same wherever they show.
namespace posepress {

enum class Mark : std::uint8_t { None, OwnSettings, OverLimit };

[[nodiscard]] QString withMark(const QString& text, Mark mark);
/// Gives the widget's text the mark's colour, or else that of the `unmarked` role.
void setMarkColor(QWidget& widget, Mark mark, QPalette::ColorRole unmarked = QPalette::WindowText);

/// Shows the mark that an item holds, and leaves its text as it is for searching.
class MarkDelegate : public QStyledItemDelegate {
public:
    /// Holds a Mark as an int.
    static constexpr int markRole = Qt::UserRole + 1;

    using QStyledItemDelegate::QStyledItemDelegate;

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override;
};

} // namespace posepress
