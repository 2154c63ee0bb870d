#include "codec/io/text.h"

#include "codec/core/error.h"

#include <QStringDecoder>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>

namespace posepress {

std::string lowerCase(std::string_view text) {
    std::string result(text);
    for (char& c : result)
        if (c >= 'A' && c <= 'Z')
            c = static_cast<char>(c - 'A' + 'a');
    return result;
}

std::string toUtf8(std::string_view text) {
    const QByteArrayView bytes(text);
    return bytes.isValidUtf8() ? std::string(text) : QString::fromLatin1(bytes).toStdString();
}

std::string_view decodeText(std::string_view contents, std::string& storage) {
    constexpr std::string_view utf8Mark = "\xEF\xBB\xBF";
    if (contents.starts_with(utf8Mark))
        return contents.substr(utf8Mark.size());
    if (!contents.starts_with("\xFF\xFE") && !contents.starts_with("\xFE\xFF"))
        return contents;
    QStringDecoder decoder(QStringDecoder::Utf16);
    storage = QString(decoder(QByteArrayView(contents))).toStdString();
    return storage;
}

std::string inQuotes(std::string_view text) {
    constexpr qsizetype maxLength = 80;
    QString shown = QString::fromStdString(toUtf8(text));
    if (shown.size() > maxLength)
        shown = shown.left(maxLength) + "...";
    for (QChar& c : shown)
        if (c.category() == QChar::Other_Control)
            c = '?';
    return "'" + shown.toStdString() + "'";
}

std::string counted(std::size_t count, std::string_view noun) {
    return std::to_string(count) + " " + std::string(noun) + (count == 1 ? "" : "s");
}

std::string listed(std::span<const std::string> items, std::string_view conjunction) {
    std::string text;
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (i > 0)
            text += i + 1 < items.size() ? ", " : " " + std::string(conjunction) + " ";
        text += items[i];
    }
    return text;
}

std::string shortNumber(double value, int digits) {
    std::array<char, 32> text{};
    const auto end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::general, digits);
    return {text.data(), end.ptr};
}

std::optional<double> parseNumber(std::string_view text) {
    if (text.starts_with('+') && !text.starts_with("+-"))
        text.remove_prefix(1);
    double value = 0;
    const auto [end, problem] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (problem != std::errc() || end != text.data() + text.size() || !std::isfinite(value))
        return std::nullopt;
    return value;
}

void refuseLfsPointer(std::string_view contents) {
    if (contents.starts_with("version https://git-lfs."))
        throw Error("this is only a Git LFS pointer to the file; fetch it with 'git lfs pull'");
}

void checkJsonDepth(std::string_view json) {
    constexpr int maxDepth = 200;
    const auto endOf = [&](std::size_t found) { return std::min(found, json.size()); };
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < json.size(); ++i) {
        const char c = json[i];
        if (c == '"')
            inString = !inString;
        else if (inString)
            i += c == '\\' ? 1 : 0;
        else if (json.substr(i).starts_with("//"))
            i = endOf(json.find_first_of("\r\n", i));
        else if (json.substr(i).starts_with("/*"))
            i = endOf(json.find("*/", i + 2)) + 1;
        else if (c == ']' || c == '}')
            --depth;
        else if ((c == '[' || c == '{') && ++depth > maxDepth)
            throw Error("the JSON is nested more than " + std::to_string(maxDepth) + " levels deep");
    }
}

} // namespace posepress
