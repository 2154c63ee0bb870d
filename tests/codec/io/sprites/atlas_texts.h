#pragma once

#include <QStringList>

#include <string>

/// Small atlases that name "sheet.png".
namespace posepress::testing {

inline constexpr std::string_view asepriteMeta = R"("app": "www.aseprite.org", "version": "1.3.7")";

/// Frames of one pixel, split at "|", and tags like "idle 0 3".
inline std::string jsonOf(const QString& names, const QString& tags, std::string_view meta = asepriteMeta) {
    QStringList entries;
    for (const QString& name : names.split('|'))
        entries << QString(R"("%1": {"frame": {"x": %2, "y": 0, "w": 1, "h": 1}, "duration": %3})")
                       .arg(name)
                       .arg(entries.size())
                       .arg(10 + entries.size());
    QStringList listedTags;
    for (const QString& tag : tags.split('|', Qt::SkipEmptyParts))
        listedTags << QString(R"({"name": "%1", "from": %2, "to": %3})")
                          .arg(tag.section(' ', 0, -3), tag.section(' ', -2, -2), tag.section(' ', -1));
    return R"({"frames": {)" + entries.join(",").toStdString() + R"(}, "meta": {"image": "sheet.png", )" +
           std::string(meta) + R"(, "frameTags": [)" + listedTags.join(",").toStdString() + "]}}";
}

/// Its pivot is at x,1 and from frame 3 on at x,2.
inline std::string sliceJson(const char* name, int x) {
    return QString(R"({"name": "%1", "keys": [{"frame": 0, "bounds": {"x": %2, "y": 0}, "pivot": {"x": 0, "y": 1}},
                                              {"frame": 3, "bounds": {"x": %2, "y": 0}, "pivot": {"x": 0, "y": 2}}]})")
        .arg(name)
        .arg(x)
        .toStdString();
}

/// Cells of 4×4 pixels of one frame, which lie in the sheet as they do in the sprite.
inline std::string jsonOfCells(std::initializer_list<int> lefts, int sourceWidth) {
    QStringList entries;
    for (const int left : lefts)
        entries << QString(R"("a 0.ase": {"frame": %1, "spriteSourceSize": %1, "sourceSize": {"w": %2, "h": 4}})")
                       .arg(QString(R"({"x": %1, "y": 0, "w": 4, "h": 4})").arg(left))
                       .arg(sourceWidth);
    return QString(
               R"({"frames": {%1}, "meta": {"image": "sheet.png", "frameTags": [{"name": "t", "from": 0, "to": 0}]}})")
        .arg(entries.join(","))
        .toStdString();
}

} // namespace posepress::testing
