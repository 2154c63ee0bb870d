#include "app/studio/database/clusters_panel.h"

#include "app/document/common/playback_clock.h"
#include "app/studio/common/qt_strings.h"
#include "widgets/database/cluster_map.h"
#include "widgets/labels.h"
#include "widgets/layouts.h"
#include "widgets/text.h"
#include "widgets/theme.h"

#include <QScrollArea>

namespace posepress {

ClustersPanel::ClustersPanel(const DatabaseDocument& document, const MotionPreview& preview, const PlaybackClock& clock,
                             QWidget* parent)
    : QWidget(parent), document_(document), preview_(preview), clock_(clock), note_(plainLabel({}, TextStyle::Muted)),
      map_(new ClusterMap([this](std::size_t window) { return describeWindow(window); })) {
    note_->setObjectName("clusterNote");
    note_->setFont(smallFont(note_->font()));
    note_->setWordWrap(true);
    note_->setContentsMargins(8, 3, 8, 3);
    auto* scroller = new QScrollArea;
    scroller->setWidget(map_);
    scroller->setWidgetResizable(true);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    // One that came and went would change the width, and so the height.
    scroller->setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    stackIn(this, {note_, scroller}, scroller);

    connect(map_, &ClusterMap::windowPicked, this, [this](std::size_t index) {
        const database::WindowFigures& picked = document_.built().result->windows[index];
        emit visitRequested(picked.motion, picked.window.frames.first);
    });
    connect(&document, &Document::resultChanged, this, &ClustersPanel::showClusters);
    connect(&preview, &MotionPreview::shownChanged, this, &ClustersPanel::showPlayhead);
    connect(&clock, &PlaybackClock::timeChanged, this, &ClustersPanel::showPlayhead);
}

void ClustersPanel::showClusters() {
    const database::CompressedDatabase* result = document_.built().result.get();
    QStringList headings;
    std::vector<WindowTile> tiles;
    if (result) {
        for (const database::ClusterFigures& cluster : result->clusters) {
            headings.append(tr("Cluster %1 · %2 · %3 · %4 with its mean")
                                .arg(headings.size() + 1)
                                .arg(formatCount(cluster.windowCount, tr("window"), tr("windows")),
                                     formatCount(cluster.vectorCount, tr("basis vector"), tr("basis vectors")),
                                     formatBytes(cluster.basisBytes)));
        }
        for (const database::WindowFigures& each : result->windows)
            tiles.push_back({each.window.cluster, each.motion, each.worstMm});
    }
    map_->setClusters(std::move(headings), std::move(tiles));
    note_->setText(result ? (describeChoice() + ' ' +
                             tr("Each tile is a window, coloured by its worst error. Click one to visit it."))
                                .trimmed()
                          : QString());
}

QString ClustersPanel::describeChoice() const {
    const DatabaseDocument::Built& built = document_.built();
    const std::optional<int> asked = built.project.settings.clusterCount;
    const auto count = std::ssize(built.result->clusters);
    if (!asked && count == 1)
        return tr("The encoder chose one cluster: more would not pay for their bases.");
    if (asked > count)
        return tr("The windows fill only %1 of the %2 clusters asked for.").arg(count).arg(*asked);
    return {};
}

QString ClustersPanel::describeWindow(std::size_t window) const {
    const DatabaseDocument::Built& built = document_.built();
    const database::WindowFigures& figures = built.result->windows[window];
    return toQString(built.source->nameOf(figures.motion)) + '\n' +
           tr("Frames %1 to %2, worst error %3")
               .arg(figures.window.frames.first)
               .arg(figures.window.frames.last)
               .arg(formatMm(figures.worstMm));
}

void ClustersPanel::showPlayhead() {
    const DecodedMotion* decoded = preview_.shown().decoded.get();
    if (!decoded || decoded->result != document_.built().result) {
        map_->setCurrentWindow(std::nullopt);
        return;
    }
    const std::vector<database::WindowFigures>& windows = decoded->result->windows;
    const auto next = std::ranges::upper_bound(
        windows, std::pair(decoded->index, clock_.playhead().frame), {},
        [](const database::WindowFigures& each) { return std::pair(each.motion, each.window.frames.first); });
    const bool isInWindow = next != windows.begin() && std::prev(next)->motion == decoded->index;
    map_->setCurrentWindow(isInWindow ? std::optional<std::size_t>(next - windows.begin() - 1) : std::nullopt);
}

} // namespace posepress
