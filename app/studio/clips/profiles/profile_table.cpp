#include "app/studio/clips/profiles/profile_table.h"

#include "app/studio/common/qt_strings.h"
#include "codec/pipeline/clips/profiles/profile_files.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QHeaderView>

namespace posepress {
namespace {

QString toleranceText(double toleranceMm) {
    return ProfileTable::tr("%1 mm").arg(toleranceMm);
}

QString sharedSettingsText(const ClipProject& project) {
    const CodecInfo& codec = codecInfo(project.settings.codec);
    const auto* rate = findStep<SetRate>(project.recipe);
    return (codec.usesTolerance ? toleranceText(project.settings.toleranceMm) : toQString(codec.title)) +
           (rate ? ", " + toQString(rate->text()) : "");
}

QString overridesText(const Profile& profile) {
    QStringList parts;
    if (profile.toleranceMm)
        parts << toleranceText(*profile.toleranceMm);
    if (profile.budgetBytes)
        parts << "≤ " + formatBytes(*profile.budgetBytes);
    if (profile.fps)
        parts << toQString(SetRate{*profile.fps}.text());
    if (!profile.droppedBones.empty())
        parts << "−" + formatCount(profile.droppedBones.size(), ProfileTable::tr("bone"), ProfileTable::tr("bones"));
    return parts.isEmpty() ? ProfileTable::tr("As the project") : parts.join(", ");
}

QString overridesToolTip(const ProfileSurvey::Row& row) {
    QStringList lines{overridesText(row.profile)};
    if (row.profile.budgetBytes && row.isUpToDate && row.outcome && row.outcome->built)
        lines << ProfileTable::tr("Fits with: %1").arg(sharedSettingsText(row.outcome->built->resolved.project));
    if (!row.profile.droppedBones.empty())
        lines << ProfileTable::tr("Drops: %1").arg(toQStrings(row.profile.droppedBones).join(", "));
    return lines.join('\n');
}

/// Largest first.
std::vector<std::pair<double, QString>> lossesOf(const ProfileFigures& figures) {
    std::vector<std::pair<double, QString>> losses{{figures.codecErrorMm, ProfileTable::tr("codec")}};
    if (figures.resamplingErrorMm)
        losses.emplace_back(*figures.resamplingErrorMm, ProfileTable::tr("rate"));
    if (figures.droppingErrorMm)
        losses.emplace_back(*figures.droppingErrorMm, ProfileTable::tr("bones"));
    std::ranges::sort(losses, std::greater());
    return losses;
}

void showOutputs(QTreeWidgetItem& item, const Profile& profile) {
    QStringList titles;
    QStringList lines;
    for (const auto& [output, path] : profile.outputs) {
        titles << toQString(formatOf(output).shortTitle);
        lines << toQString(formatOf(output).title) + (path ? ": " + toQString(path->string()) : "");
    }
    // A longer list would take the room of the overrides.
    item.setText(ProfileTable::Outputs, titles.size() > 2
                                            ? ProfileTable::tr("%1, %2 more").arg(titles.front()).arg(titles.size() - 1)
                                            : titles.join(", "));
    item.setToolTip(ProfileTable::Outputs, plainToolTip(lines.join('\n')));
}

void showFigures(QTreeWidgetItem& item, const BuiltProfile& built, const ProfileFigures& figures) {
    using Table = ProfileTable;
    QStringList sizes;
    QStringList errors{
        Table::tr("Worst in %1. Each part by itself, in its own worst clip:").arg(toQString(figures.worstClip))};
    const auto losses = lossesOf(figures);
    for (const auto& [lostMm, part] : losses)
        errors << part + ": " + formatMm(lostMm);
    if (built.pack)
        sizes << Table::tr("Pack: %L1 bytes").arg(built.pack->figures.bytes);
    if (built.glb)
        sizes << Table::tr("Standard GLB: %L1 bytes, with the character").arg(built.glb->figures.bytes);
    if (built.pack && built.glb)
        errors << Table::tr("The standard GLB is within %1").arg(formatMm(built.glb->figures.seenErrorMm));

    item.setText(Table::Size, formatBytes(figures.bytes));
    item.setToolTip(Table::Size, sizes.join('\n'));
    item.setText(Table::Ratio, formatRatio(figures.ratio));
    item.setText(Table::SeenError, formatNumber(figures.seenErrorMm));
    item.setText(Table::Cause, losses.front().second);
    for (const int column : {Table::SeenError, Table::Cause})
        item.setToolTip(column, plainToolTip(errors.join('\n')));
}

} // namespace

ProfileTable::ProfileTable(QWidget* parent) : QTreeWidget(parent) {
    const std::pair<QString, QString> headings[ColumnCount] = {
        {tr("Profile"), tr("The project itself, and each other way to ship its clips")},
        {tr("Overrides"), tr("Tolerance, budget, sample rate and dropped bones, where they are not the project's")},
        {tr("Size"), tr("Of the whole pack, or else the standard GLB")},
        {tr("Ratio"), tr("Against the project's clips as plain floats")},
        {tr("Seen mm"), tr("The worst error that the player sees, with all that a lower rate and dropped bones lose")},
        {tr("Due to"), tr("What loses most: the codec, the rate or the dropped bones")},
        {tr("Writes"), tr("The files that Export All and posepress build write for it")}};
    setObjectName("profileTable");
    setAccessibleName(tr("Profiles"));
    setColumnCount(ColumnCount);
    header()->setSectionsMovable(false);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    header()->setSectionResizeMode(Overrides, QHeaderView::Stretch);
    for (int column = 0; column < ColumnCount; ++column) {
        const bool isNumber = column >= Size && column <= SeenError;
        headerItem()->setText(column, headings[column].first);
        headerItem()->setToolTip(column, headings[column].second);
        headerItem()->setTextAlignment(column, (isNumber ? Qt::AlignRight : Qt::AlignLeft) | Qt::AlignVCenter);
    }
    setRootIsDecorated(false);
    setItemsExpandable(false);
    setIndentation(0);
    setAllColumnsShowFocus(true);
    setAlternatingRowColors(true);
    setStyleSheet("QTreeView::item { padding: 2px 3px; }");
}

std::size_t ProfileTable::currentRow() const {
    QTreeWidgetItem* item = currentItem();
    return static_cast<std::size_t>(std::max(0, indexOfTopLevelItem(item && item->parent() ? item->parent() : item)));
}

void ProfileTable::showRows(const ClipProject& project, std::span<const ProfileSurvey::Row> rows) {
    constexpr int longestNameInCharacters = 16;
    const QSignalBlocker quiet(this);
    // The rows stay, and with them the selection and the scroll position.
    while (topLevelItemCount() > std::ssize(rows))
        delete topLevelItem(topLevelItemCount() - 1);
    while (topLevelItemCount() < std::ssize(rows))
        addTopLevelItem(new QTreeWidgetItem);
    for (int index = 0; index < topLevelItemCount(); ++index) {
        QTreeWidgetItem& item = *topLevelItem(index);
        const ProfileSurvey::Row& row = rows[static_cast<std::size_t>(index)];
        const bool isProject = index == 0;
        const QString name = isProject ? tr("Project") : toQString(row.profile.name);
        QFont nameFont = font();
        nameFont.setItalic(isProject);
        item.setFont(Name, nameFont);
        item.setText(Name, fontMetrics().elidedText(name, Qt::ElideMiddle,
                                                    longestNameInCharacters * fontMetrics().averageCharWidth()));
        item.setToolTip(Name, plainToolTip(name));
        item.setText(Overrides, isProject ? sharedSettingsText(project) : overridesText(row.profile));
        item.setToolTip(Overrides, isProject ? tr("The shared settings, which profiles start from")
                                             : plainToolTip(overridesToolTip(row)));
        showOutputs(item, row.profile);
        showOutcome(item, row);
    }
    if (currentItem() == nullptr)
        setCurrentRow(0);
}

void ProfileTable::showOutcome(QTreeWidgetItem& item, const ProfileSurvey::Row& row) {
    for (int column = Size; column <= Cause; ++column) {
        item.setText(column, column == Cause ? "" : row.outcome ? "–" : "…");
        item.setToolTip(column, {});
        item.setTextAlignment(column, (column == Cause ? Qt::AlignLeft : Qt::AlignRight) | Qt::AlignVCenter);
        item.setForeground(column, row.isUpToDate ? QBrush() : palette().placeholderText());
    }
    const ProfileOutcome outcome = row.outcome.value_or(ProfileOutcome());
    if (const std::optional<ProfileFigures> figures = outcome.built ? outcome.built->figures() : std::nullopt)
        showFigures(item, *outcome.built, *figures);

    if (!row.isUpToDate || outcome.failure.isEmpty())
        return qDeleteAll(item.takeChildren());
    QTreeWidgetItem* line = item.childCount() > 0 ? item.child(0) : new QTreeWidgetItem(&item);
    line->setFirstColumnSpanned(true);
    line->setIcon(Name, themeIcon(Icon::Warning));
    line->setText(Name, tr("Refused: %1").arg(outcome.failure));
    line->setToolTip(Name, plainToolTip(outcome.failure));
    item.setExpanded(true);
}

} // namespace posepress
