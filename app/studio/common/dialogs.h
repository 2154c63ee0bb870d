#pragma once

#include <QStringList>

#include <filesystem>
#include <functional>
#include <vector>

class QDialog;
class QMessageBox;
class QWidget;

/// Dialogs that do not block, and delete themselves when they close.
namespace posepress {

struct FileQuestion {
    QString title;
    /// A folder to open from, or the file to suggest for saving.
    QString start;
    QStringList filters = {};
};

enum class OpenChoice : std::uint8_t { File, Files, Folder };

QDialog* askToOpen(QWidget* parent, const FileQuestion& question, OpenChoice choice,
                   std::function<void(const QStringList&)> chosen);
/// A name without an extension gets `suffix`.
QDialog* askToSave(QWidget* parent, const FileQuestion& question, const QString& suffix,
                   std::function<void(const std::filesystem::path&)> chosen);

/// The caller adds the buttons and opens it. The text is never read as HTML.
[[nodiscard]] QMessageBox* makeQuestion(QWidget* parent, const QString& title, const QString& text);

/// Calls `agreed` only on Yes. Cancel is the default.
void askToConfirm(QWidget* parent, const QString& title, const QString& text, const std::function<void()>& agreed);

[[nodiscard]] std::vector<std::filesystem::path> absolutePaths(const QStringList& paths);

} // namespace posepress
