#include "app/studio/common/dialogs.h"

#include <QFileDialog>
#include <QMessageBox>

namespace posepress {
namespace {

QFileDialog* makeFileDialog(QWidget* parent, const FileQuestion& question, const QString& folder) {
    auto* dialog = new QFileDialog(parent->window(), question.title, folder, question.filters.join(";;"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    return dialog;
}

} // namespace

QDialog* askToOpen(QWidget* parent, const FileQuestion& question, OpenChoice choice,
                   std::function<void(const QStringList&)> chosen) {
    QFileDialog* dialog = makeFileDialog(parent, question, question.start);
    if (choice == OpenChoice::Folder)
        dialog->setFileMode(QFileDialog::Directory);
    else
        dialog->setFileMode(choice == OpenChoice::File ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
    QObject::connect(dialog, &QFileDialog::filesSelected, parent, std::move(chosen));
    dialog->open();
    return dialog;
}

QDialog* askToSave(QWidget* parent, const FileQuestion& question, const QString& suffix,
                   std::function<void(const std::filesystem::path&)> chosen) {
    const QFileInfo suggested(question.start);
    QFileDialog* dialog = makeFileDialog(parent, question, suggested.absolutePath());
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix(suffix);
    dialog->selectFile(suggested.fileName());
    QObject::connect(dialog, &QFileDialog::fileSelected, parent, [chosen = std::move(chosen)](const QString& path) {
        chosen(QFileInfo(path).filesystemAbsoluteFilePath());
    });
    dialog->open();
    return dialog;
}

QMessageBox* makeQuestion(QWidget* parent, const QString& title, const QString& text) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, title, {}, QMessageBox::NoButton, parent->window());
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->setTextFormat(Qt::PlainText);
    box->setText(text);
    return box;
}

void askToConfirm(QWidget* parent, const QString& title, const QString& text, const std::function<void()>& agreed) {
    QMessageBox* box = makeQuestion(parent, title, text);
    box->setStandardButtons(QMessageBox::Yes | QMessageBox::Cancel);
    box->setDefaultButton(QMessageBox::Cancel);
    QObject::connect(box, &QDialog::finished, parent, [agreed](int answer) {
        if (answer == QMessageBox::Yes)
            agreed();
    });
    box->open();
}

std::vector<std::filesystem::path> absolutePaths(const QStringList& paths) {
    std::vector<std::filesystem::path> absolute;
    for (const QString& path : paths)
        absolute.push_back(QFileInfo(path).filesystemAbsoluteFilePath());
    return absolute;
}

} // namespace posepress
