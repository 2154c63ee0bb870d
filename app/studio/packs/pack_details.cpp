#include "app/studio/packs/pack_details.h"

#include "app/studio/common/document_files.h"
#include "app/studio/common/qt_strings.h"
#include "app/studio/packs/pack_preview.h"
#include "widgets/text.h"

#include <QHeaderView>
#include <QScrollBar>

namespace posepress {
namespace {

constexpr int eventSecondsRole = Qt::UserRole;

QString secondsText(double seconds) {
    return PackDetails::tr("%1 s").arg(seconds, 0, 'f', 3);
}

QString yesOrNo(bool isSo) {
    return isSo ? PackDetails::tr("Yes") : PackDetails::tr("No");
}

QString additiveText(const AdditiveMark& mark) {
    using runtime::AdditiveBase;
    if (mark.base == AdditiveBase::PoseOfClip)
        return PackDetails::tr("To %1 at %2").arg(toQString(mark.clip), secondsText(mark.seconds));
    return mark.base == AdditiveBase::WholeClip  ? PackDetails::tr("To %1").arg(toQString(mark.clip))
           : mark.base == AdditiveBase::RestPose ? PackDetails::tr("To the rest pose")
                                                 : yesOrNo(false);
}

} // namespace

PackDetails::PackDetails(const PackDocument& document, const PackPreview& preview, QWidget* parent)
    : QTreeWidget(parent), document_(document), preview_(preview) {
    setObjectName("packDetails");
    setAccessibleName(tr("Details"));
    setRootIsDecorated(false);
    setAllColumnsShowFocus(true);
    setTextElideMode(Qt::ElideMiddle);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    header()->setStretchLastSection(false);
    header()->setSectionsMovable(false);
    header()->setSectionResizeMode(QHeaderView::Stretch);
    connect(&preview, &PackPreview::choiceChanged, this, &PackDetails::fill);
    connect(&document, &Document::resultChanged, this, &PackDetails::fill);
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(this, signal, this, [this](const QTreeWidgetItem* line) {
            if (const QVariant seconds = line->data(0, eventSecondsRole); seconds.isValid())
                emit eventPicked(seconds.toDouble());
        });
    }
}

QSize PackDetails::sizeHint() const {
    constexpr int widthCharacters = 44;
    return {widthCharacters * fontMetrics().averageCharWidth(), 0};
}

void PackDetails::fill() {
    const PackDiff& diff = *document_.diff();
    const ClipMatch& match = diff.clips[preview_.chosenClip()];
    QList<Side> sides{{&diff.reference, match.reference ? &diff.reference.clips()[*match.reference] : nullptr}};
    if (diff.candidate)
        sides.append({&*diff.candidate, match.candidate ? &diff.candidate->clips()[*match.candidate] : nullptr});
    QStringList headings{QString()};
    for (const Side& side : sides)
        headings << titleOfSide(diff, *side.set);

    const int scrolled = verticalScrollBar()->value();
    clear();
    setColumnCount(static_cast<int>(headings.size()));
    setHeaderLabels(headings);
    setHeaderHidden(!diff.candidate);
    addHeading(toQString(match.name));
    addClip(sides);
    addError();
    addEvents(sides);
    addFiles(sides);
    doItemsLayout();
    verticalScrollBar()->setValue(scrolled);
}

void PackDetails::addClip(const QList<Side>& sides) {
    const auto add = [&](const QString& name, const std::function<QString(const ClipFacts&)>& textOf) {
        QStringList cells{name};
        for (const Side& side : sides)
            cells << (side.facts ? textOf(*side.facts) : QString());
        addLine(cells);
    };
    add(tr("Bytes"), [](const ClipFacts& clip) { return clip.bytes ? QString("%L1").arg(*clip.bytes) : QString(); });
    add(tr("Codec"),
        [](const ClipFacts& clip) { return clip.codec ? toQString(codecInfo(*clip.codec).title) : QString(); });
    add(tr("Length"), [](const ClipFacts& clip) { return secondsText(clip.timing.durationSeconds()); });
    add(tr("Frames"), [](const ClipFacts& clip) { return QString("%L1").arg(clip.timing.frameCount); });
    add(tr("Rate"), [](const ClipFacts& clip) { return tr("%1 fps").arg(clip.timing.framesPerSecond); });
    add(tr("Looping"), [](const ClipFacts& clip) { return yesOrNo(clip.isLooping); });
    add(tr("Root motion"), [](const ClipFacts& clip) { return yesOrNo(!clip.rootKeys.empty()); });
    add(tr("Additive"), [](const ClipFacts& clip) { return additiveText(clip.additive); });
}

