#include "codec/io/text.h"

#include "codec/core/error.h"

#include <QStringDecoder>

namespace posepress {

std::string storedName(std::string_view name) {
    const QByteArrayView bytes(name);
    return bytes.isValidUtf8() ? std::string(name) : QString::fromLatin1(bytes).toStdString();
}

std::string_view decodeText(std::string_view contents, std::string& storage) {
    const auto marked = QStringConverter::encodingForData(contents);
    return marked ? storage = QString(QStringDecoder(*marked)(QByteArrayView(contents))).toStdString() : contents;
}

std::string inQuotes(std::string_view text) {
    constexpr qsizetype maxLength = 80;
    QString shown = QString::fromUtf8(QByteArrayView(text));
    if (shown.size() > maxLength)
        shown = shown.left(maxLength) + "...";
    for (QChar& c : shown)
        if (c.category() == QChar::Other_Control)
            c = '?';
    return "'" + shown.toStdString() + "'";
}

void refuseLfsPointer(std::string_view contents) {
    if (contents.starts_with("version https://git-lfs."))
        throw Error("this is only a Git LFS pointer to the file; fetch it with 'git lfs pull'");
}

} // namespace posepress