void PackDetails::addError() {
    if (document_.errors().empty() || !document_.errors()[preview_.chosenClip()])
        return;
    const PackDiff& diff = *document_.diff();
    const ErrorSummary& error = *document_.errors()[preview_.chosenClip()];
    addHeading(tr("Seen error"));
    QStringList lines{tr("%1 at worst, %2 on average").arg(formatMm(error.maxMm), formatMm(error.meanMm))};
    if (error.maxMm > 0)
        lines << tr("On %1 at frame %2")
                     .arg(toQString(rowName(diff.reference.rigOf(0), error.worstRow)),
                          QString::number(error.worstFrame));
    // They belong to neither column.
    for (const QString& text : lines) {
        QTreeWidgetItem* line = addLine({text, text});
        line->setData(0, Qt::ForegroundRole, {});
        line->setFirstColumnSpanned(true);
    }
}

void PackDetails::addEvents(const QList<Side>& sides) {
    // An event that both have at one time takes one line.
    std::map<std::pair<double, std::string>, QStringList> lines;
    for (qsizetype side = 0; side < sides.size(); ++side) {
        for (std::size_t index = 0; sides[side].facts && index < sides[side].facts->events.size(); ++index) {
            const ClipEvent& event = sides[side].facts->events[index];
            QStringList& cells = lines[{event.seconds, event.name}];
            cells.resize(sides.size() + 1);
            cells[0] = toQString(event.name);
            cells[side + 1] = secondsText(event.seconds);
        }
    }
    if (!lines.empty())
        addHeading(tr("Events"));
    for (const auto& [event, cells] : lines)
        addLine(cells)->setData(0, eventSecondsRole, event.first);
}

void PackDetails::addFiles(const QList<Side>& sides) {
    const auto add = [&](const QString& name, const std::function<QString(const ClipSet&)>& textOf) {
        QStringList cells{name};
        for (const Side& side : sides)
            cells << textOf(*side.set);
        addLine(cells);
    };
    addHeading(sides.size() > 1 ? tr("Files") : tr("File"));
    add(tr("Name"), [](const ClipSet& set) { return nameOfFiles(set.paths()); });
    add(tr("Bytes"), [](const ClipSet& set) { return set.bytes() ? QString("%L1").arg(*set.bytes()) : QString(); });
    add(tr("Format"),
        [](const ClipSet& set) { return set.bytes() ? QString::number(*set.formatVersion()) : QString(); });
    add(tr("Clips"), [](const ClipSet& set) { return QString("%L1").arg(set.clips().size()); });
    add(tr("Bones"), [](const ClipSet& set) { return QString("%L1").arg(set.rigOf(0).bones.size()); });
    add(tr("Morphs"), [](const ClipSet& set) {
        return set.rigOf(0).morphs.empty() ? QString() : QString("%L1").arg(set.rigOf(0).morphs.size());
    });
}

void PackDetails::addHeading(const QString& text) {
    auto* heading = new QTreeWidgetItem(this, {text});
    QFont bold = font();
    bold.setBold(true);
    heading->setFont(0, bold);
    heading->setFirstColumnSpanned(true);
    heading->setTextAlignment(0, Qt::AlignLeft | Qt::AlignBottom);
    heading->setSizeHint(0, {0, fontMetrics().height() * 7 / 4});
}

QTreeWidgetItem* PackDetails::addLine(const QStringList& cells) {
    if (cells.mid(1).join(QString()).isEmpty())
        return nullptr;
    auto* line = new QTreeWidgetItem(this, cells);
    line->setForeground(0, palette().placeholderText());
    line->setSizeHint(0, {0, fontMetrics().height() + 4});
    for (int column = 0; column < cells.size(); ++column)
        line->setToolTip(column, cells[column].isEmpty() ? QString() : plainToolTip(cells[column]));
    return line;
}

} // namespace posepress
